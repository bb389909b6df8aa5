/* A Metropolis training: thermalisation, and then the measurement, over which eps_g, eps_t and R
 * are averaged. */
#include "core/learners/metropolis/thermalisation.h"
#include "core/learners/table.h"
#include "core/model/overlaps.h"

#include <math.h>

/* The first sweeps in physical time tune the step of spherical weights. */
enum { TUNING_SWEEPS = 100 };

static bool sweep(void *self, SpnProbe *probe, SpnSweep *done)
{
    SpnMetropolis *metropolis = self;
    const SpnTraining *training = probe->training;
    SpnSweepTotals totals = {.probe = probe};
    const bool swept =
        (probe->clock > 0 ||
         spn_student_use_examples(&metropolis->student, training->examples, probe->cancel)) &&
        (probe->clock < TUNING_SWEEPS
             ? spn_metropolis_thermalise(metropolis, 1, training->temperature, 0, &totals,
                                         probe->cancel)
             : spn_metropolis_run(metropolis, 1, training->temperature, &totals, probe->cancel));
    *done = (SpnSweep){(int)totals.accepted, metropolis->student.energy};
    return swept;
}

static bool train(void *self, const SpnTraining *training, SpnProbe *probe)
{
    SpnMetropolis *metropolis = self;
    const SpnMachine *machine = probe->machine;
    SpnSweepTotals totals = {.probe = probe};
    const int measured = spn_thermalise(metropolis, training, probe);
    if (measured == 0 || !spn_meter_update_overlaps(probe->meter, probe->cancel))
        return false;
    const double first_overlap = spn_overlaps_mean(machine, spn_meter_overlaps(probe->meter));

    const SpnMeterPlan plan = spn_meter_plan(machine, training->examples, measured);
    for (int sample = 1, done = 0; sample <= plan.samples; sample++) {
        const int due = (int)((int64_t)measured * sample / plan.samples);
        const int64_t accepted = totals.accepted;
        if (!spn_metropolis_run(metropolis, due - done, training->temperature, &totals,
                                probe->cancel) ||
            !spn_probe_sample(probe, totals.accepted > accepted, plan.test_blocks))
            return false;
        done = due;
    }

    SpnMeasurement *measurement = probe->measurement;
    measurement->eps_t = totals.energy / measured / training->examples;
    const double drift =
        spn_overlaps_mean(machine, spn_meter_overlaps(probe->meter)) - first_overlap;
    measurement->drift = round(drift * 1e6) / 1e6; /* keeps sessions short */
    /* By chance, fewer slots than usual may have been idle. */
    measurement->acceptance =
        fmin((double)totals.accepted / measured / spn_machine_weight_count(machine), 1);
    return true;
}

const SpnLearner spn_metropolis_learner = {
    .choice = {"metropolis", "Metropolis"},
    .effort = "sweeps",
    .thermal = true,
    .covers = SPN_COVERS_NOISE | SPN_COVERS_RANDOM_LABELS | SPN_COVERS_ONE_UNIT,
    .memory = spn_metropolis_memory,
    .make = spn_metropolis_new,
    .place = spn_metropolis_restart,
    .train = train,
    .sweep = sweep,
    .uses_langevin = spn_thermalisation_uses_langevin,
    .free = spn_metropolis_free,
};
