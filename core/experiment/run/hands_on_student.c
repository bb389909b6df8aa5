#include "core/experiment/run/hands_on_student.h"

#include "core/experiment/run/run.h"
#include "core/sim/snapshot.h"

#include <math.h>

const SpnQuantityRow spn_trail_columns[] = {
    {"alpha", SPN_REQUIRED, .max = SPN_MAX_ALPHA},
    {"temperature", SPN_REQUIRED, .max = SPN_MAX_TEMPERATURE},
    {"sweeps", SPN_REQUIRED, .max = 1e18},
};

struct SpnHandsOnStudent {
    SpnExperiment experiment; /* of one step, at the largest alpha */
    SpnRun run;               /* `steps_done` counts its starts, each of which is drawn anew */
    double sweeps, alpha;
};

SpnHandsOnStudent *spn_hands_on_student_new(const SpnExperiment *experiment)
{
    SpnHandsOnStudent *student = g_new0(SpnHandsOnStudent, 1);
    student->experiment = *experiment;
    student->experiment.alpha = spn_range_at(experiment->alpha.to);
    student->experiment.temperature = spn_range_at(experiment->temperature.to);
    student->experiment.protocol = &spn_up_protocol;
    student->experiment.cool_from = 0;
    student->experiment.replicas = 1;
    return student;
}

void spn_hands_on_student_free(SpnHandsOnStudent *student)
{
    g_clear_pointer(&student->run.chain, spn_chain_free);
    g_free(student);
}

int spn_hands_on_student_snapshot_length(const SpnMachine *machine)
{
    return spn_overlaps_count(machine) +
           spn_snapshot_length(machine, spn_snapshot_shown(machine, 1));
}

bool spn_hands_on_student_advance(SpnHandsOnStudent *student, const SpnHandsOnStep *step,
                                  const SpnCancel *cancel, SpnTrailPoint *point, float *snapshot)
{
    SpnExperiment *experiment = &student->experiment;
    SpnRun *run = &student->run;
    const bool placed =
        step->place || !run->chain ||
        (step->alpha < student->alpha && spn_learner_has_no_way_down(experiment->learner));
    const SpnStart start = step->place ? step->start : experiment->start;
    const SpnCondition at = {fmin(step->alpha, experiment->alpha.to), step->temperature};
    experiment->sweeps = step->sweeps;
    run->details[SPN_OVERLAPS] = snapshot;
    run->details[SPN_SNAPSHOT] = snapshot + spn_overlaps_count(&experiment->machine);
    if (!spn_run_train(run, experiment, at, placed ? &start : NULL, cancel))
        return false;
    run->steps_done += placed;
    run->measurement.placed = placed;
    student->alpha = step->alpha;
    student->sweeps += step->sweeps;
    *point = (SpnTrailPoint){step->alpha, step->temperature, student->sweeps, run->measurement};
    return true;
}

static bool same_step(const SpnTrailPoint *earlier, const SpnTrailPoint *later)
{
    return later->measurement.placed == 0 && earlier->alpha == later->alpha &&
           earlier->temperature == later->temperature;
}

static bool rests_at(const SpnTrailPoint *earlier, const SpnTrailPoint *later)
{
    const double unseen_change = 0.01; /* in eps_g */
    return same_step(earlier, later) &&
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

const SpnTrailPoint *spn_trail_arrival(const GArray *trail)
{
    const SpnTrailPoint *first = &g_array_index(trail, SpnTrailPoint, 0);
    const SpnTrailPoint *arrival = first + trail->len - 1;
    while (arrival > first && same_step(arrival - 1, arrival))
        arrival--;
    return arrival;
}
