/* The curve that the sliders hold: how another takes its place. */
#include "core/base/error.h"
#include "core/experiment/framing.h"
#include "core/experiment/rules.h"
#include "ui/lab/lab_private.h"

#include <math.h>

/* In the middle of a drag the outgoing curve has a point or two: the older previous says more.
 * Where no runs are coming to replace it, a previous result would stay for ever beside settings it
 * never had. */
static void leave_previous(SpnLab *lab, const SpnCurve *outgoing, const SpnExperiment *incoming)
{
    const SpnLabState *state = lab->state;
    const int shown = state->playback.revealed;
    const bool no_runs = state->hands_on
                             ? !spn_experiment_same(incoming, &outgoing->experiment, SPN_SIMULATION)
                             : incoming->runs == 0;
    if (state->current_kept || no_runs)
        g_clear_pointer(&lab->previous, spn_curve_free);
    else if (shown > 0 &&
             (!lab->previous || 2 * shown >= spn_schedule_length(&outgoing->experiment))) {
        g_clear_pointer(&lab->previous, spn_curve_free);
        lab->previous = spn_curve_copy(outgoing);
    }
}

static bool student_continues(const SpnExperiment *before, const SpnExperiment *after)
{
    return spn_experiment_same(before, after, SPN_STUDENT) && before->alpha.to == after->alpha.to;
}

/* Runs that would come out the same are taken over, unless a living student or a correction ends
 * them. */
static SpnCurve *successor(const SpnLabState *state, const SpnExperiment *experiment)
{
    if (state->hands_on || spn_curve_outdated(spn_session_current(state->session)))
        return spn_curve_new(experiment);
    SpnCurve *curve =
        spn_curve_vary(spn_session_current(state->session), experiment, SPN_ALL_SHARDS);
    curve->label[0] = '\0';
    curve->hidden = false;
    return curve;
}

/* Runs of the old smaller_sizes are taken over where they would come out the same. */
static void replace_smaller_sizes(SpnLabState *state)
{
    static const double shares[] = {0.5, 0.75};
    GPtrArray *curves = state->session->curves;
    g_autoptr(GPtrArray) old = g_ptr_array_new_with_free_func((GDestroyNotify)spn_curve_free);
    for (; state->smaller_sizes > 0; state->smaller_sizes--)
        g_ptr_array_add(old,
                        g_ptr_array_steal_index(curves, curves->len - 1 - state->smaller_sizes));
    const SpnExperiment *current = &spn_session_current(state->session)->experiment;
    for (guint i = 0; i < G_N_ELEMENTS(shares) && state->sized && current->runs > 0; i++) {
        SpnExperiment smaller = *current;
        smaller.machine.inputs =
            spn_machine_nearest_inputs(&current->machine, shares[i] * current->machine.inputs);
        if (smaller.machine.inputs >= current->machine.inputs ||
            !spn_experiment_validate(&smaller, NULL))
            continue;
        g_ptr_array_insert(curves, (int)curves->len - 1,
                           i < old->len ? spn_curve_vary(old->pdata[i], &smaller, SPN_ALL_SHARDS)
                                        : spn_curve_new(&smaller));
        if (spn_session_validate(state->session, NULL))
            state->smaller_sizes++;
        else
            g_ptr_array_remove_index(curves, curves->len - 2);
    }
}

void spn_lab_replace_current(SpnLab *lab, const SpnExperiment *experiment, bool restart)
{
    SpnLabState *state = lab->state;
    GPtrArray *curves = state->session->curves;
    g_autoptr(SpnCurve) previous = spn_curve_copy(spn_session_current(state->session));
    SpnCurve *curve = restart ? successor(state, experiment) : spn_curve_copy(previous);
    curve->experiment = *experiment;
    if (restart)
        leave_previous(lab, previous, experiment);
    if (restart && state->current_kept)
        state->current_kept = false;
    else
        g_ptr_array_remove_index(curves, curves->len - 1);
    g_ptr_array_add(curves, curve);
    if (!state->current_kept)
        replace_smaller_sizes(state);
    state->playback.first_paced = MIN(state->playback.first_paced, (int)curves->len - 1);

    if (restart) {
        state->altered = true;
        lab->forecast = (SpnForecast){0};
        spn_lab_rough_out(lab);
        state->playback = spn_playback_start((int)curves->len - 1);
        if (!state->hands_on && experiment->runs > 0)
            spn_lab_follow_playback(lab);
    }
    if (!student_continues(&previous->experiment, experiment))
        spn_lab_end_student(lab);
}

static bool suits_student(const SpnExperiment *experiment, GError **error)
{
    if (experiment->machine.hidden_units > SPN_MAX_SIMULATED_K)
        return spn_refuse(error, "A living student needs K of at most %d", SPN_MAX_SIMULATED_K);
    if (spn_frame_is_single(experiment))
        return spn_refuse(error, "In hands-on mode you vary α and T yourself");
    SpnExperiment one_run = *experiment;
    one_run.runs = 1;
    return spn_experiment_validate(&one_run, error);
}

/* Whether the session could still be saved and opened with this as its current curve. */
static bool fits_session(const SpnLabState *state, const SpnExperiment *experiment, GError **error)
{
    g_autoptr(SpnSession) trial = spn_session_copy(state->session);
    if (state->current_kept)
        g_ptr_array_add(trial->curves, spn_curve_copy(spn_session_current(trial)));
    spn_session_current(trial)->experiment = *experiment;
    return spn_session_validate(trial, error);
}

bool spn_lab_allows(SpnLab *lab, const SpnExperiment *experiment, bool hands_on, GError **error)
{
    return spn_experiment_validate(experiment, error) &&
           fits_session(lab->state, experiment, error) &&
           (!hands_on || suits_student(experiment, error));
}

bool spn_lab_follow_theory(SpnLab *lab)
{
    SpnLabState *state = lab->state;
    spn_theory_workers_serve(lab->theory, state->session, lab->held);
    if (!state->unframed || lab->held || !lab->theory->up_to_date)
        return false;
    state->unframed = false;
    const SpnSolvedCurve solved = spn_lab_curve(lab), *curve = &solved;
    const SpnSolution *solution =
        curve->experiment.runs > 0 || curve->experiment.temperature.points > 1 ? curve->guide
                                                                               : curve->solution;
    if (!solution)
        return false;
    SpnExperiment framed = curve->experiment;
    framed.alpha = spn_frame_range(&framed, solution);
    if (spn_experiment_same(&framed, &curve->experiment, SPN_EVERYTHING) ||
        !spn_lab_allows(lab, &framed, state->hands_on, NULL))
        return false;
    state->requested.alpha = framed.alpha;
    state->requested.alpha.automatic = true;
    spn_lab_replace_current(lab, &framed, true);
    if (framed.runs == 0 && !state->hands_on)
        spn_lab_follow_playback(lab);
    return true;
}

void spn_lab_commit(SpnLab *lab)
{
    spn_lab_follow_theory(lab);
    const SpnRange *range = &spn_lab_experiment(lab)->alpha;
    if (lab->state->hands_on)
        lab->cursor.x = fmin(lab->cursor.x, range->to);
    lab->cursor.run = MAX(0, MIN(lab->cursor.run, spn_lab_experiment(lab)->runs - 1));
    spn_lab_start_clock(lab);
    g_signal_emit_by_name(lab, "edited");
    g_signal_emit_by_name(lab, "moved");
}
