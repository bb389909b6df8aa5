/* A view is a pure function from a session and a cursor to a figure. It never solves anything. */
#pragma once

#include "core/experiment/schedule.h"
#include "core/session/solution_cache.h"
#include "ui/plot/figure.h"

/* The place that the linked views share. */
typedef struct {
    double x; /* NAN: none. A view of one place then takes display.at_x, or chooses */
    SpnDirection direction;
    int run; /* whose hidden units are shown */
} SpnCursor;

typedef struct {
    const SpnSession *session;
    SpnSolutionCache *solutions;
    SpnPrediction *const *stand_ins; /* for the current curve, as in spn_solved_curve */
    SpnCursor cursor;
    int revealed;             /* later steps are not shown yet, whatever the results hold */
    int move_stage;           /* of the view moves, as in network/moves.h; 0 is its last */
    int first_paced;          /* `revealed` holds for the curves from this index on */
    const SpnCurve *previous; /* the result before the sliders moved, drawn faintly; or NULL */
    bool previous_is_preview; /* it is a quick first run of the current curve */
    bool withheld;     /* the picture is to be seen only whole, and is still being computed */
    bool hands_on;     /* the student is the last point of the trail, not the runs */
    bool for_audience; /* for an audience and not a journal: words stand beside the symbols */
    bool live;         /* points may still arrive, so the legend cannot depend on them */
    bool tall;         /* its panel is higher than wide */
    bool compact;      /* a small panel: no legend, short labels, no title */
} SpnViewContext;

/* The whole session, with no cursor: what an export shows. */
SpnViewContext spn_view_context(const SpnSession *session, SpnSolutionCache *solutions);

/* The session's curve at `index`, with its theory. */
static inline SpnSolvedCurve spn_view_curve(const SpnViewContext *context, guint index)
{
    const GPtrArray *curves = context->session->curves;
    return spn_solved_curve(context->solutions, curves->pdata[index],
                            index + 1 == curves->len ? context->stand_ins : NULL);
}

/* The hands-on student, which is the last point of the trail; or NULL. */
const SpnTrailPoint *spn_view_student(const SpnViewContext *context);

/* The index of the last curve that is not hidden, which the views of one curve show; or -1. */
int spn_view_focus(const SpnSession *session);

/* The sweeps of each step of that curve that playback has revealed. */
double spn_view_sweeps(const SpnViewContext *context, int index);

/* Never NULL: a view with nothing to show says why in the figure's notice. The display's limits,
 * logarithmic axes and title apply if this is its first panel and the context is not compact. */
SpnFigure *spn_view_build(SpnView view, const SpnViewContext *context);

/* The legend's name for a curve, as plain text: its label, or what sets it apart from the rest. */
char *spn_view_curve_name(const SpnSession *session, const SpnCurve *curve);

/* The SpnFigure of each of the display's panels, lettered and with the settings if it says so. */
GPtrArray *spn_view_build_panels(const SpnViewContext *context);
