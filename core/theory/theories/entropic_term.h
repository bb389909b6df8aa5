/* The part of ln Z that counts students, as a function of the fields conjugate to the overlaps. */
#pragma once

#include "core/theory/theories/generalisation.h"

typedef struct {
    SpnOverlap teacher; /* R */
    SpnOverlap mutual;  /* q, between two students */
    double value;
    double squared_variance; /* the mean over the weights of their thermal variance, squared */
} SpnWeightTerm;

/* Each weight feels `field` towards the teacher's, plus Gaussian noise of variance `noise`. With no
 * noise the value is the entropy of the students at overlap R. */
SpnWeightTerm spn_weight_term(SpnWeights weights, double field, double noise);
