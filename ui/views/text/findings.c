#include "ui/views/text/findings.h"

#include "core/analysis/lifetime.h"
#include "core/protocols/transition/critical.h"
#include "ui/views/text/words.h"

#include <math.h>

char *spn_escape_words(const SpnSolvedCurve *curve, int step, double sweeps)
{
    const int escaped = spn_count_escaped(curve->results, step, sweeps);
    return g_strdup_printf("%d of %d %s escaped", escaped,
                           spn_results_count_runs(curve->results, step).finished,
                           escaped == 1 ? "has" : "have");
}

const char *spn_barrier_caveat(const SpnMachine *machine)
{
    if (machine->weights != SPN_BINARY || machine->hidden_units == 1 ||
        machine->architecture == SPN_PARITY)
        return NULL;
    return machine->architecture == SPN_TREE
               ? "The theory overestimates a tree’s barrier. It moves all hidden units together, "
                 "but they can learn one at a time."
               : "This theory is an approximation, so the measured barrier and transition need not "
                 "agree with it.";
}

void spn_note_lower_barrier(SpnDrawing *drawing)
{
    const SpnMachine *machine = &drawing->focus->curve->experiment.machine;
    if (spn_barrier_caveat(machine) && spn_drawing_shows(drawing, SPN_LAYER_THEORY))
        spn_drawing_add_note(
            drawing, "barrier",
            machine->architecture == SPN_TREE
                ? "the theory overestimates the barrier:\nhidden units can learn one at a time"
                : "this theory is approximate, so\nthe points need not follow it");
}

static void tell_of_escape(GString *text, const SpnSolvedCurve *curve, int step, double sweeps)
{
    g_autofree char *count = spn_escape_words(curve, step, sweeps);
    g_string_append_printf(text, "After %s sweep%s, %s.", spn_rounded(sweeps, 3).text,
                           sweeps > 1 ? "s" : "", count);
    const SpnLifetime lifetime = spn_lifetime_at(curve->results, step);
    if (lifetime.median <= sweeps)
        g_string_append_printf(text, " Half had escaped by sweep %s.",
                               spn_rounded(lifetime.median, 2).text);
    else
        g_string_append(text, " The rest are still behind the barrier.");
}

static void tell_of_lifetimes(GString *text, const SpnLifetimes *family, bool with_theory)
{
    g_string_append_printf(
        text, "Each further input adds %s to the logarithm of the lifetime.",
        spn_rounded_with_error(family->line.slope, family->line.slope_error).text);
    if (with_theory && !isnan(family->barrier))
        g_string_append_printf(text, " The theory’s barrier is %s.",
                               spn_rounded(family->barrier, 2).text);
}

static void tell_of_critical(GString *text, const SpnSolvedCurve *curve)
{
    const SpnCritical critical = spn_measure_critical(curve);
    g_string_append_printf(text, "Over %d run%s, ", critical.runs, critical.runs == 1 ? "" : "s");
    static const char *const doubts[] = {
        [SPN_CRITICAL_SOUND] = "the result has no error bar yet.",
        [SPN_CRITICAL_UNCONVERGED] = "the measurement has not converged.",
        [SPN_CRITICAL_LOW_BARRIER] =
            "there are no two wells with a barrier above " SPN_TEXT_T " between them.",
        [SPN_CRITICAL_FAR_OFF] = "one well is far deeper than the other at this <i>α</i>."};
    if (!spn_critical_is_sound(&critical)) {
        g_string_append(text, doubts[critical.status]);
        return;
    }
    if (!isnan(critical.barrier))
        g_string_append_printf(
            text, "the barrier is %s times " SPN_TEXT_T ", and ",
            spn_rounded_with_error(critical.barrier, critical.barrier_error).text);
    g_string_append_printf(text, "the two wells are equally deep at " SPN_TEXT_ALPHA_C " = %s.",
                           spn_rounded_with_error(critical.alpha, critical.error).text);
}

char *spn_finding(const SpnViewContext *context, int index)
{
    const SpnSession *session = context->session;
    const SpnSolvedCurve curve = spn_view_curve(context, index);
    const SpnExperiment *experiment = &curve.experiment;
    const SpnView view = session->display.panels.views[0];
    const int step = spn_schedule_nearest(experiment, G_MAXINT, SPN_FRESH, context->cursor.x);
    const bool measures = spn_measures_critical(experiment) &&
                          (view == SPN_VIEW_FINITE_SIZE || !experiment->protocol->method->averages);
    if ((experiment->protocol->method->averages && !measures) ||
        spn_results_count_runs(curve.results, step).finished == 0)
        return NULL;

    SpnSolvedCurve curves[SPN_MAX_CURVES];
    const int count = spn_solved_curves_shown(context->solutions, session, curves);
    GString *text = g_string_new("");
    if (measures) {
        tell_of_critical(text, &curve);
        const SpnCriticalLimit limit = spn_extrapolate_critical(curves, count, experiment);
        if (limit.has_alpha)
            g_string_append_printf(
                text, " For very large " SPN_TEXT_N ", the fit gives %s.",
                spn_rounded_with_error(limit.critical.alpha, limit.critical.error).text);
    } else if (experiment->protocol->method->measures_lifetime) {
        const SpnLifetimes family = spn_compare_lifetimes(curves, count, &curve, step);
        if (view == SPN_VIEW_LIFETIME && family.fitted)
            tell_of_lifetimes(text, &family, session->display.layers & SPN_LAYER_THEORY);
        else
            tell_of_escape(text, &curve, step, spn_view_sweeps(context, index));
    } else {
        g_string_append(text, "Wang–Landau walks measure the free-energy landscape.");
    }
    return g_string_free(text, false);
}

static const struct {
    const char *reason, *remedy;
} advice_words[] = {
    [SPN_NO_ADVICE] = {"", ""},
    [SPN_OUTDATED] = {"These runs are from before a correction to the simulation.",
                      "Compute Again"},
    [SPN_MISSES_TRANSITION] = {"This range misses the transition.", "Automatic Range"},
    [SPN_TOO_SMALL] = {SPN_TEXT_N " is too small to follow the theory of large machines.",
                       "Raise " SPN_TEXT_N},
    [SPN_BINARY_GLASS] = {"Binary students freeze into a glass when cold or large. Message "
                          "passing finds the teacher from the same examples.",
                          "Add Message Passing"},
    [SPN_TOO_COLD] = {"At this " SPN_TEXT_T
                      " some students freeze into a glass. Warmer ones would not.",
                      "Warm to " SPN_TEXT_T " = "},
    [SPN_TOO_SHORT] = {"The training is too short for the students to settle.", "Train Longer"},
    [SPN_SMOOTH] = {"This machine learns smoothly, so it has no jump and no loop.",
                    "Try Binary Weights"},
    [SPN_NOT_FOUND] = {"The students never find the rule, so they have none to keep.",
                       "Come Down from the Teacher"},
    [SPN_NOT_ESCAPED] = {"Most students never escaped, so their lifetime is unknown.",
                         "Lower the Barrier"},
    [SPN_NOT_CONVERGED] = {"The measurement seldom crosses the barrier, so it may be far off.",
                           "Lower the Barrier"},
};

const char *spn_advice_reason(const SpnAdvice *advice)
{
    return advice_words[advice->kind].reason;
}

char *spn_advice_remedy(const SpnAdvice *advice)
{
    return g_strconcat(
        advice_words[advice->kind].remedy,
        advice->kind == SPN_TOO_COLD ? spn_rounded(advice->advised.temperature.from, 3).text : NULL,
        NULL);
}
