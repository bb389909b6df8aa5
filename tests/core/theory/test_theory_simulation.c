/* Simulation against theory, for each of the six machines, on branches far from their ends and at
 * temperatures where the chain reaches equilibrium.
 *
 * The tolerance is four standard errors of the mean over runs, plus 0.25/n: a unit of n inputs
 * shifts eps_g by order 1/n. */
#include "core/learners/table.h"
#include "core/sim/chain.h"
#include "tests/core/theory/support.h"

#include <gsl/gsl_statistics_double.h>

enum { RUNS = 24 };

typedef struct {
    const char *name;
    SpnMachine machine;
    double temperature, alpha;
    SpnStart start;
    SpnBranch branch;
    int sweeps;
} Case;

static const Case CASES[] = {
    {"tree-binary",
     {SPN_TREE, SPN_BINARY, 3, 303},
     1,
     1.5,
     SPN_START_RANDOM,
     SPN_BRANCH_POOR,
     2000},
    {"tree-binary-metastable",
     {SPN_TREE, SPN_BINARY, 9, 675},
     5,
     8,
     SPN_START_RANDOM,
     SPN_BRANCH_POOR,
     600},
    {"tree-spherical",
     {SPN_TREE, SPN_SPHERICAL, 3, 150},
     0.5,
     4,
     SPN_START_RANDOM,
     SPN_BRANCH_LEARNING,
     2000},
    {"parity-binary",
     {SPN_PARITY, SPN_BINARY, 3, 303},
     5,
     8,
     SPN_START_RANDOM,
     SPN_BRANCH_UNLEARNED,
     600},
    {"parity-spherical",
     {SPN_PARITY, SPN_SPHERICAL, 2, 150},
     1,
     7,
     SPN_START_TEACHER,
     SPN_BRANCH_LEARNING,
     1500},
    {"full-binary",
     {SPN_FULL, SPN_BINARY, 5, 75},
     1.2,
     2,
     SPN_START_RANDOM,
     SPN_BRANCH_SYMMETRIC,
     600},
    {"full-spherical",
     {SPN_FULL, SPN_SPHERICAL, 3, 50},
     0.8,
     3,
     SPN_START_RANDOM,
     SPN_BRANCH_SYMMETRIC,
     600},
    {"full-spherical-specialised",
     {SPN_FULL, SPN_SPHERICAL, 3, 50},
     5,
     70,
     SPN_START_TEACHER,
     SPN_BRANCH_SPECIALISED,
     400},
};

static SpnMeasurement simulate(const Case *test, int run)
{
    int examples = (int)spn_machine_example_count(&test->machine, test->alpha);
    SpnChainSetup setup = {{.machine = test->machine},
                           &spn_metropolis_learner,
                           .seed = 1,
                           .run = run,
                           .capacity = examples};
    SpnTraining training = {
        .examples = examples, .sweeps = test->sweeps, .temperature = test->temperature};
    SpnMeasurement measurement;
    g_autoptr(SpnChain) chain = spn_chain_new(&setup, NULL);
    spn_chain_start(chain, test->start, 0);
    g_assert_true(spn_chain_train(chain, &training, NULL, &measurement));
    return measurement;
}

static void compare(const char *name, const double samples[RUNS], double theory, double allowance)
{
    double mean = gsl_stats_mean(samples, 1, RUNS),
           error = gsl_stats_sd(samples, 1, RUNS) / sqrt(RUNS);
    g_test_message("%s = %.4f +- %.4f, theory %.4f", name, mean, error, theory);
    g_assert_cmpfloat_with_epsilon(mean, theory, 4 * error + allowance);
}

static void test_case(gconstpointer data)
{
    const Case *test = data;
    g_autoptr(SpnSolution) solution = solve(&(SpnTheoryQuery){
        {.machine = test->machine}, test->temperature, .theory = &spn_best_theory});
    SpnState state = branch_state(solution, test->alpha, test->branch);
    double eps_g[RUNS], eps_t[RUNS];
    for (int run = 0; run < RUNS; run++) {
        SpnMeasurement measurement = simulate(test, run);
        eps_g[run] = measurement.eps_g;
        eps_t[run] = measurement.eps_t;
    }
    double finite_size = 0.25 / spn_machine_fan_in(&test->machine);
    compare("eps_g", eps_g, state.eps_g, finite_size);
    compare("eps_t", eps_t, state.eps_t, finite_size);
}

int main(int argc, char **argv)
{
    theory_test_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *path = g_strconcat("/theory/simulation/", CASES[i].name, NULL);
        g_test_add_data_func(path, &CASES[i], test_case);
    }
    return theory_test_run();
}
