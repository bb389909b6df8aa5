#include "ui/widgets/dialogs/figure_settings.h"

#include "ui/document/animation.h"
#include "ui/widgets/accessible.h"
#include "ui/widgets/dialogs/figure_row.h"
#include "ui/widgets/explain/explain.h"

/* A bit for each SpnDocumentKind. */
enum {
    PIXELS = 1 << SPN_DOCUMENT_PNG | 1 << SPN_DOCUMENT_GIF,
    PAGES = PIXELS | 1 << SPN_DOCUMENT_SVG | 1 << SPN_DOCUMENT_PDF,
    PICTURES = PAGES | 1 << SPN_DOCUMENT_HTML,
};

G_DEFINE_FINAL_TYPE(SpnFigureSettings, spn_figure_settings, GTK_TYPE_BOX)

static const SpnFigureRowSpec ROWS[] = {
    {"style", "Style", "figure style", &spn_row_choice, PAGES, NULL},
    {"size", "Size", "figure size", &spn_row_size, PAGES, NULL},
    {"dpi", "Pixels per inch", "resolution", &spn_row_resolution, PIXELS, NULL},
    {"title", "Title", "figure text", &spn_row_text, PICTURES, NULL},
    {"at", "At", "place of a figure", &spn_row_place, PICTURES, NULL},
    {"at-direction", "On the way", "hysteresis loop", &spn_row_direction, PICTURES, NULL},
    {"legend", "Legend", "legend", &spn_row_choice, PICTURES, NULL},
    {"view", "Views", "view", &spn_row_views, PICTURES, "Views"},
    {"x-range", "Horizontal", "axis range", &spn_row_limits, PICTURES, "Axes"},
    {"y-range", "Vertical", "axis range", &spn_row_limits, PICTURES, NULL},
    {"x-label", "Horizontal label", "figure text", &spn_row_text, PICTURES, NULL},
    {"y-label", "Vertical label", "figure text", &spn_row_text, PICTURES, NULL},
    {"log", "Logarithmic", "logarithmic axis", &spn_row_log, PICTURES, NULL},
    {"font", "Font", "font", &spn_row_font, PAGES, "Type and Colours"},
    {"font-size", "Font size in points", "font", &spn_row_font_size, PAGES, NULL},
    {"show-settings", "Show K, N and T", "line of settings", &spn_row_choice, PAGES, NULL},
    {"svg-text", "Text", "text in an SVG", &spn_row_choice, 1 << SPN_DOCUMENT_SVG, NULL},
    {"colours", "Colours", "curve colour", &spn_row_curve_colours, PICTURES, NULL},
};

void spn_figure_settings_show(SpnFigureSettings *settings, const SpnViewContext *context,
                              SpnDocumentKind kind)
{
    settings->new_kind = kind != settings->kind;
    settings->kind = kind;
    settings->display = context->session->display;
    settings->suited =
        kind == SPN_DOCUMENT_GIF ? spn_animation_display(&settings->display) : settings->display;
    settings->page = spn_document_page(&settings->suited);
    gtk_widget_set_visible(GTK_WIDGET(settings), PICTURES >> kind & 1);
    settings->showing = true;
    for (guint i = 0; i < settings->rows->len; i++) {
        SpnFigureRow *row = settings->rows->pdata[i];
        gtk_widget_set_visible(GTK_WIDGET(row->box), row->spec->documents >> kind & 1);
        row->spec->kind->show(row, context);
    }
    settings->showing = false;
}

static void spn_figure_settings_init(SpnFigureSettings *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, NULL);
    self->rows = g_ptr_array_new_with_free_func(g_free);
    GtkBox *group = GTK_BOX(self);
    for (const SpnFigureRowSpec *spec = ROWS; spec < ROWS + G_N_ELEMENTS(ROWS); spec++) {
        if (spec->fold) {
            group = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                 8, "margin-top", 8, NULL);
            GtkWidget *fold = g_object_new(GTK_TYPE_EXPANDER, "name", spec->fold, "label",
                                           spec->fold, "child", group, NULL);
            spn_name_widget(fold, spec->fold, NULL);
            gtk_box_append(GTK_BOX(self), fold);
        }
        SpnFigureRow *row = g_new(SpnFigureRow, 1);
        *row =
            (SpnFigureRow){self, spec, spn_parameter_find(spn_display_parameters, spec->parameter),
                           g_object_new(GTK_TYPE_BOX, "name", spec->parameter, "spacing", 6, NULL),
                           .label = g_object_new(GTK_TYPE_LABEL, "label", spec->label, "xalign",
                                                 0.0, "hexpand", true, NULL)};
        g_ptr_array_add(self->rows, row);
        gtk_box_append(row->box, row->label);
        spec->kind->build(row);
        spn_explain(GTK_WIDGET(row->box), spec->term);
        gtk_box_append(group, GTK_WIDGET(row->box));
    }
}

static void spn_figure_settings_finalize(GObject *object)
{
    g_ptr_array_unref(SPN_FIGURE_SETTINGS(object)->rows);
    G_OBJECT_CLASS(spn_figure_settings_parent_class)->finalize(object);
}

static void spn_figure_settings_class_init(SpnFigureSettingsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = spn_figure_settings_finalize;
    g_signal_new("submitted", SPN_TYPE_FIGURE_SETTINGS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_POINTER);
    g_signal_new("refused", SPN_TYPE_FIGURE_SETTINGS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_STRING);
}
