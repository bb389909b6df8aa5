#include "core/analysis/states.h"

#include <math.h>

int spn_read_minima(const SpnSolution *solution, double alpha, SpnState minima[SPN_MAX_STATES])
{
    int count = 0;
    for (int i = 0, all = spn_solution_read_states(solution, alpha, minima); i < all; i++)
        if (minima[i].stability != SPN_UNSTABLE)
            minima[count++] = minima[i];
    return count;
}

/* How far the students of a finite machine stray from a state's eps_g. */
static double basin_width(const SpnState *state)
{
    return 0.06 + 0.05 * state->eps_g;
}

int spn_nearest_minimum(const SpnState *minima, int count, double eps_g)
{
    int nearest = count;
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        const double distance = fabs(minima[i].eps_g - eps_g);
        if (distance < fmin(least, basin_width(&minima[i]))) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

bool spn_state_is_learned(const SpnState *state)
{
    return state->branch == SPN_BRANCH_PERFECT || state->branch == SPN_BRANCH_SPECIALISED ||
           state->branch == SPN_BRANCH_LEARNING;
}
