#include "core/session/solution_cache.h"
#include "core/experiment/automatic_range.h"
#include "core/experiment/schedule.h"
#include "core/learners/table.h"

enum {
    CAPACITY = 4 * SPN_MAX_CURVES,
    MAX_COMPARISONS = 32, /* the bits of `compare` */
    MAX_EXACT_POINTS = 256,
};

struct SpnPrediction {
    SpnNeed need;
    SpnExperiment asked;
    SpnSolution *solution, *reference, *guide, *comparisons[MAX_COMPARISONS + 1];
    GError *gap;
    SpnPhases *phases;
};

struct SpnSolutionCache {
    GQueue predictions; /* the latest used first */
    SpnTheoryCache *cache;
};

bool spn_display_needs(const SpnDisplay *display, SpnNeed need)
{
    static const unsigned traits[] = {
        [SPN_NEED_PHASES] = SPN_OF_PHASES, [SPN_NEED_UNITS] = SPN_OF_UNITS};
    return need == SPN_NEED_CURVES || spn_display_traits(display) & traits[need];
}

/* The experiment with all that this need does not depend on set to fixed values. */
static SpnExperiment key_of(const SpnExperiment *experiment, SpnNeed need)
{
    SpnExperiment asked = *experiment;
    if (need == SPN_NEED_PHASES) {
        const SpnTheoryQuery query = spn_experiment_theory_query(experiment),
                             top = spn_phases_query(&query);
        asked.temperature = spn_range_at(top.temperature);
        asked.theory = top.theory;
        asked.examples = top.task.examples;
        asked.learner = spn_learners[0];
        asked.compare = 0;
    } else if (need == SPN_NEED_UNITS) {
        asked.machine.hidden_units = 1;
        asked.compare = 0;
    }
    return asked;
}

SpnPrediction *spn_prediction_new(const SpnExperiment *experiment, SpnNeed need)
{
    return g_atomic_rc_box_dup(sizeof(SpnPrediction),
                               (&(SpnPrediction){.need = need, .asked = *experiment}));
}

bool spn_prediction_answers(const SpnPrediction *prediction, const SpnExperiment *experiment)
{
    const SpnExperiment then = key_of(&prediction->asked, prediction->need),
                        now = key_of(experiment, prediction->need);
    const bool along = prediction->need == SPN_NEED_CURVES && spn_schedule_axis(&now)->solve_along;
    return spn_experiment_same(&then, &now, SPN_PHYSICS | SPN_THEORIES | (along ? SPN_ROUTE : 0));
}

static SpnSolution *solve(const SpnExperiment *experiment, const SpnTheoryQuery *query,
                          SpnTheoryCache *cache, const SpnCancel *cancel, GError **error)
{
    const SpnSweptAxis *axis = spn_schedule_axis(experiment);
    if (!axis->solve_along)
        return spn_theory_solve(query, cache, cancel, error);
    const int points = spn_schedule_range(experiment)->points,
              count = MIN(points, MAX_EXACT_POINTS);
    double wanted[MAX_EXACT_POINTS] = {0};
    for (int i = 0; i < count; i++)
        wanted[i] = spn_schedule_point(experiment, i * (points - 1) / (count - 1));
    return axis->solve_along(query, experiment->alpha.from, wanted, count, cache, cancel, error);
}

static void solve_curves(SpnPrediction *prediction, SpnTheoryCache *cache, const SpnCancel *cancel)
{
    const SpnExperiment *asked = &prediction->asked;
    SpnTheoryQuery query = spn_experiment_theory_query(asked), other;
    prediction->solution = solve(asked, &query, cache, cancel, &prediction->gap);
    for (int row = 0, count = 0; spn_comparisons[row]; row++)
        if (asked->compare >> row & 1 && spn_theory_compare(&query, row, &other))
            count += (prediction->comparisons[count] = solve(asked, &other, cache, cancel, NULL)) !=
                     NULL;

    const bool is_best = prediction->solution && query.theory == &spn_best_theory;
    query.theory = &spn_best_theory;
    prediction->reference = is_best ? g_atomic_rc_box_acquire(prediction->solution)
                                    : solve(asked, &query, cache, cancel, NULL);
    query = spn_automatic_range_query(asked);
    if (spn_schedule_axis(asked)->solve_along || !prediction->reference)
        prediction->guide = spn_theory_solve(&query, cache, cancel, NULL);
}

bool spn_prediction_solve(SpnPrediction *prediction, SpnTheoryCache *cache, const SpnCancel *cancel)
{
    SpnTheoryQuery query = spn_experiment_theory_query(&prediction->asked);
    if (prediction->need == SPN_NEED_CURVES) {
        solve_curves(prediction, cache, cancel);
    } else if (prediction->need == SPN_NEED_PHASES) {
        prediction->phases = spn_phases_solve(&query, cache, cancel, NULL);
    } else {
        query.temperature = spn_middle_temperature(&prediction->asked);
        prediction->phases = spn_phases_solve_units(&query, cache, cancel, NULL);
    }
    return !spn_cancelled(cancel);
}

