/* Where the theories are valid: against the limits that a separate program found by integrating
 * the definitions, and against laws that hold whatever the theory. */
#include "core/theory/along.h"
#include "tests/core/theory/support.h"

static SpnSolution *solve_best(SpnMachine machine, double temperature, double noise)
{
    return solve(&(SpnTheoryQuery){
        {.machine = machine, .noise = noise}, temperature, .theory = &spn_best_theory});
}

static bool transition_is_valid(const SpnSolution *solution, SpnTransition which)
{
    return spn_solution_info(solution)->transition_valid[which];
}

/* In nats. */
static double binary_entropy(double p)
{
    return p > 0 ? -p * log(p) - (1 - p) * log1p(-p) : 0;
}

static void test_replica_symmetry_fails_in_the_cold(void)
{
    static const struct {
        int units;
        double noise, alpha, temperature;
    } limits[] = {{1, 0.02, 20, 0.071}, {1, 0.1, 5, 0.166},  {1, 0.2, 20, 0.387},
                  {9, 0.02, 5, 0.152},  {9, 0.1, 20, 0.294}, {INF, 0.1, 20, 0.360},
                  {INF, 0.2, 5, 0.262}};
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        for (int side = -1; side <= 1; side += 2) {
            g_autoptr(SpnSolution) solution =
                solve_best((SpnMachine){SPN_TREE, SPN_SPHERICAL, limits[i].units, 0},
                           limits[i].temperature + side * 0.002, limits[i].noise);
            g_assert_cmpint(only_state(solution, limits[i].alpha, SPN_STABLE).valid, ==, side > 0);
        }
    }
}

/* It begins at alpha = pi^2/(8 tanh^2(beta/2)), before the onset. */
static void test_glass_of_two_parity_units(void)
{
    g_autoptr(SpnSolution) solution =
        solve_best((SpnMachine){SPN_PARITY, SPN_SPHERICAL, 2, 0}, 0.3, 0.1);
    g_assert_true(only_state(solution, 1.42, SPN_STABLE).valid);
    g_assert_false(only_state(solution, 1.43, SPN_STABLE).valid);
    g_assert_false(only_state(solution, 4.53, SPN_STABLE).valid);
    g_assert_true(only_state(solution, 4.57, SPN_STABLE).valid);
    g_assert_false(transition_is_valid(solution, SPN_ALPHA_ONSET));

    /* Far below the Nishimori temperature, the frozen poor state must still reach alpha_c. */
    g_autoptr(SpnSolution) binary =
        solve_best((SpnMachine){SPN_PARITY, SPN_BINARY, 2, 0}, 0.1, 0.48);
    g_assert_cmpint(only_state(binary, 100, SPN_STABLE).branch, ==, SPN_BRANCH_GLASS);
}

/* The last two agree to 0.1% with the free energy at one step of symmetry breaking. */
static void test_glass_of_three_parity_units(void)
{
    static const double limits[][2] = {{0.01, 3.189}, {0.5, 6.152}, {1, 17.63}};
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        g_autoptr(SpnSolution) solution =
            solve_best((SpnMachine){SPN_PARITY, SPN_SPHERICAL, 3, 0}, limits[i][0], 0);
        g_assert_true(branch_state(solution, 0.999 * limits[i][1], SPN_BRANCH_UNLEARNED).valid);
        g_assert_false(branch_state(solution, 1.001 * limits[i][1], SPN_BRANCH_UNLEARNED).valid);
        g_assert_true(transition_is_valid(solution, SPN_ALPHA_C));
    }
}

