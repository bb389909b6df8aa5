#include "ui/widgets/controls/controls.h"

#include "core/base/parameter_type.h"
#include "ui/widgets/accessible.h"
#include "ui/widgets/controls/choices.h"
#include "ui/widgets/controls/curve_list.h"
#include "ui/widgets/controls/field.h"
#include "ui/widgets/controls/handles.h"
#include "ui/widgets/controls/range.h"
#include "ui/widgets/controls/slider.h"
#include "ui/widgets/controls/stops.h"
#include "ui/widgets/controls/terms.h"
#include "ui/widgets/controls/wiring.h"
#include "ui/widgets/explain/explain.h"

#include <math.h>
#include <string.h>

typedef struct {
    GtkBox *box;
    SpnLab *lab;
    GPtrArray *fields; /* owned by the box */
    SpnField *vary, *sweeps, *cooling, *cool_from;
    GtkCheckButton *automatic_range, *automatic_sweeps;
    SpnSlider *alpha, *sliders[SPN_HANDLE_NOISE + 1];
} Controls;

/* The setting cool-from is a list of these, with a number under the last. */
typedef enum { COOLING_AUTOMATIC, COOLING_OFF, COOLING_SET } Cooling;
static const SpnChoice coolings[] = {{"auto", "Automatic"}, {"off", "Off"}, {"set", "On"}, {0}};
static const SpnParameter cooling_parameter = {"cooling", .type = &spn_type_choice,
                                               .choices = coolings, .label = "Slow cooling"};

static const SpnParameter *parameter_named(const char *name)
{
    return spn_parameter_find(spn_experiment_parameters, name);
}

static void on_submitted(GtkWidget *control, const char *text, SpnLab *lab)
{
    spn_lab_set(lab, gtk_widget_get_name(control), text);
}

static void on_vary(G_GNUC_UNUSED GtkWidget *field, const char *text, SpnLab *lab)
{
    const SpnVary *vary;
    if (spn_parameter_parse(&spn_vary_parameter, &vary, text, NULL))
        spn_lab_set_vary(lab, vary);
}

static void on_cooling(G_GNUC_UNUSED GtkWidget *field, const char *text, SpnLab *lab)
{
    const double warm = fmax(2 * spn_lab_experiment(lab)->temperature.to, 2);
    if (g_str_equal(text, coolings[COOLING_SET].name))
        spn_lab_set_number(lab, "cool-from", fmin(warm, SPN_MAX_TEMPERATURE));
    else
        spn_lab_set(lab, "cool-from", text);
}

/* A scene's range and sweeps count as automatic, since they go with the next change of machine. */
static bool is_automatic(const SpnSettings *settings, const char *name)
{
    if (g_str_equal(name, "alpha"))
        return settings->requested.alpha.automatic || settings->range == SPN_RANGE_OF_SCENE;
    return !spn_chosen_has(&settings->chosen, name) &&
           !spn_chosen_has(&settings->chosen_for_vary, name);
}

/* Without the tick, the value in force becomes the user's own. */
static void on_automatic(GtkCheckButton *check, SpnLab *lab)
{
    const char *name = gtk_widget_get_name(GTK_WIDGET(check)) + strlen("automatic-");
    const bool wanted = gtk_check_button_get_active(check);
    g_autofree char *value = spn_parameter_format(parameter_named(name), spn_lab_experiment(lab));
    if (wanted != is_automatic(&spn_lab_state(lab)->settings, name))
        spn_lab_set(lab, name, wanted ? "auto" : value);
}

static void show_fields(Controls *self, const SpnSettings *settings)
{
    SpnExperiment shown = settings->experiment;
    if (shown.protocol->route.places_teacher && !spn_can_place_teacher(&shown))
        shown.protocol = &spn_loop_protocol;
    for (guint i = 0; i < self->fields->len; i++) {
        SpnField *field = self->fields->pdata[i];
        const SpnParameter *parameter = spn_field_parameter(field);
        const unsigned offered = spn_offered_choices(settings, parameter);
        spn_field_offer(field, offered);
        spn_field_show(field, &shown);
        const bool nothing_to_compare =
            parameter->rows == spn_comparisons && !(offered | shown.compare);
        gtk_widget_set_visible(GTK_WIDGET(field),
                               !nothing_to_compare &&
                                   spn_setting_applies(settings, parameter->name) &&
                                   (field != self->cool_from || shown.cool_from > 0));
    }
    const SpnVary *vary = spn_lab_vary(self->lab);
    spn_field_offer(self->vary, spn_offered_choices(settings, &spn_vary_parameter));
    spn_field_show(self->vary, &vary);
}

