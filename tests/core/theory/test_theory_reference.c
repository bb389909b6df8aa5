/* The first four transitions and the first error are printed in the papers: 1.98, 3.56
 * and 1.25/alpha by Schwarze and Hertz (1993), pi^2/8 and 2 T ln 2 by Hansel, Mato and Meunier
 * (1992). All others come from an independent program that solves the same equations by plain
 * quadrature. */
#include "tests/core/theory/support.h"

#define REPLICA (&spn_replica_theory)
#define ANNEALED (&spn_annealed_theory)
#define HIGH_T (&spn_high_t_theory)
#define EXPANSION (&spn_expansion_theory)
#define SMALL_ALPHA (&spn_small_alpha_theory)

typedef struct {
    SpnArchitecture architecture;
    SpnWeights weights;
    int units;
    double temperature;
    const SpnTheory *theory;
} Setting;

static SpnSolution *solve_setting(Setting s)
{
    return solve(&(SpnTheoryQuery){
        {.machine = {s.architecture, s.weights, s.units, 0}}, s.temperature, .theory = s.theory});
}

static const struct {
    Setting setting;
    SpnTransition transition;
    double alpha, tolerance;
} transitions[] = {
    {{SPN_TREE, SPN_BINARY, INF, 1, REPLICA}, SPN_ALPHA_C, 1.98, 0.01},
    {{SPN_TREE, SPN_BINARY, INF, 1, REPLICA}, SPN_ALPHA_S, 3.56, 0.01},
    {{SPN_PARITY, SPN_SPHERICAL, 2, 0, REPLICA}, SPN_ALPHA_ONSET, 1.23370, 0.001},
    {{SPN_PARITY, SPN_BINARY, 2, 10, HIGH_T}, SPN_ALPHA_C, 13.8629, 0.01},
    {{SPN_TREE, SPN_BINARY, INF, 0, REPLICA}, SPN_ALPHA_C, 1.06471, 0.001},
    {{SPN_TREE, SPN_BINARY, INF, 0, REPLICA}, SPN_ALPHA_S, 1.95621, 0.002},
    {{SPN_TREE, SPN_BINARY, INF, 0.5, REPLICA}, SPN_ALPHA_ZERO_ENTROPY, 2.19840, 0.002},
    {{SPN_TREE, SPN_BINARY, 1, 0, REPLICA}, SPN_ALPHA_C, 1.24468, 0.001},
    {{SPN_TREE, SPN_BINARY, 1, 0, REPLICA}, SPN_ALPHA_S, 1.49263, 0.001},
    {{SPN_TREE, SPN_BINARY, 1, 10, HIGH_T}, SPN_ALPHA_C, 16.95933, 0.02},
    {{SPN_TREE, SPN_BINARY, 1, 10, HIGH_T}, SPN_ALPHA_S, 20.82070, 0.02},
    {{SPN_TREE, SPN_BINARY, 1, 0, ANNEALED}, SPN_ALPHA_C, 1.44797, 0.001},
    {{SPN_TREE, SPN_BINARY, 9, 1, REPLICA}, SPN_ALPHA_C, 1.99674, 0.006},
    {{SPN_TREE, SPN_BINARY, 9, 1, REPLICA}, SPN_ALPHA_S, 3.23140, 0.01},
    {{SPN_TREE, SPN_BINARY, 3, 0.2, REPLICA}, SPN_ALPHA_ZERO_ENTROPY, 1.18872, 0.004},
    {{SPN_TREE, SPN_BINARY, 3, 1, ANNEALED}, SPN_ALPHA_S, 2.72858, 0.003},
    {{SPN_PARITY, SPN_SPHERICAL, 2, 1, REPLICA}, SPN_ALPHA_ONSET, 2.66967, 0.003},
    {{SPN_PARITY, SPN_SPHERICAL, 3, 0, REPLICA}, SPN_ALPHA_C, 3.18902, 0.003},
    {{SPN_PARITY, SPN_SPHERICAL, 3, 0, REPLICA}, SPN_ALPHA_ONSET, 2.90661, 0.003},
    {{SPN_PARITY, SPN_SPHERICAL, 3, 10, HIGH_T}, SPN_ALPHA_C, 45.52870, 0.05},
    {{SPN_PARITY, SPN_BINARY, 2, 10, HIGH_T}, SPN_ALPHA_ONSET, 24.67401, 0.02},
    {{SPN_PARITY, SPN_BINARY, 2, 1, REPLICA}, SPN_ALPHA_C, 1.82462, 0.002},
    {{SPN_PARITY, SPN_BINARY, 2, 1, REPLICA}, SPN_ALPHA_S, 2.73540, 0.003},
    {{SPN_PARITY, SPN_BINARY, 3, 0.5, REPLICA}, SPN_ALPHA_ZERO_ENTROPY, 2.11446, 0.002},
    {{SPN_FULL, SPN_SPHERICAL, INF, 0.5, ANNEALED}, SPN_ALPHA_ONSET, 17.38517, 0.0348},
    {{SPN_FULL, SPN_SPHERICAL, INF, 0.5, ANNEALED}, SPN_ALPHA_C, 23.41917, 0.0468},
    {{SPN_FULL, SPN_SPHERICAL, INF, 0, REPLICA}, SPN_ALPHA_ONSET, 7.16924, 0.0100},
    {{SPN_FULL, SPN_SPHERICAL, INF, 0, REPLICA}, SPN_ALPHA_C, 7.68022, 0.0100},
    {{SPN_FULL, SPN_SPHERICAL, 3, 0.5, ANNEALED}, SPN_ALPHA_C, 8.48928, 0.1273},
    {{SPN_FULL, SPN_SPHERICAL, 5, 0.5, ANNEALED}, SPN_ALPHA_ONSET, 9.09067, 0.1364},
    {{SPN_FULL, SPN_SPHERICAL, 5, 0.5, ANNEALED}, SPN_ALPHA_C, 10.71483, 0.1607},
    {{SPN_FULL, SPN_SPHERICAL, 11, 0.5, ANNEALED}, SPN_ALPHA_C, 14.02541, 0.2104},
    {{SPN_FULL, SPN_BINARY, 5, 5, ANNEALED}, SPN_ALPHA_C, 10.64254, 0.1596},
    {{SPN_FULL, SPN_SPHERICAL, 3, 5, HIGH_T}, SPN_ALPHA_C, 43.18438, 0.6478},
    {{SPN_FULL, SPN_SPHERICAL, INF, 0.5, REPLICA}, SPN_ALPHA_C, 10.72, 0.011},
    {{SPN_FULL, SPN_BINARY, INF, 0.5, REPLICA}, SPN_ALPHA_C, 2.161, 0.002},
    {{SPN_FULL, SPN_SPHERICAL, INF, 1, REPLICA}, SPN_ALPHA_C, 20.36, 0.02},
    {{SPN_FULL, SPN_BINARY, INF, 1, REPLICA}, SPN_ALPHA_C, 3.61, 0.004},
    {{SPN_FULL, SPN_SPHERICAL, INF, 5, REPLICA}, SPN_ALPHA_C, 111.8, 0.112},
    {{SPN_FULL, SPN_BINARY, INF, 5, REPLICA}, SPN_ALPHA_C, 16.88, 0.017},
    {{SPN_FULL, SPN_SPHERICAL, INF, 20, REPLICA}, SPN_ALPHA_C, 461, 0.461},
    {{SPN_FULL, SPN_BINARY, INF, 20, REPLICA}, SPN_ALPHA_C, 67.3, 0.067},
    {{SPN_FULL, SPN_BINARY, INF, 0, REPLICA}, SPN_ALPHA_C, 1.618, 0.001},
    {{SPN_FULL, SPN_SPHERICAL, 3, 0.5, REPLICA}, SPN_ALPHA_C, 5.40, 0.01},
    {{SPN_FULL, SPN_SPHERICAL, 3, 0.5, REPLICA}, SPN_ALPHA_S, 17.8, 0.1},
    {{SPN_FULL, SPN_SPHERICAL, 3, 0.01, REPLICA}, SPN_ALPHA_S, 6.40, 0.02},
    {{SPN_FULL, SPN_SPHERICAL, 5, 0.01, REPLICA}, SPN_ALPHA_S, 12.2, 0.1},
};

