#include "ui/lab/chosen.h"

#include "core/experiment/rules.h"

static unsigned bit_of(const char *name)
{
    return 1U << (spn_parameter_find(spn_experiment_parameters, name) - spn_experiment_parameters);
}

static void copy_value(const SpnParameter *parameter, const SpnExperiment *from, SpnExperiment *to)
{
    g_autofree char *text = spn_parameter_format(parameter, from);
    spn_parameter_parse(parameter, to, text, NULL);
}

bool spn_chosen_has(const SpnChosen *chosen, const char *name)
{
    return chosen->parameters & bit_of(name);
}

void spn_chosen_forget(SpnChosen *chosen, const char *name)
{
    chosen->parameters &= ~bit_of(name);
}

void spn_chosen_set(SpnChosen *chosen, const char *name, const SpnExperiment *from)
{
    if (!chosen->parameters)
        chosen->values = *from;
    copy_value(spn_parameter_find(spn_experiment_parameters, name), from, &chosen->values);
    chosen->parameters |= bit_of(name);
    if ((g_str_equal(name, "alpha") && from->alpha.automatic) ||
        (g_str_equal(name, "sweeps") && from->sweeps == SPN_AUTOMATIC_SWEEPS))
        spn_chosen_forget(chosen, name);
}

SpnChosen spn_chosen_in(const SpnExperiment *experiment)
{
    const SpnMachine *machine = &experiment->machine;
    const SpnExperiment defaults =
        spn_machine_defaults(machine->architecture, machine->weights, experiment);
    SpnChosen chosen = {0, *experiment};
    for (const SpnParameter *row = spn_experiment_parameters; row->name; row++)
        if (row->role & (SPN_PHYSICS | SPN_SIZE) && !spn_parameter_same(row, experiment, &defaults))
            spn_chosen_set(&chosen, row->name, experiment);
    if (experiment->temperature.points > 1)
        spn_chosen_forget(&chosen, "temperature");
    if (experiment->protocol->method->averages)
        spn_chosen_set(&chosen, "sweeps", experiment);
    return chosen;
}

/* An automatic range has no numbers yet, so a small one stands in for it. */
static bool can_run(SpnExperiment requested)
{
    if (requested.alpha.automatic)
        requested.alpha = spn_range_at(1);
    const SpnExperiment repaired = spn_experiment_repair(&requested);
    return (repaired.runs > 0 || repaired.protocol->method->averages) &&
           spn_experiment_validate(&repaired, NULL);
}

void spn_chosen_impose(const SpnChosen *chosen, SpnRole roles, SpnExperiment *requested)
{
    for (const SpnParameter *row = spn_experiment_parameters; row->name; row++) {
        if (!(row->role & roles) || !spn_chosen_has(chosen, row->name))
            continue;
        SpnExperiment trial = *requested;
        copy_value(row, &chosen->values, &trial);
        if (can_run(trial))
            *requested = trial;
    }
}
