#include "ui/widgets/explain/explain.h"

#include "ui/widgets/dialogs/manual.h"

typedef struct {
    const SpnGlossaryEntry *entry;
    char *note;
} Explanation;

/* What a window is explaining now. */
typedef struct {
    GtkWidget *window;
    GtkWidget *bubble;       /* the popover of Shift+F1, or NULL */
    const GtkWidget *source; /* only compared */
    const SpnGlossaryEntry *entry;
} Shown;

static const char EXPLANATION[] = "spn-explanation", SHOWN[] = "spn-explanation-shown";

static const Explanation *own_explanation(GtkWidget *widget)
{
    const Explanation *own = g_object_get_data(G_OBJECT(widget), EXPLANATION);
    return own && (own->entry || own->note) ? own : NULL;
}

static const Explanation *nearest_explanation(GtkWidget *widget)
{
    while (widget && !own_explanation(widget))
        widget = gtk_widget_get_parent(widget);
    return widget ? own_explanation(widget) : NULL;
}

const SpnGlossaryEntry *spn_explanation_of(GtkWidget *widget)
{
    const Explanation *explanation = nearest_explanation(widget);
    return explanation ? explanation->entry : NULL;
}

static char *plain_text(const Explanation *explanation)
{
    return explanation->entry
               ? g_strjoin(" ", explanation->entry->sentence, explanation->note, NULL)
               : g_strdup(explanation->note);
}

static GtkWidget *label_new(const Explanation *explanation)
{
    g_autofree char *note = g_markup_escape_text(explanation->note ? explanation->note : "", -1);
    g_autofree char *markup = explanation->entry
                                  ? g_strconcat(explanation->entry->markup, *note ? "\n" : "", note,
                                                "\n" SPN_MANUAL_HINT, NULL)
                                  : g_strdup(note);
    return g_object_new(GTK_TYPE_LABEL, "name", "explanation", "label", markup, "use-markup", true,
                        "wrap", true, "max-width-chars", 44, "xalign", 0.0, NULL);
}

static void close_bubble(Shown *shown)
{
    if (!shown->bubble)
        return;
    g_clear_pointer(&shown->bubble, gtk_widget_unparent);
    shown->entry = NULL;
}

/* The popover takes no focus, so the control stays ready for its keys. */
static bool open_bubble(Shown *shown, GtkWidget *control)
{
    const Explanation *explanation = nearest_explanation(control);
    graphene_rect_t box;
    if (!explanation || !gtk_widget_compute_bounds(control, shown->window, &box))
        return false;
    shown->source = control;
    shown->entry = explanation->entry;
    shown->bubble = g_object_new(GTK_TYPE_POPOVER, "autohide", false, "has-arrow", false,
                                 "can-focus", false, "child", label_new(explanation), "pointing-to",
                                 &(GdkRectangle){(int)box.origin.x, (int)box.origin.y,
                                                 (int)box.size.width, (int)box.size.height},
                                 NULL);
    gtk_widget_set_parent(shown->bubble, shown->window);
    gtk_popover_popup(GTK_POPOVER(shown->bubble));
    g_autofree char *text = plain_text(explanation);
    spn_announce(control, text);
    return true;
}

static GtkWidget *under_pointer(GtkWidget *window)
{
    GdkSeat *seat = gdk_display_get_default_seat(gtk_widget_get_display(window));
    GdkDevice *pointer = seat ? gdk_seat_get_pointer(seat) : NULL;
    double x, y, left, top;
    if (!pointer || !gdk_surface_get_device_position(gtk_native_get_surface(GTK_NATIVE(window)),
                                                     pointer, &x, &y, NULL))
        return NULL;
    gtk_native_get_surface_transform(GTK_NATIVE(window), &left, &top);
    return gtk_widget_pick(window, x - left, y - top, GTK_PICK_INSENSITIVE);
}

/* Any other key closes the popover, and only Escape is used up by that. */
static gboolean on_key(Shown *shown, guint key, G_GNUC_UNUSED guint code, GdkModifierType held)
{
    GtkWindow *window = GTK_WINDOW(shown->window);
    const bool asked = spn_is_explain_key(key, held), was_open = shown->bubble;
    const SpnGlossaryEntry *entry = NULL;
    if (key == GDK_KEY_F1 && !asked)
        entry = shown->entry ? shown->entry : spn_explanation_of(under_pointer(shown->window));
    close_bubble(shown);
    if (entry)
        spn_manual_present_entry(window, entry);
    if (asked)
        return open_bubble(shown, gtk_window_get_focus(window));
    return entry || (was_open && key == GDK_KEY_Escape);
}

