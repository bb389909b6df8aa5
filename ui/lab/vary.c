#include "ui/lab/vary.h"

#include "core/base/number.h"
#include "core/base/parameter_type.h"
#include "core/learners/table.h"
#include "core/protocols/transition/critical.h"

#include <math.h>

static void make_thermal(SpnExperiment *experiment)
{
    experiment->learner = spn_learners[0];
    experiment->examples = SPN_RANDOM_EXAMPLES;
    experiment->alpha.automatic = true;
    experiment->start = SPN_START_RANDOM;
    experiment->spacing = SPN_SPACING_LINEAR;
    experiment->runs = MAX(experiment->runs, 8);
}

/* The teacher's state can be metastable up to three times T_c. Below T = 1.5 there is a glass. */
static void vary_temperature(SpnExperiment *experiment)
{
    make_thermal(experiment);
    const double top = spn_number_round(fmax(3 * experiment->temperature.to, 12), 2);
    experiment->temperature = (SpnRange){spn_number_round(top / 6, 2), top, 20, .automatic = false};
    experiment->spacing = SPN_SPACING_LOG;
    experiment->protocol = &spn_branches_protocol;
    experiment->sweeps = MIN(experiment->sweeps, 1000);
}

/* Escapes and Wang-Landau walks take a time that grows steeply with the barrier. */
static void lower_barrier(SpnExperiment *experiment, double weights)
{
    make_thermal(experiment);
    SpnMachine *machine = &experiment->machine;
    machine->hidden_units = MIN(machine->hidden_units, 9);
    const double inputs =
        machine->architecture == SPN_FULL ? weights / machine->hidden_units : weights;
    machine->inputs = spn_machine_nearest_inputs(machine, fmin(machine->inputs, inputs));
    experiment->temperature = spn_range_at(fmax(experiment->temperature.to, 3));
}

/* The units of a tree can lock onto the teacher's one at a time, over a barrier far lower than the
 * theory's. The perceptron shows a plateau, and agrees with the theory. */
static void prefer_perceptron(SpnMachine *machine)
{
    if (machine->architecture == SPN_TREE && machine->weights == SPN_BINARY)
        machine->hidden_units = 1;
}

static void vary_time(SpnExperiment *experiment)
{
    prefer_perceptron(&experiment->machine);
    lower_barrier(experiment, 150);
    experiment->protocol = &spn_escape_protocol;
    experiment->sweeps = experiment->machine.weights == SPN_BINARY ? 30000 : 10000;
    experiment->runs = 20;
}

static void vary_lifetime(SpnExperiment *experiment)
{
    vary_time(experiment);
    experiment->runs = 60;
}

static void measure_landscape(SpnExperiment *experiment)
{
    lower_barrier(experiment, 110);
    experiment->protocol = &spn_landscape_protocol;
    experiment->sweeps = spn_experiment_default().sweeps;
    experiment->runs = 100;
}

static void vary_overlap(SpnExperiment *experiment)
{
    prefer_perceptron(&experiment->machine);
    measure_landscape(experiment);
}

/* This chooses only the machine, as large as is quick: smaller sizes may lack a second minimum.
 * The method and its budget come from the plan (settings.c). */
static void vary_transition(SpnExperiment *experiment)
{
    experiment->machine.inputs = SPN_MAX_N;
    measure_landscape(experiment);
}

/* An experiment that has a view of its own is called as that view is. */
const SpnVary spn_vary_choices[] = {
    [SPN_VARY_EXAMPLES] = {{"examples", "Learning curve"}, .view = SPN_VIEW_EPS_G},
    [SPN_VARY_TEMPERATURE] = {{"temperature", "Cooling and heating"},
                              .view = SPN_VIEW_EPS_G,
                              .adapt = vary_temperature},
    [SPN_VARY_TIME] = {{"time", "Time series"}, .view = SPN_VIEW_TIME, .adapt = vary_time},
    [SPN_VARY_OVERLAP] = {{"overlap", "Free energy"},
                          .view = SPN_VIEW_LANDSCAPE,
                          .adapt = vary_overlap,
                          .needs_binary = true},
    [SPN_VARY_LIFETIME] = {{"lifetime", "Lifetime against N"},
                           .view = SPN_VIEW_LIFETIME,
                           .adapt = vary_lifetime,
                           .with_smaller_sizes = true},
    [SPN_VARY_TRANSITION] = {{"transition", "Transition against N"},
                             .view = SPN_VIEW_FINITE_SIZE,
                             .adapt = vary_transition,
                             .with_smaller_sizes = true,
                             .needs_binary = true},
    [SPN_VARY_UNITS] = {{"units", "Transitions against K"}, .view = SPN_VIEW_LARGE_K},
};

static const void *const rows[] = {
    spn_vary_choices,     spn_vary_choices + 1, spn_vary_choices + 2, spn_vary_choices + 3,
    spn_vary_choices + 4, spn_vary_choices + 5, spn_vary_choices + 6, NULL};
G_STATIC_ASSERT(G_N_ELEMENTS(rows) == G_N_ELEMENTS(spn_vary_choices) + 1);

const SpnParameter spn_vary_parameter = {"vary", .type = &spn_type_row,
                                         .label = "Kind of experiment", .rows = rows};

const SpnVary *spn_vary_of(const SpnExperiment *experiment, SpnView view)
{
    if (experiment->protocol->method->measures_lifetime)
        return &spn_vary_choices[view == SPN_VIEW_LIFETIME ? SPN_VARY_LIFETIME : SPN_VARY_TIME];
    if (view == SPN_VIEW_FINITE_SIZE && spn_measures_critical(experiment))
        return &spn_vary_choices[SPN_VARY_TRANSITION];
    if (experiment->protocol->method->measures_landscape)
        return &spn_vary_choices[view == SPN_VIEW_FINITE_SIZE ? SPN_VARY_TRANSITION
                                                              : SPN_VARY_OVERLAP];
    if (experiment->temperature.points > 1)
        return &spn_vary_choices[SPN_VARY_TEMPERATURE];
    return &spn_vary_choices[view == SPN_VIEW_LARGE_K ? SPN_VARY_UNITS : SPN_VARY_EXAMPLES];
}
