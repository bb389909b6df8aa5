/* The rows of a figure's settings that list the curves or the views. */
#include "ui/views/offers.h"
#include "ui/views/text/tex.h"
#include "ui/widgets/accessible.h"
#include "ui/widgets/controls/panels.h"
#include "ui/widgets/dialogs/figure_row.h"

/* A colour for each curve, and then for each set of outside data. */

static const struct {
    const char *label;
    unsigned rgb;
} COLOURS[] = {{"Vermillion", 0xd55e00}, {"Blue", 0x0072b2},   {"Green", 0x009e73},
               {"Purple", 0xcc79a7},     {"Orange", 0xe69f00}, {"Sky blue", 0x56b4e9},
               {"Red", 0xc00000},        {"Black", 0x000000},  {"Grey", 0x808080}};

static const char INDEX[] = "spn-index", OWN_COLOUR[] = "spn-own-colour";

/* Each list has Automatic, those colours, and any other that the session came with. */
static void on_colour(GObject *list, G_GNUC_UNUSED GParamSpec *property, SpnFigureRow *row)
{
    SpnDisplay display = row->owner->display;
    const guint selected = gtk_drop_down_get_selected(GTK_DROP_DOWN(list));
    display.colours.of[GPOINTER_TO_UINT(g_object_get_data(list, INDEX))] =
        selected == 0                       ? 0
        : selected <= G_N_ELEMENTS(COLOURS) ? SPN_COLOUR_GIVEN | COLOURS[selected - 1].rgb
                                            : GPOINTER_TO_UINT(g_object_get_data(list, OWN_COLOUR));
    spn_figure_row_submit(row, &display);
}

static void add_colour(SpnFigureRow *row, guint index, const char *curve)
{
    const unsigned colour = row->owner->display.colours.of[index];
    GtkStringList *labels = gtk_string_list_new((const char *[]){"Automatic", NULL});
    guint selected = colour ? G_N_ELEMENTS(COLOURS) + 1 : 0;
    for (guint i = 0; i < G_N_ELEMENTS(COLOURS); i++) {
        gtk_string_list_append(labels, COLOURS[i].label);
        selected = colour == (SPN_COLOUR_GIVEN | COLOURS[i].rgb) ? i + 1 : selected;
    }
    if (selected > G_N_ELEMENTS(COLOURS))
        gtk_string_list_append(labels, "From the file");
    GtkWidget *list = gtk_drop_down_new(G_LIST_MODEL(labels), NULL);
    g_object_set(list, "name", "colour", "selected", selected, NULL);
    g_object_set_data(G_OBJECT(list), INDEX, GUINT_TO_POINTER(index));
    g_object_set_data(G_OBJECT(list), OWN_COLOUR, GUINT_TO_POINTER(colour));
    g_signal_connect(list, "notify::selected", G_CALLBACK(on_colour), row);
    g_autofree char *name = spn_tex_plain(curve), *spoken = g_strconcat("Colour of ", name, NULL);
    spn_name_widget(list, spoken, NULL);
    GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    gtk_box_append(line,
                   g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "hexpand", true,
                                "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 12, NULL));
    gtk_box_append(line, list);
    gtk_box_append(row->box, GTK_WIDGET(line));
}

static void build_column(SpnFigureRow *row)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(row->box), GTK_ORIENTATION_VERTICAL);
}

/* The dialog is modal, so the curves stay the same. */
static void show_colours(SpnFigureRow *row, const SpnViewContext *context)
{
    if (gtk_widget_get_next_sibling(row->label))
        return;
    const SpnSession *session = context->session;
    const guint curves = session->curves->len;
    for (guint i = 0; i < MIN(curves + session->data->len, SPN_MAX_CURVES); i++) {
        g_autofree char *name =
            i < curves ? spn_view_curve_name(session, spn_session_curve(session, i))
                       : g_strdup(((const SpnData *)session->data->pdata[i - curves])->label);
        add_colour(row, i, name);
    }
}

/* The views. */

static void on_view(GObject *check, SpnFigureRow *row)
{
    SpnDisplay display = row->owner->display;
    spn_panels_toggle(&display.panels, GPOINTER_TO_UINT(g_object_get_data(check, INDEX)));
    spn_figure_row_submit(row, &display);
}

static void build_views(SpnFigureRow *row)
{
    build_column(row);
    gtk_box_set_spacing(row->box, 0);
    gtk_widget_set_visible(row->label, false);
    for (SpnView view = 0; view < SPN_VIEW_COUNT; view++) {
        GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "name", spn_views[view].choice.name,
                                        "label", spn_views[view].choice.label, NULL);
        g_object_set_data(G_OBJECT(check), INDEX, GUINT_TO_POINTER(view));
        g_signal_connect(check, "toggled", G_CALLBACK(on_view), row);
        gtk_box_append(row->box, check);
    }
}

static void show_views(SpnFigureRow *row, const SpnViewContext *context)
{
    const SpnPanels *panels = &row->owner->display.panels;
    const unsigned shown = spn_panels_shown(panels);
    const unsigned offered = shown | spn_offered_views(context);
    GtkWidget *check = row->label;
    for (SpnView view = 0; (check = gtk_widget_get_next_sibling(check)); view++) {
        const bool active = shown >> view & 1;
        gtk_check_button_set_active(GTK_CHECK_BUTTON(check), active);
        gtk_widget_set_visible(check, offered >> view & 1);
        gtk_widget_set_sensitive(check,
                                 active ? panels->count > 1 : panels->count < SPN_MAX_PANELS);
    }
}

const SpnFigureRowKind spn_row_curve_colours = {build_column, show_colours};
const SpnFigureRowKind spn_row_views = {build_views, show_views};
