/* Text as SVG elements that an editor can change. Cairo writes only outlines. */
#pragma once

#include "ui/plot/geometry.h"

#include <pango/pangocairo.h>

/* Appends a <text> for each line, in the colour of `cr`. The layout's point `origin` is at `at`. */
void spn_svg_text_append(GString *svg, cairo_t *cr, PangoLayout *layout, SpnPoint at,
                         SpnPoint origin, bool turned);
