/* Keeps the runs of a command safe while it works, and finds them when it is given again. They go
 * to its first .json output. Where there is none, or that holds other runs, they go beside the
 * first output, in NAME.partial.json, or NAME.partial-2.json if that holds other runs too. */
#pragma once

#include "app/arguments.h"
#include "ui/document/overwrite.h"

typedef struct {
    SpnContents contents;
    GPtrArray *outputs; /* SpnTarget, as the command found them or last wrote them */
    SpnTarget *partial; /* NULL while an output serves */
    SpnTarget *target;  /* one of those; NULL if there is no file to write to */
    GPtrArray *found;   /* SpnSession from before */
    double due;         /* in seconds of the monotonic clock */
} SpnCheckpoint;

/* Of a session or a lesson; the other is NULL. It adopts those of the earlier runs that it would
 * compute again. */
SpnCheckpoint spn_checkpoint_begin(const SpnArguments *arguments, SpnSession *session,
                                   const SpnLesson *lesson);
void spn_checkpoint_adopt(const SpnCheckpoint *checkpoint, SpnSession *session);

/* Moves to a partial file if another program has put its runs into the present one. A failure is
 * only a warning. */
bool spn_checkpoint_write(SpnCheckpoint *checkpoint);

/* Every 60 seconds, or else SPINODAL_CHECKPOINT_SECONDS. */
void spn_checkpoint_write_if_due(SpnCheckpoint *checkpoint);

/* Once the outputs are written: removes the partial files that hold no other runs. */
void spn_checkpoint_remove(const SpnCheckpoint *checkpoint);

void spn_checkpoint_clear(SpnCheckpoint *checkpoint);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpnCheckpoint, spn_checkpoint_clear)
