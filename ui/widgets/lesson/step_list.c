#include "ui/widgets/lesson/step_list.h"

#include "ui/views/text/tex.h"
#include "ui/widgets/accessible.h"
#include "ui/widgets/explain/explain.h"
#include "ui/widgets/lesson/thumbnails.h"

typedef struct {
    GtkListBoxRow *row;
    GtkPicture *picture;
    GtkLabel *words; /* in place of the picture */
    GtkLabel *heading;
} Row;

struct _SpnStepList {
    AdwBin parent_instance;
    GtkListBox *box;
    GtkAdjustment *scroll;
    GArray *rows; /* only added and hidden, so that none vanishes under its own handler */
    SpnLesson *lesson;
    SpnThumbnails *thumbnails;
    guint selected;
    bool showing;
};

G_DEFINE_FINAL_TYPE(SpnStepList, spn_step_list, ADW_TYPE_BIN)

static void on_row(SpnStepList *self, GtkListBoxRow *row)
{
    if (row && !self->showing)
        g_signal_emit_by_name(self, "chosen", gtk_list_box_row_get_index(row));
}

static GdkContentProvider *on_drag(GtkListBoxRow *row)
{
    return gdk_content_provider_new_typed(GTK_TYPE_LIST_BOX_ROW, row);
}

static gboolean on_drop(GtkListBoxRow *row, const GValue *dragged)
{
    g_signal_emit_by_name(gtk_widget_get_ancestor(GTK_WIDGET(row), SPN_TYPE_STEP_LIST), "dragged",
                          gtk_list_box_row_get_index(g_value_get_object(dragged)),
                          gtk_list_box_row_get_index(row));
    return true;
}

static void allow_dragging(GtkWidget *row, GtkWidget *thumbnail)
{
    GtkDragSource *source = gtk_drag_source_new();
    g_autoptr(GdkPaintable) icon = gtk_widget_paintable_new(thumbnail);
    gtk_drag_source_set_icon(source, icon, 0, 0);
    gtk_drag_source_set_actions(source, GDK_ACTION_MOVE);
    g_signal_connect_swapped(source, "prepare", G_CALLBACK(on_drag), row);
    gtk_widget_add_controller(row, GTK_EVENT_CONTROLLER(source));
    GtkDropTarget *target = gtk_drop_target_new(GTK_TYPE_LIST_BOX_ROW, GDK_ACTION_MOVE);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), row);
    gtk_widget_add_controller(row, GTK_EVENT_CONTROLLER(target));
}

static GtkLabel *short_label_new(float xalign)
{
    return g_object_new(GTK_TYPE_LABEL, "xalign", xalign, "hexpand", true, "wrap", true,
                        "wrap-mode", PANGO_WRAP_WORD_CHAR, "ellipsize", PANGO_ELLIPSIZE_END,
                        "lines", 2, "width-chars", 10, "max-width-chars", 10, NULL);
}

static void add_row(SpnStepList *self)
{
    const Row row = {GTK_LIST_BOX_ROW(gtk_list_box_row_new()), GTK_PICTURE(gtk_picture_new()),
                     short_label_new(0.5F), short_label_new(0)};
    /* An overlay takes its size from its main child alone. */
    GtkWidget *frame =
        g_object_new(GTK_TYPE_OVERLAY, "name", "thumbnail", "width-request", SPN_THUMBNAIL_WIDTH,
                     "height-request", SPN_THUMBNAIL_HEIGHT, "hexpand", false, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(frame), GTK_WIDGET(row.picture));
    gtk_overlay_add_overlay(GTK_OVERLAY(frame), GTK_WIDGET(row.words));
    gtk_label_set_justify(row.words, GTK_JUSTIFY_CENTER);
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    gtk_box_append(box, frame);
    gtk_box_append(box, GTK_WIDGET(row.heading));
    gtk_list_box_row_set_child(row.row, GTK_WIDGET(box));
    allow_dragging(GTK_WIDGET(row.row), frame);
    gtk_list_box_append(self->box, GTK_WIDGET(row.row));
    g_array_append_val(self->rows, row);
}

void spn_step_list_show_headings(SpnStepList *list)
{
    for (guint i = 0; i < list->lesson->steps->len; i++) {
        const SpnLessonStep *step = spn_lesson_step(list->lesson, i);
        const Row *row = &g_array_index(list->rows, Row, i);
        g_autofree char *title = spn_tex_plain(step->session->title);
        const char *stand_in = step->words_only
                                   ? "Text slide"
                                   : spn_views[step->session->display.panels.views[0]].choice.label;
        g_autofree char *heading = g_strdup_printf("%u. %s", i + 1, *title ? title : stand_in);
        gtk_label_set_text(row->heading, heading);
        gtk_label_set_text(row->words, step->words_only ? title : "");
        spn_name_widget(GTK_WIDGET(row->row), heading, NULL);
    }
}

