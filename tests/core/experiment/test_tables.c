/* One battery for each table, over all of its rows. That of the views is ui/views/test_any_session.
 */
#include "core/experiment/family.h"
#include "core/experiment/rules.h"
#include "core/experiment/schedule.h"
#include "core/io/session_json.h"
#include "core/learners/table.h"
#include "core/model/weights.h"
#include "tests/core/experiment/samples.h"

#include <malloc.h>
#include <math.h>
#include <string.h>

static SpnExperiment experiment_for(const SpnLearner *learner, int machine)
{
    SpnExperiment experiment = sample_experiment("inputs=33 alpha=1:6:3");
    experiment.machine.architecture = machine / 2;
    experiment.machine.weights = machine % 2;
    experiment.learner = learner;
    return experiment;
}

static void test_learner_is_the_same_on_any_threads(const void *learner)
{
    int machines = 0;
    for (int machine = 0; machine < 6; machine++) {
        const SpnExperiment experiment = experiment_for(learner, machine);
        if (!spn_experiment_validate(&experiment, NULL))
            continue;
        g_autoptr(SpnSession) one = spn_session_new();
        g_autoptr(SpnSession) three = spn_session_new();
        g_ptr_array_add(one->curves, spn_curve_new(&experiment));
        g_ptr_array_add(three->curves, spn_curve_new(&experiment));
        sample_simulate(spn_session_current(one), 1, SPN_ALL_SHARDS);
        sample_simulate(spn_session_current(three), 3, SPN_ALL_SHARDS);
        assert_same_session(one, three);

        const SpnResults *results = spn_session_current(one)->results;
        for (SpnQuantity quantity = 0; quantity < SPN_QUANTITY_COUNT; quantity++) {
            const double value = spn_results_get(results, 0, 2)->values[quantity];
            const SpnQuantityRow *row = &spn_quantities[quantity];
            g_assert_true(isnan(value) ? row->kind == SPN_OPTIONAL ||
                                             (quantity == SPN_EPS_T &&
                                              experiment.learner->learning == SPN_POSTERIOR)
                                       : value >= row->min && value <= row->max);
        }
        g_assert_cmpint(experiment.learner->solves, ==,
                        !isnan(spn_results_get(results, 0, 2)->passes));
        machines++;
    }
    g_assert_cmpint(machines, >, 0);
}

/* After a single sweep, eps_t is that of the final weights. */
static void test_learner_counts_its_errors(const void *row)
{
    enum { COUNT = 300 };
    const SpnLearner *learner = row;
    const SpnMachine machine = {SPN_TREE, SPN_SPHERICAL, 3, 33};
    const SpnKey key = {5, 0};
    int32_t teacher[33], student[33];
    SpnStream stream = spn_stream(key, SPN_STREAM_START, 0);
    spn_weights_draw(&machine, &stream, teacher, NULL);
    spn_weights_draw(&machine, &stream, student, NULL);
    SpnExamples examples =
        spn_examples_make(&(SpnTask){machine, 0.1, 0}, spn_kernel_choose(0), key, teacher, COUNT);
    spn_examples_require(&examples, COUNT, NULL);

    SpnMeasurement result = spn_measurement_blank();
    SpnProbe probe = {&machine,
                      spn_meter_new(&machine, spn_kernel_choose(0), key, student, teacher),
                      .measurement = &result};
    void *self = learner->make(&examples, student, COUNT);
    if (learner->place)
        g_assert_true(learner->place(self, SPN_START_RANDOM, NULL));
    g_assert_true(learner->train(
        self, &(SpnTraining){.examples = COUNT, .sweeps = 1, .temperature = 1}, &probe));
    g_assert_cmpint(probe.samples, >, 0);
    if (learner->learning == SPN_POSTERIOR)
        g_assert_true(isnan(result.eps_t));
    else
        g_assert_cmpfloat_with_epsilon(
            result.eps_t * COUNT, spn_examples_count_errors(&examples, student, COUNT, NULL), 1e-9);

    SpnCancel cancel = {true};
    probe.cancel = &cancel;
    g_assert_false(
        learner->train(self, &(SpnTraining){.examples = COUNT, .sweeps = SPN_MAX_SWEEPS}, &probe));
    learner->free(self);
    spn_meter_free(probe.meter);
    spn_examples_clear(&examples);
}

