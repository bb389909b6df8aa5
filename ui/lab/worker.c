#include "ui/lab/worker.h"

#include <gio/gio.h>

struct SpnWorker {
    const SpnWorkerKind *kind;
    void *state;
    void *owner; /* NULL once it has let go */
    void *task;  /* NULL while free */
    SpnCancel cancel;
};

SpnWorker *spn_worker_new(const SpnWorkerKind *kind, void *state, void *owner)
{
    SpnWorker *worker = g_new0(SpnWorker, 1);
    worker->kind = kind;
    worker->state = state;
    worker->owner = owner;
    return worker;
}

void spn_worker_free(SpnWorker *worker)
{
    if (worker->task) {
        worker->owner = NULL;
        spn_worker_cancel(worker);
        return;
    }
    worker->kind->free_state(worker->state);
    g_free(worker);
}

static void work_in_thread(GTask *call, G_GNUC_UNUSED void *source, void *data,
                           G_GNUC_UNUSED GCancellable *cancellable)
{
    SpnWorker *worker = data;
    g_task_return_boolean(call, worker->kind->work(worker->task, worker->state, &worker->cancel));
}

static void on_returned(G_GNUC_UNUSED GObject *source, GAsyncResult *call, void *data)
{
    SpnWorker *worker = data;
    const SpnWorkerKind *kind = worker->kind;
    void *task = g_steal_pointer(&worker->task);
    const bool finished = g_task_propagate_boolean(G_TASK(call), NULL);
    if (worker->owner)
        kind->done(finished ? task : NULL, worker->owner);
    else
        spn_worker_free(worker);
    kind->free_task(task);
}

void spn_worker_run(SpnWorker *worker, void *task)
{
    g_return_if_fail(!worker->task);
    worker->task = task;
    atomic_store(&worker->cancel.raised, false);
    g_autoptr(GTask) call = g_task_new(NULL, NULL, on_returned, worker);
    g_task_set_task_data(call, worker, NULL);
    g_task_run_in_thread(call, work_in_thread);
}

bool spn_worker_is_busy(const SpnWorker *worker)
{
    return worker->task != NULL;
}

void spn_worker_cancel(SpnWorker *worker)
{
    spn_cancel_raise(&worker->cancel);
}
