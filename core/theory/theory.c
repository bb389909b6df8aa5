#include "core/theory/theory.h"

#include "core/base/error.h"
#include "core/theory/solver/solver.h"

#include <math.h>

typedef struct {
    SpnChoice choice;
    int hidden_units;
} OtherMachine;

static const OtherMachine large_k = {{"large-k", "Infinite K"}, SPN_K_INFINITE};
static const OtherMachine perceptron = {{"perceptron", "Perceptron"}, 1};

const SpnTheory spn_best_theory = {.choice = {"auto", "Best available"}};

#define THEORY(name) &spn_##name##_theory,
const void *const spn_theories[] = {&spn_best_theory,
#include "core/theory/theories.def"
                                    NULL};

const void *const spn_comparisons[] = {
#include "core/theory/theories.def"
    &large_k, &perceptron, NULL};

enum { THEORY_COUNT = G_N_ELEMENTS(spn_theories) - 2 };

static SpnMachine machine_for(const SpnTheory *theory, const SpnTheoryQuery *query)
{
    SpnMachine machine = query->task.machine;
    if (spn_machine_is_perceptron(&machine) && !theory->plateau_only)
        machine.architecture = SPN_TREE;
    return machine;
}

/* What the theory needs and the query lacks, or NULL. A theory of the equilibrium may be compared
 * with any learner. */
static const char *lack_of(const SpnTheory *theory, const SpnTheoryQuery *query)
{
    const SpnTask *task = &query->task;
    const SpnMachine machine = machine_for(theory, query);
    const char *uncovered = spn_task_uncovered(task, theory->covers);
    if (uncovered)
        return uncovered;
    if (theory->describes != SPN_EQUILIBRIUM && theory->describes != query->learning)
        return "another algorithm";
    if (spn_labels_are_random(task->noise) && machine.architecture == SPN_FULL)
        return "the tree or the parity machine, when the labels are random";
    if (spn_labels_are_random(task->noise) && task->examples != SPN_RANDOM_EXAMPLES)
        return "a rule to learn";
    /* The spherical perceptron fits noisy labels up to a capacity, as it does random ones. */
    const bool memorises = theory->covers & SPN_COVERS_RANDOM_LABELS && query->temperature == 0 &&
                           machine.hidden_units == 1 && machine.weights == SPN_SPHERICAL;
    if (theory->describes == SPN_EQUILIBRIUM && query->temperature < spn_theory_coldest(task) &&
        !memorises)
        return "T of at least 0.05 under a noisy teacher";
    if (spn_task_filters(task) && machine.architecture != SPN_TREE)
        return "the tree, when the examples are filtered";
    if (task->noise > 0 && machine.architecture == SPN_FULL && theory->lacks &&
        theory->lacks(&machine, 1))
        return "a teacher without noise when fully connected";
    return theory->lacks ? theory->lacks(&machine, query->temperature) : NULL;
}

/* Says what the first theory of this way of learning lacks. */
static void refuse_task(const SpnTheoryQuery *query, GError **error)
{
    int first = 1;
    while (((const SpnTheory *)spn_theories[first])->describes != query->learning)
        first++;
    spn_refuse(error, "no theory covers this case: the %s needs %s",
               ((const SpnTheory *)spn_theories[first])->title,
               lack_of(spn_theories[first], query));
}

static bool check_machine(const SpnTheoryQuery *query, GError **error)
{
    const SpnMachine *machine = &query->task.machine;
    const int units = machine->hidden_units;
    const bool full = machine->architecture == SPN_FULL;
    if (units < 1 || (units > SPN_MAX_K && units != SPN_K_INFINITE))
        return spn_refuse(error, "K must be from 1 to %d, or inf", SPN_MAX_K);
    if (!(query->temperature >= 0 && query->temperature <= SPN_MAX_TEMPERATURE))
        return spn_refuse(error, "T must be from 0 to %.0f", SPN_MAX_TEMPERATURE);
    if (machine->architecture == SPN_PARITY && units == SPN_K_INFINITE)
        return spn_refuse(
            error, "a parity machine with K = inf never learns: K must be from 1 to %d", SPN_MAX_K);
    return !spn_machine_lacks_majority(machine) || (full && query->theory->plateau_only) ||
           spn_refuse(error, "a committee needs an odd K, such as %d or %d%s", units - 1, units + 1,
                      full ? "; only the approximations expansion and small-alpha take any K" : "");
}

