#include "core/learners/metropolis/thermalisation.h"

#include <math.h>

static const double LANGEVIN_SHARE = 0.75; /* of the sweeps of a training */

/* Under queries on one unit the first example must stay right, which soft walls do not ensure. */
static bool is_automatic(const SpnTask *task, double cool_from)
{
    return isnan(cool_from) && task->machine.weights == SPN_SPHERICAL &&
           task->examples != SPN_ONE_UNIT_EXAMPLES;
}

/* From about this temperature on, Metropolis alone is as fast. It is slower in a parity machine,
 * where every unit decides every example. */
static double langevin_below(const SpnMachine *machine)
{
    return spn_machine_multiplies_votes(machine) && machine->hidden_units > 1 ? 2 : 1;
}

bool spn_thermalisation_uses_langevin(const SpnTask *task, double temperature, double cool_from)
{
    return is_automatic(task, cool_from) && spn_langevin_takes(&task->machine) &&
           temperature < langevin_below(&task->machine);
}

/* Wide walls erase hysteresis, as heat does. So they start only as wide as the spread that the
 * student had before, and narrower still if it is given more room or starts at the teacher. With
 * 0.8 in place of 0.5 there, a parity machine with K = 3 leaves its good branch too early. */
static double first_width(const SpnMetropolis *metropolis, double spread)
{
    if (metropolis->untrained)
        return metropolis->start == SPN_START_RANDOM ? 1 : 0.5 * spread;
    return spread <= metropolis->last_spread ? metropolis->last_spread : 0.5 * spread;
}

static bool run_langevin(SpnMetropolis *metropolis, const SpnTraining *training, int steps,
                         double spread, SpnProbe *probe)
{
    const SpnNetwork *network = &metropolis->student.network;
    if (!spn_langevin_run(metropolis->langevin, network->weights, training, steps,
                          first_width(metropolis, spread), probe))
        return false;
    probe->measurement->langevin_steps = steps;
    /* This step is accepted about as often as the tuning aims at. */
    spn_metropolis_resume(metropolis, 3 * spread / sqrt(network->fan_in));
    return true;
}

/* Without Langevin dynamics, a random spherical student is cooled from sqrt(alpha)/2, kept between
 * 1 and 2: it has no history to lose, and the energy is rougher the more examples there are. */
static double first_temperature(const SpnMetropolis *metropolis, const SpnTraining *training)
{
    const SpnStudent *student = &metropolis->student;
    const SpnTask *task = &student->examples->task;
    if (!is_automatic(task, training->cool_from) || !metropolis->untrained || student->energy == 0)
        return training->cool_from;
    const double alpha = (double)student->count / spn_machine_weight_count(&task->machine);
    return CLAMP(sqrt(alpha) / 2, 1, 2);
}

int spn_thermalise(SpnMetropolis *metropolis, const SpnTraining *training, SpnProbe *probe)
{
    const SpnTask *task = &metropolis->student.examples->task;
    const double temperature = training->temperature;
    const double spread = spn_langevin_spread(&task->machine, training);
    const int steps = spn_thermalisation_uses_langevin(task, temperature, training->cool_from)
                          ? (int)(LANGEVIN_SHARE * training->sweeps / SPN_SWEEPS_PER_LANGEVIN_STEP)
                          : 0;
    const int sweeps = training->sweeps - SPN_SWEEPS_PER_LANGEVIN_STEP * steps;
    if ((steps > 0 && !run_langevin(metropolis, training, steps, spread, probe)) ||
        !spn_student_use_examples(&metropolis->student, training->examples, probe->cancel) ||
        !spn_metropolis_thermalise(metropolis, sweeps / 2, temperature,
                                   steps > 0 ? 0 : first_temperature(metropolis, training),
                                   &(SpnSweepTotals){.probe = probe}, probe->cancel))
        return 0;
    spn_probe_keep_earlier(probe);
    /* The few Metropolis sweeps that follow Langevin dynamics hardly move the student, so for
     * q_self it is the copy that moves on. */
    if (probe->earlier && steps > 0 &&
        !spn_langevin_run_copy(metropolis->langevin, probe->earlier, training, steps, spread,
                               probe->cancel))
        return 0;
    metropolis->untrained = false;
    metropolis->last_spread = spread;
    return sweeps - sweeps / 2;
}
