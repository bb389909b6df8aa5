#include "core/analysis/measured_landscape.h"

#include "core/protocols/wang_landau.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* eps_g rises only with every second wrong weight. */
static double smoothed(const float *profile, int d, int count)
{
    return d == 0 || d == count - 1 ? profile[d]
                                    : (profile[d - 1] + 2.0 * profile[d] + profile[d + 1]) / 4;
}

static double error_of(const double *values, guint count)
{
    return count > 1 ? gsl_stats_sd(values, 1, count) / sqrt(count) : NAN;
}

static SpnRung average(const GPtrArray *profiles, int d, int count, double weights, double *scratch)
{
    SpnRung rung = {.overlap = 1 - 2 * d / weights};
    int visited = 0;
    for (guint i = 0; i < profiles->len; i++) {
        const float *profile = profiles->pdata[i];
        scratch[i] = smoothed(profile, d, count);
        rung.raw += profile[d] / (double)profiles->len;
        rung.eps_t += fmax(profile[count + d], 0);
        visited += !isnan(profile[count + d]);
    }
    rung.eps_t /= visited;
    rung.smooth = gsl_stats_mean(scratch, 1, profiles->len);
    /* The theory counts the students of a rung without Stirling's square root. */
    const double stirling = d > 0 ? log(2 * G_PI * d * (weights - d) / weights) / 2 : 0;
    rung.height = (rung.smooth - stirling) / weights;
    rung.error = error_of(scratch, profiles->len) / weights;
    return rung;
}

static void find_barrier(SpnMeasuredRelief *relief, const GPtrArray *profiles, double *scratch)
{
    const SpnRung *rungs = relief->rungs;
    relief->floor = (relief->count + 1) / 3;
    for (int d = relief->floor; d < relief->count; d++)
        if (rungs[d].smooth < rungs[relief->floor].smooth)
            relief->floor = d;
    for (int d = 0; d <= relief->floor; d++)
        if (rungs[d].smooth > rungs[relief->top].smooth)
            relief->top = d;

    for (guint i = 0; i < profiles->len; i++)
        scratch[i] = smoothed(profiles->pdata[i], relief->top, relief->count) -
                     smoothed(profiles->pdata[i], relief->floor, relief->count);
    const bool two_wells = relief->top > 0 && relief->top < relief->floor;
    relief->barrier = two_wells ? rungs[relief->top].smooth - rungs[relief->floor].smooth : NAN;
    relief->barrier_error = two_wells ? error_of(scratch, profiles->len) : NAN;
}

SpnMeasuredRelief *spn_measure_relief(const SpnSolvedCurve *curve, int step)
{
    g_autoptr(GPtrArray) profiles = g_ptr_array_new();
    int unconverged = 0;
    for (int run = 0; run < spn_results_runs(curve->results); run++) {
        const float *profile = spn_results_detail(curve->results, SPN_PROFILE, run, step);
        if (!profile)
            continue;
        g_ptr_array_add(profiles, GSIZE_TO_POINTER(profile));
        unconverged += spn_results_get(curve->results, run, step)->passages < SPN_ENOUGH_PASSAGES;
    }
    if (profiles->len == 0)
        return NULL;

    const SpnMachine *machine = &curve->experiment.machine;
    const int count = spn_walk_rungs(machine);
    SpnMeasuredRelief *relief = g_malloc0(sizeof *relief + count * sizeof(SpnRung));
    relief->samples = (int)profiles->len;
    relief->unconverged = unconverged;
    relief->count = count;
    g_autofree double *scratch = g_new(double, profiles->len);
    for (int d = 0; d < count; d++)
        relief->rungs[d] = average(profiles, d, count, spn_machine_weight_count(machine), scratch);
    find_barrier(relief, profiles, scratch);
    return relief;
}
