/* The replica theory as a row of the table: which solver serves a machine, and where its replica
 * symmetry is broken. The replica free energy itself is in replica.c. */
#include "core/theory/full/replica/solve.h"
#include "core/theory/full/zero_temperature/solve.h"
#include "core/theory/theories/gardner.h"
#include "core/theory/theories/replica.h"

static bool is_finite_and_full(const SpnMachine *machine)
{
    return machine->architecture == SPN_FULL && machine->hidden_units != SPN_K_INFINITE;
}

/* Whether a fully connected committee is solved without the effective perceptron. */
static bool is_integrated(const SpnProblem *problem)
{
    return problem->temperature == 0 && problem->machine.weights == SPN_SPHERICAL &&
           problem->machine.hidden_units <= SPN_MAX_INTEGRATED_K;
}

bool spn_solve_replica_symmetric(const SpnProblem *problem, SpnSolution *solution)
{
    const double nishimori = spn_nishimori_temperature(problem->noise);
    solution->info.has_bayes = fabs(problem->temperature - nishimori) <= 1e-3 * nishimori;
    if (is_finite_and_full(&problem->machine))
        return is_integrated(problem)
                   ? spn_solve_full_zero_temperature(problem, solution)
                   : spn_solve_full_replica(
                         problem, problem->temperature < SPN_COLD ? 0 : problem->temperature,
                         solution);

    return spn_solve_replica_one_overlap(problem, solution);
}

/* At T = 0 a spherical parity machine can fit the examples as if their labels were random, up to
 * its Gardner capacity. With two units that takes broken replica symmetry once R = 0 is unstable.
 */
static void add_memorising(int units, SpnSolution *solution)
{
    double *transitions = solution->info.transitions;
    double capacity = transitions[SPN_ALPHA_CAPACITY] = spn_parity_capacity(units);
    if (units == 2) {
        SpnTheoryPoint point = {
            .eps_g = 0.5, .q = NAN, .eps_bayes = 0.5, .entropic_term = NAN, .energetic_term = NAN};
        spn_branches_add_flat(solution->branches, SPN_BRANCH_MEMORISING, true, &point,
                              transitions[SPN_ALPHA_ONSET], capacity);
    } else {
        spn_branch_invalidate(solution->branches->pdata[0], capacity, INFINITY);
        solution->invalid_caveat = "Past its capacity the machine can no longer memorise, so the "
                                   "theory of the unlearned state is wrong there.";
    }
}

/* alpha_c of the same machine at the Nishimori temperature of `noise`. NAN if cancelled. */
static double nishimori_alpha_c(const SpnProblem *problem, double noise)
{
    SpnProblem posterior = *problem;
    posterior.noise = noise;
    posterior.temperature = spn_nishimori_temperature(noise);
    posterior.outline = true;
    g_autoptr(SpnSolution) solution = spn_solution_new();
    return spn_solve_replica_symmetric(&posterior, solution)
               ? solution->info.transitions[SPN_ALPHA_C]
               : NAN;
}

static bool is_nishimori(const SpnProblem *problem, const SpnSolution *solution)
{
    return solution->info.has_bayes || problem->temperature < SPN_COLD;
}

/* At the Nishimori temperature the replicon is also the mode along q = R. So every minimum passes
 * the de Almeida-Thouless test, and every maximum fails it, as it does at lower T. */
static void check_replica_symmetry(const SpnProblem *problem, SpnSolution *solution)
{
    /* The replicon of the fully connected committee is too rough to be read that close to it. */
    const double odds = problem->noise / (1 - problem->noise);
    const bool nishimori =
        is_nishimori(problem, solution) || (is_finite_and_full(&problem->machine) &&
                                            fabs(exp(-1 / problem->temperature) - odds) < 0.01);
    const bool cold =
        nishimori || problem->temperature <= spn_nishimori_temperature(problem->noise);
    for (guint i = 0; i < solution->branches->len; i++) {
        SpnSolvedBranch *branch = solution->branches->pdata[i];
        if (!nishimori)
            spn_branch_check_replicon(branch, &solution->info);
        if (cold && !branch->minimum)
            spn_branch_invalidate(branch, -INFINITY, INFINITY);
    }
}

/* At the Nishimori temperature and its alpha_c, the poor state has zero entropy and the teacher's
 * energy. It is frozen at every lower T, so alpha_c keeps that value. */
static void check_freezing(const SpnProblem *problem, SpnSolution *solution)
{
    if (problem->temperature < spn_nishimori_temperature(problem->noise)) {
        spn_solution_move_alpha_c(solution, nishimori_alpha_c(problem, problem->noise));
        solution->exact_alpha_c = true;
    }
    solution->info.transitions[SPN_ALPHA_ZERO_ENTROPY] = spn_solution_check_entropy(solution);
    if (is_finite_and_full(&problem->machine))
        spn_full_replica_add_glass(problem, solution);
    else
        spn_solve_glass(spn_replica_problem(solution), problem->cancel, solution);
    solution->invalid_caveat =
        "Where a state is marked not valid, replica symmetry is broken. The theory then gives the "
        "best that a poor student can do in a glass, and Metropolis stops above it.";
}

