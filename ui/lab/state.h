/* What lies on the state: all that an undo brings back. */
#pragma once

#include "core/session/lesson.h"
#include "ui/lab/playback.h"

typedef struct {
    SpnSession *session;
    SpnExperiment
        requested; /* the settings before snapping, so a slider's round trip loses nothing */
    SpnPlayback playback;
    char *scene;       /* the preset that the session came from, or NULL */
    char *path;        /* its file, or NULL */
    SpnLesson *lesson; /* the one that is being given, or NULL */
    guint step;        /* of that lesson */
    bool answered;     /* the step's answer is in sight */
    int opened_at;     /* the revision at which the scene or file was opened */
    int revision;      /* differs after each change that can be undone */
    int student_id;    /* differs for each living student */
    int smaller_sizes; /* the curves before the current one that are its smaller sizes, and follow
                        * it
                        */
    bool sized;        /* each new current curve is to have them */
    bool altered;      /* the caption no longer describes the curves */
    bool staged;   /* range and protocol are a scene's, and give way with a new machine, K or T */
    bool unframed; /* the automatic range waits for the theory */
    bool current_kept; /* the next change of settings starts a new curve */
    bool unsaved;      /* there are kept curves that no file holds */
    bool hands_on;
} SpnLabState;

SpnLabState *spn_state_copy(const SpnLabState *state);
void spn_state_free(SpnLabState *state);

/* The curves, from the first, that stay when the sliders move. */
int spn_state_kept_count(const SpnLabState *state);

/* Those curves and then the outside data: what can be renamed, hidden and removed. */
typedef struct {
    char **label;
    bool *hidden;
    int colour; /* its index for spn_view_curve_ink */
} SpnKept;

int spn_state_listed_count(const SpnLabState *state);
SpnKept spn_state_listed(const SpnLabState *state, int index);

/* NULL outside a lesson. */
const SpnLessonStep *spn_state_step(const SpnLabState *state);
