#include "core/theory/solver/curve.h"

#include "core/base/numerics.h"
#include "core/model/machine.h"

#include <math.h>

enum { MAX_HALVINGS = 8 };

/* The widest gaps between drawn points. */
static const double EPS_GAP = 0.006;
static const double OVERLAP_GAP = 0.02;
static const double RATIO_GAP = 1.12;     /* of alpha and of eps_g */
static const double TAIL_RATIO_GAP = 1.6; /* of alpha, where the curves are power laws */
static const double LEAST_DRAWN_ALPHA = 0.01, TAIL_ALPHA = 1e3, LEAST_DRAWN_EPS = 1e-3;

SpnTheoryPoint spn_point_mix(const SpnTheoryPoint *a, const SpnTheoryPoint *b, double share)
{
    return (SpnTheoryPoint){
        .t = NAN,
        .alpha = a->alpha + share * (b->alpha - a->alpha),
        .eps_g = a->eps_g + share * (b->eps_g - a->eps_g),
        .eps_t = a->eps_t + share * (b->eps_t - a->eps_t),
        .overlap = a->overlap + share * (b->overlap - a->overlap),
        .entropic_term = a->entropic_term + share * (b->entropic_term - a->entropic_term),
        .energetic_term = a->energetic_term + share * (b->energetic_term - a->energetic_term),
        .eps_bayes = a->eps_bayes + share * (b->eps_bayes - a->eps_bayes),
        .q = a->q + share * (b->q - a->q),
        .replicon = a->replicon + share * (b->replicon - a->replicon),
    };
}

static bool ratio_is_wide(double a, double b, double gap, double least, double most)
{
    double low = fmin(a, b), high = fmax(a, b);
    return high > least && low < most && high > gap * low;
}

static bool gap_is_wide(const SpnTheoryPoint *a, const SpnTheoryPoint *b)
{
    return fabs(a->eps_g - b->eps_g) > EPS_GAP || fabs(a->overlap - b->overlap) > OVERLAP_GAP ||
           ratio_is_wide(a->alpha, b->alpha, RATIO_GAP, LEAST_DRAWN_ALPHA, TAIL_ALPHA) ||
           ratio_is_wide(a->alpha, b->alpha, TAIL_RATIO_GAP, TAIL_ALPHA, SPN_MAX_ALPHA) ||
           ratio_is_wide(a->eps_g, b->eps_g, RATIO_GAP, LEAST_DRAWN_EPS, 1);
}

/* Appends `next`, after as many points as the gap before it needs. */
static void append_densely(GArray *points, const SpnTheoryCurve *curve, SpnTheoryPoint next,
                           int halvings)
{
    if (halvings > 0 && gap_is_wide(spn_points_last(points), &next)) {
        double middle = (spn_points_last(points)->t + next.t) / 2;
        append_densely(points, curve, curve->at(curve->model, middle), halvings - 1);
        append_densely(points, curve, next, halvings - 1);
    } else {
        g_array_append_val(points, next);
    }
}

typedef struct {
    const SpnTheoryCurve *curve;
    double sign;
} Turn;

static double signed_alpha(double t, void *data)
{
    const Turn *turn = data;
    return turn->sign * turn->curve->at(turn->curve->model, t).alpha;
}

/* Moves a point at which alpha turns onto the spinodal itself. */
static void refine_turn(const SpnTheoryCurve *curve, SpnTheoryPoint *point)
{
    const SpnTheoryPoint *before = point - 1, *after = point + 1;
    bool peak = point->alpha > before->alpha && point->alpha > after->alpha;
    bool dip = point->alpha < before->alpha && point->alpha < after->alpha;
    if (!peak && !dip)
        return;
    Turn turn = {curve, peak ? -1 : 1};
    *point = curve->at(curve->model,
                       spn_find_minimum(signed_alpha, &turn, before->t, point->t, after->t));
}

static bool is_over(const SpnTrace *trace, const SpnTheoryPoint *point)
{
    return point->t >= trace->to || point->eps_g < trace->least_eps ||
           point->overlap > trace->top_overlap;
}

GArray *spn_theory_curve_trace(const SpnTheoryCurve *curve, const SpnTrace *trace,
                               const SpnCancel *cancel)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(SpnTheoryPoint));
    SpnTheoryPoint first = curve->at(curve->model, trace->from);
    g_array_append_val(points, first);
    for (int i = 1; !is_over(trace, spn_points_last(points)); i++) {
        if (spn_cancelled(cancel))
            return NULL;
        /* The last step is stretched or shrunk by at most a half, so no two points crowd. */
        double t = trace->from + i * trace->step;
        SpnTheoryPoint next =
            curve->at(curve->model, t + trace->step / 2 > trace->to ? trace->to : t);
        append_densely(points, curve, next, trace->dense ? MAX_HALVINGS : 0);
    }
    for (guint i = 1; i + 1 < points->len && !spn_cancelled(cancel); i++)
        refine_turn(curve, spn_points_at(points, i));
    return spn_cancelled(cancel) ? NULL : g_steal_pointer(&points);
}
