#include "core/analysis/histogram.h"

#include <math.h>

SpnHistogram spn_histogram_make(const SpnMachine *machine, int samples)
{
    const int per_unit = samples >= SPN_MANY_SAMPLES ? 20 : 10;
    SpnHistogram histogram = {machine->architecture == SPN_PARITY ? SPN_SIGNED_OVERLAP
                                                                  : SPN_OVERLAP,
                              2 * per_unit + 1, .lowest = 1};
    for (int edge = 0; edge <= histogram.bins; edge++)
        histogram.edges[edge] = (edge - 0.5) / per_unit - 1;
    return histogram;
}

void spn_histogram_count(SpnHistogram *histogram, const SpnMeasurement *measurement)
{
    const double value = measurement ? measurement->values[histogram->quantity] : NAN;
    if (!isfinite(value))
        return;
    const long bin = lround((CLAMP(value, -1, 1) + 1) * (histogram->bins - 1) / 2);
    histogram->peak = fmax(histogram->peak, ++histogram->counts[bin]);
    histogram->lowest = fmin(histogram->lowest, histogram->edges[bin]);
    histogram->total++;
}
