/* A curve that is too costly to solve anywhere, as splines through some of its points. */
#pragma once

#include "core/theory/solver/curve.h"

typedef struct SpnTabulated SpnTabulated;

/* `points` has three or more by rising t, with alpha, eps_g and eps_bayes above 0. The splines are
 * cubic, or monotonic between the points if the curve is `stepped`. */
SpnTabulated *spn_tabulated_new(const GArray *points, bool stepped);
void spn_tabulated_free(void *tabulated);

SpnTheoryCurve spn_tabulated_curve(const SpnTabulated *tabulated);

/* From its first point to its last, as by spn_theory_curve_trace. */
GArray *spn_tabulated_trace(const SpnTabulated *tabulated);
