#include "core/model/generalisation.h"
#include "core/model/matching.h"
#include "core/model/overlaps.h"
#include "core/model/teacher.h"
#include "core/model/vote.h"
#include "tests/core/model/plain.h"

#include <gsl/gsl_permutation.h>
#include <math.h>

static int32_t *draw_teacher(const SpnMachine *machine, int run)
{
    int32_t *weights = g_new(int32_t, spn_machine_weight_count(machine));
    g_assert_true(spn_teacher_draw(machine, (SpnKey){1, run}, weights, NULL));
    return weights;
}

/* Random123's known answer for a key and a counter of zeros. */
static void test_streams_are_philox(void)
{
    SpnStream stream = spn_stream((SpnKey){0, 0}, SPN_STREAM_TEACHER, 0);
    g_assert_cmphex(spn_stream_next(&stream), ==, 0x16554d9eca36314c);
    g_assert_cmphex(spn_stream_next(&stream), ==, 0xdb20fe9d672d0fdc);
}

static void test_streams_are_separate(void)
{
    const uint64_t seeds[] = {0, 1, 2, 4357, (UINT64_C(1) << 32) + 1};
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(seeds) * 3 * 3; i++)
        for (int purpose = SPN_STREAM_TEACHER; purpose <= SPN_STREAM_TEST_INPUTS; purpose++) {
            SpnStream stream = spn_stream((SpnKey){seeds[i / 9], (int)i % 3}, purpose, i / 3 % 3);
            for (int draw = 0; draw < 10; draw++) {
                const uint64_t bits = spn_stream_next(&stream);
                g_assert_true(g_hash_table_add(seen, g_memdup2(&bits, sizeof bits)));
            }
        }
}

static void test_weights_keep_their_bounds(void)
{
    const int fan_ins[] = {1, 2, 3, 63, 64, 4095, 4096, SPN_MAX_N};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(fan_ins); i++) {
        const int n = fan_ins[i / 2];
        const SpnMachine machine = {SPN_TREE, i % 2, 1, n};
        g_autofree int32_t *weights = draw_teacher(&machine, 0);
        const int64_t scale = spn_weights_scale(&machine);
        g_assert_cmpint(spn_weights_dot(weights, weights, n), <=, n * scale * scale);
        g_assert_cmpint(n * scale, <, 1 << spn_weights_field_depth(&machine));
        for (int j = 0; j < n; j++)
            g_assert_true(weights[j] % 2 != 0);
    }
}

static double largest_cross_overlap(const SpnMachine *machine, int run)
{
    g_autofree int32_t *teacher = draw_teacher(machine, run);
    g_autofree double *overlaps = g_new(double, spn_overlaps_count(machine));
    spn_overlaps_compute(machine, teacher, teacher, overlaps, NULL);
    g_assert_cmpfloat(spn_overlaps_mean(machine, overlaps), ==, 1);
    double largest = 0;
    for (int i = 0; i < spn_overlaps_count(machine); i++)
        if (i % (machine->hidden_units + 1) != 0)
            largest = fmax(largest, fabs(overlaps[i]));
    return largest;
}

static void test_full_teacher_is_orthonormal(void)
{
    for (int run = 0; run < 20; run++) {
        g_assert_cmpfloat(
            largest_cross_overlap(&(SpnMachine){SPN_FULL, SPN_SPHERICAL, 11, 50}, run), <, 1e-5);
        g_assert_cmpfloat(largest_cross_overlap(&(SpnMachine){SPN_FULL, SPN_SPHERICAL, 7, 7}, run),
                          <, 1e-3);
        g_assert_cmpfloat(largest_cross_overlap(&(SpnMachine){SPN_FULL, SPN_BINARY, 5, 45}, run), <,
                          1.5 / 45);
        g_assert_cmpfloat(largest_cross_overlap(&(SpnMachine){SPN_FULL, SPN_BINARY, 5, 46}, run), <,
                          2.5 / 46);
        g_assert_cmpfloat(largest_cross_overlap(&(SpnMachine){SPN_FULL, SPN_BINARY, 5, 48}, run), <,
                          2.5 / 48);
    }
}

