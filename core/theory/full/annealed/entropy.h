/* The entropy of the fully connected students of one shape. */
#pragma once

#include "core/model/machine.h"
#include "core/theory/full/disagreement.h"

typedef struct {
    double shape[SPN_SHAPE_SIZE];
    double entropy;                  /* per weight */
    double gradient[SPN_SHAPE_SIZE]; /* of the entropy, by the shape */
    double overlap;                  /* R + Delta */
} SpnStudents;

typedef struct SpnFullEntropy SpnFullEntropy;

SpnFullEntropy *spn_full_entropy_new(SpnWeights weights, int units);
void spn_full_entropy_free(SpnFullEntropy *entropy);

/* `pull` draws each student unit to its own teacher unit, from 0 for the symmetric states to
 * infinity at the teacher; it is about Delta while small. A new pull can be slow. The two further
 * coordinates may be any numbers: they are near 0 at the teacher, and vary slowly along a branch.
 */
SpnStudents spn_full_entropy_students(SpnFullEntropy *entropy, double pull,
                                      const double coordinates[2]);
