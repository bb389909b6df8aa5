#include "core/theory/theories/energetic_term.h"

#include <gsl/gsl_integration.h>
#include <gsl/gsl_pow_int.h>

/* The series is summed term by term this far, and then integrated over ln j. */
enum { SUMMED_TERMS = 13, INTEGRATED_TERMS = SPN_KERNEL_TERMS - SUMMED_TERMS };

static const double NEGLIGIBLE = -36; /* as a logarithm */
static const double REACH = 12;       /* standard deviations past which a Gaussian is 0 */

static double gaussian(double x)
{
    return exp(-x * x / 2) / sqrt(2 * M_PI);
}

static void set_term(SpnReplicaKernel *kernel, int index, double j, double weight)
{
    kernel->terms[index].order = 2 * j - 1;
    kernel->terms[index].weight = weight * pow(kernel->contrast, 2 * j - 1);
}

static void init_terms(SpnReplicaKernel *kernel)
{
    /* The last two weights are the Euler-Maclaurin correction for the switch to an integral. */
    for (int j = 1; j < SUMMED_TERMS - 1; j++)
        set_term(kernel, j - 1, j, 1);
    set_term(kernel, SUMMED_TERMS - 2, SUMMED_TERMS - 1, 23.0 / 24);
    set_term(kernel, SUMMED_TERMS - 1, SUMMED_TERMS, 1.0 / 24);

    double first = SUMMED_TERMS - 0.5;
    double last = kernel->contrast < 1 ? fmin(1e9, first - 20 / log(kernel->contrast)) : 1e9;
    gsl_integration_glfixed_table *rule = gsl_integration_glfixed_table_alloc(INTEGRATED_TERMS);
    for (int i = 0; i < INTEGRATED_TERMS; i++) {
        double log_j, weight;
        gsl_integration_glfixed_point(log(first), log(last), i, &log_j, &weight, rule);
        set_term(kernel, SUMMED_TERMS + i, exp(log_j), weight * exp(log_j));
    }
    gsl_integration_glfixed_table_free(rule);
}

/* The grid is even in ln x near 0 and in x further out, so it fits Gaussians of any width. */
static void init_fields(SpnReplicaKernel *kernel)
{
    const double step = 0.25;
    for (int i = 0; i < SPN_KERNEL_FIELDS; i++) {
        double u = -10 + step * i;
        double x = log1p(exp(u));
        kernel->fields[i].x = x;
        kernel->fields[i].weight = 2 * step / (1 + exp(-u)); /* both signs of x */
        kernel->fields[i].erf = erf(x * M_SQRT1_2);
        kernel->fields[i].density = gaussian(x);
        double log_erf = log1p(-erfc(x * M_SQRT1_2));
        for (int j = 0; j < SPN_KERNEL_TERMS; j++) {
            double exponent = (kernel->terms[j].order - 1) * log_erf;
            kernel->powers[i][j] = exponent < NEGLIGIBLE ? 0 : exp(exponent);
            if (exponent >= NEGLIGIBLE)
                kernel->fields[i].terms = j + 1;
        }
    }
    kernel->inner_weight = kernel->fields[0].weight / expm1(step);
}

void spn_replica_kernel_init(SpnReplicaKernel *kernel, double temperature, double noise)
{
    kernel->temperature = temperature;
    kernel->noise = noise;
    kernel->boltzmann = temperature > 0 ? exp(-1 / temperature) : 0;
    kernel->contrast = temperature > 0 ? tanh(0.5 / temperature) : 1;
    init_terms(kernel);
    init_fields(kernel);
}

/* Averages over one unit's mean field, for each order n. m is the student unit's mean output, and
 * t the teacher's. */
typedef struct {
    double odd[SPN_KERNEL_TERMS];       /* <t m^n> */
    double even[SPN_KERNEL_TERMS];      /* <m^(n+1)> */
    double odd_by_r[SPN_KERNEL_TERMS];  /* d odd / dR, over n */
    double odd_by_q[SPN_KERNEL_TERMS];  /* 2 d odd / dq, over n (n - 1) */
    double even_by_q[SPN_KERNEL_TERMS]; /* 2 d even / dq, over n (n + 1) */
} Moments;

