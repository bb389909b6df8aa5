/* The frozen glass of binary weights. Sporre (1995) gives its end as 1.67 for the perceptron and
 * 2.79 for the large tree. The further digits come from an independent program. */
#include "core/theory/along.h"
#include "tests/core/theory/support.h"

static SpnSolution *solve_binary(SpnArchitecture architecture, int units, double temperature,
                                 double noise)
{
    return solve(
        &(SpnTheoryQuery){{.machine = {architecture, SPN_BINARY, units, 0}, .noise = noise},
                          temperature,
                          .theory = &spn_best_theory});
}

static void test_tree(void)
{
    static const struct {
        int units;
        double end, eps_g_at_end, eps_t_at_end, eps_g, eps_t; /* the last two at alpha = 1.5 */
    } trees[] = {{1, 1.667, 0.136, 0.018, 0.205, 0.012},
                 {9, 2.234, 0.290, 0.085, 0.380, 0.039},
                 {INF, 2.785, 0.286, 0.114, 0.397, 0.042}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(trees); i++) { /* the glass does not depend on T */
        const double temperature = i % 2 ? 0.2 : 0;
        g_autoptr(SpnSolution) solution =
            solve_binary(SPN_TREE, trees[i / 2].units, temperature, 0);
        const double end = transition(solution, SPN_ALPHA_GLASS_END);
        const SpnState last = branch_state(solution, end, SPN_BRANCH_GLASS),
                       state = branch_state(solution, 1.5, SPN_BRANCH_GLASS);
        g_assert_cmpfloat_with_epsilon(end, trees[i / 2].end, 6e-4);
        g_assert_cmpfloat_with_epsilon(last.eps_g, trees[i / 2].eps_g_at_end, 6e-4);
        g_assert_cmpfloat_with_epsilon(last.eps_t, trees[i / 2].eps_t_at_end, 6e-4);
        g_assert_cmpfloat_with_epsilon(state.eps_g, trees[i / 2].eps_g, 6e-4);
        g_assert_cmpfloat_with_epsilon(state.eps_t, trees[i / 2].eps_t, 6e-4);
        g_assert_true(state.valid && last.valid && state.stability == SPN_METASTABLE);
        if (temperature > 0)
            g_assert_cmpfloat_with_epsilon(state.free_energy, 1.5 * state.eps_t / temperature,
                                           1e-5);
    }
    g_autoptr(SpnSolution) warm = solve_binary(SPN_TREE, 1, 0.37, 0); /* the end has T_g = 0.365 */
    g_assert_true(isnan(transition(warm, SPN_ALPHA_GLASS_END)));
}

/* At R = 0 the glass is a random code, which reaches the rate-distortion bound. */
static void test_parity(void)
{
    g_autoptr(SpnSolution) three = solve_binary(SPN_PARITY, 3, 0.3, 0.1);
    for (int alpha = 2; alpha < 1000; alpha *= 3) {
        const double e = branch_state(three, alpha, SPN_BRANCH_GLASS).eps_t;
        g_assert_cmpfloat_with_epsilon(-e * log2(e) - (1 - e) * log2(1 - e), 1 - 1.0 / alpha, 1e-7);
    }
    g_autoptr(SpnSolution) two = solve_binary(SPN_PARITY, 2, 0, 0);
    g_assert_cmpfloat(branch_state(two, 1.352, SPN_BRANCH_GLASS).overlap, ==, 0);
    g_assert_cmpfloat(branch_state(two, 1.354, SPN_BRANCH_GLASS).overlap, >, 0);
    g_assert_cmpfloat_with_epsilon(transition(two, SPN_ALPHA_GLASS_END), 1.701, 6e-4);
}

/* alpha_c is found at the Nishimori temperature, without the glass. There the glass must make as
 * many errors as the teacher. */
static void test_glass_meets_noisy_teacher(void)
{
    static const int machines[][2] = {
        {SPN_TREE, 1}, {SPN_TREE, 5}, {SPN_PARITY, 2}, {SPN_FULL, 5}, {SPN_FULL, INF}};
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++) {
        g_autoptr(SpnSolution) solution = solve_binary(machines[i][0], machines[i][1], 0.2, 0.08);
        const SpnState state =
            only_state(solution, 0.99999 * transition(solution, SPN_ALPHA_C), SPN_STABLE);
        g_assert_cmpint(state.branch, ==, SPN_BRANCH_GLASS);
        g_assert_cmpfloat_with_epsilon(state.eps_t, 0.08, 2e-4);
    }
}

static void test_melting(void)
{
    const SpnTheoryQuery query = {
        {.machine = {SPN_TREE, SPN_BINARY, 1, 0}}, 0.3, .theory = &spn_best_theory};
    g_autoptr(SpnSolution) along =
        spn_theory_along_temperature(&query, 1.5, (double[]){0.1, 0.3}, 2, NULL, NULL, NULL);
    g_assert_cmpfloat_with_epsilon(transition(along, SPN_ALPHA_GLASS_END), 0.260, 6e-4);
    g_assert_cmpfloat_with_epsilon(branch_state(along, 0.1, SPN_BRANCH_GLASS).eps_g, 0.205, 6e-4);
}

int main(int argc, char **argv)
{
    theory_test_init(&argc, &argv);
    g_test_add_func("/theory/glass/tree", test_tree);
    g_test_add_func("/theory/glass/parity", test_parity);
    g_test_add_func("/theory/glass/noisy-teacher", test_glass_meets_noisy_teacher);
    g_test_add_func("/theory/glass/melting", test_melting);
    return theory_test_run();
}
