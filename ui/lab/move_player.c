#include "ui/lab/move_player.h"

#include "core/sim/move.h"

static const double SECONDS_PER_STAGE = 1.2, SECONDS_PER_LONG_SERIES = 12;

SpnStages spn_player_stages(const SpnDisplay *display, bool in_lesson)
{
    SpnStages stages = spn_stages_of(display);
    if (display->at_move == 0 && !in_lesson)
        stages.last = SPN_STAGES_PER_MOVE * SPN_MAX_MOVE;
    return stages;
}

int spn_player_stage(const SpnMovePlayer *player, SpnStages stages)
{
    const int stage = (int)CLAMP(player->stage, stages.first, stages.last);
    return stages.slow ? stage : stage - stage % SPN_STAGES_PER_MOVE;
}

bool spn_player_is_playing(const SpnMovePlayer *player, SpnStages stages)
{
    return !player->paused && player->stage < stages.last;
}

bool spn_player_advance(SpnMovePlayer *player, SpnStages stages, double speed, double seconds)
{
    if (!spn_player_is_playing(player, stages))
        return false;
    const int before = spn_player_stage(player, stages);
    const double rate = stages.slow ? 1 / SECONDS_PER_STAGE
                                    : (stages.last - stages.first) / SECONDS_PER_LONG_SERIES;
    player->stage = fmin(fmax(player->stage, stages.first) + rate * speed * seconds, stages.last);
    return spn_player_stage(player, stages) != before;
}

bool spn_player_step(SpnMovePlayer *player, SpnStages stages, bool forwards)
{
    const int stride = stages.slow ? 1 : SPN_STAGES_PER_MOVE;
    const int next = spn_player_stage(player, stages) + (forwards ? stride : -stride);
    if (next < stages.first || next > stages.last)
        return false;
    *player = (SpnMovePlayer){next, .paused = true};
    return true;
}
