/* The fast formulas against the definitions that they stand for: sampled, summed or integrated in
 * the plainest way. */
#include "core/theory/full/annealed/entropy.h"
#include "core/theory/theories/energetic_term.h"
#include "core/theory/theories/entropic_term.h"
#include "tests/core/theory/support.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_rng, gsl_rng_free)

static SpnOverlap overlap_of(double value)
{
    return (SpnOverlap){value, 1 - value};
}

static double normal(gsl_rng *rng)
{
    return gsl_ran_gaussian_ziggurat(rng, 1);
}

/* Four standard errors of a rate counted on `samples`. */
static double counting_error(double rate, int samples)
{
    return 4 * sqrt(rate * (1 - rate) / samples);
}

static void test_error_of_separate_units(void)
{
    enum { SAMPLES = 100000 };
    static const SpnMachine machines[] = {{SPN_TREE, 0, 1, 0},
                                          {SPN_TREE, 0, 3, 0},
                                          {SPN_TREE, 0, 15, 0},
                                          {SPN_PARITY, 0, 2, 0},
                                          {SPN_PARITY, 0, 5, 0}};
    g_autoptr(gsl_rng) rng = gsl_rng_alloc(gsl_rng_mt19937);
    const double r = 0.93;
    for (size_t m = 0; m < G_N_ELEMENTS(machines); m++) {
        int units = machines[m].hidden_units, errors = 0;
        for (int n = 0; n < SAMPLES; n++) {
            int teacher = 0, student = 0;
            for (int k = 0; k < units; k++) {
                double r_hat = normal(rng);
                teacher += r_hat > 0;
                student += r * r_hat + sqrt(1 - r * r) * normal(rng) > 0;
            }
            errors += machines[m].architecture == SPN_PARITY
                          ? (teacher + student) % 2
                          : (2 * teacher > units) != (2 * student > units);
        }
        SpnGeneralisation error = spn_generalisation(&machines[m], overlap_of(r));
        g_assert_cmpfloat_with_epsilon(error.eps, (double)errors / SAMPLES,
                                       counting_error(error.eps, SAMPLES));
        double fall = spn_generalisation(&machines[m], overlap_of(r - 1e-6)).eps -
                      spn_generalisation(&machines[m], overlap_of(r + 1e-6)).eps;
        g_assert_cmpfloat_with_epsilon(error.slope, fall / 2e-6, 1e-6);
    }
}

/* Whether committees of this shape disagree on one input, from their K fields. */
static bool full_committees_disagree(gsl_rng *rng, int units, const double *shape)
{
    double teacher[101], q_hat[101];
    for (int k = 0; k < units; k++) {
        teacher[k] = normal(rng);
        q_hat[k] = normal(rng);
    }
    double teacher_mean = gsl_stats_mean(teacher, 1, units);
    double noise_mean = gsl_stats_mean(q_hat, 1, units);
    double mean =
        cos(shape[SPN_MEAN_ANGLE]) * teacher_mean + sin(shape[SPN_MEAN_ANGLE]) * noise_mean;
    double along = exp(shape[SPN_LOG_SPREAD]) * cos(shape[SPN_UNIT_ANGLE]);
    double across = exp(shape[SPN_LOG_SPREAD]) * sin(shape[SPN_UNIT_ANGLE]);
    int teacher_votes = 0, student_votes = 0;
    for (int k = 0; k < units; k++) {
        teacher_votes += teacher[k] > 0;
        student_votes +=
            mean + along * (teacher[k] - teacher_mean) + across * (q_hat[k] - noise_mean) > 0;
    }
    return (2 * teacher_votes > units) != (2 * student_votes > units);
}

