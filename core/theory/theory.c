#include "core/theory/theory.h"

#include "core/base/error.h"
#include "core/theory/solver/solver.h"

/* Best first, which is also the order of SpnApproximation. */
static const SpnTheory *const theories[] = {&spn_replica_theory, &spn_annealed_theory,
                                            &spn_high_t_theory, &spn_expansion_theory,
                                            &spn_small_alpha_theory};

static bool is_large_k_formula(SpnApproximation approximation)
{
    return approximation == SPN_EXPANSION || approximation == SPN_SMALL_ALPHA;
}

/* With one hidden unit every architecture is the perceptron. */
static SpnMachine machine_for(const SpnTheory *theory, const SpnTheoryQuery *query)
{
    SpnMachine machine = query->machine;
    if (machine.hidden_units == 1 && !is_large_k_formula(theory->approximation))
        machine.architecture = SPN_TREE;
    return machine;
}

static const char *lack_of(const SpnTheory *theory, const SpnTheoryQuery *query)
{
    SpnMachine machine = machine_for(theory, query);
    return theory->lacks(&machine, query->temperature);
}

static bool has_tied_votes(const SpnMachine *machine)
{
    return machine->architecture != SPN_PARITY && machine->hidden_units % 2 == 0;
}

static bool check_machine(const SpnTheoryQuery *query, GError **error)
{
    const SpnMachine *machine = &query->machine;
    int units = machine->hidden_units;
    bool full = machine->architecture == SPN_FULL;
    if (units < 1 || (units > SPN_MAX_K && units != SPN_K_INFINITE))
        g_set_error(error, SPN_ERROR, SPN_ERROR_INPUT, "K must be from 1 to %d, or inf", SPN_MAX_K);
    else if (!(query->temperature >= 0 && query->temperature <= SPN_MAX_TEMPERATURE))
        g_set_error(error, SPN_ERROR, SPN_ERROR_INPUT, "T must be from 0 to %.0f",
                    SPN_MAX_TEMPERATURE);
    else if (machine->architecture == SPN_PARITY && units == SPN_K_INFINITE)
        g_set_error(error, SPN_ERROR, SPN_ERROR_INPUT,
                    "a parity machine with K = inf never learns: K must be from 1 to %d",
                    SPN_MAX_K);
    else if (has_tied_votes(machine) && !(full && is_large_k_formula(query->approximation)))
        g_set_error(error, SPN_ERROR, SPN_ERROR_INPUT,
                    "a committee needs an odd K, such as %d or %d%s", units - 1, units + 1,
                    full ? "; only the approximations expansion and small-alpha take any K" : "");
    else
        return true;
    return false;
}

static void refuse(const SpnTheory *theory, const SpnTheoryQuery *query, GError **error)
{
    g_autoptr(GString) others = g_string_new(spn_approximation_name(SPN_AUTO));
    for (size_t i = 0; i < G_N_ELEMENTS(theories); i++)
        if (!lack_of(theories[i], query))
            g_string_append_printf(others, ", %s",
                                   spn_approximation_name(theories[i]->approximation));
    g_set_error(error, SPN_ERROR, SPN_ERROR_INPUT, "the approximation %s needs %s; these apply: %s",
                spn_approximation_name(theory->approximation), lack_of(theory, query), others->str);
}

const SpnTheory *spn_theory_choose(const SpnTheoryQuery *query, GError **error)
{
    if (!check_machine(query, error))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(theories); i++) {
        bool named = query->approximation == theories[i]->approximation;
        if (!lack_of(theories[i], query) && (named || query->approximation == SPN_AUTO))
            return theories[i];
        if (named)
            refuse(theories[i], query, error);
    }
    return NULL;
}

bool spn_theory_applies(const SpnTheoryQuery *query, GError **error)
{
    return spn_theory_choose(query, error) != NULL;
}

bool spn_theory_compare(const SpnTheoryQuery *query, SpnComparison comparison,
                        SpnTheoryQuery *other)
{
    *other = *query;
    if (comparison == SPN_COMPARE_LARGE_K) {
        other->machine.hidden_units = SPN_K_INFINITE;
    } else if (comparison == SPN_COMPARE_PERCEPTRON) {
        other->machine.architecture = SPN_TREE;
        other->machine.hidden_units = 1;
    } else {
        other->approximation = g_bit_nth_lsf(comparison, -1) + 1;
    }
    bool same_machine = other->machine.hidden_units == query->machine.hidden_units;
    bool other_machine = comparison == SPN_COMPARE_LARGE_K || comparison == SPN_COMPARE_PERCEPTRON;
    /* The large-K formulas say nothing of the perceptron, and only give the plateau at K = inf. */
    if (other_machine && is_large_k_formula(other->approximation))
        other->approximation = comparison == SPN_COMPARE_LARGE_K ? SPN_ANNEALED : SPN_AUTO;

    const SpnTheory *theory = spn_theory_choose(other, NULL);
    return theory && !(same_machine && theory == spn_theory_choose(query, NULL));
}

SpnSolution *spn_theory_run(const SpnTheory *theory, const SpnTheoryQuery *query, bool outline,
                            SpnTheoryCache *cache, const SpnCancel *cancel, GError **error)
{
    SpnProblem problem = {machine_for(theory, query),
                          query->temperature,
                          theory->approximation,
                          outline,
                          cache,
                          cancel};
    g_autoptr(SpnSolution) solution = spn_solution_new();
    solution->info.machine = query->machine;
    solution->info.temperature = query->temperature;
    solution->info.approximation = theory->approximation;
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
    for (guint i = 0; i < solution->arcs->len && !solution->info.valid; i++) {
        SpnArc *arc = solution->arcs->pdata[i];
        arc->starts_valid = arc->branch == SPN_BRANCH_PERFECT;
        g_array_set_size(arc->flips, 0);
    }
    if (!outline)
        spn_solution_cut_stretches(solution);
    return g_steal_pointer(&solution);
}

SpnSolution *spn_theory_solve(const SpnTheoryQuery *query, SpnTheoryCache *cache,
                              const SpnCancel *cancel, GError **error)
{
    const SpnTheory *theory = spn_theory_choose(query, error);
    return theory ? spn_theory_run(theory, query, false, cache, cancel, error) : NULL;
}
