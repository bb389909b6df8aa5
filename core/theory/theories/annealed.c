/* The annealed approximation replaces the quenched average <ln Z> by ln <Z>, which gives
 *
 *     -beta f = maximum over R of G_S(R) + alpha G_E(eps_g(R)),
 *
 * with G_S at q_hat = 0 in entropic_term.c, and G_E in annealed_term.c. The high-temperature limit
 * keeps the first order of G_E in beta (Sompolinsky, Tishby and Seung 1990). */
#include "core/base/numerics.h"
#include "core/theory/full/annealed/solve.h"
#include "core/theory/theories/annealed_term.h"
#include "core/theory/theories/entropic_term.h"
#include "core/theory/theories/one_overlap.h"

typedef struct {
    SpnMachine machine;
    SpnAnnealedTerm term;
} Annealed;

/* The stationary point at t = ln R_hat, where R_hat = -A d eps_g/dR. */
static SpnTheoryPoint annealed_point(const void *model, double t)
{
    const Annealed *annealed = model;
    double r_hat = exp(t);
    SpnEntropicTerm weights = spn_entropic_term(annealed->machine.weights, r_hat, 0);
    SpnGeneralisation error = spn_generalisation(&annealed->machine, weights.r);
    return spn_annealed_point(&annealed->term, t, r_hat / error.slope, error.eps, weights.r.value,
                              weights.value);
}

static bool solve_states(const SpnProblem *problem, SpnAnnealedTerm term, SpnSolution *solution)
{
    const SpnMachine *machine = &problem->machine;
    bool full = machine->architecture == SPN_FULL;
    if (full && machine->hidden_units != SPN_K_INFINITE)
        return spn_solve_full_annealed(problem, &term, solution);

    Annealed *annealed = solution->model = g_new(Annealed, 1);
    *annealed = (Annealed){*machine, term};
    /* Two units of parity have eps = 1/2 - 2 R^2/pi^2 against an entropy of -R^2/2. */
    double onset = M_PI * M_PI / 4;
    double eps = full ? spn_generalisation(machine, (SpnOverlap){0, 1}).eps : 0.5;
    SpnTheoryPoint origin =
        spn_annealed_point(&term, NAN, onset, eps, 0, spn_prior_entropy(machine->weights));
    return spn_solve_one_overlap(problem, &(SpnTheoryCurve){annealed_point, annealed}, origin,
                                 spn_annealed_point(&term, NAN, 0, 0, 1, 0), solution);
}

/* The annealed average favours sets of examples with few flipped labels, but the teacher errs on
 * exactly those that are flipped. And a label carries at most 1 - H2(noise) bits, so the teacher
 * cannot win before Shannon's limit. */
static void correct_teacher(SpnSolvedBranch *teacher, double noise)
{
    for (guint i = 0; i < teacher->points->len; i++)
        spn_points_at(teacher->points, i)->eps_t = noise;
    const double limit = 1 / (1 - spn_binary_entropy(noise) / M_LN2);
    if (teacher->stable_from < limit)
        spn_branch_invalidate(teacher, teacher->stable_from, limit);
}

static bool solve(const SpnProblem *problem, SpnSolution *solution)
{
    SpnAnnealedTerm term = {problem->theory == &spn_high_t_theory, problem->temperature,
                            problem->noise};
    solution->info.caveat = spn_annealed_doubt(&term);
    solution->info.valid = !solution->info.caveat;
    solution->info.rough_training_error = true;
    if (!solve_states(problem, term, solution))
        return false;
    if (problem->machine.weights == SPN_SPHERICAL)
        return true;

    correct_teacher(solution->branches->pdata[solution->branches->len - 1], problem->noise);
    if (!term.high_t) /* in the high-T limit the entropy is G_S, which is never negative */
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