const SpnTheory *spn_theory_choose(const SpnTheoryQuery *query, GError **error)
{
    if (spn_labels_are_random(query->task.noise) && query->learning == SPN_POSTERIOR) {
        spn_refuse(error, "no theory covers this case: inference needs a rule to learn");
        return NULL;
    }
    if (!check_machine(query, error))
        return NULL;

    const bool any = !query->theory->solve;
    g_autoptr(GString) others = g_string_new(spn_best_theory.choice.name);
    for (int i = 1; i <= THEORY_COUNT; i++) {
        const SpnTheory *theory = spn_theories[i];
        if (lack_of(theory, query))
            continue;
        if (any ? theory->describes == query->learning : theory == query->theory)
            return theory;
        g_string_append_printf(others, ", %s", theory->choice.name);
    }
    if (any)
        refuse_task(query, error);
    else
        spn_refuse(error, "the approximation %s needs %s; these apply: %s",
                   query->theory->choice.name, lack_of(query->theory, query), others->str);
    return NULL;
}

bool spn_theory_compare(const SpnTheoryQuery *query, int comparison, SpnTheoryQuery *other)
{
    *other = *query;
    SpnMachine *machine = &other->task.machine;
    if (comparison < THEORY_COUNT) {
        other->theory = spn_comparisons[comparison];
    } else {
        machine->hidden_units = ((const OtherMachine *)spn_comparisons[comparison])->hidden_units;
        const bool lone = spn_machine_is_perceptron(machine);
        machine->architecture = lone ? SPN_TREE : machine->architecture;
        /* The large-K formulas say nothing of the perceptron, and are flat at K = inf. */
        if (other->theory->plateau_only)
            other->theory = lone ? &spn_best_theory : &spn_annealed_theory;
    }
    const bool same_machine = machine->hidden_units == query->task.machine.hidden_units;
    const SpnTheory *theory = spn_theory_choose(other, NULL);
    return theory && !(same_machine && theory == spn_theory_choose(query, NULL));
}

static SpnSolution *run(const SpnTheoryQuery *query, bool outline, SpnTheoryCache *cache,
                        const SpnCancel *cancel, GError **error)
{
    const SpnTheory *theory = spn_theory_choose(query, error);
    if (!theory)
        return NULL;

    const SpnTask *task = &query->task;
    const SpnMachine machine = machine_for(theory, query);
    SpnProblem problem = {machine, task->noise,        task->examples, query->temperature,
                          theory,  .outline = outline, cache,          cancel};
    g_autoptr(SpnSolution) solution = spn_solution_new();
    solution->info.query =
        (SpnTheoryQuery){query->task, query->temperature, theory, theory->describes};
    solution->info.query.task.machine.inputs = 0;
    solution->info.title = theory->title;
    solution->info.source = theory->source(&problem.machine);
    bool solved = theory->solve(&problem, solution);
    if (spn_cancelled(cancel)) {
        g_set_error_literal(error, SPN_ERROR, SPN_ERROR_CANCELLED, "the theory was cancelled");
        return NULL;
    }
    if (!solved) {
        g_set_error(error, SPN_ERROR, SPN_ERROR_FAILED, "the %s did not converge for this machine",
                    theory->title);
        return NULL;
    }

    for (guint i = 0; i < solution->branches->len; i++) {
        SpnSolvedBranch *branch = solution->branches->pdata[i];
        branch->has_q &= theory->has_q;
        branch->has_bayes = solution->info.has_bayes && branch->kind != SPN_BRANCH_GLASS;
        if (!solution->info.valid && branch->kind != SPN_BRANCH_PERFECT)
            spn_branch_invalidate(branch, -INFINITY, INFINITY);
    }
    spn_solution_check_transitions(solution);
    if (!outline)
        spn_solution_cut_segments(solution);
    return g_steal_pointer(&solution);
}

SpnSolution *spn_theory_solve(const SpnTheoryQuery *query, SpnTheoryCache *cache,
                              const SpnCancel *cancel, GError **error)
{
    return run(query, false, cache, cancel, error);
}

SpnSolution *spn_theory_outline(const SpnTheoryQuery *query, SpnTheoryCache *cache,
                                const SpnCancel *cancel, GError **error)
{
    return run(query, true, cache, cancel, error);
}
