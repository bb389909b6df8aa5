#include "ui/widgets/window/transfer.h"

#include "core/io/session_json.h"
#include "core/session/jobs.h"
#include "ui/document/document.h"
#include "ui/document/overwrite.h"
#include "ui/widgets/dialogs/data_dialog.h"
#include "ui/widgets/dialogs/dialogs.h"
#include "ui/widgets/dialogs/recent_files.h"
#include "ui/widgets/window/lesson_file.h"
#include "ui/widgets/window/window_private.h"

#include <string.h>

/* A file that the window has opened or written. Writes to it are queued. */
typedef struct {
    SpnTarget *target;
    GQueue writes; /* Transfer; the first is under way, and alone uses the target */
    bool holds_lesson;
} KnownFile;

typedef struct Transfer Transfer;

struct Transfer {
    SpnWindow *window;
    GApplication *application;
    void (*done)(Transfer *transfer); /* after a success, if the window is still open */
    const char *failure;              /* the heading of an error */
    SpnSession *session;              /* to write, or as read */
    SpnLesson *lesson;                /* likewise */
    SpnDataTable *table;              /* as read */
    char *path;                       /* NULL for the clipboard */
    KnownFile *file;                  /* for a write */
    SpnFileStamp stamp;               /* of the file when it was read, or asked about */
    GdkTexture *picture;
    int revision;
    bool then_close;
};

static void free_known_file(void *data)
{
    KnownFile *file = data;
    spn_target_free(file->target);
    g_free(file);
}

/* A new path always comes from the file chooser, which has already asked about replacing it. */
static KnownFile *know_file(SpnWindow *window, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    for (guint i = 0; i < window->files->len; i++) {
        KnownFile *file = window->files->pdata[i];
        g_autofree char *other = g_canonicalize_filename(file->target->path, NULL);
        if (g_str_equal(other, absolute))
            return file;
    }
    KnownFile *file = g_new0(KnownFile, 1);
    file->target = spn_target_new(path, SPN_PROTECT_EXPERIMENT);
    file->target->is_open = true;
    g_ptr_array_add(window->files, file);
    return file;
}

static void note_opened(SpnWindow *window, const char *path, SpnFileStamp stamp, bool lesson)
{
    spn_recent_files_add(path);
    KnownFile *file = know_file(window, path);
    if (file->writes.length > 0)
        return;
    if (!spn_file_stamp_equal(stamp, file->target->stamp))
        spn_lesson_file_forget(window, path);
    file->holds_lesson = lesson;
    file->target->stamp = stamp;
    file->target->protection = SPN_PROTECT_ALL;
}

/* The application is held, so that closing the window cannot cut a write short. */
static Transfer *new_transfer(SpnWindow *window, Transfer transfer)
{
    transfer.window = g_object_ref(window);
    transfer.application = G_APPLICATION(gtk_window_get_application(GTK_WINDOW(window)));
    g_application_hold(transfer.application);
    transfer.revision = transfer.lesson ? spn_lab_draft(window->lab)->revision
                                        : spn_lab_state(window->lab)->revision;
    return g_memdup2(&transfer, sizeof transfer);
}

static void free_transfer(Transfer *transfer)
{
    g_clear_pointer(&transfer->session, spn_session_free);
    g_clear_pointer(&transfer->lesson, spn_lesson_unref);
    g_clear_pointer(&transfer->table, spn_data_table_free);
    g_clear_object(&transfer->picture);
    g_object_unref(transfer->window);
    g_application_release(transfer->application);
    g_free(transfer->path);
    g_free(transfer);
}

static bool make_picture(Transfer *transfer, GError **error)
{
    g_autoptr(SpnSolutionCache) solutions = spn_solution_cache_new();
    g_autoptr(GBytes) png = spn_document_render(transfer->session, solutions, SPN_PNG, error);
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
    spn_overwrite_save(transfer->file->target,
                       &(SpnContents){.lesson = handout ? own : transfer->lesson}, error);
}

