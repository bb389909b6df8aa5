/* Round values along an axis, as many as their labels have room for. */
#pragma once

#include "ui/plot/layout/frame.h"

enum { SPN_MAX_TICKS = 24, SPN_MAX_MINOR_TICKS = 200 };

typedef struct {
    double value;
    char label[48]; /* Pango markup */
} SpnTick;

typedef struct {
    SpnTick major[SPN_MAX_TICKS]; /* ascending */
    double minor[SPN_MAX_MINOR_TICKS];
    int major_count, minor_count;
} SpnTicks;

typedef struct {
    double spacing; /* the comfortable distance between ticks; labels may come closer if few */
    double gap;     /* the least room between two labels */
    double (*measure)(const char *label, void *data); /* a label's length along the axis */
    void *data;
} SpnTickRoom;

void spn_ticks_choose(SpnTicks *ticks, const SpnScale *scale, bool integer,
                      const SpnTickRoom *room);
