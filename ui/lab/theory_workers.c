#include "ui/lab/theory_workers.h"

static void show(SpnTheorist *self, SpnNeed need, SpnPrediction *prediction)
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
    struct SpnTheoryHand *hand = owner;
    SpnTheorist *self = hand->theorist;
    hand->task = NULL;
    if (prediction)
        spn_solution_cache_add(self->solutions, prediction);
    if (prediction && hand->for_current)
        show(self, (SpnNeed)(hand - self->hands), prediction);
    self->finished(self->owner);
}

SpnTheorist *spn_theorist_new(void (*finished)(void *owner), void *owner)
{
    static const SpnWorkerKind kind = {solve, on_solved, spn_prediction_unref,
                                       (GDestroyNotify)spn_theory_cache_free};
    SpnTheorist *self = g_new(SpnTheorist, 1);
    *self = (SpnTheorist){spn_solution_cache_new(), .finished = finished, .owner = owner};
    for (struct SpnTheoryHand *hand = self->hands; hand < self->hands + SPN_NEED_COUNT; hand++)
        *hand = (struct SpnTheoryHand){
            self, .worker = spn_worker_new(&kind, spn_theory_cache_new(), hand)};
    return self;
}

void spn_theorist_forget(SpnTheorist *theorist)
{
    for (SpnNeed need = 0; need < SPN_NEED_COUNT; need++) {
        show(theorist, need, NULL);
        theorist->hands[need].for_current = false;
    }
}

void spn_theorist_free(SpnTheorist *theorist)
{
    spn_theorist_forget(theorist);
    for (SpnNeed need = 0; need < SPN_NEED_COUNT; need++)
        spn_worker_free(theorist->hands[need].worker);
    spn_solution_cache_free(theorist->solutions);
    g_free(theorist);
}

/* Returns whether the solution cache has it. */
static bool request(SpnTheorist *self, SpnNeed need, const SpnCurve *curve, bool is_current)
{
    struct SpnTheoryHand *hand = &self->hands[need];
    SpnPrediction *own = spn_solution_cache_find(self->solutions, &curve->experiment, need);
    if (own && is_current)
        show(self, need, own);
    if (!own && !hand->task) {
        SpnPrediction *task = spn_prediction_new(&curve->experiment, need);
        hand->task = task;
        hand->for_current = is_current;
        spn_worker_run(hand->worker, task);
    }
    return own != NULL;
}

/* A curve in hand is never cancelled: in a steady drag none would ever be finished. */
void spn_theorist_serve(SpnTheorist *theorist, const SpnSession *session, bool hold_diagram)
{
    const SpnCurve *current = spn_session_current(session);
    theorist->up_to_date = request(theorist, SPN_NEED_CURVES, current, true);
    for (int i = (int)session->curves->len - 2; i >= 0; i--)
        request(theorist, SPN_NEED_CURVES, session->curves->pdata[i], false);

    for (SpnNeed need = SPN_NEED_PHASES; need < SPN_NEED_COUNT; need++) {
        struct SpnTheoryHand *diagrams = &theorist->hands[need];
        if (diagrams->task && !spn_prediction_answers(diagrams->task, &current->experiment)) {
            diagrams->for_current = false;
            spn_worker_cancel(diagrams->worker);
        }
        /* The phase diagram is among the linked views. */
        if (!hold_diagram &&
            (need == SPN_NEED_PHASES || spn_display_needs(&session->display, need)))
            request(theorist, need, current, true);
    }
}

bool spn_theorist_is_busy(const SpnTheorist *theorist)
{
    bool busy = false;
    for (SpnNeed need = 0; need < SPN_NEED_COUNT; need++)
        busy |= theorist->hands[need].task != NULL;
    return busy;
}
