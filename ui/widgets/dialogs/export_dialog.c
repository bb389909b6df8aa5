#include "ui/widgets/dialogs/export_dialog.h"

#include "ui/document/animation.h"
#include "ui/document/document.h"
#include "ui/lab/worker.h"
#include "ui/plot/export/png_file.h"
#include "ui/widgets/accessible.h"
#include "ui/widgets/dialogs/dialogs.h"
#include "ui/widgets/dialogs/escape_key.h"
#include "ui/widgets/dialogs/figure_settings.h"
#include "ui/widgets/explain/explain.h"
#include "ui/widgets/window/transfer.h"
#include "ui/widgets/window/window_files.h"

#include <math.h>

/* In the order of the list in export_dialog.ui. */
static const char *const ENDINGS[] = {".png", ".svg", ".pdf", ".csv", ".gif", ".html"};

/* The window remembers its last format under this key. */
static const char LAST_FORMAT[] = "spn-export-format";

/* The preview is the real export, at a resolution that suits the dialog. Of a GIF it is the
 * last frame. */
typedef struct {
    SpnSession *session;
    double pixels; /* along the longer side */
    bool moving;
    GdkTexture *picture;
    GError *error;
} Preview;

struct _SpnExportDialog {
    AdwWindow parent_instance;
    SpnWindow *window;
    SpnLab *lab;
    SpnWorker *previewer;
    bool preview_due;
    SpnCursor at; /* the dialog's own: it starts at the window's */
    int move;     /* of the view Move by move, when the dialog was opened */
    SpnFigureSettings *figure;

    GtkWidget *close, *export, *copy;
    GtkBox *settings;
    GtkDropDown *format;
    GtkPicture *picture;
    GtkLabel *measure, *problem, *loss;
};

G_DEFINE_FINAL_TYPE(SpnExportDialog, spn_export_dialog, ADW_TYPE_WINDOW)

static SpnCursor place_of(const SpnDisplay *display)
{
    return (SpnCursor){display->at_x, display->at_direction, display->at_run};
}

static void set_place(SpnDisplay *display, SpnCursor at)
{
    display->at_x = at.x;
    display->at_direction = at.direction;
    display->at_run = at.run;
}

static SpnDocumentKind chosen_kind(SpnExportDialog *self)
{
    return spn_document_kind(ENDINGS[gtk_drop_down_get_selected(self->format)]);
}

/* A still picture shows the move that the window showed. An animation has its own moves. */
static SpnDisplay current_display(SpnExportDialog *self)
{
    SpnDisplay display = *spn_lab_display(self->lab);
    set_place(&display, self->at);
    if (chosen_kind(self) <= SPN_DOCUMENT_PDF)
        display.at_move = self->move;
    return display;
}

static SpnSession *current_session(SpnExportDialog *self)
{
    SpnSession *session = spn_lab_snapshot(self->lab);
    session->display = current_display(self);
    return session;
}

static GBytes *render_last_frame(const SpnSession *session, SpnSolutionCache *solutions,
                                 GError **error)
{
    const SpnDisplay display = spn_animation_display(&session->display);
    const SpnPage page = spn_document_page(&display);
    cairo_surface_t *image = spn_page_check(&page, SPN_MAX_ANIMATION_SIDE, error)
                                 ? spn_animation_last_frame(session, solutions, error)
                                 : NULL;
    GBytes *png = image ? spn_png_write(image, page.dpi, NULL, error) : NULL;
    cairo_surface_destroy(image);
    return png;
}

static GBytes *render_still(const Preview *preview, SpnSolutionCache *solutions, GError **error)
{
    SpnDisplay *display = &preview->session->display;
    const SpnPage page = spn_document_page(display);
    display->size = (SpnSize){page.width, page.height, SPN_UNIT_PT};
    display->dpi = 72 * preview->pixels / fmax(page.width, page.height);
    return spn_document_render(preview->session, solutions, SPN_PNG, error);
}

static bool draw_preview(void *task, void *solutions, const SpnCancel *cancel)
{
    Preview *preview = task;
    if (!spn_solution_cache_solve(solutions, preview->session, cancel))
        return false;
    g_autoptr(GBytes) png = preview->moving
                                ? render_last_frame(preview->session, solutions, &preview->error)
                                : render_still(preview, solutions, &preview->error);
    preview->picture = png ? gdk_texture_new_from_bytes(png, &preview->error) : NULL;
    return true;
}

static void free_preview(void *task)
{
    Preview *preview = task;
    spn_session_free(preview->session);
    g_clear_object(&preview->picture);
    g_clear_error(&preview->error);
    g_free(preview);
}

