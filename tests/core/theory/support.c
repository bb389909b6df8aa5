#include "tests/core/theory/support.h"

static SpnTheoryCache *cache;

void theory_test_init(int *argc, char ***argv)
{
    g_test_init(argc, argv, NULL);
    cache = spn_theory_cache_new();
}

int theory_test_run(void)
{
    int status = g_test_run();
    spn_theory_cache_free(cache);
    return status;
}

void describe(const SpnTheoryQuery *query)
{
    static const char *const architectures[] = {"tree", "full", "parity"};
    g_test_message("%s %s K = %d, T = %.17g, %s", architectures[query->task.machine.architecture],
                   query->task.machine.weights == SPN_BINARY ? "binary" : "spherical",
                   query->task.machine.hidden_units, query->temperature,
                   query->theory->choice.name);
}

SpnSolution *solve(const SpnTheoryQuery *query)
{
    g_autoptr(GError) error = NULL;
    describe(query);
    SpnSolution *solution = spn_theory_solve(query, cache, NULL, &error);
    g_assert_no_error(error);
    return solution;
}

SpnState only_state(const SpnSolution *solution, double alpha, SpnStability stability)
{
    SpnState states[SPN_MAX_STATES], found = {0};
    int count = spn_solution_solve_states(solution, alpha, states), matches = 0;
    for (int i = 0; i < count; i++) {
        if (states[i].stability == stability) {
            found = states[i];
            matches++;
        }
    }
    g_assert_cmpint(matches, ==, 1);
    return found;
}

SpnState branch_state(const SpnSolution *solution, double alpha, SpnBranch branch)
{
    SpnState states[SPN_MAX_STATES];
    int count = spn_solution_solve_states(solution, alpha, states);
    for (int i = 0; i < count; i++)
        if (states[i].branch == branch)
            return states[i];
    g_error("no %s state at alpha = %g", spn_branch_name(branch), alpha);
}

double transition(const SpnSolution *solution, SpnTransition which)
{
    return spn_solution_info(solution)->transitions[which];
}
