/* Limits and identities that the solutions must obey, and the branches of the parity machine. */
#include "tests/core/theory/support.h"

static double stable_error(SpnTheoryQuery query, double alpha)
{
    g_autoptr(SpnSolution) solution = solve(&query);
    return only_state(solution, alpha, SPN_STABLE).eps_g;
}

static double transition_of(SpnTheoryQuery query, SpnTransition which)
{
    g_autoptr(SpnSolution) solution = solve(&query);
    return transition(solution, which);
}

/* alpha eps_g tends to the perceptron's constant at every finite K, and to about twice it at
 * K = inf: the two limits do not commute. */
static void test_tails(void)
{
    static const struct {
        SpnTheoryQuery query;
        double constant;
    } tails[] = {
        {{{.machine = {SPN_TREE, SPN_SPHERICAL, 1, 0}}, 0, .theory = &spn_replica_theory}, 0.6247},
        {{{.machine = {SPN_TREE, SPN_SPHERICAL, 31, 0}}, 1, .theory = &spn_replica_theory}, 1.3687},
        {{{.machine = {SPN_PARITY, SPN_SPHERICAL, 5, 0}}, 0, .theory = &spn_replica_theory},
         0.6247},
        {{{.machine = {SPN_TREE, SPN_SPHERICAL, INF, 0}}, 0, .theory = &spn_replica_theory},
         1.2493},
        {{{.machine = {SPN_TREE, SPN_SPHERICAL, INF, 0}}, 1, .theory = &spn_replica_theory},
         2.6566},
        {{{.machine = {SPN_FULL, SPN_SPHERICAL, INF, 0}}, 0, .theory = &spn_replica_theory},
         1.2493},
        {{{.machine = {SPN_TREE, SPN_SPHERICAL, 9, 0}}, 0, .theory = &spn_annealed_theory}, 1},
        {{{.machine = {SPN_FULL, SPN_SPHERICAL, 5, 0}}, 0, .theory = &spn_annealed_theory}, 1},
        {{{.machine = {SPN_FULL, SPN_SPHERICAL, INF, 0}}, 0, .theory = &spn_annealed_theory}, 2},
        {{{.machine = {SPN_FULL, SPN_SPHERICAL, 5, 0}}, 1e-4, .theory = &spn_high_t_theory}, 1e-4},
        {{{.machine = {SPN_TREE, SPN_SPHERICAL, INF, 0}}, 1e-4, .theory = &spn_high_t_theory},
         2e-4},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tails); i++)
        g_assert_cmpfloat_with_epsilon(SPN_MAX_ALPHA * stable_error(tails[i].query, SPN_MAX_ALPHA) /
                                           tails[i].constant,
                                       1, 1e-3);
}

/* The first examples give R = 2 alpha/pi at T = 0: the square of the overlap that Hebb's rule
 * reaches. */
static void test_first_examples(void)
{
    SpnTheoryQuery query = {
        {.machine = {SPN_TREE, SPN_BINARY, 1, 0}}, 0, .theory = &spn_replica_theory};
    g_assert_cmpfloat(stable_error(query, 0), ==, 0.5);
    g_assert_cmpfloat_with_epsilon((0.5 - stable_error(query, 1e-7)) / 1e-7, 2 / (M_PI * M_PI),
                                   1e-3);
}

static void test_theories_meet_at_high_temperature(void)
{
    static const SpnMachine machines[] = {{SPN_TREE, SPN_BINARY, 9, 0},
                                          {SPN_TREE, SPN_BINARY, INF, 0},
                                          {SPN_PARITY, SPN_SPHERICAL, 4, 0},
                                          {SPN_FULL, SPN_BINARY, INF, 0}};
    for (size_t m = 0; m < G_N_ELEMENTS(machines); m++) {
        SpnTheoryQuery query = {
            {.machine = machines[m]}, SPN_MAX_TEMPERATURE, .theory = &spn_high_t_theory};
        double limit = transition_of(query, SPN_ALPHA_C);
        for (int annealed = 0; annealed <= 1; annealed++) {
            query.theory = annealed ? &spn_annealed_theory : &spn_replica_theory;
            g_assert_cmpfloat_with_epsilon(transition_of(query, SPN_ALPHA_C) / limit, 1, 1e-5);
        }
    }
}

