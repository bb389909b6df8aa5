/* Shared by the three files of the laboratory. */
#pragma once

#include "core/experiment/run/forecast.h"
#include "ui/lab/hands_on.h"
#include "ui/lab/history.h"
#include "ui/lab/jobs.h"
#include "ui/lab/lab.h"
#include "ui/lab/theorist.h"

struct _SpnLab {
    GObject parent_instance;
    SpnDesk *desk;
    SpnHistory history;
    SpnJobs *jobs;
    SpnTheorist *theorist;
    SpnHandsOn *student; /* in hands-on mode */
    SpnCurve *ghost;
    SpnCursor cursor;
    SpnExperiment
        left[3][2]; /* the wish with which each machine was left; no inputs if it never was */
    bool held;      /* a pointer is dragging in a plot */
    SpnForecast forecast;
    SpnPace pace;
    int revisions;
    guint clock;
    gint64 last_tick, last_move;
    double progress_drawn;
    bool going_on; /* whether the clock was needed when the widgets were last told */
};

/* Call before a change, to make it undoable. `control` is as for spn_history_record. */
void spn_lab_remember(SpnLab *lab, const void *control);

/* Call after a change: sets the workers to what the desk now needs, and tells the widgets. */
void spn_lab_commit(SpnLab *lab);

/* Gives the current curve its automatic range, if that is due and its theory has come. */
bool spn_lab_frame(SpnLab *lab);

/* The next living student, if any, is a new one with a new trail. */
void spn_lab_end_student(SpnLab *lab);

/* Runs the clock until there is nothing left to do. */
void spn_lab_wind_clock(SpnLab *lab);

/* Puts the cursor on the last step revealed or, at the end, on the most telling one. */
void spn_lab_follow_playback(SpnLab *lab);
