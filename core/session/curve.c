#include "core/session/session.h"

SpnCurve *spn_curve_new(const SpnExperiment *experiment)
{
    SpnCurve *curve = g_new(SpnCurve, 1);
    *curve = (SpnCurve){
        .label = g_strdup(""),
        .program = g_strdup(SPN_VERSION),
        .experiment = *experiment,
        .results = spn_results_new(experiment),
        .trail = spn_trail_new(NULL),
    };
    return curve;
}

SpnCurve *spn_curve_copy(const SpnCurve *curve)
{
    SpnCurve *copy = g_memdup2(curve, sizeof *curve);
    copy->label = g_strdup(curve->label);
    copy->program = g_strdup(curve->program);
    copy->results = g_atomic_rc_box_acquire(curve->results);
    copy->trail = spn_trail_new(curve->trail);
    return copy;
}

void spn_curve_inherit_version(SpnCurve *curve, const SpnCurve *source)
{
    g_free(curve->program);
    curve->program = g_strdup(source->program);
    curve->outdated = source->outdated;
}

SpnCurve *spn_curve_vary(const SpnCurve *curve, const SpnExperiment *experiment, SpnShard shard)
{
    SpnCurve *varied = spn_curve_new(experiment);
    g_free(varied->label);
    varied->label = g_strdup(curve->label);
    varied->hidden = curve->hidden;

    if (spn_experiment_same(&curve->experiment, experiment, SPN_ONE_RUN))
        for (int run = shard.index - 1; run < experiment->runs; run += shard.count)
            spn_results_copy_run(varied->results, curve->results, run);

    if (spn_results_begun(varied->results) > 0)
        spn_curve_inherit_version(varied, curve);
    return varied;
}

void spn_curve_forget_runs(SpnCurve *curve)
{
    spn_results_unref(curve->results);
    curve->results = spn_results_new(&curve->experiment);
    g_free(curve->program);
    curve->program = g_strdup(SPN_VERSION);
    curve->outdated = NULL;
}

void spn_curve_set_trail(SpnCurve *curve, SpnResults *trail)
{
    spn_results_unref(curve->trail);
    curve->trail = trail;
}

void spn_curve_free(SpnCurve *curve)
{
    if (!curve)
        return;
    g_free(curve->label);
    g_free(curve->program);
    spn_results_unref(curve->results);
    spn_results_unref(curve->trail);
    g_free(curve);
}
