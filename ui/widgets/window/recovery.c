#include "ui/widgets/window/recovery.h"

#include "ui/document/document.h"
#include "ui/document/recovery_folder.h"
#include "ui/lab/worker.h"
#include "ui/widgets/dialogs/dialogs.h"
#include "ui/widgets/window/desktop.h"
#include "ui/widgets/window/window_private.h"

typedef struct {
    SpnWindow *window;
    SpnRecoveryFolder *folder;
    SpnWorker *worker; /* which owns the folder */
    guint timer, inhibitor;
    bool soon, stored;
    bool failing; /* the last write failed, and the user has been told */
} Recovery;

typedef struct {
    GArray *copies; /* SpnRecoveryCopy, owned */
    GError *error;
} Unsaved;

static void clear_copy(void *data)
{
    SpnRecoveryCopy *copy = data;
    spn_session_free(copy->session);
    g_clear_pointer(&copy->lesson, spn_lesson_unref);
}

static Unsaved *copy_unsaved(SpnLab *lab)
{
    GArray *copies = g_array_new(FALSE, FALSE, sizeof(SpnRecoveryCopy));
    g_array_set_clear_func(copies, clear_copy);
    g_autoptr(GPtrArray) states = spn_lab_unsaved_states(lab);
    for (guint i = 0; i < states->len; i++) {
        const SpnLabState *state = states->pdata[i];
        const SpnRecoveryCopy copy = {spn_session_copy(state->session), .number = state->opened_at};
        g_array_append_val(copies, copy);
    }
    if (spn_lab_draft_is_unsaved(lab)) {
        const SpnRecoveryCopy copy = {.lesson = spn_lesson_copy(spn_lab_draft(lab)->lesson)};
        g_array_append_val(copies, copy);
    }
    return g_memdup2(&(Unsaved){copies, NULL}, sizeof(Unsaved));
}

static void free_unsaved(void *task)
{
    Unsaved *unsaved = task;
    g_array_unref(unsaved->copies);
    g_clear_error(&unsaved->error);
    g_free(unsaved);
}

static bool write_unsaved(void *task, void *folder, G_GNUC_UNUSED const SpnCancel *cancel)
{
    Unsaved *unsaved = task;
    spn_recovery_folder_write(folder, unsaved->copies, &unsaved->error);
    return true;
}

static gboolean on_due(void *data)
{
    Recovery *self = data;
    if (spn_worker_is_busy(self->worker))
        return G_SOURCE_CONTINUE;
    Unsaved *unsaved = copy_unsaved(self->window->lab);
    self->stored = unsaved->copies->len > 0;
    self->timer = self->soon = false;
    spn_worker_run(self->worker, unsaved);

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
        !(self->stored || spn_lab_state(lab)->unsaved || spn_lab_can_bring_back(lab) ||
          spn_lab_draft_is_unsaved(lab)))
        return;
    g_clear_handle_id(&self->timer, g_source_remove);
    self->timer = g_timeout_add(soon ? 500 : 30000, on_due, self);
    self->soon = soon;
}

static void on_written(void *task, void *owner)
{
    Recovery *self = owner;
    const GError *error = ((const Unsaved *)task)->error;
    if (error && !self->failing) {
        g_autofree char *message =
            g_strdup_printf("Unsaved work would not survive a crash: %s", error->message);
        spn_window_tell(self->window, message);
    }
    self->failing = error != NULL;
    if (error)
        schedule(self, false);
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
    spn_recovery_folder_erase(self->folder);
    spn_worker_free(self->worker);
    g_free(self);
}

typedef struct {
    Recovery *recovery;
    SpnRecoveryFolder *lost;
} Offer;

/* A file is moved to this window's folder only after it has been opened, so that its work is on
 * disk at all times. Returns whether it was moved. */
static bool bring_back_file(Recovery *self, const char *path, GString *faults)
{
    SpnLab *lab = self->window->lab;
    SpnSession *session = NULL;
    g_autoptr(SpnLesson) lesson = NULL;
    g_autoptr(GError) error = NULL;
    if (!spn_document_load(path, false, &session, &lesson, &error)) {
        g_string_append_printf(faults, "%s\n\n", error->message);
        return false;
    }
    if (session) {
        spn_window_open_session(self->window, session, NULL, NULL);
        spn_lab_set_unsaved(lab, true);
    } else {
        spn_lab_set_draft(lab, lesson);
        spn_lab_touch_draft(lab);
        g_action_group_activate_action(G_ACTION_GROUP(self->window), "edit-lesson", NULL);
    }
    const SpnRecoveryCopy copy = {.lesson = lesson, .number = spn_lab_state(lab)->opened_at};
    return spn_recovery_folder_adopt(self->folder, path, copy);
}

/* Returns whether the lost folder is no longer needed. */
static bool bring_back(Recovery *self, const SpnRecoveryFolder *lost)
{
    g_autoptr(GPtrArray) paths = spn_recovery_folder_list(lost);
    g_autoptr(GString) faults = g_string_new("");
    bool moved = true;
    for (guint i = 0; i < paths->len; i++)
        moved &= bring_back_file(self, paths->pdata[i], faults);
    if (faults->len > 0)
        spn_dialog_error(GTK_WINDOW(self->window), "Could Not Bring Everything Back",
                         g_string_append(faults, "It stays there until you discard it.")->str);
    return moved;
}

static void on_answer(void *data, const char *answer)
{
    g_autofree Offer *offer = data;
    if (g_str_equal(answer, "discard") ||
        (g_str_equal(answer, "bring-back") && bring_back(offer->recovery, offer->lost)))
        spn_recovery_folder_erase(offer->lost);
    spn_recovery_folder_free(offer->lost);
}

void spn_recovery_install(SpnWindow *window)
{
    static const SpnWorkerKind kind = {write_unsaved, on_written, free_unsaved,
                                       (GDestroyNotify)spn_recovery_folder_free};
    static const SpnAnswer answers[] = {{"later", "_Later", NULL},
                                        {"discard", "_Discard", "destructive-action"},
                                        {"bring-back", "_Bring Back", "suggested-action"},
                                        {0}};

    g_autofree char *parent = spn_user_state_path(NULL);
    SpnRecoveryFolder *folder = spn_recovery_folder_new(parent);
    Recovery *self = g_new0(Recovery, 1);
    *self = (Recovery){window, folder, .worker = spn_worker_new(&kind, folder, self)};
    g_signal_connect_swapped(window->lab, "edited", G_CALLBACK(on_edited), self);
    g_signal_connect_swapped(window->lab, "moved", G_CALLBACK(on_moved), self);
    g_signal_connect_swapped(window, "unrealize", G_CALLBACK(on_closed), self);

    /* Only one lost folder is offered at each start. */
    SpnRecoveryFolder *lost = spn_recovery_folder_find_lost(parent);
    if (lost)
        spn_question_ask(GTK_WINDOW(window), "Bring Back Unsaved Work?",
                         "Spinodal ended with curves or a lesson that were not saved.", answers,
                         on_answer, g_memdup2(&(Offer){self, lost}, sizeof(Offer)));
}
