/* Exporting, saving, opening and copying from the window. */
#include "tests/gui/driver.h"
#include "ui/document/document.h"
#include "ui/views/network/moves.h"
#include "ui/widgets/dialogs/export_dialog.h"
#include "ui/widgets/window/desktop.h"
#include "ui/widgets/window/lesson_file.h"
#include "ui/widgets/window/transfer.h"
#include "ui/widgets/window/window_files.h"

#include <locale.h>

static GBytes *wait_for_file(const char *path)
{
    GUI_WAIT(g_file_test(path, G_FILE_TEST_EXISTS));
    gui_spin(50);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return g_file_load_bytes(file, NULL, NULL, NULL);
}

static void assert_holds_window(Gui *gui, const char *path)
{
    g_bytes_unref(wait_for_file(path));
    g_autoptr(SpnSession) saved = spn_document_open(path, false, NULL);
    g_autofree char *in_file = csv_of(saved, SPN_TABLE_RUNS);
    g_autofree char *in_window = csv_of(spn_lab_state(gui->lab)->session, SPN_TABLE_RUNS);
    g_assert_cmpstr(in_file, ==, in_window);
}

static GtkWindow *open_export_dialog(Gui *gui)
{
    gui_keys(gui->window, "ctrl+e");
    GtkWindow *dialog = gui_await_dialog(SPN_TYPE_EXPORT_DIALOG);
    GUI_WAIT(gtk_picture_get_paintable(gui_named(dialog, "preview")));
    return dialog;
}

static void test_export(Gui *gui)
{
    gui_slide(gui, "temperature", -2);
    gui_finish(gui);
    GtkWindow *dialog = open_export_dialog(gui);
    GtkEntry *width = gui_named(dialog, "Width");
    g_assert_cmpstr(gtk_entry_get_placeholder_text(width), ==, "86");
    for (const char *const *bad = (const char *[]){"huge", "0", "2", "1e9", NULL}; *bad; bad++) {
        gui_enter(dialog, "size", *bad);
        g_assert_nonnull(strstr(gtk_label_get_text(gui_named(dialog, "problem")), "Size"));
        g_assert_true(isnan(spn_lab_display(gui->lab)->size.width));
    }
    gui_enter(dialog, "size", "101,6");
    gtk_drop_down_set_selected(gui_named(dialog, "unit"), SPN_UNIT_IN);
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(width)), ==, "4");
    gui_enter(dialog, "x-range", "1.5");
    g_assert_cmpfloat(spn_lab_display(gui->lab)->x_limits.low, ==, 1.5);
    g_assert_true(isnan(spn_lab_display(gui->lab)->x_limits.high));
    gtk_drop_down_set_selected(gui_named(gui_named(dialog, "colours"), "colour"), 2);
    g_assert_cmphex(spn_lab_display(gui->lab)->colours.of[0], ==, SPN_COLOUR_GIVEN | 0x0072b2);
    g_assert_false(gtk_widget_get_visible(gui_named(dialog, "svg-text")));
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

static int move_shown(Gui *gui)
{
    return spn_move_of_stage(spn_lab_context(gui->lab).move_stage);
}

static void test_export_of_a_move(Gui *gui)
{
    gui_finish(gui);
    gui_keys(gui->window, "i");
    while (move_shown(gui) < 6)
        spn_lab_step_move(gui->lab, true);
    const int move = move_shown(gui);
    g_autofree char *path = gui_path(gui, "move.png");
    gui_keys(open_export_dialog(gui), "Return");
    gui_choose_file(path);
    g_bytes_unref(wait_for_file(path));
    g_autoptr(SpnSession) saved = spn_document_open(path, false, NULL);
    g_assert_cmpint(saved->display.at_move, ==, move);

    spn_lab_open(gui->lab, g_steal_pointer(&saved), NULL, NULL);
    for (int i = 0; i < SPN_STAGES_PER_MOVE * (move + 1); i++)
        spn_lab_step_move(gui->lab, true);
    g_assert_cmpint(move_shown(gui), >, move);
}

