#include "core/theory/full/zero_temperature/energetic_term.h"

#include <complex.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* No product here overflows, so C's rescue of infinities would only cost time. */
#ifndef __clang__
#pragma GCC optimize("cx-limited-range")
#endif

enum { SUM_NODES = 20, MOST_SHIFTS = 36, FIELD_NODES = 700, HALF = SPN_MAX_INTEGRATED_K / 2 };
static const double FIELD_STEP = 0.02;

/* Fields are in units of their scatter across the sum. */
struct SpnLabelTable {
    const SpnSobolRule *rule;
    int units, points, shifts;
    double across, shift_step, sum_step;
    double values[]; /* for each point its mean field; then, for each shift, z and its slopes */
};

/* The chance that a unit with the field u + iy says +1, and its derivative, both times
 * exp(-y^2/2). The derivative is then the Gaussian of u times exp(-iuy). */
typedef struct {
    double complex chance, slope;
} Response;

typedef Response Responses[FIELD_NODES + 1][MOST_SHIFTS];

static double field_at(int node)
{
    return (node - FIELD_NODES / 2.0) * FIELD_STEP;
}

/* The trapezoidal rule with its end corrections. */
static void tabulate_responses(const SpnLabelTable *table, Responses responses)
{
    for (int j = 0; j < table->shifts; j++) {
        double complex chance = 0, slope = 0, bend = 0;
        for (int node = 0; node <= FIELD_NODES; node++) {
            const double u = field_at(node), y = j * table->shift_step;
            const double complex next = cexp(-u * u / 2 - I * u * y) / sqrt(2 * M_PI),
                                 next_bend = -(u + I * y) * next;
            chance +=
                FIELD_STEP / 2 * (slope + next) + FIELD_STEP * FIELD_STEP / 12 * (bend - next_bend);
            responses[node][j] = (Response){chance, slope = next};
            bend = next_bend;
        }
    }
}

static void add_voter(const double complex *counts, int most, double complex yes, double complex no,
                      double complex *next)
{
    for (int j = most; j > 0; j--)
        next[j] = counts[j] * yes + counts[j - 1] * no;
    next[0] = counts[0] * yes;
}

/* The real parts of z and of its slopes, as for the tree in core/model/vote.c. */
static void vote(int units, const Response *each, double whole, double *values)
{
    const int half = units / 2;
    double complex before[SPN_MAX_INTEGRATED_K + 1][HALF + 1], after[HALF + 1];
    for (int j = 0; j <= HALF; j++)
        before[0][j] = after[j] = j == 0;
    for (int k = 0; k + 1 < units; k++)
        add_voter(before[k], half, each[k].chance, whole - each[k].chance, before[k + 1]);
    for (int k = units - 1; k >= 0; k--) {
        double complex tie = 0;
        for (int j = 0; j <= half; j++)
            tie += before[k][j] * after[half - j];
        values[1 + k] = creal(tie * each[k].slope);
        add_voter(after, half, each[k].chance, whole - each[k].chance, after);
    }
    values[0] = 0;
    for (int j = 0; j <= half; j++)
        values[0] += creal(after[j]);
}

static double *fill_point(const SpnLabelTable *table, Responses responses, const double *offsets,
                          double mean, double *values)
{
    const int units = table->units;
    const Response *rows[SPN_MAX_INTEGRATED_K];
    double beyond[SPN_MAX_INTEGRATED_K];
    double complex slopes[SPN_MAX_INTEGRATED_K], turns[SPN_MAX_INTEGRATED_K];
    for (int k = 0; k < units; k++) {
        const double u = CLAMP(mean + offsets[k], field_at(0), field_at(FIELD_NODES));
        const int node = (int)lround(u / FIELD_STEP) + FIELD_NODES / 2;
        rows[k] = responses[node];
        beyond[k] = u - field_at(node);
        slopes[k] = exp(-u * u / 2) / sqrt(2 * M_PI);
        turns[k] = cexp(-I * u * table->shift_step);
    }
    *values++ = mean;
    for (int j = 0; j < table->shifts; j++, values += units + 1) {
        Response each[SPN_MAX_INTEGRATED_K];
        for (int k = 0; k < units; k++) {
            each[k] = (Response){rows[k][j].chance + beyond[k] / 2 * (rows[k][j].slope + slopes[k]),
                                 slopes[k]};
            slopes[k] *= turns[k];
        }
        vote(units, each, creal(responses[FIELD_NODES][j].chance), values);
    }
    return values;
}