/* With three or more spherical units of parity, R = q = 0 turns into a glass by a jump, which the
 * replicon does not see. To that state the labels are random, and a student planted in it is a
 * teacher of noise 1/(1 + exp(beta)): the glass begins at that teacher's alpha_c. The barrier leads
 * out of the state, and falls with it. */
static void check_parity_glass(const SpnProblem *problem, SpnSolution *solution)
{
    const double glass = is_nishimori(problem, solution)
                             ? solution->info.transitions[SPN_ALPHA_C]
                             : nishimori_alpha_c(problem, 1 / (1 + exp(1 / problem->temperature)));
    for (guint i = 0; i < solution->branches->len && !isnan(glass); i++) {
        SpnSolvedBranch *branch = solution->branches->pdata[i];
        if (branch->kind != SPN_BRANCH_LEARNING)
            spn_branch_invalidate(branch, glass, INFINITY);
    }
}

/* Below the Nishimori temperature the specialised state of a spherical committee can be a glass,
 * whose free energy is unknown. It may then win from the alpha_c of the Nishimori temperature on.
 */
static void check_specialised_glass(const SpnProblem *problem, SpnSolution *solution)
{
    const GPtrArray *branches = solution->branches;
    const double alpha_c = solution->info.transitions[SPN_ALPHA_C];
    if (problem->temperature < spn_nishimori_temperature(problem->noise) &&
        (isnan(alpha_c) || !spn_branch_is_valid(branches->pdata[branches->len - 1], alpha_c)))
        spn_branch_invalidate(branches->pdata[0],
                              fmin(nishimori_alpha_c(problem, problem->noise), alpha_c), INFINITY);
}

static bool solve(const SpnProblem *problem, SpnSolution *solution)
{
    const SpnMachine *machine = &problem->machine;
    SpnSolutionInfo *info = &solution->info;
    const bool memorises =
        spn_labels_are_random(problem->noise) || (problem->noise > 0 && problem->temperature == 0);
    if (memorises)
        spn_solve_gardner(problem, solution);
    else if (!spn_solve_replica_symmetric(problem, solution))
        return false;

    const bool one_unit = problem->examples == SPN_ONE_UNIT_EXAMPLES;
    if ((spn_machine_is_tree_committee(machine) && machine->hidden_units != SPN_K_INFINITE) ||
        (is_finite_and_full(machine) && !is_integrated(problem)))
        info->title = "replica theory (effective perceptron)";
    if (one_unit)
        info->title = "replica theory (unit by unit)";
    solution->invalid_caveat = "Where a state is marked not valid, replica symmetry is broken: the "
                               "students form a glass, which this theory does not describe.";
    const bool parity = machine->architecture == SPN_PARITY && !one_unit;
    if (memorises) {
        if (parity && machine->weights == SPN_SPHERICAL && machine->hidden_units > 2 &&
            problem->temperature >= SPN_COLD)
            check_parity_glass(problem, solution);
        return true;
    }
    if (!is_finite_and_full(machine) &&
        problem->temperature < spn_nishimori_temperature(problem->noise))
        solution->landscape = spn_replica_landscape;
    check_replica_symmetry(problem, solution);
    if (machine->weights == SPN_BINARY)
        check_freezing(problem, solution);
    else if (machine->architecture == SPN_FULL)
        check_specialised_glass(problem, solution);
    else if (parity && problem->temperature == 0)
        add_memorising(machine->hidden_units, solution);
    else if (parity && machine->hidden_units > 2)
        check_parity_glass(problem, solution);
    return true;
}

static const char *source(const SpnMachine *machine)
{
    if (machine->architecture == SPN_PARITY)
        return "Hansel, Mato and Meunier (1992), extended to any K and T";
    if (machine->architecture == SPN_FULL)
        return "the method of Schwarze and Hertz (1993), applied to the fully connected committee";
    if (machine->hidden_units == 1)
        return "Györgyi and Tishby (1990); Seung, Sompolinsky and Tishby (1992)";
    return machine->hidden_units == SPN_K_INFINITE
               ? "Schwarze and Hertz (1993), section 2"
               : "Schwarze and Hertz (1993), section 2, extended to finite K";
}

const SpnTheory spn_replica_theory = {{"replica", "Replica"},
                                      "replica theory",
                                      source,
                                      .solve = solve,
                                      .covers = SPN_COVERS_NOISE | SPN_COVERS_RANDOM_LABELS |
                                                SPN_COVERS_ONE_UNIT,
                                      .has_q = true};
