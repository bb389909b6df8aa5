/* Shared by the files of the lab. Each calls only those named before it: access.c, clock.c,
 * current.c, then edits.c, kept.c, playback_controls.c and lab.c, and last lessons.c. hands_on.c
 * stands beside them. */
#pragma once

#include "core/experiment/run/forecast.h"
#include "core/session/jobs.h"
#include "ui/lab/history.h"
#include "ui/lab/lab.h"
#include "ui/lab/theory_workers.h"

typedef struct SpnHandsOn SpnHandsOn;

/* The timer that starts jobs and advances the playback. Times are monotonic, in microseconds. */
typedef struct {
    guint source; /* 0 while it is stopped */
    gint64 started, last_tick, last_redraw;
    SpnPace pace;
    SpnForecast forecast;
    double progress_drawn;
    bool on_other_step; /* the jobs are those of a step of the lesson that is not shown */
    bool running_drawn; /* whether it was running when the widgets were last told */
} SpnLabClock;

/* The drag that is drawing a guess. */
typedef struct {
    int points;
    SpnDataPoint end;
    bool recorded; /* it has changed the guess, and can be undone */
} SpnStroke;

struct _SpnLab {
    GObject parent_instance;
    SpnLabState *state;
    SpnHistory history;
    int revisions;
    SpnJobs *jobs;
    SpnTheoryWorkers *theory;
    SpnHandsOn *student; /* in hands-on mode */
    SpnLabClock clock;
    SpnDraft draft;
    SpnCurve *previous; /* the result before the last edit, or NULL */
    SpnCurve *preview;  /* a quick run that is drawn while the current curve is computed, or NULL */
    SpnCursor cursor;
    SpnStroke stroke;
    bool only_cursor; /* has moved, while the signal "moved" is being emitted */
    bool axes_held;   /* a pointer is dragging in a plot */
};

/* The state's settings, with the experiment and the view that its session now has. */
SpnSettings spn_lab_settings(SpnLab *lab);

/* Call before a change, to make it undoable. `control` is as for spn_history_record. */
void spn_lab_record_undo(SpnLab *lab, const void *control);

/* Shows a message, and puts the controls back to the values in force. */
void spn_lab_refuse(SpnLab *lab, const char *message);

/* Discards the hands-on student and its trail. */
void spn_lab_end_student(SpnLab *lab);

/* Starts its next batch of sweeps, unless one is under way or has only just begun. */
void spn_lab_advance_student(SpnLab *lab);
/* Takes effect with the next batch. */
void spn_hands_on_place(SpnLab *lab, SpnStart start);
void spn_hands_on_free(SpnHandsOn *hands_on);

/* Runs the clock until there is nothing left to do. */
void spn_lab_start_clock(SpnLab *lab);

/* Whether what is shown is still being computed or revealed. */
bool spn_lab_is_playing(SpnLab *lab);

/* Puts the cursor on the last step revealed or, at the end, on the most informative one. */
void spn_lab_follow_playback(SpnLab *lab);

/* As spn_settings_edit, but also refuses a curve for which the session has no room. */
bool spn_lab_try_edit(SpnLab *lab, const SpnEdit *edit, SpnSettings *after, GError **error);

/* Gives the current curve the settings' experiment. With `restart` its playback begins anew. */
void spn_lab_replace_current(SpnLab *lab, bool restart);

/* Call when the current curve has changed. */
void spn_lab_renew_preview(SpnLab *lab);

/* Requests the theory that is missing, and applies a pending automatic range once its theory has
 * been solved. Returns whether the experiment changed. */
bool spn_lab_follow_theory(SpnLab *lab);

/* Call after a change: starts the work that the state now needs, and tells the widgets. */
void spn_lab_commit(SpnLab *lab);

/* These take the session and the state. The second makes the state the present one. */
SpnLabState *spn_lab_new_state(SpnLab *lab, SpnSession *session);
void spn_lab_take_state(SpnLab *lab, SpnLabState *state, bool undoable);
