/* What lies on the desk: all that an undo brings back. */
#pragma once

#include "core/session/lesson.h"
#include "ui/lab/playback.h"

typedef struct {
    SpnSession *session;
    SpnExperiment wish; /* the settings before snapping, so a slider's round trip loses nothing */
    SpnPlayback playback;
    char *scene;       /* the preset that the session came from, or NULL */
    char *path;        /* its file, or NULL */
    SpnLesson *lesson; /* the one that is being given, or NULL */
    guint step;        /* of that lesson */
    bool answered;     /* the step's answer is in sight */
    int opening;       /* the revision at which the scene or file was opened */
    int revision;      /* differs after each change that can be undone */
    int life;          /* differs for each living student */
    int companions; /* the curves before the current one that are its smaller sizes, and follow it
                     */
    bool sized;     /* each new current curve is to have them */
    bool altered;   /* the caption no longer describes the curves */
    bool staged;    /* range and protocol are a scene's, and give way with a new machine, K or T */
    bool unframed;  /* the automatic range waits for the theory */
    bool current_kept; /* the next change of settings starts a new curve */
    bool unsaved;      /* there are kept curves that no file holds */
    bool hands_on;
} SpnDesk;

SpnDesk *spn_desk_copy(const SpnDesk *desk);
void spn_desk_free(SpnDesk *desk);

/* The curves, from the first, that stay when the sliders move. */
int spn_desk_kept_count(const SpnDesk *desk);

/* Those curves and then the outside data: what can be renamed, hidden and removed. */
typedef struct {
    char **label;
    bool *hidden;
    int colour; /* its index for spn_view_curve_ink */
} SpnKept;

int spn_desk_listed_count(const SpnDesk *desk);
SpnKept spn_desk_listed(const SpnDesk *desk, int index);

/* NULL outside a lesson. */
const SpnLessonStep *spn_desk_step(const SpnDesk *desk);