/* The two theories of the fully connected committee share only its eps_g. */
static void test_committee_theories_meet(void)
{
    static const int sizes[] = {3, 7, 31, 101};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(sizes); i++) {
        SpnTheoryQuery replica = {{.machine = {SPN_FULL, i % 2, sizes[i / 2], 0}, .noise = 0.1},
                                  1e4,
                                  .theory = &spn_replica_theory},
                       annealed = replica;
        annealed.theory = &spn_annealed_theory;
        g_assert_cmpfloat_with_epsilon(
            transition_of(replica, SPN_ALPHA_C) / transition_of(annealed, SPN_ALPHA_C), 1, 1e-3);
    }
}

static void test_large_committees(void)
{
    /* Corrections fall as 1/sqrt(K) when fully connected, and faster for the tree. */
    SpnTheoryQuery tree = {
        {.machine = {SPN_TREE, SPN_BINARY, SPN_MAX_K, 0}}, 1, .theory = &spn_replica_theory};
    g_assert_cmpfloat_with_epsilon(transition_of(tree, SPN_ALPHA_S), 3.5571, 0.005);
    for (SpnWeights weights = SPN_BINARY; weights <= SPN_SPHERICAL; weights++) {
        SpnTheoryQuery full = {{.machine = {SPN_FULL, weights, SPN_MAX_K, 0}},
                               0.5,
                               .theory = &spn_annealed_theory},
                       other = full;
        other.theory = &spn_small_alpha_theory;
        g_assert_cmpfloat_with_epsilon(stable_error(full, 0.003), stable_error(other, 0.003), 1e-3);
        other.theory = &spn_expansion_theory;
        g_assert_cmpfloat_with_epsilon(stable_error(full, 2), stable_error(other, 2), 1e-3);
        other = (SpnTheoryQuery){
            {.machine = {SPN_FULL, weights, INF, 0}}, 0.5, .theory = &spn_annealed_theory};
        g_assert_cmpfloat_with_epsilon(transition_of(full, SPN_ALPHA_C) /
                                           transition_of(other, SPN_ALPHA_C),
                                       1, 2 / sqrt(SPN_MAX_K));
    }
}

static void test_hand_over_is_stated_and_close(void)
{
    g_autoptr(SpnSolution) counted = solve(&(SpnTheoryQuery){
        {.machine = {SPN_FULL, SPN_BINARY, 255, 0}}, 5, .theory = &spn_annealed_theory});
    g_autoptr(SpnSolution) gaussian = solve(&(SpnTheoryQuery){
        {.machine = {SPN_FULL, SPN_BINARY, 257, 0}}, 5, .theory = &spn_annealed_theory});
    g_assert_null(spn_solution_info(counted)->caveat);
    g_assert_nonnull(strstr(spn_solution_info(gaussian)->caveat, "K = 255"));
    g_assert_cmpfloat_with_epsilon(transition(counted, SPN_ALPHA_C),
                                   transition(gaussian, SPN_ALPHA_C), 0.05);
    for (int decade = -2; decade <= 6; decade++)
        g_assert_cmpfloat_with_epsilon(
            branch_state(counted, pow(10, decade), SPN_BRANCH_SYMMETRIC).eps_g,
            branch_state(gaussian, pow(10, decade), SPN_BRANCH_SYMMETRIC).eps_g, 0.003);
}

/* The training error is the derivative of the free energy by beta, only if states are stationary.
 */
