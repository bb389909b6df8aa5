/* Random labels: the Gardner capacities, and the states on either side of them. */
#include "core/model/cover.h"
#include "tests/core/theory/support.h"

static SpnSolution *solve_with(SpnMachine machine, double temperature, double noise)
{
    return solve(&(SpnTheoryQuery){
        {machine, noise, SPN_RANDOM_EXAMPLES}, temperature, &spn_best_theory, SPN_EQUILIBRIUM});
}

static const SpnMachine SPHERICAL = {SPN_TREE, SPN_SPHERICAL, 1, 0},
                        BINARY = {SPN_TREE, SPN_BINARY, 1, 0};

/* Cover (1965); Krauth and Mézard (1989); Barkai, Hansel and Kanter (1990). The values of the
 * binary trees and of the noisy teacher are from separate quadratures. */
static void test_capacities(void)
{
    static const struct {
        SpnMachine machine;
        double noise, capacity, tolerance;
    } cases[] = {
        {{SPN_TREE, SPN_SPHERICAL, 1, 0}, 0.5, 2, 1e-12},
        {{SPN_TREE, SPN_SPHERICAL, 1, 0}, 0.1, 2.992, 5e-4},
        {{SPN_TREE, SPN_BINARY, 1, 0}, 0.5, 0.8330786, 1e-6},
        {{SPN_TREE, SPN_BINARY, 3, 0}, 0.5, 0.921, 5e-4},
        {{SPN_TREE, SPN_BINARY, 9, 0}, 0.5, 0.940, 5e-4},
        {{SPN_TREE, SPN_BINARY, INF, 0}, 0.5, 0.947, 5e-4},
        {{SPN_PARITY, SPN_BINARY, 3, 0}, 0.5, 1, 1e-12},
        {{SPN_PARITY, SPN_SPHERICAL, 2, 0}, 0.5, 4.06, 5e-3},
        {{SPN_PARITY, SPN_SPHERICAL, 3, 0}, 0.5, 5.00, 5e-3},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(SpnSolution) solution = solve_with(cases[i].machine, 0, cases[i].noise);
        g_assert_cmpfloat_with_epsilon(transition(solution, SPN_ALPHA_CAPACITY), cases[i].capacity,
                                       cases[i].tolerance);
        g_assert_true(spn_solution_info(solution)->transition_valid[SPN_ALPHA_CAPACITY]);
        const SpnState below = only_state(solution, 0.99 * cases[i].capacity, SPN_STABLE);
        g_assert_true(below.valid && below.eps_t == 0);
    }
}

/* The saddle point reaches q = 1 where the closed form puts the capacity. */
static void test_overlap_at_capacity(void)
{
    static const double noises[] = {1e-4, 0.02, 0.3, 0.5};
    for (size_t i = 0; i < G_N_ELEMENTS(noises); i++) {
        g_autoptr(SpnSolution) solution = solve_with(SPHERICAL, 0, noises[i]);
        const double q =
            only_state(solution, 0.99 * transition(solution, SPN_ALPHA_CAPACITY), SPN_STABLE).q;
        g_assert_true(q > 0.98 && q < 1);
    }
}

static void test_spherical_tree_has_no_capacity(void)
{
    g_autoptr(SpnSolution) solution =
        solve_with((SpnMachine){SPN_TREE, SPN_SPHERICAL, 3, 0}, 0, 0.5);
    g_assert_true(isnan(spn_solution_info(solution)->transitions[SPN_ALPHA_CAPACITY]));
    g_assert_true(only_state(solution, 1.6, SPN_STABLE).valid);
    g_assert_false(only_state(solution, 2, SPN_STABLE).valid);
}

