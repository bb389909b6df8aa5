#include "core/theory/theories/energetic_term.h"

#include <gsl/gsl_integration.h>
#include <gsl/gsl_pow_int.h>

/* With n = 2j - 1, the series is summed term by term up to this j, and then integrated over ln j.
 */
enum { SUMMED_TERMS = 13, INTEGRATED_TERMS = SPN_SERIES_TERMS - SUMMED_TERMS };

static const double NEGLIGIBLE = -36; /* as a logarithm */
static const double REACH = 12;       /* standard deviations past which a Gaussian is 0 */

static void set_term(SpnEnergeticSeries *series, int index, double j, double weight)
{
    series->terms[index].order = 2 * j - 1;
    series->terms[index].weight = weight * pow(series->tanh_half_beta, 2 * j - 1);
}

static void init_terms(SpnEnergeticSeries *series)
{
    /* The last two weights are the Euler-Maclaurin correction for the switch to an integral. */
    for (int j = 1; j < SUMMED_TERMS - 1; j++)
        set_term(series, j - 1, j, 1);
    set_term(series, SUMMED_TERMS - 2, SUMMED_TERMS - 1, 23.0 / 24);
    set_term(series, SUMMED_TERMS - 1, SUMMED_TERMS, 1.0 / 24);

    double first = SUMMED_TERMS - 0.5;
    double last =
        series->tanh_half_beta < 1 ? fmin(1e9, first - 20 / log(series->tanh_half_beta)) : 1e9;
    gsl_integration_glfixed_table *rule = gsl_integration_glfixed_table_alloc(INTEGRATED_TERMS);
    for (int i = 0; i < INTEGRATED_TERMS; i++) {
        double log_j, weight;
        gsl_integration_glfixed_point(log(first), log(last), i, &log_j, &weight, rule);
        set_term(series, SUMMED_TERMS + i, exp(log_j), weight * exp(log_j));
    }
    gsl_integration_glfixed_table_free(rule);
}

/* The grid is even in ln x near 0 and in x further out, so it fits Gaussians of any width. */
static void init_nodes(SpnEnergeticSeries *series)
{
    const double step = 0.25;
    for (int i = 0; i < SPN_SERIES_NODES; i++) {
        double u = -10 + step * i;
        double x = log1p(exp(u));
        series->nodes[i].x = x;
        series->nodes[i].weight = 2 * step / (1 + exp(-u)); /* both signs of x */
        series->nodes[i].erf = erf(x * M_SQRT1_2);
        series->nodes[i].density = spn_gaussian(x);
        double log_erf = log1p(-erfc(x * M_SQRT1_2));
        for (int j = 0; j < SPN_SERIES_TERMS; j++) {
            double exponent = (series->terms[j].order - 1) * log_erf;
            series->powers[i][j] = exponent < NEGLIGIBLE ? 0 : exp(exponent);
            if (exponent >= NEGLIGIBLE)
                series->nodes[i].terms = j + 1;
        }
    }
    series->inner_weight = series->nodes[0].weight / expm1(step);
}

void spn_energetic_series_init(SpnEnergeticSeries *series, double temperature, double noise)
{
    series->temperature = temperature;
    series->noise = noise;
    series->boltzmann = temperature > 0 ? exp(-1 / temperature) : 0;
    series->tanh_half_beta = temperature > 0 ? tanh(0.5 / temperature) : 1;
    init_terms(series);
    init_nodes(series);
}

/* Averages over one unit's mean field, for each order n. m is the student unit's mean output, and
 * t the teacher's. */
typedef struct {
    double odd[SPN_SERIES_TERMS];       /* <t m^n> */
    double even[SPN_SERIES_TERMS];      /* <m^(n+1)> */
    double odd_by_r[SPN_SERIES_TERMS];  /* d odd / dR, over n */
    double odd_by_q[SPN_SERIES_TERMS];  /* 2 d odd / dq, over n (n - 1) */
    double even_by_q[SPN_SERIES_TERMS]; /* 2 d even / dq, over n (n + 1) */
} Moments;

static double spread_density(double x, double spread)
{
    return x > REACH * spread ? 0 : spn_gaussian(x / spread) / spread;
}

/* The Gaussian distribution of a student unit's mean field, in units of its thermal width. */
typedef struct {
    double spread;
    double tie_spread; /* the same, where the teacher's field is 0 */
    double gain;       /* the teacher's mean output at the field x is erf(gain x / sqrt 2) */
} MeanField;

