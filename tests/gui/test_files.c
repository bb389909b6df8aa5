/* Exporting, saving, opening and copying from the window. */
#include "core/io/csv/csv.h"
#include "tests/gui/driver.h"
#include "ui/document/document.h"
#include "ui/widgets/export_dialog.h"
#include "ui/widgets/window_files.h"

#include <locale.h>

static GBytes *wait_for_file(const char *path)
{
    GUI_WAIT(g_file_test(path, G_FILE_TEST_EXISTS));
    gui_spin(50);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return g_file_load_bytes(file, NULL, NULL, NULL);
}

static char *numbers(const SpnSession *session)
{
    return spn_session_to_csv(session, shelf_for(session), SPN_TABLE_RUNS);
}

static void assert_holds_window(Gui *gui, const char *path)
{
    g_bytes_unref(wait_for_file(path));
    g_autoptr(SpnSession) saved = spn_document_open(path, false, NULL);
    g_autofree char *in_file = numbers(saved);
    g_autofree char *in_window = numbers(spn_lab_desk(gui->lab)->session);
    g_assert_cmpstr(in_file, ==, in_window);
}

static GtkWindow *open_export_dialog(Gui *gui)
{
    gui_keys(gui->window, "ctrl+e");
    GUI_WAIT(gui_dialog(SPN_TYPE_EXPORT_DIALOG));
    GtkWindow *dialog = gui_dialog(SPN_TYPE_EXPORT_DIALOG);
    GUI_WAIT(gtk_picture_get_paintable(gui_named(dialog, "preview")));
    return dialog;
}

static void test_export(Gui *gui)
{
    gui_slide(gui, "temperature", -2);
    gui_finish(gui);
    GtkWindow *dialog = open_export_dialog(gui);
    gui_enter(dialog, "size", "huge");
    g_assert_nonnull(strstr(gtk_label_get_text(gui_named(dialog, "problem")), "Size"));
    gui_enter(dialog, "size", "4inx3in");
    gui_enter(dialog, "dpi", "100");
    gui_click(gui_named(dialog, "export"));
    g_autofree char *bare = gui_path(gui, "figure");
    gui_choose_file(bare);

    g_autofree char *path = gui_path(gui, "figure.png");
    g_autoptr(GBytes) png = wait_for_file(path);
    g_autoptr(GdkTexture) picture = gdk_texture_new_from_bytes(png, NULL);
    g_assert_cmpint(gdk_texture_get_width(picture), ==, 400);
    assert_holds_window(gui, path);

    gui_keys(gui->window, "5");
    dialog = open_export_dialog(gui);
    gtk_drop_down_set_selected(gui_named(dialog, "format"), 1);
    gui_keys(dialog, "Return");
    gui_choose_file(bare);
    g_autofree char *svg = gui_path(gui, "figure.svg");
    assert_holds_window(gui, svg);
    g_autoptr(SpnSession) landscape = spn_document_open(svg, false, NULL);
    g_assert_cmpint(landscape->display.panels.views[0], ==, SPN_VIEW_LANDSCAPE);
    g_assert_cmpfloat(landscape->display.at_x, ==, spn_lab_context(gui->lab).cursor.x);
}

