/* The lifetime of a metastable state: the first-passage time, in sweeps, until a student with a
 * temperature is past the barrier. Nothing is discarded. */
#include "core/model/generalisation.h"
#include "core/model/overlaps.h"
#include "core/protocols/protocol.h"

#include <math.h>

enum { HOLDING_SWEEPS = 100, TEST_BLOCKS = 8 };

/* Where no barrier is left, an escape ends here, before the traps that surround the teacher. */
static const double DOWNHILL_OVERLAP = 0.8;

/* Whether no barrier is left from the overlap R up to the teacher. In the annealed free energy the
 * examples pull a binary student inwards with the force alpha (1 - e^(-1/T)) (1 - 2 noise)
 * |d eps_g/dR|, or more, and the entropy pushes it out with artanh R. The first must be half as
 * large again. The fully connected committee has no formula for eps_g. */
static bool is_downhill(const SpnTask *task, const SpnTraining *training, double overlap)
{
    const SpnMachine *machine = &task->machine;
    if (machine->weights != SPN_BINARY || spn_machine_shares_inputs(machine))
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
 * is `safe` once it makes no more mistakes than the teacher. But it may be trapped a few weights
 * away for ages, so it is also safe if it has held the rule for the later half of its time. */
static bool has_escaped(SpnProbe *probe, double overlap, bool safe)
{
    SpnMeasurement now = {.frozen = overlap > SPN_FROZEN_OVERLAP};
    if (now.frozen == 0 || probe->machine->weights == SPN_BINARY)
        return now.frozen > 0 && safe;
    return spn_meter_eps_g(probe->meter, TEST_BLOCKS, &now.eps_g, probe->cancel) &&
           spn_measurement_has_rule(&now, probe->machine);
}

static bool await_escape(const SpnLearner *learner, void *student, const SpnExamples *examples,
                         SpnProbe *probe)
{
    const SpnTraining *training = probe->training;
    const bool downhill = is_downhill(&examples->task, training, DOWNHILL_OVERLAP);
    const int teacher_errors = spn_examples_count_flipped(examples, training->examples);
    SpnSweep sweep = {0};
    int64_t accepted = 0;
    int sweeps = 0, held = 0;
    bool escaped = false;
    for (; sweeps < training->sweeps && !escaped; sweeps++) {
        if (!learner->sweep(student, probe, &sweep) ||
            ((sweeps == 0 || sweep.accepted > 0) &&
             !spn_meter_update_overlaps(probe->meter, probe->cancel)))
            return false;
        accepted += sweep.accepted;
        const double overlap = spn_overlaps_mean(probe->machine, spn_meter_overlaps(probe->meter));
        held = overlap > SPN_FROZEN_OVERLAP ? held + 1 : 0;
        const bool safe = sweep.errors <= teacher_errors || held >= MAX(HOLDING_SWEEPS, sweeps / 2);
        escaped = (downhill && overlap > DOWNHILL_OVERLAP) || has_escaped(probe, overlap, safe);
    }

    SpnMeasurement *measurement = probe->measurement;
    measurement->lifetime = sweeps;
    measurement->escaped = escaped;
    measurement->eps_t = (double)sweep.errors / training->examples;
    measurement->acceptance =
        fmin((double)accepted / sweeps / spn_machine_weight_count(probe->machine), 1);
    return spn_probe_sample(probe, true, TEST_BLOCKS);
}

static bool measure(SpnChain *chain, const SpnTraining *training, const SpnCancel *cancel,
                    SpnMeasurement *measurement)
{
    return spn_chain_drive(chain, await_escape, training, cancel, measurement);
}

/* The lifetime grows as exp(M beta delta f). This is where the barrier per weight, which all sizes
 * share, has become low enough to cross. A tree has only half of the theory's barrier. */
static double choose_alpha(const SpnMachine *machine, const SpnSolution *theory)
{
    const double critical = spn_solution_info(theory)->transitions[SPN_ALPHA_C];
    const double crossable = spn_machine_is_tree_committee(machine) ? 0.045 : 0.024;
    double alpha = 1.02 * critical;
    while (alpha < 4 * critical && spn_solution_barrier(theory, alpha) > crossable)
        alpha *= 1.005;
    return alpha;
}

const SpnMethod spn_escape_method = {.measures_lifetime = true,
                                     .view = "time",
                                     .view_of_sizes = "lifetime",
                                     .measure = measure,
                                     .choose_alpha = choose_alpha};
