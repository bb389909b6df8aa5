#include "app/cli/remarks.h"

#include "app/console.h"
#include "core/analysis/advice.h"
#include "core/analysis/doubts.h"
#include "core/analysis/lifetime.h"
#include "core/base/number.h"
#include "core/experiment/schedule.h"
#include "ui/views/view.h"

#include <math.h>
#include <pango/pango.h>

static void tell_of_curve(const SpnSession *session, guint index, const char *kind,
                          const char *remark)
{
    if (session->curves->len > 1)
        spn_tell("%s: curve %u: %s", kind, index + 1, remark);
    else
        spn_tell("%s: %s", kind, remark);
}

static char *describe_doubt(const SpnSolvedCurve *curve, SpnDoubtKind kind, SpnDoubt doubt)
{
    const SpnExperiment *experiment = &curve->experiment;
    const SpnStep first = spn_schedule_step(experiment, doubt.first_step);
    const bool glass = kind == SPN_DOUBT_GLASS;
    switch (kind) {
    case SPN_DOUBT_OUTDATED:
        return g_strdup_printf("these runs are from before the correction of %s in version %s, and "
                               "are given as they were computed",
                               curve->outdated->subject, curve->outdated->version);
    case SPN_DOUBT_UNSOLVED:
        return g_strdup_printf(
            "%d of %d samples were unsolved after %d passes; they count in the means, and %s",
            doubt.count, doubt.total, experiment->sweeps,
            spn_labels_are_random(experiment->noise) ? "--sweeps raises the limit, but past its "
                                                       "capacity no student can fit random labels"
            : experiment->noise > 0 ? "under a noisy teacher no student may fit every example"
                                    : "--sweeps raises the limit");
    case SPN_DOUBT_NOT_ESCAPED:
        return g_strdup_printf("%d of %d runs had not escaped after %d sweeps, which leaves the "
                               "lifetime or its error unknown; --sweeps raises the cap",
                               doubt.count, doubt.total, experiment->sweeps);
    case SPN_DOUBT_NOT_CONVERGED:
        return g_strdup_printf(
            "%d of %d walks have not converged: they hardly crossed the landscape, which may be "
            "far off; give more --sweeps, a smaller -N or a higher -T",
            doubt.count, doubt.total);
    default:
        return g_strdup_printf(
            "runs are %s at %d of %d steps, first at %s = %s (%s): %s",
            glass ? "frozen in a glass" : "unsettled", doubt.count, doubt.total,
            spn_schedule_axis(experiment)->key, spn_number_text(spn_number_round(first.x, 4)).chars,
            spn_direction_name(first.direction),
            !glass ? "they need more --sweeps to come to rest"
            : spn_learner_beyond_glass(experiment)
                ? "that is how cold or large binary students behave, and more --sweeps hardly "
                  "help; --algorithm metropolis,amp adds message passing, which finds the teacher"
                : "that is how this machine behaves in the cold, and more --sweeps hardly help; a "
                  "higher -T melts it");
    }
}

/* The table has the medians, and not the line through them. */
static void tell_of_lifetimes(const SpnSession *session, SpnSolutionCache *solutions)
{
    SpnSolvedCurve curves[SPN_MAX_CURVES];
    const int count = spn_solved_curves_shown(solutions, session, curves);
    if (count < 2 || !spn_schedule_is_one_wait(&curves[count - 1].experiment))
        return;
    const SpnLifetimes family = spn_compare_lifetimes(curves, count, &curves[count - 1], 0);
    if (family.fitted)
        spn_tell("note: ln(lifetime) rises by %s +- %s with each input",
                 spn_number_text(spn_number_round(family.line.slope, 3)).chars,
                 spn_number_text(spn_number_round(family.line.slope_error, 2)).chars);
}

void spn_remark_on_runs(const SpnSession *session, SpnSolutionCache *solutions)
{
    for (guint i = 0; i < session->curves->len; i++) {
        const SpnCurve *saved = session->curves->pdata[i];
        const SpnSolvedCurve curve = spn_solved_curve(solutions, saved, NULL);
        for (SpnDoubtKind kind = 0; kind < SPN_DOUBT_COUNT && !saved->hidden; kind++) {
            const SpnDoubt doubt = spn_doubt(&curve, kind);
            g_autofree char *warning = doubt.count > 0 ? describe_doubt(&curve, kind, doubt) : NULL;
            if (warning)
                tell_of_curve(session, i, kind == SPN_DOUBT_GLASS ? "note" : "warning", warning);
        }
    }
    tell_of_lifetimes(session, solutions);
}

/* The table of transitions has no range, and may be empty. */
static const char *transitions_caveat(const SpnSolvedCurve *curve)
{
    const SpnSolution *solution = curve->solution;
    if (!solution)
        return curve->gap;
    const SpnSolutionInfo *info = spn_solution_info(solution);
    bool any = false;
    for (int i = 0; i < SPN_TRANSITION_COUNT; i++) {
        const double at = info->transitions[i];
        if (!isnan(at) && (!info->transition_valid[i] || i == SPN_ALPHA_CAPACITY))
            return spn_solution_caveat(solution, 0.999 * at, 1.001 * at);
        any |= !isnan(at);
    }
    if (any)
        return info->caveat;
    if (isnan(info->fixed_alpha) && spn_labels_are_random(info->query.task.noise))
        return "Replica symmetry breaks before this machine is full, so its capacity is not given.";
    return isnan(info->fixed_alpha)
               ? "This theory has no transition at any α: the error never jumps."
               : "At this α the theory has no transition at any T.";
}

void spn_remark_on_theory(const SpnSession *session, SpnSolutionCache *solutions, SpnTable table)
{
    const char *previous = NULL;
    for (guint i = 0; i < session->curves->len; i++) {
        const SpnCurve *saved = session->curves->pdata[i];
        const SpnSolvedCurve solved = spn_solved_curve(solutions, saved, NULL);
        const char *remark = table == SPN_TABLE_TRANSITIONS ? transitions_caveat(&solved)
                                                            : spn_solved_curve_caveat(&solved);
        if (remark && !saved->hidden && g_strcmp0(remark, previous) != 0) {
            tell_of_curve(session, i, "note", remark);
            previous = remark;
        }
    }
}

void spn_remark_on_views(const SpnSession *session, SpnSolutionCache *solutions)
{
    SpnViewContext context = spn_view_context(session, solutions);
    for (int i = 0; i < session->display.panels.count; i++) {
        g_autoptr(SpnFigure) figure = spn_view_build(session->display.panels.views[i], &context);
        g_autofree char *reason = NULL;
        if (figure->notice && pango_parse_markup(figure->notice, -1, 0, NULL, &reason, NULL, NULL))
            spn_tell("warning: a view is empty: %s", reason);
    }
}
