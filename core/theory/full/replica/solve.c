#include "core/theory/full/replica/solve.h"

#include "core/theory/full/annealed/solve.h"
#include "core/theory/full/replica/saddle_point.h"
#include "core/theory/solver/tabulated.h"
#include "core/theory/theories/one_overlap.h"
#include "core/theory/theories/replica.h"

/* In units of 1/((1 - 2p) tanh(beta/2)): the plateau is followed from alpha K = FIRST_ALPHA to one
 * of these alphas, and continued in powers of 1/alpha. A binary one stops moving early, and only
 * a small committee has its spinodal within reach. */
static const double FIRST_ALPHA = 1e-3;
static const double TOP_SPHERICAL_ALPHA = 3e4, TOP_BINARY_ALPHA = 50, TOP_SMALL_BINARY_ALPHA = 200;

/* In units of 1/(1 - 2p)^2: how far the frozen plateau is followed for K > 3. Its end lies beyond
 * several folds, and depends on which solution is taken at each. */
static const double TOP_FROZEN_ALPHA = 300;

/* Below it the frozen plateau has all but reached its limit at T_g = 0. */
static const double LEAST_FREEZING_TEMPERATURE = 0.09;

typedef struct {
    SpnFullEquations equations;
    GArray *plateau_saddles;
    SpnTabulated *plateau, *specialised, *glass;
    SpnSolution *annealed; /* for the barrier of binary weights */
} Model;

static void free_model(void *data)
{
    Model *model = data;
    g_clear_pointer(&model->plateau_saddles, g_array_unref);
    g_clear_pointer(&model->plateau, spn_tabulated_free);
    g_clear_pointer(&model->specialised, spn_tabulated_free);
    g_clear_pointer(&model->glass, spn_tabulated_free);
    g_clear_pointer(&model->annealed, spn_solution_unref);
    g_atomic_rc_box_release(model->equations.medians);
    g_atomic_rc_box_release(model->equations.density);
    g_free(model);
}

static double alpha_unit(const SpnEnergeticSeries *series)
{
    return 1 / (series->tanh_half_beta * (1 - 2 * series->noise));
}

static double top_plateau_alpha(const SpnFullEquations *equations)
{
    return alpha_unit(&equations->series) *
           (equations->machine.weights == SPN_SPHERICAL          ? TOP_SPHERICAL_ALPHA
            : equations->machine.hidden_units <= SPN_MAX_SMALL_K ? TOP_SMALL_BINARY_ALPHA
                                                                 : TOP_BINARY_ALPHA);
}

/* Splines through the saddles' points; NULL if they are too few. */
static SpnTabulated *tabulate(const GArray *saddles, bool backwards, bool stepped)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(SpnTheoryPoint));
    for (guint i = 0; i < saddles->len; i++)
        g_array_append_vals(
            points, &spn_replica_saddles_at(saddles, backwards ? saddles->len - 1 - i : i)->point,
            1);
    return points->len < 3 ? NULL : spn_tabulated_new(points, stepped);
}

/* The variables at which the growth of the plateau first reaches 1. False if it never does. */
static bool find_instability(const GArray *saddles, SpnReplicaSaddle *found)
{
    for (guint i = 1; i < saddles->len; i++) {
        const SpnReplicaSaddle *after = spn_replica_saddles_at(saddles, i), *before = after - 1;
        if (after->growth < 1)
            continue;
        const double share = log(before->growth) / log(before->growth / after->growth);
        for (int j = 0; j < SPN_VARIABLES; j++)
            found->variables[j] =
                before->variables[j] + share * (after->variables[j] - before->variables[j]);
        return true;
    }
    return false;
}

/* That of the exact plateau. Infinite if there is none within reach. */
static double find_spinodal(Model *model)
{
    SpnReplicaSaddle saddle;
    if (!find_instability(model->plateau_saddles, &saddle))
        return INFINITY;
    const double estimate = exp(saddle.variables[SPN_LOG_ALPHA]);
    return spn_replica_saddle_solve(&model->equations, SPN_SPINODAL, &saddle) ? saddle.point.alpha
                                                                              : estimate;
}

