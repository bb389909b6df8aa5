/* Creating the lab, opening a session in it, and undo and redo. */
#include "ui/lab/lab_private.h"

G_DEFINE_FINAL_TYPE(SpnLab, spn_lab, G_TYPE_OBJECT)

static void spn_lab_finalize(GObject *object)
{
    SpnLab *lab = SPN_LAB(object);
    g_clear_handle_id(&lab->clock.source, g_source_remove);
    g_clear_pointer(&lab->student, spn_hands_on_free);
    g_clear_pointer(&lab->previous, spn_curve_free);
    g_clear_pointer(&lab->preview, spn_curve_free);
    spn_theory_workers_free(lab->theory);
    spn_jobs_free(lab->jobs);
    spn_history_clear(&lab->history);
    spn_lesson_unref(lab->draft.lesson);
    spn_state_free(lab->state);
    G_OBJECT_CLASS(spn_lab_parent_class)->finalize(object);
}

static void spn_lab_class_init(SpnLabClass *class)
{
    G_OBJECT_CLASS(class)->finalize = spn_lab_finalize;
    g_signal_new("edited", SPN_TYPE_LAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("moved", SPN_TYPE_LAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("refused", SPN_TYPE_LAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
    /* An edit has moved other settings too, which the message names. */
    g_signal_new("adjusted", SPN_TYPE_LAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
}

static void on_theory_changed(void *lab)
{
    if (spn_lab_follow_theory(lab))
        spn_lab_commit(lab);
    else
        g_signal_emit_by_name(lab, "moved");
}

static void spn_lab_init(SpnLab *lab)
{
    lab->clock.pace = SPN_PACE_NORMAL;
    lab->draft.lesson = spn_lesson_new("");
    lab->theory = spn_theory_workers_new(on_theory_changed, lab);
}

SpnLab *spn_lab_new(int threads, SpnSession *session, const char *scene, const char *path)
{
    SpnLab *lab = g_object_new(SPN_TYPE_LAB, NULL);
    lab->jobs = spn_jobs_new(threads, true);
    spn_lab_open(lab, session, scene, path);
    return lab;
}

/* Takes the new state. */
static void change_state(SpnLab *lab, SpnLabState *state)
{
    lab->state = state;
    spn_theory_workers_forget(lab->theory);
    spn_lab_renew_preview(lab);
    lab->clock.forecast = (SpnForecast){0};
    g_clear_pointer(&lab->previous, spn_curve_free);
    g_clear_pointer(&lab->student, spn_hands_on_free);
    spn_lab_follow_playback(lab);
    const GArray *trail = spn_session_trail(state->session);
    if (trail->len > 0) {
        lab->cursor.x = g_array_index(trail, SpnTrailPoint, trail->len - 1).alpha;
        spn_playback_hold(&state->playback, 0);
    }
    spn_lab_commit(lab);
}

SpnLabState *spn_lab_new_state(SpnLab *lab, SpnSession *session)
{
    SpnLabState *state = g_new0(SpnLabState, 1);
    state->session = session;
    session->shard = SPN_ALL_SHARDS; /* the window computes all that is lacking */
    state->settings.requested = spn_session_current(session)->experiment;
    state->settings.chosen = spn_chosen_in(&state->settings.requested);
    state->opened_at = state->student_id = state->revision = ++lab->revisions;
    state->settings.hands_on = spn_session_trail(session)->len > 0;
    state->playback = spn_playback_start(0);
    return state;
}

void spn_lab_take_state(SpnLab *lab, SpnLabState *state, bool undoable)
{
    SpnLabState *old = lab->state;
    if (old)
        spn_history_switch_document(&lab->history, old, state);
    if (old && undoable)
        spn_lab_record_undo(lab, NULL);
    change_state(lab, state);
    g_clear_pointer(&old, spn_state_free);
}

void spn_lab_open(SpnLab *lab, SpnSession *session, const char *scene, const char *path)
{
    SpnLabState *state = spn_lab_new_state(lab, session);
    state->scene = g_strdup(scene);
    state->settings.range = scene ? SPN_RANGE_OF_SCENE : SPN_RANGE_READY;
    if (scene)
        state->settings.chosen.parameters = 0;
    state->path = g_strdup(path);
    state->playback.revealed = spn_playback_available(&state->playback, session);
    spn_lab_take_state(lab, state, true);
}

void spn_lab_set_unsaved(SpnLab *lab, bool unsaved)
{
    lab->state->unsaved = unsaved;
    spn_lab_commit(lab);
}

/* Both states have the same hands-on student, which goes on with its whole trail. */
static void carry_student(SpnLab *lab, SpnLabState *state)
{
    SpnResults *trail = spn_session_current(lab->state->session)->trail;
    spn_curve_set_trail(spn_session_current(state->session), g_atomic_rc_box_acquire(trail));
    state->playback.paused = lab->state->playback.paused;
    state->playback.steps_due = 0;
    lab->state = state;
    spn_lab_commit(lab);
}

static void move_in_history(SpnLab *lab, bool forwards)
{
    SpnLabState *old = lab->state,
                *state = spn_history_move(&lab->history, spn_state_copy(lab->state), forwards);
    spn_history_switch_document(&lab->history, old, state);
    /* Undoing an edit leaves the layers and the zoom alone. The colours go with the curves. */
    const SpnColours colours = state->session->display.colours;
    if (state->opened_at == old->opened_at)
        state->session->display = old->session->display;
    if (state->session->curves->len != old->session->curves->len)
        state->session->display.colours = colours;
    if (state->settings.hands_on && state->student_id == old->student_id)
        carry_student(lab, state);
    else
        change_state(lab, state);
    spn_state_free(old);
}

bool spn_lab_can_undo(SpnLab *lab)
{
    return lab->history.past.length > 0;
}

bool spn_lab_can_redo(SpnLab *lab)
{
    return lab->history.future.length > 0;
}

void spn_lab_undo(SpnLab *lab)
{
    if (spn_lab_can_undo(lab))
        move_in_history(lab, false);
}

void spn_lab_redo(SpnLab *lab)
{
    if (spn_lab_can_redo(lab))
        move_in_history(lab, true);
}

bool spn_lab_can_bring_back(SpnLab *lab)
{
    return lab->history.put_away.length > 0;
}

void spn_lab_bring_back(SpnLab *lab)
{
    if (spn_lab_can_bring_back(lab))
        spn_lab_take_state(lab, g_queue_pop_head(&lab->history.put_away), true);
}

void spn_lab_mark_saved(SpnLab *lab, const char *path, int revision)
{
    spn_history_forget_file(&lab->history, path);
    if (revision != lab->state->revision)
        return;
    g_free(lab->state->path);
    lab->state->path = g_strdup(path);
    lab->state->unsaved = false;
    g_signal_emit_by_name(lab, "edited");
}
