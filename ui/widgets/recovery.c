#include "ui/widgets/recovery.h"

#include "ui/document/document.h"
#include "ui/lab/worker.h"
#include "ui/widgets/desktop.h"
#include "ui/widgets/question.h"
#include "ui/widgets/window_private.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

/* A window's folder is locked for as long as its process lives. */
typedef struct {
    char *folder;
    int lock;
    GMutex writing;
} Store;

typedef struct {
    SpnWindow *window;
    Store *store;
    SpnWorker *worker; /* which owns the store */
    guint timer, inhibitor;
    bool soon, stored;
} Recovery;

typedef struct {
    SpnSession *session;
    SpnLesson *lesson;
} Unsaved;

static const char SESSION[] = "curves.json", LESSON[] = "lesson.json";

/* Takes the name. NULL if a living window holds that folder. */
static Store *claim(char *folder)
{
    const int lock = g_open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0)
        return g_memdup2(&(Store){folder, .lock = lock}, sizeof(Store));
    if (lock >= 0)
        close(lock);
    g_free(folder);
    return NULL;
}

static void release(void *data)
{
    Store *store = data;
    close(store->lock);
    g_mutex_clear(&store->writing);
    g_free(store->folder);
    g_free(store);
}

/* A write that comes later finds no folder. */
static void erase(Store *store)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) alone = g_mutex_locker_new(&store->writing);
    g_autoptr(GDir) folder = g_dir_open(store->folder, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        unlinkat(store->lock, name, 0);
    g_rmdir(store->folder);
}

static bool write_unsaved(void *task, void *state, G_GNUC_UNUSED const SpnCancel *cancel)
{
    const Unsaved *unsaved = task;
    Store *store = state;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) alone = g_mutex_locker_new(&store->writing);
    g_autofree char *session = g_build_filename(store->folder, SESSION, NULL),
                    *lesson = g_build_filename(store->folder, LESSON, NULL);
    if (unsaved->session)
        spn_document_save(unsaved->session, session, NULL);
    else
        g_unlink(session);
    if (unsaved->lesson)
        spn_document_save_lesson(unsaved->lesson, lesson, NULL);
    else
        g_unlink(lesson);
    return true;
}

static void on_written(G_GNUC_UNUSED void *task, G_GNUC_UNUSED void *owner)
{
}

static void free_unsaved(void *task)
{
    Unsaved *unsaved = task;
    spn_session_free(unsaved->session);
    g_clear_pointer(&unsaved->lesson, spn_lesson_unref);
    g_free(unsaved);
}

static gboolean on_due(void *data)
{
    Recovery *self = data;
    if (spn_worker_is_busy(self->worker))
        return G_SOURCE_CONTINUE;
    SpnLab *lab = self->window->lab;
    const SpnSession *session = spn_lab_unsaved_session(lab);
    const Unsaved unsaved = {
        session ? spn_session_copy(session) : NULL,
        spn_lab_draft_is_unsaved(lab) ? spn_lesson_copy(spn_lab_draft(lab)->lesson) : NULL};
    self->stored = unsaved.session || unsaved.lesson;
    self->timer = self->soon = false;
    spn_worker_run(self->worker, g_memdup2(&unsaved, sizeof unsaved));

    GtkApplication *application = gtk_window_get_application(GTK_WINDOW(self->window));
    if (self->stored && !self->inhibitor)
        self->inhibitor =
            gtk_application_inhibit(application, GTK_WINDOW(self->window),
                                    GTK_APPLICATION_INHIBIT_LOGOUT, "There is unsaved work");
    if (!self->stored && self->inhibitor) {
        gtk_application_uninhibit(application, self->inhibitor);
        self->inhibitor = 0;
    }
    return G_SOURCE_REMOVE;
}