static bool add_plateau(Model *model, SpnSolution *solution)
{
    SpnFullEquations *equations = &model->equations;
    const SpnMachine *machine = &equations->machine;
    const double alpha = FIRST_ALPHA * alpha_unit(&equations->series) / machine->hidden_units;
    SpnReplicaSaddle first = {.variables = {log(FIRST_ALPHA), log(FIRST_ALPHA), 0, log(alpha)}};
    spn_replica_saddle_iterate(equations, SPN_PLATEAU, &first);
    model->plateau_saddles =
        spn_replica_saddles_follow(equations, SPN_PLATEAU, first, top_plateau_alpha(equations));
    model->plateau = tabulate(model->plateau_saddles, false, machine->weights == SPN_BINARY);
    if (!model->plateau)
        return false;

    const SpnEnergeticTerm guessing = spn_energetic_series_at_origin(&equations->series);
    const SpnTheoryPoint origin = {
        NAN, 0, 0.5, guessing.eps_t, 0, spn_prior_entropy(machine->weights), guessing.value,
        0.5, 0, 0};
    g_autoptr(GArray) points = spn_tabulated_trace(model->plateau);
    g_array_prepend_val(points, origin);
    const SpnTheoryCurve curve = spn_tabulated_curve(model->plateau);
    spn_branches_add_curve(solution->branches, SPN_BRANCH_SYMMETRIC, &curve, points);
    return true;
}

/* The effective perceptron's barrier would reach the plateau only beyond the exact spinodal, so it
 * is cut off there. */
static bool add_specialised(Model *model, SpnSolution *solution)
{
    SpnFullEquations *equations = &model->equations;
    const double spinodal = find_spinodal(model);
    /* The tail in 1/alpha begins once the angle to the teacher is well below 1/K. */
    const double start = 12 + 2 * log(equations->machine.hidden_units);
    SpnReplicaSaddle first = {.variables = {start, start, 0, 0, start, start}};
    spn_replica_saddle_iterate(equations, SPN_SPECIALISED, &first);
    g_autoptr(GArray) saddles = spn_replica_saddles_follow(
        equations, SPN_SPECIALISED, first, fmin(spinodal, top_plateau_alpha(equations)));
    model->specialised = tabulate(saddles, true, false);
    if (!model->specialised)
        return false;

    solution->path = spn_tabulated_trace(model->specialised);
    const SpnTheoryCurve curve = spn_tabulated_curve(model->specialised);
    spn_branches_add_curve(solution->branches, SPN_BRANCH_SPECIALISED, &curve, solution->path);
    /* With label noise, far below the Nishimori temperature, the spinodal can precede the onset.
     * Neither is valid there, and the plateau is continued so that every alpha has a state. */
    GPtrArray *branches = solution->branches;
    const double end = fmax(spinodal, 1.001 * spn_branch_start(branches->pdata[branches->len - 1]));
    for (guint i = branches->len - 1; i-- > 0;) {
        if (spn_branch_start(branches->pdata[i]) < end)
            spn_branch_truncate(branches->pdata[i], end);
        else
            g_ptr_array_remove_index(branches, i);
    }
    if (end > spinodal)
        spn_branch_invalidate(branches->pdata[0], spinodal, INFINITY);
    /* Far out on the barrier R rises again, with the sum of the units. The landscape leaves that
     * out. */
    guint lowest = 0;
    while (lowest + 2 < solution->path->len && spn_points_at(solution->path, lowest + 1)->overlap <
                                                   spn_points_at(solution->path, lowest)->overlap)
        lowest++;
    g_array_remove_range(solution->path, 0, lowest);
    solution->landscape = spn_spherical_committee_landscape;
    return true;
}

static GArray *binary_landscape(const SpnSolution *solution, double alpha)
{
    return spn_binary_committee_landscape(solution, ((Model *)solution->model)->annealed, alpha);
}