static void test_training_error_is_a_derivative(void)
{
    static const SpnMachine machines[] = {{SPN_TREE, SPN_BINARY, 5, 0},
                                          {SPN_PARITY, SPN_SPHERICAL, 3, 0},
                                          {SPN_FULL, SPN_BINARY, 7, 0},
                                          {SPN_FULL, SPN_SPHERICAL, 7, 0}};
    static const double alphas[] = {1.5, 9, 2, 30};
    for (size_t m = 0; m < G_N_ELEMENTS(machines); m++) {
        SpnState states[3];
        for (int i = 0; i < 3; i++) {
            g_autoptr(SpnSolution) solution = solve(&(SpnTheoryQuery){
                {.machine = machines[m]}, 1 / (1 + 0.01 * (i - 1)), .theory = &spn_best_theory});
            states[i] = only_state(solution, alphas[m], SPN_STABLE);
        }
        g_assert_cmpfloat_with_epsilon((states[2].free_energy - states[0].free_energy) / 0.02,
                                       alphas[m] * states[1].eps_t, 1e-3);
    }
}

static void test_one_unit_is_the_perceptron(void)
{
    SpnTheoryQuery query = {
        {.machine = {SPN_TREE, SPN_SPHERICAL, 1, 0}}, 0.3, .theory = &spn_best_theory};
    double perceptron = stable_error(query, 2);
    query.task.machine.architecture = SPN_FULL;
    g_assert_cmpfloat(stable_error(query, 2), ==, perceptron);
    query.task.machine.architecture = SPN_PARITY;
    g_assert_cmpfloat(stable_error(query, 2), ==, perceptron);
}

static void test_zero_entropy(void)
{
    g_autoptr(SpnSolution) cold = solve(&(SpnTheoryQuery){
        {.machine = {SPN_TREE, SPN_BINARY, 9, 0}}, 0, .theory = &spn_replica_theory});
    g_assert_cmpfloat(transition(cold, SPN_ALPHA_ZERO_ENTROPY), ==, transition(cold, SPN_ALPHA_C));

    g_autoptr(SpnSolution) cool = solve(&(SpnTheoryQuery){
        {.machine = {SPN_TREE, SPN_BINARY, 9, 0}}, 0.2, .theory = &spn_replica_theory});
    double zero = transition(cool, SPN_ALPHA_ZERO_ENTROPY);
    SpnState state = branch_state(cool, zero, SPN_BRANCH_POOR);
    g_assert_cmpfloat_with_epsilon(state.free_energy, zero * state.eps_t / 0.2, 1e-7);
    g_assert_true(branch_state(cool, zero - 1e-3, SPN_BRANCH_POOR).valid);
    g_assert_false(branch_state(cool, zero + 1e-3, SPN_BRANCH_POOR).valid);
    g_assert_nonnull(spn_solution_caveat(cool, 0, zero + 1e-3));
    g_assert_null(spn_solution_caveat(cool, 0, zero - 1e-3));
}

static void test_memorising(void)
{
    static const double capacities[] = {4.0643, 4.9975, 5.6082, 6.0624, 6.4238};
    for (int units = 2; units <= 6; units++) {
        g_autoptr(SpnSolution) solution = solve(&(SpnTheoryQuery){
            {.machine = {SPN_PARITY, SPN_SPHERICAL, units, 0}}, 0, .theory = &spn_best_theory});
        double capacity = transition(solution, SPN_ALPHA_CAPACITY);
        g_assert_cmpfloat_with_epsilon(capacity, capacities[units - 2], 1e-4);
        SpnState state = only_state(solution, capacity - 0.01, SPN_METASTABLE);
        g_assert_cmpint(state.branch, ==,
                        units == 2 ? SPN_BRANCH_MEMORISING : SPN_BRANCH_UNLEARNED);
        g_assert_true(state.valid && state.eps_g == 0.5 && state.eps_t == 0);
        SpnState beyond = branch_state(solution, capacity + 0.01, SPN_BRANCH_UNLEARNED);
        g_assert_true(units == 2 ? beyond.stability == SPN_UNSTABLE : !beyond.valid);
    }
}