static void schedule(Recovery *self, bool soon)
{
    SpnLab *lab = self->window->lab;
    if (self->soon || (self->timer && !soon) ||
        !(self->stored || spn_lab_unsaved_session(lab) || spn_lab_draft_is_unsaved(lab)))
        return;
    g_clear_handle_id(&self->timer, g_source_remove);
    self->timer = g_timeout_add(soon ? 500 : 30000, on_due, self);
    self->soon = soon;
}

static void on_edited(Recovery *self)
{
    schedule(self, true);
}

static void on_moved(Recovery *self)
{
    schedule(self, false);
}

static void on_closed(Recovery *self)
{
    g_signal_handlers_disconnect_by_data(self->window->lab, self);
    g_signal_handlers_disconnect_by_data(self->window, self);
    g_clear_handle_id(&self->timer, g_source_remove);
    erase(self->store);
    spn_worker_free(self->worker);
    g_free(self);
}

typedef struct {
    Recovery *recovery;
    Store *lost;
} Offer;

/* The files move to this window's own folder, and so are never without one. */
static void bring_back(Recovery *self, const Store *lost, const char *name)
{
    g_autofree char *path = g_build_filename(self->store->folder, name, NULL);
    SpnSession *session = NULL;
    g_autoptr(SpnLesson) lesson = NULL;
    if (renameat(lost->lock, name, self->store->lock, name) != 0 ||
        !spn_document_load(path, false, &session, &lesson, NULL))
        return;
    if (session) {
        spn_window_open_session(self->window, session, NULL, NULL);
        spn_lab_mark_unsaved(self->window->lab);
    } else {
        spn_lab_set_draft(self->window->lab, lesson);
        spn_lab_touch_draft(self->window->lab);
        g_action_group_activate_action(G_ACTION_GROUP(self->window), "edit-lesson", NULL);
    }
}

static void on_answer(void *data, const char *answer)
{
    g_autofree Offer *offer = data;
    if (g_str_equal(answer, "bring-back")) {
        bring_back(offer->recovery, offer->lost, SESSION);
        bring_back(offer->recovery, offer->lost, LESSON);
    }
    if (!g_str_equal(answer, "later"))
        erase(offer->lost);
    release(offer->lost);
}

/* One crash at a time. */
static void offer_lost_work(Recovery *self)
{
    static const SpnAnswer answers[] = {{"later", "_Later", NULL},
                                        {"discard", "_Discard", "destructive-action"},
                                        {"bring-back", "_Bring Back", "suggested-action"},
                                        {0}};
    g_autofree char *path = spn_state_path(NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        Store *lost = g_str_has_prefix(name, "unsaved-") ? claim(spn_state_path(name)) : NULL;
        if (!lost)
            continue;
        if (faccessat(lost->lock, SESSION, R_OK, 0) == 0 ||
            faccessat(lost->lock, LESSON, R_OK, 0) == 0) {
            spn_question_ask(GTK_WINDOW(self->window), "Bring Back Unsaved Work?",
                             "Spinodal ended with curves or a lesson that were not saved.", answers,
                             on_answer, g_memdup2(&(Offer){self, lost}, sizeof(Offer)));
            return;
        }
        erase(lost);
        release(lost);
    }
}

void spn_recovery_install(SpnWindow *window)
{
    static const SpnWorkerKind kind = {write_unsaved, on_written, free_unsaved, release};

    g_autofree char *parent = spn_state_path(NULL);
    g_mkdir_with_parents(parent, 0700);
    char *folder = spn_state_path("unsaved-XXXXXX");
    g_mkdtemp(folder);
    Store *store = claim(folder);
    if (!store)
        return;
    Recovery *self = g_new0(Recovery, 1);
    *self = (Recovery){window, store, .worker = spn_worker_new(&kind, store, self)};
    g_signal_connect_swapped(window->lab, "edited", G_CALLBACK(on_edited), self);
    g_signal_connect_swapped(window->lab, "moved", G_CALLBACK(on_moved), self);
    g_signal_connect_swapped(window, "unrealize", G_CALLBACK(on_closed), self);

    offer_lost_work(self);
}
