#include "core/theory/solver/branch.h"

#include "core/base/numerics.h"

#include <math.h>

/* Straight parts get a point at each power of ten, for logarithmic axes. */
enum { FIRST_DECADE = -6, LAST_DECADE = 15 };

/* Past every transition at SPN_MAX_TEMPERATURE; the last, of zero entropy, is at about 6 T^2. */
static const double FAR_ALPHA = 1e15;
static const double TAIL_RATIO = 1.06;
static const double SHARE_TOLERANCE = 1e-10;

SpnArc *spn_arcs_add(GPtrArray *arcs, SpnBranch branch, bool minimum)
{
    SpnArc *arc = g_new(SpnArc, 1);
    *arc = (SpnArc){.branch = branch,
                    .minimum = minimum,
                    .points = g_array_new(FALSE, FALSE, sizeof(SpnTheoryPoint)),
                    .stable_from = INFINITY,
                    .stable_to = INFINITY,
                    .has_training_error = true,
                    .starts_valid = true,
                    .flips = g_array_new(FALSE, FALSE, sizeof(double))};
    g_ptr_array_add(arcs, arc);
    return arc;
}

void spn_arc_free(gpointer arc)
{
    SpnArc *self = arc;
    g_array_unref(self->points);
    g_array_unref(self->flips);
    g_free(self);
}

static void append_point(SpnArc *arc, const SpnTheoryPoint *point)
{
    if (arc->points->len > 0 && isnan(spn_points_last(arc->points)->t)) {
        SpnTheoryPoint start = *spn_points_last(arc->points);
        for (int decade = FIRST_DECADE; decade < LAST_DECADE; decade++) {
            double alpha = pow(10, decade);
            if (alpha <= start.alpha || alpha >= point->alpha)
                continue;
            SpnTheoryPoint between =
                spn_point_mix(&start, point, (alpha - start.alpha) / (point->alpha - start.alpha));
            between.alpha = alpha;
            g_array_append_val(arc->points, between);
        }
    }
    g_array_append_vals(arc->points, point, 1);
}

SpnArc *spn_arcs_add_flat(GPtrArray *arcs, SpnBranch branch, bool minimum,
                          const SpnTheoryPoint *point, double from, double to)
{
    SpnArc *arc = spn_arcs_add(arcs, branch, minimum);
    SpnTheoryPoint end = *point;
    end.t = NAN;
    end.alpha = from;
    append_point(arc, &end);
    end.alpha = fmin(to, FAR_ALPHA);
    append_point(arc, &end);
    arc->endless = isinf(to);
    return arc;
}

/* Where a tail in 1/alpha through the last two points ends. */
static SpnTheoryPoint tail_limit(const SpnTheoryPoint *before, const SpnTheoryPoint *last)
{
    SpnTheoryPoint limit = spn_point_mix(before, last, last->alpha / (last->alpha - before->alpha));
    limit.overlap = CLAMP(limit.overlap, 0, 1);
    limit.eps_g = fmin(limit.eps_g, 0.5);
    limit.replicon = 0; /* alpha x replicon keeps its last value */
    if (limit.eps_g >= last->eps_g / 10)
        return limit;

    /* It ends at the teacher, which rounding would miss. Only a noisy one has errors of its own. */
    const bool errs = limit.eps_t > last->eps_t / 2;
    return (SpnTheoryPoint){
        .overlap = 1, .eps_t = errs * limit.eps_t, .example_term = errs * limit.example_term};
}

static void append_tail(SpnArc *arc)
{
    arc->endless = true;
    SpnTheoryPoint last = *spn_points_last(arc->points);
    SpnTheoryPoint limit = tail_limit(spn_points_last(arc->points) - 1, &last);
    for (double alpha = last.alpha; alpha < SPN_MAX_ALPHA;) {
        alpha *= alpha < 1e-4 ? 10 : TAIL_RATIO;
        SpnTheoryPoint point = spn_point_mix(&limit, &last, last.alpha / alpha);
        point.alpha = alpha;
        /* A stationary point has d weight_term = -alpha d example_term. */
        point.weight_term = last.weight_term + (last.example_term - limit.example_term) *
                                                   last.alpha * log(alpha / last.alpha);
        g_array_append_val(arc->points, point);
    }
}

/* The arc of the points `first` to `last`, which may run backwards. */
static void add_piece(GPtrArray *arcs, SpnBranch branch, const SpnTheoryCurve *curve, int first,
                      int last, const SpnTheoryPoint *points, bool open)
{
    bool rising = last > first;
    SpnArc *arc = spn_arcs_add(arcs, rising ? branch : SPN_BRANCH_BARRIER, rising);
    arc->curve = *curve;
    for (int i = 0; i <= abs(last - first); i++)
        append_point(arc, &points[rising ? first + i : first - i]);
    if (open && !isnan(points[last].t))
        append_tail(arc);
}

