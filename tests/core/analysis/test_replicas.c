/* The overlap q of replicas, against exact enumeration and against the replica theory. */
#include "core/analysis/states.h"
#include "core/analysis/statistics.h"
#include "core/analysis/verdict.h"
#include "core/experiment/rules.h"
#include "core/experiment/schedule.h"
#include "core/learners/table.h"
#include "tests/core/experiment/samples.h"
#include "tests/core/sim/rig.h"

#include <math.h>

typedef struct {
    const char *name;
    SpnMachine machine;
    int examples;
} Tiny;

static const Tiny TINY[] = {
    {"perceptron", {SPN_TREE, SPN_BINARY, 1, 7}, 8},
    {"tree", {SPN_TREE, SPN_BINARY, 3, 9}, 12},
    {"full", {SPN_FULL, SPN_BINARY, 3, 3}, 6},
    {"parity-two", {SPN_PARITY, SPN_BINARY, 2, 6}, 6},
    {"parity-three", {SPN_PARITY, SPN_BINARY, 3, 9}, 10},
};

/* The largest overlap of two states, whose bits are their weights, over all the ways to reorder or
 * negate the second's units that keep its rule. */
static double plain_q(const SpnMachine *machine, unsigned a, unsigned b)
{
    static const int orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                    {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    const int units = machine->hidden_units, n = spn_machine_fan_in(machine);
    const unsigned unit = (1U << n) - 1;
    int fewest = units * n;
    for (int order = 0; order < (machine->architecture == SPN_FULL ? 6 : 1); order++) {
        for (unsigned flips = 0; flips < (machine->architecture == SPN_PARITY ? 1U << units : 1);
             flips++) {
            unsigned image = 0;
            for (int k = 0; k < units; k++)
                image |= ((b >> orders[order][k] * n & unit) ^ (flips >> k & 1 ? unit : 0))
                         << k * n;
            if (!__builtin_parity(flips))
                fewest = MIN(fewest, __builtin_popcount(a ^ image));
        }
    }
    return 1 - 2.0 * fewest / (units * n);
}

/* q = sum over a and b of P(a) P(b) q(a, b). */
static double exact_q(const SpnChainSetup *setup, double temperature)
{
    const SpnMachine *machine = &setup->task.machine;
    const int count = spn_machine_weight_count(machine);
    g_autoptr(Rig) rig = rig_new(setup);
    double boltzmann[1 << 9], partition = 0, sum = 0;
    for (int state = 0; state < 1 << count; state++) {
        int32_t weights[9];
        for (int i = 0; i < count; i++)
            weights[i] = state >> i & 1 ? -1 : 1;
        partition += boltzmann[state] = exp(-rig_energy(rig, weights) / temperature);
    }
    for (int a = 0; a < 1 << count; a++)
        for (int b = 0; b < 1 << count; b++)
            sum += boltzmann[a] * boltzmann[b] * plain_q(machine, a, b);
    return sum / (partition * partition);
}

static void test_enumeration(const void *data)
{
    enum { SAMPLES = 1500 };
    const Tiny *tiny = data;
    const SpnChainSetup setup = {
        {.machine = tiny->machine}, &spn_metropolis_learner, 1, 0, tiny->examples};
    const SpnTraining training = {tiny->examples, 120, 1.2, .cool_from = 0};
    g_autoptr(SpnChain) chain = spn_chain_new(&setup, NULL);
    spn_chain_replicate(chain, 3);
    spn_chain_start(chain, SPN_START_RANDOM, 0);
    double q[SAMPLES], q_self[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        SpnMeasurement measurement;
        g_assert_true(spn_chain_train(chain, &training, NULL, &measurement));
        q[i] = measurement.q;
        q_self[i] = measurement.q_self;
    }
    const double exact = exact_q(&setup, training.temperature);
    assert_mean(q, SAMPLES, exact, 0, 0.008);
    assert_mean(q_self, SAMPLES, exact, 0, 0.008);
}

/* In equilibrium, q and q_self are both the theory's q. The margin is for finite N. */
static void test_theory(const void *settings)
{
    g_autofree char *all = g_strconcat("protocol=up sweeps=600 runs=8 replicas=3 ", settings, NULL);
    g_autoptr(SpnSession) session = sample_session(all);
    const SpnSolvedCurve curve = solved(spn_session_current(session));
    SpnState minima[SPN_MAX_STATES];
    const int count = spn_read_minima(curve.solution, curve.experiment.alpha.to, minima);
    const double eps_g = spn_results_summarise(curve.results, 0, SPN_EPS_G, SPN_ALL_RUNS).mean;
    const int state = spn_nearest_minimum(minima, count, &curve.experiment.machine, eps_g);
    g_assert_cmpint(state, >=, 0);
    for (SpnQuantity quantity = SPN_Q; quantity <= SPN_Q_SELF; quantity++) {
        const SpnSummary runs = spn_results_summarise(curve.results, 0, quantity, SPN_ALL_RUNS);
        const double expected = spn_state_get(&minima[state], SPN_Q);
        g_test_message("%.4f +- %.4f against %.4f", runs.mean, runs.error, expected);
        g_assert_cmpfloat(runs.error, <, 0.02);
        g_assert_cmpfloat_with_epsilon(runs.mean, expected, 3.5 * runs.error + 0.01);
    }
    g_assert_cmpint(spn_count_verdicts(&curve, 0, false).verdicts[SPN_GLASS], ==, 0);
}

static void test_first_student_is_unchanged(void)
{
    static const char *const cases[] = {
        "protocol=branches temperature=0.5",
        "weights=spherical inputs=30 temperature=0.2",
        "architecture=full inputs=9 noise=0.1",
        "architecture=parity hidden-units=2 inputs=22 examples=one-unit",
        "weights=spherical algorithm=least-action",
        "weights=spherical algorithm=amp examples=committee start=teacher",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *replicated = g_strconcat(cases[i], " replicas=3", NULL);
        g_autoptr(SpnSession) one = sample_session(cases[i]), three = sample_session(replicated);
        const SpnCurve *curve = spn_session_current(one);
        for (int step = 0; step < spn_schedule_length(&curve->experiment); step++) {
            const SpnMeasurement *alone = spn_results_get(curve->results, 0, step),
                                 *first =
                                     spn_results_get(spn_session_current(three)->results, 0, step);
            g_assert_cmpmem(alone, SPN_Q * sizeof(double), first, SPN_Q * sizeof(double));
            g_assert_true(isnan(alone->q) && fabs(first->q) <= 1);
            g_assert_true(!isnan(first->q_self) == !curve->experiment.learner->solves);
        }
    }
}

static int count_glassy(const char *settings)
{
    g_autofree char *all = g_strconcat("protocol=up runs=6 replicas=2 sweeps=600 ", settings, NULL);
    g_autoptr(SpnSession) session = sample_session(all);
    SpnSolvedCurve curve = solved(spn_session_current(session));
    curve.reference = NULL;
    return spn_count_verdicts(&curve, 0, false).verdicts[SPN_GLASS];
}

static void test_glass_needs_no_theory(void)
{
    g_assert_cmpint(count_glassy("hidden-units=9 inputs=225 alpha=1.5 temperature=0.3"), ==, 6);
    g_assert_cmpint(count_glassy("hidden-units=9 inputs=225 alpha=1.5 temperature=1.2"), ==, 0);
    g_assert_cmpint(count_glassy("hidden-units=9 inputs=225 alpha=1.5 temperature=1 sweeps=10"), ==,
                    0);
    /* Under Langevin dynamics, a parity machine that memorises does not forget, and a tree does. */
    g_assert_cmpint(count_glassy("architecture=parity weights=spherical hidden-units=3 inputs=150 "
                                 "alpha=4 temperature=0.1"),
                    ==, 6);
    g_assert_cmpint(count_glassy("weights=spherical inputs=150 alpha=4 temperature=0.1"), ==, 0);
    /* Within the jump, one replica often has the rule and the other not. */
    g_assert_cmpint(count_glassy("hidden-units=1 inputs=101 alpha=6.2 temperature=3 runs=30"), ==,
                    0);
}

static void test_refusals(void)
{
    static const char *const cases[] = {
        "algorithm=hebb replicas=2", "protocol=escape replicas=2", "sweeps=1000000000 replicas=2",
        "hidden-units=1 inputs=40001 alpha=2 weights=spherical algorithm=amp replicas=64"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SpnExperiment experiment = sample_experiment(cases[i]);
        g_autoptr(GError) error = NULL;
        g_assert_false(spn_experiment_validate(&experiment, &error));
        assert_refusal(&error, "replicas");
        experiment.replicas = 1;
        g_assert_true(spn_experiment_validate(&experiment, NULL));
    }
}

int main(int argc, char **argv)
{
    static const char *const warm[][2] = {
        {"binary-tree", "hidden-units=3 inputs=201 alpha=2 temperature=1.5"},
        {"spherical-tree", "weights=spherical hidden-units=3 inputs=150 alpha=4 temperature=1"},
        {"parity", "architecture=parity weights=spherical hidden-units=2 inputs=100 alpha=9 "
                   "temperature=1 start=teacher"},
        {"full",
         "architecture=full weights=spherical hidden-units=3 inputs=40 cool-from=off alpha=12 "
         "temperature=0.5 start=teacher"},
        {"cold-perceptron", "weights=spherical hidden-units=1 inputs=100 alpha=1 temperature=0"},
        {"cold-tree", "weights=spherical hidden-units=3 inputs=150 alpha=2.75 temperature=0.2"},
        {"amp", "weights=spherical hidden-units=1 inputs=400 alpha=1 algorithm=amp"},
    };
    g_test_init(&argc, &argv, NULL);
    for (const Tiny *tiny = TINY; tiny < TINY + G_N_ELEMENTS(TINY); tiny++) {
        g_autofree char *path = g_strconcat("/replicas/enumeration/", tiny->name, NULL);
        g_test_add_data_func(path, tiny, test_enumeration);
    }
    g_test_add_func("/replicas/first-student-is-unchanged", test_first_student_is_unchanged);
    g_test_add_func("/replicas/glass-needs-no-theory", test_glass_needs_no_theory);
    g_test_add_func("/replicas/refusals", test_refusals);
    for (size_t i = 0; i < G_N_ELEMENTS(warm); i++) {
        g_autofree char *path = g_strconcat("/replicas/theory/", warm[i][0], NULL);
        g_test_add_data_func(path, warm[i][1], test_theory);
    }
    return g_test_run();
}
