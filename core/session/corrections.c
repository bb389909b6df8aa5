#include "core/session/corrections.h"

#include <math.h>
#include <stdlib.h>

static bool has_ties(const SpnExperiment *experiment)
{
    return spn_machine_has_ties(&experiment->machine);
}

static bool is_reheated(const SpnExperiment *experiment)
{
    const SpnMachine *machine = &experiment->machine;
    return experiment->learner->thermal && isnan(experiment->cool_from) &&
           experiment->protocol->route.direction != SPN_FRESH &&
           spn_schedule_length(experiment) > 1 && machine->weights == SPN_SPHERICAL &&
           experiment->temperature.from < 0.5 &&
           !(machine->architecture == SPN_PARITY && machine->hidden_units > 2);
}

/* Langevin dynamics took the place of reheating, which went even where it does not apply. */
static bool is_cold_and_spherical(const SpnExperiment *experiment)
{
    return spn_experiment_uses_langevin(experiment, experiment->temperature.from) ||
           is_reheated(experiment);
}

static bool queries_one_unit(const SpnExperiment *experiment)
{
    return experiment->examples == SPN_ONE_UNIT_EXAMPLES;
}

static bool awaits_binary_escape(const SpnExperiment *experiment)
{
    return experiment->protocol->method->measures_lifetime &&
           experiment->machine.weights == SPN_BINARY;
}

static bool has_soft_vote(const SpnExperiment *experiment)
{
    const SpnMachine *machine = &experiment->machine;
    return experiment->learner->learning == SPN_POSTERIOR && machine->weights == SPN_BINARY &&
           spn_machine_is_tree_committee(machine);
}

static bool solves_on_the_way_down(const SpnExperiment *experiment)
{
    return spn_learner_has_no_way_down(experiment->learner) &&
           spn_schedule_length(experiment) > 1 &&
           spn_schedule_step(experiment, spn_schedule_length(experiment) - 1).direction == SPN_DOWN;
}

static const SpnCorrection corrections[] = {
    {"1.1", "ties", has_ties},
    {"1.1", "cooling", is_reheated},
    {"1.2", "queries on one unit", queries_one_unit},
    {"1.2", "lifetimes", awaits_binary_escape},
    {"1.2", "the vote of message passing", has_soft_vote},
    {"1.2", "the way down", solves_on_the_way_down},
    {"1.2", "thermalisation", is_cold_and_spherical},
};

/* Rises with MAJOR.MINOR, and is 0 for a text that is no version. */
static double rank_of(const char *version)
{
    char *end;
    const double major = (double)strtol(version, &end, 10);
    return 1e6 * major + (*end == '.' ? (double)strtol(end + 1, NULL, 10) : 0);
}

const SpnCorrection *spn_correction_lacked(const char *program, const SpnExperiment *experiment)
{
    for (size_t i = 0; i < G_N_ELEMENTS(corrections); i++)
        if (rank_of(program) < rank_of(corrections[i].version) &&
            corrections[i].affects(experiment))
            return &corrections[i];
    return NULL;
}
