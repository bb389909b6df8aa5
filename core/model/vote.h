/* The chance that a machine says +1 when the fields of its hidden units are Gaussians of variance
 * 1 about `fields`. Each function also gives the derivatives by the fields, in `slopes`. */
#pragma once

#include "core/model/machine.h"

/* A tree or a parity machine, whose fields are independent. Small chances keep their digits. */
double spn_vote_chance(const SpnMachine *machine, const double *fields, double *slopes);

enum { SPN_TRIO_NODES = 8 };

/* A committee of three whose fields have a common correlation, from -1/2 to 1. */
typedef struct {
    double correlation;
    double nodes[SPN_TRIO_NODES], weights[SPN_TRIO_NODES];
} SpnTrio;

SpnTrio spn_trio_make(double correlation);
double spn_trio_chance(const SpnTrio *trio, const double fields[3], double slopes[3]);

/* The derivative of that chance by the correlation. */
double spn_trio_by_correlation(const SpnTrio *trio, const double fields[3]);
