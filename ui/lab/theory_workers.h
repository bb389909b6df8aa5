/* Fills a solution cache with the theory of a session's curves, off the main thread. Curves and
 * phase diagrams have a worker each, so a curve never queues behind a diagram or a run. */
#pragma once

#include "core/session/solution_cache.h"
#include "ui/lab/worker.h"

typedef struct SpnTheoryWorkers SpnTheoryWorkers;

struct SpnTheoryWorkers {
    SpnSolutionCache *solutions;
    /* The current curve's theory or, until that is solved, the last one, so that nothing flickers.
     */
    SpnPrediction *shown[SPN_NEED_COUNT];
    bool up_to_date; /* the theory curves in `shown` belong to the current experiment */

    struct SpnTheorySlot {
        SpnTheoryWorkers *workers;
        SpnWorker *worker;
        const SpnPrediction *task;
        bool for_current;
    } slots[SPN_NEED_COUNT];
    void (*finished)(void *owner);
    void *owner;
};

/* `finished` is called on the main thread whenever a worker is free to be served again. */
SpnTheoryWorkers *spn_theory_workers_new(void (*finished)(void *owner), void *owner);
void spn_theory_workers_free(SpnTheoryWorkers *workers);

/* Starts solving what the session lacks. With `hold_diagram`, no new diagram is requested. */
void spn_theory_workers_serve(SpnTheoryWorkers *workers, const SpnSession *session,
                              bool hold_diagram);

/* Clears `shown`. Call when another session is opened. */
void spn_theory_workers_forget(SpnTheoryWorkers *workers);

bool spn_theory_workers_is_busy(const SpnTheoryWorkers *workers);
