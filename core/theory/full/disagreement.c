#include "core/theory/full/disagreement.h"

#include "core/theory/full/median_moments.h"

#include <glib.h>
#include <gsl/gsl_sf_gamma.h>
#include <math.h>
#include <string.h>

/* A form of degree 8 on the circle is fixed by its values in nine directions. */
enum { NODES = 48, HALF = SPN_HALF_ORDER, DIRECTIONS = 2 * SPN_HALF_ORDER + 1 };

struct SpnMedianTable {
    int units;
    double places[NODES], weights[NODES]; /* of barycentric Chebyshev interpolation */
    SpnMedianMoments moments[NODES];      /* over difference_scale^j */
    double inverse_factorials[HALF + 1];  /* of 2i */
    double cosines[DIRECTIONS], sines[DIRECTIONS];
    double harmonics[DIRECTIONS][HALF + 1]; /* cos(2 j direction) */
};

/* The medians change unit at angles of order 1/K, so the nodes crowd there. */
static double place_of(int units, double angle)
{
    return log1p(units * angle);
}

/* The order of magnitude of D^2: K angle^2 while one unit is both medians, and then the angle. */
static double difference_scale(int units, double angle)
{
    return angle * angle * units / (1 + units * angle);
}

static void scale_differences(SpnMedianMoments *moments, double factor)
{
    double power = 1;
    for (int j = 1; j <= HALF; j++) {
        power *= factor;
        for (int i = 0; i + j <= HALF; i++)
            moments->of[i][j] *= power;
    }
}

static void init_directions(SpnMedianTable *table)
{
    for (int a = 0; a < DIRECTIONS; a++) {
        double direction = M_PI * a / DIRECTIONS;
        table->cosines[a] = cos(direction);
        table->sines[a] = sin(direction);
        for (int j = 0; j <= HALF; j++)
            table->harmonics[a][j] = cos(2 * j * direction);
    }
    for (int i = 0; i <= HALF; i++)
        table->inverse_factorials[i] = 1 / gsl_sf_fact(2 * i);
}

static void *tabulate_medians(const SpnProblem *problem)
{
    const int units = problem->machine.hidden_units;
    g_autofree SpnMedianTable *table = g_new(SpnMedianTable, 1);
    double angles[NODES];
    table->units = units;
    for (int n = 0; n < NODES; n++) {
        double phase = M_PI * (n + 0.5) / NODES;
        table->places[n] = place_of(units, M_PI_2) * (1 - cos(phase)) / 2;
        table->weights[n] = n % 2 ? -sin(phase) : sin(phase);
        angles[n] = expm1(table->places[n]) / units;
    }
    if (!spn_median_moments(units, angles, NODES, table->moments, problem->cancel))
        return NULL;
    for (int n = 0; n < NODES; n++)
        scale_differences(&table->moments[n], 1 / difference_scale(units, angles[n]));
    init_directions(table);
    return g_atomic_rc_box_dup(sizeof *table, table);
}

const SpnCacheable spn_median_table = {tabulate_medians, g_atomic_rc_box_release};

static SpnMedianMoments interpolate(const SpnMedianTable *table, double angle)
{
    double place = place_of(table->units, angle), weights[NODES], total = 0;
    for (int n = 0; n < NODES; n++) {
        double distance = place - table->places[n];
        weights[n] = table->weights[n] / (distance == 0 ? 1e-100 : distance);
        total += weights[n];
    }
    SpnMedianMoments moments = {0};
    for (int n = 0; n < NODES; n++) {
        double share = weights[n] / total;
        for (int i = 0; i <= HALF; i++)
            for (int j = 0; j <= HALF; j++)
                moments.of[i][j] += share * table->moments[n].of[i][j];
    }
    scale_differences(&moments, difference_scale(table->units, angle));
    return moments;
}

/* The power series in t^2 of the moment generating function of along x S + across x D, with its
 * Gaussian factor divided out. */
static void find_excess(const SpnMedianTable *table, const SpnMedianMoments *moments, double along,
                        double across, double excess[HALF + 1])
{
    double s[HALF + 1], d[HALF + 1], series[HALF + 1] = {0}, gaussian[HALF + 1] = {1};
    double s_power = 1, d_power = 1;
    for (int i = 0; i <= HALF; i++) {
        s[i] = s_power * table->inverse_factorials[i];
        d[i] = d_power * table->inverse_factorials[i];
        s_power *= along * along;
        d_power *= across * across;
    }
    for (int k = 0; k <= HALF; k++) {
        for (int j = 0; j <= k; j++)
            series[k] += s[k - j] * d[j] * moments->of[k - j][j];
        if (k > 0)
            gaussian[k] = -gaussian[k - 1] * series[1] / k;
        excess[k] = 0;
        for (int j = 0; j <= k; j++)
            excess[k] += gaussian[j] * series[k - j];
    }
}

