/* The user's control of the playback: pace, pause, replay and the cursor. */
#include "ui/lab/lab_private.h"

SpnPace spn_lab_pace(SpnLab *lab)
{
    return lab->clock.pace;
}

void spn_lab_set_pace(SpnLab *lab, SpnPace pace)
{
    lab->clock.pace = pace;
    spn_lab_commit(lab);
}

/* A figure or a step that was opened stops at its own move. Outside a lesson one can go on. */
static void pass_last_move(SpnLabState *state)
{
    const SpnStages stages = spn_state_stages(state);
    SpnDisplay *display = &state->session->display;
    if (state->lesson || spn_player_stage(&state->moves, stages) < stages.last)
        return;
    state->moves.stage = stages.last;
    display->at_move = display->from_move = 0;
}

void spn_lab_set_playing(SpnLab *lab, bool playing)
{
    SpnLabState *state = lab->state;
    if (spn_shows_moves(state->session)) {
        state->moves.paused = !playing;
        if (playing)
            pass_last_move(state);
        if (playing && !spn_player_is_playing(&state->moves, spn_state_stages(state)))
            state->moves.stage = 0;
        spn_lab_commit(lab);
        return;
    }
    SpnPlayback *playback = &state->playback;
    if (playing)
        playback->paused = false;
    else
        spn_playback_hold(playback, 0);
    if (playing && !spn_lab_is_playing(lab))
        spn_lab_replay(lab);
    else
        spn_lab_commit(lab);
}

bool spn_lab_step_move(SpnLab *lab, bool forwards)
{
    if (!spn_shows_moves(lab->state->session))
        return false;
    if (forwards)
        pass_last_move(lab->state);
    spn_player_step(&lab->state->moves, spn_state_stages(lab->state), forwards);
    spn_lab_commit(lab);
    return true;
}

void spn_lab_step(SpnLab *lab)
{
    if (spn_lab_step_move(lab, true))
        return;
    spn_playback_hold(&lab->state->playback, 1);
    spn_lab_commit(lab);
}

void spn_lab_replay(SpnLab *lab)
{
    SpnLabState *state = lab->state;
    if (spn_shows_moves(state->session)) {
        state->moves = (SpnMovePlayer){0};
        spn_lab_commit(lab);
        return;
    }
    if (state->settings.hands_on) {
        spn_lab_record_undo(lab, NULL);
        spn_lab_end_student(lab);
    }
    state->revisited = false;
    const int limit = state->playback.limit;
    state->playback = spn_playback_start(state->playback.first_paced);
    state->playback.limit = limit;
    spn_lab_follow_playback(lab);
    spn_lab_commit(lab);
}

void spn_lab_set_cursor(SpnLab *lab, SpnCursor cursor)
{
    const SpnLabProgress progress = spn_lab_progress(lab);
    if (lab->state->settings.hands_on && cursor.x != lab->cursor.x)
        cursor.direction = cursor.x > lab->cursor.x ? SPN_UP : SPN_DOWN;
    if (!lab->state->settings.hands_on && progress.revealed < progress.length &&
        cursor.run == lab->cursor.run && !spn_shows_moves(lab->state->session))
        spn_playback_hold(&lab->state->playback, 0);
    lab->cursor = cursor;
    const double top =
        lab->state->settings.hands_on ? spn_lab_experiment(lab)->alpha.to : SPN_MAX_ALPHA;
    lab->cursor.x = CLAMP(cursor.x, 0, top);
    /* If the playback has not reached this alpha in this direction, take the other direction. */
    const int step = spn_schedule_reached(spn_lab_experiment(lab), progress.revealed,
                                          cursor.direction, cursor.x);
    if (!lab->state->settings.hands_on && step >= 0)
        lab->cursor.direction = spn_schedule_step(spn_lab_experiment(lab), step).direction;
    /* No setting has changed, so "edited" is not emitted. */
    spn_lab_start_clock(lab);
    lab->only_cursor = !lab->state->settings.hands_on && !progress.playing;
    g_signal_emit_by_name(lab, "moved");
    lab->only_cursor = false;
}

bool spn_lab_only_cursor_moved(SpnLab *lab)
{
    return lab->only_cursor;
}

void spn_lab_place_student(SpnLab *lab, SpnStart start)
{
    if (!lab->state->settings.hands_on ||
        (start == SPN_START_TEACHER && spn_labels_are_random(spn_lab_experiment(lab)->noise)))
        return;
    spn_hands_on_place(lab, start);
    lab->state->playback.steps_due = 1;
    spn_lab_commit(lab);
}
