/* The state evolution of message passing. Its fixed points are the replica-symmetric states at the
 * Nishimori temperature, and it stays in the poorest for as long as that exists. */
#include "core/theory/theories/replica.h"

#include "core/theory/full/zero_temperature/solve.h"

#include <math.h>

static void follow_poorest(SpnSolution *solution)
{
    double reached = 0;
    for (guint i = 0; i < solution->branches->len; i++) {
        SpnSolvedBranch *branch = solution->branches->pdata[i];
        branch->stable_from = branch->stable_to = INFINITY;
        if (branch->minimum && spn_branch_end(branch) > reached) {
            branch->stable_from = reached;
            reached = spn_branch_end(branch);
        }
        branch->has_training_error = false;
    }
}

static bool solve(const SpnProblem *problem, SpnSolution *solution)
{
    SpnProblem posterior = *problem;
    posterior.temperature = spn_nishimori_temperature(problem->noise);
    if (!(problem->examples == SPN_RANDOM_EXAMPLES ? spn_solve_replica_symmetric
                                                   : spn_solve_queries)(&posterior, solution))
        return false;
    follow_poorest(solution);
    solution->info.has_bayes = true;
    return true;
}

/* Only these posteriors of the fully connected committee are solved without approximation. */
static const char *lacks(const SpnMachine *machine, double temperature)
{
    const bool few = machine->hidden_units <= SPN_MAX_INTEGRATED_K;
    const bool solved = machine->architecture != SPN_FULL ||
                        ((few || machine->hidden_units == SPN_K_INFINITE) &&
                         machine->weights == SPN_SPHERICAL && temperature == 0);
    return solved ? NULL : "T = 0, spherical weights and K up to 9 or inf when fully connected";
}

static const char *source(const SpnMachine *machine)
{
    return spn_machine_is_perceptron(machine)
               ? "Barbier, Krzakala, Macris, Miolane and Zdeborová (2019)"
               : "the method of Aubin and others (2018)";
}

const SpnTheory spn_state_evolution_theory = {{"state-evolution", "State evolution"},
                                              "state evolution",
                                              source,
                                              lacks,
                                              solve,
                                              SPN_POSTERIOR,
                                              .covers = SPN_COVERS_NOISE | SPN_COVERS_FILTERS,
                                              .has_q = true};
