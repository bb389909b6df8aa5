/* Values from the two papers and from an independent solution of the same equations. */
#include "tests/core/theory/support.h"

static const struct {
    SpnTheoryQuery query;
    SpnTransition transition;
    double alpha, tolerance;
} transitions[] = {
    {{{SPN_TREE, SPN_BINARY, INF, 0}, 1, SPN_REPLICA}, SPN_ALPHA_C, 1.98, 0.01},
    {{{SPN_TREE, SPN_BINARY, INF, 0}, 1, SPN_REPLICA}, SPN_ALPHA_S, 3.56, 0.01},
    {{{SPN_PARITY, SPN_SPHERICAL, 2, 0}, 0, SPN_REPLICA}, SPN_ALPHA_ONSET, 1.23370, 0.001},
    {{{SPN_PARITY, SPN_BINARY, 2, 0}, 10, SPN_HIGH_T}, SPN_ALPHA_C, 13.8629, 0.01},
    {{{SPN_TREE, SPN_BINARY, INF, 0}, 0, SPN_REPLICA}, SPN_ALPHA_C, 1.06471, 0.001},
    {{{SPN_TREE, SPN_BINARY, INF, 0}, 0, SPN_REPLICA}, SPN_ALPHA_S, 1.95621, 0.002},
    {{{SPN_TREE, SPN_BINARY, INF, 0}, 0.5, SPN_REPLICA}, SPN_ALPHA_ZERO_ENTROPY, 2.19840, 0.002},
    {{{SPN_TREE, SPN_BINARY, 1, 0}, 0, SPN_REPLICA}, SPN_ALPHA_C, 1.24468, 0.001},
    {{{SPN_TREE, SPN_BINARY, 1, 0}, 0, SPN_REPLICA}, SPN_ALPHA_S, 1.49263, 0.001},
    {{{SPN_TREE, SPN_BINARY, 1, 0}, 10, SPN_HIGH_T}, SPN_ALPHA_C, 16.95933, 0.02},
    {{{SPN_TREE, SPN_BINARY, 1, 0}, 10, SPN_HIGH_T}, SPN_ALPHA_S, 20.82070, 0.02},
    {{{SPN_TREE, SPN_BINARY, 1, 0}, 0, SPN_ANNEALED}, SPN_ALPHA_C, 1.44797, 0.001},
    {{{SPN_TREE, SPN_BINARY, 9, 0}, 1, SPN_REPLICA}, SPN_ALPHA_C, 1.99674, 0.006},
    {{{SPN_TREE, SPN_BINARY, 9, 0}, 1, SPN_REPLICA}, SPN_ALPHA_S, 3.23140, 0.01},
    {{{SPN_TREE, SPN_BINARY, 3, 0}, 0.2, SPN_REPLICA}, SPN_ALPHA_ZERO_ENTROPY, 1.18872, 0.004},
    {{{SPN_TREE, SPN_BINARY, 3, 0}, 1, SPN_ANNEALED}, SPN_ALPHA_S, 2.72858, 0.003},
    {{{SPN_PARITY, SPN_SPHERICAL, 2, 0}, 1, SPN_REPLICA}, SPN_ALPHA_ONSET, 2.66967, 0.003},
    {{{SPN_PARITY, SPN_SPHERICAL, 3, 0}, 0, SPN_REPLICA}, SPN_ALPHA_C, 3.18902, 0.003},
    {{{SPN_PARITY, SPN_SPHERICAL, 3, 0}, 0, SPN_REPLICA}, SPN_ALPHA_ONSET, 2.90661, 0.003},
    {{{SPN_PARITY, SPN_SPHERICAL, 3, 0}, 10, SPN_HIGH_T}, SPN_ALPHA_C, 45.52870, 0.05},
    {{{SPN_PARITY, SPN_BINARY, 2, 0}, 10, SPN_HIGH_T}, SPN_ALPHA_ONSET, 24.67401, 0.02},
    {{{SPN_PARITY, SPN_BINARY, 2, 0}, 1, SPN_REPLICA}, SPN_ALPHA_C, 1.82462, 0.002},
    {{{SPN_PARITY, SPN_BINARY, 2, 0}, 1, SPN_REPLICA}, SPN_ALPHA_S, 2.73540, 0.003},
    {{{SPN_PARITY, SPN_BINARY, 3, 0}, 0.5, SPN_REPLICA}, SPN_ALPHA_ZERO_ENTROPY, 2.11446, 0.002},
    {{{SPN_FULL, SPN_SPHERICAL, INF, 0}, 0.5, SPN_ANNEALED}, SPN_ALPHA_ONSET, 17.38517, 0.0348},
    {{{SPN_FULL, SPN_SPHERICAL, INF, 0}, 0.5, SPN_ANNEALED}, SPN_ALPHA_C, 23.41917, 0.0468},
    {{{SPN_FULL, SPN_SPHERICAL, INF, 0}, 0, SPN_REPLICA}, SPN_ALPHA_ONSET, 7.16924, 0.0100},
    {{{SPN_FULL, SPN_SPHERICAL, INF, 0}, 0, SPN_REPLICA}, SPN_ALPHA_C, 7.68022, 0.0100},
    {{{SPN_FULL, SPN_SPHERICAL, 3, 0}, 0.5, SPN_ANNEALED}, SPN_ALPHA_C, 8.48928, 0.1273},
    {{{SPN_FULL, SPN_SPHERICAL, 5, 0}, 0.5, SPN_ANNEALED}, SPN_ALPHA_ONSET, 9.09067, 0.1364},
    {{{SPN_FULL, SPN_SPHERICAL, 5, 0}, 0.5, SPN_ANNEALED}, SPN_ALPHA_C, 10.71483, 0.1607},
    {{{SPN_FULL, SPN_SPHERICAL, 11, 0}, 0.5, SPN_ANNEALED}, SPN_ALPHA_C, 14.02541, 0.2104},
    {{{SPN_FULL, SPN_BINARY, 5, 0}, 5, SPN_ANNEALED}, SPN_ALPHA_C, 10.64254, 0.1596},
    {{{SPN_FULL, SPN_SPHERICAL, 3, 0}, 5, SPN_HIGH_T}, SPN_ALPHA_C, 43.18438, 0.6478},
};