static const struct {
    Setting setting;
    double alpha;
    SpnStability stability;
    double eps_g, tolerance;
} errors[] = {
    {{SPN_TREE, SPN_SPHERICAL, INF, 0, REPLICA}, 100, SPN_STABLE, 0.0125, 0.0001},
    {{SPN_TREE, SPN_BINARY, INF, 1, REPLICA}, 1.5, SPN_STABLE, 0.44599, 0.0005},
    {{SPN_TREE, SPN_BINARY, INF, 1, REPLICA}, 2.5, SPN_STABLE, 0.00000, 0.0001},
    {{SPN_TREE, SPN_BINARY, INF, 1, REPLICA}, 3, SPN_METASTABLE, 0.38131, 0.0005},
    {{SPN_TREE, SPN_BINARY, 1, 0, REPLICA}, 1, SPN_STABLE, 0.31053, 0.0005},
    {{SPN_TREE, SPN_BINARY, 9, 1, REPLICA}, 2.5, SPN_METASTABLE, 0.39270, 0.001},
    {{SPN_TREE, SPN_BINARY, 9, 5, HIGH_T}, 5, SPN_STABLE, 0.45266, 0.0005},
    {{SPN_TREE, SPN_SPHERICAL, 1, 0, REPLICA}, 2, SPN_STABLE, 0.24031, 0.0005},
    {{SPN_TREE, SPN_SPHERICAL, 1, 0, REPLICA}, 50, SPN_STABLE, 0.01249, 0.0001},
    {{SPN_TREE, SPN_SPHERICAL, INF, 0.5, REPLICA}, 5, SPN_STABLE, 0.28508, 0.0005},
    {{SPN_TREE, SPN_SPHERICAL, 3, 0, REPLICA}, 4, SPN_STABLE, 0.16965, 0.001},
    {{SPN_TREE, SPN_SPHERICAL, 31, 1, REPLICA}, 10, SPN_STABLE, 0.22514, 0.001},
    {{SPN_TREE, SPN_SPHERICAL, 9, 0.5, ANNEALED}, 6, SPN_STABLE, 0.21721, 0.0005},
    {{SPN_PARITY, SPN_SPHERICAL, 2, 0, REPLICA}, 1, SPN_STABLE, 0.50000, 0.0005},
    {{SPN_PARITY, SPN_SPHERICAL, 2, 0, REPLICA}, 2, SPN_STABLE, 0.40084, 0.0005},
    {{SPN_PARITY, SPN_SPHERICAL, 2, 0, REPLICA}, 4, SPN_STABLE, 0.17784, 0.0005},
    {{SPN_PARITY, SPN_SPHERICAL, 2, 1, REPLICA}, 6, SPN_STABLE, 0.24853, 0.0005},
    {{SPN_PARITY, SPN_SPHERICAL, 3, 0, REPLICA}, 3.1, SPN_METASTABLE, 0.29801, 0.0005},
    {{SPN_PARITY, SPN_SPHERICAL, 4, 0.5, REPLICA}, 6, SPN_STABLE, 0.17433, 0.0005},
    {{SPN_PARITY, SPN_BINARY, 2, 10, HIGH_T}, 20, SPN_METASTABLE, 0.50000, 0.0005},
    {{SPN_FULL, SPN_SPHERICAL, 5, 0.5, EXPANSION}, 2, SPN_STABLE, 0.28155, 0.0005},
    {{SPN_FULL, SPN_SPHERICAL, 100, 0.5, EXPANSION}, 1, SPN_STABLE, 0.22986, 0.0005},
    {{SPN_FULL, SPN_BINARY, 5, 5, EXPANSION}, 8, SPN_STABLE, 0.29530, 0.0005},
    {{SPN_FULL, SPN_BINARY, 5, 5, SMALL_ALPHA}, 2, SPN_STABLE, 0.42582, 0.0005},
    {{SPN_FULL, SPN_SPHERICAL, INF, 0.5, ANNEALED}, 30, SPN_STABLE, 0.07548, 0.0005},
    {{SPN_FULL, SPN_SPHERICAL, INF, 0, REPLICA}, 10, SPN_STABLE, 0.13683, 0.0005},
    {{SPN_FULL, SPN_SPHERICAL, 5, 0.5, ANNEALED}, 4, SPN_STABLE, 0.23789, 0.0020},
    {{SPN_FULL, SPN_SPHERICAL, 5, 0.5, ANNEALED}, 14, SPN_STABLE, 0.08759, 0.0020},
    {{SPN_FULL, SPN_SPHERICAL, 5, 0.5, ANNEALED}, 14, SPN_METASTABLE, 0.20450, 0.0020},
    {{SPN_FULL, SPN_BINARY, 5, 5, ANNEALED}, 6, SPN_STABLE, 0.31776, 0.0020},
    {{SPN_FULL, SPN_BINARY, 5, 5, ANNEALED}, 14, SPN_METASTABLE, 0.26253, 0.0020},
    {{SPN_FULL, SPN_SPHERICAL, INF, 0.5, REPLICA}, 3, SPN_STABLE, 0.2448, 0.0001},
    {{SPN_FULL, SPN_BINARY, INF, 5, REPLICA}, 3, SPN_STABLE, 0.2066, 0.0001},
    {{SPN_FULL, SPN_SPHERICAL, 3, 0.5, REPLICA}, 2, SPN_STABLE, 0.291, 0.0006},
    {{SPN_FULL, SPN_SPHERICAL, 3, 0.5, REPLICA}, 10, SPN_STABLE, 0.094, 0.0006},
    {{SPN_FULL, SPN_SPHERICAL, 5, 1, REPLICA}, 20, SPN_STABLE, 0.074, 0.0006},
    {{SPN_FULL, SPN_BINARY, 3, 1, REPLICA}, 2, SPN_STABLE, 0.320, 0.0006},
};

