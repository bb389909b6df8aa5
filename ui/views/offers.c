#include "ui/views/offers.h"

#include "core/protocols/transition/critical.h"
#include "core/sim/move.h"

static const SpnExperiment *experiment_at(const SpnSession *session, guint index)
{
    return &((const SpnCurve *)session->curves->pdata[index])->experiment;
}

static bool view_applies(SpnView view, const SpnExperiment *experiment,
                         const SpnViewContext *context)
{
    const SpnMethod *method = experiment->protocol->method;
    const SpnLearner *learner = experiment->learner;
    const bool runs = experiment->runs > 0 || context->hands_on,
               students = runs && method->averages;
    if (spn_view_suited(view, experiment) != view)
        return false;
    switch (view) {
    case SPN_VIEW_EPS_T: /* inference keeps no single student */
        return learner->learning != SPN_POSTERIOR;
    case SPN_VIEW_MOVES:
        return experiment->runs > 0 && learner->sweep &&
               spn_machine_weight_count(&experiment->machine) <= SPN_MOVE_MOST_WEIGHTS;
    case SPN_VIEW_PASSES:
        return runs && learner->solves;
    case SPN_VIEW_FITTED:
        return learner->solves || (experiment->noise > 0 && learner->learning != SPN_POSTERIOR);
    case SPN_VIEW_PHASE:
        return learner->thermal;
    case SPN_VIEW_NETWORK:
    case SPN_VIEW_HISTOGRAM:
        return students;
    case SPN_VIEW_UNITS:
        return students && experiment->machine.hidden_units > 1;
    case SPN_VIEW_VARIANCE:
        return students && context->session->curves->len > 1;
    case SPN_VIEW_TIME:
        return runs && !learner->deterministic && !method->measures_landscape;
    case SPN_VIEW_LIFETIME:
        return method->measures_lifetime;
    case SPN_VIEW_FINITE_SIZE:
        return context->session->curves->len > 1 && spn_measures_critical(experiment);
    case SPN_VIEW_LARGE_K: /* it is a kind of experiment */
        return false;
    case SPN_VIEW_Q:
        return method->averages && !learner->deterministic && !context->hands_on;
    default:
        return true;
    }
}

unsigned spn_offered_views(const SpnViewContext *context)
{
    const SpnSession *session = context->session;
    unsigned views = 1U << session->display.panels.views[0];
    for (guint i = 0; i < session->curves->len; i++)
        for (SpnView view = 0; view < SPN_VIEW_COUNT; view++)
            views |= (unsigned)view_applies(view, experiment_at(session, i), context) << view;
    return views;
}

static unsigned layers_of_one_place(SpnView view, const SpnMethod *method)
{
    if (view == SPN_VIEW_LANDSCAPE)
        return method->measures_landscape ? SPN_LAYER_ERRORS : SPN_LAYER_FIRST;
    return view == SPN_VIEW_TIME || view == SPN_VIEW_HISTOGRAM ? 0 : SPN_LAYER_ERRORS;
}

/* The hands-on student is alone, and has only its two directions. */
static unsigned layers_of_runs(SpnView view, const SpnExperiment *experiment, bool hands_on)
{
    const SpnMachine *machine = &experiment->machine;
    if (!spn_view_has_scales(view) || view == SPN_VIEW_LARGE_K)
        return 0;
    if (hands_on)
        return SPN_LAYER_UP | SPN_LAYER_DOWN;
    const SpnRoute *route = &experiment->protocol->route;
    unsigned layers = route->returns                 ? SPN_LAYER_UP | SPN_LAYER_DOWN
                      : route->direction == SPN_DOWN ? SPN_LAYER_DOWN
                                                     : SPN_LAYER_UP;
    if (!(spn_views[view].traits & SPN_ALONG_AXIS))
        return layers | layers_of_one_place(view, experiment->protocol->method);
    layers |= SPN_LAYER_RUNS | SPN_LAYER_ERRORS | SPN_LAYER_FIRST;
    if (experiment->learner->solves)
        layers |= SPN_LAYER_SOLVED;
    /* It is on this machine's plateau that units lock one by one. */
    if (machine->architecture == SPN_FULL && machine->weights == SPN_BINARY)
        layers |= SPN_LAYER_UNFROZEN | SPN_LAYER_UNLOCKED;
    return layers;
}

