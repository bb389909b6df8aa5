#include "ui/widgets/controls/slider.h"

#include "core/base/number.h"
#include "ui/widgets/accessible.h"
#include "ui/widgets/controls/entry.h"
#include "ui/widgets/controls/stops.h"
#include "ui/widgets/explain/explain.h"

#include <locale.h>
#include <math.h>

struct _SpnSlider {
    GtkBox parent_instance;
    GtkRange *track; /* its value is an index into the stops */
    GtkWidget *entry;
    GtkLabel *words, *symbol;
    GtkLabel *ends[2]; /* the first and the last stop; NULL in a slider of one line */
    GArray *stops;
    double value;
    int index;
    double mark; /* as an index; 0 for none */
    bool showing;
};

G_DEFINE_FINAL_TYPE(SpnSlider, spn_slider, GTK_TYPE_BOX)

static SpnNumberText digits_of(double value)
{
    return isinf(value)
               ? (SpnNumberText){"∞"}
               : spn_number_text(value >= 1000 ? round(value) : spn_number_round(value, 4));
}

/* The key for a decimal mark types a comma in many locales. */
static void submit(void *self, const char *text)
{
    g_autofree char *plain = g_strdup(g_str_equal(text, "∞") ? "inf" : text);
    g_signal_emit_by_name(self, "submitted", g_strdelimit(plain, localeconv()->decimal_point, '.'));
}

static void on_slid(SpnSlider *self)
{
    const int index = (int)lround(gtk_range_get_value(self->track));
    if (self->showing || !self->stops || index == self->index)
        return;
    self->index = index;
    submit(self, spn_number_text(g_array_index(self->stops, double, index)).chars);
}

/* GTK would tell a screen reader the index of the stop, and 4.8 that the entry is empty. */
static void tell_value(SpnSlider *self)
{
    if (!self->stops)
        return;
    const double *stops = &g_array_index(self->stops, double, 0);
    g_autofree char *text =
        g_strconcat(gtk_label_get_text(self->symbol), " = ", digits_of(self->value).chars, NULL);
    g_autofree char *typed =
        g_strconcat(gtk_label_get_text(self->words), " ", text, ", typed", NULL);
    spn_name_widget(self->entry, typed, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->track), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN,
                                   fmin(stops[0], self->value), GTK_ACCESSIBLE_PROPERTY_VALUE_MAX,
                                   fmin(fmax(stops[self->stops->len - 1], self->value), G_MAXINT),
                                   GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, fmin(self->value, G_MAXINT),
                                   GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, text, -1);
}

/* After Enter the keys are shortcuts again, and no longer land in the value. */
static void on_entered(SpnSlider *self)
{
    if (gtk_widget_get_focus_child(self->entry))
        gtk_widget_grab_focus(GTK_WIDGET(self->track));
}

/* The wheel then scrolls whatever holds the slider, and changes no setting. */
static void ignore_wheel(GtkWidget *widget)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
            gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_NONE);
    }
}

static void spn_slider_init(SpnSlider *self)
{
    GtkWidget *track = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 1, 1);
    gtk_widget_set_hexpand(track, true);
    ignore_wheel(track);
    self->track = GTK_RANGE(track);
    gtk_range_set_round_digits(self->track, 0);
    g_signal_connect_swapped(track, "value-changed", G_CALLBACK(on_slid), self);
    g_signal_connect_object(gtk_range_get_adjustment(self->track), "value-changed",
                            G_CALLBACK(tell_value), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);

    self->entry = spn_entry_new(submit, self);
    g_object_set(self->entry, "width-chars", 5, "max-width-chars", 5, "xalign", 1.0, "valign",
                 GTK_ALIGN_CENTER, NULL);
    gtk_widget_add_css_class(self->entry, "numeric");
    g_signal_connect_swapped(self->entry, "activate", G_CALLBACK(on_entered), self);
}

static void spn_slider_finalize(GObject *object)
{
    g_clear_pointer(&SPN_SLIDER(object)->stops, g_array_unref);
    G_OBJECT_CLASS(spn_slider_parent_class)->finalize(object);
}

static void spn_slider_class_init(SpnSliderClass *class)
{
    G_OBJECT_CLASS(class)->finalize = spn_slider_finalize;
    g_signal_new("submitted", SPN_TYPE_SLIDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 1, G_TYPE_STRING);
}

