#include "core/analysis/measured_landscape.h"

#include "core/protocols/wang_landau.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* eps_g rises only with every second wrong weight. */
static double smoothed(const float *free_energy, int d, int count)
{
    return d == 0 || d == count - 1
               ? free_energy[d]
               : (free_energy[d - 1] + 2.0 * free_energy[d] + free_energy[d + 1]) / 4;
}

static double error_of(const double *values, guint count)
{
    return count > 1 ? gsl_stats_sd(values, 1, count) / sqrt(count) : NAN;
}

static SpnLandscapeBin average(const GPtrArray *landscapes, int d, int count, double weights,
                               double *scratch)
{
    SpnLandscapeBin bin = {.overlap = 1 - 2 * d / weights};
    int visited = 0;
    for (guint i = 0; i < landscapes->len; i++) {
        const float *free_energy = landscapes->pdata[i];
        scratch[i] = smoothed(free_energy, d, count);
        bin.raw += free_energy[d] / (double)landscapes->len;
        bin.eps_t += fmax(free_energy[count + d], 0);
        visited += !isnan(free_energy[count + d]);
    }
    bin.eps_t /= visited;
    bin.smooth = gsl_stats_mean(scratch, 1, landscapes->len);
    /* The theory counts the students at distance d without the square root of Stirling's formula:
     * beta f = (F - ln(2 pi d (M - d)/M)/2)/M. */
    const double stirling = d > 0 ? log(2 * G_PI * d * (weights - d) / weights) / 2 : 0;
    bin.height = (bin.smooth - stirling) / weights;
    bin.error = error_of(scratch, landscapes->len) / weights;
    return bin;
}

static void find_barrier(SpnMeasuredLandscape *measured, const GPtrArray *landscapes,
                         double *scratch)
{
    const SpnLandscapeBin *bins = measured->bins;
    measured->floor = (measured->count + 1) / 3;
    for (int d = measured->floor; d < measured->count; d++)
        if (bins[d].smooth < bins[measured->floor].smooth)
            measured->floor = d;
    for (int d = 0; d <= measured->floor; d++)
        if (bins[d].smooth > bins[measured->top].smooth)
            measured->top = d;

    for (guint i = 0; i < landscapes->len; i++)
        scratch[i] = smoothed(landscapes->pdata[i], measured->top, measured->count) -
                     smoothed(landscapes->pdata[i], measured->floor, measured->count);
    const bool two_wells = measured->top > 0 && measured->top < measured->floor;
    measured->barrier = two_wells ? bins[measured->top].smooth - bins[measured->floor].smooth : NAN;
    measured->barrier_error = two_wells ? error_of(scratch, landscapes->len) : NAN;
}

SpnMeasuredLandscape *spn_measure_landscape(const SpnSolvedCurve *curve, int step)
{
    g_autoptr(GPtrArray) landscapes = g_ptr_array_new();
    int unconverged = 0;
    for (int run = 0; run < spn_results_runs(curve->results); run++) {
        const float *free_energy = spn_results_detail(curve->results, SPN_LANDSCAPE, run, step);
        if (!free_energy)
            continue;
        g_ptr_array_add(landscapes, GSIZE_TO_POINTER(free_energy));
        unconverged += spn_results_get(curve->results, run, step)->passages < SPN_ENOUGH_PASSAGES;
    }
    if (landscapes->len == 0)
        return NULL;

    const SpnMachine *machine = &curve->experiment.machine;
    const int count = spn_wang_landau_bins(machine);
    SpnMeasuredLandscape *measured = g_malloc0(sizeof *measured + count * sizeof(SpnLandscapeBin));
    measured->samples = (int)landscapes->len;
    measured->unconverged = unconverged;
    measured->count = count;
    g_autofree double *scratch = g_new(double, landscapes->len);
    for (int d = 0; d < count; d++)
        measured->bins[d] =
            average(landscapes, d, count, spn_machine_weight_count(machine), scratch);
    find_barrier(measured, landscapes, scratch);
    return measured;
}
