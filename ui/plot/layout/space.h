/* A coarse map of what the data cover, for finding room for the legend and labels. */
#pragma once

#include "ui/plot/geometry.h"
#include "ui/plot/style.h"

typedef enum {
    SPN_COVER_NONE,
    SPN_COVER_UPRIGHT, /* a rule that is better avoided, but may cross a text */
    SPN_COVER_LEVEL,   /* a rule that would strike a text out. The legend may hide it */
    SPN_COVER_DATA,
} SpnCover;

typedef struct SpnSpace SpnSpace;

/* Free it with g_free. */
SpnSpace *spn_space_new(const SpnFigure *figure, const SpnFrame *frame, const SpnStyle *style);

/* Whether the box is inside the frame and covers nothing more than `allowed`. */
bool spn_space_is_free(const SpnSpace *space, SpnBox box, SpnCover allowed);

void spn_space_take(SpnSpace *space, SpnBox box);
