/* One call at a time off the main thread. The call owns all it uses, so nobody waits for it. */
#pragma once

#include "core/base/cancel.h"

#include <glib.h>

typedef struct {
    /* In another thread. False means that it was cancelled. */
    bool (*work)(void *task, void *state, const SpnCancel *cancel);
    /* Back on the main thread, with the worker free again. `task` is NULL if it was cancelled. */
    void (*done)(void *task, void *owner);
    GDestroyNotify free_task;
    GDestroyNotify free_state;
} SpnWorkerKind;

typedef struct SpnWorker SpnWorker;

/* `state` lives from call to call, and is touched only by `work`. */
SpnWorker *spn_worker_new(const SpnWorkerKind *kind, void *state, void *owner);

/* Cancels the call in progress; `done` is not called again. */
void spn_worker_free(SpnWorker *worker);

/* Takes the task. The worker must be free. */
void spn_worker_run(SpnWorker *worker, void *task);

bool spn_worker_is_busy(const SpnWorker *worker);
void spn_worker_cancel(SpnWorker *worker);
