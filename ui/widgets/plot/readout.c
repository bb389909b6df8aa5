#include "ui/widgets/plot/readout.h"

#include "ui/views/text/words.h"
#include "ui/widgets/explain/explain.h"
#include "ui/widgets/plot/halo.h"

enum {
    EXPLAIN_MS = 450, /* the sentence waits for the pointer to rest, so that a sweep stays calm */
    HIDE_MS = 12000,
    SLIDE_MS = 1500, /* on a slide the box leaves when the pointer rests, and explains nothing */
    NO_STOP = -1,
};

struct SpnReadout {
    GtkWidget *plot, *label;
    const SpnFigure *figure;
    const SpnLayout *layout;
    const char *term;
    SpnPoint pointer;
    SpnPoint place; /* beside which the label stands */
    bool pointed, rested, dragging, ignores_pointer;
    const SpnGlossaryEntry *entry; /* whose sentence is shown */
    int stop;                      /* the index of the part that the keyboard has reached */
    guint rest_timer, refresh;
};

/* With its error, which is NAN if there is none. */
static void append_coordinate(GString *text, const SpnAxis *axis, double value, double error)
{
    const char *name = axis->symbol ? axis->symbol : axis->label;
    if (!isnan(value))
        g_string_append_printf(
            text, "%s%s = %s", text->len ? ",  " : "", name ? name : "",
            (error > 0 ? spn_rounded_with_error(value, error) : spn_rounded(value, 4)).text);
}

static char *values_of(const SpnFigure *figure, const SpnPart *part)
{
    GString *text = g_string_new(NULL);
    const SpnDatum *datum = &part->datum;
    const double above = datum->high - datum->y, below = datum->y - datum->low;
    const bool has_bar = part->mark && part->mark->kind == SPN_MARK_SERIES && above + below > 0,
               symmetric = has_bar && fabs(above - below) < 1e-6 * above;
    append_coordinate(text, &figure->x, datum->x, NAN);
    append_coordinate(text, &figure->y, datum->y, symmetric ? above : NAN);
    if (has_bar && !symmetric)
        g_string_append_printf(text, " (%s to %s)", spn_rounded(datum->low, 3).text,
                               spn_rounded(datum->high, 3).text);
    if (part->mark && part->mark->kind == SPN_MARK_CELLS)
        g_string_append_printf(text, ":  %s", spn_rounded(part->datum.low, 3).text);
    return g_string_free(text, false);
}

/* The name, the values and perhaps the sentence, as lines of markup. */
static char *text_of(const SpnFigure *figure, const SpnPart *part, const SpnGlossaryEntry *sentence)
{
    const SpnGlossaryEntry *entry = spn_glossary_find(part->term);
    g_autofree char *term = entry ? g_markup_escape_text(entry->names[0], -1) : NULL;
    g_autofree char *values = values_of(figure, part);
    GString *text = g_string_new(NULL);
    if (part->name || term)
        g_string_printf(text, "<b>%s</b>\n", part->name ? part->name : term);
    if (*values)
        g_string_append_printf(text, "%s\n", values);
    if (sentence)
        g_string_append(text, sentence->markup);
    return g_strchomp(g_string_free(text, false));
}

/* The plot as a whole comes first, unless its vertical axis says the same. */
static GArray *list_stops(const SpnReadout *self)
{
    GArray *stops = spn_parts_list(self->figure, self->layout);
    const SpnPart whole = {self->term, .datum = {NAN, NAN, NAN, NAN}};
    if (stops->len == 0 ||
        spn_glossary_find(g_array_index(stops, SpnPart, 0).term) != spn_glossary_find(self->term))
        g_array_prepend_val(stops, whole);
    return stops;
}

static SpnPart part_at_stop(const SpnReadout *self)
{
    g_autoptr(GArray) stops = list_stops(self);
    return g_array_index(stops, SpnPart, MIN((guint)self->stop, stops->len - 1));
}

/* A diagram's empty space stands for the whole. */
static SpnPart part_at_pointer(const SpnReadout *self)
{
    SpnPart part = spn_part_at(self->figure, self->layout, self->pointer);
    if (self->figure->diagram && !part.term && self->rested)
        part.term = self->term;
    return part;
}