static void show_training(Controls *self, const SpnSettings *settings)
{
    const SpnExperiment *experiment = &settings->experiment;
    if (experiment->learner->effort) {
        g_autofree char *effort = g_strdup(experiment->learner->effort);
        g_autofree char *automatic = g_strconcat("Automatic ", effort, NULL);
        gtk_check_button_set_label(self->automatic_sweeps, automatic);
        *effort = g_ascii_toupper(*effort);
        spn_field_rename(self->sweeps, effort);
    }
    gtk_check_button_set_active(self->automatic_sweeps, is_automatic(settings, "sweeps"));
    gtk_widget_set_visible(GTK_WIDGET(self->automatic_sweeps),
                           spn_setting_applies(settings, "sweeps") &&
                               experiment->protocol->method->averages);
    const Cooling cooling = isnan(experiment->cool_from) ? COOLING_AUTOMATIC
                            : experiment->cool_from > 0  ? COOLING_SET
                                                         : COOLING_OFF;
    spn_field_show(self->cooling, &cooling);
    gtk_widget_set_visible(GTK_WIDGET(self->cooling), spn_setting_applies(settings, "cool-from"));
}

/* Alpha and T have one slider each. Where it is under the plot, there is none here. */
static void show_sliders(Controls *self, const SpnSettings *settings)
{
    const SpnExperiment *experiment = &settings->experiment;
    GtkWidget *temperature = GTK_WIDGET(self->sliders[SPN_HANDLE_TEMPERATURE]);
    spn_slider_rename(SPN_SLIDER(temperature), "<i>T</i>",
                      experiment->temperature.points > 1 ? "Heat up to" : "Temperature");
    for (SpnHandle handle = SPN_HANDLE_TEMPERATURE; handle <= SPN_HANDLE_NOISE; handle++)
        spn_handle_show(handle, experiment, self->sliders[handle]);
    spn_slider_show(self->alpha, spn_stops_single_alpha(), experiment->alpha.to);
    gtk_widget_set_visible(GTK_WIDGET(self->alpha),
                           experiment->alpha.points == 1 && !settings->hands_on);
    gtk_widget_set_visible(temperature, !settings->hands_on);
    gtk_widget_set_sensitive(temperature, experiment->learner->thermal);
    spn_explain_with_note(temperature, "temperature",
                          experiment->learner->thermal ? NULL : "This learner has none.");
    gtk_widget_set_sensitive(GTK_WIDGET(self->sliders[SPN_HANDLE_INPUTS]),
                             experiment->machine.hidden_units != SPN_K_INFINITE);
}

static void show_settings(void *parts)
{
    Controls *self = parts;
    SpnSettings settings = spn_lab_state(self->lab)->settings;
    settings.experiment = *spn_lab_experiment(self->lab);
    show_fields(self, &settings);
    show_training(self, &settings);
    show_sliders(self, &settings);
    gtk_check_button_set_active(self->automatic_range, is_automatic(&settings, "alpha"));
}

GtkWidget *spn_controls_slider_new(SpnLab *lab, SpnHandle handle, GtkOrientation orientation)
{
    static const char *const symbols[] = {"<i>T</i>", "<i>N</i>", "<i>K</i>", "<i>p</i>"};
    const SpnParameter *parameter = parameter_named(spn_slider_parameter.choices[handle].name);
    GtkWidget *slider = spn_slider_new(parameter->name, symbols[handle - SPN_HANDLE_TEMPERATURE],
                                       parameter->label, spn_setting_term(parameter), orientation);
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
    GtkWidget *field = spn_setting_field_new(parameter_named(name), kind);
    g_signal_connect_object(field, "submitted", G_CALLBACK(on_submitted), self->lab, 0);
    g_ptr_array_add(self->fields, field);
    gtk_box_append(group, field);
    return SPN_FIELD(field);
}

