#include "ui/lab/theory_workers.h"

static void show(SpnTheoryWorkers *self, SpnNeed need, SpnPrediction *prediction)
{
    if (prediction)
        g_atomic_rc_box_acquire(prediction);
    g_clear_pointer(&self->shown[need], spn_prediction_unref);
    self->shown[need] = prediction;
}

static bool solve(void *prediction, void *cache, const SpnCancel *cancel)
{
    return spn_prediction_solve(prediction, cache, cancel);
}

static void on_solved(void *prediction, void *owner)
{
    struct SpnTheorySlot *slot = owner;
    SpnTheoryWorkers *self = slot->workers;
    slot->task = NULL;
    if (prediction)
        spn_solution_cache_add(self->solutions, prediction);
    if (prediction && slot->for_current)
        show(self, (SpnNeed)(slot - self->slots), prediction);
    self->finished(self->owner);
}

SpnTheoryWorkers *spn_theory_workers_new(void (*finished)(void *owner), void *owner)
{
    static const SpnWorkerKind kind = {solve, on_solved, spn_prediction_unref,
                                       (GDestroyNotify)spn_theory_cache_free};
    SpnTheoryWorkers *self = g_new(SpnTheoryWorkers, 1);
    *self = (SpnTheoryWorkers){spn_solution_cache_new(), .finished = finished, .owner = owner};
    for (struct SpnTheorySlot *slot = self->slots; slot < self->slots + SPN_NEED_COUNT; slot++)
        *slot = (struct SpnTheorySlot){
            self, .worker = spn_worker_new(&kind, spn_theory_cache_new(), slot)};
    return self;
}

void spn_theory_workers_forget(SpnTheoryWorkers *workers)
{
    for (SpnNeed need = 0; need < SPN_NEED_COUNT; need++) {
        show(workers, need, NULL);
        workers->slots[need].for_current = false;
    }
}

void spn_theory_workers_free(SpnTheoryWorkers *workers)
{
    spn_theory_workers_forget(workers);
    for (SpnNeed need = 0; need < SPN_NEED_COUNT; need++)
        spn_worker_free(workers->slots[need].worker);
    spn_solution_cache_free(workers->solutions);
    g_free(workers);
}

/* Returns whether the solution cache has it. */
static bool request(SpnTheoryWorkers *self, SpnNeed need, const SpnCurve *curve, bool is_current)
{
    struct SpnTheorySlot *slot = &self->slots[need];
    SpnPrediction *own = spn_solution_cache_find(self->solutions, &curve->experiment, need);
    if (own && is_current)
        show(self, need, own);
    if (!own && !slot->task) {
        SpnPrediction *task = spn_prediction_new(&curve->experiment, need);
        slot->task = task;
        slot->for_current = is_current;
        spn_worker_run(slot->worker, task);
    }
    return own != NULL;
}

/* A curve that is being solved is never cancelled, or during a drag none would ever finish. */
void spn_theory_workers_serve(SpnTheoryWorkers *workers, const SpnSession *session,
                              bool hold_diagram)
{
    const SpnCurve *current = spn_session_current(session);
    workers->up_to_date = request(workers, SPN_NEED_CURVES, current, true);
    for (int i = (int)session->curves->len - 2; i >= 0; i--)
        request(workers, SPN_NEED_CURVES, session->curves->pdata[i], false);

    for (SpnNeed need = SPN_NEED_PHASES; need < SPN_NEED_COUNT; need++) {
        struct SpnTheorySlot *diagrams = &workers->slots[need];
        if (diagrams->task && !spn_prediction_answers(diagrams->task, &current->experiment)) {
            diagrams->for_current = false;
            spn_worker_cancel(diagrams->worker);
        }
        /* The phase diagram is among the linked views. */
        if (!hold_diagram &&
            (need == SPN_NEED_PHASES || spn_display_needs(&session->display, need)))
            request(workers, need, current, true);
    }
}

bool spn_theory_workers_is_busy(const SpnTheoryWorkers *workers)
{
    bool busy = false;
    for (SpnNeed need = 0; need < SPN_NEED_COUNT; need++)
        busy |= workers->slots[need].task != NULL;
    return busy;
}