static Shown *shown_in(GtkWidget *window)
{
    Shown *shown = g_object_get_data(G_OBJECT(window), SHOWN);
    if (shown)
        return shown;
    shown = g_new0(Shown, 1);
    shown->window = window;
    g_object_set_data_full(G_OBJECT(window), SHOWN, shown, g_free);

    GtkEventController *keys = gtk_event_controller_key_new();
    GtkEventController *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", 0, NULL);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), shown);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(close_bubble), shown);
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(window, keys);
    gtk_widget_add_controller(window, click);
    g_signal_connect_swapped(window, "notify::is-active", G_CALLBACK(close_bubble), shown);
    g_signal_connect_swapped(window, "unmap", G_CALLBACK(close_bubble), shown);
    return shown;
}

void spn_explanation_set_shown(GtkWidget *widget, const SpnGlossaryEntry *entry)
{
    GtkRoot *window = gtk_widget_get_root(widget);
    Shown *shown = window ? shown_in(GTK_WIDGET(window)) : NULL;
    if (shown && (entry || shown->source == widget)) {
        shown->source = widget;
        shown->entry = entry;
    }
}

bool spn_widget_is_presented(GtkWidget *widget)
{
    GtkRoot *window = gtk_widget_get_root(widget);
    return window && gtk_widget_has_css_class(GTK_WIDGET(window), "presenting");
}

static gboolean on_query_tooltip(GtkWidget *widget, G_GNUC_UNUSED int x, G_GNUC_UNUSED int y,
                                 G_GNUC_UNUSED gboolean by_key, GtkTooltip *tooltip)
{
    const Explanation *explanation = own_explanation(widget);
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(widget));
    if (!explanation || spn_widget_is_presented(widget) || shown_in(window)->bubble)
        return false;
    gtk_tooltip_set_custom(tooltip, label_new(explanation));
    return true;
}

static void describe_controls(GtkWidget *widget, const char *text)
{
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child)) {
        if (own_explanation(child) || GTK_IS_POPOVER(child))
            continue;
        if (gtk_widget_get_focusable(child) || GTK_IS_EDITABLE(child))
            spn_describe(child, text);
        describe_controls(child, text);
    }
}

static void describe(GtkWidget *widget)
{
    const Explanation *explanation = nearest_explanation(widget);
    g_autofree char *text = explanation ? plain_text(explanation) : NULL;
    spn_describe(widget, text);
    describe_controls(widget, text);
}

/* By now the widget has its window and its children. */
static void on_map(GtkWidget *widget)
{
    shown_in(GTK_WIDGET(gtk_widget_get_root(widget)));
    describe(widget);
}

static void free_explanation(void *data)
{
    Explanation *explanation = data;
    g_free(explanation->note);
    g_free(explanation);
}

void spn_explain_with_note(GtkWidget *widget, const char *term, const char *note)
{
    const SpnGlossaryEntry *entry = spn_glossary_find(term);
    if (term && !entry)
        g_warning("the glossary lacks “%s”", term);
    const Explanation *old = g_object_get_data(G_OBJECT(widget), EXPLANATION);
    if (old && old->entry == entry && g_strcmp0(old->note, note) == 0)
        return;
    if (!old) {
        g_signal_connect(widget, "query-tooltip", G_CALLBACK(on_query_tooltip), NULL);
        g_signal_connect(widget, "map", G_CALLBACK(on_map), NULL);
    }
    const Explanation explanation = {entry, g_strdup(note)};
    g_object_set_data_full(G_OBJECT(widget), EXPLANATION,
                           g_memdup2(&explanation, sizeof explanation), free_explanation);
    if (gtk_widget_get_tooltip_text(widget))
        gtk_widget_set_tooltip_text(widget, NULL);
    gtk_widget_set_has_tooltip(widget, entry || note);
    (gtk_widget_get_mapped(widget) ? on_map : describe)(widget);
}

void spn_explain(GtkWidget *widget, const char *term)
{
    spn_explain_with_note(widget, term, NULL);
}
