#include "ui/widgets/controls/range.h"

#include "core/base/number.h"
#include "core/base/parameter_type.h"
#include "core/experiment/automatic_range.h"
#include "core/experiment/schedule.h"
#include "ui/widgets/controls/field.h"

enum { FROM, TO, STEPS, PARTS };

static const SpnParameter parts[PARTS] = {
    {"range", 0, &spn_type_real, offsetof(SpnRange, from), .label = "From"},
    {"range", 0, &spn_type_real, offsetof(SpnRange, to), .label = "Up to"},
    {"range", 0, &spn_type_integer, offsetof(SpnRange, points), 1, SPN_MAX_POINTS,
     .label = "Steps"},
};

typedef struct {
    SpnLab *lab;
    SpnField *fields[PARTS];
} RangeFields;

static void submit(SpnLab *lab, const char *name, const SpnRange *range)
{
    const SpnNumberText from = spn_number_text(range->from), to = spn_number_text(range->to);
    g_autofree char *text = range->points > 1
                                ? g_strdup_printf("%s:%s:%d", from.chars, to.chars, range->points)
                                : g_strdup(to.chars);
    spn_lab_set(lab, name, text);
}

static void on_submitted(RangeFields *self, const char *text, SpnField *field)
{
    const SpnExperiment *experiment = spn_lab_experiment(self->lab);
    const SpnSweptAxis *axis = spn_schedule_axis(experiment);
    const SpnParameter *whole = spn_parameter_find(spn_experiment_parameters, axis->parameter);
    SpnParameter part = parts[field == self->fields[FROM] ? FROM
                              : field == self->fields[TO] ? TO
                                                          : STEPS];
    if (field != self->fields[STEPS])
        part.max = whole->max;
    else if (!axis->counts_examples) /* one T would be another kind of experiment */
        part.min = 2;

    SpnRange range = *spn_schedule_range(experiment);
    const bool was_single = range.points == 1;
    g_autoptr(GError) error = NULL;
    if (!spn_parse_typed(&part, &range, text, &error)) {
        g_signal_emit_by_name(self->lab, "refused", error->message);
        return;
    }
    if (was_single)
        range.from = spn_number_round(range.to / range.points, 6);
    if (range.points > 1 && range.from >= range.to)
        g_signal_emit_by_name(self->lab, "refused", "The range must start below its end");
    else
        submit(self->lab, axis->parameter, &range);
}

static void show_range(void *data)
{
    RangeFields *self = data;
    const SpnExperiment *experiment = spn_lab_experiment(self->lab);
    const bool hands_on = spn_lab_state(self->lab)->settings.hands_on;
    const bool of_alpha = spn_schedule_axis(experiment)->counts_examples;
    SpnRange range = *spn_schedule_range(experiment);
    range.from = spn_number_round(range.from, 6);
    range.to = spn_number_round(range.to, 6);
    spn_field_rename(self->fields[FROM], of_alpha ? "α from" : "T from");
    spn_field_rename(self->fields[TO], of_alpha ? "α up to" : "T up to");
    const bool shown[PARTS] = {range.points > 1, range.points > 1 || hands_on,
                               !hands_on &&
                                   (range.points > 1 || !spn_takes_single_alpha(experiment))};
    for (int i = 0; i < PARTS; i++) {
        spn_field_show(self->fields[i], &range);
        gtk_widget_set_visible(GTK_WIDGET(self->fields[i]), shown[i]);
    }
}

GtkWidget *spn_range_fields_new(SpnLab *lab)
{
    static const char *const names[PARTS] = {"range-from", "range-to", "range-steps"};
    RangeFields *self = g_new0(RangeFields, 1);
    self->lab = lab;
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    for (int i = 0; i < PARTS; i++) {
        GtkWidget *field = spn_setting_field_new(&parts[i], SPN_FIELD_ENTRY);
        gtk_widget_set_name(field, names[i]);
        g_signal_connect_swapped(field, "submitted", G_CALLBACK(on_submitted), self);
        gtk_box_append(GTK_BOX(box), field);
        self->fields[i] = SPN_FIELD(field);
    }
    return spn_widget_follow(box, lab, "edited", show_range, self);
}
