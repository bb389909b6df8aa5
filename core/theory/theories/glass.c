/* The frozen glass of binary weights: the solution with one step of replica symmetry breaking of
 * Krauth and Mézard (1989), as Seung, Sompolinsky and Tishby (1992) apply it to learning.
 *
 * A replica-symmetric state that is cooled to the T_g at which its entropy is 0 stays as it is at
 * every lower T:
 *
 *     R, eps_g and eps_t have their values at T_g,    f = alpha eps_t,    s = 0.
 *
 * These are the best of the poor states. The Metropolis algorithm is arrested well above T_g. */
#include "core/base/numerics.h"
#include "core/theory/theories/replica.h"

/* A frozen state with R = 0 has passed SPN_MAX_ALPHA by this T_g. */
static const double HOTTEST = 3000;

void spn_point_freeze(SpnTheoryPoint *point, double freezing_temperature, double temperature)
{
    /* -beta f = -alpha eps_t/T, and its slope in alpha is (T_g/T) G_E. Both are infinite at T = 0.
     */
    const double beta = temperature > 0 ? 1 / temperature : NAN;
    point->energetic_term *= beta * freezing_temperature;
    point->entropic_term = -point->alpha * (beta * point->eps_t + point->energetic_term);
}

SpnSolvedBranch *spn_solution_add_glass(SpnSolution *solution, const SpnTheoryCurve *curve,
                                        const GArray *points)
{
    GPtrArray *branches = solution->branches;
    SpnSolvedBranch *teacher = g_ptr_array_steal_index(branches, branches->len - 1);
    SpnSolvedBranch *glass = spn_branches_add(branches, SPN_BRANCH_GLASS, true);
    g_ptr_array_add(branches, teacher);
    glass->curve = *curve;
    for (guint i = 0; i < points->len; i++)
        if (i == 0 || spn_points_at(points, i)->alpha > spn_points_last(glass->points)->alpha)
            g_array_append_vals(glass->points, spn_points_at(points, i), 1);
    spn_branch_check_replicon(glass, &solution->info);

    /* With label noise the poor state freezes before the teacher wins. */
    const double start = spn_branch_start(glass);
    if (start < (1 - 1e-6) * teacher->stable_from) {
        for (guint i = 0; i + 2 < branches->len; i++) {
            SpnSolvedBranch *other = branches->pdata[i];
            other->stable_to = fmin(other->stable_to, start);
            if (other->stable_from >= start)
                other->stable_from = other->stable_to = INFINITY;
        }
        glass->stable_from = start;
        glass->stable_to = teacher->stable_from;
    }
    return glass;
}

/* The state R = 0, frozen at t = ln T_g. Its entropy G_S + alpha (G_E + eps_t/T_g) is linear in
 * alpha. For parity this gives H_2(eps_t) = 1 - 1/alpha, with H_2 the binary entropy in bits. */
static SpnTheoryPoint frozen_origin(const void *model, double t)
{
    const SpnProblem *problem = model;
    SpnTheoryPoint point = spn_replica_point(problem, exp(t), NAN);
    point.t = t;
    point.alpha = -point.entropic_term / (point.energetic_term + point.eps_t / exp(t));
    spn_point_freeze(&point, exp(t), problem->temperature);
    return point;
}

typedef struct {
    const SpnProblem *problem;
    double t;
    SpnTheoryPoint point; /* the last that was tried */
} Search;

static double entropy_by_temperature(double log_temperature, void *data)
{
    Search *search = data;
    search->point = spn_replica_point(search->problem, exp(log_temperature), search->t);
    return spn_point_entropy(&search->point, exp(log_temperature));
}

/* The saddle point at t = ln R_hat and at the T_g that gives it zero entropy, with its own alpha.
 * The last of these are unstable as replica-symmetric states, but are minima once frozen. */
static SpnTheoryPoint frozen_point(const void *model, double t)
{
    const SpnProblem *problem = model;
    Search search = {problem, .t = t};
    const double lowest = log(fmax(problem->temperature, SPN_COLD));
    double high = fmax(log(0.5 + 2 * spn_nishimori_temperature(problem->noise)), lowest);
    while (high < log(SPN_MAX_TEMPERATURE) && entropy_by_temperature(high, &search) < 0)
        high += 1;
    while (high - 1 > lowest && entropy_by_temperature(high - 1, &search) > 0)
        high -= 1;
    const double root =
        fmax(spn_find_root(entropy_by_temperature, &search, fmax(high - 1, lowest), high, 1e-7),
             lowest); /* if there is none, the point is not frozen */
    entropy_by_temperature(root, &search);
    spn_point_freeze(&search.point, exp(root), problem->temperature);
    return search.point;
}