static void show(SpnReadout *self, const char *text, const SpnGlossaryEntry *entry)
{
    static const char KEYS[] =
        "<span size='smaller' alpha='70%'>Tab: next.  F1: manual.  Esc: close.</span>";
    const char *hint = self->stop != NO_STOP ? KEYS : entry ? SPN_MANUAL_HINT : NULL;
    g_autofree char *markup = g_strjoin("\n", text, hint, NULL);
    if (*text && !g_str_equal(markup, gtk_label_get_label(GTK_LABEL(self->label))))
        gtk_label_set_markup(GTK_LABEL(self->label), markup);
    if (*text)
        gtk_widget_queue_allocate(self->plot);
    gtk_widget_set_visible(self->label, *text);
    if (entry != self->entry)
        gtk_widget_queue_draw(self->plot);
    self->entry = entry;
    spn_explanation_set_shown(self->plot, entry);
}

/* Once shown, a sentence stays while the pointer keeps to its mark. */
static void update(SpnReadout *self)
{
    if (self->stop == NO_STOP && !self->pointed) {
        show(self, "", NULL);
    } else if (self->figure) {
        const SpnPart part = self->stop != NO_STOP ? part_at_stop(self) : part_at_pointer(self);
        const SpnGlossaryEntry *entry = spn_glossary_find(part.term);
        if (self->stop == NO_STOP && (self->dragging || !(self->rested || entry == self->entry)))
            entry = NULL;
        g_autofree char *text = text_of(self->figure, &part, entry);
        self->place = part.place;
        show(self, text, entry);
    }
}

static void go_to_stop(SpnReadout *self, int stop)
{
    if (stop != self->stop)
        gtk_widget_queue_draw(self->plot);
    self->stop = stop;
    self->pointed = false;
    g_clear_handle_id(&self->rest_timer, g_source_remove);
}

void spn_readout_hide(SpnReadout *readout)
{
    go_to_stop(readout, NO_STOP);
    update(readout);
}

static void on_rest(void *data)
{
    SpnReadout *self = data;
    self->pointed = !self->rested && !spn_widget_is_presented(self->plot);
    self->rested = true;
    self->rest_timer = self->pointed ? g_timeout_add_once(HIDE_MS, on_rest, self) : 0;
    update(self);
}

/* When the layout changes under a resting pointer, GTK makes up a motion, which has no time. */
static void on_motion(SpnReadout *self, double x, double y, GtkEventController *motion)
{
    if (x == self->pointer.x && y == self->pointer.y)
        return;
    self->pointer = (SpnPoint){x, y};
    const bool real = gtk_event_controller_get_current_event_time(motion) != GDK_CURRENT_TIME;
    go_to_stop(self, real ? NO_STOP : self->stop);
    self->pointed = real && !self->ignores_pointer;
    self->rested = false;
    self->dragging = gtk_event_controller_get_current_event_state(motion) &
                     (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK);
    if (self->pointed)
        self->rest_timer = g_timeout_add_once(
            spn_widget_is_presented(self->plot) ? SLIDE_MS : EXPLAIN_MS, on_rest, self);
    update(self);
}

static void on_leave(SpnReadout *self)
{
    self->pointer = (SpnPoint){NAN, NAN};
    go_to_stop(self, self->stop);
    update(self);
}

/* Past either end the read-out closes, and Tab moves the focus on as usual. */
static gboolean on_key(SpnReadout *self, guint key, G_GNUC_UNUSED guint code, GdkModifierType held)
{
    const bool touring = self->stop != NO_STOP;
    int step = spn_is_explain_key(key, held) || (touring && key == GDK_KEY_Tab);
    if (touring && key == GDK_KEY_ISO_Left_Tab)
        step = -1;
    if (touring && key == GDK_KEY_Escape) {
        spn_readout_hide(self);
        return true;
    }
    if (!step || !self->layout)
        return false;
    g_autoptr(GArray) stops = list_stops(self);
    go_to_stop(self, self->stop + step < (int)stops->len ? self->stop + step : NO_STOP);
    update(self);
    if (self->stop == NO_STOP)
        return key == GDK_KEY_F1;
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autofree char *text =
        text_of(self->figure, &g_array_index(stops, SpnPart, self->stop), self->entry);
    g_string_replace(g_string_assign(lines, text), "\n", ". ", 0);
    g_autofree char *plain = spn_plain_text(lines->str);
    spn_announce(self->plot, plain);
    return true;
}

