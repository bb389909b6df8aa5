#include "core/theory/solver/branch.h"

#include "core/base/numerics.h"

#include <math.h>

/* Straight parts get a point at each power of ten, for logarithmic axes. */
enum { FIRST_DECADE = -6, LAST_DECADE = 15 };

/* Past every transition at SPN_MAX_TEMPERATURE; the last, of zero entropy, is at about 6 T^2. */
static const double FAR_ALPHA = 1e15;
static const double TAIL_RATIO = 1.06;
static const double SHARE_TOLERANCE = 1e-10;

SpnSolvedBranch *spn_branches_add(GPtrArray *branches, SpnBranch kind, bool minimum)
{
    SpnSolvedBranch *branch = g_new(SpnSolvedBranch, 1);
    *branch = (SpnSolvedBranch){.kind = kind,
                                .minimum = minimum,
                                .points = g_array_new(FALSE, FALSE, sizeof(SpnTheoryPoint)),
                                .stable_from = INFINITY,
                                .stable_to = INFINITY,
                                .has_q = true,
                                .has_training_error = true,
                                .starts_valid = true,
                                .validity_changes = g_array_new(FALSE, FALSE, sizeof(double))};
    g_ptr_array_add(branches, branch);
    return branch;
}

void spn_branch_free(gpointer branch)
{
    SpnSolvedBranch *self = branch;
    g_array_unref(self->points);
    g_array_unref(self->validity_changes);
    g_free(self);
}

static void append_point(SpnSolvedBranch *branch, const SpnTheoryPoint *point)
{
    if (branch->points->len > 0 && isnan(spn_points_last(branch->points)->t)) {
        SpnTheoryPoint start = *spn_points_last(branch->points);
        for (int decade = FIRST_DECADE; decade < LAST_DECADE; decade++) {
            double alpha = pow(10, decade);
            if (alpha <= start.alpha || alpha >= point->alpha)
                continue;
            SpnTheoryPoint between =
                spn_point_mix(&start, point, (alpha - start.alpha) / (point->alpha - start.alpha));
            between.alpha = alpha;
            g_array_append_val(branch->points, between);
        }
    }
    g_array_append_vals(branch->points, point, 1);
}

SpnSolvedBranch *spn_branches_add_flat(GPtrArray *branches, SpnBranch kind, bool minimum,
                                       const SpnTheoryPoint *point, double from, double to)
{
    SpnSolvedBranch *branch = spn_branches_add(branches, kind, minimum);
    SpnTheoryPoint end = *point;
    end.t = NAN;
    end.alpha = from;
    append_point(branch, &end);
    end.alpha = fmin(to, FAR_ALPHA);
    append_point(branch, &end);
    branch->endless = isinf(to);
    return branch;
}

/* The limit at infinite alpha of x = x_inf + b/alpha, fitted to the last two points. */
static SpnTheoryPoint tail_limit(const SpnTheoryPoint *before, const SpnTheoryPoint *last)
{
    SpnTheoryPoint limit = spn_point_mix(before, last, last->alpha / (last->alpha - before->alpha));
    limit.overlap = CLAMP(limit.overlap, 0, 1);
    limit.q = CLAMP(limit.q, 0, 1);
    limit.eps_g = fmin(limit.eps_g, 0.5);
    limit.replicon = 0; /* alpha x replicon keeps its last value */
    if (limit.eps_g >= last->eps_g / 10)
        return limit;

    /* It ends at the teacher, which rounding would miss. Only a noisy one has errors of its own. */
    const bool errs = limit.eps_t > last->eps_t / 2;
    return (SpnTheoryPoint){.overlap = 1,
                            .q = 1,
                            .eps_t = errs * limit.eps_t,
                            .energetic_term = errs * limit.energetic_term};
}

static void append_tail(SpnSolvedBranch *branch)
{
    branch->endless = true;
    SpnTheoryPoint last = *spn_points_last(branch->points);
    SpnTheoryPoint limit = tail_limit(spn_points_last(branch->points) - 1, &last);
    for (double alpha = last.alpha; alpha < SPN_MAX_ALPHA;) {
        alpha *= alpha < 1e-4 ? 10 : TAIL_RATIO;
        SpnTheoryPoint point = spn_point_mix(&limit, &last, last.alpha / alpha);
        point.alpha = alpha;
        /* A stationary point has d entropic_term = -alpha d energetic_term. */
        point.entropic_term = last.entropic_term + (last.energetic_term - limit.energetic_term) *
                                                       last.alpha * log(alpha / last.alpha);
        g_array_append_val(branch->points, point);
    }
}

