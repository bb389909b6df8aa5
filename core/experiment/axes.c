#include "core/experiment/axes.h"

const SpnSweptAxis spn_swept_axes[] = {
    {"alpha", "alpha", "examples per weight", "<i>α</i>", offsetof(SpnExperiment, alpha),
     offsetof(SpnCondition, alpha)},
    {0},
};

static const SpnRange *range_of(const SpnExperiment *experiment, const SpnSweptAxis *axis)
{
    return (const void *)((const char *)experiment + axis->range);
}

const SpnSweptAxis *spn_schedule_axis(const SpnExperiment *experiment)
{
    const SpnSweptAxis *swept = spn_swept_axes;
    for (const SpnSweptAxis *axis = swept; axis->parameter; axis++)
        if (range_of(experiment, axis)->points > 1)
            swept = axis;
    return swept;
}

const SpnRange *spn_schedule_range(const SpnExperiment *experiment)
{
    return range_of(experiment, spn_schedule_axis(experiment));
}

SpnCondition spn_schedule_condition(const SpnExperiment *experiment, double x)
{
    SpnCondition at = {experiment->alpha.from, spn_experiment_theory_query(experiment).temperature};
    G_STRUCT_MEMBER(double, &at, spn_schedule_axis(experiment)->value) = x;
    return at;
}