static double spread_density(double x, double spread)
{
    return x > REACH * spread ? 0 : gaussian(x / spread) / spread;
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

static void integrate_unit(const SpnReplicaKernel *kernel, SpnOverlap r, SpnOverlap q,
                           Moments *moments)
{
    const MeanField field = mean_field(r, q);
    const double spread = field.spread, tie_spread = field.tie_spread, gain = field.gain;
    /* The mass past the grid, where t = m = 1. */
    double beyond = 1 - kernel->inner_weight * spread_density(0, spread);

    for (int i = 0; i < SPN_KERNEL_FIELDS; i++) {
        double x = kernel->fields[i].x, m = kernel->fields[i].erf;
        double density = kernel->fields[i].density;
        double mass = kernel->fields[i].weight * spread_density(x, spread);
        double tie_mass = kernel->fields[i].weight * spread_density(x, tie_spread);
        if (mass == 0)
            break;
        double t = erf(gain * x * M_SQRT1_2);
        double odd = mass * t * m, even = mass * m * m;
        double odd_by_r = tie_mass * density * 4 / sqrt(2 * M_PI * q.deficit);
        double even_by_q = mass * density * density * 4 / q.deficit;
        double odd_by_q = even_by_q * t / m;
        beyond -= mass;
        for (int j = 0, terms = kernel->fields[i].terms; j < terms; j++) {
            double power = kernel->powers[i][j];
            moments->odd[j] += odd * power;
            moments->even[j] += even * power;
            moments->odd_by_r[j] += odd_by_r * power;
            moments->odd_by_q[j] += odd_by_q * power;
            moments->even_by_q[j] += even_by_q * power;
        }
    }
    for (int j = 0; spread > 1 && j < SPN_KERNEL_TERMS; j++) {
        moments->odd[j] += beyond;
        moments->even[j] += beyond;
    }
}

/* (2/pi) asin, accurate at both ends. */
static double output_correlation(SpnOverlap overlap)
{
    return overlap.value < 0.5 ? M_2_PI * asin(overlap.value)
                               : 1 - M_2_PI * spn_overlap_angle(overlap);
}

/* The first order does not vanish at x = 0, where the grid stops, but has a closed form. */
static void set_first_order(SpnOverlap r, SpnOverlap q, Moments *moments)
{
    moments->odd[0] = output_correlation(r);
    moments->even[0] = output_correlation(q);
    moments->odd_by_r[0] = M_2_PI / sqrt(spn_overlap_sine2(r));
    moments->even_by_q[0] = M_2_PI / sqrt(spn_overlap_sine2(q));
}

SpnExampleTerm spn_replica_kernel_at_origin(const SpnReplicaKernel *kernel)
{
    return (SpnExampleTerm){.value = -log1p(kernel->contrast),
                            .eps_t = kernel->boltzmann / (1 + kernel->boltzmann)};
}

SpnExampleTerm spn_replica_kernel_evaluate(const SpnReplicaKernel *kernel, int units,
                                           SpnOverlap teacher, SpnOverlap mutual)
{
    Moments unit = {0};
    integrate_unit(kernel, teacher, mutual, &unit);
    set_first_order(teacher, mutual, &unit);

    SpnExampleTerm sum = {0}, perfect = {0};
    SpnExampleTerm odd_part = {0}, odd_whole = {0}; /* what a flipped label turns round */
    const double signal = 1 - 2 * kernel->noise;
    double contrast = kernel->contrast;
    for (int j = 0; j < SPN_KERNEL_TERMS; j++) {
        double n = kernel->terms[j].order, weight = kernel->terms[j].weight;
        double other_odd = gsl_pow_int(unit.odd[j], units - 1);
        double other_even = contrast * gsl_pow_int(unit.even[j], units - 1);
        double odd = other_odd * unit.odd[j], even = other_even * unit.even[j];
        sum.value += weight * (odd / n - even / (n + 1));
        sum.eps_t += weight * (odd - even);
        sum.teacher_force += weight * units * other_odd * unit.odd_by_r[j] * signal;
        sum.mutual_force +=
            weight * units *
            (n * other_even * unit.even_by_q[j] - (n - 1) * other_odd * unit.odd_by_q[j] * signal);
        odd_part.value += weight * odd / n;
        odd_part.eps_t += weight * odd;
        odd_whole.value += weight / n;
        odd_whole.eps_t += weight;
        perfect.value += weight * (1 / n - contrast / (n + 1));
        perfect.eps_t += weight * (1 - contrast);
    }

    /* Both series cancel the values at the origin when R = q = 1. Scaling by their truncated sums
     * keeps that exact, which matters once the term is multiplied by a large alpha. */
    SpnExampleTerm origin = spn_replica_kernel_at_origin(kernel);
    sum.value = origin.value * (1 - sum.value / perfect.value);
    sum.eps_t = contrast < 1 ? fmax(origin.eps_t * (1 - sum.eps_t / perfect.eps_t), 0) : 0;
    if (kernel->noise > 0) {
        sum.value -= kernel->noise / kernel->temperature * odd_part.value / odd_whole.value;
        sum.eps_t += kernel->noise * odd_part.eps_t / odd_whole.eps_t;
    }
    return sum;
}

/* The part of W that is of order n in the series and comes from one unit alone, over
 * 4 p^2 m^(n-2) / (1-q)^2. p is the Gaussian density at x, and mu = 2p/m. */
static double squared_curvature(double n, double x, double mu)
{
    return (n - 1) * (x * x - (n - 2) * x * mu + (n - 2) * (n - 3) * mu * mu / 6);
}

double spn_replica_kernel_replicon(const SpnReplicaKernel *kernel, int units, SpnOverlap teacher,
                                   SpnOverlap mutual)
{
    const MeanField field = mean_field(teacher, mutual);
    double own_odd[SPN_KERNEL_TERMS] = {0}, own_even[SPN_KERNEL_TERMS] = {0};
    for (int i = 0; i < SPN_KERNEL_FIELDS; i++) {
        const double x = kernel->fields[i].x, m = kernel->fields[i].erf;
        const double density = kernel->fields[i].density, mu = 2 * density / m;
        const double even = kernel->fields[i].weight * spread_density(x, field.spread) *
                            gsl_pow_2(2 * density / mutual.deficit);
        if (even == 0)
            break;
        const double odd = even * erf(field.gain * x * M_SQRT1_2) / m;
        for (int j = 0; j < kernel->fields[i].terms; j++) {
            const double n = kernel->terms[j].order, power = kernel->powers[i][j];
            own_even[j] += even * power * squared_curvature(n + 1, x, mu);
            own_odd[j] += odd * power * squared_curvature(n, x, mu);
        }
    }

    Moments unit = {0};
    if (units > 1)
        integrate_unit(kernel, teacher, mutual, &unit);
    set_first_order(teacher, mutual, &unit);
    const double signal = 1 - 2 * kernel->noise;
    double sum = 0;
    for (int j = 0; j < SPN_KERNEL_TERMS; j++) {
        const double n = kernel->terms[j].order;
        double even = gsl_pow_int(unit.even[j], units - 1) * own_even[j];
        double odd = gsl_pow_int(unit.odd[j], units - 1) * own_odd[j];
        if (units > 1) { /* the derivatives in the fields of two different units */
            const double pairs = (units - 1) * n * (n + 1) / 6;
            even += pairs * (n + 2) * gsl_pow_int(unit.even[j], units - 2) *
                    gsl_pow_2(unit.even_by_q[j]);
            odd +=
                pairs * (n - 1) * gsl_pow_int(unit.odd[j], units - 2) * gsl_pow_2(unit.odd_by_q[j]);
        }
        sum += kernel->terms[j].weight * (kernel->contrast * even - signal * odd);
    }
    return units * sum;
}