static void test_save_and_open(Gui *gui)
{
    gui_action(gui, "keep");
    gui_enter(gui->window, "inputs", "93");
    gui_finish(gui);
    g_autofree char *path = gui_path(gui, "Sitzung ü.json");
    gui_keys(gui->window, "ctrl+s");
    gui_choose_file(path);
    GUI_WAIT(!spn_lab_state(gui->lab)->unsaved);

    gui_action(gui, "scene::perceptron");
    gui_keys(gui->window, "ctrl+o");
    gui_choose_file(path);
    GUI_WAIT(spn_lab_state(gui->lab)->path);
    g_assert_cmpint(spn_lab_progress(gui->lab).revealed, ==, 24);
    assert_holds_window(gui, path);

    gui_action(gui, "scene::perceptron");
    gui_drop_file(gui, path);
    GUI_WAIT(spn_lab_state(gui->lab)->path);
    assert_holds_window(gui, path);

    gui_close(gui);
    g_autofree char *argument = g_shell_quote(path);
    gui_open(gui, argument);
    g_assert_cmpuint(spn_lab_state(gui->lab)->session->curves->len, ==, 2);
    assert_holds_window(gui, path);
}

static void answer(const char *heading, const char *response)
{
    GtkWindow *question = gui_await_dialog(ADW_TYPE_WINDOW);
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
    g_assert_true(spn_lab_state(gui->lab)->unsaved);

    gui_action(gui, "next-scene");
    gui_action(gui, "next-scene");
    gui_action(gui, "bring-back");
    g_assert_cmpint(spn_state_kept_count(spn_lab_state(gui->lab)), ==, 1);
}

static void test_closing_asks(Gui *gui)
{
    gui_action(gui, "keep");
    gui_action(gui, "next-scene");
    gui_keys(gui->window, "ctrl+q");
    answer("Save", "cancel");
    g_assert_cmpint(spn_state_kept_count(spn_lab_state(gui->lab)), ==, 1);

    gui_action(gui, "close");
    answer("Save", "save");
    g_autofree char *path = gui_path(gui, "kept.json");
    gui_choose_file(path);
    GUI_WAIT(!gui->window);
    g_autoptr(SpnSession) saved = spn_document_open(path, false, NULL);
    g_assert_nonnull(saved);
}

static void test_closing_asks_about_each(Gui *gui)
{
    for (int i = 0; i < 2; i++) {
        gui_action(gui, "keep");
        gui_action(gui, "next-scene");
    }
    gui_action(gui, "close");
    answer("Save", "discard");
    g_assert_nonnull(gui->window);
    answer("Save", "discard");
    GUI_WAIT(!gui->window);
}

static void save_draft(Gui *gui, const char *path)
{
    spn_transfer_save_lesson(gui->window, spn_lab_draft(gui->lab)->lesson, path, false);
}

static bool holds_lesson(const char *path)
{
    g_autoptr(SpnSession) session = NULL;
    g_autoptr(SpnLesson) lesson = NULL;
    return spn_document_load(path, false, &session, &lesson, NULL) && lesson;
}

static void test_lesson_and_session_share_no_file(Gui *gui)
{
    g_autofree char *path = gui_path(gui, "one.json"), *other = gui_path(gui, "other.json");
    gui_finish(gui);
    gui_action(gui, "add-step");
    save_draft(gui, path);
    GUI_WAIT(spn_lesson_file_of_draft(gui->window));
    spn_files_export(gui->window, spn_lab_snapshot(gui->lab), path);
    GUI_WAIT(spn_lab_state(gui->lab)->path);
    g_assert_null(spn_lesson_file_of_draft(gui->window));
    g_assert_true(spn_lab_draft_is_unsaved(gui->lab));

    save_draft(gui, path);
    GUI_WAIT(spn_lesson_file_of_draft(gui->window));
    gtk_widget_activate_action(gui_named(gui->window, "editor"), "editor.close", NULL);
    gui_action(gui, "save");
    gui_choose_file(other);
    assert_holds_window(gui, other);
    g_assert_true(holds_lesson(path));
}

