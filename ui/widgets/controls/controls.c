#include "ui/widgets/controls/controls.h"

#include "core/base/number.h"
#include "ui/widgets/accessible.h"
#include "ui/widgets/controls/curve_list.h"
#include "ui/widgets/controls/field.h"
#include "ui/widgets/controls/handles.h"
#include "ui/widgets/controls/slider.h"
#include "ui/widgets/controls/stops.h"
#include "ui/widgets/controls/wiring.h"

#include <math.h>

typedef struct {
    GtkBox *box;
    SpnLab *lab;
    GPtrArray *fields; /* owned by the box */
    SpnField *comparisons, *vary;
    GtkWidget *frame_button;
    SpnSlider *top_alpha, *sliders[SPN_HANDLE_NOISE + 1];
} Controls;

static const SpnParameter *parameter_named(const char *name)
{
    return spn_parameter_find(spn_experiment_parameters, name);
}

static void on_submitted(GtkWidget *control, const char *text, SpnLab *lab)
{
    spn_lab_set(lab, gtk_widget_get_name(control), text);
}

/* The bottom of the range is scaled with its top, so that round values of alpha stay round. */
static void on_top_alpha(G_GNUC_UNUSED GtkWidget *slider, const char *text, SpnLab *lab)
{
    const SpnRange *range = &spn_lab_experiment(lab)->alpha;
    const double share = range->to > 0 ? range->from / range->to : 0;
    const SpnNumberText from =
        spn_number_text(spn_number_round(share * g_ascii_strtod(text, NULL), 6));
    g_autofree char *whole = range->points > 1
                                 ? g_strdup_printf("%s:%s:%d", from.chars, text, range->points)
                                 : g_strdup(text);
    spn_lab_set(lab, "alpha", whole);
}

static void on_vary(G_GNUC_UNUSED GtkWidget *field, const char *text, SpnLab *lab)
{
    const SpnVary *vary;
    if (spn_parameter_parse(&spn_vary_parameter, &vary, text, NULL))
        spn_lab_set_vary(lab, vary);
}

static unsigned possible_comparisons(const SpnExperiment *experiment)
{
    const SpnTheoryQuery query = spn_experiment_theory_query(experiment);
    unsigned possible = experiment->compare;
    SpnTheoryQuery other;
    for (int row = 0; spn_comparisons[row]; row++)
        possible |= (unsigned)spn_theory_compare(&query, row, &other) << row;
    return possible;
}

static void show_settings(void *parts)
{
    Controls *self = parts;
    const SpnExperiment *experiment = spn_lab_experiment(self->lab);
    const bool infinite = experiment->machine.hidden_units == SPN_K_INFINITE;
    for (guint i = 0; i < self->fields->len; i++)
        spn_field_show(self->fields->pdata[i], experiment);
    const SpnVary *vary = spn_lab_vary(self->lab);
    spn_field_show(self->vary, &vary);
    spn_slider_rename(self->top_alpha, "<i>α</i>",
                      experiment->alpha.points > 1 ? "Examples up to" : "Examples");
    spn_slider_rename(self->sliders[SPN_HANDLE_TEMPERATURE], "<i>T</i>",
                      experiment->temperature.points > 1 ? "Heat up to" : "Temperature");
    spn_field_set_possible(self->comparisons, possible_comparisons(experiment));
    for (SpnHandle handle = SPN_HANDLE_TEMPERATURE; handle <= SPN_HANDLE_NOISE; handle++)
        spn_handle_show(handle, experiment, self->sliders[handle]);
    spn_slider_show(self->top_alpha, spn_stops_top_alpha(), experiment->alpha.to);
    const SpnSettings *settings = &spn_lab_state(self->lab)->settings;
    gtk_widget_set_visible(self->frame_button, !settings->requested.alpha.automatic &&
                                                   settings->range != SPN_RANGE_OF_SCENE);
    gtk_widget_set_sensitive(GTK_WIDGET(self->sliders[SPN_HANDLE_INPUTS]), !infinite);
    gtk_widget_set_sensitive(GTK_WIDGET(self->sliders[SPN_HANDLE_TEMPERATURE]),
                             experiment->learner->thermal);
}

GtkWidget *spn_controls_slider_new(SpnLab *lab, SpnHandle handle, GtkOrientation orientation)
{
    static const char *const symbols[] = {"<i>T</i>", "<i>N</i>", "<i>K</i>", "<i>p</i>"};
    const SpnParameter *parameter = parameter_named(spn_slider_parameter.choices[handle].name);
    GtkWidget *slider = spn_slider_new(parameter->name, symbols[handle - SPN_HANDLE_TEMPERATURE],
                                       parameter->label, parameter->help, orientation);
    g_signal_connect_object(slider, "submitted", G_CALLBACK(on_submitted), lab, 0);
    return slider;
}