SpnReadout *spn_readout_new(GtkWidget *plot)
{
    SpnReadout *self = g_new(SpnReadout, 1);
    *self = (SpnReadout){plot, .pointer = {NAN, NAN}, .stop = NO_STOP};
    self->label = g_object_new(GTK_TYPE_LABEL, "visible", false, "can-target", false, "wrap", true,
                               "max-width-chars", 38, "xalign", 0.0, NULL);
    gtk_widget_add_css_class(self->label, "readout");
    gtk_widget_set_parent(self->label, plot);

    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
    gtk_widget_add_controller(plot, motion);
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    gtk_widget_add_controller(plot, keys);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(spn_readout_hide), self);
    gtk_widget_add_controller(plot, focus);
    g_signal_connect_swapped(plot, "unmap", G_CALLBACK(spn_readout_hide), self);
    return self;
}

void spn_readout_free(SpnReadout *readout)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(readout->plot);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        g_signal_handlers_disconnect_by_data(controller, readout);
    }
    g_signal_handlers_disconnect_by_data(readout->plot, readout);
    g_clear_handle_id(&readout->rest_timer, g_source_remove);
    g_clear_handle_id(&readout->refresh, g_source_remove);
    gtk_widget_unparent(readout->label);
    g_free(readout);
}

static void on_refresh(void *data)
{
    SpnReadout *self = data;
    self->refresh = 0;
    update(self);
}

/* A layout is made while a frame is drawn, when no label may change. */
void spn_readout_follow(SpnReadout *readout, const SpnFigure *figure, const SpnLayout *layout)
{
    readout->figure = figure;
    readout->layout = layout;
    if ((readout->pointed || readout->stop != NO_STOP) && !readout->refresh)
        readout->refresh = g_timeout_add_once(0, on_refresh, readout);
}

void spn_readout_set_term(SpnReadout *readout, const char *term)
{
    readout->term = term;
}

void spn_readout_ignore_pointer(SpnReadout *readout, bool ignore)
{
    readout->ignores_pointer = ignore;
    spn_readout_hide(readout);
}

SpnPoint spn_readout_pointer(const SpnReadout *readout)
{
    return readout->pointer;
}

/* The label sits below and right of its place, or across from there at an edge. It would hide most
 * of a small plot, so it stands to the left of one if there is room. */
void spn_readout_size_allocate(SpnReadout *readout)
{
    enum { GAP = 14 };
    if (!gtk_widget_get_visible(readout->label))
        return;
    const int width = gtk_widget_get_width(readout->plot),
              height = gtk_widget_get_height(readout->plot);
    GtkAllocation box = {(int)readout->place.x + GAP, (int)readout->place.y + GAP, 0, 0};
    gtk_widget_measure(readout->label, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &box.width, NULL,
                       NULL);
    gtk_widget_measure(readout->label, GTK_ORIENTATION_VERTICAL, box.width, NULL, &box.height, NULL,
                       NULL);
    graphene_point_t corner = {0};
    if (!gtk_widget_compute_point(readout->plot, GTK_WIDGET(gtk_widget_get_root(readout->plot)),
                                  &GRAPHENE_POINT_INIT(0, 0), &corner))
        return;
    if (2 * box.width > width && corner.x > (float)(box.width + GAP))
        box.x = -box.width - GAP / 2;
    else if (box.x + box.width > width)
        box.x = MAX(-(int)corner.x, box.x - 2 * GAP - box.width);
    if (box.y + box.height > height)
        box.y = MAX(MIN(0, height - box.height), box.y - 2 * GAP - box.height);
    /* Above a legend it leaves the lowest points in sight, of which the entry may speak. */
    if (readout->layout && spn_box_contains(readout->layout->legend.box, readout->place) &&
        box.y + box.height < readout->place.y)
        box.y = MAX(0, box.y - height / 5);
    gtk_widget_size_allocate(readout->label, &box, -1);
}

void spn_readout_snapshot(SpnReadout *readout, GtkSnapshot *snapshot, const SpnStyle *style)
{
    const bool on_legend = readout->entry && readout->layout &&
                           spn_box_contains(readout->layout->legend.box, readout->pointer);
    if ((readout->stop != NO_STOP || on_legend) && readout->figure) {
        const SpnPart part =
            readout->stop != NO_STOP ? part_at_stop(readout) : part_at_pointer(readout);
        cairo_t *cr = gtk_snapshot_append_cairo(
            snapshot, &GRAPHENE_RECT_INIT(0, 0, (float)gtk_widget_get_width(readout->plot),
                                          (float)gtk_widget_get_height(readout->plot)));
        spn_halo_draw(cr, readout->figure, &readout->layout->axes.frame, style, &part);
        cairo_destroy(cr);
    }
    gtk_widget_snapshot_child(readout->plot, readout->label, snapshot);
}