static void test_teacher_with_more_units_than_inputs(void)
{
    for (int weights = SPN_BINARY; weights <= SPN_SPHERICAL; weights++)
        for (int n = 1; n <= 4; n++)
            g_assert_cmpfloat(largest_cross_overlap(&(SpnMachine){SPN_FULL, weights, 31, n}, 0), <=,
                              1);
}

static void test_matching_is_best(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 300; trial++) {
        const int count = plain_random_int(random, 1, 6);
        double scores[36], matched = 0, best = -INFINITY;
        int row_of[6], rows_used = 0;
        for (int i = 0; i < count * count; i++) /* every other trial is full of ties */
            scores[i] =
                trial % 2 ? g_rand_double_range(random, -1, 1) : plain_random_int(random, -1, 1);
        spn_best_matching(scores, count, row_of);
        for (int l = 0; l < count; l++) {
            matched += scores[row_of[l] * count + l];
            rows_used |= 1 << row_of[l];
        }

        gsl_permutation *rows = gsl_permutation_calloc(count);
        do {
            double sum = 0;
            for (int l = 0; l < count; l++)
                sum += scores[rows->data[l] * count + l];
            best = fmax(best, sum);
        } while (gsl_permutation_next(rows) == GSL_SUCCESS);
        gsl_permutation_free(rows);
        g_assert_cmpint(rows_used, ==, (1 << count) - 1);
        g_assert_cmpfloat_with_epsilon(matched, best, 1e-12);
    }
}

static void test_overlap_ignores_symmetries(void)
{
    SpnMachine machine = {SPN_FULL, SPN_BINARY, 3, 4};
    const int32_t teacher[] = {1, 1, 1, 1, 1, -1, 1, -1, 1, 1, -1, -1};
    const int32_t rotated[] = {1, -1, 1, -1, 1, 1, -1, -1, 1, 1, 1, -1};
    double overlaps[9];
    spn_overlaps_compute(&machine, rotated, teacher, overlaps, NULL);
    g_assert_cmpfloat(overlaps[0], ==, 0.5);
    g_assert_cmpfloat(overlaps[1], ==, 0.5);
    g_assert_cmpfloat(overlaps[3], ==, 0);
    g_assert_cmpfloat(spn_overlaps_mean(&machine, overlaps), ==, 2.5 / 3);

    machine = (SpnMachine){SPN_PARITY, SPN_BINARY, 2, 4};
    spn_overlaps_compute(&machine, (int32_t[]){-1, -1, -1, -1}, teacher, overlaps, NULL);
    g_assert_cmpfloat(spn_overlaps_mean(&machine, overlaps), ==, 1);
    g_assert_cmpfloat(spn_overlaps_signed_mean(&machine, overlaps), ==, -1);
}

static double spherical_eps_g(SpnArchitecture architecture, int units, const double *overlaps,
                              int given)
{
    double errors[SPN_MAX_SIMULATED_K];
    for (int k = 0; k < units; k++)
        errors[k] = spn_spherical_unit_error(overlaps[k % given]);
    return spn_generalisation_error(&(SpnMachine){architecture, SPN_SPHERICAL, units, 100 * units},
                                    errors);
}