static void test_file_keeps_its_own_lesson(Gui *gui)
{
    g_autofree char *path = gui_path(gui, "one.json");
    gui_finish(gui);
    gui_action(gui, "add-step");
    save_draft(gui, path);
    GUI_WAIT(spn_lesson_file_of_draft(gui->window));

    /* Another lesson is copied over the file, and opened. */
    g_autoptr(GBytes) another = wait_for_file(g_getenv("LESSON"));
    g_file_set_contents(path, g_bytes_get_data(another, NULL), (gssize)g_bytes_get_size(another),
                        NULL);
    gui_drop_file(gui, path);
    GUI_WAIT(spn_lab_state(gui->lab)->lesson);
    g_assert_null(spn_lesson_file_of_draft(gui->window));

    /* A new lesson is begun while the last is being written. */
    g_autofree char *late = gui_path(gui, "late.json");
    g_autoptr(SpnLesson) empty = spn_lesson_new("");
    save_draft(gui, late);
    spn_lab_set_draft(gui->lab, empty);
    GUI_WAIT(spn_transfer_holds_lesson(gui->window, late));
    g_assert_null(spn_lesson_file_of_draft(gui->window));
}

static void test_launched_lesson_is_saved_to_its_file(Gui *gui)
{
    g_autofree char *path = gui_path(gui, "mine.json"), *argument = g_shell_quote(path);
    g_autoptr(GBytes) lesson = wait_for_file(g_getenv("LESSON"));
    g_file_set_contents(path, g_bytes_get_data(lesson, NULL), (gssize)g_bytes_get_size(lesson),
                        NULL);
    gui_close(gui);
    gui_open(gui, argument);
    gui_action(gui, "edit-lesson");
    gtk_editable_set_text(gui_named(gui->window, "Heading"), "Welcome");
    gui_action(gui, "save");
    GUI_WAIT(!spn_lab_draft_is_unsaved(gui->lab));
    g_autofree char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    g_assert_nonnull(strstr(text, "Welcome"));
}

static int runs_in(const char *path)
{
    g_autoptr(SpnSession) saved = spn_document_open(path, false, NULL);
    return spn_results_begun(spn_session_current(saved)->results);
}

static void write_runs(const char *path, int runs)
{
    g_autofree char *arguments = g_strdup_printf("run " SMALL " --runs %d -o '%s'", runs, path);
    g_free(run_cli(arguments));
}

static void test_added_runs_are_kept(Gui *gui)
{
    g_autofree char *path = gui_path(gui, "shared.json"), *argument = g_shell_quote(path);
    write_runs(path, 4);
    gui_close(gui);
    gui_open(gui, argument);
    write_runs(path, 6);
    gui_action(gui, "save");
    answer("Changed", "cancel");
    g_assert_cmpint(runs_in(path), ==, 6);

    gui_action(gui, "save");
    answer("Changed", "save-as");
    g_autofree char *other = gui_path(gui, "other.json");
    gui_choose_file(other);
    assert_holds_window(gui, other);
    g_assert_cmpint(runs_in(path), ==, 6);
}

static void test_opened_runs_are_kept(Gui *gui)
{
    g_autofree char *path = gui_path(gui, "opened.json");
    write_runs(path, 6);
    gui_drop_file(gui, path);
    GUI_WAIT(spn_lab_state(gui->lab)->path);
    spn_lab_set(gui->lab, "runs", "2");
    gui_action(gui, "save");
    answer("Saved Results", "replace");
    GUI_WAIT(runs_in(path) == 2);

    /* The window's own saves follow one another with no question. */
    gui_slide(gui, "temperature", 1);
    spn_lab_set(gui->lab, "runs", "3");
    gui_finish(gui);
    gui_action(gui, "save");
    gui_action(gui, "keep");
    gui_action(gui, "save");
    GUI_WAIT(!spn_lab_state(gui->lab)->unsaved);
    g_assert_null(gui_dialog(ADW_TYPE_WINDOW));
    g_assert_cmpint(runs_in(path), ==, 3);
}

