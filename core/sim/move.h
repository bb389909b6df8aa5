/* One move of a Metropolis training, in full: what was proposed, which examples it would turn, and
 * whether it was accepted. The chain is run from its start up to that move, so the moves can be
 * looked at in any order. */
#pragma once

#include "core/sim/chain.h"
#include "core/sim/trial.h"

/* Within these limits a move is found in the time of a frame or two. */
enum { SPN_MAX_MOVE = 100000, SPN_MOVE_MOST_WEIGHTS = 4096, SPN_MOVE_MOST_EXAMPLES = 20000 };

/* Why a move is refused whatever it does to the energy. */
typedef enum {
    SPN_MOVE_ALLOWED,
    SPN_MOVE_TOO_LONG,      /* the unit's weights would leave their sphere */
    SPN_MOVE_FIRST_EXAMPLE, /* under queries on one unit: see spn_student_try */
} SpnMoveBar;

typedef struct {
    SpnTrial trial;
    SpnMoveBar bar;
    int32_t *teacher, *student; /* the weights before the move */
    bool *wrong[2];  /* for each example, before the move and with it; equal if it is too long */
    int mistakes[2]; /* their sums */
    int *energies;   /* at the start, and after each move up to this one */
} SpnMove;

/* Move `number`, counted from 1, of a student who starts on `setup->capacity` examples at a
 * constant temperature. The learner is a thermal one. Idle time slots are not counted. */
SpnMove *spn_move_find(const SpnChainSetup *setup, SpnStart start, double temperature, int number);
void spn_move_free(SpnMove *move);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnMove, spn_move_free)
