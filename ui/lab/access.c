/* What the laboratory holds, as the widgets and its other files read it. */
#include "ui/lab/lab_private.h"
#include "ui/lab/rough.h"

SpnSolvedCurve spn_lab_curve(SpnLab *lab)
{
    return spn_solved_curve(lab->theorist->solutions, spn_session_current(lab->desk->session),
                            lab->theorist->shown);
}

void spn_lab_remember(SpnLab *lab, const void *control)
{
    spn_history_record(&lab->history, spn_desk_copy(lab->desk), control);
    lab->desk->revision = ++lab->revisions;
}

const SpnDesk *spn_lab_desk(SpnLab *lab)
{
    return lab->desk;
}

const SpnExperiment *spn_lab_experiment(SpnLab *lab)
{
    return &spn_session_current(lab->desk->session)->experiment;
}

const SpnDisplay *spn_lab_display(SpnLab *lab)
{
    return &lab->desk->session->display;
}

SpnViewContext spn_lab_context(SpnLab *lab)
{
    const SpnDesk *desk = lab->desk;
    SpnViewContext context = spn_view_context(desk->session, lab->theorist->solutions);
    context.stand_ins = lab->theorist->shown;
    context.cursor = lab->cursor;
    context.previous_is_preview =
        lab->rough && spn_results_progress(spn_session_current(desk->session)->results) < 1;
    context.previous =
        context.previous_is_preview ? spn_session_current(lab->rough) : lab->previous;
    context.hands_on = desk->hands_on;
    context.for_audience = true;
    context.hands_on_snapshot = lab->student ? spn_hands_on_snapshot(lab->student) : NULL;
    context.first_paced = desk->playback.first_paced;
    context.revealed = desk->playback.revealed;
    return context;
}

SpnSession *spn_lab_snapshot(SpnLab *lab)
{
    SpnSession *session = spn_session_copy(lab->desk->session);
    if (lab->desk->altered)
        session->title[0] = session->caption[0] = session->source[0] = '\0';
    return session;
}

void spn_lab_refuse(SpnLab *lab, const char *message)
{
    g_signal_emit_by_name(lab, "refused", message);
    g_signal_emit_by_name(lab, "edited");
}

void spn_lab_end_student(SpnLab *lab)
{
    lab->desk->life = lab->desk->revision;
    g_clear_pointer(&lab->student, spn_hands_on_free);
    g_array_set_size(lab->desk->session->trail, 0);
}

GPtrArray *spn_lab_unsaved_desks(SpnLab *lab)
{
    GPtrArray *desks = g_ptr_array_new();
    for (const GList *link = lab->history.put_away.tail; link; link = link->prev)
        g_ptr_array_add(desks, link->data);
    if (lab->desk->unsaved)
        g_ptr_array_add(desks, lab->desk);
    return desks;
}

void spn_lab_rough_out(SpnLab *lab)
{
    spn_session_free(lab->rough);
    lab->rough = lab->desk->hands_on || lab->desk->lesson
                     ? NULL
                     : spn_rough_session(spn_session_current(lab->desk->session));
}
