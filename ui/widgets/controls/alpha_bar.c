#include "ui/widgets/controls/alpha_bar.h"

#include "core/base/parameter_type.h"
#include "ui/widgets/controls/controls.h"
#include "ui/widgets/controls/handles.h"
#include "ui/widgets/controls/slider.h"
#include "ui/widgets/controls/stops.h"
#include "ui/widgets/explain/explain.h"

#include <math.h>

typedef struct {
    GtkGrid *grid;
    SpnLab *lab;
    GtkWidget *alpha, *temperature;
    GtkWidget *directions, *places[2];
    GtkToggleButton *direction_buttons[2];
} AlphaBar;

static void show_cursor(void *parts)
{
    AlphaBar *self = parts;
    const SpnExperiment *experiment = spn_lab_experiment(self->lab);
    const SpnViewContext context = spn_lab_context(self->lab);
    const SpnSweptAxis *axis = spn_schedule_axis(experiment);
    spn_slider_rename(SPN_SLIDER(self->alpha), axis->symbol,
                      axis->falling ? "Temperature" : "Examples");
    spn_explain(self->alpha, context.hands_on ? "examples" : "cursor");
    gtk_button_set_label(GTK_BUTTON(self->direction_buttons[SPN_UP]),
                         axis->falling ? "Heating" : "More");
    gtk_button_set_label(GTK_BUTTON(self->direction_buttons[SPN_DOWN]),
                         axis->falling ? "Cooling" : "Fewer");
    const SpnLessonStep *step = spn_state_step(spn_lab_state(self->lab));
    const bool wanted = !step || step->slider == SPN_HANDLE_CURSOR || context.hands_on;
    gtk_widget_set_visible(GTK_WIDGET(self->grid),
                           wanted &&
                               (context.hands_on || spn_schedule_range(experiment)->points > 1));
    spn_slider_show(SPN_SLIDER(self->alpha), spn_stops_alpha(experiment), context.cursor.x);
    spn_handle_show(SPN_HANDLE_TEMPERATURE, experiment, SPN_SLIDER(self->temperature));
    gtk_toggle_button_set_active(self->direction_buttons[context.cursor.direction == SPN_DOWN],
                                 true);

    gtk_widget_set_visible(self->directions, !context.hands_on && experiment->runs > 0 &&
                                                 experiment->protocol->route.returns);
    gtk_widget_set_visible(self->temperature, context.hands_on);
    gtk_widget_set_sensitive(self->temperature, experiment->learner->thermal);
    gtk_widget_set_visible(self->places[0],
                           context.hands_on && !spn_labels_are_random(experiment->noise));
    gtk_widget_set_visible(self->places[1], context.hands_on);
}

static void on_alpha(AlphaBar *self, const char *text)
{
    const SpnParameter place = {
        "cursor", 0, &spn_type_real, offsetof(SpnCursor, x), 0, SPN_MAX_ALPHA, .label = "Cursor"};
    g_autoptr(GError) error = NULL;
    SpnCursor cursor = spn_lab_context(self->lab).cursor;
    if (!spn_parse_typed(&place, &cursor, text, &error))
        g_signal_emit_by_name(self->lab, "refused", error->message);
    spn_lab_set_cursor(self->lab, cursor);
}

static void on_direction(AlphaBar *self, GtkToggleButton *button)
{
    SpnCursor cursor = spn_lab_context(self->lab).cursor;
    cursor.direction = button == self->direction_buttons[SPN_UP] ? SPN_UP : SPN_DOWN;
    spn_lab_set_cursor(self->lab, cursor);
}

static void add_direction(AlphaBar *self, SpnDirection direction)
{
    self->direction_buttons[direction] = g_object_new(
        GTK_TYPE_TOGGLE_BUTTON, "name", direction == SPN_UP ? "direction-up" : "direction-down",
        "focus-on-click", false, "group", self->direction_buttons[SPN_UP], NULL);
    g_signal_connect_swapped(self->direction_buttons[direction], "clicked",
                             G_CALLBACK(on_direction), self);
    gtk_box_append(GTK_BOX(self->directions), GTK_WIDGET(self->direction_buttons[direction]));
}

static void add_place(AlphaBar *self, int row, const char *action, const char *label,
                      const char *term)
{
    self->places[row] = g_object_new(GTK_TYPE_BUTTON, "label", label, "focus-on-click", false,
                                     "valign", GTK_ALIGN_CENTER, NULL);
    gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(self->places[row]), action);
    spn_explain(self->places[row], term);
    gtk_grid_attach(self->grid, self->places[row], 2, row, 1, 1);
}

GtkWidget *spn_alpha_bar_new(SpnLab *lab)
{
    AlphaBar *self = g_new0(AlphaBar, 1);
    self->grid = g_object_new(GTK_TYPE_GRID, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->grid), "alpha-bar");
    self->lab = lab;
    self->alpha =
        spn_slider_new("cursor", "<i>α</i>", "Examples", "cursor", GTK_ORIENTATION_HORIZONTAL);
    g_signal_connect_swapped(self->alpha, "submitted", G_CALLBACK(on_alpha), self);
    gtk_grid_attach(self->grid, self->alpha, 0, 0, 1, 1);
    self->temperature =
        spn_controls_slider_new(lab, SPN_HANDLE_TEMPERATURE, GTK_ORIENTATION_HORIZONTAL);
    gtk_grid_attach(self->grid, self->temperature, 0, 1, 1, 1);
    g_autoptr(GtkSizeGroup) words = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
    gtk_size_group_add_widget(words, gtk_widget_get_first_child(self->alpha));
    gtk_size_group_add_widget(words, gtk_widget_get_first_child(self->temperature));

    self->directions = g_object_new(GTK_TYPE_BOX, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_add_css_class(self->directions, "linked");
    spn_explain(self->directions, "direction");
    add_direction(self, SPN_UP);
    add_direction(self, SPN_DOWN);
    gtk_grid_attach(self->grid, self->directions, 1, 0, 1, 1);
    add_place(self, 0, "win.place::teacher", "Copy the Teacher", "copy of the teacher");
    add_place(self, 1, "win.place::random", "Random Weights", "random weights");

    return spn_widget_follow(self->grid, lab, "moved", show_cursor, self);
}
