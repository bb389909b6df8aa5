/* The passing of time: playback, the cursor that follows it, and the living student. */
#include "core/analysis/hysteresis.h"
#include "ui/lab/lab_private.h"

#include <math.h>

enum { TICK_MS = 15, QUIET_REDRAW_US = 150000 };

/* For so long after an edit, the clock looks more often for the first point. */
enum { EAGER_TICK_MS = 2, EAGER_US = 100000 };

/* The living student trains as fast as the playback shows the runs train. */
static const double STEPS_PER_SECOND = 4;

void spn_lab_follow_playback(SpnLab *lab)
{
    const SpnExperiment *experiment = spn_lab_experiment(lab);
    const int last = MIN(lab->state->playback.revealed, spn_schedule_length(experiment)) - 1;
    const SpnStep step = spn_schedule_step(experiment, MAX(last, 0));
    lab->cursor.x = step.x;
    lab->cursor.direction = step.direction;

    const SpnLabProgress progress = spn_lab_progress(lab);
    const double pointed_out = spn_lab_display(lab)->at_x;
    if (progress.revealed >= progress.length && !isnan(pointed_out) && !lab->state->altered) {
        lab->cursor.x = pointed_out;
        lab->cursor.direction = spn_lab_display(lab)->at_direction;
    } else if (progress.revealed >= progress.length &&
               (!lab->state->lesson || lab->state->altered)) {
        const SpnSolvedCurve curve = spn_lab_curve(lab);
        const SpnStep best = spn_most_informative_step(&curve);
        lab->cursor.x = best.x;
        lab->cursor.direction = best.direction;
    }
}

static void on_student_moved(const SpnTrailPoint *point, void *owner)
{
    SpnLab *lab = owner;
    spn_trail_extend(lab->state->session->trail, point);
    g_signal_emit_by_name(lab, "moved");
}

SpnHandsOn *spn_lab_student(SpnLab *lab)
{
    if (!lab->student)
        lab->student = spn_hands_on_new(spn_lab_experiment(lab), on_student_moved, lab);
    return lab->student;
}

static void advance_student(SpnLab *lab)
{
    const SpnExperiment *experiment = spn_lab_experiment(lab);
    SpnPlayback *playback = &lab->state->playback;
    const double sweeps =
        experiment->sweeps * STEPS_PER_SECOND * spn_pace_speed(lab->pace) / SPN_BATCHES_PER_SECOND;
    if ((!playback->paused || playback->steps_due >= 1) &&
        spn_hands_on_advance(spn_lab_student(lab), lab->cursor.x, experiment->temperature.to,
                             sweeps))
        playback->steps_due = 0;
}

static bool advance_playback(SpnLab *lab, double seconds)
{
    SpnLabState *state = lab->state;
    if (!spn_playback_advance(&state->playback, state->session, lab->pace, seconds))
        return false;
    spn_lab_follow_playback(lab);
    return true;
}

/* A rough run goes before the curve that it stands for. */
static void serve_jobs(SpnLab *lab)
{
    const SpnSession *session = lab->state->session;
    const int count = (int)session->curves->len;
    const bool roughing =
        lab->rough && spn_results_progress(spn_session_current(lab->rough)->results) < 1;
    g_autoptr(SpnSession) instead = roughing ? spn_session_copy(session) : NULL;
    if (instead)
        g_ptr_array_insert(instead->curves, count - 1,
                           spn_curve_copy(spn_session_current(lab->rough)));
    spn_jobs_serve(lab->jobs, instead ? instead : session, count - lab->state->hands_on);
}

static bool is_held(const SpnPlayback *playback)
{
    return playback->paused && playback->steps_due < 1;
}

bool spn_lab_needs_clock(SpnLab *lab)
{
    const SpnLabState *state = lab->state;
    return !is_held(&state->playback) &&
           (state->hands_on || !spn_jobs_wait(lab->jobs, 0) ||
            state->playback.revealed < spn_playback_length(&state->playback, state->session));
}

/* Jobs start here and not at each edit, so that a flurry of edits comes down to the last. */
static gboolean on_tick(void *data)
{
    SpnLab *lab = data;
    SpnLabState *state = lab->state;
    const gint64 now = g_get_monotonic_time();
    const double seconds = (double)(now - lab->last_tick) / G_USEC_PER_SEC;
    lab->last_tick = now;

    g_autoptr(GError) error = NULL;
    if (!is_held(&state->playback) && !spn_jobs_check(lab->jobs, state->session, &error)) {
        spn_playback_hold(&state->playback, 0);
        spn_lab_refuse(lab, error->message);
    }
    serve_jobs(lab);
    bool moved = false;
    if (state->hands_on)
        advance_student(lab);
    else
        moved = advance_playback(lab, seconds);
    spn_jobs_set_paused(lab->jobs, is_held(&state->playback));

    const bool going_on = spn_lab_needs_clock(lab);
    const bool eager =
        !state->hands_on && state->playback.revealed == 0 && now - lab->wound < EAGER_US;
    g_clear_handle_id(&lab->clock, g_source_remove);
    if (going_on)
        lab->clock = g_timeout_add(eager ? EAGER_TICK_MS : TICK_MS, on_tick, lab);
    const double progress = spn_jobs_progress(lab->jobs);
    if (progress < 1 && !is_held(&state->playback))
        spn_forecast_update(&lab->forecast, (double)now / G_USEC_PER_SEC, progress);
    else
        lab->forecast = (SpnForecast){0};
    const bool more_runs =
        progress != lab->progress_drawn && now - lab->last_move > QUIET_REDRAW_US;
    if (moved || more_runs || going_on != lab->going_on) {
        lab->going_on = going_on;
        lab->progress_drawn = progress;
        lab->last_move = now;
        g_signal_emit_by_name(lab, "moved");
    }
    return G_SOURCE_REMOVE;
}

void spn_lab_start_clock(SpnLab *lab)
{
    lab->going_on = spn_lab_needs_clock(lab);
    lab->wound = g_get_monotonic_time();
    if (!lab->clock)
        lab->last_tick = lab->wound;
    /* The next tick comes before the next frame, so that new runs go on while that is painted. */
    g_clear_handle_id(&lab->clock, g_source_remove);
    lab->clock = g_timeout_add(0, on_tick, lab);
}

SpnLabProgress spn_lab_progress(SpnLab *lab)
{
    const SpnLabState *state = lab->state;
    SpnLabProgress progress = {
        .revealed = state->playback.revealed,
        .length = spn_playback_length(&state->playback, state->session),
        .computed = spn_jobs_progress(lab->jobs),
        .forecast = lab->forecast,
        .busy = lab->clock || spn_theory_workers_is_busy(lab->theory),
    };
    progress.playing = !state->playback.paused && spn_lab_needs_clock(lab);
    return progress;
}
