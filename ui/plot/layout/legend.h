/* The legend: a table of samples and names, filled column by column; or a strip, in which
 * they follow one another like words. */
#pragma once

#include "ui/plot/layout/caption.h"
#include "ui/plot/layout/space.h"

enum { SPN_MAX_LEGEND_COLUMNS = 8, SPN_MAX_STRIP_ENTRIES = 40 };

typedef struct {
    SpnBox box;
    int rows, columns; /* none if there is no legend to draw */
    double scale;      /* of the type */
    double sample_width, row_height;
    double text_widths[SPN_MAX_LEGEND_COLUMNS];
    bool is_inside, covers_data;
    int strip_count;                        /* of its entries; 0 in a table */
    SpnPoint starts[SPN_MAX_STRIP_ENTRIES]; /* of those, from the corner of the box */
} SpnLegend;

/* Looks for a place in the frame that covers no data, corners first, and takes it. A corner that
 * was asked for is taken whatever it covers. */
bool spn_legend_place_inside(SpnLegend *legend, const SpnCanvas *canvas, const GArray *entries,
                             SpnBox frame, SpnSpace *space, SpnLegendPlace place);

/* Takes a strip from the right or the bottom of `area`. What does not fit even with small type and
 * shortened names is counted in the last row. */
void spn_legend_place_outside(SpnLegend *legend, const SpnCanvas *canvas, const GArray *entries,
                              SpnBox *area);

/* Takes a strip from the bottom of `area`. Returns false, and takes nothing, if that would need
 * more than `most_height`. */
bool spn_legend_place_strip(SpnLegend *legend, const SpnCanvas *canvas, const GArray *entries,
                            double most_height, SpnBox *area);

/* Moves an outside legend into line with the frame, as far as `page` allows, and up to the foot of
 * the axes' text. */
void spn_legend_align(SpnLegend *legend, SpnBox frame, double axes_bottom, SpnBox page);

void spn_legend_add_captions(const SpnLegend *legend, const SpnCanvas *canvas,
                             const GArray *entries, GArray *captions);
void spn_legend_draw_samples(const SpnLegend *legend, const SpnCanvas *canvas,
                             const GArray *entries);
