#include "core/theory/full/zero_temperature/solve.h"

#include "core/theory/solver/tabulated.h"

#include <math.h>

typedef struct {
    SpnTabulated *plateau, *specialised;
} Branches;

/* ln of the odds across the sum: from where the barrier meets the plateau, to the tail in 1/alpha.
 */
static const double FIRST_T = -7, LAST_T = 13;

static SpnTheoryPoint point_of(int units, double t, double along, double across,
                               const SpnGibbsAverage *average)
{
    const double summed = along / (1 + along), others = across / (1 + across);
    return (SpnTheoryPoint){
        .t = t,
        .alpha = along / average->along,
        .eps_g = average->eps_g,
        .overlap = (summed + (units - 1) * others) / units,
        .weight_term =
            (summed - log1p(along) + (units - 1) * (others - log1p(across))) / (2 * units),
        .example_term = average->example_term,
        .eps_bayes = average->eps_bayes,
    };
}

typedef struct {
    const SpnGibbsTable *table;
    double across;
    SpnGibbsAverage average;
} Search;

/* At a saddle point both odds ask for the same alpha. The unknown is ln(along - across). */
static double mismatch(double lead, void *data)
{
    Search *search = data;
    const double along = search->across + exp(lead);
    search->average = spn_gibbs_average(search->table, along);
    return log(search->across * search->average.along / search->average.across / along);
}

/* Moves `lead` from a guess to the solution. */
static bool solve_point(const SpnGibbsSample *sample, double t, double *lead, SpnTheoryPoint *point,
                        const SpnCancel *cancel)
{
    const double across = exp(t);
    g_autofree SpnGibbsTable *table =
        spn_gibbs_table_new(sample, across + exp(*lead), across, cancel);
    if (!table)
        return false;
    Search search = {.table = table, .across = across};
    double miss = mismatch(*lead, &search), slope = -exp(*lead) / (across + exp(*lead));
    for (int i = 0; i < 8 && fabs(miss) > 1e-5 && !spn_cancelled(cancel); i++) {
        const double step = CLAMP(-miss / slope, -1, 1), before = miss;
        miss = mismatch(*lead += step, &search);
        slope = (miss - before) / step;
    }
    *point = point_of(sample->units, t, across + exp(*lead), across, &search.average);
    return true;
}

static GArray *solve_specialised(int units, const SpnCancel *cancel)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(SpnTheoryPoint));
    SpnGibbsSample sample;
    spn_gibbs_sample_init(&sample, units);
    double lead = log(6.0 * units * units), rise = 0, t = FIRST_T;
    SpnTheoryPoint point;
    if (!solve_point(&sample, t, &lead, &point, cancel)) /* for a better guess */
        return NULL;
    double step = 0;
    while (t < LAST_T) {
        const double before = lead;
        lead += rise * step;
        if (!solve_point(&sample, t, &lead, &point, cancel))
            return NULL;
        g_array_append_val(points, point);
        rise = step > 0 ? (lead - before) / step : 0;
        step = t >= 5 ? 2 : t < -1 || t >= 3 ? 1 : 0.5;
        t += step;
    }
    return g_steal_pointer(&points);
}

/* t = ln of the odds along the sum, up to where the barrier meets it. */
static GArray *solve_plateau(int units, const SpnTheoryPoint *spinodal)
{
    enum { INTERVALS = 40 };
    const double summed = units * spinodal->overlap - (units - 1) / (1 + exp(-FIRST_T));
    const SpnGibbsSample level = {units, 1, .weights = {1}};
    GArray *points = g_array_new(FALSE, FALSE, sizeof(SpnTheoryPoint));
    for (int i = 0; i <= INTERVALS; i++) {
        const double t = FIRST_T + (log(summed / (1 - summed)) - FIRST_T) * i / INTERVALS;
        g_autofree SpnGibbsTable *table = spn_gibbs_table_new(&level, exp(t), 0, NULL);
        const SpnGibbsAverage average = spn_gibbs_average(table, exp(t));
        const SpnTheoryPoint point = point_of(units, t, exp(t), 0, &average);
        g_array_append_val(points, point);
    }
    return points;
}

static void free_branches(void *data)
{
    Branches *branches = data;
    spn_tabulated_free(branches->plateau);
    spn_tabulated_free(branches->specialised);
    g_free(branches);
}

