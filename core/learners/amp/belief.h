/* The belief is AMP's approximation to the posterior: a mean and a variance for each weight. From
 * it the student predicts new labels, draws plausible weights, and chooses its queries. */
#pragma once

#include "core/model/vote.h"
#include "core/sim/example_rows.h"

typedef struct {
    SpnMachine machine;
    float *means;                          /* on the scale of weights of about 1 */
    double variances[SPN_MAX_SIMULATED_K]; /* the mean of each unit's weights */
    double summed_variance;                /* fully connected: along the sum of the units */
} SpnBelief;

/* The units share their inputs, so their uncertainties are not independent. K must then be 3. */
static inline bool spn_belief_is_coupled(const SpnBelief *belief)
{
    return spn_machine_shares_inputs(&belief->machine) && belief->machine.hidden_units > 1;
}

/* The covariance of the hidden fields of one input, over the weights of the belief. */
typedef struct {
    const SpnMachine *machine;
    double inverse_sigma[SPN_MAX_SIMULATED_K]; /* 1 over the standard deviation */
    bool coupled;
    SpnTrio trio;
} SpnFieldCovariance;

SpnFieldCovariance spn_belief_covariance(const SpnBelief *belief);

/* As spn_vote_chance, for fields in units of their deviations. */
double spn_belief_output_chance(const SpnFieldCovariance *covariance, const double *fields,
                                double *slopes);

/* Each unit's field, w.x/sqrt(fan-in), on the first `count` rows: at [unit x capacity + row]. Here
 * and below, false means cancelled. */
bool spn_belief_fields(const SpnBelief *belief, const SpnExampleRows *rows, int count,
                       float *fields, const SpnCancel *cancel);

/* A student from the belief, in the form of the model. */
void spn_belief_draw(const SpnBelief *belief, SpnStream *stream, int32_t *weights);

/* The Bayes error: the share of fresh inputs on which the majority of such students is wrong. */
bool spn_belief_bayes_error(const SpnBelief *belief, const int32_t *teacher, SpnStream *stream,
                            double *error, const SpnCancel *cancel);

/* Replaces the examples first <= i < end by random inputs that pass the task's filter. */
bool spn_belief_choose_queries(const SpnBelief *belief, SpnExamples *examples, int first, int end,
                               SpnStream *stream, const SpnCancel *cancel);

/* The bytes that the last two functions take while they work. */
double spn_belief_memory(const SpnMachine *machine);
