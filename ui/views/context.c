/* What a view may show of a session. */
#include "ui/views/view.h"

SpnViewContext spn_view_context(const SpnSession *session, SpnSolutionCache *solutions)
{
    return (SpnViewContext){
        .session = session,
        .solutions = solutions,
        .cursor = {NAN, session->display.at_direction, session->display.at_run},
        .revealed = G_MAXINT,
        .hands_on = session->curves->len > 0 && spn_session_trail(session)->len > 0,
        .for_audience = session->display.look != SPN_LOOK_PAPER,
    };
}

const SpnTrailPoint *spn_view_student(const SpnViewContext *context)
{
    const GArray *trail = context->hands_on ? spn_session_trail(context->session) : NULL;
    return trail && trail->len > 0 ? &g_array_index(trail, SpnTrailPoint, trail->len - 1) : NULL;
}

int spn_view_focus(const SpnSession *session)
{
    int index = (int)session->curves->len - 1;
    while (index >= 0 && spn_session_curve(session, index)->hidden)
        index--;
    return index;
}

double spn_view_sweeps(const SpnViewContext *context, int index)
{
    const SpnExperiment *experiment = &spn_session_curve(context->session, index)->experiment;
    const bool paced = index >= context->first_paced && spn_schedule_is_one_wait(experiment);
    return paced ? spn_time_series_sweeps(experiment->sweeps, MAX(context->revealed - 1, 0))
                 : experiment->sweeps;
}
