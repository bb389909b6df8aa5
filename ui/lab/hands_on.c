#include "ui/lab/hands_on.h"

#include "ui/lab/worker.h"

#include <math.h>

typedef struct {
    SpnHandsOnStep step;
    SpnTrailPoint point;
    float *details[SPN_DETAIL_COUNT];
    double seconds;
} Batch;

struct SpnHandsOn {
    SpnWorker *worker;
    SpnHandsOnStep next;
    double affordable_sweeps;
    gint64 last_start;
    SpnStudentMoved *moved;
    void *owner;
};

static bool run_batch(void *task, void *student, const SpnCancel *cancel)
{
    Batch *batch = task;
    const gint64 start = g_get_monotonic_time();
    const bool done =
        spn_hands_on_student_advance(student, &batch->step, cancel, &batch->point, batch->details);
    batch->seconds = (double)(g_get_monotonic_time() - start + 1) / G_USEC_PER_SEC;
    return done;
}

static void on_batch_done(void *task, void *owner)
{
    SpnHandsOn *self = owner;
    Batch *batch = task;
    /* Grow with care: a resting student is far cheaper than one that is falling. */
    const double fitting = batch->step.sweeps / (batch->seconds * SPN_BATCHES_PER_SECOND);
    self->affordable_sweeps = fmin(fitting, 2.0 * batch->step.sweeps);
    self->moved(&batch->point, batch->details, self->owner);
}

static void free_batch(void *task)
{
    Batch *batch = task;
    for (SpnDetail detail = 0; detail < SPN_DETAIL_COUNT; detail++)
        g_free(batch->details[detail]);
    g_free(batch);
}

SpnHandsOn *spn_hands_on_new(const SpnExperiment *experiment, SpnStudentMoved *moved, void *owner)
{
    static const SpnWorkerKind kind = {run_batch, on_batch_done, free_batch,
                                       (GDestroyNotify)spn_hands_on_student_free};
    SpnHandsOn *self = g_new0(SpnHandsOn, 1);
    self->worker = spn_worker_new(&kind, spn_hands_on_student_new(experiment), self);
    self->moved = moved;
    self->owner = owner;
    return self;
}

void spn_hands_on_free(SpnHandsOn *hands_on)
{
    spn_worker_free(hands_on->worker);
    g_free(hands_on);
}

bool spn_hands_on_advance(SpnHandsOn *hands_on, double alpha, double temperature, double sweeps)
{
    const gint64 now = g_get_monotonic_time();
    const double since_last = (double)(now - hands_on->last_start) / G_USEC_PER_SEC;
    if (spn_worker_is_busy(hands_on->worker) || since_last < 0.9 / SPN_BATCHES_PER_SECOND)
        return false;

    Batch *batch = g_new0(Batch, 1);
    batch->step = hands_on->next;
    batch->step.alpha = alpha;
    batch->step.temperature = temperature;
    /* A student that was just placed is shown before it has had time to leave. */
    const double most = batch->step.place ? 0 : fmin(sweeps, hands_on->affordable_sweeps);
    batch->step.sweeps = (int)fmax(2, most);
    hands_on->next.place = false;
    hands_on->last_start = now;
    spn_worker_run(hands_on->worker, batch);
    return true;
}

void spn_hands_on_place(SpnHandsOn *hands_on, SpnStart start)
{
    hands_on->next.place = true;
    hands_on->next.start = start;
}
