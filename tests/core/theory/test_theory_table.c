/* Which theory applies, the comparisons, the cache, cancelling, and the phase diagrams. */
#include "core/base/error.h"
#include "core/theory/phases.h"
#include "tests/core/theory/support.h"

#include <string.h>

static void test_auto(void)
{
    static const SpnTheoryQuery best[] = {
        {{.machine = {SPN_TREE, SPN_BINARY, 9, 0}}, 1, .theory = &spn_replica_theory},
        {{.machine = {SPN_PARITY, SPN_SPHERICAL, 2, 0}}, 0, .theory = &spn_replica_theory},
        {{.machine = {SPN_FULL, SPN_BINARY, 1, 0}}, 1, .theory = &spn_replica_theory},
        {{.machine = {SPN_FULL, SPN_SPHERICAL, INF, 0}}, 0, .theory = &spn_replica_theory},
        {{.machine = {SPN_FULL, SPN_SPHERICAL, INF, 0}}, 0.5, .theory = &spn_replica_theory},
        {{.machine = {SPN_FULL, SPN_BINARY, INF, 0}}, 0, .theory = &spn_replica_theory},
        {{.machine = {SPN_FULL, SPN_SPHERICAL, 3, 0}}, 0, .theory = &spn_replica_theory},
        {{.machine = {SPN_FULL, SPN_SPHERICAL, 11, 0}}, 0, .theory = &spn_replica_theory},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(best); i++) {
        g_autoptr(SpnSolution) solution = solve(&(SpnTheoryQuery){
            {.machine = best[i].task.machine}, best[i].temperature, .theory = &spn_best_theory});
        const SpnSolutionInfo *info = spn_solution_info(solution);
        g_assert_true(info->query.theory == best[i].theory);
        g_assert_true(spn_machine_equal(&info->query.task.machine, &best[i].task.machine));
        g_assert_true(info->valid);
    }
}