/* The single integral against the series, which needs a trace of a teacher. */
static void test_limit_of_noise(void)
{
    static const SpnMachine machines[] = {{SPN_TREE, SPN_SPHERICAL, 1, 0},
                                          {SPN_TREE, SPN_SPHERICAL, 5, 0},
                                          {SPN_TREE, SPN_BINARY, 3, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++) {
        g_autoptr(SpnSolution) random = solve_with(machines[i], 0.5, 0.5),
                               noisy = solve_with(machines[i], 0.5, 0.49);
        const SpnState a = only_state(random, 2, SPN_STABLE), b = only_state(noisy, 2, SPN_STABLE);
        g_assert_cmpfloat_with_epsilon(a.eps_t, b.eps_t, 5e-4);
        g_assert_cmpfloat_with_epsilon(a.q, b.q, 2e-3);
    }
}

/* Exact ground states at alpha = 2, with up to 21 weights, extrapolate to eps_t = 0.146. A parity
 * machine has H_2(eps_t) = 1 - 1/alpha. */
static void test_frozen(void)
{
    g_autoptr(SpnSolution) cold = solve_with(BINARY, 0, 0.5), cool = solve_with(BINARY, 0.2, 0.5);
    const SpnState state = only_state(cold, 2, SPN_STABLE);
    g_assert_true(state.valid && state.branch == SPN_BRANCH_GLASS);
    g_assert_cmpfloat_with_epsilon(state.eps_t, 0.146, 0.004);
    g_assert_cmpfloat_with_epsilon(only_state(cool, 2, SPN_STABLE).eps_t, state.eps_t, 1e-6);

    g_autoptr(SpnSolution) parity = solve_with((SpnMachine){SPN_PARITY, SPN_BINARY, 3, 0}, 0, 0.5);
    const double e = only_state(parity, 4, SPN_STABLE).eps_t;
    g_assert_cmpfloat_with_epsilon(-e * log2(e) - (1 - e) * log2(1 - e), 0.75, 1e-6);
}

/* Every alpha has one state, and where that is valid its training error never falls. */
static void test_any_machine(void)
{
    static const double temperatures[] = {0, 0.01, 0.05, 0.3, 3, 300, SPN_MAX_TEMPERATURE};
    static const SpnMachine shapes[] = {{SPN_TREE, 0, 1, 0},
                                        {SPN_TREE, 0, 5, 0},
                                        {SPN_TREE, 0, INF, 0},
                                        {SPN_PARITY, 0, 2, 0},
                                        {SPN_PARITY, 0, 4, 0}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(shapes) * G_N_ELEMENTS(temperatures); i++) {
        SpnMachine machine = shapes[i / 2 % G_N_ELEMENTS(shapes)];
        machine.weights = i % 2 ? SPN_BINARY : SPN_SPHERICAL;
        g_autoptr(SpnSolution) solution =
            solve_with(machine, temperatures[i / 2 / G_N_ELEMENTS(shapes)], 0.5);
        describe(&spn_solution_info(solution)->query);
        double last = 0;
        for (int power = 17; power > 0; power--) {
            const SpnState state = only_state(solution, SPN_MAX_ALPHA / pow(3, power), SPN_STABLE);
            g_assert_true(state.eps_g == 0.5 && state.overlap == 0);
            g_assert_true(!state.valid || (state.eps_t >= last - 1e-9 && state.eps_t <= 0.5));
            last = state.valid ? state.eps_t : last;
        }
    }
}

/* Of the 16 labellings of four points in three dimensions, a plane gives 14. */
static void test_cover(void)
{
    g_assert_cmpfloat_with_epsilon(spn_cover_probability(3, 4), 14.0 / 16, 1e-12);
    g_assert_cmpfloat_with_epsilon(spn_cover_probability(20, 40), 0.5, 1e-12);
    g_assert_cmpfloat(spn_cover_probability(20, 20), ==, 1);
}

int main(int argc, char **argv)
{
    theory_test_init(&argc, &argv);
    g_test_add_func("/gardner/capacities", test_capacities);
    g_test_add_func("/gardner/overlap-at-capacity", test_overlap_at_capacity);
    g_test_add_func("/gardner/spherical-tree", test_spherical_tree_has_no_capacity);
    g_test_add_func("/gardner/limit-of-noise", test_limit_of_noise);
    g_test_add_func("/gardner/frozen", test_frozen);
    g_test_add_func("/gardner/any-machine", test_any_machine);
    g_test_add_func("/gardner/cover", test_cover);
    return theory_test_run();
}
