/* The clock of the lab. It starts jobs, and advances the playback or the hands-on student. */
#include "core/analysis/hysteresis.h"
#include "core/protocols/transition/plan.h"
#include "ui/lab/lab_private.h"

#include <math.h>

enum { TICK_MS = 15, PROGRESS_REDRAW_US = 150000 };

/* Just after an edit the clock ticks faster, so that the first point is shown sooner. */
enum { EAGER_TICK_MS = 2, EAGER_US = 100000 };

/* At the instant pace, single moves pass this much faster than at the normal one. */
static const double FASTEST_MOVES = 300;

void spn_lab_follow_playback(SpnLab *lab)
{
    const SpnExperiment *experiment = spn_lab_experiment(lab);
    if (spn_shows_moves(lab->state->session)) {
        const double at_x = spn_lab_display(lab)->at_x;
        if (!lab->state->altered)
            lab->cursor.x = isnan(at_x) ? spn_moves_default_x(experiment) : at_x;
        return;
    }
    const int last = MIN(lab->state->playback.revealed, spn_schedule_length(experiment)) - 1;
    const SpnStep step = spn_schedule_step(experiment, MAX(last, 0));
    lab->cursor.x = step.x;
    lab->cursor.direction = step.direction;

    const SpnLabProgress progress = spn_lab_progress(lab);
    const double at_x = spn_lab_display(lab)->at_x;
    if (progress.revealed >= progress.length && !isnan(at_x) && !lab->state->altered) {
        lab->cursor.x = at_x;
        lab->cursor.direction = spn_lab_display(lab)->at_direction;
    } else if (progress.revealed >= progress.length &&
               (!lab->state->lesson || lab->state->altered ||
                spn_lab_display(lab)->panels.count > 1)) {
        const SpnSolvedCurve curve = spn_lab_curve(lab);
        const SpnStep best = spn_most_informative_step(&curve);
        lab->cursor.x = best.x;
        lab->cursor.direction = best.direction;
    }
}

static bool advance_playback(SpnLab *lab, double seconds)
{
    SpnLabState *state = lab->state;
    if (!spn_playback_advance(&state->playback, state->session, lab->clock.pace, seconds))
        return false;
    spn_lab_follow_playback(lab);
    return true;
}

/* The views beside this one show the runs as far as they have come. */
static bool advance_moves(SpnLab *lab, double seconds)
{
    SpnLabState *state = lab->state;
    const bool revealed =
        !state->settings.hands_on &&
        spn_playback_advance(&state->playback, state->session, SPN_PACE_INSTANT, seconds);
    const double speed = fmin(spn_pace_speed(lab->clock.pace), FASTEST_MOVES);
    return spn_player_advance(&state->moves, spn_state_stages(state), speed, seconds) || revealed;
}

/* Once the step that is shown is computed, the rest of the lesson is: first the earlier steps, the
 * nearest first, and then the later ones. So going back finds a finished picture. NULL if there is
 * none to compute now. */
static const SpnSession *step_to_finish(const SpnLab *lab)
{
    const SpnLabState *state = lab->state;
    if (!state->lesson || state->settings.recentrings_left > 0 ||
        (!state->settings.hands_on && !spn_session_is_computed(state->session)))
        return NULL;
    for (guint turn = 0; turn < state->lesson->steps->len; turn++) {
        const SpnLessonStep *step =
            spn_lesson_step(state->lesson, turn <= state->step ? state->step - turn : turn);
        if (step->slider != SPN_HANDLE_STUDENT && !spn_session_is_computed(step->session) &&
            spn_jobs_check(lab->jobs, step->session, NULL))
            return step->session;
    }
    return NULL;
}

/* An unfinished preview is computed before the current curve. */
static void serve_jobs(SpnLab *lab)
{
    const SpnSession *other = step_to_finish(lab);
    SpnSession session = other ? *other : *lab->state->session;
    lab->clock.on_other_step = other != NULL;
    const int count = (int)session.curves->len;
    g_autoptr(GPtrArray) curves = g_ptr_array_new();
    g_ptr_array_extend(curves, session.curves, NULL, NULL);
    if (lab->preview && spn_results_progress(lab->preview->results) < 1)
        g_ptr_array_insert(curves, count - 1, lab->preview);
    session.curves = curves;
    spn_jobs_serve(lab->jobs, &session, count - (lab->state->settings.hands_on && !other));
}

/* Repeats each landscape of a planned measurement that lies too far from its own result. */
static void recentre(SpnLab *lab)
{
    SpnLabState *state = lab->state;
    const GPtrArray *curves = state->session->curves;
    g_autoptr(GPtrArray) planned = g_ptr_array_new();
    for (guint i = spn_state_kept_count(state); i < curves->len; i++)
        g_ptr_array_add(planned, curves->pdata[i]);
    if (!spn_measurement_recentre(&(SpnSession){.curves = planned})) {
        state->settings.recentrings_left = 0;
        return;
    }
    state->settings.recentrings_left--;
    state->playback = spn_playback_start(state->playback.first_paced);
    serve_jobs(lab);
    g_signal_emit_by_name(lab, "edited");
}

