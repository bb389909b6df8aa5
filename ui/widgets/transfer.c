#include "ui/widgets/transfer.h"

#include "core/experiment/session/jobs.h"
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

void spn_transfer_open(SpnWindow *window, const char *path)
{
    start(window, (Transfer){.path = g_strdup(path)}, on_opened);
}

void spn_transfer_save_lesson(SpnWindow *window, const SpnLesson *lesson, const char *path,
                              bool then_close)
{
    if (spn_document_kind(path) == SPN_DOCUMENT_HTML)
        spn_window_tell(window, "Computing the handout…");
    start(window,
          (Transfer){
              .lesson = spn_lesson_copy(lesson), .path = g_strdup(path), .then_close = then_close},
          on_written);
}

void spn_transfer_copy(SpnWindow *window, SpnSession *session)
{
    start(window, (Transfer){.session = session}, on_copied);
}

void spn_transfer_save(SpnWindow *window, SpnSession *session, const char *path, bool then_close)
{
    start(window, (Transfer){.session = session, .path = g_strdup(path), .then_close = then_close},
          on_written);
}
