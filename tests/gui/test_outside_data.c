/* Tables, formulas and animations in the window. */
#include "tests/gui/driver.h"
#include "ui/widgets/dialogs/export_dialog.h"
#include "ui/widgets/explain/explain.h"
#include "ui/widgets/lesson/lesson_editor.h"

#include <string.h>

static void drop_table(Gui *gui, const char *text)
{
    g_autofree char *path = gui_path(gui, "theirs.csv");
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    gui_drop_file(gui, path);
}

static const GPtrArray *sets_of(Gui *gui)
{
    return spn_lab_state(gui->lab)->session->data;
}

static void test_columns_are_asked_for(Gui *gui)
{
    drop_table(gui, "alpha,small,large,sample\n1,0.41,0.47,a\n2,0.31,0.37,b\n3,0.2,NA,c\n");
    GtkWindow *dialog = gui_await_dialog(ADW_TYPE_WINDOW);
    g_assert_cmpuint(sets_of(gui)->len, ==, 0);
    gtk_drop_down_set_selected(gui_named(dialog, "y-column"), 3);
    g_assert_false(gtk_widget_get_sensitive(gui_named(dialog, "add")));
    g_assert_nonnull(strstr(gtk_label_get_text(gui_named(dialog, "outcome")), "not a number"));
    gtk_drop_down_set_selected(gui_named(dialog, "y-column"), 2);
    g_assert_nonnull(strstr(gtk_label_get_text(gui_named(dialog, "outcome")), "line 4"));
    g_signal_emit_by_name(gui_named(dialog, "add"), "clicked");

    SpnPlotArea *large = gui_named(gui->window, "large");
    GUI_WAIT(gui_count_data(large, "theirs") == 2);
    const SpnDataPoint point =
        g_array_index(((const SpnData *)sets_of(gui)->pdata[0])->points, SpnDataPoint, 1);
    g_assert_true(point.x == 2 && point.y == 0.37 && isnan(point.error));
    spn_lab_set_view(gui->lab, SPN_VIEW_OVERLAP);
    GUI_WAIT(gui_count_data(large, "theirs") == 0);
}

static void test_header_decides(Gui *gui)
{
    drop_table(gui, ",alpha,R\n0,1,0.2\n1,2,0.4\n");
    GUI_WAIT(sets_of(gui)->len == 1);
    g_assert_null(gui_dialog(ADW_TYPE_WINDOW));
    g_assert_cmpint(spn_lab_display(gui->lab)->panels.views[0], ==, SPN_VIEW_OVERLAP);
    drop_table(gui, "alpha,R\n1,0.3\n");
    GUI_WAIT(gui_legend_has(gui, "theirs (2)"));
}

static void test_lesson_text(Gui *gui)
{
    spn_lesson_editor_add(gui->window);
    GtkWidget *editor = gui_named(gui->window, "editor");
    GtkTextBuffer *text = gtk_text_view_get_buffer(gui_named(editor, "Text"));
    gtk_editable_set_text(gui_named(editor, "Title of the lesson"), "Near $\\alpha$");
    gtk_text_buffer_set_text(text, "$\\binom{P}{N}$", -1);
    g_assert_nonnull(
        strstr(gtk_label_get_text(gui_named(editor, "fault")), "\\binom is not known"));
    gtk_text_buffer_set_text(text, "\U0010FFFD", -1);
    g_assert_nonnull(strstr(gtk_label_get_text(gui_named(editor, "fault")), "no installed font"));
    gtk_text_buffer_set_text(text, "Watch:\n1. the error\n2. $\\hat R$", -1);
    g_assert_false(gtk_widget_get_visible(gui_named(editor, "fault")));
    g_signal_emit_by_name(gui_named(editor, "editor.present"), "clicked");
    g_assert_true(g_str_has_prefix(gui_text(gui, "caption"), "Watch:\n1. the error\n2. R\u0302"));
    g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(gui->window)), ==, "Near α – Spinodal");
}

static bool has_width(GtkPicture *picture, int width)
{
    GdkPaintable *shown = gtk_picture_get_paintable(picture);
    return shown && gdk_paintable_get_intrinsic_width(shown) == width;
}

static void test_preview_is_the_gif(Gui *gui)
{
    enum { GIF = 4 };
    gui_finish(gui);
    spn_export_dialog_present(gui->window);
    GtkWindow *dialog = gui_await_dialog(SPN_TYPE_EXPORT_DIALOG);
    GtkPicture *picture = gui_search(dialog, NULL, GTK_TYPE_PICTURE, 0);
    gtk_drop_down_set_selected(gui_named(dialog, "format"), GIF);
    GUI_WAIT(has_width(picture, 960));
    g_assert_cmpint(gdk_paintable_get_intrinsic_height(gtk_picture_get_paintable(picture)), ==,
                    540);
    g_assert_cmpstr(gtk_entry_get_placeholder_text(gui_named(dialog, "Width")), ==, "960");
    gtk_window_destroy(dialog);
}

/* Counts the controls, each of which must have a sentence that suits random labels. */
static int count_explained(GtkWidget *widget)
{
    if (GTK_IS_WINDOW_CONTROLS(widget) ||
        g_str_equal(G_OBJECT_TYPE_NAME(widget), "AdwBackButton") || GTK_IS_POPOVER(widget) ||
        GTK_IS_EXPANDER(widget))
        return GTK_IS_EXPANDER(widget)
                   ? count_explained(gtk_expander_get_child(GTK_EXPANDER(widget)))
                   : 0;
    if (GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_EDITABLE(widget) ||
        GTK_IS_TEXT_VIEW(widget)) {
        const SpnGlossaryEntry *entry = spn_explanation_of(widget);
        if (!entry || strstr(entry->sentence, "teacher"))
            g_test_fail_printf("%s has no fitting sentence", gtk_widget_get_name(widget));
        return 1;
    }
    int count = 0;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        count += count_explained(child);
    return count;
}

static void test_controls_are_explained(Gui *gui)
{
    g_assert_cmpint(count_explained(gui_search(gui->window, NULL, ADW_TYPE_HEADER_BAR, 0)), >=, 9);
    spn_lesson_editor_add(gui->window);
    g_assert_cmpint(count_explained(gui_named(gui->window, "editor")), >=, 18);
    spn_export_dialog_present(gui->window);
    GtkWindow *dialog = gui_await_dialog(SPN_TYPE_EXPORT_DIALOG);
    g_assert_cmpint(count_explained(gtk_widget_get_parent(gui_named(dialog, "style"))), >=, 20);
    GtkWidget *views = gtk_expander_get_child(gui_named(dialog, "Views"));
    g_assert_false(gtk_widget_get_visible(gui_named(views, "overlap")));
    gtk_window_destroy(dialog);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_start();
    gui_add("/outside-data/columns-are-asked-for", SMALL, test_columns_are_asked_for);
    gui_add("/outside-data/header-decides", SMALL, test_header_decides);
    gui_add("/text/lesson", SMALL, test_lesson_text);
    gui_add("/animation/preview", SMALL, test_preview_is_the_gif);
    gui_add("/text/controls-are-explained", SMALL " --noise 0.5", test_controls_are_explained);
    return g_test_run();
}
