/* Reveals finished steps at a pace that a person can follow. The runs go on at full speed behind
 * it, which is why pace, pause and replay cannot change a number. */
#pragma once

#include "core/session/session.h"

typedef enum { SPN_PACE_SLOW, SPN_PACE_NORMAL, SPN_PACE_FAST, SPN_PACE_INSTANT } SpnPace;

typedef struct {
    int first_paced; /* earlier curves are shown whole */
    int revealed;
    int limit;        /* no later step is revealed */
    double steps_due; /* a fraction carries over to the next tick */
    bool paused;
} SpnPlayback;

/* From the start, with the first step due at once. */
SpnPlayback spn_playback_start(int first_paced);

/* Pauses, once so many more steps are revealed. */
void spn_playback_hold(SpnPlayback *playback, int steps_due);

extern const char *const spn_pace_names[SPN_PACE_INSTANT + 1];

/* How fast a pace is, with the normal one at 1. */
double spn_pace_speed(SpnPace pace);

int spn_playback_length(const SpnPlayback *playback, const SpnSession *session);

/* The steps that have been computed. */
int spn_playback_available(const SpnPlayback *playback, const SpnSession *session);

/* Lets time pass. Returns whether a step was revealed. */
bool spn_playback_advance(SpnPlayback *playback, const SpnSession *session, SpnPace pace,
                          double seconds);
