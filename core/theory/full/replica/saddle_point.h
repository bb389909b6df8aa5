/* The replica-symmetric saddle points of the fully connected committee, at any T and finite K. The
 * order parameters are those of Schwarze and Hertz (1993), section 3, and two overlaps between
 * students.
 *
 * The K weight vectors split into their sum (the sector s) and the K - 1 deviations from it (the
 * sector d). The sum has the squared length c, and a deviation d = (K - c)/(K - 1). Each sector has
 * a cosine r with the teacher's, and a cosine q with another student's. On the plateau
 * r_d = q_d = 0. With lambda = ln sqrt(d/c), and n = 1 or K - 1 the size of a sector, the replica
 * free energy -beta f = G_S + alpha G_E is stationary where
 *
 *     n r_hat = K alpha dG_E/dr,    n q_hat = -2 K alpha dG_E/dq,
 *     dG_S/d lambda = -alpha dG_E/d lambda. */
#pragma once

#include "core/theory/full/disagreement.h"
#include "core/theory/solver/solver.h"
#include "core/theory/theories/energetic_term.h"
#include "core/theory/theories/entropic_term.h"

enum { SPN_SUM, SPN_DEVIATIONS, SPN_SECTORS };

/* Larger binary committees take the sum of their K weights on one input as Gaussian. */
enum { SPN_MAX_SUMMED_K = 31 };

/* A binary plateau is followed to its spinodal up to this K. */
enum { SPN_MAX_SMALL_K = 7 };

typedef struct {
    SpnEntropicTerm sectors[SPN_SECTORS]; /* for their r, q and chi */
    double r_hat[SPN_SECTORS], q_hat[SPN_SECTORS];
    double lambda, c;
    double value;     /* G_S */
    double by_lambda; /* K dG_S/d lambda */
    /* On the plateau, over their values for spherical weights: the response of r_d to r_hat_d, and
     * the mean square of the deviations' variance. */
    double response, squared_variance;
} SpnFullOrder;

/* The derivatives of G_E. */
typedef struct {
    double by_r[SPN_SECTORS], by_q[SPN_SECTORS]; /* dG_E/dr and -2 dG_E/dq */
    double by_lambda;
    /* From spn_exact_plateau alone, over alpha. The plateau is unstable against specialisation
     * where alpha x growth > 1, and against the breaking of replica symmetry in the deviations
     * where alpha x replicon > 1. */
    double growth, replicon;
} SpnFullDerivatives;

/* binary_sum.c. The binary plateau, from the conjugates of the unnormalised overlaps of the sum. */
SpnFullOrder spn_binary_plateau(int units, double r_hat, double q_hat, double c_hat);

/* exact_plateau.c. The density of X = sqrt(K) (median - mean) of K standard Gaussians. */
typedef struct SpnMedianDensity SpnMedianDensity;
extern const SpnCacheable spn_median_density;

/* exact_plateau.c. The derivatives on the plateau, without the effective perceptron. */
SpnFullDerivatives spn_exact_plateau(const SpnMedianDensity *density,
                                     const SpnEnergeticSeries *series, const SpnFullOrder *order);

/* A family of saddle points solves for the first few of these, and steps in a later one. */
enum {
    SPN_LOG_R_HAT_S,
    SPN_LOG_Q_HAT_S,
    SPN_SPREAD, /* fixes lambda */
    SPN_LOG_ALPHA,
    SPN_LOG_Q_HAT_D,
    SPN_LOG_R_HAT_D,
    SPN_LOG_T,
    SPN_VARIABLES
};

typedef enum {
    SPN_PLATEAU,        /* by rising alpha */
    SPN_FROZEN_PLATEAU, /* the plateau at zero entropy, by rising T */
    SPN_SPINODAL,       /* the one point at which the exact plateau turns unstable */
    SPN_SPECIALISED,    /* spherical weights, by falling r_hat_d */
} SpnFamily;

typedef struct {
    SpnMachine machine;
    SpnMedianTable *medians;
    SpnMedianDensity *density;
    const SpnCancel *cancel;
    SpnEnergeticSeries series; /* SPN_FROZEN_PLATEAU changes its temperature */
} SpnFullEquations;

typedef struct {
    double variables[SPN_VARIABLES];
    SpnTheoryPoint point;
    double growth; /* of the plateau, times alpha; 0 where alpha is too small for it to matter */
} SpnReplicaSaddle;

/* Improves a rough guess by iterating the equations. That converges on the plateau at small alpha,
 * and on the specialised branch near the teacher. */
void spn_replica_saddle_iterate(const SpnFullEquations *equations, SpnFamily family,
                                SpnReplicaSaddle *saddle);

/* Newton's method from the variables of `saddle`. False if it fails. */
bool spn_replica_saddle_solve(SpnFullEquations *equations, SpnFamily family,
                              SpnReplicaSaddle *saddle);

/* continuation.c. An array of SpnReplicaSaddle from `guess` on; empty if that does not converge.
 * The t of each point is the variable that is stepped. It ends once alpha passes `top_alpha`, once
 * the plateau is well past its spinodal, or where no further point converges. */
GArray *spn_replica_saddles_follow(SpnFullEquations *equations, SpnFamily family,
                                   SpnReplicaSaddle guess, double top_alpha);

static inline const SpnReplicaSaddle *spn_replica_saddles_at(const GArray *saddles, guint index)
{
    return &g_array_index(saddles, SpnReplicaSaddle, index);
}
