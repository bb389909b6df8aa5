#include "core/sim/probe.h"

#include "core/model/overlaps.h"

bool spn_probe_sample(SpnProbe *probe, bool moved, int test_blocks)
{
    double eps_g;
    if ((moved && !spn_meter_update_overlaps(probe->meter, probe->cancel)) ||
        !spn_meter_eps_g(probe->meter, test_blocks, &eps_g, probe->cancel))
        return false;

    SpnMeasurement *sums = probe->measurement;
    if (probe->samples++ == 0)
        sums->eps_g = sums->overlap = sums->signed_overlap = 0;
    const double *overlaps = spn_meter_overlaps(probe->meter);
    sums->eps_g += eps_g;
    sums->overlap += spn_overlaps_mean(probe->machine, overlaps);
    sums->signed_overlap += spn_overlaps_signed_mean(probe->machine, overlaps);
    return true;
}