static void check(double value, double expected, double tolerance)
{
    g_test_message("%.5f, expected %.5f", value, expected);
    g_assert_cmpfloat_with_epsilon(value, expected, tolerance);
}

static void test_transitions(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(transitions); i++) {
        g_autoptr(SpnSolution) solution = solve_setting(transitions[i].setting);
        check(transition(solution, transitions[i].transition), transitions[i].alpha,
              transitions[i].tolerance);
    }
}

static void test_errors(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(errors); i++) {
        g_autoptr(SpnSolution) solution = solve_setting(errors[i].setting);
        check(only_state(solution, errors[i].alpha, errors[i].stability).eps_g, errors[i].eps_g,
              errors[i].tolerance);
    }
}

/* Metropolis gives 0.262(5) for the first. */
static void test_overlap_of_students(void)
{
    g_autoptr(SpnSolution) tree = solve_setting((Setting){SPN_TREE, SPN_SPHERICAL, 3, 1, REPLICA});
    check(only_state(tree, 2, SPN_STABLE).q, 0.257, 0.0006);
    g_autoptr(SpnSolution) glass = solve_setting((Setting){SPN_TREE, SPN_BINARY, 9, 0.5, REPLICA});
    check(branch_state(glass, 1.5, SPN_BRANCH_POOR).q, 0.366, 0.0006);
    g_autoptr(SpnSolution) full =
        solve_setting((Setting){SPN_FULL, SPN_SPHERICAL, 5, 0.01, REPLICA});
    for (int alpha = 2; alpha <= 8; alpha *= 4) { /* at T = 0 the teacher is one more student */
        const SpnState state = only_state(full, alpha, SPN_STABLE);
        check(state.q, state.overlap, 1e-4);
    }
    g_autoptr(SpnSolution) annealed =
        solve_setting((Setting){SPN_TREE, SPN_BINARY, 9, 2, ANNEALED});
    g_assert_true(isnan(only_state(annealed, 1, SPN_STABLE).q));
}

