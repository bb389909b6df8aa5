/* The picture of one Metropolis move: the weight, the examples that it turns, and the decision. */
#pragma once

#include "core/sim/move.h"
#include "ui/views/drawing.h"
#include "ui/views/network/moves.h"

typedef struct {
    SpnMove *move;
    const SpnMachine *machine;
    int number, last; /* of this move, and of the last that will be played */
    SpnMoveStage stage;
    int examples;
    double temperature;
} SpnShownMove;

void spn_move_picture_draw(SpnFigure *figure, const SpnShownMove *shown, bool compact);
