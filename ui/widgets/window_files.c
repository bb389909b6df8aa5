#include "ui/widgets/window_files.h"

#include "core/experiment/session/jobs.h"
#include "core/io/command_line.h"
#include "core/io/csv/data.h"
#include "core/io/lesson_json.h"
#include "ui/document/document.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/window_private.h"

#include <string.h>

typedef struct {
    SpnSession *session; /* to write, or as read */
    SpnLesson *lesson;   /* likewise */
    SpnData *data;       /* as read */
    char *path;          /* NULL for the clipboard */
    GdkTexture *picture;
    int revision;
    bool then_close;
} Transfer;

static void free_transfer(void *data)
{
    Transfer *transfer = data;
    g_clear_pointer(&transfer->session, spn_session_free);
    g_clear_pointer(&transfer->lesson, spn_lesson_unref);
    g_clear_pointer(&transfer->data, spn_data_free);
    g_clear_object(&transfer->picture);
    g_free(transfer->path);
    g_free(transfer);
}

static bool make_picture(Transfer *transfer, GError **error)
{
    g_autoptr(SpnShelf) shelf = spn_shelf_new();
    g_autoptr(GBytes) png = spn_document_render(transfer->session, shelf, SPN_PNG, error);
    transfer->picture = png ? gdk_texture_new_from_bytes(png, error) : NULL;
    return transfer->picture;
}

/* A handout needs the runs of steps that have not been shown yet. They are computed on copies,
 * since the window may be at work on the same. */
static void write_lesson(const Transfer *transfer, GError **error)
{
    g_autoptr(SpnLesson) own = spn_lesson_new(transfer->lesson->title);
    const bool handout = spn_document_kind(transfer->path) == SPN_DOCUMENT_HTML;
    if (handout) {
        char *json = spn_lesson_to_json(transfer->lesson);
        g_autoptr(GBytes) text = g_bytes_new_take(json, strlen(json));
        spn_lesson_unref(own);
        if (!(own = spn_lesson_from_json(text, error)))
            return;
    }
    g_autoptr(GPtrArray) simulations = spn_lesson_simulations(own);
    for (guint i = 0; i < simulations->len; i++) {
        g_autoptr(SpnJobs) jobs = spn_jobs_new(0, true);
        spn_jobs_serve(jobs, simulations->pdata[i], 1);
        while (!spn_jobs_wait(jobs, 1))
            continue;
    }
    spn_document_save_lesson(handout ? own : transfer->lesson, transfer->path, error);
}

static void read_file(Transfer *transfer, GError **error)
{
    if (g_regex_match_simple("\\.(csv|tsv|txt|dat)$", transfer->path,
                             G_REGEX_CASELESS | G_REGEX_RAW, 0))
        transfer->data = spn_data_open(transfer->path, error);
    else
        spn_document_load(transfer->path, false, &transfer->session, &transfer->lesson, error);
}

static void transfer_in_thread(GTask *task, G_GNUC_UNUSED void *window, void *data,
                               G_GNUC_UNUSED GCancellable *cancellable)
{
    Transfer *transfer = data;
    GError *error = NULL;
    if (transfer->lesson)
        write_lesson(transfer, &error);
    else if (!transfer->session)
        read_file(transfer, &error);
    else if (transfer->path)
        spn_document_save(transfer->session, transfer->path, &error);
    else
        make_picture(transfer, &error);
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_boolean(task, true);
}

/* The application is held, so that closing the window cannot cut a write short. */
static void start(SpnWindow *window, Transfer transfer, GAsyncReadyCallback done)
{
    GApplication *application = G_APPLICATION(gtk_window_get_application(GTK_WINDOW(window)));
    g_application_hold(application);
    transfer.revision = transfer.lesson ? spn_lab_draft(window->lab)->revision
                                        : spn_lab_desk(window->lab)->revision;
    g_autoptr(GTask) task = g_task_new(window, NULL, done, application);
    g_task_set_task_data(task, g_memdup2(&transfer, sizeof transfer), free_transfer);
    g_task_run_in_thread(task, transfer_in_thread);
}