static void test_error_of_full_committee(void)
{
    static const int sizes[] = {3, 5, 21, 101};
    static const double shapes[][SPN_SHAPE_SIZE] = {
        {M_PI_2, 0.3, -1}, {0.8, 0.2, -0.5}, {0.1, 0.1, -0.05}};
    g_autoptr(gsl_rng) rng = gsl_rng_alloc(gsl_rng_mt19937);
    for (size_t k = 0; k < G_N_ELEMENTS(sizes); k++) {
        SpnMedianTable *table =
            spn_median_table.compute(&(SpnProblem){.machine.hidden_units = sizes[k]});
        for (size_t s = 0; s < G_N_ELEMENTS(shapes); s++) {
            int samples = MAX(1500000 / sizes[k], 40000), errors = 0;
            for (int n = 0; n < samples; n++)
                errors += full_committees_disagree(rng, sizes[k], shapes[s]);
            double eps = spn_full_error(table, SPN_WITH_TEACHER, shapes[s]);
            double truncation = sizes[k] == 3 ? 1e-3 : 2e-4;
            g_assert_cmpfloat_with_epsilon(eps, (double)errors / samples,
                                           counting_error(eps, samples) + truncation);
        }
        spn_median_table.unref(table);
    }
}

/* The entropy and the overlap of the Boltzmann distribution over all 2^K weights of one input. */
static void enumerate_weights(int units, const double fields[3], double *entropy, double *overlap)
{
    *entropy = *overlap = 0;
    for (unsigned teacher = 0; teacher < 1U << units; teacher++) {
        double z = 0, exponents = 0, matches = 0;
        for (unsigned student = 0; student < 1U << units; student++) {
            double match = units - 2 * __builtin_popcount(teacher ^ student);
            double s_v = units - 2 * __builtin_popcount(teacher);
            double s_w = units - 2 * __builtin_popcount(student);
            double exponent = fields[0] * match + (fields[1] * s_v + fields[2] * s_w) * s_w / units;
            z += exp(exponent);
            exponents += exp(exponent) * exponent;
            matches += exp(exponent) * match;
        }
        *entropy += (log(z) - exponents / z) / units / (1U << units);
        *overlap += matches / z / units / (1U << units);
    }
}

static void test_entropy_of_binary_committee(void)
{
    const double coordinates[2] = {1.3, 0.8};
    SpnFullEntropy *counter = spn_full_entropy_new(SPN_BINARY, 7);
    for (int i = 0; i < 3; i++) {
        double fields[3] = {0.6 * i, sinh(coordinates[0]), -sinh(coordinates[1]) / 2};
        double entropy, overlap;
        enumerate_weights(7, fields, &entropy, &overlap);
        SpnFullStudents students = spn_full_entropy_students(counter, fields[0], coordinates);
        g_assert_cmpfloat_with_epsilon(students.entropy, entropy, 1e-10);
        g_assert_cmpfloat_with_epsilon(students.overlap, overlap, 1e-10);
    }
    spn_full_entropy_free(counter);
}

/* With delta_hat alone the weights are independent, however many there are. */
static void test_entropy_of_large_binary_committee(void)
{
    static const double delta_hats[] = {1e-3, 0.4, 2, 7};
    SpnFullEntropy *counter = spn_full_entropy_new(SPN_BINARY, 255);
    for (size_t i = 0; i < G_N_ELEMENTS(delta_hats); i++) {
        double delta_hat = delta_hats[i],
               entropy = log(2 * cosh(delta_hat)) - delta_hat * tanh(delta_hat);
        SpnFullStudents students = spn_full_entropy_students(counter, delta_hat, (double[]){0, 0});
        g_assert_cmpfloat_with_epsilon((1 - students.overlap) / (1 - tanh(delta_hat)), 1, 1e-7);
        g_assert_cmpfloat_with_epsilon(students.entropy / entropy, 1, 1e-7);
    }
    spn_full_entropy_free(counter);
}

static void test_entropy_gradient(void)
{
    static const SpnMachine machines[] = {{SPN_FULL, SPN_SPHERICAL, 5, 0},
                                          {SPN_FULL, SPN_BINARY, 9, 0}};
    for (size_t m = 0; m < G_N_ELEMENTS(machines); m++) {
        SpnFullEntropy *entropy =
            spn_full_entropy_new(machines[m].weights, machines[m].hidden_units);
        for (int moved = 0; moved < 3; moved++) {
            double x[3] = {0.9, 0.4, 0.7};
            SpnFullStudents before = spn_full_entropy_students(entropy, x[2], x);
            x[moved] += 1e-6;
            SpnFullStudents after = spn_full_entropy_students(entropy, x[2], x);
            double change = 0;
            for (int i = 0; i < SPN_SHAPE_SIZE; i++)
                change += before.gradient[i] * (after.shape[i] - before.shape[i]);
            g_assert_cmpfloat_with_epsilon(change, after.entropy - before.entropy, 1e-11);
        }
        spn_full_entropy_free(entropy);
    }
}

