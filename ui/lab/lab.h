/* The lab is the model behind the window: the session, and the work that keeps it current. Widgets
 * call it and listen to two signals: "edited" to update the controls, and "moved" to update the
 * figures. Nothing here waits for a worker, and nothing runs while there is nothing to do. */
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

/* Notes that the state was saved to `path`, unless it has changed since `revision`. */
void spn_lab_mark_saved(SpnLab *lab, const char *path, int revision);

/* For curves that were recovered after a crash, or that the user discards. */
void spn_lab_set_unsaved(SpnLab *lab, bool unsaved);

/* The states with unsaved curves, borrowed: those that were put away, and last the present one. */
GPtrArray *spn_lab_unsaved_states(SpnLab *lab);

bool spn_lab_can_undo(SpnLab *lab);
bool spn_lab_can_redo(SpnLab *lab);
void spn_lab_undo(SpnLab *lab);
void spn_lab_redo(SpnLab *lab);

/* Opening a scene or a file puts unsaved curves away. This returns to the latest of those. */
void spn_lab_bring_back(SpnLab *lab);
bool spn_lab_can_bring_back(SpnLab *lab);

/* Sets a parameter of the experiment by its name. A refusal is emitted as "refused" (message). */
void spn_lab_set(SpnLab *lab, const char *name, const char *text);
void spn_lab_set_number(SpnLab *lab, const char *name, double value);

/* The kind of experiment. Each choice starts from the machine's last sweep of alpha. */
const SpnVary *spn_lab_vary(SpnLab *lab);
void spn_lab_set_vary(SpnLab *lab, const SpnVary *vary);
/* The range or the sweeps that were opened had been automatic, and are to stay so. */
void spn_lab_keep_automatic(SpnLab *lab, bool range, bool sweeps);

/* While a pointer drags in a plot, nothing that would move its axes is done. */
void spn_lab_hold_axes(SpnLab *lab, bool held);

/* Why the current curve does not show what it should, and a remedy. An unchanged scene gets none.
 */
SpnAdvice spn_lab_advice(SpnLab *lab);
void spn_lab_follow_advice(SpnLab *lab);

void spn_lab_set_display(SpnLab *lab, const SpnDisplay *display);

/* Makes this the only large view. The limits and logarithmic axes of another view are reset. */
void spn_lab_set_view(SpnLab *lab, SpnView view);

void spn_lab_toggle_hands_on(SpnLab *lab);
void spn_lab_keep_curve(SpnLab *lab);
void spn_lab_add_data(SpnLab *lab, SpnData *data); /* which it takes */

/* On axes that show neither runs nor theory, a drag draws a guess. Each point of the stroke
 * replaces what lay between it and the last. */
bool spn_lab_takes_guess(SpnLab *lab);
void spn_lab_draw_guess(SpnLab *lab, double x, double y);
void spn_lab_end_stroke(SpnLab *lab);
bool spn_lab_has_guess(SpnLab *lab);
void spn_lab_clear_guess(SpnLab *lab);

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

/* If the playback has ended, playing starts it again. */
void spn_lab_set_playing(SpnLab *lab, bool playing);
void spn_lab_step(SpnLab *lab);
void spn_lab_replay(SpnLab *lab);

/* Pauses the view of single moves at its next stage, or its previous one. False if that view is not
 * the large one. */
bool spn_lab_step_move(SpnLab *lab, bool forwards);

/* In hands-on mode this moves the student's alpha; otherwise it pauses the playback. */
void spn_lab_set_cursor(SpnLab *lab, SpnCursor cursor);
/* For a handler of "moved": whether nothing but the cursor has. */
bool spn_lab_only_cursor_moved(SpnLab *lab);
void spn_lab_place_student(SpnLab *lab, SpnStart start);

/* Starts presenting a copy of the lesson, at one of its steps. An earlier step of the lesson that
 * is being given is shown as it ended. */
void spn_lab_give_lesson(SpnLab *lab, const SpnLesson *lesson, guint step);

/* Keeps the step's experiment, with the usual layers and no words. */
void spn_lab_leave_lesson(SpnLab *lab);

/* Going forwards shows the step's answer, and then plays the next step. Going backwards shows the
 * previous step as it ended. A step of a few single moves is first gone through stage by stage. */
void spn_lab_turn_lesson(SpnLab *lab, bool forwards);

/* The lesson that the user is writing. The editor changes it in place and calls
 * spn_lab_touch_draft. */
typedef struct {
    SpnLesson *lesson; /* never NULL */
    int revision, saved_revision;
} SpnDraft;

SpnDraft *spn_lab_draft(SpnLab *lab);
void spn_lab_touch_draft(SpnLab *lab);
bool spn_lab_draft_is_unsaved(SpnLab *lab);

/* Makes a copy of the lesson the draft, which counts as saved. */
void spn_lab_set_draft(SpnLab *lab, const SpnLesson *lesson);
