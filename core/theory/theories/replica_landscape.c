/* The replica landscape below the Nishimori temperature. At fixed R, beta f is a maximum over q, so
 * every q gives a lower bound. The curve of stationary points offers one q, but there it can belong
 * to a far larger alpha, and lie much too low. The annealed free energy is another lower bound, and
 * the higher of the two is taken. */
#include "core/base/numerics.h"
#include "core/theory/theories/annealed_term.h"
#include "core/theory/theories/replica.h"

#include <math.h>

/* G_S = H2((1 - R)/2) for binary weights, and ln(1 - R^2)/2 for spherical ones. */
static double annealed_entropy(SpnWeights weights, double overlap)
{
    return weights == SPN_BINARY ? spn_binary_entropy((1 - overlap) / 2)
                                 : log1p(-overlap * overlap) / 2;
}

GArray *spn_replica_landscape(const SpnSolution *solution, double alpha)
{
    const SpnTheoryQuery *query = &solution->info.query;
    const SpnAnnealedTerm term = {false, query->temperature, query->task.noise};
    g_autoptr(GArray) points = spn_solution_path(solution, alpha);
    for (guint i = 0; i < points->len; i++) {
        SpnTheoryPoint *point = spn_points_at(points, i);
        const SpnTheoryPoint annealed =
            spn_annealed_point(&term, NAN, 0, point->eps_g, point->overlap,
                               annealed_entropy(query->task.machine.weights, point->overlap));
        const double rise = point->entropic_term - annealed.entropic_term +
                            alpha * (point->energetic_term - annealed.energetic_term);
        if (isfinite(rise) && rise > 1e-6)
            *point = annealed;
    }
    return spn_landscape_project(points);
}
