#include "core/sim/probe.h"

#include "core/model/overlaps.h"
#include <math.h>
#include <string.h>

int spn_time_series_sweeps(int sweeps, int point)
{
    return (int)fmin(fmax(point + 1, round(pow(10, point / 10.0))), sweeps);
}

int spn_time_series_points(int sweeps)
{
    int last = 0;
    while (spn_time_series_sweeps(sweeps, last) < sweeps)
        last++;
    return last + 1;
}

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

void spn_probe_keep_earlier(SpnProbe *probe)
{
    if (!probe->earlier)
        return;
    memcpy(probe->earlier, probe->student,
           spn_machine_weight_count(probe->machine) * sizeof *probe->earlier);
    probe->has_earlier = true;
}

void spn_probe_report(const SpnProbe *probe, int sweeps)
{
    if (probe->training && probe->training->sweeps_done)
        atomic_fetch_add_explicit(probe->training->sweeps_done, sweeps, memory_order_relaxed);
}

bool spn_probe_pass(SpnProbe *probe, int sweeps)
{
    spn_probe_report(probe, sweeps);
    probe->clock += sweeps;
    return probe->series_meter && probe->clock >= probe->due;
}

void spn_probe_note(SpnProbe *probe, double errors)
{
    const SpnTraining *training = probe->training;
    const int test_blocks = CLAMP(training->sweeps / 250, 1, 8);
    double eps_g;
    if (!spn_meter_update_overlaps(probe->series_meter, probe->cancel) ||
        !spn_meter_eps_g(probe->series_meter, test_blocks, &eps_g, probe->cancel))
        return;

    while (probe->clock >= probe->due) {
        float *point = training->time_series + 2 * (size_t)probe->points++;
        point[0] = (float)eps_g;
        point[1] = (float)errors / (float)training->examples;
        probe->due = probe->due == training->sweeps
                         ? INT_MAX
                         : spn_time_series_sweeps(training->sweeps, probe->points);
    }
}