static bool is_held(const SpnPlayback *playback)
{
    return playback->paused && playback->steps_due < 1;
}

/* Beside the view of single moves, the hands-on student pauses when they do. */
static bool is_training(const SpnLabState *state)
{
    return state->settings.hands_on &&
           (!spn_shows_moves(state->session) || state->playback.steps_due >= 1 ||
            spn_player_is_playing(&state->moves, spn_state_stages(state)));
}

/* The work on a lesson's other steps is not shown. */
static double computed_share(SpnLab *lab)
{
    return lab->clock.on_other_step ? 1 : spn_jobs_progress(lab->jobs);
}

bool spn_lab_is_playing(SpnLab *lab)
{
    const SpnLabState *state = lab->state;
    if (spn_shows_moves(state->session) &&
        spn_player_is_playing(&state->moves, spn_state_stages(state)))
        return true;
    return !is_held(&state->playback) &&
           (is_training(state) || state->settings.recentrings_left > 0 ||
            !(lab->clock.on_other_step || spn_jobs_wait(lab->jobs, 0)) ||
            (!state->settings.hands_on &&
             state->playback.revealed < spn_playback_length(&state->playback, state->session)));
}

/* Jobs start here and not at each edit, so that of many quick edits only the last is run. */
static gboolean on_tick(void *data)
{
    SpnLab *lab = data;
    SpnLabState *state = lab->state;
    const gint64 now = g_get_monotonic_time();
    const double seconds = (double)(now - lab->clock.last_tick) / G_USEC_PER_SEC;
    lab->clock.last_tick = now;

    g_autoptr(GError) error = NULL;
    if (!is_held(&state->playback) && !spn_jobs_check(lab->jobs, state->session, &error)) {
        spn_playback_hold(&state->playback, 0);
        spn_lab_refuse(lab, error->message);
    }
    serve_jobs(lab);
    if (state->settings.recentrings_left > 0 && !is_held(&state->playback) &&
        spn_jobs_wait(lab->jobs, 0))
        recentre(lab);
    bool moved = false;
    if (spn_shows_moves(state->session))
        moved = advance_moves(lab, seconds);
    else if (!state->settings.hands_on)
        moved = advance_playback(lab, seconds);
    if (is_training(state))
        spn_lab_advance_student(lab);
    const bool running = spn_lab_is_playing(lab);
    if (state->lesson && !running) /* its runs may have ended during this tick */
        serve_jobs(lab);
    spn_jobs_set_paused(lab->jobs, is_held(&state->playback) && !lab->clock.on_other_step);

    const bool eager = !state->settings.hands_on && state->playback.revealed == 0 &&
                       now - lab->clock.started < EAGER_US;
    g_clear_handle_id(&lab->clock.source, g_source_remove);
    if (running || lab->clock.on_other_step)
        lab->clock.source = g_timeout_add(eager ? EAGER_TICK_MS : TICK_MS, on_tick, lab);
    const double progress = computed_share(lab);
    if (progress < 1 && !is_held(&state->playback))
        spn_forecast_update(&lab->clock.forecast, (double)now / G_USEC_PER_SEC, progress);
    else
        lab->clock.forecast = (SpnForecast){0};
    const bool more_runs =
        progress != lab->clock.progress_drawn && now - lab->clock.last_redraw > PROGRESS_REDRAW_US;
    if (moved || more_runs || running != lab->clock.running_drawn) {
        lab->clock.running_drawn = running;
        lab->clock.progress_drawn = progress;
        lab->clock.last_redraw = now;
        g_signal_emit_by_name(lab, "moved");
    }
    return G_SOURCE_REMOVE;
}

void spn_lab_start_clock(SpnLab *lab)
{
    lab->clock.on_other_step = lab->clock.on_other_step && step_to_finish(lab);
    lab->clock.running_drawn = spn_lab_is_playing(lab);
    lab->clock.started = g_get_monotonic_time();
    if (!lab->clock.source)
        lab->clock.last_tick = lab->clock.started;
    /* The next tick comes before the next frame, so that new runs go on while that is painted. */
    g_clear_handle_id(&lab->clock.source, g_source_remove);
    lab->clock.source = g_timeout_add(0, on_tick, lab);
}

SpnLabProgress spn_lab_progress(SpnLab *lab)
{
    const SpnLabState *state = lab->state;
    SpnLabProgress progress = {
        .revealed = state->playback.revealed,
        .length = spn_playback_length(&state->playback, state->session),
        .computed = computed_share(lab),
        .forecast = lab->clock.forecast,
        .busy = lab->clock.source || spn_theory_workers_is_busy(lab->theory),
    };
    progress.playing = !state->playback.paused && spn_lab_is_playing(lab);
    if (spn_shows_moves(state->session))
        progress.playing = spn_player_is_playing(&state->moves, spn_state_stages(state));
    return progress;
}