/* Scales the heights from the point `first` on, so that the point `last` has its true one. */
static void anchor(GArray *points, guint first, guint last, double true_height)
{
    const double base = spn_points_at(points, first)->weight_term;
    const double scale = (true_height - base) / (spn_points_at(points, last)->weight_term - base);
    for (guint i = first; i < points->len && scale > 0 && isfinite(scale); i++)
        spn_points_at(points, i)->weight_term =
            base + scale * (spn_points_at(points, i)->weight_term - base);
}

/* The plateau up to its state, and then a cut across the sum. There the force is that of the
 * entropy, less the share of it that the examples balance: alpha over the point's own alpha. */
static GArray *landscape(const SpnSolution *solution, double alpha)
{
    const SpnArc *plateau = solution->arcs->pdata[0];
    const SpnTheoryPoint rest = spn_arc_point(plateau, alpha, true);
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(SpnTheoryPoint));
    for (const SpnTheoryPoint *point = spn_points_at(plateau->points, 0); point->alpha < rest.alpha;
         point++)
        g_array_append_vals(points, point, 1);
    SpnTheoryPoint reached = {.overlap = rest.overlap,
                              .weight_term = spn_point_log_z(&rest, alpha)};
    g_array_append_val(points, reached);

    g_autoptr(GArray) path = spn_solution_path(solution, alpha),
                      anchors = g_array_new(FALSE, FALSE, sizeof(guint));
    const double onset = solution->info.transitions[SPN_ALPHA_ONSET],
                 start = spn_points_at(path, 0)->overlap;
    const double shift = fmin(rest.overlap - spn_arc_point(plateau, onset, false).overlap, 0);
    const guint first = points->len - 1;
    for (guint i = 1; i < path->len; i++) {
        const SpnTheoryPoint *point = spn_points_at(path, i), *before = point - 1;
        const double across = ((point->overlap + before->overlap) / 2 - start) / (1 - start);
        reached.overlap = point->overlap + shift * (1 - across);
        reached.weight_term += (point->overlap - before->overlap) * across / (1 - across) / 2 *
                               (2 * alpha / (point->alpha + before->alpha) - 1);
        g_array_append_val(points, reached);
        if (point->alpha == alpha)
            g_array_append_val(anchors, i);
    }
    for (guint i = 0, from = first; i < anchors->len; i++) {
        const guint state = g_array_index(anchors, guint, i);
        anchor(points, from, first + state, spn_point_log_z(spn_points_at(path, state), alpha));
        from = first + state;
    }
    return spn_landscape_project(points);
}

bool spn_solve_full_gibbs(const SpnProblem *problem, SpnSolution *solution)
{
    const int units = problem->machine.hidden_units;
    g_autoptr(SpnTheoryCache) own = problem->cache ? NULL : spn_theory_cache_new();
    GArray **far = spn_theory_cache_gibbs(own ? own : problem->cache, units, true);
    GArray **near = spn_theory_cache_gibbs(own ? own : problem->cache, units, false);
    if (!*far && !(*far = solve_specialised(units, problem->cancel)))
        return false;
    if (!*near)
        *near = solve_plateau(units, spn_points_at(*far, 0));
    const Branches branches = {spn_tabulated_new(*near), spn_tabulated_new(*far)};
    solution->model = g_memdup2(&branches, sizeof branches);
    solution->free_model = free_branches;
    solution->landscape = landscape;

    g_autoptr(GArray) path = spn_tabulated_trace(branches.plateau);
    g_array_prepend_vals(
        path, &(SpnTheoryPoint){NAN, .eps_g = 0.5, .example_term = -M_LN2, .eps_bayes = 0.5}, 1);
    spn_points_last(path)->t = NAN;
    SpnTheoryCurve curve = spn_tabulated_curve(branches.plateau);
    spn_arcs_add_curve(solution->arcs, SPN_BRANCH_SYMMETRIC, &curve, path);

    GArray *rest = solution->path = spn_tabulated_trace(branches.specialised);
    spn_points_at(rest, 0)->t = NAN;
    curve = spn_tabulated_curve(branches.specialised);
    spn_arcs_add_curve(solution->arcs, SPN_BRANCH_SPECIALISED, &curve, rest);
    spn_solution_find_transitions(solution);
    return true;
}
