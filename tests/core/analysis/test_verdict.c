/* What is not in equilibrium is marked, and what is, hardly ever. */
#include "core/analysis/states.h"
#include "core/analysis/statistics.h"
#include "core/analysis/verdict.h"
#include "core/experiment/automatic_range.h"
#include "tests/core/experiment/samples.h"

#include <math.h>

static SpnSummary eps_g(const SpnCurve *curve, int step)
{
    return spn_results_summarise(curve->results, step, SPN_EPS_G, SPN_ALL_RUNS);
}

/* Random spherical tree and parity machines, with far too few sweeps for the cold ones that do
 * without Langevin dynamics. */
static void test_on_a_branch_or_marked(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    int marked = 0, unmarked = 0;
    for (int trial = 0; trial < 10; trial++) {
        SpnExperiment experiment =
            sample_experiment("weights=spherical alpha=auto protocol=branches sweeps=300 runs=4");
        const int units =
            trial % 2 ? g_rand_int_range(random, 2, 5) : 1 + 2 * g_rand_int_range(random, 0, 3);
        experiment.machine =
            (SpnMachine){trial % 2 ? SPN_PARITY : SPN_TREE, SPN_SPHERICAL, units,
                         units * g_rand_int_range(random, 100 / units + 1, 400 / units)};
        experiment.temperature = spn_range_at(g_rand_int_range(random, 0, 6) / 5.0);
        experiment.cool_from = trial % 4 < 2 ? 0 : NAN;
        g_autoptr(SpnCurve) curve = sample_curve(experiment);
        for (int step = 0; step < spn_schedule_length(&curve->experiment); step++) {
            const SpnVerdictCounts counts = spn_count_verdicts(SOLVED(curve), step, false);
            if (spn_verdict_on_mean(&counts) != SPN_SETTLED) {
                marked++;
                continue;
            }
            SpnState minima[SPN_MAX_STATES];
            double distance = INFINITY;
            for (int i = spn_read_minima(solved(curve).solution,
                                         spn_schedule_step(&curve->experiment, step).x, minima);
                 i-- > 0;)
                distance = fmin(distance, fabs(minima[i].eps_g - eps_g(curve, step).mean));
            g_assert_cmpfloat(distance, <, 3 * eps_g(curve, step).error + 0.02);
            unmarked++;
        }
    }
    g_assert_cmpint(MIN(marked, unmarked), >, 50);
}

static void test_few_false_alarms(void)
{
    static const char *const settled[] = {
        "weights=spherical hidden-units=1 inputs=100 temperature=1 alpha=auto",
        "weights=spherical inputs=120 temperature=3 alpha=0:20:20",
        "hidden-units=9 inputs=405 temperature=5 alpha=1:9:10 protocol=up", /* metastable from 7.9
                                                                             */
        "architecture=parity inputs=135 temperature=5 alpha=4:12:10 protocol=up",
        "inputs=135 temperature=2 alpha=3.5:8:10 protocol=down start=teacher",
        "architecture=full inputs=45 temperature=5 alpha=1:9:10 protocol=up",
    };
    int judged = 0, unsettled = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(settled); i++) {
        g_autoptr(SpnCurve) curve = sample_curve_of("sweeps=500 runs=6", settled[i]);
        for (int step = 0; step < spn_schedule_length(&curve->experiment); step++) {
            const SpnVerdictCounts counts = spn_count_verdicts(SOLVED(curve), step, false);
            judged += counts.students;
            unsettled += counts.students - counts.verdicts[SPN_SETTLED];
        }
    }
    g_assert_cmpint(100L * unsettled, <, judged);
}

/* Made-up students at alpha = 2, where the spherical perceptron at T = 0 has eps_g = 0.25. */
static void test_each_cause(void)
{
    static const struct {
        const char *changes;
        SpnMeasurement student;
        SpnVerdict verdict;
    } cases[] = {
        {"temperature=0", {.eps_g = 0.25, .overlap = 0.7}, SPN_SETTLED},
        {"temperature=0", {.eps_g = 0.25, .overlap = 0.7, .drift = 0.2}, SPN_UNSETTLED},
        {"temperature=0", {.eps_g = 0.25, .overlap = 0.7, .drift = NAN}, SPN_SETTLED},
        {"temperature=0", {.eps_g = 0.25, .eps_t = 0.02, .overlap = 0.7}, SPN_UNSETTLED},
        {"temperature=0", {.eps_g = 0.1, .overlap = 0.95}, SPN_UNSETTLED},
        /* The best theory judges, whichever is drawn. */
        {"temperature=0 approximation=annealed", {.eps_g = 0.25, .eps_t = 0.02}, SPN_UNSETTLED},
        {"temperature=0 algorithm=least-action", {.eps_g = 0.1, .eps_t = 0.1}, SPN_SETTLED},
        /* Its plateau has eps_g = 0.314 and eps_t = 0.17. */
        {"architecture=full hidden-units=3 temperature=1",
         {.eps_g = 0.31, .eps_t = 0.17},
         SPN_SETTLED},
        {"architecture=full hidden-units=3 temperature=1",
         {.eps_g = 0.31, .eps_t = 0.28},
         SPN_UNSETTLED},
        /* Exactly on the frozen branch. */
        {"weights=binary hidden-units=9 temperature=0.2",
         {.eps_g = 0.339, .eps_t = 0.069, .overlap = 0.66, .acceptance = 0.1},
         SPN_GLASS},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *changes =
            g_strconcat("weights=spherical hidden-units=1 inputs=999 ", cases[i].changes, NULL);
        const SpnExperiment experiment = sample_experiment(changes);
        g_autoptr(SpnCurve) curve = spn_curve_new(&experiment);
        g_assert_cmpint(spn_judge_student(SOLVED(curve), 2, &cases[i].student).verdict, ==,
                        cases[i].verdict);
    }
}