static double allocated(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

static void test_learner_keeps_to_its_memory(const void *learner)
{
    const SpnChainSetup setup = {
        {.machine = {SPN_TREE, SPN_SPHERICAL, 3, 999}}, learner, 1, 0, 20000};
    const double before = allocated();
    g_autoptr(SpnChain) chain = spn_chain_new(&setup, NULL);
    SpnMeasurement result;
    spn_chain_start(chain, SPN_START_RANDOM, 0);
    g_assert_true(spn_chain_train(chain, &(SpnTraining){.examples = setup.capacity, .sweeps = 2},
                                  NULL, &result));
    g_assert_cmpfloat(allocated() - before, <, 1.05 * spn_chain_memory(&setup));
}

static void test_theory_refuses_what_it_does_not_cover(const void *row)
{
    const SpnTheory *theory = row;
    int machines = 0;
    for (int machine = 0; machine < 6; machine++) {
        const SpnTheoryQuery plain = {
            {.machine = {machine / 2, machine % 2, 3, 0}}, 2, theory, theory->describes};
        if (!spn_theory_choose(&plain, NULL))
            continue;
        SpnTheoryQuery noisy = plain, asking = plain;
        noisy.task.noise = 0.1;
        asking.task.examples = SPN_COMMITTEE_EXAMPLES;
        g_assert_true(!spn_theory_choose(&noisy, NULL) || theory->covers & SPN_COVERS_NOISE);
        g_assert_true(!spn_theory_choose(&asking, NULL) || theory->covers & SPN_COVERS_FILTERS);

        g_autoptr(SpnSolution) solution = spn_theory_solve(&plain, NULL, NULL, NULL);
        g_assert_true(spn_solution_info(solution)->query.theory == theory);
        g_assert_cmpfloat(spn_solution_stable_error(solution, 5), <=,
                          spn_solution_stable_error(solution, 1));
        /* A theory that takes noise or queries must give another curve for them. */
        for (const SpnTheoryQuery *const *other = (const SpnTheoryQuery *[]){&noisy, &asking, NULL};
             *other; other++) {
            g_autoptr(SpnSolution) changed = spn_theory_solve(*other, NULL, NULL, NULL);
            const double error = spn_solution_stable_error(solution, 0.5);
            g_assert_true(!changed || error == 0.5 ||
                          fabs(spn_solution_stable_error(changed, 0.5) - error) > 1e-4);
        }
        machines++;
    }
    g_assert_cmpint(machines, >, 0);
}

static void test_quantity_is_saved_and_tabled(const void *row)
{
    const SpnQuantityRow *quantity = row;
    g_autoptr(SpnSession) session = sample_empty_session("runs=1");
    SpnMeasurement measurement = spn_measurement_blank();
    measurement.values[quantity - spn_quantities] = measurement.escaped = 1;
    spn_results_append(spn_session_current(session)->results, 0, &measurement, NULL);

    char *json = spn_session_to_json(session, SPN_WITH_RUNS);
    g_autoptr(GBytes) text = g_bytes_new_take(json, strlen(json));
    g_autoptr(SpnSession) reopened = spn_session_from_json(text, false, NULL);
    g_assert_cmpfloat(spn_results_get(spn_session_current(reopened)->results, 0, 0)
                          ->values[quantity - spn_quantities],
                      ==, 1);

    for (SpnTable table = SPN_TABLE_MEANS; table <= SPN_TABLE_RUNS; table++) {
        g_autofree char *csv = csv_of(session, table);
        g_auto(GStrv) lines = g_strsplit(csv, "\n", -1);
        g_auto(GStrv) names = g_strsplit(lines[0], ",", -1);
        g_auto(GStrv) cells = g_strsplit(lines[1], ",", -1);
        g_assert_cmpuint(g_strv_length(names), ==, g_strv_length(cells));
        int column = 0;
        while (names[column] && !g_str_equal(names[column], quantity->key))
            column++;
        g_assert_cmpstr(cells[column], ==, "1");
    }
}

static void test_axis_is_swept(const void *row)
{
    const SpnSweptAxis *axis = row;
    g_autofree char *changes = g_strdup_printf("alpha=2 %s=1:3:3 protocol=up", axis->parameter);
    g_autoptr(SpnSession) session = sample_session(changes);
    const SpnExperiment *experiment = &spn_session_current(session)->experiment;
    g_assert_true(spn_schedule_axis(experiment) == axis);
    for (int index = 0; index < 3; index++) {
        SpnStep step = spn_schedule_step(experiment, index);
        g_assert_cmpfloat(step.x, ==, index + 1);
        g_assert_cmpfloat(G_STRUCT_MEMBER(double, &step.at, axis->value), ==, step.x);
    }
}

static void test_view_row(const void *row)
{
    const SpnViewRow *view = row;
    for (const SpnViewRow *other = spn_views; other < view; other++) {
        g_assert_cmpstr(other->choice.name, !=, view->choice.name);
        g_assert_cmpstr(other->key, !=, view->key);
    }
    SpnDisplay display = spn_display_default();
    g_assert_true(spn_parameter_parse(spn_parameter_find(spn_display_parameters, "view"), &display,
                                      view->choice.name, NULL));
    g_assert_cmpuint(spn_display_traits(&display), ==, view->traits);
}

/* A parameter without a role would be missed by every comparison. */
static void test_any_change_is_a_difference(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    const SpnExperiment base = sample_experiment("");
    for (const SpnParameter *parameter = spn_experiment_parameters; parameter->name; parameter++) {
        SpnExperiment other = base;
        for (int tries = 0; tries < 1000 && spn_experiment_same(&base, &other, SPN_EVERYTHING);
             tries++) {
            g_autofree char *value = sample_value(parameter, random);
            spn_parameter_parse(parameter, &other, value, NULL);
        }
        g_assert_true(spn_experiment_difference(&base, &other, parameter->role) == parameter);
        g_assert_true(spn_experiment_same(&base, &other, SPN_EVERYTHING & ~parameter->role));
        g_assert_true(spn_family_has(&base, parameter->name, &other));
    }
}

static void test_cache_finds_by_question(void)
{
    g_autoptr(SpnSession) session = sample_empty_session("");
    g_autoptr(SpnSolutionCache) solutions = spn_solution_cache_new();
    session->display.panels.views[0] = SPN_VIEW_PHASE;
    spn_solution_cache_solve(solutions, session, NULL);
    static const struct {
        const char *changes;
        bool curves, phases;
    } cases[] = {
        {"inputs=33 sweeps=7 seed=4", true, true}, {"temperature=0.9", false, true},
        {"compare=annealed", false, true},         {"temperature=9", false, false},
        {"hidden-units=5", false, false},          {"approximation=annealed", false, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const SpnExperiment other = sample_experiment(cases[i].changes);
        g_assert_cmpint(!!spn_solution_cache_find(solutions, &other, SPN_NEED_CURVES), ==,
                        cases[i].curves);
        g_assert_cmpint(!!spn_solution_cache_find(solutions, &other, SPN_NEED_PHASES), ==,
                        cases[i].phases);
    }
}

static void add(const char *table, const char *name, const char *claim, const void *row,
                GTestDataFunc test)
{
    g_autofree char *path = g_strjoin("/", "", table, name, claim, NULL);
    g_test_add_data_func(path, row, test);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const void *const *row = spn_learners; *row; row++) {
        const char *name = ((const SpnChoice *)*row)->name;
        add("learners", name, "same-on-any-threads", *row, test_learner_is_the_same_on_any_threads);
        add("learners", name, "counts-its-errors-and-cancels", *row,
            test_learner_counts_its_errors);
        add("learners", name, "keeps-to-its-memory", *row, test_learner_keeps_to_its_memory);
    }
    for (const void *const *row = spn_theories + 1; *row; row++)
        add("theories", ((const SpnChoice *)*row)->name, "refuses-the-rest", *row,
            test_theory_refuses_what_it_does_not_cover);
    for (const SpnQuantityRow *row = spn_quantities; row < spn_quantities + SPN_QUANTITY_COUNT;
         row++)
        add("quantities", row->key, "saved-and-tabled", row, test_quantity_is_saved_and_tabled);
    for (const SpnSweptAxis *row = spn_swept_axes; row->parameter; row++)
        add("axes", row->key, "swept", row, test_axis_is_swept);
    for (const SpnViewRow *row = spn_views; row < spn_views + SPN_VIEW_COUNT; row++)
        add("views", row->choice.name, "has-its-own-name-and-key", row, test_view_row);
    g_test_add_func("/parameters/any-change-is-a-difference", test_any_change_is_a_difference);
    g_test_add_func("/solution-cache/finds-by-question", test_cache_finds_by_question);
    return g_test_run();
}
