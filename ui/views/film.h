/* A session as it is played: the runs come in, and the cursor moves with them. */
#pragma once

#include "core/session/lesson.h"
#include "ui/views/view.h"

/* The moments in which the curve comes in: its steps, or the time_series of its one wait. */
int spn_film_moments(const SpnExperiment *experiment);

typedef struct {
    SpnViewContext still; /* the finished picture */
    int moments, frames;
} SpnFilm;

/* With at most `most` frames. There is only one if nothing would move. */
SpnFilm spn_film(const SpnSession *session, SpnSolutionCache *solutions, SpnCue cue, int most);
SpnViewContext spn_film_frame(const SpnFilm *film, int frame);
