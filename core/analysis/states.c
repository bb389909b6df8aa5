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

/* The students of M weights stray from a state's eps_g by up to 1.2/sqrt(M), and those of any size
 * by the error of the theory. */
int spn_nearest_minimum(const SpnState *minima, int count, const SpnMachine *machine, double eps_g)
{
    const double scatter = 1.2 / sqrt(spn_machine_weight_count(machine));
    int nearest = -1;
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        /* Of two states with one eps_g, the valid one is taken. */
        const double distance = fabs(minima[i].eps_g - eps_g) + (minima[i].valid ? 0 : 1e-6);
        if (distance < fmin(least, fmax(scatter, 0.06 + 0.05 * minima[i].eps_g))) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

/* Long runs of smaller machines rest 0.03 or more below the theory's eps_g. Fully connected units
 * need room to be orthogonal, as the theory takes the teacher's to be. */
bool spn_theory_describes(const SpnMachine *machine)
{
    const int fan_in = spn_machine_fan_in(machine);
    return spn_machine_weight_count(machine) >= 50 &&
           fan_in >= (machine->weights == SPN_BINARY ? 6 : 13) &&
           (!spn_machine_shares_inputs(machine) || fan_in >= 1.5 * machine->hidden_units);
}

bool spn_curve_has_jump(const SpnSolvedCurve *curve)
{
    const SpnSolution *solution = curve->guide       ? curve->guide
                                  : curve->reference ? curve->reference
                                                     : curve->solution;
    const double *transitions = solution ? spn_solution_info(solution)->transitions : NULL;
    return transitions && spn_learner_reaches_minima(curve->experiment.learner) &&
           !isnan(fmin(transitions[SPN_ALPHA_C], transitions[SPN_ALPHA_S]));
}

bool spn_state_is_learned(const SpnState *state)
{
    return state->branch == SPN_BRANCH_PERFECT || state->branch == SPN_BRANCH_SPECIALISED ||
           state->branch == SPN_BRANCH_LEARNING;
}

double spn_state_get(const SpnState *state, SpnQuantity quantity)
{
    const double values[] = {
        [SPN_EPS_G] = state->eps_g, [SPN_EPS_T] = state->eps_t, [SPN_OVERLAP] = state->overlap};
    if (quantity == SPN_EPS_BAYES)
        return state->eps_bayes;
    if (quantity == SPN_Q)
        return state->q;
    return quantity < G_N_ELEMENTS(values) ? values[quantity] : NAN;
}

/* It is read at the last two solved states, since a chord between them is off by up to 1%. */
double spn_tail_coefficient(const SpnSolution *solution, double alpha)
{
    const SpnSolutionInfo *info = spn_solution_info(solution);
    for (int i = 0; i < info->segment_count; i++) {
        const SpnSegment *segment = &info->segments[i];
        const SpnState *last = &segment->states[segment->count - 1];
        if (segment->count < 2 || last->stability != SPN_STABLE || last->x < SPN_MAX_ALPHA)
            continue;
        const double limit = last->x * last->eps_g;
        if (fabs(last[-1].x * last[-1].eps_g / limit - 1) < 1e-3 &&
            fabs(alpha * spn_solution_stable_error(solution, alpha) / limit - 1) < 0.1)
            return limit;
    }
    return NAN;
}

void spn_region_edges(const SpnPhaseRow *row, double right, double edges[SPN_REGION_COUNT + 1])
{
    const double onset = row->transitions[SPN_ALPHA_ONSET];
    double critical = row->transitions[SPN_ALPHA_C], spinodal = row->transitions[SPN_ALPHA_S];
    /* A frozen poor state lasts to the end of the glass, whatever the replica-symmetric one does.
     */
    const double glass_end = row->transitions[SPN_ALPHA_GLASS_END];
    if (isfinite(glass_end + row->transitions[SPN_ALPHA_ZERO_ENTROPY]) || glass_end > spinodal)
        spinodal = glass_end;
    if (isnan(critical)) /* a continuous transition, or none */
        critical = spinodal = onset;
    edges[SPN_POOR] = 0;
    edges[SPN_GOOD_METASTABLE] = fmin(fmin(onset, critical), right);
    edges[SPN_POOR_METASTABLE] = fmin(critical, right);
    edges[SPN_GOOD] = fmax(edges[SPN_POOR_METASTABLE], fmin(spinodal, right));
    edges[SPN_REGION_COUNT] = right;
}

SpnPhaseRow spn_phase_row_at(const SpnPhases *phases, double temperature)
{
    const SpnPhaseRow *above = phases->rows + 1;
    while (above < phases->rows + phases->row_count - 1 && above->temperature < temperature)
        above++;
    const SpnPhaseRow *below = above - 1;
    const double share =
        (temperature - below->temperature) / (above->temperature - below->temperature);
    SpnPhaseRow row = {.temperature = temperature};
    for (int i = 0; i < SPN_TRANSITION_COUNT; i++)
        row.transitions[i] =
            below->transitions[i] + share * (above->transitions[i] - below->transitions[i]);
    return row;
}
