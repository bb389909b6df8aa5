#include "ui/views/text/settings_line.h"

#include "core/experiment/automatic_range.h"
#include "core/experiment/schedule.h"
#include "ui/views/text/names.h"
#include "ui/views/text/words.h"

static const char *thermalisation_words(const SpnExperiment *experiment)
{
    if (!spn_experiment_uses_langevin(experiment, experiment->temperature.from))
        return "";
    return spn_experiment_uses_langevin(experiment, experiment->temperature.to)
               ? ", thermalised by Langevin dynamics"
               : ", thermalised by Langevin dynamics where cold";
}

static void describe_runs(GString *text, const SpnExperiment *experiment, bool outdated)
{
    g_string_append_printf(text, "; %d %s", experiment->runs,
                           experiment->runs == 1 ? "run" : "runs");
    if (experiment->replicas > 1)
        g_string_append_printf(text, ", with %d replicas each%s", experiment->replicas,
                               experiment->learner->thermal || experiment->learner->solves ? ","
                                                                                           : "");
    if (!experiment->learner->thermal && !experiment->learner->solves)
        g_string_append_c(text, '.');
    else if (experiment->protocol->method->measures_landscape)
        g_string_append(text, " over the landscape.");
    else if (experiment->protocol->method->measures_lifetime)
        g_string_append_printf(text, " of up to %d sweeps.", experiment->sweeps);
    else
        g_string_append_printf(text, " of %s%d %s at each %s%s.",
                               experiment->learner->thermal ? "" : "up to ", experiment->sweeps,
                               experiment->learner->effort, spn_schedule_axis(experiment)->symbol,
                               outdated ? "" : thermalisation_words(experiment));
}

char *spn_settings_line(const SpnExperiment *experiment, bool hands_on, bool outdated)
{
    const SpnMachine *machine = &experiment->machine;
    const bool simulated = hands_on || experiment->runs > 0;
    GString *text = g_string_new(spn_machine_is_perceptron(machine)
                                     ? "Perceptron"
                                     : spn_architectures[machine->architecture].title);
    g_string_append_printf(text, " with %s weights", spn_weight_types[machine->weights].name);
    if (machine->hidden_units == SPN_K_INFINITE)
        g_string_append(text, ", <i>K</i> = ∞");
    else if (machine->hidden_units > 1)
        g_string_append_printf(text, ", <i>K</i> = %d", machine->hidden_units);
    if (simulated)
        g_string_append_printf(text, ", <i>N</i> = %d", machine->inputs);
    if (!hands_on && spn_takes_single_alpha(experiment) && experiment->alpha.points == 1)
        spn_append_number(text, ", " SPN_TEXT_ALPHA " = ", 4, experiment->alpha.to);
    if (experiment->temperature.points > 1) {
        spn_append_number(text, ", <i>T</i> from ", 3, experiment->temperature.from);
        spn_append_number(text, " to ", 3, experiment->temperature.to);
    } else if (experiment->learner->thermal)
        spn_append_number(text, ", <i>T</i> = ", 4, experiment->temperature.to);
    else
        g_string_append_printf(text, ", trained by %s", experiment->learner->choice.label);

    if (spn_labels_are_random(experiment->noise)) {
        g_string_append(text, ", on random labels");
    } else if (experiment->noise > 0) {
        spn_append_number(text, ", with ", 3, 100 * experiment->noise);
        g_string_append(text, "% of the labels flipped");
    }
    if (experiment->examples != SPN_RANDOM_EXAMPLES)
        g_string_append_printf(text, ", on %s", spn_names_examples(experiment->examples));
    if (hands_on)
        g_string_append_printf(text, ". Drag " SPN_TEXT_ALPHA "%s: one student follows.",
                               experiment->learner->thermal ? " and <i>T</i>" : "");
    else if (simulated)
        describe_runs(text, experiment, outdated);
    else
        g_string_append_c(text, '.');
    return g_string_free(text, false);
}
