#include "core/experiment/run/hands_on_student.h"

#include "core/sim/snapshot.h"

#include <math.h>

const SpnQuantityRow spn_trail_columns[] = {
    {"alpha", SPN_REQUIRED, .max = SPN_MAX_ALPHA},
    {"temperature", SPN_REQUIRED, .max = SPN_MAX_TEMPERATURE},
    {"sweeps", SPN_REQUIRED, .max = 1e18},
};

struct SpnHandsOnStudent {
    SpnChainSetup setup;
    SpnStart first_start;
    SpnChain *chain;
    int placings;
    double sweeps, alpha;
};

SpnHandsOnStudent *spn_hands_on_student_new(const SpnExperiment *experiment)
{
    SpnHandsOnStudent *living = g_new0(SpnHandsOnStudent, 1);
    living->setup = spn_experiment_chain_setup(experiment, 0);
    living->first_start = experiment->start;
    return living;
}

void spn_hands_on_student_free(SpnHandsOnStudent *living)
{
    g_clear_pointer(&living->chain, spn_chain_free);
    g_free(living);
}

int spn_hands_on_student_snapshot_length(const SpnMachine *machine)
{
    return spn_overlaps_count(machine) +
           spn_snapshot_length(machine, spn_snapshot_shown(machine, 1));
}

bool spn_hands_on_student_advance(SpnHandsOnStudent *living, const SpnHandsOnStep *nudge,
                                  const SpnCancel *cancel, SpnTrailPoint *point, float *snapshot)
{
    const bool placed =
        nudge->place || !living->chain ||
        (nudge->alpha < living->alpha && spn_learner_has_no_way_down(living->setup.learner));
    living->alpha = nudge->alpha;
    if (!living->chain)
        living->chain = spn_chain_new(&living->setup, cancel);
    if (!living->chain)
        return false;
    if (placed)
        spn_chain_start(living->chain, nudge->place ? nudge->start : living->first_start,
                        living->placings++);

    const int64_t examples = spn_machine_example_count(&living->setup.task.machine, nudge->alpha);
    const SpnTraining training = {
        .examples = (int)MIN(examples, living->setup.capacity),
        .sweeps = nudge->sweeps,
        .temperature = nudge->temperature,
    };
    living->sweeps += nudge->sweeps;
    *point = (SpnTrailPoint){
        .alpha = nudge->alpha,
        .temperature = nudge->temperature,
        .sweeps = living->sweeps,
    };
    if (!spn_chain_train(living->chain, &training, cancel, &point->measurement))
        return false;
    point->measurement.placed = placed;
    const SpnMachine *machine = &living->setup.task.machine;
    spn_chain_get_overlaps(living->chain, snapshot);
    spn_chain_get_snapshot(living->chain, training.examples, spn_snapshot_shown(machine, 1),
                           snapshot + spn_overlaps_count(machine));
    return true;
}

static bool same_stay(const SpnTrailPoint *earlier, const SpnTrailPoint *later)
{
    return later->measurement.placed == 0 && earlier->alpha == later->alpha &&
           earlier->temperature == later->temperature;
}

static bool rests_at(const SpnTrailPoint *earlier, const SpnTrailPoint *later)
{
    const double unseen_change = 0.01; /* in eps_g */
    return same_stay(earlier, later) &&
           fabs(earlier->measurement.eps_g - later->measurement.eps_g) < unseen_change;
}

void spn_trail_extend(GArray *trail, const SpnTrailPoint *point)
{
    if (trail->len >= 2) {
        SpnTrailPoint *last = &g_array_index(trail, SpnTrailPoint, trail->len - 1);
        if (rests_at(last - 1, last) && rests_at(last - 1, point)) {
            *last = *point;
            return;
        }
    }
    if (trail->len >= SPN_MAX_TRAIL)
        g_array_remove_range(trail, 0, SPN_MAX_TRAIL / 10);
    g_array_append_vals(trail, point, 1);
}

double spn_trail_dwell_time(const GArray *trail)
{
    const SpnTrailPoint *first = &g_array_index(trail, SpnTrailPoint, 0);
    const SpnTrailPoint *last = first + trail->len - 1, *arrival = last;
    while (arrival > first && same_stay(arrival - 1, arrival))
        arrival--;
    return last->sweeps - arrival->sweeps;
}
