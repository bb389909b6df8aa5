/* What a student is doing at one step. Tables, marks, sentences, advice and warnings all ask here.
 * Without a solved theory, only a gross excess of training errors is seen. */
#pragma once

#include "core/session/solution_cache.h"

typedef enum {
    SPN_SETTLED,   /* at rest in a stable or metastable state */
    SPN_TRAPPED,   /* binary weights: in a local minimum, a few weights from the teacher */
    SPN_GLASS,     /* frozen in none of the theory's states; more sweeps would hardly help */
    SPN_UNSETTLED, /* still on its way; more sweeps would help */
    SPN_VERDICT_COUNT
} SpnVerdict;

typedef struct {
    SpnVerdict verdict;
    int state;     /* among spn_read_minima of the curve's reference theory; -1 if near none */
    bool has_rule; /* it is on the teacher's side of the barrier */
} SpnJudgement;

/* The judgements of several students, counted. */
typedef struct {
    int students;
    int verdicts[SPN_VERDICT_COUNT];
    int in_state[SPN_MAX_STATES]; /* of the settled ones */
    int with_rule;                /* likewise */
} SpnVerdictCounts;

/* Whether the runs sample a Gibbs distribution. Those of any other curve all count as settled. */
bool spn_curve_is_judged(const SpnSolvedCurve *curve);

/* One student of the curve's machine, at the place x on the curve's axis. */
SpnJudgement spn_judge_student(const SpnSolvedCurve *curve, double x,
                               const SpnMeasurement *student);
/* A judgement for each run. One that has not finished the step gets SPN_VERDICT_COUNT, and must be
 * skipped even if it finishes a moment later. */
void spn_judge_runs(const SpnSolvedCurve *curve, int step, SpnJudgement *judgements);

void spn_verdict_counts_add(SpnVerdictCounts *counts, SpnJudgement judgement);
/* Of all the runs that have finished the step, or of the first run only. */
SpnVerdictCounts spn_count_verdicts(const SpnSolvedCurve *curve, int step, bool first_only);
/* The verdict on their mean. A tenth of the runs are enough to bias it: it then takes the commonest
 * verdict among those that are not settled. */
SpnVerdict spn_verdict_on_mean(const SpnVerdictCounts *counts);

/* What keeps a whole curve from the theory's states: a glass, or too few sweeps. Trapped runs have
 * found the rule, and need no remedy. */
typedef struct {
    SpnVerdict verdict; /* SPN_SETTLED if no more steps are marked than any jump explains */
    int steps;          /* that have this verdict */
    int first_step;
} SpnCurveVerdict;

SpnCurveVerdict spn_verdict_on_curve(const SpnSolvedCurve *curve);
