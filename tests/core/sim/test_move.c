/* The moves that are shown one at a time are those of the real chain. */
#include "core/learners/table.h"
#include "core/sim/move.h"
#include "tests/core/sim/rig.h"

#include <math.h>
#include <string.h>

static size_t bytes_of(const SpnMachine *machine)
{
    return spn_machine_weight_count(machine) * sizeof(int32_t);
}

static void check_examples(const Rig *rig, const int32_t *weights, const bool *wrong, int count)
{
    for (int i = 0; i < count; i++) {
        const int8_t *inputs = rig->inputs + (size_t)i * rig->machine.inputs;
        g_assert_cmpint(wrong[i], ==,
                        plain_output(&rig->machine, weights, inputs) != rig->labels[i]);
    }
}

/* The rig's oracle knows nothing of the noise. */
static Rig *new_noisy_rig(const SpnChainSetup *setup)
{
    Rig *rig = rig_new(setup);
    for (int i = 0; i < setup->capacity && setup->task.noise > 0; i++)
        rig->labels[i] = spn_blocks_bit(rig->examples.labels, i) ? -1 : 1;
    return rig;
}

/* Applies the move to `weights`, and checks all that it says against the oracle. */
static void follow(const Rig *rig, const SpnMove *move, int number, int examples, int32_t *weights)
{
    const SpnTrial *trial = &move->trial;
    g_assert_cmpmem(move->student, bytes_of(&rig->machine), weights, bytes_of(&rig->machine));
    check_examples(rig, weights, move->wrong[0], examples);
    g_assert_cmpint(move->mistakes[0], ==, rig_energy(rig, weights));
    g_assert_cmpint(move->energies[number - 1], ==, move->mistakes[0]);
    g_assert_cmpint(trial->to, !=, trial->from);
    if (move->bar != SPN_MOVE_TOO_LONG) {
        weights[trial->weight] = trial->to;
        check_examples(rig, weights, move->wrong[1], examples);
        g_assert_cmpint(move->mistakes[1], ==, rig_energy(rig, weights));
    }
    g_assert_cmpint(trial->accepted, ==,
                    !move->bar && move->mistakes[1] - move->mistakes[0] <= trial->threshold);
    weights[trial->weight] = trial->accepted ? trial->to : trial->from;
    g_assert_cmpint(move->energies[number], ==, rig_energy(rig, weights));
}

/* Beside the moves runs a chain that nobody observes. Each of its sweeps must end on the student
 * that the moves have made, after as many accepted ones. */
static void check_against_chain(const SpnChainSetup *setup, double temperature)
{
    enum { SWEEPS = 10 };
    g_autoptr(Rig) rig = new_noisy_rig(setup);
    const size_t bytes = bytes_of(&rig->machine);
    g_autofree int32_t *weights = g_memdup2(rig->student, bytes);
    SpnSweepTotals totals = {0};
    for (int sweep = 0, number = 0, accepted = 0; sweep < SWEEPS; sweep++) {
        spn_metropolis_thermalise(rig->metropolis, 1, temperature, 0, &totals, NULL);
        while (accepted < totals.accepted) {
            g_autoptr(SpnMove) move = spn_move_find(setup, SPN_START_RANDOM, temperature, ++number);
            follow(rig, move, number, setup->capacity, weights);
            accepted += move->trial.accepted;
        }
        g_assert_cmpmem(weights, bytes, rig->student, bytes);
    }
}

static void test_any_machine(void)
{
    static const double temperatures[] = {0, 0.3, 2, 50};
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int i = 0; i < 60; i++) {
        const SpnChainSetup setup = {
            .task = {plain_random_machine(random, 5, 8), .noise = i % 3 * 0.25},
            .learner = &spn_metropolis_learner,
            .seed = i,
            .capacity = plain_random_int(random, 1, i % 5 ? 60 : 600)};
        check_against_chain(&setup, temperatures[i % G_N_ELEMENTS(temperatures)]);
    }
}

/* A cold student on many examples accepts so little that its dE comes from a table. */
static void test_rare_acceptance(void)
{
    const SpnChainSetup setup = {.task = {{SPN_TREE, SPN_BINARY, 3, 45}, .noise = 0.2},
                                 .learner = &spn_metropolis_learner,
                                 .seed = 1,
                                 .capacity = 900};
    g_autoptr(Rig) rig = new_noisy_rig(&setup);
    for (int number = 1; number < 20000; number += 1 + number / 3) {
        g_autoptr(SpnMove) move = spn_move_find(&setup, SPN_START_RANDOM, 0.7, number);
        g_autofree int32_t *weights = g_memdup2(move->student, bytes_of(&rig->machine));
        follow(rig, move, number, setup.capacity, weights);
    }
}

/* The student starts with the first example right, and no move may change a vote on it. */
static void test_queries_on_one_unit(void)
{
    const SpnChainSetup setup = {
        .task = {{SPN_PARITY, SPN_BINARY, 2, 14}, .examples = SPN_ONE_UNIT_EXAMPLES},
        .learner = &spn_metropolis_learner,
        .seed = 3,
        .capacity = 20};
    int barred = 0;
    for (int number = 1; number < 300; number++) {
        g_autoptr(SpnMove) move = spn_move_find(&setup, SPN_START_RANDOM, 5, number);
        g_assert_false(move->wrong[0][0]);
        g_assert_true(!move->bar || move->wrong[1][0]);
        g_assert_cmpint(move->energies[number], ==, move->mistakes[move->trial.accepted]);
        barred += move->bar == SPN_MOVE_FIRST_EXAMPLE;
    }
    g_assert_cmpint(barred, >, 0);
}

/* The picture says that a rise dE is kept with the probability exp(-dE/T). */
static void test_chance(void)
{
    const double temperature = 2;
    SpnChainSetup setup = {.task.machine = {SPN_TREE, SPN_BINARY, 1, 31},
                           .learner = &spn_metropolis_learner,
                           .capacity = 31};
    double surplus = 0, variance = 0;
    for (setup.seed = 0; setup.seed < 3000; setup.seed++) {
        g_autoptr(SpnMove) move = spn_move_find(&setup, SPN_START_RANDOM, temperature, 20);
        const double chance = fmin(exp((move->mistakes[0] - move->mistakes[1]) / temperature), 1);
        surplus += move->trial.accepted - chance;
        variance += chance * (1 - chance);
    }
    g_assert_cmpfloat(variance, >, 100);
    g_assert_cmpfloat(fabs(surplus), <, 4 * sqrt(variance));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/move/any-machine", test_any_machine);
    g_test_add_func("/move/rare-acceptance", test_rare_acceptance);
    g_test_add_func("/move/queries-on-one-unit", test_queries_on_one_unit);
    g_test_add_func("/move/chance", test_chance);
    return g_test_run();
}
