/* Shows a figure, with a read-out under the pointer. It reports what the pointer asks for, in data
 * coordinates: "pointed" (x, y) for a click or drag, and "ranged" (SpnFrame *, or NULL to reset)
 * for the wheel, a double click, or a drag with Shift or the middle button. "held" (on) brackets a
 * pointing drag, during which the axes keep their limits. */
#pragma once

#include "ui/plot/layout/frame.h"

#include <gtk/gtk.h>

#define SPN_TYPE_PLOT_AREA (spn_plot_area_get_type())
G_DECLARE_FINAL_TYPE(SpnPlotArea, spn_plot_area, SPN, PLOT_AREA, GtkWidget)

/* Type grows with the area, from `least` to `most` times the screen style's. */
typedef struct {
    double usual_side; /* in pixels: the side of a square area in which the style is not scaled */
    double least, most;
    double line_factor;
} SpnEmphasis;

/* Takes the figure. */
void spn_plot_area_set_figure(SpnPlotArea *area, SpnFigure *figure);
const SpnFigure *spn_plot_area_figure(SpnPlotArea *area);

/* Moves the figure's sliding mark. False if it has none. */
bool spn_plot_area_slide(SpnPlotArea *area, double x);

/* Where the axes were last drawn. */
const SpnFrame *spn_plot_area_frame(SpnPlotArea *area);

void spn_plot_area_set_emphasis(SpnPlotArea *area, const SpnEmphasis *emphasis);

/* Ask for a range `factor` times as wide, or one moved by fractions of its width and height. */
void spn_plot_area_zoom(SpnPlotArea *area, double factor);
void spn_plot_area_pan(SpnPlotArea *area, double right, double up);

/* What the plot as a whole shows, as a name in the glossary; static. */
void spn_plot_area_set_term(SpnPlotArea *area, const char *term);

/* While a drag draws on the plot, the pointer is a crosshair and brings no read-out. */
void spn_plot_area_set_sketching(SpnPlotArea *area, bool sketching);

/* Until the pointer moves again. */
void spn_plot_area_hide_readout(SpnPlotArea *area);
