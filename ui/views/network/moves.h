/* The view that follows a Metropolis training move by move. */
#pragma once

#include "ui/views/view.h"

/* A move is shown in three stages. They are numbered through all the moves, from 1. */
typedef enum { SPN_PROPOSAL, SPN_RECOUNT, SPN_DECISION, SPN_STAGES_PER_MOVE } SpnMoveStage;

static inline int spn_move_of_stage(int stage)
{
    return (stage - 1) / SPN_STAGES_PER_MOVE + 1;
}

/* The stages that a display plays. */
typedef struct {
    int first, last;
    bool slow; /* each is shown; otherwise there are so many that only decisions are */
} SpnStages;

SpnStages spn_stages_of(const SpnDisplay *display);

/* The stage that is shown a share of the way through them, from 0 to 1. */
int spn_stages_at(SpnStages stages, double share);

/* Whether the session's first view is this one, and has moves to show. */
bool spn_shows_moves(const SpnSession *session);

/* The place on the swept axis that it shows when none is chosen. */
double spn_moves_default_x(const SpnExperiment *experiment);

/* What the context's stage shows, as markup. */
char *spn_move_sentence(const SpnViewContext *context);
