/* The distribution of the overlap. Bins are centred on R = 0 and on R = 1, where runs gather. */
#pragma once

#include "core/sim/quantities.h"

enum { SPN_MANY_SAMPLES = 60, SPN_MOST_BINS = 41 };

typedef struct {
    SpnQuantity quantity; /* signed for the parity machine, to show the teacher's mirror image */
    int bins;
    double edges[SPN_MOST_BINS + 1], counts[SPN_MOST_BINS];
    double total, peak;
    double lowest; /* the lower edge of the first bin that holds anything */
} SpnHistogram;

/* Empty, with bins that suit so many samples. */
SpnHistogram spn_histogram_make(const SpnMachine *machine, int samples);

void spn_histogram_count(SpnHistogram *histogram, const SpnMeasurement *measurement);