SpnLabelTable *spn_label_table_new(const SpnSobolRule *rule, double along, double across,
                                   const SpnCancel *cancel)
{
    const int units = rule->units, lines = rule->count;
    const double narrowing = (1 + across) / (1 + along);
    /* z rises over this width of the mean field, about the point where the median field is 0. */
    const double split = across / (across + 3),
                 width = sqrt(split + (1 - split) * (0.6 + narrowing) / units);
    const SpnLabelTable head = {rule,
                                units,
                                lines * SUM_NODES,
                                (int)fmin(9 / sqrt(narrowing) + 1, MOST_SHIFTS),
                                across,
                                0.65 * sqrt((1 - narrowing) / units),
                                0.6 * fmin(width, sqrt(along * narrowing / units))};
    SpnLabelTable *table =
        g_malloc(sizeof head + sizeof(double) * head.points * (1 + head.shifts * (units + 1)));
    *table = head;

    g_autofree Responses *responses = g_new(Responses, 1);
    tabulate_responses(table, *responses);
    double *values = table->values;
    for (int line = 0; line < lines && !spn_cancelled(cancel); line++) {
        double point[SPN_MAX_INTEGRATED_K] = {0};
        for (int k = 0; k < units; k++)
            point[k] = sqrt(across) * rule->offsets[line][k];
        const double centre = -point[units / 2] * across / (across + 1);
        for (int node = 0; node < SUM_NODES; node++)
            values = fill_point(table, *responses, point,
                                centre + (node - (SUM_NODES - 1) / 2.0) * table->sum_step, values);
    }
    if (spn_cancelled(cancel))
        g_clear_pointer(&table, g_free);
    return table;
}

static void add_point(SpnLabelAverage *sum, int units, const double *at, double weight)
{
    const double z = at[0], variance = z * (1 - z);
    if (variance < 1e-7)
        return;
    sum->energetic_term += weight * (z * log(z) + (1 - z) * log1p(-z));
    sum->eps_g += weight * 2 * variance;
    sum->eps_bayes += weight * fmin(z, 1 - z);
    const double mean = gsl_stats_mean(at + 1, 1, units);
    sum->along += weight / variance * pow(units * mean, 2);
    sum->across += weight / variance * units * gsl_stats_variance_m(at + 1, 1, units, mean);
}

SpnLabelAverage spn_label_average(const SpnLabelTable *table, double along)
{
    const int units = table->units;
    const double narrowing = (1 + table->across) / (1 + along);
    const double shift_variance = (1 - narrowing) / units, sum_variance = along * narrowing / units;
    double weights[MOST_SHIFTS];
    for (int j = 0; j < table->shifts; j++)
        weights[j] = (j ? 2 : 1) * table->shift_step / sqrt(2 * M_PI * shift_variance) *
                     exp(-pow(j * table->shift_step, 2) * narrowing / (2 * shift_variance));

    SpnLabelAverage sum = {0};
    const double cell = table->sum_step / sqrt(2 * M_PI * sum_variance);
    const double *values = table->values;
    for (int point = 0; point < table->points; point++) {
        const double mean = *values++;
        double at[SPN_MAX_INTEGRATED_K + 1] = {0};
        for (int j = 0; j < table->shifts; j++)
            for (int k = 0; k <= units; k++)
                at[k] += weights[j] * *values++;
        add_point(&sum, units, at,
                  cell * table->rule->weights[point / SUM_NODES] *
                      exp(-mean * mean / (2 * sum_variance)));
    }
    sum.along *= 1 + table->across;
    sum.across *= 1 + table->across;
    return sum;
}