/* Two wrong weights of a binary parity machine cost eps_g = 0.11, and hold it at low T. */
static void test_trapped_beside_the_teacher(void)
{
    g_autoptr(SpnCurve) curve =
        sample_simulated("architecture=parity hidden-units=2 inputs=102 alpha=8 "
                         "temperature=0.2:5:5 spacing=log sweeps=2000 runs=8");
    const int coldest = 4;
    SpnJudgement judgements[8];
    spn_judge_runs(SOLVED(curve), coldest, judgements);
    int trapped = 0;
    for (int run = 0; run < 8; run++) {
        const bool perfect = spn_results_get(curve->results, run, coldest)->eps_g == 0;
        g_assert_cmpint(judgements[run].verdict, ==, perfect ? SPN_SETTLED : SPN_TRAPPED);
        g_assert_true(judgements[run].has_rule);
        trapped += !perfect;
    }
    g_assert_cmpint(trapped, >, 0);
}

/* A glass stays with ten times the sweeps, and what is merely unsettled goes. */
static void test_more_sweeps_help_only_the_unsettled(void)
{
    static const struct {
        const char *changes;
        SpnVerdict verdict, later;
    } cases[] = {
        {"hidden-units=1 inputs=201 temperature=0 alpha=1:2:3 sweeps=300", SPN_GLASS, SPN_GLASS},
        {"hidden-units=9 inputs=405 temperature=0.4 alpha=2:3:3 sweeps=300", SPN_GLASS, SPN_GLASS},
        {"architecture=parity weights=spherical inputs=150 temperature=0 alpha=2:3:3 sweeps=300 "
         "cool-from=1",
         SPN_GLASS, SPN_GLASS},
        {"architecture=parity weights=spherical inputs=150 temperature=0 alpha=4:5:3 sweeps=300",
         SPN_GLASS, SPN_GLASS},
        {"hidden-units=9 inputs=405 temperature=2 alpha=3:4:3 sweeps=3", SPN_UNSETTLED,
         SPN_SETTLED},
        {"weights=spherical inputs=90 temperature=0 alpha=1:2:3 sweeps=10", SPN_UNSETTLED,
         SPN_SETTLED},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *changes = g_strconcat("protocol=fresh runs=4 ", cases[i].changes, NULL);
        SpnExperiment experiment = sample_experiment(changes);
        g_autoptr(SpnCurve) brief = sample_curve(experiment);
        g_assert_cmpint(spn_verdict_on_curve(SOLVED(brief)).verdict, ==, cases[i].verdict);
        experiment.sweeps *= cases[i].later == SPN_SETTLED ? 200 : 10;
        g_autoptr(SpnCurve) patient = sample_curve(experiment);
        g_assert_cmpint(spn_verdict_on_curve(SOLVED(patient)).verdict, ==, cases[i].later);
    }
}

/* It accepts fewer than one flip in a thousand, yet ten times the sweeps bring it to the theory. */
static void test_a_large_warm_machine_is_only_slow(void)
{
    SpnExperiment experiment = sample_experiment(
        "hidden-units=3 inputs=3003 temperature=2 alpha=4.5 protocol=fresh runs=3 sweeps=600");
    g_autoptr(SpnCurve) brief = sample_curve(experiment);
    g_assert_cmpint(spn_count_verdicts(SOLVED(brief), 0, false).verdicts[SPN_UNSETTLED], ==, 3);
    experiment.sweeps *= 10;
    g_autoptr(SpnCurve) patient = sample_curve(experiment);
    g_assert_cmpint(spn_count_verdicts(SOLVED(patient), 0, false).verdicts[SPN_SETTLED], ==, 3);
}

