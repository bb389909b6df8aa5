/* The laboratory behind the window: the session, and the work that keeps it current. Widgets call
 * it and listen to two signals: "edited" when the controls must follow, "moved" when the figures
 * must. Nothing here waits for a worker, and nothing runs while there is nothing to do. */
#pragma once

#include "core/analysis/advice.h"
#include "core/experiment/run/forecast.h"
#include "ui/lab/state.h"
#include "ui/views/view.h"

#include <glib-object.h>

#define SPN_TYPE_LAB (spn_lab_get_type())
G_DECLARE_FINAL_TYPE(SpnLab, spn_lab, SPN, LAB, GObject)

/* Takes the session. `scene` and `path` may be NULL. */
SpnLab *spn_lab_new(int threads, SpnSession *session, const char *scene, const char *path);
void spn_lab_open(SpnLab *lab, SpnSession *session, const char *scene, const char *path);

const SpnLabState *spn_lab_state(SpnLab *lab);
const SpnExperiment *spn_lab_experiment(SpnLab *lab);
const SpnDisplay *spn_lab_display(SpnLab *lab);
SpnViewContext spn_lab_context(SpnLab *lab);
SpnSolvedCurve spn_lab_curve(SpnLab *lab); /* the current one */

/* A copy to save or export. */
SpnSession *spn_lab_snapshot(SpnLab *lab);

/* The same, with the cursor as the place that its figures show. */
SpnSession *spn_lab_snapshot_at_cursor(SpnLab *lab);

/* Notes that a file holds the state, unless that has moved on from `revision` meanwhile. */
void spn_lab_mark_saved(SpnLab *lab, const char *path, int revision);

/* For curves that were recovered after a crash, or that the user discards. */
void spn_lab_set_unsaved(SpnLab *lab, bool unsaved);

/* Each SpnLabState with curves that no file holds, borrowed: those put away, and last the present.
 */
GPtrArray *spn_lab_unsaved_states(SpnLab *lab);

bool spn_lab_can_undo(SpnLab *lab);
bool spn_lab_can_redo(SpnLab *lab);
void spn_lab_undo(SpnLab *lab);
void spn_lab_redo(SpnLab *lab);

/* Goes back to the last unsaved curves that a scene or a file put away, if there are any. */
void spn_lab_bring_back(SpnLab *lab);
bool spn_lab_can_bring_back(SpnLab *lab);

/* Sets a parameter of the experiment by its name. A refusal is emitted as "refused" (message). */
void spn_lab_set(SpnLab *lab, const char *name, const char *text);
void spn_lab_set_number(SpnLab *lab, const char *name, double value);

/* What is varied. Each vary starts from the machine's last sweep of alpha. */
const SpnVary *spn_lab_vary(SpnLab *lab);
void spn_lab_set_vary(SpnLab *lab, const SpnVary *vary);
/* Lets the range, which the launch has framed, go on following the theory. */
void spn_lab_keep_framing(SpnLab *lab);

/* While a pointer drags in a plot, nothing that would move its axes is done. */
void spn_lab_hold_axes(SpnLab *lab, bool held);

/* Why the current curve cannot show its effect. A scene as it was opened needs no such advice. */
SpnAdvice spn_lab_advice(SpnLab *lab);
void spn_lab_follow_advice(SpnLab *lab);

void spn_lab_set_display(SpnLab *lab, const SpnDisplay *display);

/* Makes this the one large view. Limits and logarithmic axes belonged to the last, and go. */
void spn_lab_set_view(SpnLab *lab, SpnView view);

void spn_lab_toggle_hands_on(SpnLab *lab);
void spn_lab_keep_curve(SpnLab *lab);
void spn_lab_add_data(SpnLab *lab, SpnData *data); /* which it takes */

/* The index is as for spn_state_listed. */
void spn_lab_rename_curve(SpnLab *lab, int index, const char *label);
void spn_lab_hide_curve(SpnLab *lab, int index, bool hidden);
void spn_lab_remove_curve(SpnLab *lab, int index);

typedef struct {
    int revealed, length; /* steps */
    double computed;      /* the finished fraction of the runs */
    SpnForecast forecast;
    bool playing;
    bool busy; /* something is still to come without the user's help */
} SpnLabProgress;

SpnLabProgress spn_lab_progress(SpnLab *lab);
SpnPace spn_lab_pace(SpnLab *lab);
void spn_lab_set_pace(SpnLab *lab, SpnPace pace);

/* Playing what has ended replays it. */
void spn_lab_set_playing(SpnLab *lab, bool playing);
void spn_lab_step(SpnLab *lab);
void spn_lab_replay(SpnLab *lab);

/* In hands-on mode this moves the student's alpha; otherwise it pauses the playback. */
void spn_lab_set_cursor(SpnLab *lab, SpnCursor cursor);
void spn_lab_place_student(SpnLab *lab, SpnStart start);

/* Gives a copy of the lesson, from one of its steps. */
void spn_lab_give_lesson(SpnLab *lab, const SpnLesson *lesson, guint step);

/* A click forwards shows the step's answer, and then plays the next step. One backwards returns
 * the finished picture. */
void spn_lab_turn_lesson(SpnLab *lab, bool forwards);

/* The user's own lesson. Its editor changes it in place, and then says so. */
typedef struct {
    SpnLesson *lesson; /* never NULL */
    int revision, saved_revision;
} SpnDraft;

SpnDraft *spn_lab_draft(SpnLab *lab);
void spn_lab_touch_draft(SpnLab *lab);
bool spn_lab_draft_is_unsaved(SpnLab *lab);

/* Makes a copy of the lesson the draft, which counts as saved. */
void spn_lab_set_draft(SpnLab *lab, const SpnLesson *lesson);

/* Adds what is on the screen. */
bool spn_lab_add_step(SpnLab *lab);
