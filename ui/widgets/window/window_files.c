#include "ui/widgets/window/window_files.h"

#include "core/io/command_line.h"
#include "ui/document/document.h"
#include "ui/views/text/tex.h"
#include "ui/widgets/dialogs/dialogs.h"
#include "ui/widgets/window/lesson_file.h"
#include "ui/widgets/window/transfer.h"
#include "ui/widgets/window/window_private.h"

#include <string.h>

void spn_files_open(SpnWindow *window)
{
    spn_dialog_open(GTK_WINDOW(window), (SpnPathFunc)spn_transfer_open);
}

static void save_lesson_to(GtkWindow *window, const char *path)
{
    spn_transfer_save_lesson(SPN_WINDOW(window), spn_lab_draft(SPN_WINDOW(window)->lab)->lesson,
                             path, false);
}

static void save_lesson_and_close(GtkWindow *window, const char *path)
{
    spn_transfer_save_lesson(SPN_WINDOW(window), spn_lab_draft(SPN_WINDOW(window)->lab)->lesson,
                             path, true);
}

/* Suggests the lesson's title as the name, less what a file's name cannot hold. */
static void ask_for_lesson_path(SpnWindow *window, const char *heading, const char *ending,
                                SpnPathFunc chosen)
{
    enum { MOST_CHARACTERS = 60 }; /* of up to four bytes, in a name of at most 255 */
    g_autofree char *title = spn_tex_plain(spn_lab_draft(window->lab)->lesson->title);
    g_autofree char *stem =
        g_utf8_substring(title, 0, MIN(g_utf8_strlen(title, -1), MOST_CHARACTERS));
    g_autoptr(GRegex) unfit = g_regex_new("[/\\\\:*?\"<>|\\s]+", 0, 0, NULL);
    g_autofree char *fit = g_strstrip(g_regex_replace_literal(unfit, stem, -1, 0, " ", 0, NULL));
    const char *visible = fit + strspn(fit, ". ");
    g_autofree char *name = g_strconcat(*visible ? visible : "lesson", ending, NULL);
    spn_dialog_save(GTK_WINDOW(window), heading, name, chosen);
}

void spn_files_save_lesson(SpnWindow *window)
{
    ask_for_lesson_path(window, "Save Lesson", ".json", save_lesson_to);
}

void spn_files_hand_out(SpnWindow *window)
{
    ask_for_lesson_path(window, "Export Handout", ".html", save_lesson_to);
}

void spn_files_export(SpnWindow *window, SpnSession *session, const char *path)
{
    const SpnLesson *lesson = spn_lab_state(window->lab)->lesson;
    if (lesson && spn_document_kind(path) == SPN_DOCUMENT_HTML) {
        spn_session_free(session);
        spn_transfer_save_lesson(window, lesson, path, false);
    } else {
        spn_transfer_save(window, session, path, false);
    }
}

static void save_to(GtkWindow *window, const char *path)
{
    spn_files_export(SPN_WINDOW(window), spn_lab_snapshot(SPN_WINDOW(window)->lab), path);
}

static void save_to_and_close(GtkWindow *window, const char *path)
{
    spn_transfer_save(SPN_WINDOW(window), spn_lab_snapshot(SPN_WINDOW(window)->lab), path, true);
}

char *spn_files_suggest_name(SpnWindow *window, const char *ending)
{
    const SpnLabState *state = spn_lab_state(window->lab);
    if (!state->path)
        return g_strconcat(state->scene && !state->altered ? state->scene : "spinodal", ending,
                           NULL);
    g_autofree char *name = g_filename_display_basename(state->path);
    char *dot = strrchr(name, '.');
    if (dot)
        *dot = '\0';
    return g_strconcat(name, ending, NULL);
}

static void ask_and_save(SpnWindow *window, SpnPathFunc save)
{
    g_autofree char *name = spn_files_suggest_name(window, ".json");
    spn_dialog_save(GTK_WINDOW(window), "Save Session", name, save);
}

/* A session that came out of a figure is not saved over that figure, nor one over a lesson that
 * has taken its file. */
static void save_in_place(SpnWindow *window, SpnPathFunc save)
{
    const char *path = spn_lab_state(window->lab)->path;
    if (path && spn_document_kind(path) == SPN_DOCUMENT_JSON &&
        !spn_transfer_holds_lesson(window, path))
        save(GTK_WINDOW(window), path);
    else
        ask_and_save(window, save);
}

static void save_lesson_in_place(SpnWindow *window, SpnPathFunc save)
{
    const char *path = spn_lesson_file_of_draft(window);
    if (path)
        save(GTK_WINDOW(window), path);
    else
        ask_for_lesson_path(window, "Save Lesson", ".json", save);
}

void spn_files_save(SpnWindow *window)
{
    if (window->editor && gtk_widget_get_visible(window->editor) &&
        spn_lab_draft(window->lab)->lesson->steps->len > 0)
        save_lesson_in_place(window, save_lesson_to);
    else
        save_in_place(window, save_to);
}

void spn_files_save_as(SpnWindow *window)
{
    ask_and_save(window, save_to);
}

SpnSession *spn_files_figure_session(SpnWindow *window)
{
    return spn_display_traits(spn_lab_display(window->lab)) & SPN_AT_CURSOR
               ? spn_lab_snapshot_at_cursor(window->lab)
               : spn_lab_snapshot(window->lab);
}

void spn_files_copy_figure(SpnWindow *window)
{
    spn_transfer_copy(window, spn_files_figure_session(window));
}

void spn_files_copy_command(SpnWindow *window)
{
    g_autofree char *command = spn_session_to_command_line(spn_lab_state(window->lab)->session);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(window)), command);
    spn_window_tell(window, "Copied the command line");
}

static gboolean on_drop(SpnWindow *window, const GValue *value)
{
    g_autofree char *path = g_file_get_path(g_value_get_object(value));
    if (path)
        spn_transfer_open(window, path);
    else
        spn_window_tell(window, "That file has no path on this computer");
    return path != NULL;
}

static void on_close_answer(void *window, const char *answer)
{
    if (g_str_equal(answer, "save"))
        save_in_place(SPN_WINDOW(window), save_to_and_close);
    if (g_str_equal(answer, "discard")) {
        spn_lab_set_unsaved(SPN_WINDOW(window)->lab, false);
        gtk_window_close(window); /* which asks about any that were put away */
    }
}

static void on_lesson_answer(void *window, const char *answer)
{
    SpnDraft *draft = spn_lab_draft(SPN_WINDOW(window)->lab);
    if (g_str_equal(answer, "save"))
        save_lesson_in_place(window, save_lesson_and_close);
    if (g_str_equal(answer, "discard")) {
        draft->saved_revision = draft->revision;
        gtk_window_close(window);
    }
}

static gboolean on_close_request(SpnWindow *window)
{
    if (spn_lab_draft_is_unsaved(window->lab)) {
        spn_dialog_unsaved(GTK_WINDOW(window), "Save Your Lesson?", on_lesson_answer);
        return true;
    }
    if (!spn_lab_state(window->lab)->unsaved)
        spn_lab_bring_back(window->lab);
    const bool unsaved = spn_lab_state(window->lab)->unsaved;
    if (unsaved)
        spn_dialog_unsaved(GTK_WINDOW(window), "Save the Kept Curves?", on_close_answer);
    return unsaved;
}

void spn_files_install(SpnWindow *window)
{
    spn_transfer_install(window);
    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), window);
    gtk_widget_add_controller(GTK_WIDGET(window), GTK_EVENT_CONTROLLER(target));
    g_signal_connect(window, "close-request", G_CALLBACK(on_close_request), NULL);
}
