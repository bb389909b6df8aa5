#include "tests/core/experiment/solved.h"

static SpnSolutionCache *the_cache(void)
{
    static SpnSolutionCache *solutions;
    return solutions = solutions ? solutions : spn_solution_cache_new();
}

SpnSolutionCache *solutions_for(const SpnSession *session)
{
    g_assert_true(spn_solution_cache_solve(the_cache(), session, NULL));
    return the_cache();
}

static void provide(const SpnCurve *curve, SpnView view)
{
    g_autoptr(SpnSession) session = spn_session_new();
    g_ptr_array_add(session->curves, spn_curve_copy(curve));
    session->display.panels.views[0] = view;
    solutions_for(session);
}

SpnSolvedCurve solved(const SpnCurve *curve)
{
    provide(curve, SPN_VIEW_EPS_G);
    return spn_solved_curve(the_cache(), curve, NULL);
}

void solve_phases(const SpnCurve *curve)
{
    provide(curve, SPN_VIEW_PHASE);
}

int count_comparisons(SpnSolvedCurve curve)
{
    int count = 0;
    while (curve.comparisons[count])
        count++;
    return count;
}

char *csv_of(const SpnSession *session, SpnTable table)
{
    return spn_session_to_csv(session, solutions_for(session), table);
}

SpnState state_of(const SpnCurve *curve, SpnStability stability, double alpha)
{
    SpnState states[SPN_MAX_STATES];
    int count = spn_solution_solve_states(solved(curve).solution, alpha, states);
    for (int i = 0; i < count; i++)
        if (states[i].stability == stability)
            return states[i];
    g_assert_not_reached();
}

SpnSummary summary_of(const SpnCurve *curve, int step, SpnQuantity quantity)
{
    return spn_results_summarise(curve->results, step, quantity, SPN_ALL_RUNS);
}