static void test_refusals(void)
{
    static const struct {
        SpnTheoryQuery query;
        const char *reason;
    } refusals[] = {
        {{{.machine = {SPN_TREE, SPN_BINARY, 4, 0}}, 1, .theory = &spn_best_theory}, "3 or 5"},
        {{{.machine = {SPN_FULL, SPN_BINARY, 100, 0}}, 1, .theory = &spn_best_theory},
         "expansion and small-alpha"},
        {{{.machine = {SPN_PARITY, SPN_BINARY, INF, 0}}, 1, .theory = &spn_best_theory}, "K = inf"},
        {{{.machine = {SPN_TREE, SPN_BINARY, 0, 0}}, 1, .theory = &spn_best_theory}, "1 to 1001"},
        {{{.machine = {SPN_TREE, SPN_BINARY, 1003, 0}}, 1, .theory = &spn_best_theory},
         "1 to 1001"},
        {{{.machine = {SPN_TREE, SPN_BINARY, 3, 0}}, NAN, .theory = &spn_best_theory}, "T must"},
        {{{.machine = {SPN_TREE, SPN_BINARY, 3, 0}}, 0, .theory = &spn_high_t_theory},
         "T above 0; these apply: auto, replica, annealed"},
        {{{.machine = {SPN_TREE, SPN_BINARY, 3, 0}}, 1, .theory = &spn_expansion_theory},
         "fully connected"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(spn_theory_choose(&refusals[i].query, NULL));
        g_assert_null(spn_phases_solve(&refusals[i].query, NULL, NULL, NULL));
        g_assert_null(spn_theory_solve(&refusals[i].query, NULL, NULL, &error));
        g_assert_error(error, SPN_ERROR, SPN_ERROR_INPUT);
        g_assert_nonnull(strstr(error->message, refusals[i].reason));
    }
}

static void assert_comparisons(SpnMachine machine, double temperature, const SpnTheory *theory,
                               const char *expected)
{
    g_autoptr(GString) found = g_string_new("");
    for (int row = 0; spn_comparisons[row]; row++) {
        SpnTheoryQuery other;
        if (spn_theory_compare(
                &(SpnTheoryQuery){{.machine = machine}, temperature, .theory = theory}, row,
                &other)) {
            g_assert_true(spn_theory_choose(&other, NULL));
            g_string_append_printf(found, "%s ", ((const SpnChoice *)spn_comparisons[row])->name);
        }
    }
    g_assert_cmpstr(found->str, ==, expected);
}

static void test_comparisons(void)
{
    assert_comparisons((SpnMachine){SPN_TREE, SPN_BINARY, 9, 0}, 1, &spn_best_theory,
                       "annealed high-t large-k perceptron ");
    assert_comparisons((SpnMachine){SPN_PARITY, SPN_BINARY, 1, 0}, 0, &spn_best_theory,
                       "annealed ");
    assert_comparisons((SpnMachine){SPN_FULL, SPN_BINARY, 100, 0}, 1, &spn_expansion_theory,
                       "small-alpha large-k perceptron ");
}

static void test_cache_changes_nothing(void)
{
    SpnTheoryQuery query = {
        {.machine = {SPN_FULL, SPN_BINARY, 5, 0}}, 2, .theory = &spn_best_theory};
    g_autoptr(SpnSolution) fresh = spn_theory_solve(&query, NULL, NULL, NULL);
    SpnTheoryCache *cache = spn_theory_cache_new();
    SpnTheoryQuery other = {{.machine = query.task.machine}, 7, .theory = &spn_high_t_theory};
    spn_solution_unref(spn_theory_solve(&other, cache, NULL, NULL));
    g_autoptr(SpnSolution) cached = spn_theory_solve(&query, cache, NULL, NULL);
    spn_theory_cache_free(cache); /* solutions outlive it */
    g_assert_cmpfloat(only_state(cached, 3, SPN_STABLE).eps_g, ==,
                      only_state(fresh, 3, SPN_STABLE).eps_g);
}

static void test_cancelling(void)
{
    SpnCancel cancel = {0};
    spn_cancel_raise(&cancel);
    for (int machine = 0; machine < 6; machine++) {
        SpnTheoryQuery query = {
            {.machine = {machine / 2, machine % 2, 3, 0}}, 1, .theory = &spn_best_theory};
        g_autoptr(GError) error = NULL;
        g_assert_null(spn_theory_solve(&query, NULL, &cancel, &error));
        g_assert_error(error, SPN_ERROR, SPN_ERROR_CANCELLED);
        g_clear_error(&error);
        g_assert_null(spn_phases_solve(&query, NULL, &cancel, &error));
        g_assert_error(error, SPN_ERROR, SPN_ERROR_CANCELLED);
    }
}

static void check_row(const SpnPhases *phases, const SpnPhaseRow *row)
{
    g_autoptr(SpnSolution) solution = solve(
        &(SpnTheoryQuery){phases->query.task, row->temperature, .theory = phases->query.theory});
    for (int i = 0; i < SPN_TRANSITION_COUNT; i++) {
        g_assert_true(isnan(row->transitions[i]) == isnan(transition(solution, i)));
        if (!isnan(row->transitions[i]))
            g_assert_cmpfloat_with_epsilon(row->transitions[i] / transition(solution, i), 1, 1e-4);
    }
}

static void test_phase_diagram_of_large_tree(void)
{
    SpnTheoryQuery query = {
        {.machine = {SPN_TREE, SPN_BINARY, INF, 0}}, 1, .theory = &spn_best_theory};
    g_autoptr(SpnPhases) phases = spn_phases_solve(&query, NULL, NULL, NULL);
    const SpnPhaseRow *rows = phases->rows, *end = rows;
    g_assert_cmpfloat(rows[0].temperature, ==, 0);
    g_assert_cmpfloat(rows[phases->row_count - 1].temperature, ==, 1.5);
    for (int i = 1; i < phases->row_count; i++) {
        g_assert_cmpfloat(rows[i].temperature, >, rows[i - 1].temperature);
        g_assert_cmpfloat(rows[i].transitions[SPN_ALPHA_C], <, rows[i].transitions[SPN_ALPHA_S]);
        if (!isnan(rows[i].transitions[SPN_ALPHA_ZERO_ENTROPY]))
            end = &rows[i];
    }
    g_assert_cmpfloat(end->transitions[SPN_ALPHA_ZERO_ENTROPY], ==, end->transitions[SPN_ALPHA_S]);
    g_assert_cmpfloat_with_epsilon(end->temperature, 0.642, 0.001);
    g_assert_cmpfloat_with_epsilon(end->transitions[SPN_ALPHA_S], 2.690, 0.002);
    check_row(phases, end);

    query.temperature = 0.2;
    query.task.machine.inputs = 99;
    g_assert_cmpfloat(spn_phases_query(&query).temperature, ==, phases->query.temperature);
    query.temperature = 2;
    g_assert_cmpfloat(spn_phases_query(&query).temperature, >, 2);
}

static void test_phase_diagrams_match_the_curves(void)
{
    static const SpnMachine machines[] = {
        {SPN_TREE, SPN_BINARY, 3, 0},      {SPN_PARITY, SPN_BINARY, 2, 0},
        {SPN_PARITY, SPN_SPHERICAL, 2, 0}, {SPN_PARITY, SPN_SPHERICAL, 8, 0},
        {SPN_FULL, SPN_BINARY, 5, 0},      {SPN_FULL, SPN_SPHERICAL, INF, 0}};
    for (size_t m = 0; m < G_N_ELEMENTS(machines); m++) {
        g_autoptr(SpnPhases) phases = spn_phases_solve(
            &(SpnTheoryQuery){{.machine = machines[m]}, 0, .theory = &spn_best_theory}, NULL, NULL,
            NULL);
        g_assert_cmpint(phases->row_count, >, 30);
        for (int i = 0; i < phases->row_count; i += 20)
            check_row(phases, &phases->rows[i]);
    }
    SpnTheoryQuery smooth = {
        {.machine = {SPN_TREE, SPN_SPHERICAL, 3, 0}}, 1, .theory = &spn_best_theory};
    g_autoptr(SpnPhases) none = spn_phases_solve(&smooth, NULL, NULL, NULL);
    g_assert_cmpint(none->row_count, ==, 0);
}

int main(int argc, char **argv)
{
    theory_test_init(&argc, &argv);
    g_test_add_func("/theory/table/auto", test_auto);
    g_test_add_func("/theory/table/refusals", test_refusals);
    g_test_add_func("/theory/table/comparisons", test_comparisons);
    g_test_add_func("/theory/table/cache", test_cache_changes_nothing);
    g_test_add_func("/theory/table/cancelling", test_cancelling);
    g_test_add_func("/theory/phases/large-tree", test_phase_diagram_of_large_tree);
    g_test_add_func("/theory/phases/match-the-curves", test_phase_diagrams_match_the_curves);
    return theory_test_run();
}
