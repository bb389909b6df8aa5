/* What the controls do to the settings of the current curve, and to the display. */
#include "core/base/number.h"
#include "core/experiment/framing.h"
#include "core/experiment/rules.h"
#include "ui/lab/lab_private.h"

#include <math.h>
#include <string.h>

/* A file may hold a machine that the sliders would not choose, such as binary units with an even
 * number of inputs. A new T must not change it. An automatic range keeps its numbers for now. */
static SpnExperiment settle(SpnLab *lab, const SpnExperiment *requested)
{
    SpnExperiment snapped = spn_experiment_repair(requested);
    snapped.alpha.automatic = false;
    SpnExperiment kept = snapped;
    kept.machine = spn_lab_experiment(lab)->machine;
    const bool same_wish = spn_machine_equal(&requested->machine, &lab->state->requested.machine);
    return same_wish && spn_experiment_validate(&kept, NULL) ? kept : snapped;
}

/* A scene's range and loop were chosen for its own machine, K and T. */
static void leave_scene(SpnExperiment *requested)
{
    requested->alpha.automatic = true;
    requested->protocol = spn_protocol_with_both_branches(requested->protocol);
}

static void leave_machine(SpnLab *lab)
{
    const SpnMachine *machine = &lab->state->requested.machine;
    if (spn_frame_is_single(&lab->state->requested))
        return;
    SpnExperiment *left = &lab->left[machine->architecture][machine->weights];
    *left = lab->state->requested;
    if (lab->state->staged)
        leave_scene(left);
}

/* Until the theory has come, an automatic range keeps the numbers of the last. */
static SpnRange stand_in(const SpnExperiment *requested, SpnRange last)
{
    if (spn_frame_is_single(requested))
        last = spn_range_at(last.points > 1 ? last.to / 2 : last.to);
    else if (last.points == 1 && last.to > 0)
        last = (SpnRange){last.to / 10, fmin(2 * last.to, SPN_MAX_ALPHA), SPN_AUTOMATIC_POINTS,
                          .automatic = true};
    else if (last.from == 0)
        last = requested->alpha;
    last.automatic = true;
    return last;
}

const SpnVary *spn_lab_vary(SpnLab *lab)
{
    return spn_vary_of(spn_lab_experiment(lab), spn_lab_display(lab)->panels.views[0]);
}

static void show_vary(SpnLabState *state, const SpnVary *vary)
{
    SpnDisplay *display = &state->session->display;
    display->panels = vary->panels;
    display->x_limits = display->y_limits = (SpnLimits){NAN, NAN};
    display->log_axes = 0;
    state->sized = vary->sizes;
}

/* `control` is as for spn_history_record. Without a `vary`, it is read off the requested. */
static void grant(SpnLab *lab, SpnExperiment requested, const SpnVary *vary, const void *control)
{
    SpnLabState *state = lab->state;
    const SpnExperiment before = *spn_lab_experiment(lab);
    const bool leaves_scene =
        state->staged && !spn_experiment_same(&requested, &state->requested, SPN_PHYSICS);
    if (leaves_scene && requested.machine.architecture == before.machine.architecture &&
        requested.machine.weights == before.machine.weights)
        leave_scene(&requested);
    if (requested.alpha.automatic)
        requested.alpha = stand_in(&requested, before.alpha);
    g_autoptr(GError) error = NULL;
    const SpnExperiment experiment = settle(lab, &requested);
    if (!spn_lab_allows(lab, &experiment, state->hands_on, &error)) {
        spn_lab_refuse(lab, error->message);
        return;
    }
    vary = vary ? vary : spn_vary_of(&experiment, state->session->display.panels.views[0]);
    const bool turns = vary != spn_lab_vary(lab);
    const bool changed = turns || !spn_experiment_same(&experiment, &before, SPN_EVERYTHING);
    const bool turns_automatic = requested.alpha.automatic && !state->requested.alpha.automatic;
    if (changed || turns_automatic)
        spn_lab_record_undo(lab, control);
    if (turns)
        show_vary(state, vary);
    if (changed)
        spn_lab_replace_current(lab, &experiment,
                                !spn_experiment_same(&experiment, &before, SPN_SIMULATION));
    /* A new range would end the living student, who is to follow T without a break. */
    const bool student_stays =
        state->hands_on && spn_machine_equal(&experiment.machine, &before.machine);
    state->unframed =
        requested.alpha.automatic && (student_stays ? turns_automatic && !leaves_scene : true);
    state->staged &= !leaves_scene && !requested.alpha.automatic;
    state->requested = requested;
    leave_machine(lab);
    spn_lab_commit(lab);
}

/* The machine as the user left it, or else its home. */
static SpnExperiment visit(SpnLab *lab, const SpnMachine *machine)
{
    const SpnExperiment *requested = &lab->state->requested,
                        *left = &lab->left[machine->architecture][machine->weights];
    leave_machine(lab);
    if (left->machine.inputs > 0)
        return *left;
    SpnExperiment home = spn_machine_defaults(machine->architecture, machine->weights, requested);
    if (!lab->state->staged) { /* the user's choice, and not a scene's */
        home.learner = requested->learner;
        home.noise = requested->noise;
        home.examples = requested->examples;
    }
    return home;
}

/* Where the vary does not suit the weights, the vary gives way. */
static void grant_vary(SpnLab *lab, SpnExperiment sweep, const SpnVary *vary)
{
    if (vary->needs_binary && sweep.machine.weights != SPN_BINARY)
        vary = &spn_vary_choices[SPN_VARY_EXAMPLES];
    if (vary->adapt)
        vary->adapt(&sweep);
    grant(lab, sweep, vary, NULL);
}

