/* The state of the lab: everything that an undo restores. */
#pragma once

#include "core/session/lesson.h"
#include "ui/lab/move_player.h"
#include "ui/lab/playback.h"
#include "ui/lab/settings.h"

typedef struct {
    SpnSession *session;
    SpnSettings settings;
    SpnPlayback playback;
    SpnMovePlayer moves;
    char *scene;       /* the preset that the session came from, or NULL */
    char *path;        /* its file, or NULL */
    SpnLesson *lesson; /* the one that is being given, or NULL */
    guint step;        /* of that lesson */
    bool answered;     /* the step's answer is shown */
    bool revisited;    /* the lesson came back to this step, which is shown only as it ended */
    int opened_at;     /* the revision at which the scene or file was opened */
    int revision;      /* differs after each change that can be undone */
    int student_id;    /* differs for each hands-on student */
    int smaller_sizes; /* so many curves before the current one repeat it at smaller N */
    bool altered;      /* the caption no longer describes the curves */
    bool current_kept; /* the next change of settings starts a new curve */
    bool unsaved;      /* there are kept curves that no file holds */
} SpnLabState;

SpnLabState *spn_state_copy(const SpnLabState *state);
void spn_state_free(SpnLabState *state);

/* The number of kept curves. They come first in the session, and no edit changes them. */
int spn_state_kept_count(const SpnLabState *state);

/* A row of the list of curves. The kept curves come first, and then the outside data. */
typedef struct {
    char **label;
    bool *hidden;
    int colour; /* its index for spn_view_curve_ink */
} SpnKept;

int spn_state_listed_count(const SpnLabState *state);
SpnKept spn_state_listed(const SpnLabState *state, int index);

/* The stages of the view moves that are played. */
SpnStages spn_state_stages(const SpnLabState *state);

/* NULL outside a lesson. */
const SpnLessonStep *spn_state_step(const SpnLabState *state);
