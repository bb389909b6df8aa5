/* Trains the hands-on student off the main thread, in batches short enough to follow a slider. */
#include "core/experiment/run/hands_on_student.h"
#include "ui/lab/lab_private.h"
#include "ui/lab/worker.h"

#include <math.h>

enum { BATCHES_PER_SECOND = 30 };

/* The student gets the sweeps of this many steps a second, at the normal pace. */
static const double STEPS_PER_SECOND = 4;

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
    SpnLab *lab = owner;
    Batch *batch = task;
    /* Grow with care: a resting student is far cheaper than one that is falling. */
    const double fitting = batch->step.sweeps / (batch->seconds * BATCHES_PER_SECOND);
    lab->student->affordable_sweeps = fmin(fitting, 2.0 * batch->step.sweeps);
    spn_trail_extend(spn_session_current(lab->state->session)->trail, &batch->point,
                     batch->details);
    g_signal_emit_by_name(lab, "moved");
}

static void free_batch(void *task)
{
    Batch *batch = task;
    for (SpnDetail detail = 0; detail < SPN_DETAIL_COUNT; detail++)
        g_free(batch->details[detail]);
    g_free(batch);
}

/* It is made on the first call. */
static SpnHandsOn *student_of(SpnLab *lab)
{
    static const SpnWorkerKind kind = {run_batch, on_batch_done, free_batch,
                                       (GDestroyNotify)spn_hands_on_student_free};
    if (!lab->student) {
        const SpnCurve *curve = spn_session_current(lab->state->session);
        lab->student = g_new0(SpnHandsOn, 1);
        lab->student->worker =
            spn_worker_new(&kind, spn_hands_on_student_new(&curve->experiment), lab);
    }
    return lab->student;
}

void spn_hands_on_free(SpnHandsOn *hands_on)
{
    spn_worker_free(hands_on->worker);
    g_free(hands_on);
}

void spn_lab_advance_student(SpnLab *lab)
{
    SpnPlayback *playback = &lab->state->playback;
    if (playback->paused && playback->steps_due < 1)
        return;
    SpnHandsOn *hands_on = student_of(lab);
    const gint64 now = g_get_monotonic_time();
    const double since_last = (double)(now - hands_on->last_start) / G_USEC_PER_SEC;
    if (spn_worker_is_busy(hands_on->worker) || since_last < 0.9 / BATCHES_PER_SECOND)
        return;

    const SpnExperiment *experiment = &spn_session_current(lab->state->session)->experiment;
    const double sweeps = experiment->sweeps * STEPS_PER_SECOND * spn_pace_speed(lab->clock.pace) /
                          BATCHES_PER_SECOND;
    Batch *batch = g_new0(Batch, 1);
    batch->step = hands_on->next;
    batch->step.alpha = lab->cursor.x;
    batch->step.temperature = experiment->temperature.to;
    /* A student that was just placed is shown before it has had time to leave. */
    const double most = batch->step.place ? 0 : fmin(sweeps, hands_on->affordable_sweeps);
    batch->step.sweeps = (int)fmax(2, most);
    hands_on->next.place = false;
    hands_on->last_start = now;
    spn_worker_run(hands_on->worker, batch);
    playback->steps_due = 0;
}

void spn_hands_on_place(SpnLab *lab, SpnStart start)
{
    student_of(lab)->next = (SpnHandsOnStep){.place = true, .start = start};
}
