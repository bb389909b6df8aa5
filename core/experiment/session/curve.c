#include "core/experiment/session/session.h"

#include "core/base/error.h"

static GPtrArray *new_solutions(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)spn_solution_unref);
}

SpnCurve *spn_curve_new(const SpnExperiment *experiment)
{
    SpnCurve *curve = g_new(SpnCurve, 1);
    *curve = (SpnCurve){
        .label = g_strdup(""),
        .program = g_strdup(SPN_VERSION),
        .experiment = *experiment,
        .results = spn_results_new(experiment),
        .comparisons = new_solutions(),
    };
    return curve;
}

SpnCurve *spn_curve_copy(const SpnCurve *curve)
{
    SpnCurve *copy = g_memdup2(curve, sizeof *curve);
    copy->label = g_strdup(curve->label);
    copy->program = g_strdup(curve->program);
    copy->gap = g_strdup(curve->gap);
    copy->results = spn_results_ref(curve->results);
    copy->solution = curve->solution ? spn_solution_ref(curve->solution) : NULL;
    copy->reference = curve->reference ? spn_solution_ref(curve->reference) : NULL;
    copy->phases = curve->phases ? spn_phases_ref(curve->phases) : NULL;
    copy->comparisons = new_solutions();
    for (guint i = 0; i < curve->comparisons->len; i++)
        g_ptr_array_add(copy->comparisons, spn_solution_ref(curve->comparisons->pdata[i]));
    return copy;
}

SpnCurve *spn_curve_vary(const SpnCurve *curve, const SpnExperiment *experiment, SpnShard shard)
{
    SpnCurve *varied = spn_curve_new(experiment);
    g_free(varied->label);
    varied->label = g_strdup(curve->label);
    varied->hidden = curve->hidden;

    /* A run does not depend on how many others there are. */
    SpnExperiment before = curve->experiment;
    before.runs = experiment->runs;
    if (spn_experiment_same_simulation(&before, experiment))
        for (int run = shard.index - 1; run < experiment->runs; run += shard.count)
            spn_results_copy_run(varied->results, curve->results, run);

    if (spn_results_begun(varied->results) > 0) {
        g_free(varied->program);
        varied->program = g_strdup(curve->program);
    }
    return varied;
}

void spn_curve_forget_runs(SpnCurve *curve)
{
    spn_results_unref(curve->results);
    curve->results = spn_results_new(&curve->experiment);
    g_free(curve->program);
    curve->program = g_strdup(SPN_VERSION);
}

void spn_curve_free(SpnCurve *curve)
{
    if (!curve)
        return;
    g_free(curve->label);
    g_free(curve->program);
    g_free(curve->gap);
    spn_results_unref(curve->results);
    g_clear_pointer(&curve->solution, spn_solution_unref);
    g_clear_pointer(&curve->reference, spn_solution_unref);
    g_clear_pointer(&curve->phases, spn_phases_unref);
    g_ptr_array_unref(curve->comparisons);
    g_free(curve);
}

/* Those that do not apply are left out. */
static GPtrArray *solve_comparisons(const SpnExperiment *experiment, SpnTheoryCache *cache,
                                    const SpnCancel *cancel)
{
    SpnTheoryQuery query = spn_experiment_theory_query(experiment), other;
    GPtrArray *solutions = new_solutions();
    for (unsigned flag = 1; flag <= SPN_COMPARE_PERCEPTRON; flag <<= 1) {
        if (!(experiment->compare & flag) || !spn_theory_compare(&query, flag, &other))
            continue;
        SpnSolution *solution = spn_theory_solve(&other, cache, cancel, NULL);
        if (solution)
            g_ptr_array_add(solutions, solution);
    }
    return solutions;
}

bool spn_curve_solve(SpnCurve *curve, SpnTheoryCache *cache, const SpnCancel *cancel)
{
    SpnTheoryQuery query = spn_experiment_theory_query(&curve->experiment);
    g_autoptr(GError) why = NULL;
    g_autoptr(SpnSolution) solution = spn_theory_solve(&query, cache, cancel, &why);
    query.approximation = SPN_AUTO;
    g_autoptr(SpnSolution) reference = solution && curve->experiment.approximation == SPN_AUTO
                                           ? spn_solution_ref(solution)
                                           : spn_theory_solve(&query, cache, cancel, NULL);
    g_autoptr(GPtrArray) comparisons = solve_comparisons(&curve->experiment, cache, cancel);
    if (spn_cancelled(cancel))
        return false;

    g_clear_pointer(&curve->solution, spn_solution_unref);
    g_ptr_array_unref(curve->comparisons);
    g_free(curve->gap);
    g_clear_pointer(&curve->reference, spn_solution_unref);
    curve->reference = g_steal_pointer(&reference);
    curve->solution = g_steal_pointer(&solution);
    curve->comparisons = g_steal_pointer(&comparisons);
    curve->gap = why ? g_strdup(why->message) : NULL;
    return true;
}

bool spn_curve_solve_phases(SpnCurve *curve, SpnTheoryCache *cache, const SpnCancel *cancel)
{
    SpnTheoryQuery query = spn_experiment_theory_query(&curve->experiment);
    g_autoptr(SpnPhases) phases = spn_phases_solve(&query, cache, cancel, NULL);
    if (spn_cancelled(cancel))
        return false;

    g_clear_pointer(&curve->phases, spn_phases_unref);
    curve->phases = g_steal_pointer(&phases);
    return true;
}