/* The tree's values come from another formula, the Fourier series of the majority function. */
static void test_eps_g_has_known_values(void)
{
    const double half = 0.5, one = 1, minus_one = -1, mixed[] = {0.2, 0.5, 0.9};
    g_assert_cmpfloat_with_epsilon(spherical_eps_g(SPN_TREE, 1, &half, 1), 1.0 / 3, 1e-12);
    g_assert_cmpfloat_with_epsilon(spherical_eps_g(SPN_TREE, 9, &half, 1), 0.38531744, 1e-8);
    g_assert_cmpfloat_with_epsilon(spherical_eps_g(SPN_TREE, 31, &half, 1), 0.38999100, 1e-8);
    g_assert_cmpfloat_with_epsilon(spherical_eps_g(SPN_TREE, 255, &half, 1), 0.39182655, 3e-4);
    g_assert_cmpfloat_with_epsilon(spherical_eps_g(SPN_TREE, 3, mixed, 3), 0.34939380, 1e-8);
    g_assert_cmpfloat_with_epsilon(spherical_eps_g(SPN_PARITY, 2, &half, 1), 4.0 / 9, 1e-12);
    g_assert_cmpfloat(spherical_eps_g(SPN_TREE, 255, &one, 1), ==, 0);
    g_assert_cmpfloat(spherical_eps_g(SPN_PARITY, 2, &minus_one, 1), ==, 0);
    g_assert_cmpfloat(spherical_eps_g(SPN_PARITY, 3, &minus_one, 1), ==, 1);
}

/* Even fan-ins, with their ties, are among these. */
static void test_binary_eps_g_is_exact(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int trial = 0; trial < 600; trial++) {
        SpnMachine machine = plain_random_machine(random, 7, 7);
        machine.weights = SPN_BINARY;
        if (machine.architecture == SPN_FULL || machine.inputs > 14)
            continue;
        const int n = spn_machine_fan_in(&machine);
        g_autofree int32_t *teacher = draw_teacher(&machine, trial);
        g_autofree int32_t *student = draw_teacher(&machine, trial);
        g_autofree double *by_distance = spn_binary_unit_errors(n);
        double errors[7];
        for (int k = 0; k < machine.hidden_units; k++) {
            const int distance = plain_random_int(random, 0, n);
            const int first = plain_random_int(random, 0, n - distance);
            for (int i = first; i < first + distance; i++)
                student[k * n + i] *= -1;
            errors[k] = by_distance[2 * distance + (distance > 0 && first == 0)];
        }
        g_assert_cmpfloat_with_epsilon(spn_generalisation_error(&machine, errors),
                                       plain_eps_g(&machine, student, teacher), 1e-12);
    }
}

static void test_large_binary_units_follow_the_arccosine(void)
{
    enum { FAN_IN = 100001 };
    g_autofree double *errors = spn_binary_unit_errors(FAN_IN);
    for (size_t d = 1000; d < FAN_IN - 1; d += 1000)
        g_assert_cmpfloat_with_epsilon(errors[2 * d], acos(1 - 2.0 * d / FAN_IN) / G_PI, 1e-4);
}

static void test_gaussian_tail(void)
{
    const SpnMachine perceptron = {.hidden_units = 1};
    for (int i = -300; i <= 300; i++) {
        const double field = i / 10.0;
        double slope;
        const double chance = spn_vote_chance(&perceptron, &field, &slope);
        g_assert_cmpfloat_with_epsilon(chance / (erfc(-field / G_SQRT2) / 2), 1,
                                       field > -7 ? 1e-8 : 1e-5);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/streams/are-philox", test_streams_are_philox);
    g_test_add_func("/streams/are-separate", test_streams_are_separate);
    g_test_add_func("/weights/keep-their-bounds", test_weights_keep_their_bounds);
    g_test_add_func("/teacher/full-is-orthonormal", test_full_teacher_is_orthonormal);
    g_test_add_func("/teacher/more-units-than-inputs", test_teacher_with_more_units_than_inputs);
    g_test_add_func("/overlaps/matching-is-best", test_matching_is_best);
    g_test_add_func("/overlaps/ignore-symmetries", test_overlap_ignores_symmetries);
    g_test_add_func("/eps-g/has-known-values", test_eps_g_has_known_values);
    g_test_add_func("/eps-g/binary-is-exact", test_binary_eps_g_is_exact);
    g_test_add_func("/eps-g/large-binary-units-follow-the-arccosine",
                    test_large_binary_units_follow_the_arccosine);
    g_test_add_func("/model/gaussian-tail", test_gaussian_tail);
    return g_test_run();
}
