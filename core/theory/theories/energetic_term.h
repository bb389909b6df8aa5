/* The replica-symmetric example term of a parity machine, and so of the perceptron. Expanding the
 * logarithm in powers of tanh(beta/2) turns its K-fold integral into powers of single ones. */
#pragma once

#include "core/theory/theories/generalisation.h"

enum { SPN_KERNEL_FIELDS = 77, SPN_KERNEL_TERMS = 45 };

/* What depends on the temperature and the noise alone. */
typedef struct {
    double temperature, noise;
    double boltzmann; /* exp(-beta) */
    double contrast;  /* tanh(beta/2) */
    struct {
        double x, weight, erf, density;
        int terms; /* how many powers are not negligible */
    } fields[SPN_KERNEL_FIELDS];
    struct {
        double order; /* odd, or between the odd numbers where an integral stands for the sum */
        double weight;
    } terms[SPN_KERNEL_TERMS];
    double powers[SPN_KERNEL_FIELDS][SPN_KERNEL_TERMS]; /* erf^(order - 1) */
    double inner_weight; /* of the points that the grid would have nearer to 0 */
} SpnReplicaKernel;

typedef struct {
    double value;
    double teacher_force; /* d value / dR */
    double mutual_force;  /* -2 d value / dq */
    double eps_t;
} SpnExampleTerm;

void spn_replica_kernel_init(SpnReplicaKernel *kernel, double temperature, double noise);

SpnExampleTerm spn_replica_kernel_evaluate(const SpnReplicaKernel *kernel, int units,
                                           SpnOverlap teacher, SpnOverlap mutual);

/* W, the mean over examples of the squared second derivatives of ln Z in the mean fields of the
 * units, summed over all pairs of units. */
double spn_replica_kernel_replicon(const SpnReplicaKernel *kernel, int units, SpnOverlap teacher,
                                   SpnOverlap mutual);

/* The term at R = q = 0, where the student guesses. */
SpnExampleTerm spn_replica_kernel_at_origin(const SpnReplicaKernel *kernel);
