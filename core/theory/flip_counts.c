#include "core/theory/flip_counts.h"

#include <glib.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_sf_gamma.h>
#include <math.h>

/* Terms this far below the largest, in their logarithm, are dropped. */
static const double NEGLIGIBLE = -28;

/* All W with one number of positive weights, for one V. */
typedef struct {
    double log_ways; /* of the fewest flips that give it */
    double log_weight;
    double flips;
} Cell;

struct SpnFlipCounts {
    int units;
    int rows;       /* teachers with s_V = 1, 3, ..; those with s_V < 0 mirror them */
    double *shares; /* of each row */
    Cell *cells;    /* [row][positive weights of W] */
};

static int positives_of(const SpnFlipCounts *counts, int row)
{
    return (counts->units + 1) / 2 + row;
}

static Cell *cells_of(const SpnFlipCounts *counts, int row)
{
    return counts->cells + (size_t)row * (counts->units + 1);
}

SpnFlipCounts *spn_flip_counts_new(int units)
{
    SpnFlipCounts *counts = g_new0(SpnFlipCounts, 1);
    counts->units = units;
    counts->shares = g_new(double, units);
    counts->cells = g_new(Cell, (size_t)units * (units + 1));
    for (int row = 0; positives_of(counts, row) <= units; row++) {
        int positives = positives_of(counts, row);
        counts->shares[row] = 2 * gsl_ran_binomial_pdf(positives, 0.5, units);
        if (log(counts->shares[row]) < NEGLIGIBLE)
            break;
        counts->rows++;
        for (int k = 0; k <= units; k++)
            cells_of(counts, row)[k].log_ways =
                k < positives ? gsl_sf_lnchoose(positives, positives - k)
                              : gsl_sf_lnchoose(units - positives, k - positives);
    }
    return counts;
}

void spn_flip_counts_free(SpnFlipCounts *counts)
{
    g_free(counts->shares);
    g_free(counts->cells);
    g_free(counts);
}

/* Sums over the further pairs of flips, one up and one down, which leave s_W as it is. */
static void weigh_cell(Cell *cell, int positives, int negatives, int shift, double pull)
{
    int down = MAX(-shift, 0), up = MAX(shift, 0);
    double pair = exp(-4 * pull), term = 1, further = 0, pairs = 0;
    for (int n = 1; down < positives && up < negatives && term > 1e-15 * further; n++) {
        term *= pair * (positives - down) * (negatives - up) / ((down + 1.0) * (up + 1.0));
        further += term;
        pairs += n * term;
        down++;
        up++;
    }
    cell->log_weight = cell->log_ways - 2 * pull * abs(shift) + log1p(further);
    cell->flips = abs(shift) + 2 * pairs / (1 + further);
}

void spn_flip_counts_set_pull(SpnFlipCounts *counts, double pull)
{
    for (int row = 0; row < counts->rows; row++) {
        int positives = positives_of(counts, row);
        for (int k = 0; k <= counts->units; k++)
            weigh_cell(&cells_of(counts, row)[k], positives, counts->units - positives,
                       k - positives, pull);
    }
}

static SpnFlipAverages average_row(const SpnFlipCounts *counts, int row, double align, double grow)
{
    const Cell *cells = cells_of(counts, row);
    int units = counts->units, positives = positives_of(counts, row);
    double teacher = 2 * positives - units;
    double linear = (align + 2 * grow) * teacher / units, square = grow / units;
    double exponents[SPN_MAX_COUNTED_K + 1], top = -INFINITY;
    for (int k = 0; k <= units; k++) {
        double gap = 2 * (k - positives); /* s_W - s_V */
        exponents[k] = cells[k].log_weight + gap * (linear + square * gap);
        top = MAX(top, exponents[k]);
    }
    SpnFlipAverages sum = {0};
    double total = 0;
    for (int k = 0; k <= units; k++) {
        if (exponents[k] - top < NEGLIGIBLE)
            continue;
        double gap = 2 * (k - positives), weight = exp(exponents[k] - top);
        total += weight;
        sum.flips += weight * cells[k].flips;
        sum.lag -= weight * gap;
        sum.distance2 += weight * gap * gap;
    }
    return (SpnFlipAverages){top + log(total), sum.flips / total, sum.lag * teacher / total / units,
                             sum.distance2 / total / units};
}

SpnFlipAverages spn_flip_counts_average(const SpnFlipCounts *counts, double align, double grow)
{
    SpnFlipAverages mean = {0};
    for (int row = 0; row < counts->rows; row++) {
        SpnFlipAverages one = average_row(counts, row, align, grow);
        mean.log_z += counts->shares[row] * one.log_z;
        mean.flips += counts->shares[row] * one.flips;
        mean.lag += counts->shares[row] * one.lag;
        mean.distance2 += counts->shares[row] * one.distance2;
    }
    return mean;
}