static double minus_alpha(double t, void *problem)
{
    return -frozen_point(problem, t).alpha;
}

/* The t of the first maximum of alpha beyond `from`; NAN if alpha falls at once. */
static double find_end(SpnProblem *problem, double from, const SpnCancel *cancel)
{
    /* At the smallest t, alpha changes only as exp(t). */
    double before = from, t = from + (from < -6 ? 1 : 0.002), least = minus_alpha(t, problem);
    if (least >= minus_alpha(from, problem))
        return NAN;
    while (t < from + 20 && !spn_cancelled(cancel)) {
        const double next = t + (t < -3 ? 1 : 0.4), value = minus_alpha(next, problem);
        if (!(value < least))
            return spn_find_minimum(minus_alpha, problem, before, t, next);
        before = t;
        t = next;
        least = value;
    }
    return NAN;
}

static double entropy_by_r_hat(double t, void *data)
{
    const SpnProblem *problem = data;
    const SpnTheoryPoint point = spn_replica_point(problem, problem->temperature, t);
    return spn_point_entropy(&point, problem->temperature);
}

/* The t from which the replica-symmetric `path` has negative entropy, or NAN. */
static double find_start(SpnProblem *problem, const GArray *path)
{
    for (guint i = 1; i + 1 < path->len; i++) {
        const SpnTheoryPoint *point = spn_points_at(path, i);
        if (spn_point_entropy(point, problem->temperature) < 0)
            return i == 1 ? point->t
                          : spn_find_root(entropy_by_r_hat, problem, point[-1].t, point->t, 1e-10);
    }
    return NAN;
}

/* Adds the glass from t = `from` to `to`. It begins exactly at `start`. */
static SpnSolvedBranch *add_curve(const SpnProblem *problem, const SpnTheoryCurve *curve,
                                  double from, double to, double start, SpnSolution *solution)
{
    const int steps = (int)ceil((to - from) / (problem->outline ? 1 : 0.12));
    const SpnTrace trace = {from, to, (to - from) / steps, .top_overlap = INFINITY,
                            .dense = !problem->outline};
    g_autoptr(GArray) points = spn_theory_curve_trace(curve, &trace, NULL);
    if (fabs(spn_points_at(points, 0)->alpha / start - 1) < 1e-4)
        spn_points_at(points, 0)->alpha = start;
    return spn_solution_add_glass(solution, curve, points);
}

typedef struct {
    const SpnProblem *problem;
    double alpha;
} Junction;

static double origin_excess(double t, void *data)
{
    const Junction *junction = data;
    return frozen_origin(junction->problem, t).alpha - junction->alpha;
}

void spn_solve_glass(SpnProblem *problem, const SpnCancel *cancel, SpnSolution *solution)
{
    double *transitions = solution->info.transitions, start = transitions[SPN_ALPHA_ZERO_ENTROPY];
    const SpnSolvedBranch *first = solution->branches->pdata[0];
    const bool flat = first->kind != SPN_BRANCH_POOR, departs = isfinite(spn_branch_end(first));
    const double from = departs ? find_start(problem, solution->path) : NAN;

    if (flat && start < spn_branch_end(first)) {
        /* With two units of parity, the frozen R = 0 hands over to the frozen curve. */
        const double coldest = log(fmax(problem->temperature, SPN_COLD));
        Junction junction = {problem, isnan(from) ? INFINITY : frozen_point(problem, from).alpha};
        const double last = departs ? spn_find_root(origin_excess, &junction, coldest, 10, 1e-10)
                                    : fmax(log(HOTTEST), coldest + 1);
        if (last > coldest) {
            SpnSolvedBranch *glass = add_curve(problem, &(SpnTheoryCurve){frozen_origin, problem},
                                               coldest, last, start, solution);
            glass->endless = !departs;
            start = spn_branch_end(glass);
            transitions[SPN_ALPHA_GLASS_END] = departs ? start : NAN;
        }
    }
    const double to = isnan(from) ? NAN : find_end(problem, from, cancel);
    if (to > from)
        transitions[SPN_ALPHA_GLASS_END] = spn_branch_end(add_curve(
            problem, &(SpnTheoryCurve){frozen_point, problem}, from, to, start, solution));
}
