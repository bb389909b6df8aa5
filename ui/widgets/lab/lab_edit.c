/* What the controls do to the session: new settings, and kept curves. */
#include "core/error.h"
#include "core/experiment/number.h"
#include "ui/widgets/lab/lab_private.h"
#include "ui/widgets/lab/snap.h"

#include <math.h>

static void refuse(SpnLab *lab, const char *message)
{
    g_signal_emit_by_name(lab, "refused", message);
    g_signal_emit_by_name(lab, "edited");
}

/* In the middle of a drag the outgoing curve has a point or two: the older ghost says more. Where
 * no runs are coming to replace it, a ghost would stay for ever beside settings it never had. */
static void leave_ghost(SpnLab *lab, const SpnCurve *outgoing, const SpnExperiment *incoming)
{
    const SpnDesk *desk = lab->desk;
    const int shown = desk->playback.revealed;
    const bool no_runs = desk->hands_on
                             ? !spn_experiment_same_simulation(incoming, &outgoing->experiment)
                             : incoming->runs == 0;
    if (desk->current_kept || no_runs)
        g_clear_pointer(&lab->ghost, spn_curve_free);
    else if (shown > 0 &&
             (!lab->ghost || 2 * shown >= spn_schedule_length(&outgoing->experiment))) {
        g_clear_pointer(&lab->ghost, spn_curve_free);
        lab->ghost = spn_curve_copy(outgoing);
    }
}

static bool student_lives_on(const SpnExperiment *before, const SpnExperiment *after)
{
    return spn_machine_equal(&before->machine, &after->machine) && before->seed == after->seed &&
           before->algorithm == after->algorithm && before->alpha.to == after->alpha.to;
}

void spn_lab_end_student(SpnLab *lab)
{
    lab->desk->life = lab->desk->revision;
    g_clear_pointer(&lab->student, spn_hands_on_free);
    g_array_set_size(lab->desk->session->trail, 0);
}

/* Runs that would come out the same are taken over, unless the living student replaces them. */
static SpnCurve *successor(const SpnDesk *desk, const SpnExperiment *experiment)
{
    if (desk->hands_on)
        return spn_curve_new(experiment);
    SpnCurve *curve =
        spn_curve_vary(spn_session_current(desk->session), experiment, SPN_ALL_SHARDS);
    curve->label[0] = '\0';
    curve->hidden = false;
    return curve;
}

/* Makes a curve of `experiment` the current one. With `restart` its playback begins anew. */
static void replace_current(SpnLab *lab, const SpnExperiment *experiment, bool restart)
{
    SpnDesk *desk = lab->desk;
    GPtrArray *curves = desk->session->curves;
    g_autoptr(SpnCurve) previous = spn_curve_copy(spn_session_current(desk->session));
    SpnCurve *curve = restart ? successor(desk, experiment) : spn_curve_copy(previous);
    curve->experiment = *experiment;
    if (restart)
        leave_ghost(lab, previous, experiment);
    if (restart && desk->current_kept) {
        spn_theorist_strip_loan(lab->theorist, spn_session_current(desk->session));
        desk->current_kept = false;
    } else {
        g_ptr_array_remove_index(curves, curves->len - 1);
    }
    g_ptr_array_add(curves, curve);
    spn_theorist_lend(lab->theorist, previous);

    if (restart) {
        desk->altered = true;
        desk->playback = spn_playback_start((int)curves->len - 1);
        if (!desk->hands_on && experiment->runs > 0)
            spn_lab_follow_playback(lab);
    }
    if (!student_lives_on(&previous->experiment, experiment))
        spn_lab_end_student(lab);
}

static bool suits_student(const SpnExperiment *experiment, GError **error)
{
    if (experiment->machine.hidden_units > SPN_MAX_SIMULATED_K)
        return spn_refuse(error, "A living student needs K of at most %d", SPN_MAX_SIMULATED_K);
    SpnExperiment one_run = *experiment;
    one_run.runs = 1;
    return spn_experiment_validate(&one_run, error);
}

/* Whether the session could still be saved and opened with this as its current curve. */
static bool fits_session(const SpnDesk *desk, const SpnExperiment *experiment, GError **error)
{
    g_autoptr(SpnSession) trial = spn_session_copy(desk->session);
    if (desk->current_kept)
        g_ptr_array_add(trial->curves, spn_curve_copy(spn_session_current(trial)));
    spn_session_current(trial)->experiment = *experiment;
    return spn_session_validate(trial, error);
}

/* A file may hold a machine that the sliders would not choose, such as binary units with an even
 * number of inputs. A new T must not change it. */