/* NULL if it failed, which is then reported, or if the window has gone. */
static Transfer *finish(SpnWindow *window, GAsyncResult *task, GApplication *application,
                        const char *heading)
{
    g_autoptr(GError) error = NULL;
    const bool done = g_task_propagate_boolean(G_TASK(task), &error);
    const bool window_open = gtk_widget_get_realized(GTK_WIDGET(window));
    g_autofree char *message = done ? NULL : spn_window_spell(error->message);
    if (!done && window_open)
        spn_dialog_error(GTK_WINDOW(window), heading, message);
    else if (!done)
        g_printerr("spinodal: %s\n", message);
    g_application_release(application);
    return done && window_open ? g_task_get_task_data(G_TASK(task)) : NULL;
}

static void on_opened(GObject *source, GAsyncResult *task, void *application)
{
    SpnWindow *window = SPN_WINDOW(source);
    Transfer *transfer = finish(window, task, application, "Could Not Open the File");
    if (transfer && transfer->data)
        spn_lab_add_data(window->lab, g_steal_pointer(&transfer->data));
    else if (transfer && transfer->lesson)
        spn_window_give_lesson(window, transfer->lesson, 0);
    else if (transfer)
        spn_window_open_session(window, g_steal_pointer(&transfer->session), NULL, transfer->path);
}

static void on_written(GObject *source, GAsyncResult *task, void *application)
{
    SpnWindow *window = SPN_WINDOW(source);
    const Transfer *transfer = finish(window, task, application, "Could Not Write the File");
    if (!transfer)
        return;
    const bool saved = spn_document_kind(transfer->path) == SPN_DOCUMENT_JSON;
    if (saved && transfer->lesson) {
        spn_lab_draft(window->lab)->saved_revision = transfer->revision;
        g_signal_emit_by_name(window->lab, "edited");
    } else if (saved) {
        spn_lab_mark_saved(window->lab, transfer->path, transfer->revision);
    }
    const GPtrArray *losses = transfer->session ? transfer->session->remarks : NULL;
    const char *loss = losses && losses->len > 0 ? losses->pdata[0] : NULL;
    g_autofree char *name = g_filename_display_basename(transfer->path);
    g_autofree char *message =
        g_strdup_printf("Saved “%s”%s%s", name, loss ? ", but " : "", loss ? loss : "");
    spn_window_tell(window, message);
    if (transfer->then_close)
        gtk_window_close(GTK_WINDOW(window));
}

static void on_copied(GObject *source, GAsyncResult *task, void *application)
{
    SpnWindow *window = SPN_WINDOW(source);
    const Transfer *transfer = finish(window, task, application, "Could Not Copy the Figure");
    if (!transfer)
        return;
    gdk_clipboard_set_texture(gtk_widget_get_clipboard(GTK_WIDGET(window)), transfer->picture);
    spn_window_tell(window, "Copied the figure");
}

static void open_path(SpnWindow *window, const char *path)
{
    start(window, (Transfer){.path = g_strdup(path)}, on_opened);
}

void spn_files_open(SpnWindow *window)
{
    spn_dialog_open(GTK_WINDOW(window), (SpnPathFunc)open_path);
}

static void start_lesson(SpnWindow *window, const SpnLesson *lesson, const char *path,
                         bool then_close)
{
    if (spn_document_kind(path) == SPN_DOCUMENT_HTML)
        spn_window_tell(window, "Computing the handout…");
    start(window,
          (Transfer){
              .lesson = spn_lesson_copy(lesson), .path = g_strdup(path), .then_close = then_close},
          on_written);
}

static void save_lesson_to(GtkWindow *window, const char *path)
{
    start_lesson(SPN_WINDOW(window), spn_lab_draft(SPN_WINDOW(window)->lab)->lesson, path, false);
}

static void save_lesson_and_close(GtkWindow *window, const char *path)
{
    start_lesson(SPN_WINDOW(window), spn_lab_draft(SPN_WINDOW(window)->lab)->lesson, path, true);
}

void spn_files_save_lesson(SpnWindow *window)
{
    spn_dialog_save(GTK_WINDOW(window), "Save Lesson", "lesson.json", save_lesson_to);
}

void spn_files_hand_out(SpnWindow *window)
{
    spn_dialog_save(GTK_WINDOW(window), "Export Handout", "lesson.html", save_lesson_to);
}

