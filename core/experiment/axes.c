#include "core/experiment/axes.h"

#include "core/theory/along.h"

const SpnSweptAxis spn_swept_axes[] = {
    {"alpha",
     "alpha",
     "examples per weight",
     "<i>α</i>",
     offsetof(SpnExperiment, alpha),
     offsetof(SpnCondition, alpha),
     {"more examples", "fewer examples"},
     .counts_examples = true,
     {"On the way back", "brought down", 4},
     NULL},
    {"temperature",
     "T",
     "temperature",
     "<i>T</i>",
     offsetof(SpnExperiment, temperature),
     offsetof(SpnCondition, temperature),
     {"heating", "cooling"},
     .falling = true,
     .sentence = {"On heating", "heated", 3},
     spn_theory_along_temperature},
    {0},
};

const SpnRange *spn_axis_range(const SpnSweptAxis *axis, const SpnExperiment *experiment)
{
    return (const void *)((const char *)experiment + axis->range);
}

const SpnSweptAxis *spn_schedule_axis(const SpnExperiment *experiment)
{
    const SpnSweptAxis *swept = spn_swept_axes;
    for (const SpnSweptAxis *axis = swept; axis->parameter; axis++)
        if (spn_axis_range(axis, experiment)->points > 1)
            swept = axis;
    return swept;
}

const SpnRange *spn_schedule_range(const SpnExperiment *experiment)
{
    return spn_axis_range(spn_schedule_axis(experiment), experiment);
}

SpnCondition spn_schedule_condition(const SpnExperiment *experiment, double x)
{
    SpnCondition at = {experiment->alpha.from, spn_experiment_theory_query(experiment).temperature};
    G_STRUCT_MEMBER(double, &at, spn_schedule_axis(experiment)->value) = x;
    return at;
}
