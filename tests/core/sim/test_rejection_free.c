/* Skipping rejections must leave the dynamics as they are, and not only the equilibrium. So both
 * ways run from the same student for the same short time, many times over. */
#include "core/learners/table.h"
#include "core/model/weights.h"
#include "tests/core/sim/rig.h"

#include <gsl/gsl_statistics.h>
#include <math.h>

enum { REPEATS = 3000 };
enum { ACCEPTED, MEAN_ENERGY, LAST_ENERGY, OVERLAP, STILL, OBSERVABLES };

typedef struct {
    const char *name;
    SpnChainSetup setup;
    double temperature;
    int sweeps;
    bool at_teacher; /* or else in the valley that a quench ends in */
} Case;

static const Case CASES[] = {
    {"/frozen",
     {{.machine = {SPN_TREE, SPN_BINARY, 3, 33}}, &spn_metropolis_learner, 1, 0, 150},
     1.7,
     200,
     true},
    {"/stuck",
     {{.machine = {SPN_FULL, SPN_BINARY, 3, 15}}, &spn_metropolis_learner, 1, 0, 300},
     1,
     60,
     false},
    {"/cold",
     {{.machine = {SPN_TREE, SPN_BINARY, 5, 50}}, &spn_metropolis_learner, 1, 0, 14},
     0,
     10,
     false},
    {"/melting",
     {{.machine = {SPN_PARITY, SPN_BINARY, 2, 42}}, &spn_metropolis_learner, 1, 0, 80},
     4,
     30,
     true},
    {"/one-sweep",
     {{.machine = {SPN_TREE, SPN_BINARY, 3, 9}}, &spn_metropolis_learner, 1, 0, 20},
     3,
     1,
     false},
};

static void observe(const Case *which, bool skip, double samples[OBSERVABLES][REPEATS])
{
    g_autoptr(Rig) rig = rig_new(&which->setup);
    SpnMetropolis *metropolis = rig->metropolis;
    const int count = spn_machine_weight_count(&rig->machine);
    spn_metropolis_run(metropolis, 100, 0, &(SpnSweepTotals){0}, NULL);
    g_autofree int32_t *start =
        g_memdup2(which->at_teacher ? rig->teacher : rig->student, count * sizeof *start);
    if (!skip)
        g_clear_pointer(&metropolis->rejection_free, spn_rejection_free_free);

    for (int repeat = 0; repeat < REPEATS; repeat++) {
        SpnSweepTotals totals = {0};
        rig_place(rig, start);
        metropolis->activity = 0; /* begins by skipping, if it may */
        spn_metropolis_run(metropolis, which->sweeps, which->temperature, &totals, NULL);
        g_assert_cmpint(totals.slot, ==,
                        (int64_t)which->sweeps * (count + rig->machine.hidden_units));

        /* The logarithms tame the long tail of the few students that melt. */
        samples[ACCEPTED][repeat] = log1p((double)totals.accepted);
        samples[MEAN_ENERGY][repeat] = log1p(totals.energy / which->sweeps);
        samples[LAST_ENERGY][repeat] = log1p(metropolis->student.energy);
        samples[OVERLAP][repeat] = (double)spn_weights_dot(rig->student, start, count) / count;
        samples[STILL][repeat] = totals.accepted == 0;
    }
    g_assert_cmpint(metropolis->student.energy, ==, rig_energy(rig, rig->student));
}

static void test_same_statistics(const void *which)
{
    static double plain[OBSERVABLES][REPEATS], skipped[OBSERVABLES][REPEATS];
    observe(which, false, plain);
    observe(which, true, skipped);
    g_assert_cmpfloat(gsl_stats_mean(plain[ACCEPTED], 1, REPEATS), >, 0.3);
    for (int i = 0; i < OBSERVABLES; i++)
        assert_mean(skipped[i], REPEATS, gsl_stats_mean(plain[i], 1, REPEATS),
                    gsl_stats_sd(plain[i], 1, REPEATS) / sqrt(REPEATS),
                    0.02 + 0.1 * gsl_stats_mean(plain[i], 1, REPEATS));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        g_test_add_data_func(CASES[i].name, &CASES[i], test_same_statistics);
    return g_test_run();
}