static void request_preview(SpnExportDialog *self)
{
    if (!self->previewer)
        return;
    self->preview_due = spn_worker_is_busy(self->previewer);
    if (self->preview_due)
        return;
    Preview *preview = g_new0(Preview, 1);
    preview->session = current_session(self);
    preview->moving = chosen_kind(self) == SPN_DOCUMENT_GIF;
    preview->pixels = 1100.0 * gtk_widget_get_scale_factor(GTK_WIDGET(self->window));
    spn_worker_run(self->previewer, preview);
}

static void show_problem(SpnExportDialog *self, const GError *error)
{
    g_autofree char *message = spn_window_spell(error ? error->message : "");
    gtk_label_set_text(self->problem, message);
}

static void on_preview(void *task, void *owner)
{
    SpnExportDialog *self = owner;
    const Preview *preview = task;
    gtk_picture_set_paintable(self->picture, GDK_PAINTABLE(preview->picture));
    if (preview->error)
        show_problem(self, preview->error);
    const GPtrArray *losses = preview->session->remarks;
    g_autoptr(GString) warning = g_string_new(NULL);
    for (guint i = 0; i < MIN(losses->len, 3); i++) {
        const char *loss = losses->pdata[i];
        g_string_append_printf(warning, "%s%c%s", i > 0 ? "\n" : "", g_ascii_toupper(*loss),
                               loss + 1);
    }
    gtk_label_set_text(self->loss, warning->str);
    gtk_widget_set_visible(GTK_WIDGET(self->loss), losses->len > 0);
    if (self->preview_due)
        request_preview(self);
}

static char *describe_file(SpnExportDialog *self, const SpnDisplay *display)
{
    const SpnDocumentKind kind = chosen_kind(self);
    const SpnDisplay suited = kind == SPN_DOCUMENT_GIF ? spn_animation_display(display) : *display;
    const SpnPage page = spn_document_page(&suited);
    const double mm = spn_unit_points(SPN_UNIT_MM, NAN), pixel = 72 / page.dpi;
    switch (kind) {
    case SPN_DOCUMENT_CSV:
        return g_strdup("The file holds the numbers of these curves as a table, and no picture.");
    case SPN_DOCUMENT_HTML:
        return g_strdup(spn_lab_state(self->lab)->lesson
                            ? "The web page holds every step of this lesson, and works offline."
                            : "The web page plays this figure point by point, and works offline.");
    case SPN_DOCUMENT_GIF:
        return g_strdup_printf("The last frame of an animation of %g × %g pixels.",
                               round(page.width / pixel), round(page.height / pixel));
    case SPN_DOCUMENT_PNG:
        return g_strdup_printf("%g × %g pixels. Spinodal can open this file again.",
                               round(page.width / pixel), round(page.height / pixel));
    default:
        return g_strdup_printf(
            "%g × %g mm, sharp at any size.%s", round(page.width / mm), round(page.height / mm),
            kind == SPN_DOCUMENT_SVG ? " Spinodal can open this file again." : "");
    }
}

static void show_settings(SpnExportDialog *self)
{
    const SpnDocumentKind kind = chosen_kind(self);
    g_autoptr(SpnSession) session = current_session(self);
    SpnViewContext context = spn_lab_context(self->lab);
    context.session = session;
    spn_figure_settings_show(self->figure, &context, kind);
    if (kind == SPN_DOCUMENT_HTML && spn_lab_state(self->lab)->lesson)
        gtk_widget_set_visible(GTK_WIDGET(self->figure), false); /* each step has its own */
    gtk_widget_set_visible(self->copy, kind <= SPN_DOCUMENT_PDF);
    gtk_widget_set_opacity(GTK_WIDGET(self->picture), kind == SPN_DOCUMENT_CSV ? 0.35 : 1);
    g_autofree char *description = describe_file(self, &session->display);
    gtk_label_set_text(self->measure, description);
    request_preview(self);
}

static void on_format(SpnExportDialog *self)
{
    g_object_set_data_full(G_OBJECT(self->window), LAST_FORMAT,
                           g_strdup(ENDINGS[gtk_drop_down_get_selected(self->format)]), g_free);
    show_problem(self, NULL);
    show_settings(self);
}

/* Another first view starts with its own axes. */
static void on_submitted(SpnExportDialog *self, const SpnDisplay *submitted)
{
    SpnDisplay display = *submitted;
    show_problem(self, NULL);
    self->at = place_of(&display);
    set_place(&display, place_of(spn_lab_display(self->lab)));
    display.at_move = spn_lab_display(self->lab)->at_move;
    if (display.panels.views[0] != spn_lab_display(self->lab)->panels.views[0]) {
        spn_lab_set_view(self->lab, display.panels.views[0]);
        display = *spn_lab_display(self->lab);
        display.panels = submitted->panels;
    }
    spn_lab_set_display(self->lab, &display);
}

static void on_refused(SpnExportDialog *self, const char *sentence)
{
    gtk_label_set_text(self->problem, sentence);
}