/* Parity reaches Shannon's limit for a binary symmetric channel, 1/(1 - H2(p)). */
static void test_alpha_c_is_frozen_below_nishimori(void)
{
    g_autoptr(SpnSolution) perceptron =
        solve_best((SpnMachine){SPN_TREE, SPN_BINARY, 1, 0}, 0.2, 0.05);
    g_assert_cmpfloat_with_epsilon(transition(perceptron, SPN_ALPHA_C), 1.835, 5e-4);
    g_assert_true(transition_is_valid(perceptron, SPN_ALPHA_C));
    g_assert_false(transition_is_valid(perceptron, SPN_ALPHA_S));
    g_assert_cmpint(only_state(perceptron, 1.9, SPN_STABLE).branch, ==, SPN_BRANCH_PERFECT);
    for (int i = 1; i <= 4; i++) {
        const double noise = 0.1 * i;
        g_autoptr(SpnSolution) parity =
            solve_best((SpnMachine){SPN_PARITY, SPN_BINARY, 2 + i, 0}, 0.3, noise);
        g_assert_cmpfloat_with_epsilon(transition(parity, SPN_ALPHA_C),
                                       1 / (1 - binary_entropy(noise) / M_LN2), 1e-5);
    }
}

/* The fields there pass 10^8, and the curve ends abruptly at the teacher. */
static void test_coldest_and_noisiest_corner(void)
{
    g_autoptr(SpnSolution) solution =
        solve_best((SpnMachine){SPN_TREE, SPN_BINARY, SPN_MAX_K, 0}, 0.05, 0.49);
    g_assert_cmpfloat(transition(solution, SPN_ALPHA_S), >, transition(solution, SPN_ALPHA_C));
    g_assert_false(transition_is_valid(solution, SPN_ALPHA_S));
}

/* The replica-symmetric spinodal turns back below the Nishimori temperature, and must not hide the
 * real one above it. */
static void test_transitions_along_temperature(void)
{
    const SpnMachine machine = {SPN_TREE, SPN_BINARY, 1, 0};
    const SpnTheoryQuery query = {
        {.machine = machine, .noise = 0.05}, 1, .theory = &spn_best_theory};
    g_autoptr(SpnSolution) along =
        spn_theory_along_temperature(&query, 2.6, (double[]){0.2, 1}, 2, NULL, NULL, NULL);
    g_autoptr(SpnSolution) there = solve_best(machine, transition(along, SPN_ALPHA_S), 0.05);
    g_assert_cmpfloat_with_epsilon(transition(there, SPN_ALPHA_S), 2.6, 1e-4);
    g_assert_true(transition_is_valid(along, SPN_ALPHA_S));
}

/* The most that the logarithm of the number of ways to label the examples can be, per weight. A
 * spherical unit has Cover's count, sum over k < n of C(P, k). */
static double log_labellings(const SpnMachine *machine, double alpha)
{
    if (machine->weights == SPN_BINARY)
        return M_LN2;
    const double per_input = alpha * machine->hidden_units;
    return per_input * binary_entropy(fmin(1 / per_input, 0.5));
}

/* A student of error eps_g misses each label with probability m, so it misses a share eps_t < m of
 * them with probability exp(-P KL(eps_t, m)). There must be enough students for one to do so. */
static void check_counting_bound(const SpnTask *task, const SpnState *state)
{
    const double m = task->noise + (1 - 2 * task->noise) * state->eps_g, e = state->eps_t;
    if (e >= m)
        return;
    const double divergence = -binary_entropy(e) - e * log(m) - (1 - e) * log1p(-m);
    g_assert_cmpfloat(state->x * divergence, <=,
                      1.001 * log_labellings(&task->machine, state->x) + 1e-9);
}