void spn_step_list_show_pictures(SpnStepList *list)
{
    for (guint i = 0; i < list->lesson->steps->len; i++) {
        const SpnLessonStep *step = spn_lesson_step(list->lesson, i);
        gtk_picture_set_paintable(
            g_array_index(list->rows, Row, i).picture,
            step->words_only ? NULL : spn_thumbnails_get(list->thumbnails, step->session));
    }
}

/* The rows are equally high. A new one has no place until the scrolled range has changed. */
static void scroll_to_selected(SpnStepList *self)
{
    if (!self->lesson || self->lesson->steps->len == 0)
        return;
    const double height =
        (double)gtk_widget_get_height(GTK_WIDGET(g_array_index(self->rows, Row, 0).row));
    const double upper = gtk_adjustment_get_upper(self->scroll);
    const double middle = upper * (self->selected + 0.5) / self->lesson->steps->len;
    gtk_adjustment_clamp_page(self->scroll, middle - 0.7 * height, middle + 0.7 * height);
}

void spn_step_list_show(SpnStepList *list, SpnLesson *lesson, guint selected)
{
    SpnLesson *held = g_atomic_rc_box_acquire(lesson);
    g_clear_pointer(&list->lesson, spn_lesson_unref);
    list->lesson = held;
    list->selected = selected;
    list->showing = true;
    const guint count = lesson->steps->len;
    const bool focused = gtk_widget_get_focus_child(GTK_WIDGET(list->box));
    while (list->rows->len < count)
        add_row(list);
    for (guint i = 0; i < list->rows->len; i++)
        gtk_widget_set_visible(GTK_WIDGET(g_array_index(list->rows, Row, i).row), i < count);
    GtkListBoxRow *row = count > 0 ? g_array_index(list->rows, Row, selected).row : NULL;
    gtk_list_box_select_row(list->box, row);
    if (row && focused)
        gtk_widget_grab_focus(GTK_WIDGET(row));
    list->showing = false;
    spn_step_list_show_headings(list);
    spn_step_list_show_pictures(list);
    scroll_to_selected(list);
}

static void on_drawn(void *list)
{
    spn_step_list_show_pictures(list);
}

static void spn_step_list_init(SpnStepList *self)
{
    self->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    self->thumbnails = spn_thumbnails_new(on_drawn, self);
    self->box = g_object_new(GTK_TYPE_LIST_BOX, "name", "draft-steps", NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->box), "navigation-sidebar");
    spn_name_widget(GTK_WIDGET(self->box), "Steps of the lesson", NULL);
    spn_explain_with_note(GTK_WIDGET(self->box), "order of steps",
                          "Click a step to show it, or drag it to move it.");
    GtkWidget *hint =
        g_object_new(GTK_TYPE_LABEL, "label",
                     "Set up the plot as the class should see it, and then choose Add Step.",
                     "wrap", true, "justify", GTK_JUSTIFY_CENTER, "max-width-chars", 20,
                     "margin-start", 24, "margin-end", 24, NULL);
    gtk_widget_add_css_class(hint, "dim-label");
    gtk_list_box_set_placeholder(self->box, hint);
    g_signal_connect_swapped(self->box, "row-selected", G_CALLBACK(on_row), self);
    g_signal_connect_swapped(self->box, "row-activated", G_CALLBACK(on_row), self);

    GtkScrolledWindow *frame =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                     "min-content-height", 130, "vexpand", true, "child", self->box, NULL);
    self->scroll = gtk_scrolled_window_get_vadjustment(frame);
    g_signal_connect_object(self->scroll, "changed", G_CALLBACK(scroll_to_selected), self,
                            G_CONNECT_SWAPPED);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(frame));
}

static void spn_step_list_dispose(GObject *object)
{
    SpnStepList *self = SPN_STEP_LIST(object);
    self->showing = true;
    g_clear_pointer(&self->thumbnails, spn_thumbnails_free);
    g_clear_pointer(&self->lesson, spn_lesson_unref);
    g_clear_pointer(&self->rows, g_array_unref);
    G_OBJECT_CLASS(spn_step_list_parent_class)->dispose(object);
}

static void spn_step_list_class_init(SpnStepListClass *class)
{
    G_OBJECT_CLASS(class)->dispose = spn_step_list_dispose;
    g_signal_new("chosen", SPN_TYPE_STEP_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 1, G_TYPE_UINT);
    g_signal_new("dragged", SPN_TYPE_STEP_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 2, G_TYPE_UINT, G_TYPE_UINT);
}
