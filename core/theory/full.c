#include "core/theory/full.h"

struct SpnTheoryCache {
    int unused;
};

SpnTheoryCache *spn_theory_cache_new(void)
{
    return g_new0(SpnTheoryCache, 1);
}

void spn_theory_cache_free(SpnTheoryCache *cache)
{
    g_free(cache);
}

bool spn_solve_full(const SpnProblem *problem, G_GNUC_UNUSED const SpnBath *bath,
                    SpnSolution *solution)
{
    SpnProblem large = *problem;
    large.machine.hidden_units = SPN_K_INFINITE;
    bool solved = spn_annealed_theory.solve(&large, solution);
    solution->info.caveat = "This is the curve for K = ∞.";
    return solved;
}