static bool add_teacher(const SpnProblem *problem, Model *model, SpnSolution *solution)
{
    spn_branch_truncate(solution->branches->pdata[0], find_spinodal(model));
    const SpnAnnealedTerm term = {false, problem->temperature, problem->noise};
    model->annealed = spn_solution_new();
    if (!spn_solve_full_annealed(problem, &term, model->annealed))
        return false;
    const SpnTheoryPoint teacher = spn_replica_teacher(&model->equations.series);
    spn_binary_committee_add_barrier(solution, model->annealed, teacher.energetic_term,
                                     !spn_annealed_doubt(&term));
    spn_branches_add_flat(solution->branches, SPN_BRANCH_PERFECT, true, &teacher, 0, INFINITY);
    solution->landscape = binary_landscape;
    return true;
}

bool spn_solve_full_replica(const SpnProblem *problem, double temperature, SpnSolution *solution)
{
    SpnMedianTable *medians = spn_theory_cached(problem, &spn_median_table);
    if (!medians)
        return false;
    Model *model = solution->model = g_new0(Model, 1);
    solution->free_model = free_model;
    model->equations = (SpnFullEquations){problem->machine, medians,
                                          spn_theory_cached(problem, &spn_median_density),
                                          .cancel = problem->cancel};
    spn_energetic_series_init(&model->equations.series, temperature,
                              temperature > 0 ? problem->noise : 0);
    if (!add_plateau(model, solution) ||
        !(problem->machine.weights == SPN_BINARY ? add_teacher(problem, model, solution)
                                                 : add_specialised(model, solution)))
        return false;
    spn_solution_find_transitions(solution);
    return true;
}

/* The frozen plateau specialises where the plateau at its T_g does. */
void spn_full_replica_add_glass(const SpnProblem *problem, SpnSolution *solution)
{
    Model *model = solution->model;
    const GArray *plateau = model->plateau_saddles;
    const double start = solution->info.transitions[SPN_ALPHA_ZERO_ENTROPY];
    const double top = problem->machine.hidden_units == 3
                           ? SPN_MAX_ALPHA
                           : TOP_FROZEN_ALPHA / pow(1 - 2 * problem->noise, 2);
    guint above = 0;
    while (above < plateau->len && !(spn_replica_saddles_at(plateau, above)->point.alpha > start))
        above++;
    if (above == plateau->len || start > top)
        return;

    SpnReplicaSaddle saddle = *spn_replica_saddles_at(plateau, above);
    saddle.variables[SPN_LOG_T] = log(fmax(problem->temperature, LEAST_FREEZING_TEMPERATURE));
    g_autoptr(GArray) saddles =
        spn_replica_saddles_follow(&model->equations, SPN_FROZEN_PLATEAU, saddle, top);
    for (guint i = 0; i < saddles->len; i++) {
        SpnTheoryPoint *point = &g_array_index(saddles, SpnReplicaSaddle, i).point;
        spn_point_freeze(point, exp(point->t), problem->temperature);
    }
    model->glass = tabulate(saddles, false, true);
    if (!model->glass)
        return;

    g_autoptr(GArray) points = spn_tabulated_trace(model->glass);
    SpnTheoryPoint first = spn_branch_point(solution->branches->pdata[0], start, true);
    spn_point_freeze(&first, problem->temperature, problem->temperature);
    first.t = NAN;
    /* The two splines differ by about 1e-5, which must not show as a rise at the start. */
    while (points->len > 2 && spn_points_at(points, 0)->eps_g > first.eps_g)
        g_array_remove_index(points, 0);
    g_array_prepend_val(points, first);
    const SpnTheoryCurve curve = spn_tabulated_curve(model->glass);
    SpnSolvedBranch *glass = spn_solution_add_glass(solution, &curve, points);
    if (problem->machine.hidden_units == 3 && find_instability(saddles, &saddle)) {
        const double end = curve.at(curve.model, saddle.variables[SPN_LOG_T]).alpha;
        spn_branch_truncate(glass, end);
        solution->info.transitions[SPN_ALPHA_GLASS_END] = spn_branch_end(glass);
    }
}