void spn_slider_rename(SpnSlider *slider, const char *symbol, const char *words)
{
    if (g_str_equal(gtk_label_get_label(slider->words), words))
        return;
    gtk_label_set_label(slider->words, words);
    gtk_label_set_label(slider->symbol, symbol);
    g_autofree char *track_name = g_strjoin(" ", words, gtk_label_get_text(slider->symbol), NULL);
    spn_name_widget(GTK_WIDGET(slider->track), track_name, NULL);
    spn_name_widget(slider->entry, track_name, NULL);
    tell_value(slider);
}

/* The labels have a fixed width, so that the track keeps its place when the stops change. */
static GtkWidget *track_with_ends(SpnSlider *self)
{
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    for (int i = 0; i < 2; i++) {
        self->ends[i] = g_object_new(
            GTK_TYPE_LABEL, "name", i ? "last-stop" : "first-stop", "width-chars", i ? 4 : 2,
            "xalign", (double)i, "valign", GTK_ALIGN_START, "margin-top", 5, "css-classes",
            (const char *[]){"caption", "dim-label", "numeric", NULL}, NULL);
        gtk_box_append(row, GTK_WIDGET(self->ends[i]));
    }
    gtk_box_insert_child_after(row, GTK_WIDGET(self->track), GTK_WIDGET(self->ends[0]));
    return GTK_WIDGET(row);
}

GtkWidget *spn_slider_new(const char *name, const char *symbol, const char *words, const char *term,
                          GtkOrientation orientation)
{
    SpnSlider *self = g_object_new(SPN_TYPE_SLIDER, "name", name, "orientation", orientation, NULL);
    spn_explain(GTK_WIDGET(self), term);

    const bool stacked = orientation == GTK_ORIENTATION_VERTICAL;
    GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    gtk_widget_set_hexpand(GTK_WIDGET(line), stacked);
    self->words = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", true, NULL);
    self->symbol = g_object_new(GTK_TYPE_LABEL, "use-markup", true, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->symbol), "symbol");
    spn_slider_rename(self, symbol, words);
    gtk_box_append(line, GTK_WIDGET(self->words));
    gtk_box_append(line, GTK_WIDGET(self->symbol));
    gtk_box_append(line, self->entry);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(line));
    gtk_box_append(GTK_BOX(self), stacked ? track_with_ends(self) : GTK_WIDGET(self->track));
    return GTK_WIDGET(self);
}

void spn_slider_show(SpnSlider *slider, GArray *stops, double value)
{
    g_clear_pointer(&slider->stops, g_array_unref);
    slider->stops = stops;
    slider->value = value;
    spn_stops_nearest(stops, value, &slider->index);
    slider->showing = true;
    gtk_range_set_range(slider->track, 0, MAX(1, stops->len - 1));
    gtk_range_set_value(slider->track, slider->index);
    slider->showing = false;
    for (guint i = 0; i < 2 && slider->ends[i]; i++) {
        const double end = g_array_index(stops, double, i ? stops->len - 1 : 0);
        gtk_label_set_text(slider->ends[i], digits_of(end).chars);
    }

    spn_entry_show(slider->entry, digits_of(value).chars);
    tell_value(slider);
}

void spn_slider_mark(SpnSlider *slider, double value, const char *markup, const char *term)
{
    const double *stops = &g_array_index(slider->stops, double, 0);
    double mark = 0;
    for (guint i = 0; i + 1 < slider->stops->len; i++)
        if (value >= stops[i] && value < stops[i + 1])
            mark = i + (value - stops[i]) / (stops[i + 1] - stops[i]);
    if (mark == slider->mark)
        return;
    slider->mark = mark;
    gtk_scale_clear_marks(GTK_SCALE(slider->track));
    if (mark == 0)
        return;
    gtk_scale_add_mark(GTK_SCALE(slider->track), mark, GTK_POS_BOTTOM, markup);
    for (GtkWidget *part = gtk_widget_get_first_child(GTK_WIDGET(slider->track)); part;
         part = gtk_widget_get_next_sibling(part))
        if (g_str_equal(gtk_widget_get_css_name(part), "marks"))
            spn_explain(part, term);
}
