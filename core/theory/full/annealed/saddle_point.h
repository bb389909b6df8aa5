/* One stationary point of load x eps_g - entropy for the fully connected committee. */
#pragma once

#include "core/theory/full/annealed/entropy.h"

typedef struct {
    const SpnMedianTable *medians;
    SpnFullEntropy *entropy;
    bool symmetric; /* Delta = 0: there is no pull, and one equation fewer */
    const SpnCancel *cancel;
} SpnFullModel;

/* The first two unknowns are the coordinates of the students. */
enum { SPN_LOG_LOAD = 2, SPN_LOG_PULL, SPN_UNKNOWNS };

typedef struct {
    double unknowns[SPN_UNKNOWNS];
    double eps_g;
    double entropy;
    double overlap;
} SpnSaddle;

/* Newton's method from the guess in `saddle`, at its load if the model is symmetric and else at its
 * pull. False if it fails. */
bool spn_saddle_solve(const SpnFullModel *model, SpnSaddle *saddle);

/* The curvature of the free energy along Delta at a symmetric point: 1 at no load, and negative
 * once the point is unstable. */
double spn_saddle_stiffness(const SpnFullModel *model, const SpnSaddle *saddle);
