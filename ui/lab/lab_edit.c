/* What the controls do to the session: new settings, and kept curves. */
#include "core/base/error.h"
#include "core/base/number.h"
#include "core/experiment/framing.h"
#include "core/experiment/homes.h"
#include "core/experiment/session/corrections.h"
#include "ui/lab/lab_private.h"
#include "ui/lab/snap.h"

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

/* Runs that would come out the same are taken over, unless a living student or a correction ends
 * them. */
static SpnCurve *successor(const SpnDesk *desk, const SpnExperiment *experiment)
{
    if (desk->hands_on || spn_curve_outdated(spn_session_current(desk->session)))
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
        lab->forecast = (SpnForecast){0};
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

static bool is_possible(SpnLab *lab, const SpnExperiment *experiment, GError **error)
{
    return spn_experiment_validate(experiment, error) &&
           fits_session(lab->desk, experiment, error) &&
           (!lab->desk->hands_on || suits_student(experiment, error));
}

/* A file may hold a machine that the sliders would not choose, such as binary units with an even
 * number of inputs. A new T must not change it. An automatic range keeps its numbers for now. */
static SpnExperiment settle(SpnLab *lab, const SpnExperiment *wish)
{
    SpnExperiment snapped = spn_snap(wish);
    snapped.alpha.automatic = false;
    SpnExperiment kept = snapped;
    kept.machine = spn_lab_experiment(lab)->machine;
    const bool same_wish = spn_machine_equal(&wish->machine, &lab->desk->wish.machine);
    return same_wish && spn_experiment_validate(&kept, NULL) ? kept : snapped;
}

bool spn_lab_frame(SpnLab *lab)
{
    SpnDesk *desk = lab->desk;
    if (!desk->unframed || lab->held || !spn_theorist_is_up_to_date(lab->theorist))
        return false;
    desk->unframed = false;
    const SpnCurve *curve = spn_session_current(desk->session);
    const SpnSolution *solution = curve->experiment.runs > 0 ? curve->reference : curve->solution;
    if (!solution)
        return false;
    SpnExperiment framed = curve->experiment;
    framed.alpha = spn_frame_range(solution);
    if (spn_experiment_equal(&framed, &curve->experiment) || !is_possible(lab, &framed, NULL))
        return false;
    desk->wish.alpha = framed.alpha;
    desk->wish.alpha.automatic = true;
    replace_current(lab, &framed, true);
    if (framed.runs == 0 && !desk->hands_on)
        spn_lab_follow_playback(lab);
    return true;
}

static bool same_physics(const SpnExperiment *a, const SpnExperiment *b)
{
    SpnMachine resized = a->machine;
    resized.inputs = b->machine.inputs;
    return spn_machine_equal(&resized, &b->machine) && a->temperature == b->temperature &&
           a->algorithm == b->algorithm;
}

/* A scene's range and loop were chosen for its own machine, K and T. */
static void leave_scene(SpnExperiment *wish)
{
    wish->alpha.automatic = true;
    if (wish->protocol == SPN_PROTOCOL_LOOP)
        wish->protocol = SPN_PROTOCOL_BRANCHES;
}

static void leave_machine(SpnLab *lab)
{
    const SpnMachine *machine = &lab->desk->wish.machine;
    SpnExperiment *left = &lab->left[machine->architecture][machine->weights];
    *left = lab->desk->wish;
    if (lab->desk->staged)
        leave_scene(left);
}

/* `control` is as for spn_history_record. */
static void grant(SpnLab *lab, SpnExperiment wish, const void *control)
{
    SpnDesk *desk = lab->desk;
    const SpnExperiment before = *spn_lab_experiment(lab);
    const bool leaves_scene = desk->staged && !same_physics(&wish, &desk->wish);
    if (leaves_scene && wish.machine.architecture == before.machine.architecture &&
        wish.machine.weights == before.machine.weights)
        leave_scene(&wish);
    if (wish.alpha.automatic && before.alpha.from > 0)
        wish.alpha = (SpnAlphaRange){before.alpha.from, before.alpha.to, before.alpha.points, true};
    g_autoptr(GError) error = NULL;
    const SpnExperiment experiment = settle(lab, &wish);
    if (!is_possible(lab, &experiment, &error)) {
        refuse(lab, error->message);
        return;
    }
    const bool changed = !spn_experiment_equal(&experiment, &before);
    const bool turns_automatic = wish.alpha.automatic && !desk->wish.alpha.automatic;
    if (changed || turns_automatic)
        spn_lab_remember(lab, control);
    if (changed)
        replace_current(lab, &experiment, !spn_experiment_same_simulation(&experiment, &before));
    /* A new range would end the living student, who is to follow T without a break. */
    const bool student_stays =
        desk->hands_on && spn_machine_equal(&experiment.machine, &before.machine);
    desk->unframed =
        wish.alpha.automatic && (student_stays ? turns_automatic && !leaves_scene : true);
    desk->staged &= !leaves_scene && !wish.alpha.automatic;
    desk->wish = wish;
    leave_machine(lab);
    spn_lab_commit(lab);
}

/* The machine as the user left it, or else its home. */
static SpnExperiment visit(SpnLab *lab, const SpnMachine *machine)
{
    const SpnExperiment *wish = &lab->desk->wish,
                        *left = &lab->left[machine->architecture][machine->weights];
    leave_machine(lab);
    return left->machine.inputs > 0 ? *left
                                    : spn_home(machine->architecture, machine->weights, wish);
}

void spn_lab_set(SpnLab *lab, const char *name, const char *text)
{
    const SpnParameter *parameter = spn_parameter_find(spn_experiment_parameters, name);
    g_return_if_fail(parameter);
    g_autoptr(GError) error = NULL;
    const SpnExperiment *before = &lab->desk->wish;
    SpnExperiment wish = *before;
    if (!spn_parameter_parse(parameter, &wish, text, &error)) {
        refuse(lab, error->message);
        return;
    }
    if (wish.machine.architecture != before->machine.architecture ||
        wish.machine.weights != before->machine.weights)
        wish = visit(lab, &wish.machine);
    else if (wish.algorithm == SPN_LEAST_ACTION)
        wish.machine.weights = SPN_SPHERICAL;
    const bool chosen = g_str_equal(name, "alpha") && !wish.alpha.automatic;
    lab->desk->staged &= !chosen;
    grant(lab, wish, parameter);
}

void spn_lab_keep_framing(SpnLab *lab)
{
    lab->desk->wish.alpha.automatic = true;
}

void spn_lab_hold_axes(SpnLab *lab, bool held)
{
    lab->held = held;
    spn_theorist_hold_diagram(lab->theorist, held);
    if (!held)
        spn_lab_commit(lab);
}

SpnAdvice spn_lab_advice(SpnLab *lab)
{
    const SpnDesk *desk = lab->desk;
    const SpnCurve *curve = spn_session_current(desk->session);
    const SpnForecast *forecast = &lab->forecast;
    if (desk->hands_on || desk->unframed || !spn_theorist_is_up_to_date(lab->theorist) ||
        (desk->scene && !desk->altered))
        return (SpnAdvice){SPN_NO_ADVICE};
    return spn_advise(curve, forecast->left / (1 - forecast->share));
}

void spn_lab_follow_advice(SpnLab *lab)
{
    SpnAdvice advice = spn_lab_advice(lab);
    if (advice.kind == SPN_OUTDATED) {
        spn_lab_remember(lab, NULL);
        replace_current(lab, &advice.mended, true);
        spn_lab_commit(lab);
    } else if (advice.kind != SPN_NO_ADVICE) {
        advice.mended.alpha.automatic |= lab->desk->wish.alpha.automatic;
        leave_machine(lab);
        grant(lab, advice.mended, NULL);
    }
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
    lab->desk->unframed = lab->desk->wish.alpha.automatic;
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
