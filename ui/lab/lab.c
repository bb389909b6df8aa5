/* The laboratory's life cycle: opening a session, and going back and forth in its history. */
#include "ui/lab/lab_private.h"

#include <math.h>

G_DEFINE_FINAL_TYPE(SpnLab, spn_lab, G_TYPE_OBJECT)

static void spn_lab_finalize(GObject *object)
{
    SpnLab *lab = SPN_LAB(object);
    g_clear_handle_id(&lab->clock, g_source_remove);
    g_clear_pointer(&lab->student, spn_hands_on_free);
    g_clear_pointer(&lab->previous, spn_curve_free);
    spn_session_free(lab->rough);
    spn_theorist_free(lab->theorist);
    spn_jobs_free(lab->jobs);
    spn_history_clear(&lab->history);
    spn_lesson_unref(lab->draft.lesson);
    spn_desk_free(lab->desk);
    G_OBJECT_CLASS(spn_lab_parent_class)->finalize(object);
}

static void spn_lab_class_init(SpnLabClass *class)
{
    G_OBJECT_CLASS(class)->finalize = spn_lab_finalize;
    g_signal_new("edited", SPN_TYPE_LAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("moved", SPN_TYPE_LAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("refused", SPN_TYPE_LAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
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
    lab->pace = SPN_PACE_NORMAL;
    lab->draft.lesson = spn_lesson_new("");
    lab->theorist = spn_theorist_new(on_theory_changed, lab);
}

SpnLab *spn_lab_new(int threads, SpnSession *session, const char *scene, const char *path)
{
    SpnLab *lab = g_object_new(SPN_TYPE_LAB, NULL);
    lab->jobs = spn_jobs_new(threads, true);
    spn_lab_open(lab, session, scene, path);
    return lab;
}

/* Takes the new desk. */
static void change_desk(SpnLab *lab, SpnDesk *desk)
{
    lab->desk = desk;
    spn_theorist_forget(lab->theorist);
    spn_lab_rough_out(lab);
    lab->forecast = (SpnForecast){0};
    g_clear_pointer(&lab->previous, spn_curve_free);
    g_clear_pointer(&lab->student, spn_hands_on_free);
    spn_lab_follow_playback(lab);
    const GArray *trail = desk->session->trail;
    if (trail->len > 0) {
        lab->cursor.x = g_array_index(trail, SpnTrailPoint, trail->len - 1).alpha;
        spn_playback_hold(&desk->playback, 0);
    }
    spn_lab_commit(lab);
}

SpnDesk *spn_lab_new_desk(SpnLab *lab, SpnSession *session)
{
    SpnDesk *desk = g_new0(SpnDesk, 1);
    desk->session = session;
    session->shard = SPN_ALL_SHARDS; /* the window computes all that is lacking */
    desk->wish = spn_session_current(session)->experiment;
    desk->opening = desk->life = desk->revision = ++lab->revisions;
    desk->hands_on = session->trail->len > 0;
    desk->playback = spn_playback_start(0);
    return desk;
}

void spn_lab_take_desk(SpnLab *lab, SpnDesk *desk, bool undoable)
{
    SpnDesk *old = lab->desk;
    if (old)
        spn_history_change_opening(&lab->history, old, desk);
    if (old && undoable)
        spn_lab_remember(lab, NULL);
    change_desk(lab, desk);
    g_clear_pointer(&old, spn_desk_free);
}

void spn_lab_open(SpnLab *lab, SpnSession *session, const char *scene, const char *path)
{
    SpnDesk *desk = spn_lab_new_desk(lab, session);
    desk->scene = g_strdup(scene);
    desk->staged = scene != NULL;
    desk->path = g_strdup(path);
    desk->playback.revealed = spn_playback_available(&desk->playback, session);
    spn_lab_take_desk(lab, desk, true);
}

void spn_lab_set_unsaved(SpnLab *lab, bool unsaved)
{
    lab->desk->unsaved = unsaved;
    spn_lab_commit(lab);
}

/* The same student lives on the new desk: it goes on, with its whole trail. */
static void carry_student(SpnLab *lab, SpnDesk *desk)
{
    g_array_unref(desk->session->trail);
    desk->session->trail = g_array_ref(lab->desk->session->trail);
    desk->playback.paused = lab->desk->playback.paused;
    desk->playback.credit = 0;
    lab->desk = desk;
    spn_lab_commit(lab);
}

static void travel(SpnLab *lab, SpnDesk *(*exchange)(SpnHistory *history, SpnDesk *present))
{
    SpnDesk *old = lab->desk, *desk = exchange(&lab->history, spn_desk_copy(lab->desk));
    spn_history_change_opening(&lab->history, old, desk);
    /* Undoing a slip of a slider leaves the layers and the zoom alone. */
    if (desk->opening == old->opening)
        desk->session->display = old->session->display;
    if (desk->hands_on && desk->life == old->life)
        carry_student(lab, desk);
    else
        change_desk(lab, desk);
    spn_desk_free(old);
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
        travel(lab, spn_history_undo);
}

void spn_lab_redo(SpnLab *lab)
{
    if (spn_lab_can_redo(lab))
        travel(lab, spn_history_redo);
}

bool spn_lab_can_bring_back(SpnLab *lab)
{
    return lab->history.put_away.length > 0;
}

void spn_lab_bring_back(SpnLab *lab)
{
    if (spn_lab_can_bring_back(lab))
        spn_lab_take_desk(lab, g_queue_pop_head(&lab->history.put_away), true);
}

void spn_lab_mark_saved(SpnLab *lab, const char *path, int revision)
{
    spn_history_forget_file(&lab->history, path);
    if (revision != lab->desk->revision)
        return;
    g_free(lab->desk->path);
    lab->desk->path = g_strdup(path);
    lab->desk->unsaved = false;
    g_signal_emit_by_name(lab, "edited");
}