static MeanField mean_field(SpnOverlap r, SpnOverlap q)
{
    double variance = fmax(spn_overlap_sine2(r) - q.deficit, 1e-30 * q.deficit); /* q - R^2 */
    double spread = sqrt(q.value / q.deficit);
    return (MeanField){spread, sqrt(variance / q.deficit), r.value / (spread * sqrt(variance))};
}

/* (2/pi) asin, accurate at both ends. */
static double output_correlation(SpnOverlap overlap)
{
    return overlap.value < 0.5 ? M_2_PI * asin(overlap.value)
                               : 1 - M_2_PI * spn_overlap_angle(overlap);
}

static void integrate_unit(const SpnEnergeticSeries *series, SpnOverlap r, SpnOverlap q,
                           Moments *moments)
{
    const MeanField field = mean_field(r, q);
    const double spread = field.spread, tie_spread = field.tie_spread, gain = field.gain;
    /* The mass past the grid, where m = 1. */
    double beyond = 1 - series->inner_weight * spread_density(0, spread);

    for (int i = 0; i < SPN_SERIES_NODES; i++) {
        double x = series->nodes[i].x, m = series->nodes[i].erf;
        double density = series->nodes[i].density;
        double mass = series->nodes[i].weight * spread_density(x, spread);
        double tie_mass = series->nodes[i].weight * spread_density(x, tie_spread);
        if (mass == 0)
            break;
        double t = erf(gain * x * M_SQRT1_2);
        double odd = mass * t * m, even = mass * m * m;
        double odd_by_r = tie_mass * density * 4 / sqrt(2 * M_PI * q.deficit);
        double even_by_q = mass * density * density * 4 / q.deficit;
        double odd_by_q = even_by_q * t / m;
        beyond -= mass;
        for (int j = 0, terms = series->nodes[i].terms; j < terms; j++) {
            double power = series->powers[i][j];
            moments->odd[j] += odd * power;
            moments->even[j] += even * power;
            moments->odd_by_r[j] += odd_by_r * power;
            moments->odd_by_q[j] += odd_by_q * power;
            moments->even_by_q[j] += even_by_q * power;
        }
    }
    /* If q is much nearer to 1 than R is, t has not yet reached 1 there. All orders then lack what
     * the first does. */
    const bool saturated = gain * series->nodes[SPN_SERIES_NODES - 1].x > 7;
    const double odd_beyond = saturated ? beyond : output_correlation(r) - moments->odd[0];
    for (int j = 0; spread > 1 && j < SPN_SERIES_TERMS; j++) {
        moments->odd[j] += odd_beyond;
        moments->even[j] += beyond;
    }
}

/* A_1 = (2/pi) asin R and B_1 = (2/pi) asin q. The grid would miss part of their derivatives, whose
 * integrands do not vanish at x = 0. */
static void set_first_order(SpnOverlap r, SpnOverlap q, Moments *moments)
{
    moments->odd[0] = output_correlation(r);
    moments->even[0] = output_correlation(q);
    moments->odd_by_r[0] = M_2_PI / sqrt(spn_overlap_sine2(r));
    moments->even_by_q[0] = M_2_PI / sqrt(spn_overlap_sine2(q));
}

SpnEnergeticTerm spn_energetic_series_at_origin(const SpnEnergeticSeries *series)
{
    return (SpnEnergeticTerm){.value = -log1p(series->tanh_half_beta),
                              .eps_t = series->boltzmann / (1 + series->boltzmann)};
}

/* The series for G_E in energetic_term.h, and its derivatives. With sums over odd n,
 *
 *     dG_E/dR    = K sum th^n lambda A_n^(K-1) (dA_n/dR)/n,
 *     -2 dG_E/dq = K sum th^n (th B_n^(K-1) 2 (dB_n/dq)/(n + 1) - lambda A_n^(K-1) 2 (dA_n/dq)/n),
 *     eps_t      = 1/(1 + exp(beta)) - (1 - th^2)/(2 th) sum th^n (lambda A_n^K - th B_n^K). */
