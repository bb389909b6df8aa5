/* A Metropolis stay discards the first half of its sweeps, and averages over the rest. */
#include "core/learners/metropolis/cooling.h"
#include "core/learners/table.h"
#include "core/model/overlaps.h"

#include <math.h>

enum { TUNING_SWEEPS = 100, TEST_BLOCKS = 8 };

/* A binary student has escaped only as the teacher itself: R > 0.9 is often short of the barrier.
 * Under noise a near neighbour may fit as well, and then counts. */
static bool has_escaped(const SpnStudent *student, SpnProbe *probe)
{
    const bool binary = probe->machine->weights == SPN_BINARY;
    if ((binary &&
         student->energy > spn_examples_count_flipped(student->examples, student->count)) ||
        !spn_meter_update_overlaps(probe->meter, probe->cancel))
        return false;
    const double overlap = spn_overlaps_mean(probe->machine, spn_meter_overlaps(probe->meter));
    if (binary)
        return student->examples->task.noise > 0 ? overlap > SPN_FROZEN_OVERLAP : overlap == 1;
    SpnMeasurement now = {.frozen = overlap > SPN_FROZEN_OVERLAP};
    return now.frozen > 0 &&
           spn_meter_eps_g(probe->meter, TEST_BLOCKS, &now.eps_g, probe->cancel) &&
           spn_measurement_has_rule(&now, probe->machine);
}

static bool await_escape(SpnMetropolis *metropolis, const SpnTraining *training, SpnProbe *probe)
{
    SpnTally tally = {.probe = probe};
    int sweeps = 0;
    bool escaped = false;
    for (; sweeps < training->sweeps && !escaped; sweeps++) {
        if (!(sweeps < TUNING_SWEEPS ? spn_metropolis_settle(metropolis, 1, training->temperature,
                                                             0, &tally, probe->cancel)
                                     : spn_metropolis_run(metropolis, 1, training->temperature,
                                                          &tally, probe->cancel)))
            return false;
        escaped = has_escaped(&metropolis->student, probe);
    }

    SpnMeasurement *measurement = probe->measurement;
    measurement->lifetime = sweeps;
    measurement->escaped = escaped;
    measurement->eps_t = (double)metropolis->student.energy / training->examples;
    measurement->acceptance =
        fmin((double)tally.accepted / sweeps / spn_machine_weight_count(probe->machine), 1);
    return spn_probe_sample(probe, true, TEST_BLOCKS);
}

static bool average(SpnMetropolis *metropolis, const SpnTraining *training, SpnProbe *probe)
{
    const SpnMachine *machine = probe->machine;
    const int discarded = training->sweeps / 2, measured = training->sweeps - discarded;
    SpnTally unmeasured = {.probe = probe}, tally = unmeasured;
    if (!spn_warm_up(metropolis, training, discarded, &unmeasured, probe->cancel) ||
        !spn_meter_update_overlaps(probe->meter, probe->cancel))
        return false;
    metropolis->trained_on = training->examples;
    const double first_overlap = spn_overlaps_mean(machine, spn_meter_overlaps(probe->meter));

    const SpnMeterPlan plan = spn_meter_plan(machine, training->examples, measured);
    for (int sample = 1, done = 0; sample <= plan.samples; sample++) {
        const int due = (int)((int64_t)measured * sample / plan.samples);
        const int64_t accepted = tally.accepted;
        if (!spn_metropolis_run(metropolis, due - done, training->temperature, &tally,
                                probe->cancel) ||
            !spn_probe_sample(probe, tally.accepted > accepted, plan.test_blocks))
            return false;
        done = due;
    }

    SpnMeasurement *measurement = probe->measurement;
    measurement->eps_t = tally.energy / measured / training->examples;
    const double drift =
        spn_overlaps_mean(machine, spn_meter_overlaps(probe->meter)) - first_overlap;
    measurement->drift = round(drift * 1e6) / 1e6; /* keeps sessions short */
    /* By chance, fewer slots than usual may have been idle. */
    measurement->acceptance =
        fmin((double)tally.accepted / measured / spn_machine_weight_count(machine), 1);
    return true;
}

static bool train(void *self, const SpnTraining *training, SpnProbe *probe)
{
    SpnMetropolis *metropolis = self;
    return spn_student_use_examples(&metropolis->student, training->examples, probe->cancel) &&
           (training->until_escape ? await_escape : average)(metropolis, training, probe);
}

const SpnLearner spn_metropolis_learner = {
    .choice = {"metropolis", "Metropolis"},
    .effort = "sweeps",
    .thermal = true,
    .covers = SPN_COVERS_NOISE | SPN_COVERS_ONE_UNIT,
    .memory = spn_metropolis_memory,
    .make = spn_metropolis_new,
    .place = spn_metropolis_restart,
    .train = train,
    .free = spn_metropolis_free,
};