void spn_files_export(SpnWindow *window, SpnSession *session, const char *path)
{
    const SpnLesson *lesson = spn_lab_desk(window->lab)->lesson;
    if (lesson && spn_document_kind(path) == SPN_DOCUMENT_HTML) {
        spn_session_free(session);
        start_lesson(window, lesson, path, false);
    } else {
        start(window, (Transfer){.session = session, .path = g_strdup(path)}, on_written);
    }
}

static void save_to(GtkWindow *window, const char *path)
{
    spn_files_export(SPN_WINDOW(window), spn_lab_snapshot(SPN_WINDOW(window)->lab), path);
}

static void save_to_and_close(GtkWindow *window, const char *path)
{
    SpnSession *session = spn_lab_snapshot(SPN_WINDOW(window)->lab);
    start(SPN_WINDOW(window),
          (Transfer){.session = session, .path = g_strdup(path), .then_close = true}, on_written);
}

char *spn_files_suggest_name(SpnWindow *window, const char *ending)
{
    const SpnDesk *desk = spn_lab_desk(window->lab);
    if (!desk->path)
        return g_strconcat(desk->scene && !desk->altered ? desk->scene : "spinodal", ending, NULL);
    g_autofree char *name = g_filename_display_basename(desk->path);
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

/* A session that came out of a figure is not saved over that figure. */
static void save_in_place(SpnWindow *window, SpnPathFunc save)
{
    const char *path = spn_lab_desk(window->lab)->path;
    if (path && spn_document_kind(path) == SPN_DOCUMENT_JSON)
        save(GTK_WINDOW(window), path);
    else
        ask_and_save(window, save);
}

void spn_files_save(SpnWindow *window)
{
    save_in_place(window, save_to);
}

void spn_files_save_as(SpnWindow *window)
{
    ask_and_save(window, save_to);
}

SpnSession *spn_files_figure_session(SpnWindow *window)
{
    SpnSession *session = spn_lab_snapshot(window->lab);
    const SpnCursor cursor = spn_lab_context(window->lab).cursor;
    if (spn_display_traits(&session->display) & SPN_AT_CURSOR) {
        session->display.at_x = cursor.x;
        session->display.at_direction = cursor.direction == SPN_DOWN ? SPN_DOWN : SPN_UP;
        session->display.at_run = cursor.run;
    }
    return session;
}

void spn_files_copy(SpnWindow *window, SpnSession *session)
{
    start(window, (Transfer){.session = session}, on_copied);
}

void spn_files_copy_figure(SpnWindow *window)
{
    spn_files_copy(window, spn_files_figure_session(window));
}

void spn_files_copy_command(SpnWindow *window)
{
    g_autofree char *command = spn_session_to_command_line(spn_lab_desk(window->lab)->session);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(window)), command);
    spn_window_tell(window, "Copied the command line");
}

static gboolean on_drop(SpnWindow *window, const GValue *value)
{
    g_autofree char *path = g_file_get_path(g_value_get_object(value));
    if (path)
        open_path(window, path);
    else
        spn_window_tell(window, "That file has no path on this computer");
    return path != NULL;
}

static void on_close_answer(void *window, const char *answer)
{
    if (g_str_equal(answer, "save"))
        save_in_place(SPN_WINDOW(window), save_to_and_close);
    else if (g_str_equal(answer, "discard"))
        gtk_window_destroy(window);
}

static void on_lesson_answer(void *window, const char *answer)
{
    SpnDraft *draft = spn_lab_draft(SPN_WINDOW(window)->lab);
    if (g_str_equal(answer, "save"))
        spn_dialog_save(window, "Save Lesson", "lesson.json", save_lesson_and_close);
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
    if (!spn_lab_desk(window->lab)->unsaved)
        spn_lab_bring_back(window->lab);
    const bool unsaved = spn_lab_desk(window->lab)->unsaved;
    if (unsaved)
        spn_dialog_unsaved(GTK_WINDOW(window), "Save the Kept Curves?", on_close_answer);
    return unsaved;
}

void spn_files_install(SpnWindow *window)
{
    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), window);
    gtk_widget_add_controller(GTK_WIDGET(window), GTK_EVENT_CONTROLLER(target));
    g_signal_connect(window, "close-request", G_CALLBACK(on_close_request), NULL);
}