/* The runs are judged before the theory has been solved, and again once it has. */
static void test_verdicts_follow_the_theory(void)
{
    const SpnExperiment experiment = sample_experiment(
        "weights=spherical hidden-units=1 inputs=200 temperature=0 alpha=2 protocol=up runs=20");
    g_autoptr(SpnCurve) curve = spn_curve_new(&experiment);
    for (int run = 0; run < 20; run++)
        spn_results_append(curve->results, run, &(SpnMeasurement){.eps_g = 0.45, .overlap = 0.15},
                           NULL);
    SpnSolvedCurve unsolved = solved(curve);
    unsolved.solution = unsolved.reference = NULL;
    g_assert_cmpint(spn_verdict_on_curve(&unsolved).verdict, ==, SPN_SETTLED);
    g_assert_cmpint(spn_verdict_on_curve(SOLVED(curve)).verdict, ==, SPN_UNSETTLED);
}

/* Runs that each pass alone can fail together. One that lies on the state does not share that. */
static void test_a_group_blames_only_those_who_deviate(void)
{
    const SpnExperiment experiment = sample_experiment(
        "weights=spherical hidden-units=1 inputs=200 temperature=0 alpha=2 protocol=up runs=20");
    g_autoptr(SpnCurve) curve = spn_curve_new(&experiment);
    const double on_theory = spn_solution_stable_error(solved(curve).solution, 2);
    for (int run = 0; run < 20; run++) {
        const SpnMeasurement student = {.eps_g = on_theory + (run == 0 ? 0 : 0.05), .overlap = 0.7};
        g_assert_cmpint(spn_judge_student(SOLVED(curve), 2, &student).verdict, ==, SPN_SETTLED);
        spn_results_append(curve->results, run, &student, NULL);
    }
    g_assert_cmpint(spn_count_verdicts(SOLVED(curve), 0, false).verdicts[SPN_UNSETTLED], ==, 19);
    g_assert_cmpint(spn_count_verdicts(SOLVED(curve), 0, true).verdicts[SPN_SETTLED], ==, 1);
}

/* Soft walls must not throw out a student that is in equilibrium, with or without new examples. */
static void test_thermalisation_spares_the_settled(void)
{
    static const char *const ranges[] = {"alpha=10:10:4", "alpha=9:10:4",
                                         "alpha=9:10:4 protocol=down"};
    for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++) {
        g_autoptr(SpnCurve) curve = sample_curve_of(
            "weights=spherical hidden-units=1 inputs=200 temperature=0.3 protocol=up "
            "start=teacher sweeps=400 runs=12",
            ranges[i]);
        const double alpha = spn_schedule_step(&curve->experiment, 3).x;
        g_assert_cmpfloat_with_epsilon(eps_g(curve, 3).mean,
                                       spn_solution_stable_error(solved(curve).solution, alpha),
                                       3.5 * eps_g(curve, 3).error);
    }
}

/* The spherical tree without noise has no glass at any T, whatever is measured beside it. */
static void test_replicas_make_no_glass_of_a_cold_tree(void)
{
    g_autoptr(SpnCurve) curve =
        sample_curve(sample_experiment("weights=spherical inputs=150 temperature=0.2 alpha=1:8:5 "
                                       "protocol=up sweeps=auto runs=4 replicas=2"));
    for (int step = 0; step < 5; step++)
        g_assert_cmpint(spn_count_verdicts(SOLVED(curve), step, false).verdicts[SPN_SETTLED], ==,
                        4);
}

/* Replicas show that these students are arrested, and the verdict must not need them to say so. */
static void test_memorising_parity_freezes(void)
{
    for (int replicas = 1; replicas <= 2; replicas++) {
        g_autofree char *changes = g_strdup_printf(
            "architecture=parity weights=spherical hidden-units=5 inputs=150 temperature=0.7 "
            "alpha=20 protocol=up sweeps=400 runs=4 replicas=%d",
            replicas);
        g_autoptr(SpnCurve) curve = sample_curve(sample_experiment(changes));
        g_assert_cmpint(spn_count_verdicts(SOLVED(curve), 0, false).verdicts[SPN_GLASS], ==, 4);
    }
}

/* Units of 11 inputs come to rest 0.04 below the theory, from above and from below alike. */
static void test_small_units_are_settled(void)
{
    g_autoptr(SpnCurve) curve = sample_curve(
        sample_experiment("weights=spherical hidden-units=11 inputs=121 temperature=12 "
                          "alpha=96:168:3 protocol=loop sweeps=300 runs=6"));
    int settled = 0;
    for (int step = 1; step < 6; step++)
        settled += spn_count_verdicts(SOLVED(curve), step, false).verdicts[SPN_SETTLED];
    g_assert_cmpint(settled, >=, 28); /* of 30, since one in a hundred fails by chance */
}

