#include "ui/widgets/controls/curve_list.h"

#include "ui/plot/style.h"
#include "ui/views/marks/colours.h"
#include "ui/widgets/accessible.h"
#include "ui/widgets/controls/entry.h"
#include "ui/widgets/explain/explain.h"
#include "ui/widgets/window/desktop.h"

#include <adwaita.h>

enum { MOST_LABEL_CHARACTERS = 80 };

typedef struct {
    SpnLab *lab;
    int index;
    GtkWidget *box, *swatch, *name, *eye;
} Row;

/* Rows are made as needed and then only hidden, so none vanishes under its own handler. */
typedef struct {
    GtkBox *box;
    SpnLab *lab;
    Row rows[SPN_MAX_CURVES + SPN_MAX_DATA_SETS];
} CurveList;

static bool is_kept(const Row *row)
{
    return row->index < spn_state_listed_count(spn_lab_state(row->lab));
}

static SpnKept kept_of(const Row *row)
{
    return spn_state_listed(spn_lab_state(row->lab), row->index);
}

static SpnInk ink_of(const Row *row)
{
    const SpnLabState *state = spn_lab_state(row->lab);
    const int set = row->index - spn_state_kept_count(state);
    const SpnData *data = set >= 0 ? state->session->data->pdata[set] : NULL;
    return data && data->guess ? SPN_INK_PURPLE
                               : spn_view_curve_ink(state->session, kept_of(row).colour);
}

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data)
{
    const Row *row = data;
    if (!is_kept(row) || *kept_of(row).hidden)
        return;
    const SpnStyle style = spn_widget_style(GTK_WIDGET(area));
    const SpnColour ink = spn_style_ink(&style, ink_of(row));
    cairo_set_source_rgb(cr, ink.red, ink.green, ink.blue);
    cairo_arc(cr, width / 2.0, height / 2.0, width / 2.0, 0, 2 * G_PI);
    cairo_fill(cr);
}

static void on_renamed(void *data, const char *text)
{
    const Row *row = data;
    if (is_kept(row))
        spn_lab_rename_curve(row->lab, row->index, text);
}

static void on_eye(Row *row)
{
    spn_lab_hide_curve(row->lab, row->index, !*kept_of(row).hidden);
}

static void on_remove(Row *row)
{
    spn_lab_remove_curve(row->lab, row->index);
}

static GtkWidget *add_button(Row *row, const char *name, const char *icon, void (*clicked)(Row *))
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "name", name, "icon-name", icon, "has-frame",
                                     false, "focus-on-click", false, NULL);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(clicked), row);
    gtk_box_append(GTK_BOX(row->box), button);
    return button;
}

static void name_button(GtkWidget *button, const char *action)
{
    spn_name_widget(button, action, NULL);
    spn_explain_with_note(button, "kept curve", action);
}

static void make_row(CurveList *self, int index)
{
    Row *row = &self->rows[index];
    *row = (Row){.lab = self->lab, .index = index};
    row->box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    row->swatch = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 10, "margin-end", 6, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(row->swatch), draw_swatch, row, NULL);
    gtk_box_append(GTK_BOX(row->box), row->swatch);

    row->name = spn_entry_new(on_renamed, row);
    g_object_set(row->name, "name", "curve-name", "hexpand", true, "width-chars", 6,
                 "max-width-chars", 6, "max-length", MOST_LABEL_CHARACTERS, NULL);
    gtk_box_append(GTK_BOX(row->box), row->name);
    row->eye = add_button(row, "hide-curve", "view-reveal-symbolic", on_eye);
    name_button(add_button(row, "remove-curve", "user-trash-symbolic", on_remove),
                "Remove this curve");
    gtk_box_append(self->box, row->box);
}

/* A row is narrow, so its name leaves out what all the kept curves share. */
static char *name_of_curve(const Row *row)
{
    const SpnLabState *state = spn_lab_state(row->lab);
    g_autoptr(GPtrArray) curves = g_ptr_array_new();
    const int kept = spn_state_kept_count(state);
    for (int i = 0; i < (kept > 1 ? kept : (int)state->session->curves->len); i++)
        g_ptr_array_add(curves, state->session->curves->pdata[i]);
    return spn_view_curve_name(&(SpnSession){.curves = curves}, curves->pdata[row->index]);
}

static void show_row(const Row *row)
{
    const SpnSession *session = spn_lab_state(row->lab)->session;
    const SpnKept kept = kept_of(row);
    g_autofree char *name =
        kept.colour < (int)session->curves->len ? name_of_curve(row) : g_strdup("outside data");
    g_autofree char *help = g_strdup_printf("%s\nType to rename it", name);
    gtk_entry_set_placeholder_text(GTK_ENTRY(row->name), name);
    spn_entry_show(row->name, *kept.label);
    spn_name_widget(row->name, "Name of the curve", NULL);
    spn_explain_with_note(row->name, "kept curve", help);
    gtk_button_set_icon_name(GTK_BUTTON(row->eye),
                             *kept.hidden ? "view-conceal-symbolic" : "view-reveal-symbolic");
    name_button(row->eye, *kept.hidden ? "Show this curve" : "Hide this curve");
    gtk_widget_queue_draw(row->swatch);
}

static void show_curves(void *parts)
{
    CurveList *self = parts;
    const int count = spn_state_listed_count(spn_lab_state(self->lab));
    for (int i = 0; i < (int)G_N_ELEMENTS(self->rows); i++) {
        if (i < count && !self->rows[i].box)
            make_row(self, i);
        if (i < count)
            show_row(&self->rows[i]);
        if (self->rows[i].box)
            gtk_widget_set_visible(self->rows[i].box, i < count);
    }
    gtk_widget_set_visible(GTK_WIDGET(self->box), count > 0);
}

GtkWidget *spn_curve_list_new(SpnLab *lab)
{
    CurveList *self = g_new0(CurveList, 1);
    self->box =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
    gtk_box_append(self->box, spn_heading_new("Kept Curves"));
    spn_explain(GTK_WIDGET(self->box), "kept curve");
    self->lab = lab;
    return spn_widget_follow(self->box, lab, "edited", show_curves, self);
}