/* The two medians as if they were Gaussian: the angle between them, and what turns each table
 * median into a variable of unit variance. */
typedef struct {
    double angle, teacher_scale, student_scale;
} GaussianPair;

static GaussianPair gaussian_pair(const SpnMedianMoments *moments, SpnPair pair,
                                  const double *shape)
{
    /* Without the means, which the shape correlates in its own way. */
    double sum2 = moments->of[1][0] - pow(cos(shape[SPN_UNIT_ANGLE] / 2), 2);
    double diff2 = moments->of[0][1] - pow(sin(shape[SPN_UNIT_ANGLE] / 2), 2);
    double spread = exp(shape[SPN_LOG_SPREAD]);
    double other = pair == SPN_WITH_STUDENT ? spread : 1;
    double teacher = sqrt(1 + other * other * sum2 + other * other * diff2),
           student = sqrt(1 + spread * spread * (sum2 + diff2));
    /* From the distance between the two, which keeps its digits near the teacher. */
    double distance2 = 4 * pow(sin(shape[SPN_MEAN_ANGLE] / 2), 2) + pow(other - spread, 2) * sum2 +
                       pow(other + spread, 2) * diff2;
    double chord2 = (distance2 - pow(teacher - student, 2)) / (teacher * student);
    return (GaussianPair){2 * asin(sqrt(chord2) / 2), other / teacher, spread / student};
}

/* The Gram-Charlier series to order 8. With psi the angle of the Gaussian pair, and e_k(theta) the
 * coefficient of t^2k from find_excess in the direction theta of the whitened plane,
 *
 *     pi eps = psi + 2 sum_(k=2..4) (-2)^k (k - 1)! <e_k(theta) sum_(j=1..k) sin(j psi) cos(2 j
 * theta)>,
 *
 * where <.> is the mean over theta. It is good to 0.001 for K = 3, and to 0.0002 for larger K. */
static double sum_series(const SpnMedianTable *table, const SpnMedianMoments *moments, SpnPair pair,
                         const double *shape)
{
    GaussianPair gaussian = gaussian_pair(moments, pair, shape);
    double chord_sum = 2 * cos(gaussian.angle / 2), chord_difference = 2 * sin(gaussian.angle / 2);
    double wedge[HALF + 1]; /* the Fourier coefficients of the region of error */
    for (int j = 1; j <= HALF; j++)
        wedge[j] = sin(j * gaussian.angle);

    /* In Fourier space each term of the series is a radial moment times an angular integral. */
    double correction = 0;
    for (int a = 0; a < DIRECTIONS; a++) {
        double u = table->cosines[a] / chord_sum, v = table->sines[a] / chord_difference;
        double teacher = (u + v) * gaussian.teacher_scale,
               student = (u - v) * gaussian.student_scale;
        double excess[HALF + 1], radial = -2, angular = table->harmonics[a][1] * wedge[1];
        find_excess(table, moments, teacher + student, teacher - student, excess);
        for (int k = 2; k <= HALF; k++) {
            radial *= -2 * (k - 1);
            angular += table->harmonics[a][k] * wedge[k];
            correction += radial * angular * excess[k];
        }
    }
    return (gaussian.angle + 2 * correction / DIRECTIONS) / M_PI;
}

double spn_full_error(const SpnMedianTable *table, SpnPair pair, const double shape[SPN_SHAPE_SIZE])
{
    SpnMedianMoments moments = interpolate(table, shape[SPN_UNIT_ANGLE]);
    return sum_series(table, &moments, pair, shape);
}

void spn_full_error_gradient(const SpnMedianTable *table, SpnPair pair,
                             const double shape[SPN_SHAPE_SIZE], double gradient[SPN_SHAPE_SIZE])
{
    /* Relative. The error is nearly quadratic in the last two, but flat. */
    static const double steps[SPN_SHAPE_SIZE] = {1e-4, 1e-3, 1e-3};
    SpnMedianMoments moments = interpolate(table, shape[SPN_UNIT_ANGLE]);
    for (int i = 0; i < SPN_SHAPE_SIZE; i++) {
        double step = steps[i] * shape[i == SPN_MEAN_ANGLE ? SPN_MEAN_ANGLE : SPN_UNIT_ANGLE];
        double moved[SPN_SHAPE_SIZE], errors[2];
        memcpy(moved, shape, sizeof moved);
        for (int side = 0; side < 2; side++) {
            moved[i] = shape[i] + (side ? step : -step);
            errors[side] = i == SPN_UNIT_ANGLE ? spn_full_error(table, pair, moved)
                                               : sum_series(table, &moments, pair, moved);
        }
        gradient[i] = (errors[1] - errors[0]) / (2 * step);
    }
}
