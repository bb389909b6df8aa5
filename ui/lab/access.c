/* Reading the lab, and the small operations that its other files share. */
#include "ui/lab/lab_private.h"

SpnSolvedCurve spn_lab_curve(SpnLab *lab)
{
    return spn_solved_curve(lab->theory->solutions, spn_session_current(lab->state->session),
                            lab->theory->shown);
}

void spn_lab_record_undo(SpnLab *lab, const void *control)
{
    spn_history_record(&lab->history, spn_state_copy(lab->state), control);
    lab->state->revision = ++lab->revisions;
}

const SpnLabState *spn_lab_state(SpnLab *lab)
{
    return lab->state;
}

const SpnExperiment *spn_lab_experiment(SpnLab *lab)
{
    return &spn_session_current(lab->state->session)->experiment;
}

const SpnDisplay *spn_lab_display(SpnLab *lab)
{
    return &lab->state->session->display;
}

/* A step that was left before its runs had ended is not shown filling in on the way back. */
static bool is_withheld(SpnLab *lab)
{
    const SpnLabState *state = lab->state;
    const int length = spn_playback_length(&state->playback, state->session);
    return state->revisited && !state->altered && !state->settings.hands_on &&
           !state->playback.paused && length > 0 &&
           (!spn_session_is_computed(state->session) || state->playback.revealed < length);
}

SpnViewContext spn_lab_context(SpnLab *lab)
{
    const SpnLabState *state = lab->state;
    SpnViewContext context = spn_view_context(state->session, lab->theory->solutions);
    context.stand_ins = lab->theory->shown;
    context.cursor = lab->cursor;
    context.previous_is_preview =
        lab->preview && spn_results_progress(spn_session_current(state->session)->results) < 1;
    context.previous = context.previous_is_preview ? lab->preview : lab->previous;
    context.hands_on = state->settings.hands_on;
    context.for_audience = context.live = true;
    context.first_paced = state->playback.first_paced;
    context.revealed = state->playback.revealed;
    if (spn_shows_moves(state->session))
        context.move_stage = spn_player_stage(&state->moves, spn_state_stages(state));
    else
        context.withheld = is_withheld(lab);
    return context;
}

SpnSession *spn_lab_snapshot(SpnLab *lab)
{
    SpnSession *session = spn_session_copy(lab->state->session);
    if (lab->state->altered)
        session->title[0] = session->caption[0] = session->source[0] = '\0';
    return session;
}

SpnSession *spn_lab_snapshot_at_cursor(SpnLab *lab)
{
    SpnSession *session = spn_lab_snapshot(lab);
    session->display.at_x = lab->cursor.x;
    session->display.at_direction = lab->cursor.direction == SPN_DOWN ? SPN_DOWN : SPN_UP;
    session->display.at_run = lab->cursor.run;
    if (spn_shows_moves(session))
        session->display.at_move = spn_move_of_stage(spn_lab_context(lab).move_stage);
    return session;
}

void spn_lab_refuse(SpnLab *lab, const char *message)
{
    g_signal_emit_by_name(lab, "refused", message);
    g_signal_emit_by_name(lab, "edited");
}

void spn_lab_end_student(SpnLab *lab)
{
    lab->state->student_id = lab->state->revision;
    g_clear_pointer(&lab->student, spn_hands_on_free);
    spn_curve_set_trail(spn_session_current(lab->state->session), spn_trail_new(NULL));
}

GPtrArray *spn_lab_unsaved_states(SpnLab *lab)
{
    GPtrArray *states = g_ptr_array_new();
    for (const GList *link = lab->history.put_away.tail; link; link = link->prev)
        g_ptr_array_add(states, link->data);
    if (lab->state->unsaved)
        g_ptr_array_add(states, lab->state);
    return states;
}

SpnSettings spn_lab_settings(SpnLab *lab)
{
    SpnSettings settings = lab->state->settings;
    settings.experiment = *spn_lab_experiment(lab);
    settings.view = spn_lab_display(lab)->panels.views[0];
    return settings;
}