static void read_file(Transfer *transfer, GError **error)
{
    transfer->stamp = spn_file_stamp(transfer->path);
    if (g_regex_match_simple("\\.(csv|tsv|txt|dat)$", transfer->path,
                             G_REGEX_CASELESS | G_REGEX_RAW, 0))
        transfer->table = spn_data_table_open(transfer->path, error);
    else
        spn_document_load(transfer->path, false, &transfer->session, &transfer->lesson, error);
}

static void transfer_in_thread(GTask *task, G_GNUC_UNUSED void *source, void *data,
                               G_GNUC_UNUSED GCancellable *cancellable)
{
    Transfer *transfer = data;
    GError *error = NULL;
    if (transfer->lesson)
        write_lesson(transfer, &error);
    else if (!transfer->session)
        read_file(transfer, &error);
    else if (transfer->path)
        spn_overwrite_save(transfer->file->target, &(SpnContents){.session = transfer->session},
                           &error);
    else
        make_picture(transfer, &error);
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_boolean(task, true);
}

static void on_returned(GObject *source, GAsyncResult *task, void *data);

/* The task owns nothing: the pool's thread may be the last to let go of it, and must not be the one
 * to free a window. */
static void start(Transfer *transfer)
{
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_returned, transfer);
    g_task_set_task_data(task, transfer, NULL);
    g_task_run_in_thread(task, transfer_in_thread);
}

static void end(Transfer *transfer)
{
    GQueue *writes = transfer->file ? &transfer->file->writes : NULL;
    if (writes && g_queue_remove(writes, transfer) && writes->length > 0)
        start(g_queue_peek_head(writes));
    free_transfer(transfer);
}

static void on_loss_answer(void *data, const char *answer)
{
    Transfer *transfer = data;
    if (g_str_equal(answer, "replace")) {
        transfer->file->target->protection = SPN_PROTECT_NOTHING;
        transfer->file->target->stamp = transfer->stamp;
        start(transfer);
        return;
    }
    if (g_str_equal(answer, "save-as"))
        g_action_group_activate_action(G_ACTION_GROUP(transfer->window),
                                       spn_document_kind(transfer->path) != SPN_DOCUMENT_JSON
                                           ? "export"
                                       : transfer->lesson ? "save-lesson"
                                                          : "save-as",
                                       NULL);
    end(transfer);
}

static void ask_about_loss(Transfer *transfer, const GError *loss)
{
    static const SpnAnswer answers[] = {{"cancel", "_Cancel", NULL},
                                        {"replace", "_Replace", "destructive-action"},
                                        {"save-as", "_Save As…", "suggested-action"},
                                        {0}};
    g_autofree char *message =
        g_strdup_printf("%s. Save under another name to keep both.", loss->message);
    transfer->stamp = spn_file_stamp(transfer->path);
    spn_question_ask(GTK_WINDOW(transfer->window),
                     loss->code == SPN_LOSS_OF_CHANGES ? "Replace the Changed File?"
                                                       : "Replace the Saved Results?",
                     message, answers, on_loss_answer, transfer);
}

static void on_returned(G_GNUC_UNUSED GObject *source, GAsyncResult *task, void *data)
{
    Transfer *transfer = data;
    g_autoptr(GError) error = NULL;
    const bool done = g_task_propagate_boolean(G_TASK(task), &error);
    const bool window_open = gtk_widget_get_realized(GTK_WIDGET(transfer->window));
    if (!done && window_open && error->domain == SPN_LOSS) {
        ask_about_loss(transfer, error);
        return;
    }
    g_autofree char *message = done ? NULL : spn_window_spell(error->message);
    if (done && window_open)
        transfer->done(transfer);
    else if (window_open)
        spn_dialog_error(GTK_WINDOW(transfer->window), transfer->failure, message);
    else if (!done)
        g_printerr("spinodal: %s\n", message);
    end(transfer);
}

static void on_opened(Transfer *transfer)
{
    SpnWindow *window = transfer->window;
    if (transfer->table) {
        spn_data_dialog_offer(window, g_steal_pointer(&transfer->table));
        return;
    }
    note_opened(window, transfer->path, transfer->stamp, transfer->lesson != NULL);
    if (transfer->lesson)
        spn_lesson_file_give(window, transfer->lesson, transfer->path);
    else
        spn_window_open_session(window, g_steal_pointer(&transfer->session), NULL, transfer->path);
}

