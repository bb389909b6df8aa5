/* The entropic term of the binary plateau. w and u are the sums of the K weights that leave one
 * input, in student and teacher. With z a standard Gaussian, and n(w) the number of ways to get w,
 *
 *     Z = sum_w n(w) exp(h w + c_hat w^2/K),    h = r_hat u/K + z sqrt(q_hat/K),
 *     rho = <u [w]>/K,    c = <[w^2]>/K,    V = <[w^2] - [w]^2>/K,
 *     K G_S = <ln Z> - r_hat rho - c_hat c - q_hat V/2,
 *
 * where [.] is the thermal average, and <.> that over u and z. */
#include "core/theory/full/replica/saddle_point.h"

#include <gsl/gsl_sf_gamma.h>

static const double REACH = 6; /* of z */
static const double NEGLIGIBLE = 1e-13;
enum { MAX_NODES = 4000 };

typedef struct {
    double log_z, mean, variance;
} Thermal;

/* `log_weights` has ln n(w) + c_hat w^2/K for w = -K, 2 - K, .. K, and `ratios` the exponentials of
 * their differences. The sum runs outwards from its largest term, whose index `peak` is a guess. */
static Thermal thermal_average(int units, const double *log_weights, const double *ratios, double h,
                               int *peak)
{
    const double factor = exp(2 * h);
    while (*peak > 0 && ratios[*peak - 1] * factor < 1)
        --*peak;
    while (*peak < units && ratios[*peak] * factor > 1)
        ++*peak;
    double total = 1, first = 0, second = 0; /* the moments are about the peak */
    for (int side = -1; side <= 1; side += 2) {
        double weight = 1;
        for (int i = *peak + side; i >= 0 && i <= units && weight > NEGLIGIBLE; i += side) {
            const double gap = 2 * (i - *peak);
            weight *= side > 0 ? ratios[i - 1] * factor : 1 / (ratios[i] * factor);
            total += weight;
            first += weight * gap;
            second += weight * gap * gap;
        }
    }
    const double w = 2 * *peak - units, shift = first / total;
    return (Thermal){log_weights[*peak] + h * w + log(total), w + shift,
                     second / total - shift * shift};
}

SpnFullOrder spn_binary_plateau(int units, double r_hat, double q_hat, double c_hat)
{
    g_assert(units >= 3 && units <= SPN_MAX_SUMMED_K);
    double log_counts[SPN_MAX_SUMMED_K + 1],
        log_weights[SPN_MAX_SUMMED_K + 1] = {0}, ratios[SPN_MAX_SUMMED_K];
    for (int i = 0; i <= units; i++) {
        log_counts[i] = gsl_sf_lnchoose(units, i);
        log_weights[i] = log_counts[i] + c_hat * (2 * i - units) * (2 * i - units) / units;
        if (i > 0)
            ratios[i - 1] = exp(log_weights[i] - log_weights[i - 1]);
    }

    /* The trapezoidal rule in z. Its step resolves the Gaussian, and the change of w by 2. */
    const double width = sqrt(q_hat / units);
    const double step = fmax(0.8 / sqrt(1 + 1.6 * width * width), REACH / MAX_NODES);
    const int nodes = (int)(REACH / step);
    double log_z = 0, rho = 0, c = 0, variance = 0, chi = 0, response = 0, squares = 0;
    for (int i = (units + 1) / 2; i <= units; i++) { /* u < 0 mirrors u > 0 */
        const double u = 2 * i - units, chance = 2 * exp(log_counts[i] - units * M_LN2);
        for (int node = -nodes, peak = i; node <= nodes; node++) {
            const double share = chance * step * spn_gaussian(node * step);
            if (share < 1e-10)
                continue;
            const Thermal w = thermal_average(units, log_weights, ratios,
                                              r_hat * u / units + width * node * step, &peak);
            const double square = (w.variance + w.mean * w.mean) / units;
            const double deviation = (units - square) / (units - 1); /* its thermal variance */
            log_z += share * w.log_z;
            rho += share * u * w.mean / units;
            c += share * square;
            variance += share * w.variance / units;
            chi += share * w.variance * w.variance / (units * units);
            response += share * deviation * (units - u * u / units) / (units - 1);
            squares += share * deviation * deviation;
        }
    }

    const double d = (units - c) / (units - 1), r = rho / sqrt(c);
    return (SpnFullOrder){
        .sectors = {{{r, 1 - r},
                     {1 - variance / c, variance / c},
                     .squared_variance = chi / (c * c)},
                    {.r = {0, 1}, .q = {0, 1}}},
        .r_hat = {r_hat * sqrt(c)},
        .q_hat = {q_hat * c},
        .lambda = log(d / c) / 2,
        .c = c,
        .value = (log_z - r_hat * rho - c_hat * c - q_hat * variance / 2) / units,
        .by_lambda = (2 * c_hat * c + r_hat * rho + q_hat * variance) * (units - c) / units,
        .response = response / d,
        .squared_variance = squares / (d * d),
    };
}