static void add_slider(Controls *self, GtkBox *group, SpnHandle handle)
{
    GtkWidget *slider = spn_controls_slider_new(self->lab, handle, GTK_ORIENTATION_VERTICAL);
    gtk_box_append(group, slider);
    self->sliders[handle] = SPN_SLIDER(slider);
}

static SpnField *add_field(Controls *self, GtkBox *group, const char *name, SpnFieldKind kind)
{
    GtkWidget *field = spn_field_new(parameter_named(name), kind);
    g_signal_connect_object(field, "submitted", G_CALLBACK(on_submitted), self->lab, 0);
    g_ptr_array_add(self->fields, field);
    gtk_box_append(group, field);
    return SPN_FIELD(field);
}

static GtkBox *add_group(Controls *self, const char *title, bool folded)
{
    GtkWidget *heading = spn_heading_new(title);
    GtkWidget *group = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    if (folded) {
        gtk_widget_set_margin_top(group, 6);
        gtk_box_append(self->box, g_object_new(GTK_TYPE_EXPANDER, "name", title, "label-widget",
                                               heading, "child", group, NULL));
    } else {
        gtk_box_append(GTK_BOX(group), heading);
        gtk_box_append(self->box, group);
    }
    return GTK_BOX(group);
}

static void add_machine(Controls *self)
{
    GtkBox *group = add_group(self, "Machine", false);
    SpnField *machines = add_field(self, group, "architecture", SPN_FIELD_BUTTONS);
    for (int i = 0; i < SPN_ARCHITECTURE_COUNT; i++)
        spn_field_illustrate(machines, i, spn_wiring_new(i));
    add_field(self, group, "weights", SPN_FIELD_BUTTONS);
    add_slider(self, group, SPN_HANDLE_UNITS);
    add_slider(self, group, SPN_HANDLE_INPUTS);
    add_slider(self, group, SPN_HANDLE_TEMPERATURE);
}

static void add_experiment(Controls *self)
{
    GtkBox *group = add_group(self, "Experiment", false);
    GtkWidget *slider = spn_slider_new("top-alpha", "<i>α</i>", "Examples up to",
                                       "The most examples per weight that the student is given",
                                       GTK_ORIENTATION_VERTICAL);
    g_signal_connect_object(slider, "submitted", G_CALLBACK(on_top_alpha), self->lab, 0);
    gtk_box_append(group, slider);
    self->top_alpha = SPN_SLIDER(slider);
    self->vary = SPN_FIELD(spn_field_new(&spn_vary_parameter, SPN_FIELD_LIST));
    g_signal_connect_object(self->vary, "submitted", G_CALLBACK(on_vary), self->lab, 0);
    gtk_box_append(group, GTK_WIDGET(self->vary));
    self->frame_button =
        g_object_new(GTK_TYPE_BUTTON, "name", "frame", "label", "Automatic Range", "action-name",
                     "win.frame", "tooltip-text", "Let the range of α follow the transitions again",
                     "focus-on-click", false, NULL);
    gtk_box_insert_child_after(group, self->frame_button, slider);
}

static void add_rare_settings(Controls *self)
{
    GtkBox *group = add_group(self, "Learner and Labels", true);
    add_field(self, group, "algorithm", SPN_FIELD_LIST);
    add_field(self, group, "examples", SPN_FIELD_LIST);
    add_slider(self, group, SPN_HANDLE_NOISE);

    group = add_group(self, "Theory", true);
    add_field(self, group, "approximation", SPN_FIELD_LIST);
    self->comparisons = add_field(self, group, "compare", SPN_FIELD_CHECKS);

    group = add_group(self, "More", true);
    static const char *const names[] = {"protocol", "alpha",    "spacing", "start",    "sweeps",
                                        "runs",     "replicas", "seed",    "cool-from"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        add_field(self, group, names[i],
                  spn_parameter_choice(parameter_named(names[i]), 0) ? SPN_FIELD_LIST
                                                                     : SPN_FIELD_ENTRY);
}

GtkWidget *spn_controls_new(SpnLab *lab)
{
    Controls *self = g_new0(Controls, 1);
    self->box =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 14, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->box), "controls");
    self->lab = lab;
    self->fields = g_ptr_array_new();
    g_object_set_data_full(G_OBJECT(self->box), "fields", self->fields,
                           (GDestroyNotify)g_ptr_array_unref);
    add_machine(self);
    add_experiment(self);
    gtk_box_append(self->box, spn_curve_list_new(lab));
    add_rare_settings(self);
    return spn_widget_follow(self->box, lab, "edited", show_settings, self);
}
