/* Straight lines across a plot, each with its entry in the legend. */
#include "ui/views/drawing.h"

static void draw_line(SpnDrawing *drawing, SpnPen pen, const char *name, double intercept,
                      double slope)
{
    enum { PIECES = 40 }; /* it bends on a logarithmic axis */
    const SpnAxis *axis = &drawing->figure->x;
    SpnMark *line = spn_drawing_add_series(drawing, pen, name);
    for (int i = 0; i <= PIECES; i++) {
        const double x = axis->min + (axis->max - axis->min) * i / PIECES;
        spn_mark_add_point(line, x, intercept + slope * x);
    }
}

void spn_drawing_add_line(SpnDrawing *drawing, SpnPen pen, const char *name, double intercept,
                          double slope)
{
    draw_line(drawing, pen, name, intercept, slope);
    spn_drawing_add_legend(drawing, pen, name);
}

void spn_drawing_add_fit(SpnDrawing *drawing, SpnPen pen, const char *name, double intercept,
                         double slope)
{
    draw_line(drawing, pen, name, intercept, slope);
    spn_drawing_add_result(drawing, pen, name);
}