static char *run_cli(const char *arguments)
{
    g_autofree char *program = g_shell_quote(g_getenv("SPINODAL_CLI"));
    g_autofree char *line = g_strjoin(" ", program, arguments, NULL);
    char *output = NULL;
    int status;
    g_assert_true(g_spawn_command_line_sync(line, &output, NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
    return output;
}

/* This case is also run at GDK_SCALE=2, and under a decimal-comma locale. */
static void test_export_is_that_of_the_cli(Gui *gui)
{
    const bool german = g_getenv("LOCPATH");
    g_assert_cmpstr(localeconv()->decimal_point, ==, german ? "," : ".");
    gui_enter(gui->window, "temperature", german ? "0,75" : "0.75");
    gui_slide(gui, "temperature", 1);
    gui_finish(gui);
    static const char *const names[] = {"a.png", "a.svg", "a.pdf", "a.csv", "a.json"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = gui_path(gui, names[i]);
        g_autofree char *arguments = g_strdup_printf("run " SMALL " -T 0.8 -o '%s'", path);
        g_free(run_cli(arguments));
        g_autoptr(GBytes) expected = wait_for_file(path);
        for (int dark = 0; dark < 2; dark++) {
            adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                               dark ? ADW_COLOR_SCHEME_FORCE_DARK
                                                    : ADW_COLOR_SCHEME_FORCE_LIGHT);
            remove(path);
            spn_files_export(gui->window, spn_files_figure_session(gui->window), path);
            g_autoptr(GBytes) exported = wait_for_file(path);
            g_assert_true(g_bytes_equal(exported, expected));
        }
    }
}

static void test_save_and_open(Gui *gui)
{
    gui_action(gui, "keep");
    gui_enter(gui->window, "inputs", "93");
    gui_finish(gui);
    g_autofree char *path = gui_path(gui, "Sitzung ü.json");
    gui_keys(gui->window, "ctrl+s");
    gui_choose_file(path);
    GUI_WAIT(!spn_lab_desk(gui->lab)->unsaved);

    gui_action(gui, "scene::perceptron");
    gui_keys(gui->window, "ctrl+o");
    gui_choose_file(path);
    GUI_WAIT(spn_lab_desk(gui->lab)->path);
    g_assert_cmpint(spn_lab_progress(gui->lab).revealed, ==, 24);
    assert_holds_window(gui, path);

    gui_action(gui, "scene::perceptron");
    gui_drop_file(gui, path);
    GUI_WAIT(spn_lab_desk(gui->lab)->path);
    assert_holds_window(gui, path);

    gui_close(gui);
    g_autofree char *argument = g_shell_quote(path);
    gui_open(gui, argument);
    g_assert_cmpuint(spn_lab_desk(gui->lab)->session->curves->len, ==, 2);
    assert_holds_window(gui, path);
}

static void answer(const char *heading, const char *response)
{
    GUI_WAIT(gui_dialog(ADW_TYPE_WINDOW));
    GtkWindow *question = gui_dialog(ADW_TYPE_WINDOW);
    g_assert_nonnull(strstr(gtk_window_get_title(question), heading));
    gui_click(gui_named(question, response));
    gui_spin(50);
}

static void test_failures_lose_nothing(Gui *gui)
{
    gui_action(gui, "keep");
    g_autofree char *broken = gui_path(gui, "broken.json");
    g_file_set_contents(broken, "{\"format\": \"spinodal\", \"curves\": [", -1, NULL);
    gui_drop_file(gui, broken);
    answer("Could Not Open", "close");

    g_autofree char *nowhere = gui_path(gui, "missing/a.json");
    spn_files_export(gui->window, spn_lab_snapshot(gui->lab), nowhere);
    answer("Could Not Write", "close");
    g_assert_true(spn_lab_desk(gui->lab)->unsaved);

    gui_action(gui, "next-scene");
    gui_action(gui, "next-scene");
    gui_action(gui, "bring-back");
    g_assert_cmpint(spn_desk_kept_count(spn_lab_desk(gui->lab)), ==, 1);
}

static void test_closing_asks(Gui *gui)
{
    gui_action(gui, "keep");
    gui_action(gui, "next-scene");
    gui_keys(gui->window, "ctrl+q");
    answer("Save", "cancel");
    g_assert_cmpint(spn_desk_kept_count(spn_lab_desk(gui->lab)), ==, 1);

    gui_action(gui, "close");
    answer("Save", "save");
    g_autofree char *path = gui_path(gui, "kept.json");
    gui_choose_file(path);
    GUI_WAIT(!gui->window);
    g_autoptr(SpnSession) saved = spn_document_open(path, false, NULL);
    g_assert_nonnull(saved);
}

static void test_clipboard(Gui *gui)
{
    gui_finish(gui);
    GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(gui->window));
    gui_keys(gui->window, "ctrl+c");
    GUI_WAIT(
        gdk_content_formats_contain_mime_type(gdk_clipboard_get_formats(clipboard), "image/png"));

    gui_keys(gui->window, "ctrl+shift+c");
    g_auto(GValue) text = G_VALUE_INIT;
    g_assert_true(gdk_content_provider_get_value(gdk_clipboard_get_content(clipboard),
                                                 g_value_init(&text, G_TYPE_STRING), NULL));
    g_assert_true(g_str_has_prefix(g_value_get_string(&text), "spinodal-cli "));
    g_autofree char *printed = run_cli(g_value_get_string(&text) + strlen("spinodal-cli "));
    g_autofree char *shown =
        spn_session_to_csv(spn_lab_desk(gui->lab)->session,
                           shelf_for(spn_lab_desk(gui->lab)->session), SPN_TABLE_MEANS);
    g_assert_cmpstr(printed, ==, shown);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_start();
    gui_add("/files/export", SMALL, test_export);
    gui_add("/files/export-is-that-of-the-cli", SMALL, test_export_is_that_of_the_cli);
    gui_add("/files/save-and-open", SMALL, test_save_and_open);
    gui_add("/files/failures-lose-nothing", SMALL, test_failures_lose_nothing);
    gui_add("/files/closing-asks", SMALL, test_closing_asks);
    gui_add("/files/clipboard", SMALL, test_clipboard);
    return g_test_run();
}