unsigned spn_offered_layers(const SpnViewContext *context)
{
    const SpnSession *session = context->session;
    const SpnView view = session->display.panels.views[0];
    unsigned layers = SPN_LAYER_THEORY | SPN_LAYER_TRANSITIONS |
                      (session->display.layers ^ spn_display_default().layers);
    if (view == SPN_VIEW_LANDSCAPE)
        layers |= SPN_LAYER_PARTS;
    for (guint i = 0; i < session->curves->len; i++) {
        const SpnExperiment *experiment = experiment_at(session, i);
        if (experiment->runs > 0 || context->hands_on)
            layers |= layers_of_runs(view, experiment,
                                     context->hands_on && i + 1 == session->curves->len);
        const SpnTheoryQuery query = spn_experiment_theory_query(experiment);
        const SpnSolvedCurve curve =
            spn_solved_curve(context->solutions, session->curves->pdata[i], NULL);
        if (view == SPN_VIEW_EPS_G &&
            (query.learning == SPN_POSTERIOR ||
             (curve.solution && spn_solution_info(curve.solution)->has_bayes)))
            layers |= SPN_LAYER_BAYES;
    }
    return layers;
}

/* Whether a view is worth showing beside the large one without being asked for. */
static bool is_informative(SpnView view, const SpnViewContext *context, const SpnSolvedCurve *curve)
{
    const SpnExperiment *experiment = &curve->experiment;
    const bool students =
        (experiment->runs > 0 || context->hands_on) && experiment->protocol->method->averages;
    const bool theory = context->session->display.layers & SPN_LAYER_THEORY && !curve->gap;
    const bool memorising = students && spn_labels_are_random(experiment->noise);
    if (spn_view_suited(view, experiment) != view)
        return false;
    switch (view) {
    case SPN_VIEW_EPS_T:
        return spn_labels_are_random(experiment->noise);
    case SPN_VIEW_FITTED:
        return memorising && !context->hands_on &&
               spn_experiment_theory_query(experiment).temperature == 0;
    case SPN_VIEW_PASSES:
        return memorising && !context->hands_on && experiment->learner->solves;
    case SPN_VIEW_TIME:
        return memorising && experiment->learner->thermal;
    case SPN_VIEW_Q:
        return spn_labels_are_random(experiment->noise) && (theory || experiment->replicas > 1);
    case SPN_VIEW_NETWORK:
        return students && !curve->outdated;
    case SPN_VIEW_UNITS:
        return students && experiment->machine.architecture == SPN_FULL &&
               experiment->machine.hidden_units > 1 && experiment->machine.weights == SPN_SPHERICAL;
    case SPN_VIEW_LANDSCAPE:
        return theory && spn_learner_reaches_minima(experiment->learner) &&
               experiment->examples == SPN_RANDOM_EXAMPLES && !experiment->theory->plateau_only;
    case SPN_VIEW_PHASE:
        return theory && experiment->learner->thermal &&
               (!curve->phases || curve->phases->row_count > 1);
    default:
        return true;
    }
}

SpnView spn_next_small_view(const SpnViewContext *context, const SpnSolvedCurve *curve,
                            unsigned taken)
{
    static const SpnView usual[] = {
        SPN_VIEW_EPS_G, SPN_VIEW_UNITS,  SPN_VIEW_NETWORK, SPN_VIEW_LANDSCAPE, SPN_VIEW_PHASE,
        SPN_VIEW_EPS_T, SPN_VIEW_FITTED, SPN_VIEW_PASSES,  SPN_VIEW_Q,         SPN_VIEW_TIME};
    static const SpnView spare[] = {SPN_VIEW_EPS_T, SPN_VIEW_OVERLAP, SPN_VIEW_PASSES,
                                    SPN_VIEW_HISTOGRAM, SPN_VIEW_FITTED};
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
        if (!(taken & 1U << usual[i]) && is_informative(usual[i], context, curve))
            return usual[i];
    for (size_t i = 0; i < G_N_ELEMENTS(spare); i++)
        if (!(taken & 1U << spare[i]) && view_applies(spare[i], &curve->experiment, context))
            return spare[i];
    return SPN_VIEW_COUNT;
}