/* The probability of output +1 when unit k is +1 with probability p[k]. */
static double output_probability(const SpnMachine *machine, const double p[3])
{
    if (machine->architecture == SPN_PARITY)
        return (1 + (2 * p[0] - 1) * (2 * p[1] - 1) * (2 * p[2] - 1)) / 2;
    return p[0] * p[1] + p[0] * p[2] + p[1] * p[2] - 2 * p[0] * p[1] * p[2];
}

/* 2 < P_teacher ln(c + (1 - c) P_student) > over the mean fields of three units. */
static double integrate_energetic_term(const SpnMachine *machine, double beta, double r, double q)
{
    enum { NODES = 49 };
    const double step = 0.25;
    double weights[NODES], teacher[NODES], student[NODES], sum = 0, c = exp(-beta);
    for (int i = 0; i < NODES; i++) {
        double t = step * (i - (NODES - 1) / 2.0);
        weights[i] = step * gsl_ran_ugaussian_pdf(t);
        teacher[i] = gsl_cdf_ugaussian_P(t * r / sqrt(q - r * r));
        student[i] = gsl_cdf_ugaussian_P(t * sqrt(q / (1 - q)));
    }
    for (int n = 0; n < NODES * NODES * NODES; n++) {
        int i = n % NODES, j = n / NODES % NODES, k = n / NODES / NODES;
        double right = output_probability(machine, (double[]){student[i], student[j], student[k]});
        sum += weights[i] * weights[j] * weights[k] * log(c + (1 - c) * right) *
               output_probability(machine, (double[]){teacher[i], teacher[j], teacher[k]});
    }
    return 2 * sum;
}

static void test_parity_series(void)
{
    const SpnMachine machine = {SPN_PARITY, SPN_SPHERICAL, 3, 0};
    const double beta = 3, r = 0.7, q = 0.65, h = 1e-4;
    g_autofree SpnEnergeticSeries *series = g_new(SpnEnergeticSeries, 1);
    spn_energetic_series_init(series, 1 / beta, 0);
    SpnEnergeticTerm term = spn_energetic_series_evaluate(series, 3, overlap_of(r), overlap_of(q));
    double value = integrate_energetic_term(&machine, beta, r, q);
    double by_r = integrate_energetic_term(&machine, beta, r + h, q) -
                  integrate_energetic_term(&machine, beta, r - h, q);
    double by_q = integrate_energetic_term(&machine, beta, r, q + h) -
                  integrate_energetic_term(&machine, beta, r, q - h);
    double by_beta = integrate_energetic_term(&machine, beta + h, r, q) -
                     integrate_energetic_term(&machine, beta - h, r, q);
    g_assert_cmpfloat_with_epsilon(term.value, value, 1e-5);
    g_assert_cmpfloat_with_epsilon(term.by_r, by_r / (2 * h), 1e-5);
    g_assert_cmpfloat_with_epsilon(term.by_q, -by_q / h, 1e-5);
    g_assert_cmpfloat_with_epsilon(term.eps_t, -by_beta / (2 * h), 1e-5);
}

/* -beta f of the spherical tree of three units, from the definition. */
static double tree_log_z(double alpha, double beta, double r, double q)
{
    return (log(1 - q) + (q - r * r) / (1 - q)) / 2 +
           alpha * integrate_energetic_term(&(SpnMachine){SPN_TREE, 0, 3, 0}, beta, r, q);
}

/* The tree's curve is an approximation at finite K, so it must be close to the true saddle point:
 * a minimum over q, and there flat in R. */
static void test_effective_perceptron(void)
{
    const double alpha = 3, beta = 2, h = 1e-3;
    g_autoptr(SpnSolution) solution = solve(&(SpnTheoryQuery){
        {.machine = {SPN_TREE, SPN_SPHERICAL, 3, 0}}, 1 / beta, .theory = &spn_replica_theory});
    SpnState state = only_state(solution, alpha, SPN_STABLE);
    double r = state.overlap, q = (r + r * r) / 2;
    for (int i = 0; i < 6; i++) {
        double below = tree_log_z(alpha, beta, r, q - h), above = tree_log_z(alpha, beta, r, q + h);
        q -= h * (above - below) / (2 * (above + below - 2 * tree_log_z(alpha, beta, r, q)));
    }
    double slope =
        (tree_log_z(alpha, beta, r + h, q) - tree_log_z(alpha, beta, r - h, q)) / (2 * h);
    double r_hat = r / (1 - q); /* the size of either of the two terms that cancel in the slope */
    g_assert_cmpfloat_with_epsilon(slope / r_hat, 0, 0.002);
    g_assert_cmpfloat_with_epsilon(-state.free_energy, tree_log_z(alpha, beta, r, q), 0.001);
}

