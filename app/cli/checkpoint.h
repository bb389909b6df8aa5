/* Keeps the runs of a command safe while it works, and finds them when it is given again. They go
 * to its first .json output. Where there is none, or that holds other runs, they go beside the
 * first output, in NAME.partial.json. */
#pragma once

#include "app/arguments.h"
#include "core/experiment/session/session.h"

typedef struct {
    char *path;         /* NULL if there is no file to write to */
    bool is_partial;    /* and so not one of the outputs */
    bool would_destroy; /* unfinished outputs would replace results that are not carried on */
    GPtrArray *found;   /* SpnSession from before */
} SpnCheckpoint;

/* The session adopts those of the earlier runs that it would compute again. */
SpnCheckpoint spn_checkpoint_begin(const SpnArguments *arguments, SpnSession *session);
void spn_checkpoint_adopt(const SpnCheckpoint *checkpoint, SpnSession *session);

/* A failure is only a warning. */
void spn_checkpoint_write(const SpnCheckpoint *checkpoint, const SpnSession *session);

/* 60, or else SPINODAL_CHECKPOINT_SECONDS. */
double spn_checkpoint_seconds(void);

void spn_checkpoint_clear(SpnCheckpoint *checkpoint);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpnCheckpoint, spn_checkpoint_clear)