static void test_runs_in_a_figure_are_kept(Gui *gui)
{
    g_autofree char *path = gui_path(gui, "figure.svg");
    write_runs(path, 6);
    spn_files_export(gui->window, spn_files_figure_session(gui->window), path);
    answer("Saved Results", "cancel");
    g_assert_cmpint(runs_in(path), ==, 6);
}

static void test_failed_recovery_keeps_the_file(Gui *gui)
{
    gui_close(gui);
    g_autofree char *folder = spn_user_state_path("unsaved-broken"),
                    *path = g_build_filename(folder, "curves.json", NULL);
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents(path, "{\"format\": \"spinodal\", \"version\": 99}", -1, NULL);
    gui_open(gui, SMALL);
    answer("Bring Back", "bring-back");
    answer("Could Not Bring", "close");
    gui_close(gui);
    g_assert_true(g_file_test(path, G_FILE_TEST_EXISTS));
    gui_open(gui, SMALL);
    answer("Bring Back", "discard");
    g_assert_false(g_file_test(folder, G_FILE_TEST_EXISTS));
}

static void test_failed_copy_is_reported(Gui *gui)
{
    g_autofree char *folder = spn_user_state_path(NULL),
                    *aside = g_strconcat(folder, "-aside", NULL);
    rename(folder, aside);
    g_assert_true(g_file_set_contents(folder, "in the way", -1, NULL));
    gui_action(gui, "keep");
    GUI_WAIT(gui_search(gui->window, "toast", G_TYPE_INVALID, 0) &&
             strstr(gui_text(gui, "toast"), "crash"));
    remove(folder);
    rename(aside, folder);
}

static void note_thread(void *thread, G_GNUC_UNUSED GObject *window)
{
    *(GThread **)thread = g_thread_self();
}

static void test_closing_during_a_transfer(Gui *gui)
{
    for (int i = 0; i < 5; i++) {
        GThread *freed_on = NULL;
        g_object_weak_ref(G_OBJECT(gui->window), note_thread, (void *)&freed_on);
        gui_action(gui, "copy-figure");
        gui_close(gui);
        g_assert_true(freed_on == g_thread_self());
        gui_open(gui, SMALL);
    }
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
    g_autofree char *shown = csv_of(spn_lab_state(gui->lab)->session, SPN_TABLE_MEANS);
    g_assert_cmpstr(printed, ==, shown);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_start();
    gui_add("/files/export", SMALL, test_export);
    gui_add("/files/export-is-that-of-the-cli", SMALL, test_export_is_that_of_the_cli);
    gui_add("/files/export-of-a-move", SMALL, test_export_of_a_move);
    gui_add("/files/save-and-open", SMALL, test_save_and_open);
    gui_add("/files/failures-lose-nothing", SMALL, test_failures_lose_nothing);
    gui_add("/files/closing-asks", SMALL, test_closing_asks);
    gui_add("/files/closing-asks-about-each", SMALL, test_closing_asks_about_each);
    gui_add("/files/lesson-and-session-share-no-file", SMALL,
            test_lesson_and_session_share_no_file);
    gui_add("/files/file-keeps-its-own-lesson", SMALL, test_file_keeps_its_own_lesson);
    gui_add("/files/launched-lesson", SMALL, test_launched_lesson_is_saved_to_its_file);
    gui_add("/files/added-runs-are-kept", SMALL, test_added_runs_are_kept);
    gui_add("/files/opened-runs-are-kept", SMALL, test_opened_runs_are_kept);
    gui_add("/files/runs-in-a-figure-are-kept", SMALL, test_runs_in_a_figure_are_kept);
    gui_add("/files/failed-recovery-keeps-the-file", SMALL, test_failed_recovery_keeps_the_file);
    gui_add("/files/failed-copy-is-reported", SMALL, test_failed_copy_is_reported);
    gui_add("/files/closing-during-a-transfer", SMALL, test_closing_during_a_transfer);
    gui_add("/files/clipboard", SMALL, test_clipboard);
    return g_test_run();
}
