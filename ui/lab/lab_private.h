/* Shared by the files of the laboratory. Each calls only those named before it: state.c, clock.c,
 * current.c, then settings.c, kept.c, transport.c and lab.c, and last lessons.c. */
#pragma once

#include "core/experiment/run/forecast.h"
#include "core/session/jobs.h"
#include "ui/lab/hands_on.h"
#include "ui/lab/history.h"
#include "ui/lab/lab.h"
#include "ui/lab/theory_workers.h"

struct _SpnLab {
    GObject parent_instance;
    SpnLabState *state;
    SpnHistory history;
    SpnJobs *jobs;
    SpnTheoryWorkers *theory;
    SpnHandsOn *student; /* in hands-on mode */
    SpnDraft draft;
    SpnCurve *previous;
    SpnSession *rough; /* of the current curve; it takes the previous result's place. Or NULL */
    SpnCursor cursor;
    SpnExperiment left[SPN_ARCHITECTURE_COUNT]
                      [SPN_WEIGHT_TYPE_COUNT]; /* the requested with which each machine was left; no
                                                  inputs if it never was */
    bool only_cursor;                          /* "moved" is being emitted for its sake alone */
    bool held;                                 /* a pointer is dragging in a plot */
    SpnForecast forecast;
    SpnPace pace;
    int revisions;
    guint clock;
    gint64 wound, last_tick, last_move;
    double progress_drawn;
    bool going_on; /* whether the clock was needed when the widgets were last told */
};

/* Call before a change, to make it undoable. `control` is as for spn_history_record. */
void spn_lab_record_undo(SpnLab *lab, const void *control);

void spn_lab_refuse(SpnLab *lab, const char *message);

/* The next living student, if any, is a new one with a new trail. */
void spn_lab_end_student(SpnLab *lab);

/* The living student, who is made on the first call. */
SpnHandsOn *spn_lab_student(SpnLab *lab);

/* Runs the clock until there is nothing left to do. */
void spn_lab_start_clock(SpnLab *lab);
bool spn_lab_needs_clock(SpnLab *lab);

/* Puts the cursor on the last step revealed or, at the end, on the most telling one. */
void spn_lab_follow_playback(SpnLab *lab);

/* Whether this could be the current curve. */
bool spn_lab_allows(SpnLab *lab, const SpnExperiment *experiment, bool hands_on, GError **error);

/* Makes a curve of `experiment` the current one. With `restart` its playback begins anew. */
void spn_lab_replace_current(SpnLab *lab, const SpnExperiment *experiment, bool restart);

/* Serves the theorist, and gives the current curve its automatic range if that is due and its
 * theory has come. Returns whether the range changed. */
bool spn_lab_follow_theory(SpnLab *lab);

/* Call after a change: sets the workers to what the state now needs, and tells the widgets. */
void spn_lab_commit(SpnLab *lab);

/* A state for a session, which it takes; and putting that in the present one's place. */
SpnLabState *spn_lab_new_state(SpnLab *lab, SpnSession *session);
void spn_lab_take_state(SpnLab *lab, SpnLabState *state, bool undoable);

/* To be called when the current curve is another. */
void spn_lab_rough_out(SpnLab *lab);