static SpnExperiment settle(SpnLab *lab, const SpnExperiment *wish)
{
    const SpnExperiment snapped = spn_snap(wish);
    SpnExperiment kept = snapped;
    kept.machine = spn_lab_experiment(lab)->machine;
    const bool same_wish = spn_machine_equal(&wish->machine, &lab->desk->wish.machine);
    return same_wish && spn_experiment_validate(&kept, NULL) ? kept : snapped;
}

void spn_lab_set(SpnLab *lab, const char *name, const char *text)
{
    const SpnParameter *parameter = spn_parameter_find(spn_experiment_parameters, name);
    g_return_if_fail(parameter);
    g_autoptr(GError) error = NULL;
    SpnExperiment wish = lab->desk->wish;
    if (!spn_parameter_parse(parameter, &wish, text, &error)) {
        refuse(lab, error->message);
        return;
    }
    spn_snap_follow_edit(&wish, &lab->desk->wish);
    const SpnExperiment experiment = settle(lab, &wish);
    if (!spn_experiment_validate(&experiment, &error) ||
        !fits_session(lab->desk, &experiment, &error) ||
        (lab->desk->hands_on && !suits_student(&experiment, &error))) {
        refuse(lab, error->message);
        return;
    }

    const SpnExperiment *before = spn_lab_experiment(lab);
    if (!spn_experiment_equal(&experiment, before)) {
        spn_lab_remember(lab, parameter);
        replace_current(lab, &experiment, !spn_experiment_same_simulation(&experiment, before));
    }
    lab->desk->wish = wish;
    spn_lab_commit(lab);
}

void spn_lab_set_number(SpnLab *lab, const char *name, double value)
{
    spn_lab_set(lab, name, spn_number_text(value).chars);
}

void spn_lab_set_display(SpnLab *lab, const SpnDisplay *display)
{
    lab->desk->session->display = *display;
    spn_lab_commit(lab);
}

void spn_lab_set_view(SpnLab *lab, SpnView view)
{
    SpnDisplay display = *spn_lab_display(lab);
    if (view != display.panels.views[0]) {
        display.x_limits = display.y_limits = (SpnLimits){NAN, NAN};
        display.log_axes = 0;
    }
    display.panels = (SpnPanels){{view}, 1};
    spn_lab_set_display(lab, &display);
}

void spn_lab_set_hands_on(SpnLab *lab, bool hands_on)
{
    if (hands_on == lab->desk->hands_on)
        return;
    const SpnExperiment experiment = *spn_lab_experiment(lab);
    g_autoptr(GError) error = NULL;
    if (hands_on && !suits_student(&experiment, &error)) {
        refuse(lab, error->message);
        return;
    }
    spn_lab_remember(lab, NULL);
    lab->desk->hands_on = hands_on;
    spn_lab_end_student(lab);
    replace_current(lab, &experiment, true);
    if (hands_on) {
        lab->cursor.alpha = experiment.alpha.from;
        lab->cursor.direction = SPN_UP;
    }
    spn_lab_commit(lab);
}

void spn_lab_keep_curve(SpnLab *lab)
{
    SpnDesk *desk = lab->desk;
    if (desk->current_kept || desk->hands_on)
        return;
    if (desk->session->curves->len >= SPN_MAX_CURVES) {
        refuse(lab, "There is no room for another curve: remove one first");
        return;
    }
    spn_lab_remember(lab, NULL);
    desk->current_kept = desk->unsaved = true;
    spn_lab_commit(lab);
}

static SpnCurve *kept_curve(SpnLab *lab, int index)
{
    g_assert(index >= 0 && index < spn_desk_kept_count(lab->desk));
    return lab->desk->session->curves->pdata[index];
}

void spn_lab_rename_curve(SpnLab *lab, int index, const char *label)
{
    SpnCurve *curve = kept_curve(lab, index);
    if (g_str_equal(curve->label, label))
        return;
    spn_lab_remember(lab, curve);
    g_free(curve->label);
    curve->label = g_strdup(label);
    lab->desk->unsaved = true;
    spn_lab_commit(lab);
}

void spn_lab_hide_curve(SpnLab *lab, int index, bool hidden)
{
    kept_curve(lab, index)->hidden = hidden;
    spn_lab_commit(lab);
}

void spn_lab_remove_curve(SpnLab *lab, int index)
{
    SpnDesk *desk = lab->desk;
    SpnCurve *curve = kept_curve(lab, index);
    spn_lab_remember(lab, NULL);
    if (curve == spn_session_current(desk->session)) {
        /* The sliders always have a curve: it merely stops being kept. */
        desk->current_kept = curve->hidden = false;
        curve->label[0] = '\0';
    } else {
        g_ptr_array_remove_index(desk->session->curves, index);
        desk->playback.first_paced -= index < desk->playback.first_paced;
        desk->altered = true;
    }
    desk->unsaved &= spn_desk_kept_count(desk) > 0;
    spn_lab_commit(lab);
}