/* A hot machine needs far fewer than the default sweeps, and a cold one is settled too. */
static void test_automatic_sweeps_suffice(void)
{
    static const char *const temperatures[] = {"0", "1", "8"};
    for (size_t i = 0; i < G_N_ELEMENTS(temperatures); i++) {
        g_autofree char *changes = g_strconcat("weights=spherical inputs=120 alpha=auto "
                                               "protocol=branches sweeps=auto runs=4 temperature=",
                                               temperatures[i], NULL);
        SpnExperiment other = sample_experiment(changes);
        g_autoptr(SpnCurve) curve = sample_curve(other);
        g_assert_cmpint(spn_verdict_on_curve(SOLVED(curve)).verdict, ==, SPN_SETTLED);
        g_assert_cmpint(curve->experiment.sweeps, <, 500);
        other.runs = 1000;
        other.seed = 7;
        g_assert_true(spn_experiment_resolve(&other, NULL));
        g_assert_cmpint(other.sweeps, ==, curve->experiment.sweeps);
    }
}

/* A student that has seen nothing is right half of the time, whether or not its fields can tie. */
static void test_ties_bias_nothing(void)
{
    static const char *const machines[] = {"hidden-units=9 inputs=198", "hidden-units=1 inputs=4",
                                           "architecture=full inputs=6",
                                           "architecture=parity inputs=12"};
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++) {
        g_autoptr(SpnCurve) curve =
            sample_curve_of("alpha=0 protocol=up sweeps=1000 runs=20", machines[i]);
        g_assert_cmpfloat_with_epsilon(eps_g(curve, 0).mean, 0.5, 4 * eps_g(curve, 0).error);
        g_assert_true(isnan(spn_results_get(curve->results, 0, 0)->eps_t));
    }
}

/* Asked again and again while the runs come in, and under two theories, as in the window. */
static void test_answers_follow_the_runs(void)
{
    g_autoptr(SpnCurve) done = sample_simulated(
        "weights=spherical hidden-units=1 inputs=100 temperature=0.1 alpha=3 sweeps=2 runs=40");
    g_autoptr(SpnCurve) growing = spn_curve_new(&done->experiment);
    double sum = 0;
    for (int run = 0; run < 40; run++) {
        spn_results_copy_run(growing->results, done->results, run);
        sum += spn_results_get(done->results, run, 0)->eps_g;
        g_assert_cmpfloat_with_epsilon(eps_g(growing, 0).mean, sum / (run + 1), 1e-12);
        SpnSolvedCurve curve = solved(growing);
        for (int theories = 0; theories < 2; theories++, curve.reference = NULL) {
            SpnJudgement judgements[40];
            spn_judge_runs(&curve, 0, judgements);
            SpnVerdictCounts anew = {0};
            for (int i = 0; i < 40; i++)
                spn_verdict_counts_add(&anew, judgements[i]);
            const SpnVerdictCounts recalled = spn_count_verdicts(&curve, 0, false);
            g_assert_cmpint(recalled.students, ==, run + 1);
            g_assert_cmpmem(&recalled, sizeof recalled, &anew, sizeof anew);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/verdict/on-a-branch-or-marked", test_on_a_branch_or_marked);
    g_test_add_func("/verdict/few-false-alarms", test_few_false_alarms);
    g_test_add_func("/verdict/each-cause", test_each_cause);
    g_test_add_func("/verdict/trapped-beside-the-teacher", test_trapped_beside_the_teacher);
    g_test_add_func("/verdict/more-sweeps-help-only-the-unsettled",
                    test_more_sweeps_help_only_the_unsettled);
    g_test_add_func("/verdict/a-group-blames-only-those-who-deviate",
                    test_a_group_blames_only_those_who_deviate);
    g_test_add_func("/verdict/thermalisation-spares-the-settled",
                    test_thermalisation_spares_the_settled);
    g_test_add_func("/verdict/automatic-sweeps-suffice", test_automatic_sweeps_suffice);
    g_test_add_func("/verdict/replicas-make-no-glass-of-a-cold-tree",
                    test_replicas_make_no_glass_of_a_cold_tree);
    g_test_add_func("/verdict/memorising-parity-freezes", test_memorising_parity_freezes);
    g_test_add_func("/verdict/small-units-are-settled", test_small_units_are_settled);
    g_test_add_func("/verdict/ties-bias-nothing", test_ties_bias_nothing);
    g_test_add_func("/verdict/answers-follow-the-runs", test_answers_follow_the_runs);
    g_test_add_func("/verdict/large-warm-machine", test_a_large_warm_machine_is_only_slow);
    g_test_add_func("/verdict/follows-the-theory", test_verdicts_follow_the_theory);
    return g_test_run();
}
