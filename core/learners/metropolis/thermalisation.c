#include "core/learners/metropolis/thermalisation.h"

#include <glib.h>
#include <math.h>

static const double GLASSY_BELOW = 0.5, MELTED_AT = 1; /* temperatures */
enum { TRIAL_SHARE = 6 }; /* of the sweeps, one in this many show whether a student is stuck */

/* Binary weights are studied for their hysteresis, which heat would erase, and a parity machine of
 * three or more units that has melted never learns again. */
static bool may_reheat(const SpnMachine *machine, double temperature)
{
    return machine->weights == SPN_SPHERICAL && temperature < GLASSY_BELOW &&
           !(machine->architecture == SPN_PARITY && machine->hidden_units > 2);
}

/* In equilibrium below T = 0.5 the replica theory has fewer than T^2 errors per weight more than
 * the teacher. */
static bool is_stuck(const SpnStudent *student, double temperature)
{
    const int weights = spn_machine_weight_count(&student->network.machine);
    return student->energy - spn_examples_count_flipped(student->examples, student->count) >
           2 * temperature * temperature * weights;
}

/* The least heat that frees it: any more must be paid for with a faster quench. */
static double freeing_heat(const SpnMachine *machine)
{
    return machine->architecture == SPN_PARITY && machine->hidden_units > 1
               ? MELTED_AT
               : fmin(sqrt(machine->hidden_units) / 3, MELTED_AT);
}

bool spn_thermalise(SpnMetropolis *metropolis, const SpnTraining *plan, int sweeps,
                    SpnSweepTotals *totals, const SpnCancel *cancel)
{
    const SpnStudent *student = &metropolis->student;
    const SpnMachine *machine = &student->network.machine;
    /* Asked one at a time, the units are perceptrons, which do as well without heat. */
    const bool in_parts = student->examples->task.examples == SPN_ONE_UNIT_EXAMPLES;
    const bool automatic = isnan(plan->cool_from) && machine->weights == SPN_SPHERICAL &&
                           !in_parts && student->energy > 0;
    double heat = isnan(plan->cool_from) ? 0 : plan->cool_from;
    int trial = 0;
    if (automatic && metropolis->trained_on < 0) {
        /* A random student has no history to lose and far to go, over a landscape whose roughness
         * grows as the root of alpha. */
        const double alpha = (double)student->count / spn_machine_weight_count(machine);
        heat = CLAMP(sqrt(alpha) / 2, MELTED_AT, 2 * MELTED_AT);
    } else if (automatic && student->count > metropolis->trained_on &&
               may_reheat(machine, plan->temperature)) {
        trial = sweeps / TRIAL_SHARE;
        if (!spn_metropolis_thermalise(metropolis, trial, plan->temperature, 0, totals, cancel))
            return false;
        heat = is_stuck(student, plan->temperature) ? freeing_heat(machine) : 0;
    }
    return spn_metropolis_thermalise(metropolis, sweeps - trial, plan->temperature, heat, totals,
                                     cancel);
}
