#include "ui/lab/side_effects.h"

#include "core/base/number.h"

bool spn_parameter_names_machine(const SpnParameter *parameter)
{
    return g_str_equal(parameter->name, "architecture") || g_str_equal(parameter->name, "weights");
}

/* Whether the edit moved this parameter in a way that the user would not expect. It is expected
 * that a new machine brings its defaults, that Learning curve brings the sweep back, that the kind
 * of experiment sets the steps, and that N follows K to a multiple. */
static bool is_side_effect(const SpnSettings *before, const SpnEdit *edit, const SpnSettings *after,
                           const SpnParameter *row)
{
    const SpnExperiment *old = &before->experiment, *new = &after->experiment;
    if (edit->kind == SPN_EDIT_ADVICE)
        return row->letter && row->role & (SPN_PHYSICS | SPN_SIZE) &&
               !spn_parameter_same(row, old, new);
    const bool of_parameter = edit->kind == SPN_EDIT_PARAMETER;
    if ((of_parameter && row == edit->parameter) || spn_parameter_same(row, old, new) ||
        row->role & SPN_ROUTE ||
        (row->role & SPN_HEAT && old->temperature.points != new->temperature.points) ||
        (row->role & SPN_SIZE && of_parameter && edit->parameter->letter == 'K'))
        return false;
    if (spn_chosen_has(&before->chosen, row->name) &&
        spn_parameter_same(row, &before->chosen.values, old))
        return true;
    const bool brings_defaults =
        of_parameter ? spn_parameter_names_machine(edit->parameter) : !edit->vary->adapt;
    return !brings_defaults && row->role & (SPN_PHYSICS | SPN_SIZE);
}

static char *describe_value(const SpnParameter *row, const SpnExperiment *experiment)
{
    const SpnRange *heat = &experiment->temperature;
    if (row->letter == 'T' && heat->points > 1)
        return g_strdup_printf("T to run from %s to %s", spn_number_text(heat->from).chars,
                               spn_number_text(heat->to).chars);
    g_autofree char *text = spn_parameter_format(row, experiment);
    const char *value = text;
    const SpnChoice *choice;
    for (int i = 0; (choice = spn_parameter_choice(row, i)); i++)
        if (g_str_equal(choice->name, text))
            value = choice->label;
    return row->letter ? g_strdup_printf("%c to %s", row->letter, value)
                       : g_strdup_printf("%s to %s", row->label, value);
}

void spn_name_side_effects(const SpnSettings *before, const SpnEdit *edit, SpnSettings *after)
{
    g_autoptr(GPtrArray) moved = g_ptr_array_new_with_free_func(g_free);
    for (const SpnParameter *row = spn_experiment_parameters; row->name; row++)
        if (is_side_effect(before, edit, after, row))
            g_ptr_array_add(moved, describe_value(row, &after->experiment));
    const char *opening = edit->kind == SPN_EDIT_ADVICE ? "This changed " : "This also changed ";
    for (guint i = 0; i < moved->len; i++) {
        const char *joint = i + 1 < moved->len ? ", " : " and ";
        g_strlcat(after->notice, i == 0 ? opening : joint, sizeof after->notice);
        g_strlcat(after->notice, moved->pdata[i], sizeof after->notice);
    }
}
