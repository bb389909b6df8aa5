/* A curve that is too costly to solve anywhere, as splines through some of its points. */
#pragma once

#include "core/theory/solver/curve.h"

typedef struct SpnTabulated SpnTabulated;

/* `points` has three or more by rising t, with alpha and both errors above 0. */
SpnTabulated *spn_tabulated_new(const GArray *points);
void spn_tabulated_free(void *tabulated);

SpnTheoryCurve spn_tabulated_curve(const SpnTabulated *tabulated);

/* From its first point to its last, as by spn_theory_curve_trace. */
GArray *spn_tabulated_trace(const SpnTabulated *tabulated);
