#include "core/learners/amp/belief.h"

#include "core/learners/amp/signs.h"
#include "core/model/weights.h"

#include <gsl/gsl_randist.h>
#include <math.h>

enum { BATCH = 256, TEST_BATCHES = 16, MOST_TRIES = 1000 };

SpnFieldCovariance spn_belief_covariance(const SpnBelief *belief)
{
    SpnFieldCovariance covariance = {&belief->machine, .coupled = spn_belief_is_coupled(belief)};
    const double shared =
        covariance.coupled ? (belief->summed_variance - belief->variances[0]) / 3 : 0;
    for (int k = 0; k < belief->machine.hidden_units; k++)
        covariance.inverse_sigma[k] = 1 / sqrt(belief->variances[k] + shared);
    if (covariance.coupled)
        covariance.trio = spn_trio_make(shared / (belief->variances[0] + shared));
    return covariance;
}

double spn_belief_output_chance(const SpnFieldCovariance *covariance, const double *fields,
                                double *slopes)
{
    return covariance->coupled ? spn_trio_chance(&covariance->trio, fields, slopes)
                               : spn_vote_chance(covariance->machine, fields, slopes);
}

bool spn_belief_fields(const SpnBelief *belief, const SpnExampleRows *rows, int count,
                       float *fields, const SpnCancel *cancel)
{
    const int n = rows->fan_in;
    g_autofree float *scaled = g_new0(float, n);
    for (int k = 0; k < belief->machine.hidden_units; k++) {
        for (int i = 0; i < n; i++)
            scaled[i] = belief->means[(size_t)k * n + i] / sqrtf((float)n);
        scaled[0] *= spn_machine_has_ties(&belief->machine) ? 2 : 1;
        if (!spn_signs_multiply((SpnSigns){spn_example_row(rows, k, 0), rows->stride, count, n},
                                scaled, fields + (size_t)k * rows->capacity, cancel))
            return false;
    }
    return true;
}

void spn_belief_draw(const SpnBelief *belief, SpnStream *stream, int32_t *weights)
{
    const SpnMachine *machine = &belief->machine;
    const int count = spn_machine_weight_count(machine), n = spn_machine_fan_in(machine);
    if (machine->weights == SPN_BINARY) {
        for (int i = 0; i < count; i++)
            weights[i] = 2 * spn_stream_uniform(stream) - 1 < belief->means[i] ? 1 : -1;
        return;
    }

    const gsl_rng generator = spn_stream_as_gsl(stream);
    g_autofree float *drawn = g_new0(float, count);
    for (int i = 0; i < count; i++)
        drawn[i] =
            (float)(sqrt(belief->variances[i / n]) * gsl_ran_gaussian_ziggurat(&generator, 1));
    const float narrowing = (float)sqrt(belief->summed_variance / belief->variances[0]);
    for (int i = 0; i < n && spn_belief_is_coupled(belief); i++) {
        const float change = (narrowing - 1) * (drawn[i] + drawn[n + i] + drawn[2 * n + i]) / 3;
        for (int k = 0; k < 3; k++)
            drawn[k * n + i] += change;
    }
    for (int i = 0; i < count; i++)
        drawn[i] += belief->means[i];
    for (int first = 0; first < count; first += n)
        spn_weights_from_direction(machine, drawn + first, weights + first);
}

/* The chance of +1 for each of a batch of inputs. */
static bool predict(const SpnBelief *belief, const SpnExampleRows *batch, double chances[BATCH],
                    const SpnCancel *cancel)
{
    const int units = belief->machine.hidden_units;
    g_autofree float *fields = g_new(float, (size_t)units *BATCH);
    if (!spn_belief_fields(belief, batch, BATCH, fields, cancel))
        return false;
    const SpnFieldCovariance covariance = spn_belief_covariance(belief);
    for (int row = 0; row < BATCH; row++) {
        double scaled[SPN_MAX_SIMULATED_K], slopes[SPN_MAX_SIMULATED_K];
        for (int k = 0; k < units; k++)
            scaled[k] = fields[k * BATCH + row] * covariance.inverse_sigma[k];
        chances[row] = spn_belief_output_chance(&covariance, scaled, slopes);
    }
    return true;
}

