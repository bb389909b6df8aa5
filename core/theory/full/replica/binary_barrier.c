/* Between the plateau and the teacher, the replica G_S of binary weights is a K-fold integral, too
 * slow to follow a slider. So the barrier and the landscape are taken from the annealed theory, at
 * the alpha at which its plateau lies as high above the teacher as the replica theory's does. R is
 * mapped linearly on each side of the plateau, so that the two plateaus coincide. Both minima then
 * have their replica values, and the rest becomes exact at high T. */
#include "core/theory/full/replica/solve.h"

#include "core/base/numerics.h"

#include <math.h>

/* A theory's plateau, and the G_E of its teacher. */
typedef struct {
    const SpnSolvedBranch *plateau;
    double teacher;
    double height; /* that is sought */
} Minima;

static Minima minima_of(const SpnSolution *solution)
{
    const SpnSolvedBranch *teacher = solution->branches->pdata[solution->branches->len - 1];
    return (Minima){solution->branches->pdata[0], spn_points_last(teacher->points)->energetic_term,
                    0};
}

/* beta f of the plateau above the teacher's, less the sought height. It rises with alpha. */
static double excess_height(double alpha, void *data)
{
    const Minima *minima = data;
    const SpnTheoryPoint point = spn_branch_point(minima->plateau, alpha, false);
    return alpha * minima->teacher - spn_point_log_z(&point, alpha) - minima->height;
}

/* The alpha at which `to` has the height that `from` has at `alpha`. */
static double matching_alpha(Minima from, Minima to, double alpha)
{
    to.height = excess_height(alpha, &from);
    const double root = spn_find_root(excess_height, &to, alpha / 100, alpha * 100, 1e-10 * alpha);
    return alpha > 1e-8 && root > 0 ? root : alpha;
}

static double map_overlap(double overlap, double from, double to)
{
    return overlap < from ? overlap * to / from : 1 - (1 - overlap) * (1 - to) / (1 - from);
}

void spn_binary_committee_add_barrier(SpnSolution *solution, const SpnSolution *annealed,
                                      double teacher, bool valid)
{
    const Minima from = minima_of(annealed), to = {solution->branches->pdata[0], teacher, 0};
    SpnSolvedBranch *barrier = spn_branches_add(solution->branches, SPN_BRANCH_BARRIER, false);
    barrier->has_q = barrier->has_training_error = false;
    barrier->starts_valid = valid;
    /* The annealed barrier comes in pieces, from large alpha to small. */
    for (guint i = annealed->branches->len; i-- > 0;) {
        const SpnSolvedBranch *piece = annealed->branches->pdata[i];
        for (guint j = 0; j < piece->points->len && piece->kind == SPN_BRANCH_BARRIER; j++) {
            SpnTheoryPoint point = *spn_points_at(piece->points, j);
            const double alpha = matching_alpha(from, to, point.alpha);
            if (barrier->points->len > 0 && alpha <= spn_points_last(barrier->points)->alpha)
                continue;
            const SpnTheoryPoint old = spn_branch_point(from.plateau, point.alpha, false);
            const SpnTheoryPoint new = spn_branch_point(to.plateau, alpha, false);
            const double log_z =
                spn_point_log_z(&point, point.alpha) - point.alpha * from.teacher + alpha * teacher;
            point.energetic_term = teacher + (point.energetic_term - from.teacher) *
                                                 (new.energetic_term - teacher) /
                                                 (old.energetic_term - from.teacher);
            point.entropic_term = log_z - alpha * point.energetic_term;
            point.overlap = map_overlap(point.overlap, old.overlap, new.overlap);
            point.eps_g *= new.eps_g / old.eps_g;
            point.eps_bayes = point.t = NAN;
            point.alpha = alpha;
            g_array_append_val(barrier->points, point);
        }
    }
    spn_branch_truncate(barrier, spn_branch_end(to.plateau));
}

GArray *spn_binary_committee_landscape(const SpnSolution *solution, const SpnSolution *annealed,
                                       double alpha)
{
    const Minima from = minima_of(annealed), to = minima_of(solution);
    const double matched = matching_alpha(to, from, alpha);
    const double old = spn_branch_point(from.plateau, matched, false).overlap;
    const double new = spn_branch_point(to.plateau, alpha, false).overlap;
    GArray *points = spn_solution_landscape(annealed, matched);
    SpnLandscapePoint *first = (SpnLandscapePoint *)points->data;
    double lowest = INFINITY;
    guint count = 0;
    for (const SpnLandscapePoint *point = first; point < first + points->len; point++) {
        const double height =
            point->offset + matched * (point->slope + from.teacher) - alpha * to.teacher;
        const double overlap = point == first ? 0 : map_overlap(point->overlap, old, new);
        /* Beyond the spinodal no barrier is left. */
        if (height > lowest && alpha >= spn_branch_end(to.plateau))
            continue;
        lowest = fmin(lowest, height);
        count -= count > 0 && overlap <= first[count - 1].overlap;
        first[count++] = (SpnLandscapePoint){overlap, height, 0, NAN};
    }
    return g_array_set_size(points, count);
}
