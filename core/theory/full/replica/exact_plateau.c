/* On the plateau the K local fields of a committee are a common Gaussian plus independent
 * deviations, and its output is the sign of their median. So the probability of the output +1 is
 *
 *     P(m, V, l) = < Phi((m + l X)/sqrt V) >,    X = sqrt(K) (median - mean) of K Gaussians.
 *
 * With t a standard Gaussian and label noise p, the teacher has A = p + (1 - 2p) P(r t/sqrt q,
 * 1 - r^2/q, 1), and the student has the mean Boltzmann factor
 * z = e^-beta + (1 - e^-beta) P(t sqrt q, 1 - q, e^lambda). Then G_E = 2 <A ln z> exactly. The
 * effective perceptron gives nearly the same plateau, but not its stability. */
#include "core/theory/full/replica/saddle_point.h"

#include <gsl/gsl_sf_dawson.h>

enum { X_NODES = 90, T_NODES = 24 };
static const double X_STEP = 0.05;

struct SpnMedianDensity {
    int units;
    double weights[X_NODES + 1]; /* the probability of X = i X_STEP, and that of -X */
};

/* Counted from the median, (K - 1)/2 values lie above and as many below. Integrating over the
 * median leaves the density of their sum as if each were half a Gaussian, times exp(X^2/2):
 *
 *     p(X) ~ exp(X^2/2) integral of cos(k X) |phi(k/sqrt K)|^(K-1) dk,
 *
 * where phi(k) = exp(-k^2/2) + 2i Dawson(k/sqrt 2)/sqrt pi belongs to half a Gaussian. */
static void *tabulate_density(const SpnProblem *problem)
{
    const double step = 0.4, cutoff = 120; /* a smooth cutoff, since K = 3 has a cusp at X = 0 */
    SpnMedianDensity *density = g_atomic_rc_box_new0(SpnMedianDensity);
    const int units = density->units = problem->machine.hidden_units;
    double term = 1, total = 0;
    for (int n = 0; term > 1e-15; n++) {
        const double k = (n + 0.5) * step, x = k / sqrt(2 * units);
        term = pow(hypot(exp(-x * x), M_2_SQRTPI * gsl_sf_dawson(x)), units - 1) *
               exp(-pow(k / cutoff, 4));
        for (int i = 0; i <= X_NODES; i++)
            density->weights[i] += term * cos(k * i * X_STEP);
    }
    for (int i = 0; i <= X_NODES; i++) {
        density->weights[i] = fmax(density->weights[i], 0) * exp(pow(i * X_STEP, 2) / 2);
        total += (i ? 2 : 1) * density->weights[i];
    }
    for (int i = 0; i <= X_NODES; i++)
        density->weights[i] /= total;
    return density;
}

const SpnCacheable spn_median_density = {tabulate_density, g_atomic_rc_box_release};

/* 1 - P, dP/dm and dP/d ln l. */
typedef struct {
    double complement, by_mean, by_spread;
} Output;

static Output output(const SpnMedianDensity *density, double mean, double variance, double spread)
{
    const double width = fmax(sqrt(fmax(variance, 0)), 0.8 * X_STEP * spread); /* as resolved */
    Output sum = {0};
    for (int i = -X_NODES; i <= X_NODES; i++) {
        const double shift = spread * i * X_STEP, u = (mean + shift) / width;
        const double weight = density->weights[abs(i)];
        if (u > 8)
            break;
        const double slope = u < -8 ? 0 : weight * spn_gaussian(u) / width;
        sum.complement += u < -8 ? weight : weight * erfc(u * M_SQRT1_2) / 2;
        sum.by_mean += slope;
        sum.by_spread += slope * shift;
    }
    return sum;
}

/* With ' the derivative by m, and D that by ln l:
 *
 *     dG_E/dr = 2 <A' z'/z>,    -2 dG_E/dq = 2 <A (z'/z)^2>,    dG_E/d lambda = 2 <A Dz/z>,
 *     growth = 2 K <DA Dz/z>/(K - 1)^2,    replicon = 2 K <A (Dz/z)^2>/(K - 1)^2. */
SpnFullDerivatives spn_exact_plateau(const SpnMedianDensity *density,
                                     const SpnEnergeticSeries *series, const SpnFullOrder *order)
{
    const SpnOverlap r = order->sectors[SPN_SUM].r, q = order->sectors[SPN_SUM].q;
    const double spread = exp(order->lambda), signal = 1 - 2 * series->noise;
    const double penalty = 1 - series->boltzmann;
    /* t = scale sinh y resolves both the student's edge and the Gaussian. */
    const double scale = fmin(sqrt((q.deficit + spread * spread / 4) / q.value), 1);
    const double step = asinh(6 / scale) / T_NODES;
    SpnFullDerivatives sum = {0};
    for (int node = 0; node < T_NODES; node++) {
        const double t = scale * sinh((node + 0.5) * step);
        const double weight = 2 * step * hypot(scale, t) * spn_gaussian(t);
        const Output teacher = output(density, r.value * t / sqrt(q.value),
                                      (spn_overlap_sine2(r) - q.deficit) / q.value, 1);
        const Output student = output(density, t * sqrt(q.value), q.deficit, spread);
        for (int sign = -1; sign <= 1; sign += 2) { /* of t */
            const double a = 0.5 + sign * signal * (0.5 - teacher.complement);
            const double right = sign > 0 ? 1 - student.complement : student.complement;
            const double gain = penalty / fmax(series->boltzmann + penalty * right, 1e-14);
            const double by_mean = gain * student.by_mean, by_spread = gain * student.by_spread;
            sum.by_r[SPN_SUM] += weight * signal * teacher.by_mean * by_mean;
            sum.by_q[SPN_SUM] += weight * a * by_mean * by_mean;
            sum.by_lambda += weight * a * sign * by_spread;
            sum.growth += weight * signal * teacher.by_spread * by_spread;
            sum.replicon += weight * a * by_spread * by_spread;
        }
    }
    const double per_mode = density->units / pow(density->units - 1, 2);
    sum.growth *= per_mode * order->response;
    sum.replicon *= per_mode * order->squared_variance;
    return sum;
}
