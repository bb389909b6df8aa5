#include "core/experiment/run/hands_on_student.h"

#include "core/experiment/run/run.h"
#include "core/sim/snapshot.h"

#include <math.h>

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

bool spn_hands_on_student_advance(SpnHandsOnStudent *student, const SpnHandsOnStep *step,
                                  const SpnCancel *cancel, SpnTrailPoint *point, float **details)
{
    SpnExperiment *experiment = &student->experiment;
    SpnRun *run = &student->run;
    const bool placed =
        step->place || !run->chain ||
        (step->alpha < student->alpha && spn_learner_has_no_way_down(experiment->learner));
    const SpnStart start = step->place ? step->start : experiment->start;
    const SpnCondition at = {fmin(step->alpha, experiment->alpha.to), step->temperature};
    experiment->sweeps = step->sweeps;
    const SpnMachine *machine = &experiment->machine;
    const int codes = spn_snapshot_length(machine, spn_snapshot_shown(machine, 1));
    run->details[SPN_OVERLAPS] = details[SPN_OVERLAPS] = g_new(float, spn_overlaps_count(machine));
    run->details[SPN_SNAPSHOT] = details[SPN_SNAPSHOT] = g_new(float, codes);
    if (!spn_run_train(run, experiment, at, placed ? &start : NULL, cancel))
        return false;
    run->steps_done += placed;
    run->measurement.placed = placed;
    student->alpha = step->alpha;
    student->sweeps += step->sweeps;
    *point = (SpnTrailPoint){step->alpha, step->temperature, student->sweeps, run->measurement};
    return true;
}
