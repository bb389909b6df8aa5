/* A piece of text that has been given its place. */
#pragma once

#include "ui/plot/paint/text.h"

typedef struct {
    SpnText *text;
    SpnBox box;
    SpnInk ink;
    bool turned;     /* it reads upwards */
    bool has_leader; /* a short line joins its foot to `target` */
    SpnPoint target;
} SpnCaption;

/* Appends to an array of SpnCaption. The result is valid until the next is added. */
SpnCaption *spn_caption_add(GArray *captions, SpnText *text, double left, double top, SpnInk ink);

/* Holds all its ink, which may overhang the box, and its leader. */
SpnBox spn_caption_extent(const SpnCaption *caption);

void spn_captions_draw(const SpnCanvas *canvas, const GArray *captions);
