/* The annealed entropic term G_S of the fully connected committee. */
#pragma once

#include "core/model/machine.h"
#include "core/theory/full/disagreement.h"

typedef struct {
    double shape[SPN_SHAPE_SIZE];
    double entropy;                  /* per weight */
    double gradient[SPN_SHAPE_SIZE]; /* of the entropy, by the shape */
    double overlap;                  /* R + Delta */
} SpnFullStudents;

typedef struct SpnFullEntropy SpnFullEntropy;

SpnFullEntropy *spn_full_entropy_new(SpnWeights weights, int units);
void spn_full_entropy_free(SpnFullEntropy *entropy);

/* The students at `delta_hat`, the conjugate of Delta: 0 in the symmetric states, about Delta while
 * small, and infinite at the teacher. Changing it can be slow. The two `coordinates` fix the other
 * order parameters. They may be any numbers, are near 0 at the teacher, and vary slowly along a
 * branch. */
SpnFullStudents spn_full_entropy_students(SpnFullEntropy *entropy, double delta_hat,
                                          const double coordinates[2]);
