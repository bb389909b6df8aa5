/* The parts of a drawn figure that can say what they are: its marks, their names and its axes. */
#pragma once

#include "ui/plot/layout/layout.h"

typedef struct {
    const char *term;    /* in the glossary; or NULL */
    const char *name;    /* markup, borrowed from the figure; or NULL */
    const SpnMark *mark; /* or NULL, for text, an axis or empty space */
    SpnDatum datum;      /* its coordinates are NAN where they mean nothing */
    SpnPoint place;
    SpnBox box; /* of an axis or a text; else empty */
} SpnPart;

/* Empty space inside the axes has only its coordinates. */
SpnPart spn_part_at(const SpnFigure *figure, const SpnLayout *layout, SpnPoint place);

/* An array of SpnPart: the axes, and one for each kind of mark in sight, first those of the legend.
 */
GArray *spn_parts_list(const SpnFigure *figure, const SpnLayout *layout);

/* Marks of one term are of a kind. */
bool spn_marks_are_alike(const SpnMark *a, const SpnMark *b);

/* Whether the part speaks of this mark. An entry of the legend speaks of all that it explains. */
bool spn_part_includes(const SpnPart *part, const SpnMark *mark);

/* Markup as plain text. A subscript is set off by an underscore, as in the glossary. */
char *spn_plain_text(const char *markup);