static void check_laws(const SpnSolution *solution, const SpnSolution *posterior, double alpha)
{
    const SpnSolutionInfo *info = spn_solution_info(solution);
    const SpnTask *task = &info->query.task;
    SpnState states[SPN_MAX_STATES];
    const int count = spn_solution_solve_states(solution, alpha, states);
    bool glass = false;
    for (const SpnState *state = states; state < states + count; state++) {
        glass |= !state->valid && state->stability != SPN_UNSTABLE;
        if (state->branch == SPN_BRANCH_PERFECT) {
            if (state->valid && state->stability == SPN_STABLE) /* Shannon's limit */
                g_assert_cmpfloat(alpha * (M_LN2 - binary_entropy(task->noise)), >=, M_LN2);
            g_assert_cmpfloat_with_epsilon(state->eps_t, task->noise, 1e-12);
        }
        /* The binary fully connected barrier is the one state without a training error. */
        if (task->machine.architecture == SPN_FULL && state->branch == SPN_BRANCH_BARRIER)
            g_assert_true(isnan(state->eps_t));
        else if (state->valid &&
                 (!info->rough_training_error || task->machine.weights == SPN_BINARY))
            check_counting_bound(task, state);
        if (state->valid && state->stability == SPN_STABLE && info->valid && posterior)
            g_assert_cmpfloat(state->eps_g, >=, 0.999 * spn_solution_bayes_error(posterior, alpha));
    }
    only_state(solution, alpha, SPN_STABLE);
    const bool memorises = !isnan(info->transitions[SPN_ALPHA_CAPACITY]);
    if (!info->caveat && !memorises)
        g_assert_cmpint(spn_solution_caveat(solution, alpha, alpha) != NULL, ==, glass);
}

static SpnTheoryQuery random_query(GRand *random)
{
    static const int committees[] = {1, 3, 5, 9, 31, INF};
    SpnTheoryQuery query = {.theory = &spn_best_theory};
    SpnMachine *machine = &query.task.machine;
    machine->architecture = g_rand_boolean(random) ? SPN_TREE : SPN_PARITY;
    machine->weights = g_rand_boolean(random) ? SPN_BINARY : SPN_SPHERICAL;
    machine->hidden_units = machine->architecture == SPN_TREE
                                ? committees[g_rand_int_range(random, 0, G_N_ELEMENTS(committees))]
                                : g_rand_int_range(random, 2, 9);
    query.task.noise = g_rand_int_range(random, 0, 3) ? 0.49 * pow(g_rand_double(random), 2) : 0;
    query.temperature = exp(g_rand_double_range(random, -3.5, 3));
    if (query.temperature < 0.05)
        query.temperature = spn_nishimori_temperature(query.task.noise);
    query.temperature = fmax(query.temperature, spn_theory_coldest(&query.task));
    if (g_rand_int_range(random, 0, 5) == 0)
        query.theory = g_rand_boolean(random) ? &spn_annealed_theory : &spn_high_t_theory;
    return query;
}

static void test_laws(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(20);
    for (int i = 0; i < 60; i++) {
        const SpnTheoryQuery query = random_query(random);
        if (!spn_theory_choose(&query, NULL))
            continue;
        g_test_message("noise = %.17g", query.task.noise);
        g_autoptr(SpnSolution) posterior =
            solve(&(SpnTheoryQuery){query.task, 0, &spn_best_theory, SPN_POSTERIOR});
        g_autoptr(SpnSolution) solution = solve(&query);
        for (int j = 0; j < 12; j++)
            check_laws(solution, posterior, exp(g_rand_double_range(random, -1, j < 8 ? 4 : 10)));

        /* No student singles out the teacher with fewer examples than the posterior needs. */
        if (query.task.machine.weights == SPN_BINARY && transition_is_valid(solution, SPN_ALPHA_C))
            g_assert_cmpfloat(transition(solution, SPN_ALPHA_C), >=,
                              0.9999 * transition(posterior, SPN_ALPHA_C));
        g_autoptr(SpnSolution) outline = spn_theory_outline(&query, NULL, NULL, NULL);
        for (SpnTransition which = 0; which < SPN_TRANSITION_COUNT; which++)
            g_assert_cmpint(transition_is_valid(outline, which), ==,
                            transition_is_valid(solution, which));
    }
}

