#include "core/theory/full/annealed/flip_counts.h"

#include <glib.h>
#include <gsl/gsl_randist.h>
#include <math.h>

/* Terms this far below the largest, in their logarithm, are dropped. */
static const double NEGLIGIBLE = -28;

/* Teachers rarer than this are left out. */
static const double RARE = 1e-9;

/* All W with one number of positive weights, for one V. */
typedef struct {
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
        counts->shares[row] = 2 * gsl_ran_binomial_pdf(positives_of(counts, row), 0.5, units);
        if (counts->shares[row] < RARE)
            break;
        counts->rows++;
    }
    return counts;
}

void spn_flip_counts_free(SpnFlipCounts *counts)
{
    g_free(counts->shares);
    g_free(counts->cells);
    g_free(counts);
}

/* The weights are the coefficients of (z + x)^alike (1 + x z)^unlike, with x the factor of a flip,
 * and the flips their derivatives by ln x. This fills `count` cells from one end of a row by the
 * three-term recurrence, whose terms are all positive up to the peak. */
static void weigh_cells(Cell *cell, int stride, int count, int alike, int unlike, double delta_hat)
{
    double x = exp(-2 * delta_hat), fall = 0,
           gain = 0; /* of the last step, in weight and in flips */
    *cell = (Cell){-2 * delta_hat * alike, alike};
    for (int k = 0; k + 1 < count; k++, cell += stride) {
        double pairs = (unlike - k) * x * x, carried = (alike + unlike - k + 1) * x * fall;
        double share = 1 / (alike - k + pairs + carried);
        gain = (2 * pairs + carried * (1 - gain)) * share - 1;
        fall = x * (k + 1) * share;
        cell[stride] = (Cell){cell->log_weight - log(fall), cell->flips + gain};
    }
}

void spn_flip_counts_set_delta_hat(SpnFlipCounts *counts, double delta_hat)
{
    int units = counts->units;
    for (int row = 0; row < counts->rows; row++) {
        int positives = positives_of(counts, row), negatives = units - positives;
        int peak = positives - (int)((positives - negatives) / (1 + exp(4 * delta_hat)));
        weigh_cells(cells_of(counts, row) + units, -1, units - peak + 1, negatives, positives,
                    delta_hat);
        weigh_cells(cells_of(counts, row), 1, peak, positives, negatives, delta_hat);
    }
}

static SpnFlipAverages average_row(const SpnFlipCounts *counts, int row, double rho_hat,
                                   double c_hat)
{
    const Cell *cells = cells_of(counts, row);
    int units = counts->units, positives = positives_of(counts, row);
    double teacher = 2 * positives - units;
    double linear = (rho_hat + 2 * c_hat) * teacher / units, square = c_hat / units;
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
        sum.rho_deficit -= weight * gap;
        sum.distance2 += weight * gap * gap;
    }
    return (SpnFlipAverages){top + log(total), sum.flips / total,
                             sum.rho_deficit * teacher / total / units,
                             sum.distance2 / total / units};
}

SpnFlipAverages spn_flip_counts_average(const SpnFlipCounts *counts, double rho_hat, double c_hat)
{
    SpnFlipAverages mean = {0};
    for (int row = 0; row < counts->rows; row++) {
        SpnFlipAverages one = average_row(counts, row, rho_hat, c_hat);
        mean.log_z += counts->shares[row] * one.log_z;
        mean.flips += counts->shares[row] * one.flips;
        mean.rho_deficit += counts->shares[row] * one.rho_deficit;
        mean.distance2 += counts->shares[row] * one.distance2;
    }
    return mean;
}
