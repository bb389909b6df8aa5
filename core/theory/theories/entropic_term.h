/* The entropic term G_S of the replica free energy, as a function of the conjugate order parameters
 * R_hat and q_hat. The overlaps R and q are outputs, so no equation has to be inverted. */
#pragma once

#include "core/theory/theories/generalisation.h"

typedef struct {
    SpnOverlap r;            /* with the teacher */
    SpnOverlap q;            /* between two students */
    double value;            /* G_S */
    double squared_variance; /* chi: the mean over the weights of their squared thermal variance */
} SpnEntropicTerm;

/* Each weight sees a field R_hat + z sqrt(q_hat) towards the teacher's, with z a standard Gaussian.
 * At q_hat = 0, G_S is the annealed entropy of the students of overlap R. */
SpnEntropicTerm spn_entropic_term(SpnWeights weights, double r_hat, double q_hat);