static void test_laws_of_the_fully_connected_committee(void)
{
    static const double settings[][2] = {{1, 0}, {5, 0}, {5, 0.1}, {2, 0.4}};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_autoptr(SpnSolution) solution =
            solve_best((SpnMachine){SPN_FULL, SPN_BINARY, 5, 0}, settings[i][0], settings[i][1]);
        for (int j = 0; j < 12; j++)
            check_laws(solution, NULL, pow(2, j));
        const double shannon = 1 / (1 - binary_entropy(settings[i][1]) / M_LN2);
        g_assert_cmpint(transition_is_valid(solution, SPN_ALPHA_C), ==,
                        transition(solution, SPN_ALPHA_C) > shannon);
    }
}

static SpnSolution *solve_posterior(SpnTask task)
{
    return solve(&(SpnTheoryQuery){task, 0, &spn_best_theory, SPN_POSTERIOR});
}

static void test_bayes_error_in_the_hard_phase(void)
{
    g_autoptr(SpnSolution) parity =
        solve_posterior((SpnTask){.machine = {SPN_PARITY, SPN_SPHERICAL, 3, 0}});
    g_assert_cmpfloat(spn_solution_bayes_error(parity, 3.1), ==, 0.5);
    g_assert_cmpfloat_with_epsilon(spn_solution_bayes_error(parity, 8), 0.0615, 3e-4);
    g_assert_cmpfloat(only_state(parity, 8, SPN_STABLE).eps_bayes, ==, 0.5);

    /* Györgyi (1990): the teacher is singled out at 1.245. */
    g_autoptr(SpnSolution) perceptron =
        solve_posterior((SpnTask){.machine = {SPN_TREE, SPN_BINARY, 1, 0}});
    g_assert_cmpfloat(spn_solution_bayes_error(perceptron, 1.24), >, 0.1);
    g_assert_cmpfloat(spn_solution_bayes_error(perceptron, 1.25), ==, 0);
}

/* The labels up to alpha_c hold ln 2 of information for each weight. Here that is summed along the
 * learning curve, over inputs that are kept with the chance that two students disagree. */
static void test_alpha_c_with_queries(void)
{
    enum { STEPS = 100, FIELDS = 400 };
    g_autoptr(SpnSolution) solution = solve_posterior(
        (SpnTask){.machine = {SPN_TREE, SPN_BINARY, 1, 0}, .examples = SPN_COMMITTEE_EXAMPLES});
    const double step = transition(solution, SPN_ALPHA_C) / STEPS;
    double information = 0;
    for (int i = 0; i < STEPS; i++) {
        const double q = only_state(solution, (i + 0.5) * step, SPN_STABLE).overlap;
        double kept = 0, entropy = 0;
        for (int j = 0; j < FIELDS; j++) {
            const double t = 6 * (j + 0.5) / FIELDS, z = erfc(t * sqrt(q / (2 - 2 * q))) / 2;
            kept += exp(-t * t / 2) * z * (1 - z);
            entropy += exp(-t * t / 2) * z * (1 - z) * binary_entropy(z);
        }
        information += step * entropy / kept;
    }
    g_assert_cmpfloat_with_epsilon(information, M_LN2, 1e-3);
}

int main(int argc, char **argv)
{
    theory_test_init(&argc, &argv);
    g_test_add_func("/theory/validity/cold", test_replica_symmetry_fails_in_the_cold);
    g_test_add_func("/theory/validity/two-parity-units", test_glass_of_two_parity_units);
    g_test_add_func("/theory/validity/three-parity-units", test_glass_of_three_parity_units);
    g_test_add_func("/theory/validity/frozen-alpha-c", test_alpha_c_is_frozen_below_nishimori);
    g_test_add_func("/theory/validity/corner", test_coldest_and_noisiest_corner);
    g_test_add_func("/theory/validity/along-temperature", test_transitions_along_temperature);
    g_test_add_func("/theory/validity/fully-connected", test_laws_of_the_fully_connected_committee);
    g_test_add_func("/theory/bayes/hard-phase", test_bayes_error_in_the_hard_phase);
    g_test_add_func("/theory/bayes/alpha-c-with-queries", test_alpha_c_with_queries);
    g_test_add_func("/theory/laws", test_laws);
    return theory_test_run();
}