static void clear_prediction(void *data)
{
    SpnPrediction *prediction = data;
    g_clear_pointer(&prediction->solution, spn_solution_unref);
    g_clear_pointer(&prediction->reference, spn_solution_unref);
    g_clear_pointer(&prediction->guide, spn_solution_unref);
    for (SpnSolution **comparison = prediction->comparisons; *comparison; comparison++)
        spn_solution_unref(*comparison);
    g_clear_error(&prediction->gap);
    spn_phases_free(prediction->phases);
}

void spn_prediction_unref(void *prediction)
{
    g_atomic_rc_box_release_full(prediction, clear_prediction);
}

SpnSolutionCache *spn_solution_cache_new(void)
{
    return g_memdup2(&(SpnSolutionCache){.cache = spn_theory_cache_new()},
                     sizeof(SpnSolutionCache));
}

void spn_solution_cache_free(SpnSolutionCache *solutions)
{
    g_queue_clear_full(&solutions->predictions, spn_prediction_unref);
    spn_theory_cache_free(solutions->cache);
    g_free(solutions);
}

void spn_solution_cache_add(SpnSolutionCache *solutions, SpnPrediction *solved)
{
    g_queue_push_head(&solutions->predictions, g_atomic_rc_box_acquire(solved));
    if (solutions->predictions.length > CAPACITY)
        spn_prediction_unref(g_queue_pop_tail(&solutions->predictions));
}

SpnPrediction *spn_solution_cache_find(SpnSolutionCache *solutions, const SpnExperiment *experiment,
                                       SpnNeed need)
{
    for (GList *link = solutions->predictions.head; link; link = link->next) {
        SpnPrediction *prediction = link->data;
        if (prediction->need == need && spn_prediction_answers(prediction, experiment)) {
            g_queue_unlink(&solutions->predictions, link);
            g_queue_push_head_link(&solutions->predictions, link);
            return prediction;
        }
    }
    return NULL;
}

bool spn_solution_cache_solve(SpnSolutionCache *solutions, const SpnSession *session,
                              const SpnCancel *cancel)
{

    for (guint i = 0; i < session->curves->len; i++) {
        const SpnCurve *curve = session->curves->pdata[i];
        for (SpnNeed need = 0; need < SPN_NEED_COUNT; need++) {
            if (!spn_display_needs(&session->display, need) ||
                spn_solution_cache_find(solutions, &curve->experiment, need))
                continue;
            SpnPrediction *prediction = spn_prediction_new(&curve->experiment, need);
            if (spn_prediction_solve(prediction, solutions->cache, cancel))
                spn_solution_cache_add(solutions, prediction);
            spn_prediction_unref(prediction);
        }
    }
    return !spn_cancelled(cancel);
}

SpnSolvedCurve spn_solved_curve(SpnSolutionCache *solutions, const SpnCurve *curve,
                                SpnPrediction *const *stand_ins)
{
    static const SpnPrediction nothing = {0};
    const SpnPrediction *found[SPN_NEED_COUNT];
    for (SpnNeed need = 0; need < SPN_NEED_COUNT; need++) {
        found[need] = stand_ins && stand_ins[need]
                          ? stand_ins[need]
                          : spn_solution_cache_find(solutions, &curve->experiment, need);
        found[need] = found[need] ? found[need] : &nothing;
    }
    /* A stand-in along the other axis would be drawn in the wrong place. */
    const SpnPrediction *curves = found[SPN_NEED_CURVES];
    if (spn_schedule_axis(&curves->asked) != spn_schedule_axis(&curve->experiment))
        curves = &nothing;
    return (SpnSolvedCurve){curve->label,
                            curve->experiment,
                            curve->results,
                            curve->outdated,
                            curves->solution,
                            curves->reference,
                            curves->comparisons,
                            curves->gap ? curves->gap->message : NULL,
                            found[SPN_NEED_PHASES]->phases,
                            found[SPN_NEED_UNITS]->phases,
                            curves->guide ? curves->guide : curves->reference};
}

int spn_solved_curves_shown(SpnSolutionCache *solutions, const SpnSession *session,
                            SpnSolvedCurve curves[SPN_MAX_CURVES])
{
    int count = 0;
    for (guint i = 0; i < MIN(session->curves->len, SPN_MAX_CURVES); i++)
        if (!spn_session_curve(session, i)->hidden)
            curves[count++] = spn_solved_curve(solutions, session->curves->pdata[i], NULL);
    return count;
}

const char *spn_solved_curve_caveat(const SpnSolvedCurve *curve)
{
    const SpnRange *range = spn_schedule_range(&curve->experiment);
    return curve->solution ? spn_solution_caveat(curve->solution, range->from, range->to)
                           : curve->gap;
}