/* The iteration keeps the variance of a binary unit above 1/n. Its students have 1 - m^2, which
 * vanishes at the teacher, so that they then vote as one. */
static SpnBelief without_variance_floor(const SpnBelief *belief)
{
    SpnBelief result = *belief;
    const int n = spn_machine_fan_in(&belief->machine);
    for (int k = 0; k < belief->machine.hidden_units && belief->machine.weights == SPN_BINARY;
         k++) {
        double variance = 0;
        for (int i = 0; i < n; i++)
            variance += (1 - pow(belief->means[(size_t)k * n + i], 2)) / n;
        result.variances[k] = fmax(variance, 1e-12);
    }
    return result;
}

bool spn_belief_bayes_error(const SpnBelief *belief, const int32_t *teacher, SpnStream *stream,
                            double *error, const SpnCancel *cancel)
{
    const int count = spn_machine_weight_count(&belief->machine);
    g_autofree float *exact = g_new(float, count);
    for (int i = 0; i < count; i++)
        exact[i] = (float)teacher[i];
    SpnBelief certain = {belief->machine, exact, .summed_variance = 1e-12};
    for (int k = 0; k < belief->machine.hidden_units; k++)
        certain.variances[k] = certain.summed_variance;

    const SpnBelief voters = without_variance_floor(belief);

    const SpnExampleRows batch = spn_example_rows_make(&belief->machine, BATCH);
    double guesses[BATCH], labels[BATCH], wrong = 0;
    bool done = true;
    for (int round = 0; round < TEST_BATCHES && done; round++) {
        spn_example_rows_draw(&batch, stream);
        done =
            predict(&voters, &batch, guesses, cancel) && predict(&certain, &batch, labels, cancel);
        for (int row = 0; row < BATCH && done; row++)
            wrong += (guesses[row] > 0.5) != (labels[row] > 0.5);
    }
    free(batch.words);
    *error = wrong / (TEST_BATCHES * BATCH);
    return done;
}

/* The row to keep as a query, among those from `*next` on, or -1. Moves `*next` past the rows that
 * it has tried. With the probability c of the label +1, the most uncertain input has the least
 * |c - 1/2|. Query by committee (Seung, Opper and Sompolinsky, 1992) keeps an input on which two
 * students disagree, which has the probability 2c(1 - c). */
static int filter_candidates(SpnExampleChoice filter, const double *chances, int *next, int *tries,
                             SpnStream *stream)
{
    int best = *next;
    if (filter == SPN_UNCERTAIN_EXAMPLES) {
        for (int left = SPN_CANDIDATES; left > 0; left--, ++*next)
            best = fabs(chances[*next] - 0.5) < fabs(chances[best] - 0.5) ? *next : best;
        return best;
    }
    ++*next;
    const double disagreement = 2 * chances[best] * (1 - chances[best]);
    if (++*tries < MOST_TRIES && spn_stream_uniform(stream) >= disagreement)
        return -1;
    *tries = 0;
    return best;
}

bool spn_belief_choose_queries(const SpnBelief *belief, SpnExamples *examples, int first, int end,
                               SpnStream *stream, const SpnCancel *cancel)
{
    const SpnExampleRows batch = spn_example_rows_make(&belief->machine, BATCH);
    double chances[BATCH];
    for (int example = first, next = BATCH, tries = 0; example < end;) {
        if (next + SPN_CANDIDATES > BATCH) {
            spn_example_rows_draw(&batch, stream);
            if (!predict(belief, &batch, chances, cancel))
                break;
            next = 0;
        }
        const int kept = filter_candidates(examples->task.examples, chances, &next, &tries, stream);
        if (kept >= 0)
            spn_example_rows_impose(&batch, kept, examples, example++);
    }
    free(batch.words);
    return spn_examples_relabel(examples, first, end, cancel);
}

double spn_belief_memory(const SpnMachine *machine)
{
    return spn_example_rows_memory(machine, BATCH) +
           (2.0 * spn_machine_weight_count(machine) + machine->hidden_units * BATCH) *
               sizeof(float);
}
