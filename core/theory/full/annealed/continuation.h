/* Continuation: follows a family of stationary points of the fully connected committee. */
#pragma once

#include "core/theory/full/annealed/saddle_point.h"

#include <glib.h>

enum { SPN_MAX_SADDLES = 400 };

/* An array of SpnSaddle from `guess` on, by rising load if the model is symmetric and else by
 * falling pull, until the load passes `top_load` or rounding hides the next point. */
GArray *spn_saddles_follow(const SpnFullModel *model, SpnSaddle guess, double top_load);

static inline const SpnSaddle *spn_saddles_at(const GArray *saddles, guint index)
{
    return &g_array_index(saddles, SpnSaddle, index);
}
