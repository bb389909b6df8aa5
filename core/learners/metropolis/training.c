/* A Metropolis stay discards the first half of its sweeps, and averages over the rest. */
#include "core/learners/metropolis/cooling.h"
#include "core/learners/table.h"
#include "core/model/generalisation.h"
#include "core/model/overlaps.h"

#include <math.h>

enum { TUNING_SWEEPS = 100, HOLDING_SWEEPS = 100, TEST_BLOCKS = 8 };

/* Where no barrier is left, an escape ends here, before the traps that surround the teacher. */
static const double DOWNHILL_OVERLAP = 0.8;

/* Whether no barrier is left from the overlap R up to the teacher. In the annealed free energy the
 * examples pull a binary student inwards with the force alpha (1 - e^(-1/T)) (1 - 2 noise)
 * |d eps_g/dR|, or more, and the entropy pushes it out with artanh R. The first must be half as
 * large again. The fully connected committee has no formula for eps_g. */
static bool is_downhill(const SpnTask *task, const SpnTraining *training, double overlap)
{
    const SpnMachine *machine = &task->machine;
    if (machine->weights != SPN_BINARY || machine->architecture == SPN_FULL)
        return false;
    const double step = 0.01;
    double eps_g[2], unit_errors[SPN_MAX_SIMULATED_K];
    for (int side = 0; side < 2; side++) {
        for (int k = 0; k < machine->hidden_units; k++)
            unit_errors[k] = spn_spherical_unit_error(overlap + side * step);
        eps_g[side] = spn_generalisation_error(machine, unit_errors);
    }
    const double alpha = (double)training->examples / spn_machine_weight_count(machine);
    return alpha * -expm1(-1 / training->temperature) * (1 - 2 * task->noise) *
               (eps_g[0] - eps_g[1]) / step >
           1.5 * atanh(overlap);
}

/* A binary student that has the rule is often still short of the barrier, and soon falls back. It
 * is past the barrier once it makes no more mistakes than the teacher. But it may be trapped a few
 * weights away for ages, so it also counts if it has `held` the rule for the later half of its
 * time. */
static bool has_escaped(const SpnStudent *student, SpnProbe *probe, double overlap, bool held)
{
    SpnMeasurement now = {.frozen = overlap > SPN_FROZEN_OVERLAP};
    if (now.frozen == 0)
        return false;
    if (probe->machine->weights == SPN_BINARY)
        return held ||
               student->energy <= spn_examples_count_flipped(student->examples, student->count);
    return spn_meter_eps_g(probe->meter, TEST_BLOCKS, &now.eps_g, probe->cancel) &&
           spn_measurement_has_rule(&now, probe->machine);
}

static bool await_escape(SpnMetropolis *metropolis, const SpnTraining *training, SpnProbe *probe)
{
    const SpnStudent *student = &metropolis->student;
    const bool downhill = is_downhill(&student->examples->task, training, DOWNHILL_OVERLAP);
    SpnTally tally = {.probe = probe};
    int sweeps = 0, held = 0;
    bool escaped = false;
    for (; sweeps < training->sweeps && !escaped; sweeps++) {
        const int64_t accepted = tally.accepted;
        if (!(sweeps < TUNING_SWEEPS ? spn_metropolis_settle(metropolis, 1, training->temperature,
                                                             0, &tally, probe->cancel)
                                     : spn_metropolis_run(metropolis, 1, training->temperature,
                                                          &tally, probe->cancel)))
            return false;
        if ((sweeps == 0 || tally.accepted > accepted) &&
            !spn_meter_update_overlaps(probe->meter, probe->cancel))
            return false;
        const double overlap = spn_overlaps_mean(probe->machine, spn_meter_overlaps(probe->meter));
        held = overlap > SPN_FROZEN_OVERLAP ? held + 1 : 0;
        escaped = (downhill && overlap > DOWNHILL_OVERLAP) ||
                  has_escaped(student, probe, overlap, held >= MAX(HOLDING_SWEEPS, sweeps / 2));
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
