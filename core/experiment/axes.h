/* What a run can sweep. A place along the swept axis is called x. */
#pragma once

#include "core/experiment/experiment.h"

/* The control parameters of one step. */
typedef struct {
    double alpha, temperature;
} SpnCondition;

typedef struct {
    const char *parameter;      /* whose range it sweeps */
    const char *key;            /* in CSV and messages */
    const char *words, *symbol; /* markup */
    size_t range;               /* the offset of the SpnRange in an SpnExperiment */
    size_t value;               /* the offset of x in an SpnCondition */
    const char *ways[2];        /* the names of the legs up and down */
    bool falling;               /* the rule is found as x falls, so a loop goes down first */
    bool counts_examples; /* x is the number of examples per weight, and so runs across a phase
                             diagram */
    struct {
        const char *way_back;   /* begins a sentence on the second leg of a loop */
        const char *taken_back; /* what is done to a student on it */
        int digits;             /* of x */
    } sentence;
    /* The theory at one alpha, through the `count` values of x. NULL for alpha itself, along which
     * every theory is solved whole. */
    SpnSolution *(*solve_along)(const SpnTheoryQuery *query, double alpha, const double *x,
                                int count, SpnTheoryCache *cache, const SpnCancel *cancel,
                                GError **error);
} SpnSweptAxis;

/* Ends with a NULL parameter. The last whose range has several points is swept, or else the first.
 */
extern const SpnSweptAxis spn_swept_axes[];

#define SPN_ALPHA_AXIS (&spn_swept_axes[0])

const SpnRange *spn_axis_range(const SpnSweptAxis *axis, const SpnExperiment *experiment);

/* Whether x lies beyond `mark`, on the side where the rule is found. */
static inline bool spn_axis_is_past(const SpnSweptAxis *axis, double x, double mark)
{
    return axis->falling ? x < mark : x > mark;
}

const SpnSweptAxis *spn_schedule_axis(const SpnExperiment *experiment);
const SpnRange *spn_schedule_range(const SpnExperiment *experiment);
SpnCondition spn_schedule_condition(const SpnExperiment *experiment, double x);
