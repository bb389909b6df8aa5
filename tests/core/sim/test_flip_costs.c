/* Corrected costs must equal those counted afresh, however the student came to its state. */
#include "core/learners/metropolis/flip_costs.h"
#include "core/learners/table.h"
#include "tests/core/sim/rig.h"

enum { STEPS = 60, EXAMPLES = 900 };

static const SpnMachine MACHINES[] = {
    {SPN_TREE, SPN_BINARY, 5, 5 * 301},   {SPN_TREE, SPN_BINARY, 3, 3 * 512},
    {SPN_PARITY, SPN_BINARY, 2, 2 * 707}, {SPN_FULL, SPN_BINARY, 3, 450},
    {SPN_TREE, SPN_BINARY, 3, 3 * 11}, /* too small for corrections */
};

/* Checks every cost against the kernel, and leaves them in `costs`. */
static void check_costs(Rig *rig, SpnFlipCosts *lookup, int32_t *costs)
{
    SpnStudent *student = &rig->metropolis->student;
    const int n = student->network.fan_in;
    g_autofree int32_t *afresh = g_new(int32_t, n);
    for (int k = 0; k < rig->machine.hidden_units; k++, costs += n) {
        g_assert_true(spn_flip_costs_find(lookup, k, costs, NULL));
        spn_student_open(student, k, 0);
        student->network.kernel->flip_costs(&student->visit, 0, n, afresh);
        if (student->network.casting_vote) /* the kernel knows single steps only */
            afresh[0] = spn_student_casting_cost(student);
        spn_student_close(student);
        g_assert_cmpmem(costs, n * sizeof *costs, afresh, n * sizeof *afresh);
    }
}

/* Flips one weight at a time, and now and then changes the number of examples. */
static void wander(GRand *random, const SpnMachine *machine)
{
    g_autoptr(Rig) rig =
        rig_new(&(SpnChainSetup){{.machine = *machine}, &spn_metropolis_learner, 1, 0, EXAMPLES});
    SpnStudent *student = &rig->metropolis->student;
    SpnFlipCosts *lookup = spn_flip_costs_new(student, EXAMPLES);
    const int weights = spn_machine_weight_count(machine);
    g_autofree int32_t *costs = g_new(int32_t, weights);
    g_autofree int32_t *state = g_memdup2(rig->student, weights * sizeof *state);

    for (int step = 1; step <= STEPS; step++) {
        if (step % 15 == 0)
            spn_student_use_examples(student,
                                     step == 30 ? 0 : g_rand_int_range(random, 1, EXAMPLES), NULL);
        check_costs(rig, lookup, costs);
        const int i = g_rand_int_range(random, 0, weights), before = student->energy;
        state[i] = -state[i];
        rig_place(rig, state);
        g_assert_cmpint(student->energy - before, ==, costs[i]);
    }
    g_assert_cmpint(student->energy, ==, rig_energy(rig, state));
    spn_flip_costs_free(lookup);
}

/* Looking the costs up changes no move. */
static void check_same_moves(const SpnMachine *machine)
{
    const SpnChainSetup setup = {{.machine = *machine}, &spn_metropolis_learner, 1, 0, EXAMPLES};
    g_autoptr(Rig) plain = rig_new(&setup), tabled = rig_new(&setup);
    g_clear_pointer(&plain->metropolis->rejection_free, spn_rejection_free_free);
    g_clear_pointer(&tabled->metropolis->rejection_free, spn_rejection_free_free);
    g_clear_pointer(&plain->metropolis->costs, spn_flip_costs_free);
    SpnSweepTotals totals[2] = {{0}};
    for (int sweep = 0; sweep < 60; sweep++) {
        tabled->metropolis->acceptance = 0;
        spn_metropolis_run(plain->metropolis, 1, 1, &totals[0], NULL);
        spn_metropolis_run(tabled->metropolis, 1, 1, &totals[1], NULL);
    }
    const size_t size = spn_machine_weight_count(machine) * sizeof(int32_t);
    g_assert_true(spn_flip_costs_pay(tabled->metropolis->costs, 0, 0) ==
                  (spn_machine_fan_in(machine) > 100));
    g_assert_cmpint(totals[0].accepted, ==, totals[1].accepted);
    g_assert_cmpmem(plain->student, size, tabled->student, size);
}

static void test_costs_follow_the_student(const void *kernel)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_setenv("SPINODAL_KERNEL", kernel, TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(MACHINES); i++) {
        wander(random, MACHINES + i);
        check_same_moves(MACHINES + i);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (int i = 0; spn_kernel_available(i); i++) {
        const SpnKernel *kernel = spn_kernel_available(i);
        g_autofree char *name = g_strdup_printf("/%s/costs-follow-the-student", kernel->name);
        g_test_add_data_func(name, kernel->name, test_costs_follow_the_student);
    }
    g_test_add_data_func("/wide/costs-follow-the-student", "wide", test_costs_follow_the_student);
    return g_test_run();
}