static void note_saved(const Transfer *transfer)
{
    SpnWindow *window = transfer->window;
    SpnDraft *draft = spn_lab_draft(window->lab);
    spn_recent_files_add(transfer->path);
    transfer->file->holds_lesson = transfer->lesson != NULL;
    const bool was_of_draft = spn_lesson_file_forget(window, transfer->path);
    if (!transfer->lesson) {
        spn_lab_mark_saved(window->lab, transfer->path, transfer->revision);
        if (was_of_draft)
            spn_lab_touch_draft(window->lab);
    } else if (transfer->revision >= draft->saved_revision) { /* or another draft has begun */
        draft->saved_revision = transfer->revision;
        spn_lesson_file_set_draft(window, transfer->path);
        g_signal_emit_by_name(window->lab, "edited");
    }
}

static void on_written(Transfer *transfer)
{
    SpnWindow *window = transfer->window;
    /* From now on the file is the window's own, unless it still holds what was opened. */
    SpnProtection *protection = &transfer->file->target->protection;
    *protection = *protection == SPN_PROTECT_ALL ? SPN_PROTECT_ALL : SPN_PROTECT_CURVES;
    const bool saved = spn_document_kind(transfer->path) == SPN_DOCUMENT_JSON;
    if (saved)
        note_saved(transfer);
    const GPtrArray *losses = transfer->session ? transfer->session->remarks : NULL;
    const char *loss = losses && losses->len > 0 ? losses->pdata[0] : NULL;
    g_autofree char *name = g_filename_display_basename(transfer->path);
    g_autofree char *message =
        g_strdup_printf("Saved “%s”%s%s", name, loss ? ", but " : "", loss ? loss : "");
    spn_window_tell(window, message);
    if (transfer->then_close)
        gtk_window_close(GTK_WINDOW(window));
}

static void on_copied(Transfer *transfer)
{
    gdk_clipboard_set_texture(gtk_widget_get_clipboard(GTK_WIDGET(transfer->window)),
                              transfer->picture);
    spn_window_tell(transfer->window, "Copied the figure");
}

static void queue_write(SpnWindow *window, Transfer transfer)
{
    transfer.done = on_written;
    transfer.failure = "Could Not Write the File";
    transfer.file = know_file(window, transfer.path);
    GQueue *writes = &transfer.file->writes;
    g_queue_push_tail(writes, new_transfer(window, transfer));
    if (writes->length == 1)
        start(g_queue_peek_head(writes));
}

void spn_transfer_install(SpnWindow *window)
{
    window->files = g_ptr_array_new_with_free_func(free_known_file);
    const char *path = spn_lab_state(window->lab)->path;
    if (path)
        note_opened(window, path, spn_file_stamp(path), false);
}

void spn_transfer_start_with_lesson(SpnWindow *window, const SpnLesson *lesson, const char *path)
{
    note_opened(window, path, spn_file_stamp(path), true);
    spn_lesson_file_give(window, lesson, path);
}

bool spn_transfer_holds_lesson(SpnWindow *window, const char *path)
{
    return know_file(window, path)->holds_lesson;
}

void spn_transfer_open(SpnWindow *window, const char *path)
{
    start(new_transfer(window, (Transfer){.done = on_opened,
                                          .failure = "Could Not Open the File",
                                          .path = g_strdup(path)}));
}

void spn_transfer_save_lesson(SpnWindow *window, const SpnLesson *lesson, const char *path,
                              bool then_close)
{
    if (spn_document_kind(path) == SPN_DOCUMENT_HTML)
        spn_window_tell(window, "Computing the handout…");
    queue_write(window, (Transfer){.lesson = spn_lesson_copy(lesson),
                                   .path = g_strdup(path),
                                   .then_close = then_close});
}

void spn_transfer_copy(SpnWindow *window, SpnSession *session)
{
    start(new_transfer(
        window,
        (Transfer){.done = on_copied, .failure = "Could Not Copy the Figure", .session = session}));
}

void spn_transfer_save(SpnWindow *window, SpnSession *session, const char *path, bool then_close)
{
    queue_write(window,
                (Transfer){.session = session, .path = g_strdup(path), .then_close = then_close});
}
