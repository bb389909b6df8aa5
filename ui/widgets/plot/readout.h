/* The read-out: one small box that names a part of a plot, gives its values and explains it. It
 * follows the pointer, and Shift+F1 takes it from part to part. */
#pragma once

#include "ui/widgets/plot/parts.h"

#include <gtk/gtk.h>

typedef struct SpnReadout SpnReadout;

/* Adds a label and the handlers of the pointer and the keys to the plot. */
SpnReadout *spn_readout_new(GtkWidget *plot);
void spn_readout_free(SpnReadout *readout);

/* The figure and the layout are borrowed until the next call. */
void spn_readout_follow(SpnReadout *readout, const SpnFigure *figure, const SpnLayout *layout);

/* What the plot as a whole shows, as a name in the glossary; static. */
void spn_readout_set_term(SpnReadout *readout, const char *term);

/* Until the pointer moves again, or the key is pressed. */
void spn_readout_hide(SpnReadout *readout);

void spn_readout_ignore_pointer(SpnReadout *readout, bool ignore);

/* NAN while the pointer is outside. */
SpnPoint spn_readout_pointer(const SpnReadout *readout);

/* For the plot's own methods of these names. */
void spn_readout_size_allocate(SpnReadout *readout);
void spn_readout_snapshot(SpnReadout *readout, GtkSnapshot *snapshot, const SpnStyle *style);
