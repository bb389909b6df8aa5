#include "app/cli/remarks.h"

#include "app/console.h"
#include "core/experiment/number.h"
#include "core/experiment/schedule.h"
#include "core/experiment/statistics.h"
#include "ui/views/view.h"

#include <pango/pango.h>

static void tell_of_curve(const SpnSession *session, guint index, const char *kind,
                          const char *remark)
{
    if (session->curves->len > 1)
        spn_tell("%s: curve %u: %s", kind, index + 1, remark);
    else
        spn_tell("%s: %s", kind, remark);
}

static char *describe_unsolved(const SpnCurve *curve)
{
    int samples = 0, unsolved = 0;
    for (int step = 0; step < spn_schedule_length(&curve->experiment); step++) {
        SpnCensus census = spn_results_census(curve->results, step);
        samples += census.finished;
        unsolved += census.unsolved;
    }
    if (unsolved == 0)
        return NULL;
    return g_strdup_printf("%d of %d samples were unsolved after %d passes; they count in the "
                           "means, and --sweeps raises the limit",
                           unsolved, samples, curve->experiment.sweeps);
}

static char *describe_stuck(const SpnCurve *curve)
{
    int steps = spn_schedule_length(&curve->experiment), stuck = 0;
    SpnStep first = {0};
    for (int step = 0; step < steps; step++)
        if (spn_results_stuck(curve->results, &curve->experiment, step) && stuck++ == 0)
            first = spn_schedule_step(&curve->experiment, step);
    if (stuck == 0)
        return NULL;
    return g_strdup_printf("runs are stuck at %d of %d steps, first at alpha = %s (%s): they are "
                           "not in equilibrium; more --sweeps or a higher -T may free them",
                           stuck, steps, spn_number_text(spn_number_round(first.alpha, 4)).chars,
                           spn_direction_name(first.direction));
}

void spn_remark_on_runs(const SpnSession *session)
{
    for (guint i = 0; i < session->curves->len; i++) {
        const SpnCurve *curve = session->curves->pdata[i];
        g_autofree char *remark = curve->experiment.algorithm == SPN_LEAST_ACTION
                                      ? describe_unsolved(curve)
                                      : describe_stuck(curve);
        if (remark)
            tell_of_curve(session, i, "warning", remark);
    }
}

void spn_remark_on_theory(const SpnSession *session)
{
    const char *previous = NULL;
    for (guint i = 0; i < session->curves->len; i++) {
        const SpnCurve *curve = session->curves->pdata[i];
        const char *remark =
            curve->solution ? spn_solution_info(curve->solution)->caveat : curve->gap;
        if (remark && !curve->hidden && g_strcmp0(remark, previous) != 0) {
            tell_of_curve(session, i, "note", remark);
            previous = remark;
        }
    }
}

void spn_remark_on_views(const SpnSession *session)
{
    SpnViewContext context = spn_view_context(session);
    for (int i = 0; i < session->display.panels.count; i++) {
        g_autoptr(SpnFigure) figure = spn_view_build(session->display.panels.views[i], &context);
        g_autofree char *reason = NULL;
        if (figure->notice && pango_parse_markup(figure->notice, -1, 0, NULL, &reason, NULL, NULL))
            spn_tell("warning: a view is empty: %s", reason);
    }
}
