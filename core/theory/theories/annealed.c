/* The annealed theory, which averages Z instead of ln Z, and its limit of high temperature. */
#include "core/base/numerics.h"
#include "core/theory/full/annealed/solve.h"
#include "core/theory/theories/annealed_term.h"
#include "core/theory/theories/one_overlap.h"
#include "core/theory/theories/entropic_term.h"

typedef struct {
    SpnMachine machine;
    SpnBath bath;
} Annealed;

static SpnTheoryPoint annealed_point(const void *model, double t)
{
    const Annealed *annealed = model;
    double field = exp(t);
    SpnWeightTerm weights = spn_weight_term(annealed->machine.weights, field, 0);
    SpnGeneralisation error = spn_generalisation(&annealed->machine, weights.teacher);
    return spn_bath_point(&annealed->bath, t, field / error.slope, error.eps, weights.teacher.value,
                          weights.value);
}

static bool solve_states(const SpnProblem *problem, SpnBath bath, SpnSolution *solution)
{
    const SpnMachine *machine = &problem->machine;
    bool full = machine->architecture == SPN_FULL;
    if (full && machine->hidden_units != SPN_K_INFINITE)
        return spn_solve_full(problem, &bath, solution);

    Annealed *annealed = solution->model = g_new(Annealed, 1);
    *annealed = (Annealed){*machine, bath};
    /* Two units of parity have eps = 1/2 - 2 R^2/pi^2 against an entropy of -R^2/2. */
    double onset_load = M_PI * M_PI / 4;
    double eps = full ? spn_generalisation(machine, (SpnOverlap){0, 1}).eps : 0.5;
    SpnTheoryPoint origin =
        spn_bath_point(&bath, NAN, onset_load, eps, 0, spn_free_entropy(machine->weights));
    return spn_solve_one_overlap(problem, &(SpnTheoryCurve){annealed_point, annealed}, origin,
                                 spn_bath_point(&bath, NAN, 0, 0, 1, 0), solution);
}

/* The annealed average favours sets of examples with few flipped labels, but the teacher errs on
 * exactly those that are flipped. And a label carries at most 1 - H2(noise) bits, so the teacher
 * cannot win before Shannon's limit. */
static void correct_teacher(SpnArc *teacher, double noise)
{
    for (guint i = 0; i < teacher->points->len; i++)
        spn_points_at(teacher->points, i)->eps_t = noise;
    const double limit = 1 / (1 - spn_binary_entropy(noise) / M_LN2);
    if (teacher->stable_from < limit)
        spn_arc_invalidate(teacher, teacher->stable_from, limit);
}

static bool solve(const SpnProblem *problem, SpnSolution *solution)
{
    SpnBath bath = {problem->theory == &spn_high_t_theory, problem->temperature, problem->noise};
    solution->info.caveat = spn_bath_doubt(&bath);
    solution->info.valid = !solution->info.caveat;
    solution->info.rough_training_error = true;
    if (!solve_states(problem, bath, solution))
        return false;
    if (problem->machine.weights == SPN_SPHERICAL)
        return true;

    correct_teacher(solution->arcs->pdata[solution->arcs->len - 1], problem->noise);
    if (!bath.high_t) /* whose entropy is that of all students at R */
        spn_solution_check_entropy(solution);
    solution->invalid_caveat = "Where a state is marked not valid, its entropy is negative: the "
                               "students form a glass, which this theory does not describe.";
    return true;
}

static const char *high_t_lacks(G_GNUC_UNUSED const SpnMachine *machine, double temperature)
{
    return temperature > 0 ? NULL : "T above 0";
}

static const char *annealed_source(const SpnMachine *machine)
{
    if (machine->architecture != SPN_FULL)
        return "the method of Seung, Sompolinsky and Tishby (1992)";
    return machine->hidden_units == SPN_K_INFINITE
               ? "Schwarze and Hertz (1993), section 3"
               : "Schwarze and Hertz (1993), section 3, extended to finite K";
}

static const char *high_t_source(const SpnMachine *machine)
{
    return machine->architecture == SPN_PARITY
               ? "Hansel, Mato and Meunier (1992), extended to any K"
               : "the method of Sompolinsky, Tishby and Seung (1990)";
}

const SpnTheory spn_annealed_theory = {{"annealed", "Annealed"},
                                       "annealed approximation",
                                       annealed_source,
                                       .solve = solve,
                                       .covers = SPN_COVERS_NOISE};
const SpnTheory spn_high_t_theory = {{"high-t", "High temperature"},
                                     "high-temperature limit",
                                     high_t_source,
                                     high_t_lacks,
                                     .solve = solve,
                                     .covers = SPN_COVERS_NOISE};