/* The branch of the points `first` to `last`, which may run backwards. */
static void add_piece(GPtrArray *branches, SpnBranch kind, const SpnTheoryCurve *curve, int first,
                      int last, const SpnTheoryPoint *points, bool open)
{
    bool rising = last > first;
    SpnSolvedBranch *branch =
        spn_branches_add(branches, rising ? kind : SPN_BRANCH_BARRIER, rising);
    branch->curve = *curve;
    for (int i = 0; i <= abs(last - first); i++)
        append_point(branch, &points[rising ? first + i : first - i]);
    if (open && !isnan(points[last].t))
        append_tail(branch);
}

void spn_branches_add_curve(GPtrArray *branches, SpnBranch kind, const SpnTheoryCurve *curve,
                            const GArray *points)
{
    const SpnTheoryPoint *p = spn_points_at(points, 0);
    int first = 0, last = (int)points->len - 1;
    while (first + 1 < last && !(p[first + 1].alpha < FAR_ALPHA && isfinite(p[first].alpha)))
        first++;
    for (int from = first, to; from < last; from = to) {
        bool rising = p[from + 1].alpha > p[from].alpha;
        for (to = from + 1; to < last && (p[to + 1].alpha > p[to].alpha) == rising;)
            to++;
        if (rising)
            add_piece(branches, kind, curve, from, to, p, to == last);
        else
            add_piece(branches, kind, curve, to, from, p, from == first);
    }
}

double spn_branch_start(const SpnSolvedBranch *branch)
{
    return spn_points_at(branch->points, 0)->alpha;
}

double spn_branch_end(const SpnSolvedBranch *branch)
{
    return branch->endless ? INFINITY : spn_points_last(branch->points)->alpha;
}

bool spn_branch_covers(const SpnSolvedBranch *branch, double alpha)
{
    /* A flat branch leaves its end to the one that takes over from it. */
    return alpha >= spn_branch_start(branch) &&
           (branch->curve.at ? alpha <= spn_branch_end(branch) : alpha < spn_branch_end(branch));
}

/* The gap after one point of a branch, searched for a zero of `measure`. */
typedef struct {
    const SpnSolvedBranch *branch;
    const SpnTheoryPoint *from;
    SpnMeasure measure;
    const void *data;
} Gap;

static bool is_on_curve(const SpnTheoryPoint *from)
{
    return !isnan(from[0].t + from[1].t);
}

static SpnTheoryPoint point_in_gap(const Gap *gap, double share)
{
    const SpnTheoryPoint *from = gap->from;
    if (share <= 0 || share >= 1)
        return from[share >= 1];
    if (!is_on_curve(from))
        return spn_point_mix(from, from + 1, share);
    return gap->branch->curve.at(gap->branch->curve.model,
                                 from[0].t + share * (from[1].t - from[0].t));
}

static double measure_in_gap(double share, void *data)
{
    const Gap *gap = data;
    SpnTheoryPoint point = point_in_gap(gap, share);
    return gap->measure(&point, gap->data);
}

static SpnTheoryPoint zero_in_gap(Gap *gap)
{
    double share = spn_find_root(measure_in_gap, gap, 0, 1, SHARE_TOLERANCE);
    return point_in_gap(gap, isnan(share) ? 0 : share);
}

double spn_branch_next_zero(const SpnSolvedBranch *branch, SpnMeasure measure, const void *data,
                            guint *index)
{
    bool negative = measure(spn_points_at(branch->points, *index), data) < 0;
    while (++*index < branch->points->len) {
        const SpnTheoryPoint *point = spn_points_at(branch->points, *index);
        if ((measure(point, data) < 0) != negative)
            return zero_in_gap(&(Gap){branch, point - 1, measure, data}).alpha;
    }
    return NAN;
}

static double alpha_beyond(const SpnTheoryPoint *point, const void *alpha)
{
    return point->alpha - *(const double *)alpha;
}

