#include "core/theory/full/zero_temperature/solve.h"

#include "core/theory/full/replica/solve.h"
#include "core/theory/solver/tabulated.h"

#include <math.h>

typedef struct {
    SpnTabulated *plateau, *specialised;
} Branches;

/* The range of t = ln across: from where the barrier meets the plateau, to the tail in 1/alpha. */
static const double FIRST_T = -7, LAST_T = 13;

static SpnTheoryPoint point_of(int units, double t, double along, double across,
                               const SpnLabelAverage *average)
{
    const double summed = along / (1 + along), others = across / (1 + across);
    const double overlap = (summed + (units - 1) * others) / units;
    return (SpnTheoryPoint){
        .t = t,
        .alpha = along / average->along,
        .eps_g = average->eps_g,
        .overlap = overlap,
        .q = overlap,
        .entropic_term =
            (summed - log1p(along) + (units - 1) * (others - log1p(across))) / (2 * units),
        .energetic_term = average->energetic_term,
        .eps_bayes = average->eps_bayes,
    };
}

typedef struct {
    const SpnLabelTable *table;
    double across;
    SpnLabelAverage average;
} Search;

/* At a saddle point the equations for both conjugates give the same alpha. The unknown is ln(along
 * - across). */
static double mismatch(double log_gap, void *data)
{
    Search *search = data;
    const double along = search->across + exp(log_gap);
    search->average = spn_label_average(search->table, along);
    return log(search->across * search->average.along / search->average.across / along);
}

/* Moves `log_gap` from a guess to the solution. */
static bool solve_point(const SpnSobolRule *rule, double t, double *log_gap, SpnTheoryPoint *point,
                        const SpnCancel *cancel)
{
    const double across = exp(t);
    g_autofree SpnLabelTable *table =
        spn_label_table_new(rule, across + exp(*log_gap), across, cancel);
    if (!table)
        return false;
    Search search = {.table = table, .across = across};
    double miss = mismatch(*log_gap, &search), slope = -exp(*log_gap) / (across + exp(*log_gap));
    for (int i = 0; i < 8 && fabs(miss) > 1e-5 && !spn_cancelled(cancel); i++) {
        const double step = CLAMP(-miss / slope, -1, 1), before = miss;
        miss = mismatch(*log_gap += step, &search);
        slope = (miss - before) / step;
    }
    *point = point_of(rule->units, t, across + exp(*log_gap), across, &search.average);
    return true;
}

static GArray *solve_specialised(int units, const SpnCancel *cancel)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(SpnTheoryPoint));
    SpnSobolRule rule;
    spn_sobol_rule_init(&rule, units);
    double log_gap = log(6.0 * units * units), rise = 0, t = FIRST_T;
    SpnTheoryPoint point;
    if (!solve_point(&rule, t, &log_gap, &point, cancel)) /* for a better guess */
        return NULL;
    double step = 0;
    while (t < LAST_T) {
        const double before = log_gap;
        log_gap += rise * step;
        if (!solve_point(&rule, t, &log_gap, &point, cancel))
            return NULL;
        g_array_append_val(points, point);
        rise = step > 0 ? (log_gap - before) / step : 0;
        step = t >= 5 ? 2 : t < -1 || t >= 3 ? 1 : 0.5;
        t += step;
    }
    return g_steal_pointer(&points);
}

/* The plateau, q_d = 0, with t = ln along, up to where the barrier meets it. */
static GArray *solve_plateau(int units, const SpnTheoryPoint *spinodal)
{
    enum { INTERVALS = 40 };
    const double summed = units * spinodal->overlap - (units - 1) / (1 + exp(-FIRST_T));
    const SpnSobolRule level = {units, 1, .weights = {1}};
    GArray *points = g_array_new(FALSE, FALSE, sizeof(SpnTheoryPoint));
    for (int i = 0; i <= INTERVALS; i++) {
        const double t = FIRST_T + (log(summed / (1 - summed)) - FIRST_T) * i / INTERVALS;
        g_autofree SpnLabelTable *table = spn_label_table_new(&level, exp(t), 0, NULL);
        const SpnLabelAverage average = spn_label_average(table, exp(t));
        const SpnTheoryPoint point = point_of(units, t, exp(t), 0, &average);
        g_array_append_val(points, point);
    }
    return points;
}

static void clear_branches(void *branches)
{
    spn_tabulated_free(((Branches *)branches)->plateau);
    spn_tabulated_free(((Branches *)branches)->specialised);
}

static void unref_branches(void *branches)
{
    g_atomic_rc_box_release_full(branches, clear_branches);
}

static void *solve_branches(const SpnProblem *problem)
{
    const int units = problem->machine.hidden_units;
    g_autoptr(GArray) specialised = solve_specialised(units, problem->cancel);
    if (!specialised)
        return NULL;
    g_autoptr(GArray) plateau = solve_plateau(units, spn_points_at(specialised, 0));
    Branches branches = {spn_tabulated_new(plateau, false), spn_tabulated_new(specialised, false)};
    return g_atomic_rc_box_dup(sizeof branches, &branches);
}

bool spn_solve_full_zero_temperature(const SpnProblem *problem, SpnSolution *solution)
{
    static const SpnCacheable cacheable = {solve_branches, unref_branches};
    const Branches *branches = solution->model = spn_theory_cached(problem, &cacheable);
    if (!branches)
        return false;
    solution->free_model = unref_branches;
    solution->landscape = spn_spherical_committee_landscape;

    g_autoptr(GArray) path = spn_tabulated_trace(branches->plateau);
    g_array_prepend_vals(
        path, &(SpnTheoryPoint){NAN, .eps_g = 0.5, .energetic_term = -M_LN2, .eps_bayes = 0.5}, 1);
    spn_points_last(path)->t = NAN;
    SpnTheoryCurve curve = spn_tabulated_curve(branches->plateau);
    spn_branches_add_curve(solution->branches, SPN_BRANCH_SYMMETRIC, &curve, path);

    GArray *rest = solution->path = spn_tabulated_trace(branches->specialised);
    spn_points_at(rest, 0)->t = NAN;
    curve = spn_tabulated_curve(branches->specialised);
    spn_branches_add_curve(solution->branches, SPN_BRANCH_SPECIALISED, &curve, rest);
    spn_solution_find_transitions(solution);
    return true;
}
