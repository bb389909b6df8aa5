/* Replacing the current curve, which is the one that the controls edit. */
#include "core/base/number.h"
#include "core/experiment/run/run.h"
#include "ui/lab/lab_private.h"

#include <math.h>

/* Keeps the outgoing curve as the previous result. In the middle of a drag it has only a point or
 * two, so an older one is preferred. If no runs are coming, nothing would ever replace a previous
 * result, so there is none. Nor is another machine's curve of any use for comparison. */
static void keep_previous(SpnLab *lab, const SpnCurve *outgoing, const SpnExperiment *incoming)
{
    const SpnLabState *state = lab->state;
    const int shown = state->playback.revealed;
    const bool no_runs = state->settings.hands_on
                             ? !spn_experiment_same(incoming, &outgoing->experiment, SPN_SIMULATION)
                             : incoming->runs == 0;
    const SpnMachine *old = &outgoing->experiment.machine;
    const bool new_machine = incoming->machine.architecture != old->architecture ||
                             incoming->machine.weights != old->weights;
    if (state->current_kept || no_runs || new_machine)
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

/* Reuses the runs that would come out the same, unless they are outdated or the mode is hands-on.
 */
static SpnCurve *successor(const SpnLabState *state, const SpnExperiment *experiment)
{
    if (state->settings.hands_on || spn_session_current(state->session)->outdated)
        return spn_curve_new(experiment);
    SpnCurve *curve =
        spn_curve_vary(spn_session_current(state->session), experiment, SPN_ALL_SHARDS);
    curve->label[0] = '\0';
    curve->hidden = false;
    return curve;
}

/* Reuses the runs of the old ones that would come out the same. */
static void replace_smaller_sizes(SpnLabState *state)
{
    static const double shares[] = {0.5, 0.75};
    GPtrArray *curves = state->session->curves;
    g_autoptr(GPtrArray) old = g_ptr_array_new_with_free_func((GDestroyNotify)spn_curve_free);
    for (; state->smaller_sizes > 0; state->smaller_sizes--)
        g_ptr_array_add(old,
                        g_ptr_array_steal_index(curves, curves->len - 1 - state->smaller_sizes));
    for (guint i = 0; i < G_N_ELEMENTS(shares) && state->settings.with_smaller_sizes; i++) {
        SpnExperiment smaller;
        if (!spn_settings_smaller(&state->settings, shares[i], &smaller))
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

/* One run with few sweeps, or NULL if the curve's own runs will come soon enough. */
static SpnCurve *new_preview(const SpnCurve *curve)
{
    enum { LEAST_SWEEPS = 20, LEAST_SPEEDUP = 20 };
    const double work = 4e11; /* in the units of spn_run_work: about two seconds */
    SpnExperiment preview = curve->experiment;
    if (!preview.learner->thermal || !preview.protocol->method->averages || preview.runs == 0 ||
        spn_results_begun(curve->results) > 0)
        return NULL;
    const double share = work / spn_run_work(&preview);
    if (LEAST_SPEEDUP * share > preview.runs || share * preview.sweeps < LEAST_SWEEPS)
        return NULL;
    preview.sweeps = (int)spn_number_round(fmin(share, 1) * preview.sweeps, 1);
    preview.runs = 1;
    /* With so few sweeps the student would not find the teacher, and a loop would show one branch.
     */
    preview.protocol = spn_protocol_with_both_branches(preview.protocol);
    return spn_curve_new(&preview);
}

void spn_lab_renew_preview(SpnLab *lab)
{
    g_clear_pointer(&lab->preview, spn_curve_free);
    if (!lab->state->settings.hands_on && !lab->state->lesson)
        lab->preview = new_preview(spn_session_current(lab->state->session));
}

void spn_lab_replace_current(SpnLab *lab, bool restart)
{
    SpnLabState *state = lab->state;
    const SpnExperiment *experiment = &state->settings.experiment;
    GPtrArray *curves = state->session->curves;
    g_autoptr(SpnCurve) previous = spn_curve_copy(spn_session_current(state->session));
    SpnCurve *curve = restart ? successor(state, experiment) : spn_curve_copy(previous);
    curve->experiment = *experiment;
    if (!state->current_kept)
        spn_curve_set_trail(curve,
                            g_atomic_rc_box_acquire(spn_session_current(state->session)->trail));
    if (restart)
        keep_previous(lab, previous, experiment);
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
        lab->clock.forecast = (SpnForecast){0};
        spn_lab_renew_preview(lab);
        state->playback = spn_playback_start((int)curves->len - 1);
        if (!state->settings.hands_on && experiment->runs > 0)
            spn_lab_follow_playback(lab);
    }
    if (!student_continues(&previous->experiment, experiment))
        spn_lab_end_student(lab);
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

bool spn_lab_try_edit(SpnLab *lab, const SpnEdit *edit, SpnSettings *after, GError **error)
{
    const SpnSettings before = spn_lab_settings(lab);
    return spn_settings_edit(&before, edit, after, error) &&
           fits_session(lab->state, &after->experiment, error);
}

bool spn_lab_follow_theory(SpnLab *lab)
{
    SpnSettings *settings = &lab->state->settings, framed;
    spn_theory_workers_serve(lab->theory, lab->state->session, lab->axes_held);
    if (settings->range != SPN_RANGE_PENDING || lab->axes_held || !lab->theory->up_to_date)
        return false;
    settings->range = SPN_RANGE_READY;
    const SpnSolvedCurve curve = spn_lab_curve(lab);
    const bool guided = curve.experiment.runs > 0 || curve.experiment.temperature.points > 1;
    const SpnEdit edit = {SPN_EDIT_THEORY, .solution = guided ? curve.guide : curve.solution};
    g_autoptr(GError) error = NULL;
    if (!edit.solution || !spn_lab_try_edit(lab, &edit, &framed, &error)) {
        if (error && settings->planned)
            spn_lab_refuse(lab, error->message);
        return false;
    }
    *settings = framed;
    if (spn_experiment_same(&framed.experiment, &curve.experiment, SPN_EVERYTHING))
        return false;
    /* The curve on the provisional range was never the user's, so it is no previous result. */
    SpnCurve *previous = g_steal_pointer(&lab->previous);
    spn_lab_replace_current(lab, true);
    g_clear_pointer(&lab->previous, spn_curve_free);
    lab->previous = previous;
    if (framed.experiment.runs == 0 && !framed.hands_on)
        spn_lab_follow_playback(lab);
    return true;
}

void spn_lab_commit(SpnLab *lab)
{
    spn_lab_follow_theory(lab);
    const SpnRange *range = &spn_lab_experiment(lab)->alpha;
    if (lab->state->settings.hands_on)
        lab->cursor.x = fmin(lab->cursor.x, range->to);
    lab->cursor.run = MAX(0, MIN(lab->cursor.run, spn_lab_experiment(lab)->runs - 1));
    spn_lab_start_clock(lab);
    g_signal_emit_by_name(lab, "edited");
    g_signal_emit_by_name(lab, "moved");
}
