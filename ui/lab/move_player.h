/* Where the view of single moves has come to. While it is the large view, the controls of the
 * playback act on it, and not on the steps of the runs. */
#pragma once

#include "ui/views/network/moves.h"

typedef struct {
    double stage; /* its whole part is shown; 0 before the first */
    bool paused;
} SpnMovePlayer;

/* The stages that the window plays. Unless the display names a last move, they go on and on. */
SpnStages spn_player_stages(const SpnDisplay *display, bool in_lesson);

/* The one that is shown. */
int spn_player_stage(const SpnMovePlayer *player, SpnStages stages);

bool spn_player_is_playing(const SpnMovePlayer *player, SpnStages stages);

/* Lets time pass, at a multiple of the normal speed. Returns whether another stage is shown. */
bool spn_player_advance(SpnMovePlayer *player, SpnStages stages, double speed, double seconds);

/* Pauses at the next stage, or the previous one. False if there is none. */
bool spn_player_step(SpnMovePlayer *player, SpnStages stages, bool forwards);
