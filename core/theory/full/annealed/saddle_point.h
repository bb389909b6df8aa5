/* The stationary points of A eps_g - G_S for the fully connected committee. A is the reduced alpha.
 */
#pragma once

#include "core/theory/full/annealed/entropy.h"

#include <glib.h>

typedef struct {
    const SpnMedianTable *medians;
    SpnFullEntropy *entropy;
    bool symmetric; /* Delta = delta_hat = 0, which leaves one equation fewer */
    const SpnCancel *cancel;
} SpnFullModel;

/* The first two unknowns are the coordinates of the students. */
enum { SPN_LOG_A = 2, SPN_LOG_DELTA_HAT, SPN_UNKNOWNS };

typedef struct {
    double unknowns[SPN_UNKNOWNS];
    double eps_g;
    double entropy;
    double overlap;
} SpnSaddle;

/* Newton's method from the guess in `saddle`, at fixed A if the model is symmetric and else at
 * fixed delta_hat. False if it fails. */
bool spn_saddle_solve(const SpnFullModel *model, SpnSaddle *saddle);

/* 1 - A (d^2 eps_g/d Delta^2)/(d^2 G_S/d Delta^2) at a symmetric point. It is negative where the
 * point is unstable against specialisation. */
double spn_saddle_curvature(const SpnFullModel *model, const SpnSaddle *saddle);

enum { SPN_MAX_SADDLES = 400 };

/* continuation.c. An array of SpnSaddle from `guess` on, by rising A if the model is symmetric and
 * else by falling delta_hat, until A passes `top_a` or rounding hides the next point. */
GArray *spn_saddles_follow(const SpnFullModel *model, SpnSaddle guess, double top_a);

static inline const SpnSaddle *spn_saddles_at(const GArray *saddles, guint index)
{
    return &g_array_index(saddles, SpnSaddle, index);
}
