/* Presenting a lesson, and writing one. */
#include "ui/lab/lab_private.h"

#include <math.h>

static void show_step(SpnLab *lab, SpnLesson *lesson, guint index, bool finished)
{
    const SpnLessonStep *step = spn_lesson_step(lesson, index);
    const SpnCue cue = spn_lesson_cue(lesson, index);
    SpnLabState *state = spn_lab_new_state(lab, spn_session_copy(step->session));
    state->lesson = g_atomic_rc_box_acquire(lesson);
    state->step = index;
    state->answered = state->revisited = finished;
    state->settings.range = SPN_RANGE_OF_SCENE;
    state->playback = spn_playback_start(cue.first);
    state->playback.limit = cue.until;
    state->playback.revealed =
        finished ? spn_playback_available(&state->playback, state->session)
                 : MIN(cue.from, spn_playback_length(&state->playback, state->session));
    if (finished)
        state->playback.steps_due = INFINITY;
    state->moves = (SpnMovePlayer){finished ? INFINITY : 0, spn_state_stages(state).slow};
    const bool hands_on =
        step->slider == SPN_HANDLE_STUDENT && spn_suits_hands_on(&state->settings.requested, NULL);
    if (hands_on) {
        state->settings.hands_on = true;
        g_array_set_size(spn_session_trail(state->session), 0);
        spn_curve_forget_runs(spn_session_current(state->session));
    }
    spn_lab_take_state(lab, state, lab->state->lesson != lesson || lab->state->unsaved);
    const double at = step->session->display.at_x;
    if (hands_on)
        spn_lab_set_cursor(lab,
                           (SpnCursor){.x = isnan(at) ? state->settings.requested.alpha.from : at});
}

void spn_lab_give_lesson(SpnLab *lab, const SpnLesson *lesson, guint step)
{
    g_autoptr(SpnLesson) copy = spn_lesson_copy(lesson);
    show_step(lab, copy, step, lesson == lab->state->lesson && step < lab->state->step);
}

void spn_lab_leave_lesson(SpnLab *lab)
{
    SpnSession *session = spn_lab_snapshot_at_cursor(lab);
    const SpnDisplay shown = session->display;
    session->title[0] = session->caption[0] = '\0';
    session->display = spn_display_default();
    session->display.panels = shown.panels;
    session->display.log_axes = shown.log_axes;
    spn_lab_open(lab, session, NULL, NULL);
}

void spn_lab_turn_lesson(SpnLab *lab, bool forwards)
{
    SpnLabState *state = lab->state;
    if (forwards && spn_shows_moves(state->session) && spn_state_stages(state).slow &&
        spn_player_step(&state->moves, spn_state_stages(state), forwards)) {
        spn_lab_commit(lab);
    } else if (forwards && *spn_state_step(state)->answer && !state->answered) {
        state->answered = true;
        spn_lab_commit(lab);
    } else if (forwards ? state->step + 1 < state->lesson->steps->len : state->step > 0) {
        show_step(lab, state->lesson, forwards ? state->step + 1 : state->step - 1, !forwards);
    }
}

SpnDraft *spn_lab_draft(SpnLab *lab)
{
    return &lab->draft;
}

void spn_lab_touch_draft(SpnLab *lab)
{
    lab->draft.revision++;
    g_signal_emit_by_name(lab, "edited");
}

bool spn_lab_draft_is_unsaved(SpnLab *lab)
{
    return lab->draft.lesson->steps->len > 0 && lab->draft.revision != lab->draft.saved_revision;
}

void spn_lab_set_draft(SpnLab *lab, const SpnLesson *lesson)
{
    SpnLesson *copy = spn_lesson_copy(lesson);
    spn_lesson_unref(lab->draft.lesson);
    lab->draft.lesson = copy;
    lab->draft.saved_revision = lab->draft.revision + 1;
    spn_lab_touch_draft(lab);
}