void spn_arcs_add_curve(GPtrArray *arcs, SpnBranch branch, const SpnTheoryCurve *curve,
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
            add_piece(arcs, branch, curve, from, to, p, to == last);
        else
            add_piece(arcs, branch, curve, to, from, p, from == first);
    }
}

double spn_arc_start(const SpnArc *arc)
{
    return spn_points_at(arc->points, 0)->alpha;
}

double spn_arc_end(const SpnArc *arc)
{
    return arc->endless ? INFINITY : spn_points_last(arc->points)->alpha;
}

bool spn_arc_covers(const SpnArc *arc, double alpha)
{
    /* A flat arc leaves its end to the one that takes over from it. */
    return alpha >= spn_arc_start(arc) &&
           (arc->curve.at ? alpha <= spn_arc_end(arc) : alpha < spn_arc_end(arc));
}

/* The gap after one point of an arc, searched for a zero of `measure`. */
typedef struct {
    const SpnArc *arc;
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
    return gap->arc->curve.at(gap->arc->curve.model, from[0].t + share * (from[1].t - from[0].t));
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

double spn_arc_next_zero(const SpnArc *arc, SpnMeasure measure, const void *data, guint *index)
{
    bool negative = measure(spn_points_at(arc->points, *index), data) < 0;
    while (++*index < arc->points->len) {
        const SpnTheoryPoint *point = spn_points_at(arc->points, *index);
        if ((measure(point, data) < 0) != negative)
            return zero_in_gap(&(Gap){arc, point - 1, measure, data}).alpha;
    }
    return NAN;
}

static double alpha_beyond(const SpnTheoryPoint *point, const void *alpha)
{
    return point->alpha - *(const double *)alpha;
}

/* Linear, but for ln Z: its slope is the example term, which gives a cubic at no cost. */
static SpnTheoryPoint interpolate(const SpnTheoryPoint *a, double alpha)
{
    const SpnTheoryPoint *b = a + 1;
    double width = b->alpha - a->alpha;
    double s = (alpha - a->alpha) / width;
    SpnTheoryPoint point = spn_point_mix(a, b, s);
    double a_above = spn_point_log_z(a, b->alpha) - spn_point_log_z(b, b->alpha);
    double b_above = spn_point_log_z(b, a->alpha) - spn_point_log_z(a, a->alpha);
    point.weight_term -= s * (1 - s) * (s * a_above + (1 - s) * b_above);
    return point;
}

SpnTheoryPoint spn_arc_point(const SpnArc *arc, double alpha, bool exact)
{
    const SpnTheoryPoint *low = spn_points_at(arc->points, 0), *high = spn_points_last(arc->points);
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
        SpnTheoryPoint solved = zero_in_gap(&(Gap){arc, low, alpha_beyond, &alpha});
        if (fabs(solved.alpha - alpha) < 1e-5 * alpha)
            point = solved;
    }
    point.alpha = alpha;
    return point;
}

bool spn_arc_is_valid(const SpnArc *arc, double alpha)
{
    bool valid = arc->starts_valid;
    for (guint i = 0; i < arc->flips->len; i++)
        valid ^= alpha > g_array_index(arc->flips, double, i);
    return valid;
}

void spn_arc_invalidate(SpnArc *arc, double from, double to)
{
    const bool valid_before = spn_arc_is_valid(arc, from), valid_after = spn_arc_is_valid(arc, to);
    guint place = 0;
    while (place < arc->flips->len && g_array_index(arc->flips, double, place) < from)
        place++;
    while (place < arc->flips->len && g_array_index(arc->flips, double, place) < to)
        g_array_remove_index(arc->flips, place);
    if (valid_after && isfinite(to))
        g_array_insert_val(arc->flips, place, to);
    if (isinf(from))
        arc->starts_valid = false;
    else if (valid_before)
        g_array_insert_val(arc->flips, place, from);
}

SpnState spn_arc_state(const SpnArc *arc, const SpnTheoryPoint *point, double alpha)
{
    bool stable = alpha >= arc->stable_from && alpha < arc->stable_to;
    return (SpnState){
        .branch = arc->branch,
        .stability = stable         ? SPN_STABLE
                     : arc->minimum ? SPN_METASTABLE
                                    : SPN_UNSTABLE,
        .valid = spn_arc_is_valid(arc, alpha),
        .x = point->alpha,
        .eps_g = point->eps_g,
        .eps_t = arc->has_training_error ? point->eps_t : NAN,
        .eps_bayes = arc->has_bayes ? point->eps_bayes : NAN,
        .overlap = point->overlap,
        .free_energy = 0 - spn_point_log_z(point, point->alpha), /* never -0 */
    };
}