static void test_binary_entropic_term(void)
{
    static const double fields[][2] = {{0.01, 0.005}, {1, 0.3}, {6, 6}, {30, 30}};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        double r_hat = fields[i][0], q_hat = fields[i][1], r = 0, q = 0, log_cosh = 0;
        for (int n = -12000; n <= 12000; n++) {
            double h = r_hat + sqrt(q_hat) * n / 1000,
                   weight = gsl_ran_ugaussian_pdf(n / 1e3) / 1e3;
            r += weight * tanh(h);
            q += weight * tanh(h) * tanh(h);
            log_cosh += weight * log(2 * cosh(h));
        }
        SpnEntropicTerm term = spn_entropic_term(SPN_BINARY, r_hat, q_hat);
        g_assert_cmpfloat_with_epsilon(term.r.value, r, 1e-7);
        g_assert_cmpfloat_with_epsilon(term.r.deficit / (1 - r), 1, 1e-4);
        g_assert_cmpfloat_with_epsilon(term.q.value, q, 1e-7);
        g_assert_cmpfloat_with_epsilon(term.value, log_cosh - r_hat * r - q_hat * (1 - q) / 2,
                                       1e-7);
    }
}

/* Far below the Nishimori temperature q_hat is large, and the Gaussian much wider than tanh. */
static void test_binary_weights_at_large_q_hat(void)
{
    enum { NODES = 100000 };
    static const double settings[][2] = {{0.1, 10}, {9, 9.5}, {30, 400}, {200, 1e5}, {300, 150}};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        const double r_hat = settings[i][0], q_hat = settings[i][1], step = 20.0 / NODES;
        double r = 0, q = 0, log_cosh = 0, squared_variance = 0;
        for (int node = 0; node < NODES; node++) {
            const double z = node * step - 10, h = r_hat + z * sqrt(q_hat);
            const double share = step * gsl_ran_ugaussian_pdf(z);
            r += share * tanh(h);
            q += share * pow(tanh(h), 2);
            squared_variance += share * pow(1 - pow(tanh(h), 2), 2);
            log_cosh += share * (fabs(h) + log1p(exp(-2 * fabs(h))));
        }
        const SpnEntropicTerm term = spn_entropic_term(SPN_BINARY, r_hat, q_hat);
        g_assert_cmpfloat_with_epsilon(term.r.value, r, 1e-7);
        g_assert_cmpfloat_with_epsilon(term.q.value, q, 1e-7);
        g_assert_cmpfloat_with_epsilon(term.squared_variance, squared_variance, 1e-5);
        g_assert_cmpfloat_with_epsilon(term.value, log_cosh - r_hat * r - q_hat * (1 - q) / 2,
                                       1e-4);
    }
}

int main(int argc, char **argv)
{
    theory_test_init(&argc, &argv);
    g_test_add_func("/theory/definitions/error-of-separate-units", test_error_of_separate_units);
    g_test_add_func("/theory/definitions/error-of-full-committee", test_error_of_full_committee);
    g_test_add_func("/theory/definitions/binary-committee", test_entropy_of_binary_committee);
    g_test_add_func("/theory/definitions/large-binary-committee",
                    test_entropy_of_large_binary_committee);
    g_test_add_func("/theory/definitions/entropy-gradient", test_entropy_gradient);
    g_test_add_func("/theory/definitions/parity-series", test_parity_series);
    g_test_add_func("/theory/definitions/effective-perceptron", test_effective_perceptron);
    g_test_add_func("/theory/definitions/binary-entropic-term", test_binary_entropic_term);
    g_test_add_func("/theory/definitions/large-q-hat", test_binary_weights_at_large_q_hat);
    return theory_test_run();
}
