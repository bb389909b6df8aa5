/* A rule of quadrature over K Gaussians less their mean, for functions that are symmetric in them
 * and even, and depend most on the middle three. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { SPN_MAX_GIBBS_K = 9, SPN_GIBBS_LINES = 255 };

typedef struct {
    int units, count;
    double offsets[SPN_GIBBS_LINES][SPN_MAX_GIBBS_K]; /* each in rising order */
    double weights[SPN_GIBBS_LINES];
} SpnGibbsSample;

void spn_gibbs_sample_init(SpnGibbsSample *sample, int units);