/* The onset is entered as a closed form. The traced branch must come down to it. At first R grows
 * linearly at T = 0, where q = R, and as a square root above. */
static void test_branch_meets_the_onset(void)
{
    for (int temperature = 0; temperature <= 2; temperature++) {
        g_autoptr(SpnSolution) solution =
            solve(&(SpnTheoryQuery){{.machine = {SPN_PARITY, SPN_SPHERICAL, 2, 0}},
                                    temperature,
                                    .theory = &spn_replica_theory});
        const double onset = transition(solution, SPN_ALPHA_ONSET);
        const double power = temperature > 0 ? 2 : 1;
        const double near = pow(only_state(solution, 1.002 * onset, SPN_STABLE).overlap, power);
        const double far = pow(only_state(solution, 1.004 * onset, SPN_STABLE).overlap, power);
        g_assert_cmpfloat_with_epsilon(1.002 - 0.002 * near / (far - near), 1, 1e-4);
    }
}

int main(int argc, char **argv)
{
    theory_test_init(&argc, &argv);
    g_test_add_func("/theory/reference/transitions", test_transitions);
    g_test_add_func("/theory/reference/q", test_overlap_of_students);
    g_test_add_func("/theory/reference/errors", test_errors);
    g_test_add_func("/theory/reference/the-branch-meets-the-onset", test_branch_meets_the_onset);
    return theory_test_run();
}
