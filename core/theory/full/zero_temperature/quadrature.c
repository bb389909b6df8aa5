/* Sobol points, whose weights are changed as little as will make some simple functions come out as
 * they do on hundreds of times as many points. */
#include "core/theory/full/zero_temperature/energetic_term.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_qrng.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

enum { DEGREE = 4, MONOMIALS = 35, FEATURES = MONOMIALS + 8, MANY = (1 << 17) - 1 };

/* Of a point and its mirror image, the one whose median is above 0. */
static void draw(gsl_qrng *sobol, int units, double *point)
{
    gsl_qrng_get(sobol, point);
    for (int k = 0; k < units; k++)
        point[k] = gsl_cdf_ugaussian_Pinv(point[k]);
    const double mean = gsl_stats_mean(point, 1, units);
    const double sign = gsl_stats_median(point, 1, units) < mean ? -1 : 1;
    for (int k = 0; k < units; k++)
        point[k] = sign * (point[k] - mean);
    gsl_sort(point, 1, units);
}

static void find_features(const double *point, int units, double *features)
{
    const double *middle = point + units / 2;
    const double median = exp(-units * *middle * *middle / 2);
    const double below = exp(middle[-1] - *middle), above = exp(*middle - middle[1]);
    for (int i = 0; i <= DEGREE; i++)
        for (int j = 0; i + j <= DEGREE; j++)
            for (int k = 0; i + j + k <= DEGREE; k++)
                *features++ =
                    gsl_pow_int(median, i) * gsl_pow_int(below, j) * gsl_pow_int(above, k);

    const double square = gsl_stats_tss_m(point, 1, units, 0) / units;
    double crowd = 0, cube = 0;
    for (int k = 0; k < units; k++) {
        crowd += exp(-pow(point[k] - *middle, 2)) / units;
        cube += pow(point[k], 3) / units;
    }
    const double others[] = {
        square,          square * square,         crowd,         crowd * crowd, crowd * median,
        square * median, crowd * (below + above), cube * *middle};
    memcpy(features, others, sizeof others);
}

void spn_sobol_rule_init(SpnSobolRule *rule, int units)
{
    rule->units = units;
    rule->count = SPN_SOBOL_POINTS;
    double features[SPN_SOBOL_POINTS][FEATURES], lacking[FEATURES] = {0},
                                                 products[FEATURES][FEATURES] = {{0}};
    gsl_qrng *sobol = gsl_qrng_alloc(gsl_qrng_sobol, units);
    gsl_qrng_get(sobol, rule->offsets[0]); /* the centre */
    for (int i = 0; i < MANY; i++) {
        double spare[SPN_MAX_INTEGRATED_K], spare_features[FEATURES];
        const bool kept = i < rule->count;
        double *point = kept ? rule->offsets[i] : spare, *own = kept ? features[i] : spare_features;
        draw(sobol, units, point);
        find_features(point, units, own);
        for (int a = 0; a < FEATURES; a++) {
            lacking[a] += own[a] / MANY - kept * own[a] / rule->count;
            for (int b = 0; b < FEATURES && kept; b++)
                products[a][b] += own[a] * own[b] + (a == b) * 1e-8;
        }
    }
    gsl_qrng_free(sobol);

    gsl_matrix_view matrix = gsl_matrix_view_array(products[0], FEATURES, FEATURES);
    gsl_vector_view vector = gsl_vector_view_array(lacking, FEATURES);
    gsl_linalg_cholesky_decomp1(&matrix.matrix);
    gsl_linalg_cholesky_svx(&matrix.matrix, &vector.vector);
    for (int i = 0; i < rule->count; i++) {
        rule->weights[i] = 1.0 / rule->count;
        for (int a = 0; a < FEATURES; a++)
            rule->weights[i] += features[i][a] * lacking[a];
    }
}
