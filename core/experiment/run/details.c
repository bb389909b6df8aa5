#include "core/experiment/run/details.h"

#include "core/experiment/schedule.h"
#include "core/protocols/wang_landau.h"
#include "core/sim/snapshot.h"

static bool measures_landscape(const SpnExperiment *experiment)
{
    return experiment->protocol->method->measures_landscape;
}

static int overlaps_length(const SpnExperiment *experiment)
{
    return measures_landscape(experiment) ? 0 : spn_overlaps_count(&experiment->machine);
}

static int time_series_length(const SpnExperiment *experiment)
{
    return measures_landscape(experiment) ? 0 : 2 * spn_time_series_points(experiment->sweeps);
}

static int profile_length(const SpnExperiment *experiment)
{
    return measures_landscape(experiment) ? 2 * spn_wang_landau_bins(&experiment->machine) : 0;
}

int spn_detail_shown(const SpnExperiment *experiment)
{
    return spn_snapshot_shown(&experiment->machine, spn_schedule_length(experiment));
}

static int snapshot_length(const SpnExperiment *experiment)
{
    return measures_landscape(experiment) || experiment->runs == 0
               ? 0
               : spn_snapshot_length(&experiment->machine, spn_detail_shown(experiment));
}

const SpnDetailRow spn_details[] = {
    [SPN_OVERLAPS] = {"overlaps", SPN_RUNS_WITH_OVERLAPS, 1e4, -1, 1, overlaps_length},
    [SPN_TIME_SERIES] = {"course", SPN_RUNS_WITH_TIME_SERIES, 1e3, 0, 1, time_series_length},
    [SPN_LANDSCAPE] = {"landscape", SPN_MAX_RUNS, 1e4, -1e9, 1e9, profile_length},
    [SPN_SNAPSHOT] = {"network", 1, 1, -99, 99, snapshot_length},
};

int spn_detail_runs(SpnDetail detail, const SpnExperiment *experiment)
{
    const int64_t per_run = experiment->runs > 0 ? (int64_t)spn_schedule_length(experiment) *
                                                       spn_details[detail].length(experiment)
                                                 : 0;
    return per_run > 0 ? (int)MIN(MIN(experiment->runs, spn_details[detail].runs),
                                  SPN_MAX_DETAILS / per_run)
                       : 0;
}