static void export_to(GtkWindow *dialog, const char *path)
{
    SpnExportDialog *self = SPN_EXPORT_DIALOG(dialog);
    spn_files_export(self->window, current_session(self), path);
    gtk_window_destroy(dialog);
}

/* Taking the focus from an entry submits what was typed there. */
static void on_export(SpnExportDialog *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->format));
    g_autofree char *name =
        spn_files_suggest_name(self->window, ENDINGS[gtk_drop_down_get_selected(self->format)]);
    spn_dialog_save(GTK_WINDOW(self), "Export As", name, export_to);
}

static void on_copy(SpnExportDialog *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->format));
    spn_transfer_copy(self->window, current_session(self));
    gtk_window_destroy(GTK_WINDOW(self));
}

static void spn_export_dialog_init(SpnExportDialog *self)
{
    static const SpnWorkerKind previewer = {draw_preview, on_preview, free_preview,
                                            (GDestroyNotify)spn_solution_cache_free};
    gtk_widget_init_template(GTK_WIDGET(self));
    spn_close_on_escape(GTK_WIDGET(self));
    self->previewer = spn_worker_new(&previewer, spn_solution_cache_new(), self);
    spn_name_widget(self->close, "Close", NULL);
    spn_name_widget(self->export, "Export", NULL);
    spn_name_widget(self->copy, "Copy", NULL);
    spn_name_widget(GTK_WIDGET(self->format), "Format", NULL);
    spn_explain(self->export, "export");
    spn_explain(self->copy, "copy figure");
    spn_explain(GTK_WIDGET(self->format), "file format");
    self->figure = g_object_new(SPN_TYPE_FIGURE_SETTINGS, NULL);
    g_signal_connect_swapped(self->figure, "submitted", G_CALLBACK(on_submitted), self);
    g_signal_connect_swapped(self->figure, "refused", G_CALLBACK(on_refused), self);
    gtk_box_append(self->settings, GTK_WIDGET(self->figure));
}

static void spn_export_dialog_unrealize(GtkWidget *widget)
{
    SpnExportDialog *self = SPN_EXPORT_DIALOG(widget);
    g_signal_handlers_disconnect_by_data(self->lab, self);
    g_clear_pointer(&self->previewer, spn_worker_free);
    GTK_WIDGET_CLASS(spn_export_dialog_parent_class)->unrealize(widget);
}

static void spn_export_dialog_finalize(GObject *object)
{
    SpnExportDialog *self = SPN_EXPORT_DIALOG(object);
    g_object_unref(self->lab);
    G_OBJECT_CLASS(spn_export_dialog_parent_class)->finalize(object);
}

static void spn_export_dialog_class_init(SpnExportDialogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = spn_export_dialog_finalize;
    widget_class->unrealize = spn_export_dialog_unrealize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/spinodal/Spinodal/export_dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, SpnExportDialog, export);
    gtk_widget_class_bind_template_child(widget_class, SpnExportDialog, close);
    gtk_widget_class_bind_template_child(widget_class, SpnExportDialog, copy);
    gtk_widget_class_bind_template_child(widget_class, SpnExportDialog, settings);
    gtk_widget_class_bind_template_child(widget_class, SpnExportDialog, format);
    gtk_widget_class_bind_template_child(widget_class, SpnExportDialog, picture);
    gtk_widget_class_bind_template_child(widget_class, SpnExportDialog, measure);
    gtk_widget_class_bind_template_child(widget_class, SpnExportDialog, problem);
    gtk_widget_class_bind_template_child(widget_class, SpnExportDialog, loss);
    gtk_widget_class_bind_template_callback(widget_class, on_export);
    gtk_widget_class_bind_template_callback(widget_class, on_copy);
}

void spn_export_dialog_present(SpnWindow *window)
{
    SpnExportDialog *self = g_object_new(SPN_TYPE_EXPORT_DIALOG, "transient-for", window, NULL);
    g_autoptr(SpnSession) shown = spn_files_figure_session(window);
    self->window = window;
    self->lab = g_object_ref(spn_window_lab(window));
    self->at = place_of(&shown->display);
    self->move = shown->display.at_move;
    for (guint i = 0; i < G_N_ELEMENTS(ENDINGS); i++)
        if (g_strcmp0(ENDINGS[i], g_object_get_data(G_OBJECT(window), LAST_FORMAT)) == 0)
            gtk_drop_down_set_selected(self->format, i);
    g_signal_connect_swapped(self->lab, "edited", G_CALLBACK(show_settings), self);
    g_signal_connect_swapped(self->lab, "moved", G_CALLBACK(request_preview), self);
    g_signal_connect_swapped(self->format, "notify::selected", G_CALLBACK(on_format), self);
    show_settings(self);
    gtk_window_present(GTK_WINDOW(self));
    gtk_widget_grab_focus(self->export);
}
