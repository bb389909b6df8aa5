/* What the diagrams of a network share: weights as pixels, words and lines. */
#pragma once

#include "core/model/machine.h"
#include "ui/plot/figure.h"
#include "ui/plot/geometry.h"

/* A block of pixels for each hidden unit, with gaps between the blocks. */
typedef struct {
    bool shared; /* the units share their inputs */
    int per_block, columns, rows, blocks_across;
    double gap, width, height; /* in pixels */
    double pixel;              /* its side in the diagram */
    SpnBox box;
} SpnWeightGrid;

/* Whether each unit is an upright band of the square. */
bool spn_weight_grid_has_bands(const SpnMachine *machine);

/* For `shown` weights of each of `units` units, within a square. */
SpnWeightGrid spn_weight_grid(const SpnMachine *machine, int units, int shown, SpnPoint centre,
                              double side);

/* The tile of a value from -1 to 1. */
SpnDatum spn_weight_grid_tile(const SpnWeightGrid *grid, int index, double value);

/* A gauge transformation flips the same signs in teacher, student and input, so that the teacher's
 * weights form a picture. It changes no output. Fully connected units share their inputs, and so
 * their signs: only the first has the picture.
 *
 * The first function gives the teacher's weight that decides the sign of weight `index`, and the
 * second gives that sign. */
int spn_gauge_index(const SpnWeightGrid *grid, int index);
int spn_gauge_sign(const SpnWeightGrid *grid, int gauge_index, int teacher_weight);

/* Markup, centred at a point. */
void spn_diagram_write(SpnFigure *figure, SpnPoint at, double size, SpnPen pen, const char *format,
                       ...) G_GNUC_PRINTF(5, 6);

void spn_diagram_join(SpnFigure *figure, SpnPoint from, SpnPoint to, SpnPen pen);

/* "12,400". */
char *spn_count_words(gint64 count);
