/* The frames of an animation: the steps of the runs appear in turn, and the cursor follows them. */
#pragma once

#include "core/session/lesson.h"
#include "ui/views/view.h"

/* The number of stages in which a curve is played: its steps or, for an escape at one alpha and T,
 * the points of its time series. */
int spn_film_time_points(const SpnExperiment *experiment);

typedef struct {
    SpnViewContext still; /* the finished picture */
    int time_points, frames;
    bool slow; /* each frame has words to read, and needs a second or so */
} SpnFilm;

/* With at most `most` frames. There is only one if nothing would move. */
SpnFilm spn_film(const SpnSession *session, SpnSolutionCache *solutions, SpnCue cue, int most);
SpnViewContext spn_film_frame(const SpnFilm *film, int frame);