static const struct {
    SpnTheoryQuery query;
    double alpha;
    SpnStability stability;
    double eps_g, tolerance;
} errors[] = {
    {{{SPN_TREE, SPN_SPHERICAL, INF, 0}, 0, SPN_REPLICA}, 100, SPN_STABLE, 0.0125, 0.0001},
    {{{SPN_TREE, SPN_BINARY, INF, 0}, 1, SPN_REPLICA}, 1.5, SPN_STABLE, 0.44599, 0.0005},
    {{{SPN_TREE, SPN_BINARY, INF, 0}, 1, SPN_REPLICA}, 2.5, SPN_STABLE, 0.00000, 0.0001},
    {{{SPN_TREE, SPN_BINARY, INF, 0}, 1, SPN_REPLICA}, 3, SPN_METASTABLE, 0.38131, 0.0005},
    {{{SPN_TREE, SPN_BINARY, 1, 0}, 0, SPN_REPLICA}, 1, SPN_STABLE, 0.31053, 0.0005},
    {{{SPN_TREE, SPN_BINARY, 9, 0}, 1, SPN_REPLICA}, 2.5, SPN_METASTABLE, 0.39270, 0.001},
    {{{SPN_TREE, SPN_BINARY, 9, 0}, 5, SPN_HIGH_T}, 5, SPN_STABLE, 0.45266, 0.0005},
    {{{SPN_TREE, SPN_SPHERICAL, 1, 0}, 0, SPN_REPLICA}, 2, SPN_STABLE, 0.24031, 0.0005},
    {{{SPN_TREE, SPN_SPHERICAL, 1, 0}, 0, SPN_REPLICA}, 50, SPN_STABLE, 0.01249, 0.0001},
    {{{SPN_TREE, SPN_SPHERICAL, INF, 0}, 0.5, SPN_REPLICA}, 5, SPN_STABLE, 0.28508, 0.0005},
    {{{SPN_TREE, SPN_SPHERICAL, 3, 0}, 0, SPN_REPLICA}, 4, SPN_STABLE, 0.16965, 0.001},
    {{{SPN_TREE, SPN_SPHERICAL, 31, 0}, 1, SPN_REPLICA}, 10, SPN_STABLE, 0.22514, 0.001},
    {{{SPN_TREE, SPN_SPHERICAL, 9, 0}, 0.5, SPN_ANNEALED}, 6, SPN_STABLE, 0.21721, 0.0005},
    {{{SPN_PARITY, SPN_SPHERICAL, 2, 0}, 0, SPN_REPLICA}, 1, SPN_STABLE, 0.50000, 0.0005},
    {{{SPN_PARITY, SPN_SPHERICAL, 2, 0}, 0, SPN_REPLICA}, 2, SPN_STABLE, 0.40084, 0.0005},
    {{{SPN_PARITY, SPN_SPHERICAL, 2, 0}, 0, SPN_REPLICA}, 4, SPN_STABLE, 0.17784, 0.0005},
    {{{SPN_PARITY, SPN_SPHERICAL, 2, 0}, 1, SPN_REPLICA}, 6, SPN_STABLE, 0.24853, 0.0005},
    {{{SPN_PARITY, SPN_SPHERICAL, 3, 0}, 0, SPN_REPLICA}, 3.1, SPN_METASTABLE, 0.29801, 0.0005},
    {{{SPN_PARITY, SPN_SPHERICAL, 4, 0}, 0.5, SPN_REPLICA}, 6, SPN_STABLE, 0.17433, 0.0005},
    {{{SPN_PARITY, SPN_BINARY, 2, 0}, 10, SPN_HIGH_T}, 20, SPN_METASTABLE, 0.50000, 0.0005},
    {{{SPN_FULL, SPN_SPHERICAL, 5, 0}, 0.5, SPN_EXPANSION}, 2, SPN_STABLE, 0.28155, 0.0005},
    {{{SPN_FULL, SPN_SPHERICAL, 100, 0}, 0.5, SPN_EXPANSION}, 1, SPN_STABLE, 0.22986, 0.0005},
    {{{SPN_FULL, SPN_BINARY, 5, 0}, 5, SPN_EXPANSION}, 8, SPN_STABLE, 0.29530, 0.0005},
    {{{SPN_FULL, SPN_BINARY, 5, 0}, 5, SPN_SMALL_ALPHA}, 2, SPN_STABLE, 0.42582, 0.0005},
    {{{SPN_FULL, SPN_SPHERICAL, INF, 0}, 0.5, SPN_ANNEALED}, 30, SPN_STABLE, 0.07548, 0.0005},
    {{{SPN_FULL, SPN_SPHERICAL, INF, 0}, 0, SPN_REPLICA}, 10, SPN_STABLE, 0.13683, 0.0005},
    {{{SPN_FULL, SPN_SPHERICAL, 5, 0}, 0.5, SPN_ANNEALED}, 4, SPN_STABLE, 0.23789, 0.0020},
    {{{SPN_FULL, SPN_SPHERICAL, 5, 0}, 0.5, SPN_ANNEALED}, 14, SPN_STABLE, 0.08759, 0.0020},
    {{{SPN_FULL, SPN_SPHERICAL, 5, 0}, 0.5, SPN_ANNEALED}, 14, SPN_METASTABLE, 0.20450, 0.0020},
    {{{SPN_FULL, SPN_BINARY, 5, 0}, 5, SPN_ANNEALED}, 6, SPN_STABLE, 0.31776, 0.0020},
    {{{SPN_FULL, SPN_BINARY, 5, 0}, 5, SPN_ANNEALED}, 14, SPN_METASTABLE, 0.26253, 0.0020},
};

static void check(double value, double expected, double tolerance)
{
    g_test_message("%.5f, expected %.5f", value, expected);
    g_assert_cmpfloat_with_epsilon(value, expected, tolerance);
}

static void test_transitions(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(transitions); i++) {
        g_autoptr(SpnSolution) solution = solve(&transitions[i].query);
        check(transition(solution, transitions[i].transition), transitions[i].alpha,
              transitions[i].tolerance);
    }
}

static void test_errors(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(errors); i++) {
        g_autoptr(SpnSolution) solution = solve(&errors[i].query);
        check(only_state(solution, errors[i].alpha, errors[i].stability).eps_g, errors[i].eps_g,
              errors[i].tolerance);
    }
}

int main(int argc, char **argv)
{
    theory_test_init(&argc, &argv);
    g_test_add_func("/theory/reference/transitions", test_transitions);
    g_test_add_func("/theory/reference/errors", test_errors);
    return theory_test_run();
}
