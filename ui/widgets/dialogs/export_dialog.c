#include "ui/widgets/dialogs/export_dialog.h"

#include "core/base/number.h"
#include "ui/document/animation.h"
#include "ui/document/document.h"
#include "ui/lab/worker.h"
#include "ui/plot/export/png_file.h"
#include "ui/widgets/controls/field.h"
#include "ui/widgets/dialogs/dialogs.h"
#include "ui/widgets/window/shortcuts.h"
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
    GPtrArray *fields;

    GtkWidget *export;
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

static SpnDisplay current_display(SpnExportDialog *self)
{
    SpnDisplay display = *spn_lab_display(self->lab);
    set_place(&display, self->at);
    return display;
}

static SpnSession *current_session(SpnExportDialog *self)
{
    SpnSession *session = spn_lab_snapshot(self->lab);
    session->display = current_display(self);
    return session;
}

static bool is_moving(SpnExportDialog *self)
{
    return g_str_equal(ENDINGS[gtk_drop_down_get_selected(self->format)], ".gif");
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
    preview->moving = is_moving(self);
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
    for (guint i = 0; i < MIN(losses->len, 3); i++)
        g_string_append_printf(warning, "%s%s", i > 0 ? "\n" : "", (const char *)losses->pdata[i]);
    gtk_label_set_text(self->loss, warning->str);
    gtk_widget_set_visible(GTK_WIDGET(self->loss), losses->len > 0);
    if (self->preview_due)
        request_preview(self);
}

static void show_settings(SpnExportDialog *self)
{
    const SpnDisplay display = current_display(self);
    const bool of_one_alpha = spn_display_traits(&display) & SPN_AT_CURSOR;
    for (guint i = 0; i < self->fields->len; i++) {
        GtkWidget *field = self->fields->pdata[i];
        spn_field_show(SPN_FIELD(field), &display);
        if (g_str_has_prefix(gtk_widget_get_name(field), "at"))
            gtk_widget_set_visible(field, of_one_alpha);
    }

    const SpnDisplay suited = is_moving(self) ? spn_animation_display(&display) : display;
    const SpnPage page = spn_document_page(&suited);
    const double point_in_mm = 25.4 / 72;
    g_autofree char *measure =
        g_strdup_printf("%g × %g mm, with %s pt type. %s, %g × %g pixels.",
                        round(page.width * point_in_mm), round(page.height * point_in_mm),
                        spn_number_text(spn_number_round(page.style.font_size, 3)).chars,
                        is_moving(self) ? "The last frame of the GIF" : "As PNG",
                        round(page.width * page.dpi / 72), round(page.height * page.dpi / 72));
    gtk_label_set_text(self->measure, measure);
    request_preview(self);
}

static void on_format(SpnExportDialog *self)
{
    g_object_set_data_full(G_OBJECT(self->window), LAST_FORMAT,
                           g_strdup(ENDINGS[gtk_drop_down_get_selected(self->format)]), g_free);
    show_problem(self, NULL);
    show_settings(self);
}

/* The views that stay keep their order, and a new one comes last. */
static SpnPanels in_old_order(const SpnPanels *old, const SpnPanels *checked)
{
    SpnPanels panels = {0};
    unsigned left = 0;
    for (int i = 0; i < checked->count; i++)
        left |= 1U << checked->views[i];
    for (int i = 0; i < old->count + checked->count; i++) {
        const unsigned view = i < old->count ? old->views[i] : checked->views[i - old->count];
        if (left & 1U << view)
            panels.views[panels.count++] = view;
        left &= ~(1U << view);
    }
    return panels;
}

static void on_submitted(GtkWidget *field, const char *text, SpnExportDialog *self)
{
    const SpnParameter *parameter =
        spn_parameter_find(spn_display_parameters, gtk_widget_get_name(field));
    SpnDisplay display = current_display(self);
    g_autoptr(GError) error = NULL;
    const bool parsed = spn_parameter_parse(parameter, &display, text, &error);
    show_problem(self, error);
    if (!parsed) {
        show_settings(self);
        return;
    }
    self->at = place_of(&display);
    set_place(&display, place_of(spn_lab_display(self->lab)));
    const SpnPanels panels = in_old_order(&spn_lab_display(self->lab)->panels, &display.panels);
    if (g_str_equal(parameter->name, "view")) {
        spn_lab_set_view(self->lab, panels.views[0]);
        display = *spn_lab_display(self->lab);
        display.panels = panels;
    }
    spn_lab_set_display(self->lab, &display);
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
    static const struct {
        const char *name;
        SpnFieldKind kind;
        const char *fold; /* the title of an expander that begins with this row; or NULL */
    } rows[] = {{"style", SPN_FIELD_BUTTONS, NULL},
                {"size", SPN_FIELD_ENTRY, NULL},
                {"dpi", SPN_FIELD_ENTRY, NULL},
                {"title", SPN_FIELD_ENTRY, NULL},
                {"view", SPN_FIELD_LIST, NULL},
                {"at", SPN_FIELD_ENTRY, NULL},
                {"at-direction", SPN_FIELD_LIST, NULL},
                {"legend", SPN_FIELD_LIST, NULL},
                {"x-range", SPN_FIELD_ENTRY, "Axes"},
                {"y-range", SPN_FIELD_ENTRY, NULL},
                {"x-label", SPN_FIELD_ENTRY, NULL},
                {"y-label", SPN_FIELD_ENTRY, NULL},
                {"log", SPN_FIELD_CHECKS, NULL},
                {"font", SPN_FIELD_ENTRY, "Type and Colours"},
                {"font-size", SPN_FIELD_ENTRY, NULL},
                {"colours", SPN_FIELD_ENTRY, NULL},
                {"show-settings", SPN_FIELD_LIST, NULL},
                {"svg-text", SPN_FIELD_LIST, NULL},
                {"view", SPN_FIELD_CHECKS, "Several Views"}};

    gtk_widget_init_template(GTK_WIDGET(self));
    spn_shortcuts_close_on_escape(GTK_WIDGET(self));
    self->previewer = spn_worker_new(&previewer, spn_solution_cache_new(), self);
    self->fields = g_ptr_array_new();
    GtkBox *group = self->settings;
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        if (rows[i].fold) {
            group = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                 8, "margin-top", 8, NULL);
            gtk_box_append(self->settings,
                           g_object_new(GTK_TYPE_EXPANDER, "name", rows[i].fold, "label",
                                        rows[i].fold, "child", group, NULL));
        }
        GtkWidget *field =
            spn_field_new(spn_parameter_find(spn_display_parameters, rows[i].name), rows[i].kind);
        g_signal_connect(field, "submitted", G_CALLBACK(on_submitted), self);
        g_ptr_array_add(self->fields, field);
        gtk_box_append(group, field);
    }
    GtkWidget *hint = g_object_new(
        GTK_TYPE_LABEL, "label",
        "A size is like 86mmx60mm or 1280x720px, a range like 0:5, and a label like $\\alpha_c$.",
        "wrap", true, "max-width-chars", 20, "xalign", 0.0, NULL);
    gtk_widget_add_css_class(hint, "caveat");
    gtk_box_append(self->settings, hint);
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
    g_ptr_array_unref(self->fields);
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