SpnEnergeticTerm spn_energetic_series_evaluate(const SpnEnergeticSeries *series, int units,
                                               SpnOverlap r, SpnOverlap q)
{
    Moments unit = {0};
    integrate_unit(series, r, q, &unit);
    set_first_order(r, q, &unit);

    SpnEnergeticTerm sum = {0}, perfect = {0};
    SpnEnergeticTerm odd_part = {0}, odd_whole = {0}; /* the part that is proportional to lambda */
    const double signal = 1 - 2 * series->noise;
    double th = series->tanh_half_beta;
    for (int j = 0; j < SPN_SERIES_TERMS; j++) {
        double n = series->terms[j].order, weight = series->terms[j].weight;
        double other_odd = gsl_pow_int(unit.odd[j], units - 1);
        double other_even = th * gsl_pow_int(unit.even[j], units - 1);
        double odd = other_odd * unit.odd[j], even = other_even * unit.even[j];
        sum.value += weight * (odd / n - even / (n + 1));
        sum.eps_t += weight * (odd - even);
        sum.by_r += weight * units * other_odd * unit.odd_by_r[j] * signal;
        sum.by_q +=
            weight * units *
            (n * other_even * unit.even_by_q[j] - (n - 1) * other_odd * unit.odd_by_q[j] * signal);
        odd_part.value += weight * odd / n;
        odd_part.eps_t += weight * odd;
        odd_whole.value += weight / n;
        odd_whole.eps_t += weight;
        perfect.value += weight * (1 / n - th / (n + 1));
        perfect.eps_t += weight * (1 - th);
    }

    /* Both series cancel the values at the origin when R = q = 1. Scaling by their truncated sums
     * keeps that exact, which matters once the term is multiplied by a large alpha. */
    SpnEnergeticTerm origin = spn_energetic_series_at_origin(series);
    sum.value = origin.value * (1 - sum.value / perfect.value);
    sum.eps_t = th < 1 ? fmax(origin.eps_t * (1 - sum.eps_t / perfect.eps_t), 0) : 0;
    if (series->noise > 0) {
        sum.value -= series->noise / series->temperature * odd_part.value / odd_whole.value;
        sum.eps_t += series->noise * odd_part.eps_t / odd_whole.eps_t;
    }
    return sum;
}

/* The part of W that is of order n in the series and comes from one unit alone, over
 * 4 p^2 m^(n-2) / (1-q)^2. p is the Gaussian density at x, and mu = 2p/m. */
static double squared_curvature(double n, double x, double mu)
{
    return (n - 1) * (x * x - (n - 2) * x * mu + (n - 2) * (n - 3) * mu * mu / 6);
}

/* Expanded as G_E is, with D_n(F) = (4/(1 - q)^2) <F p^2 m^(n-2) squared_curvature(n)>:
 *
 *     W = K sum over odd n of th^n (th B_n^(K-1) D_(n+1)(1) - lambda A_n^(K-1) D_n(t)),
 *
 * plus, for K > 1, the terms of the mixed derivatives in two units. */
double spn_energetic_series_replicon(const SpnEnergeticSeries *series, int units, SpnOverlap r,
                                     SpnOverlap q)
{
    const MeanField field = mean_field(r, q);
    double own_odd[SPN_SERIES_TERMS] = {0}, own_even[SPN_SERIES_TERMS] = {0};
    for (int i = 0; i < SPN_SERIES_NODES; i++) {
        const double x = series->nodes[i].x, m = series->nodes[i].erf;
        const double density = series->nodes[i].density, mu = 2 * density / m;
        const double even = series->nodes[i].weight * spread_density(x, field.spread) *
                            gsl_pow_2(2 * density / q.deficit);
        if (even == 0)
            break;
        const double odd = even * erf(field.gain * x * M_SQRT1_2) / m;
        for (int j = 0; j < series->nodes[i].terms; j++) {
            const double n = series->terms[j].order, power = series->powers[i][j];
            own_even[j] += even * power * squared_curvature(n + 1, x, mu);
            own_odd[j] += odd * power * squared_curvature(n, x, mu);
        }
    }

    Moments unit = {0};
    if (units > 1)
        integrate_unit(series, r, q, &unit);
    set_first_order(r, q, &unit);
    const double signal = 1 - 2 * series->noise;
    double sum = 0;
    for (int j = 0; j < SPN_SERIES_TERMS; j++) {
        const double n = series->terms[j].order;
        double even = gsl_pow_int(unit.even[j], units - 1) * own_even[j];
        double odd = gsl_pow_int(unit.odd[j], units - 1) * own_odd[j];
        if (units > 1) { /* the derivatives in the fields of two different units */
            const double pairs = (units - 1) * n * (n + 1) / 6;
            even += pairs * (n + 2) * gsl_pow_int(unit.even[j], units - 2) *
                    gsl_pow_2(unit.even_by_q[j]);
            odd +=
                pairs * (n - 1) * gsl_pow_int(unit.odd[j], units - 2) * gsl_pow_2(unit.odd_by_q[j]);
        }
        sum += series->terms[j].weight * (series->tanh_half_beta * even - signal * odd);
    }
    return units * sum;
}
