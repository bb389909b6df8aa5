/* Random positions of the window's sliders, over all six machines and with 100 to 600 weights, with
 * an automatic range and automatic sweeps. A position passes if its theory has a valid state at
 * every step, at most a tenth of its steps have an unsettled run, and it takes under 7 s. */
#include "core/analysis/states.h"
#include "core/analysis/verdict.h"
#include "tests/bench/sections.h"
#include "tests/core/experiment/samples.h"
#include "tests/core/experiment/solved.h"

#include <stdio.h>
#include <time.h>

enum { POSITIONS = 100, CORES = 2, LONGEST_SECONDS = 7 };

/* The stops of the slider of T are closer in the cold. */
static double draw_temperature(GRand *random)
{
    static const double ends[] = {1, 3, 6, 10, 21}, steps[] = {0.05, 0.1, 0.25, 0.5, 1};
    int hundredths = 0;
    for (int stop = g_rand_int_range(random, 0, 71), part = 0; stop > 0; stop--) {
        part += hundredths >= 100 * ends[part];
        hundredths += (int)(100 * steps[part]);
    }
    return hundredths / 100.0;
}

static SpnExperiment draw_position(GRand *random, int index)
{
    SpnExperiment experiment =
        sample_experiment("alpha=auto protocol=branches sweeps=auto runs=10");
    SpnMachine *machine = &experiment.machine;
    *machine = (SpnMachine){index % 6 / 2, index % 2, .inputs = 1};
    machine->hidden_units = machine->architecture == SPN_PARITY
                                ? g_rand_int_range(random, 1, 10)
                                : 1 + 2 * g_rand_int_range(random, 0, 8);
    const double fan_in = g_rand_double_range(random, 110, 590) / machine->hidden_units;
    machine->inputs =
        spn_machine_nearest_inputs(machine, fan_in * spn_machine_receptive_fields(machine));
    experiment.temperature = spn_range_at(draw_temperature(random));
    return experiment;
}

static bool has_valid_state(const SpnSolvedCurve *curve, int step)
{
    SpnState minima[SPN_MAX_STATES];
    const double alpha = spn_schedule_step(&curve->experiment, step).x;
    bool valid = false;
    for (int i = curve->solution ? spn_read_minima(curve->solution, alpha, minima) : 0; i-- > 0;)
        valid |= minima[i].valid;
    return valid;
}

void bench_sliders(void)
{
    const char *seed = g_getenv("SPINODAL_SLIDERS_SEED");
    g_autoptr(GRand) random = g_rand_new_with_seed(seed ? g_ascii_strtoull(seed, NULL, 10) : 1);
    int passed = 0;
    printf("\n| machine | K | N | T | sweeps | steps | invalid | unsettled | CPU s | passes |\n"
           "|---|---|---|---|---|---|---|---|---|---|\n");
    for (int i = 0; i < POSITIONS; i++) {
        const clock_t start = clock();
        g_autoptr(SpnCurve) runs = sample_curve(draw_position(random, i));
        const SpnSolvedCurve curve = solved(runs);
        const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
        const int steps = spn_schedule_length(&curve.experiment);
        int invalid = 0, unsettled = 0;
        for (int step = 0; step < steps; step++) {
            invalid += !has_valid_state(&curve, step);
            unsettled += spn_count_verdicts(&curve, step, false).verdicts[SPN_UNSETTLED] > 0;
        }
        const bool passes =
            invalid == 0 && 10 * unsettled <= steps && seconds < CORES * LONGEST_SECONDS;
        const SpnMachine *machine = &curve.experiment.machine;
        printf("| %s %s | %d | %d | %g | %d | %d | %d | %d | %.1f | %s |\n",
               spn_architectures[machine->architecture].choice.name,
               spn_weight_types[machine->weights].name, machine->hidden_units, machine->inputs,
               curve.experiment.temperature.to, curve.experiment.sweeps, steps, invalid, unsettled,
               seconds, passes ? "yes" : "no");
        passed += passes;
    }
    printf("\n%d of %d positions pass.\n", passed, POSITIONS);
}
