#include "ui/widgets/window/flag_actions.h"

typedef struct {
    SpnLab *lab;
    size_t offset; /* of the flags in an SpnDisplay */
    unsigned bit;
} Flag;

static const char FLAG[] = "spn-flag";

static void on_activate(GObject *action)
{
    const Flag *flag = g_object_get_data(action, FLAG);
    SpnDisplay display = *spn_lab_display(flag->lab);
    unsigned *flags = &G_STRUCT_MEMBER(unsigned, &display, flag->offset);
    /* The transitions are hidden with the theory, so that a class can guess where they are. */
    const bool theory = flags == &display.layers && flag->bit == SPN_LAYER_THEORY;
    const unsigned bits = theory ? SPN_ALL_THEORY_LAYERS : flag->bit;
    *flags = *flags & flag->bit ? *flags & ~bits : *flags | bits;
    spn_lab_set_display(flag->lab, &display);
}

static void show_state(GObject *action)
{
    const Flag *flag = g_object_get_data(action, FLAG);
    SpnDisplay display = *spn_lab_display(flag->lab);
    const bool on = G_STRUCT_MEMBER(unsigned, &display, flag->offset) & flag->bit;
    g_simple_action_set_state(G_SIMPLE_ACTION(action), g_variant_new_boolean(on));
}

void spn_flag_actions_add(GActionMap *map, SpnLab *lab, const char *parameter)
{
    const SpnParameter *flags = spn_parameter_find(spn_display_parameters, parameter);
    for (int i = 0; flags->choices[i].name; i++) {
        g_autofree char *name = g_strjoin("-", parameter, flags->choices[i].name, NULL);
        g_autoptr(GObject) action =
            G_OBJECT(g_simple_action_new_stateful(name, NULL, g_variant_new_boolean(false)));
        const Flag flag = {lab, flags->offset, 1U << i};
        g_object_set_data_full(action, FLAG, g_memdup2(&flag, sizeof flag), g_free);
        g_signal_connect(action, "activate", G_CALLBACK(on_activate), NULL);
        g_signal_connect_object(lab, "edited", G_CALLBACK(show_state), action, G_CONNECT_SWAPPED);
        show_state(action);
        g_action_map_add_action(map, G_ACTION(action));
    }
}