void spn_lab_set_vary(SpnLab *lab, const SpnVary *vary)
{
    if (vary == spn_lab_vary(lab))
        return;
    spn_lab_set_hands_on(lab, false);
    SpnMachine machine = lab->state->requested.machine;
    const bool rewired = vary->needs_binary && machine.weights != SPN_BINARY;
    machine.weights = rewired ? SPN_BINARY : machine.weights;
    SpnExperiment sweep = visit(lab, &machine);
    if (!rewired && sweep.machine.hidden_units != machine.hidden_units) {
        sweep.machine = machine;
        sweep.alpha.automatic = true;
    }
    grant_vary(lab, sweep, vary);
    if (rewired)
        spn_lab_refuse(
            lab, "The landscape is measured by counting wrong weights, so these are now binary");
}

/* One number moves the top of a range of T, and its bottom with it. */
static SpnRange stretch(SpnRange range, double top)
{
    top = fmax(top, 0.05);
    return (SpnRange){spn_number_round(range.from / range.to * top, 3), top, range.points,
                      .automatic = false};
}

void spn_lab_set(SpnLab *lab, const char *name, const char *text)
{
    const SpnParameter *parameter = spn_parameter_find(spn_experiment_parameters, name);
    g_return_if_fail(parameter);
    g_autoptr(GError) error = NULL;
    const SpnExperiment *before = &lab->state->requested;
    SpnExperiment requested = *before;
    if (!spn_parameter_parse(parameter, &requested, text, &error)) {
        spn_lab_refuse(lab, error->message);
        return;
    }
    if (requested.machine.architecture != before->machine.architecture ||
        requested.machine.weights != before->machine.weights) {
        grant_vary(lab, visit(lab, &requested.machine), spn_lab_vary(lab));
        return;
    }
    if (requested.temperature.points < before->temperature.points && !strchr(text, ':'))
        requested.temperature = stretch(before->temperature, requested.temperature.to);
    /* A sweep of alpha is no place for an escape, a walk or a loop in T, and the reverse. */
    requested.alpha.automatic |= spn_frame_is_single(&requested) != spn_frame_is_single(before);
    spn_experiment_accommodate(&requested, parameter);
    const bool chosen = g_str_equal(name, "alpha") && !requested.alpha.automatic;
    lab->state->staged &= !chosen;
    grant(lab, requested, NULL, parameter);
}

void spn_lab_keep_framing(SpnLab *lab)
{
    lab->state->requested.alpha.automatic = true;
}

void spn_lab_hold_axes(SpnLab *lab, bool held)
{
    lab->held = held;
    if (!held)
        spn_lab_commit(lab);
}

SpnAdvice spn_lab_advice(SpnLab *lab)
{
    const SpnLabState *state = lab->state;
    const SpnSolvedCurve solved = spn_lab_curve(lab), *curve = &solved;
    const SpnForecast *forecast = &lab->forecast;
    if (state->hands_on || state->unframed || !lab->theory->up_to_date ||
        ((state->scene || state->lesson) && !state->altered))
        return (SpnAdvice){.kind = SPN_NO_ADVICE};
    return spn_advise(curve, forecast->left / (1 - forecast->share));
}

void spn_lab_follow_advice(SpnLab *lab)
{
    SpnAdvice advice = spn_lab_advice(lab);
    if (advice.kind == SPN_OUTDATED) {
        spn_lab_record_undo(lab, NULL);
        spn_lab_replace_current(lab, &advice.mended, true);
        spn_lab_commit(lab);
    } else if (advice.kind != SPN_NO_ADVICE) {
        advice.mended.alpha.automatic |= lab->state->requested.alpha.automatic;
        leave_machine(lab);
        grant(lab, advice.mended, NULL, NULL);
    }
}

void spn_lab_set_number(SpnLab *lab, const char *name, double value)
{
    spn_lab_set(lab, name, spn_number_text(value).chars);
}

void spn_lab_set_display(SpnLab *lab, const SpnDisplay *display)
{
    lab->state->session->display = *display;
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
    if (hands_on == lab->state->hands_on)
        return;
    const bool timed = spn_lab_vary(lab) == &spn_vary_choices[SPN_VARY_TIME];
    if (hands_on && spn_frame_is_single(spn_lab_experiment(lab))) {
        SpnExperiment sweep = lab->state->requested;
        sweep.temperature = spn_range_at(spn_number_round(spn_frame_temperature(&sweep), 2));
        sweep.protocol = &spn_branches_protocol;
        sweep.spacing = SPN_SPACING_LINEAR;
        sweep.sweeps = MIN(sweep.sweeps, 2000);
        sweep.alpha.automatic = true;
        grant(lab, sweep, NULL, NULL);
        if (timed)
            spn_lab_set_view(lab, SPN_VIEW_TIME);
    }
    const SpnExperiment experiment = *spn_lab_experiment(lab);
    g_autoptr(GError) error = NULL;
    if (hands_on && !spn_lab_allows(lab, &experiment, true, &error)) {
        spn_lab_refuse(lab, error->message);
        return;
    }
    spn_lab_record_undo(lab, NULL);
    lab->state->hands_on = hands_on;
    lab->state->unframed = lab->state->requested.alpha.automatic;
    spn_lab_end_student(lab);
    spn_lab_replace_current(lab, &experiment, true);
    if (hands_on) {
        lab->cursor.x = experiment.alpha.from;
        lab->cursor.direction = SPN_UP;
    }
    spn_lab_commit(lab);
}
