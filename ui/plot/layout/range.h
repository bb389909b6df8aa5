/* The ranges of a figure's axes. */
#pragma once

#include "ui/plot/layout/frame.h"

typedef struct {
    double min, max; /* finite and distinct; positive if logarithmic */
    bool has_zero;   /* a logarithmic axis has a zero to mark */
} SpnAxisRange;

/* Takes the limits that the axes give, and fits the others to the data. */
void spn_range_fit(const SpnFigure *figure, SpnAxisRange *x, SpnAxisRange *y);