/* For a list that is no parameter of the experiment. */
static SpnField *add_list(Controls *self, GtkBox *group, const SpnParameter *parameter,
                          SpnFieldKind kind, void (*submitted)(GtkWidget *, const char *, SpnLab *))
{
    GtkWidget *field = spn_setting_field_new(parameter, kind);
    g_signal_connect_object(field, "submitted", G_CALLBACK(submitted), self->lab, 0);
    gtk_box_append(group, field);
    return SPN_FIELD(field);
}

static GtkCheckButton *add_automatic(Controls *self, GtkBox *group, const char *name,
                                     const char *label, const char *term)
{
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "name", name, "label", label,
                                    "focus-on-click", false, NULL);
    spn_explain(check, term);
    g_signal_connect_object(check, "toggled", G_CALLBACK(on_automatic), self->lab, 0);
    gtk_box_append(group, check);
    return GTK_CHECK_BUTTON(check);
}

static GtkBox *add_group(Controls *self, const char *title, const char *term, bool folded)
{
    GtkWidget *heading = spn_heading_new(title);
    GtkWidget *group = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6), *whole = group;
    if (folded) {
        gtk_widget_set_margin_top(group, 6);
        whole = g_object_new(GTK_TYPE_EXPANDER, "name", title, "label-widget", heading, "child",
                             group, NULL);
        spn_name_widget(whole, title, NULL);
    } else {
        gtk_box_append(GTK_BOX(group), heading);
    }
    spn_explain(whole, term);
    gtk_box_append(self->box, whole);
    return GTK_BOX(group);
}

static void add_machine(Controls *self)
{
    GtkBox *group = add_group(self, "Machine", "machine", false);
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
    GtkBox *group = add_group(self, "Experiment", "kind of experiment", false);
    self->vary = add_list(self, group, &spn_vary_parameter, SPN_FIELD_WIDE_LIST, on_vary);
    GtkWidget *slider =
        spn_slider_new("alpha", "<i>α</i>", "Examples", "examples", GTK_ORIENTATION_VERTICAL);
    g_signal_connect_object(slider, "submitted", G_CALLBACK(on_submitted), self->lab, 0);
    gtk_box_append(group, slider);
    self->alpha = SPN_SLIDER(slider);
}

static void add_learner(Controls *self)
{
    GtkBox *group = add_group(self, "Learner and Labels", "learner", true);
    add_field(self, group, "algorithm", SPN_FIELD_WIDE_LIST);
    add_field(self, group, "start", SPN_FIELD_LIST);
    self->cooling = add_list(self, group, &cooling_parameter, SPN_FIELD_LIST, on_cooling);
    self->cool_from = add_field(self, group, "cool-from", SPN_FIELD_ENTRY);
    spn_field_rename(self->cool_from, "Cool from T");
    add_field(self, group, "examples", SPN_FIELD_LIST);
    add_slider(self, group, SPN_HANDLE_NOISE);
}

static void add_theory(Controls *self)
{
    GtkBox *group = add_group(self, "Theory", "theory", true);
    add_field(self, group, "approximation", SPN_FIELD_WIDE_LIST);
    add_field(self, group, "compare", SPN_FIELD_CHECKS);
}

static void add_range_and_runs(Controls *self)
{
    GtkBox *group = add_group(self, "Range and Runs", "range and runs", true);
    self->automatic_range =
        add_automatic(self, group, "automatic-alpha", "Automatic range of α", "automatic range");
    gtk_box_append(group, spn_range_fields_new(self->lab));
    add_field(self, group, "spacing", SPN_FIELD_LIST);
    add_field(self, group, "protocol", SPN_FIELD_LIST);
    self->automatic_sweeps =
        add_automatic(self, group, "automatic-sweeps", "Automatic sweeps", "automatic length");
    self->sweeps = add_field(self, group, "sweeps", SPN_FIELD_ENTRY);
    add_field(self, group, "runs", SPN_FIELD_ENTRY);
    add_field(self, group, "replicas", SPN_FIELD_ENTRY);
    add_field(self, group, "seed", SPN_FIELD_ENTRY);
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
    add_learner(self);
    add_theory(self);
    add_range_and_runs(self);
    return spn_widget_follow(self->box, lab, "edited", show_settings, self);
}
