#include "ui/views/offers.h"

#include "core/protocols/transition/critical.h"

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
    case SPN_VIEW_PASSES:
        return runs && learner->solves;
    case SPN_VIEW_FITTED:
        return learner->solves || experiment->noise > 0;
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
    case SPN_VIEW_LARGE_K: /* it is a choice under Vary */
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

static unsigned layers_of_runs(SpnView view, const SpnExperiment *experiment)
{
    const SpnMachine *machine = &experiment->machine;
    unsigned layers = SPN_LAYER_UP | SPN_LAYER_RUNS | SPN_LAYER_ERRORS | SPN_LAYER_FIRST;
    if (experiment->protocol->route.returns)
        layers |= SPN_LAYER_DOWN;
    if (!(spn_views[view].traits & SPN_ALONG_AXIS))
        return layers;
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
            layers |= layers_of_runs(view, experiment);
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