/* Two binary units leave R = 0 smoothly at low T, and by a jump from T = 1.95 on. */
static void test_binary_parity_spinodal(void)
{
    SpnTheoryQuery query = {
        {.machine = {SPN_PARITY, SPN_BINARY, 2, 0}}, 1.8, .theory = &spn_replica_theory};
    g_assert_cmpfloat(transition_of(query, SPN_ALPHA_S), >, transition_of(query, SPN_ALPHA_ONSET));
    query.temperature = 2.1;
    g_assert_cmpfloat(transition_of(query, SPN_ALPHA_S), ==, transition_of(query, SPN_ALPHA_ONSET));
}

static void test_binary_plateau_gives_way(void)
{
    g_autoptr(SpnSolution) solution = solve(&(SpnTheoryQuery){
        {.machine = {SPN_FULL, SPN_BINARY, 3, 0}}, 1, .theory = &spn_high_t_theory});
    double spinodal = transition(solution, SPN_ALPHA_S);
    g_assert_cmpint(branch_state(solution, spinodal + 1, SPN_BRANCH_SYMMETRIC).stability, ==,
                    SPN_UNSTABLE);
    /* The barrier is traced on its own, and must arrive where the curvature vanishes. */
    double plateau = branch_state(solution, spinodal, SPN_BRANCH_SYMMETRIC).overlap;
    double far = branch_state(solution, spinodal - 4, SPN_BRANCH_BARRIER).overlap - plateau;
    double near = branch_state(solution, spinodal - 2, SPN_BRANCH_BARRIER).overlap - plateau;
    g_assert_cmpfloat_with_epsilon(far / near, 2 * (spinodal - 2) / (spinodal - 4), 0.1);
}

/* By its spinodal the plateau has locked the student's sum to the teacher's: 1, 3 for K = 3, and 3,
 * 5, 5 for K = 5. The entropy's curvature along Delta is then hypergeometric, and that of eps_g was
 * sampled from its definition, which gave alpha/T = 22.6 +- 0.2 and 155 +- 6. */
static void test_binary_plateau_spinodal(void)
{
    SpnTheoryQuery three = {
        {.machine = {SPN_FULL, SPN_BINARY, 3, 0}}, 1, .theory = &spn_high_t_theory};
    SpnTheoryQuery five = {
        {.machine = {SPN_FULL, SPN_BINARY, 5, 0}}, 1, .theory = &spn_high_t_theory};
    for (int replica = 0; replica <= 1; replica++) {
        if (replica)
            three.theory = five.theory = &spn_replica_theory;
        three.temperature = five.temperature = 1000;
        g_assert_cmpfloat_with_epsilon(transition_of(three, SPN_ALPHA_S) / 1000, 22.6, 0.8);
        g_assert_cmpfloat_with_epsilon(transition_of(five, SPN_ALPHA_S) / 1000, 155, 12);
    }
}

int main(int argc, char **argv)
{
    theory_test_init(&argc, &argv);
    g_test_add_func("/theory/limits/tails", test_tails);
    g_test_add_func("/theory/limits/first-examples", test_first_examples);
    g_test_add_func("/theory/limits/high-temperature", test_theories_meet_at_high_temperature);
    g_test_add_func("/theory/limits/committee-at-high-temperature", test_committee_theories_meet);
    g_test_add_func("/theory/limits/large-committees", test_large_committees);
    g_test_add_func("/theory/limits/hand-over", test_hand_over_is_stated_and_close);
    g_test_add_func("/theory/limits/training-error", test_training_error_is_a_derivative);
    g_test_add_func("/theory/limits/one-unit", test_one_unit_is_the_perceptron);
    g_test_add_func("/theory/limits/zero-entropy", test_zero_entropy);
    g_test_add_func("/theory/limits/memorising", test_memorising);
    g_test_add_func("/theory/limits/binary-parity-spinodal", test_binary_parity_spinodal);
    g_test_add_func("/theory/limits/binary-plateau", test_binary_plateau_gives_way);
    g_test_add_func("/theory/limits/binary-plateau-spinodal", test_binary_plateau_spinodal);
    return theory_test_run();
}
