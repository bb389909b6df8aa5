/* Figures and helpers that the plot tests share. */
#pragma once

#include "ui/plot/draw.h"
#include "ui/plot/export.h"

/* A hysteresis loop with a title, rules, a shaded area, error bars, exact zeros and a legend. */
SpnFigure *sample_loop(void);

/* Two shaded regions with labels and a horizontal rule. */
SpnFigure *sample_regions(void);

SpnFigure *sample_cells(int size);
SpnFigure *sample_bars(void);

/* Lines that fan out over the whole frame, each with an entry in the legend. */
SpnFigure *sample_fan(int lines, const char *name);

/* 86 mm by 60 mm at 300 dpi, in the paper style. */
SpnPage sample_page(void);

GBytes *sample_export(SpnFigure *figure, SpnPage page, SpnFormat format, const char *metadata);