/* Linear in alpha, except for ln Z. At a stationary point d(-beta f)/d alpha = G_E, so the two ends
 * give a cubic Hermite interpolation of it. */
static SpnTheoryPoint interpolate(const SpnTheoryPoint *a, double alpha)
{
    const SpnTheoryPoint *b = a + 1;
    double width = b->alpha - a->alpha;
    double s = (alpha - a->alpha) / width;
    SpnTheoryPoint point = spn_point_mix(a, b, s);
    double a_above = spn_point_log_z(a, b->alpha) - spn_point_log_z(b, b->alpha);
    double b_above = spn_point_log_z(b, a->alpha) - spn_point_log_z(a, a->alpha);
    point.entropic_term -= s * (1 - s) * (s * a_above + (1 - s) * b_above);
    return point;
}

SpnTheoryPoint spn_branch_point(const SpnSolvedBranch *branch, double alpha, bool exact)
{
    const SpnTheoryPoint *low = spn_points_at(branch->points, 0),
                         *high = spn_points_last(branch->points);
    if (alpha <= low->alpha || alpha >= high->alpha)
        return alpha <= low->alpha ? *low : *high;
    while (high - low > 1) {
        const SpnTheoryPoint *middle = low + (high - low) / 2;
        if (middle->alpha <= alpha)
            low = middle;
        else
            high = middle;
    }
    SpnTheoryPoint point = interpolate(low, alpha);
    if (exact && is_on_curve(low)) {
        /* The replica-symmetric barrier can jump at low T; the straight line then stands. */
        SpnTheoryPoint solved = zero_in_gap(&(Gap){branch, low, alpha_beyond, &alpha});
        if (fabs(solved.alpha - alpha) < 1e-5 * alpha)
            point = solved;
    }
    point.alpha = alpha;
    return point;
}

void spn_branch_truncate(SpnSolvedBranch *branch, double alpha)
{
    if (alpha >= spn_branch_end(branch))
        return;
    SpnTheoryPoint end = spn_branch_point(branch, alpha, true);
    end.alpha = alpha;
    while (branch->points->len > 1 && spn_points_last(branch->points)->alpha >= alpha)
        g_array_set_size(branch->points, branch->points->len - 1);
    g_array_append_val(branch->points, end);
    branch->endless = false;
}

bool spn_branch_is_valid(const SpnSolvedBranch *branch, double alpha)
{
    bool valid = branch->starts_valid;
    for (guint i = 0; i < branch->validity_changes->len; i++)
        valid ^= alpha > g_array_index(branch->validity_changes, double, i);
    return valid;
}

void spn_branch_invalidate(SpnSolvedBranch *branch, double from, double to)
{
    const bool valid_before = spn_branch_is_valid(branch, from),
               valid_after = spn_branch_is_valid(branch, to);
    guint place = 0;
    while (place < branch->validity_changes->len &&
           g_array_index(branch->validity_changes, double, place) < from)
        place++;
    while (place < branch->validity_changes->len &&
           g_array_index(branch->validity_changes, double, place) < to)
        g_array_remove_index(branch->validity_changes, place);
    if (valid_after && isfinite(to))
        g_array_insert_val(branch->validity_changes, place, to);
    if (isinf(from))
        branch->starts_valid = false;
    else if (valid_before)
        g_array_insert_val(branch->validity_changes, place, from);
}

SpnState spn_branch_state(const SpnSolvedBranch *branch, const SpnTheoryPoint *point, double alpha)
{
    bool stable = alpha >= branch->stable_from && alpha < branch->stable_to;
    return (SpnState){
        .branch = branch->kind,
        .stability = stable            ? SPN_STABLE
                     : branch->minimum ? SPN_METASTABLE
                                       : SPN_UNSTABLE,
        .valid = spn_branch_is_valid(branch, alpha),
        .x = point->alpha,
        .eps_g = point->eps_g,
        .eps_t = branch->has_training_error ? point->eps_t : NAN,
        .eps_bayes = branch->has_bayes ? point->eps_bayes : NAN,
        .overlap = point->overlap,
        .q = branch->has_q ? point->q : NAN,
        .free_energy = 0 - spn_point_log_z(point, point->alpha), /* never -0 */
    };
}
