/* An edit first changes the request, and resolve() then derives the experiment from that. */
#include "ui/lab/settings.h"

#include "core/base/error.h"
#include "core/base/number.h"
#include "core/experiment/automatic_range.h"
#include "core/experiment/automatic_sweeps.h"
#include "core/experiment/rules.h"
#include "core/protocols/transition/plan.h"
#include "ui/lab/side_effects.h"
#include "ui/lab/steady_range.h"

#include <math.h>
#include <string.h>

const SpnVary *spn_settings_vary(const SpnSettings *settings)
{
    return spn_vary_of(&settings->experiment, settings->view);
}

bool spn_parse_typed(const SpnParameter *parameter, void *owner, const char *text, GError **error)
{
    if (spn_parameter_choice(parameter, 0))
        return spn_parameter_parse(parameter, owner, text, error);
    if (spn_parameter_parse(parameter, owner, text, NULL))
        return true;
    g_autofree char *allowed = spn_parameter_allowed(parameter), *quoted = spn_error_quote(text);
    return spn_refuse(error, "%s: %s is not a %snumber from %.0f to %.0f", parameter->label, quoted,
                      g_str_has_prefix(allowed, "a whole") ? "whole " : "", parameter->min,
                      parameter->max);
}

bool spn_suits_hands_on(const SpnExperiment *experiment, GError **error)
{
    if (experiment->machine.hidden_units > SPN_MAX_SIMULATED_K)
        return spn_refuse(error, "Hands-on mode needs K of at most %d", SPN_MAX_SIMULATED_K);
    if (spn_takes_single_alpha(experiment))
        return spn_refuse(error, "In hands-on mode you vary α and T yourself");
    SpnExperiment one_run = *experiment;
    one_run.runs = 1;
    return spn_experiment_validate(&one_run, error);
}

static bool same_kind(const SpnMachine *a, const SpnMachine *b)
{
    return a->architecture == b->architecture && a->weights == b->weights;
}

/* A scene's range and protocol were chosen for its own machine, K and T. */
static void drop_scene_range(const SpnSettings *settings, SpnExperiment *requested)
{
    requested->alpha.automatic = true;
    if (!spn_chosen_has(&settings->chosen, "protocol"))
        requested->protocol = spn_protocol_with_both_branches(requested->protocol);
}

static bool is_varied(const SpnSettings *settings)
{
    return spn_takes_single_alpha(&settings->requested) || spn_settings_vary(settings)->adapt;
}

static void remember_sweep(SpnSettings *settings)
{
    if (is_varied(settings))
        return;
    settings->last_sweep = settings->requested;
    if (settings->range == SPN_RANGE_OF_SCENE)
        drop_scene_range(settings, &settings->last_sweep);
}

/* The last sweep of alpha if it had this kind of machine, or else the machine's defaults; with the
 * values that the user has set. */
static SpnExperiment sweep_for(const SpnSettings *settings, const SpnMachine *machine)
{
    const SpnExperiment *last = &settings->last_sweep;
    SpnExperiment sweep =
        last->machine.inputs > 0 && same_kind(&last->machine, machine)
            ? *last
            : spn_machine_defaults(machine->architecture, machine->weights, &settings->requested);
    spn_chosen_impose(&settings->chosen, SPN_EVERYTHING, &sweep);
    return sweep;
}

static void show_vary(SpnSettings *settings, const SpnVary *vary)
{
    settings->view = vary->view;
    settings->with_smaller_sizes = vary->with_smaller_sizes;
}

/* A view of q turns the replicas on. They stay on when it is left, which keeps the results. */
static void suit_view(SpnExperiment *requested, SpnView view)
{
    if (spn_views[view].traits & SPN_OF_REPLICAS)
        requested->replicas = MAX(requested->replicas, 2);
}

/* Requests what `vary` makes of a sweep of alpha. */
static const SpnVary *request_varied(SpnSettings *settings, SpnExperiment sweep,
                                     const SpnVary *vary)
{
    if (vary->needs_binary && sweep.machine.weights != SPN_BINARY)
        vary = &spn_vary_choices[SPN_VARY_EXAMPLES];
    settings->planned = vary == &spn_vary_choices[SPN_VARY_TRANSITION];
    if (vary->adapt) {
        vary->adapt(&sweep);
        /* An escape and a landscape have no temperature range, and mean other things by sweeps. */
        const SpnRole roles = sweep.temperature.points > 1 ? SPN_TRAINING : SPN_HEAT;
        spn_chosen_impose(&settings->chosen,
                          SPN_SHAPE | SPN_SIZE | roles | (settings->planned ? 0 : SPN_COUNT),
                          &sweep);
        if (!settings->planned)
            spn_chosen_impose(&settings->chosen_for_vary, SPN_EVERYTHING, &sweep);
    }
    suit_view(&sweep, settings->view);
    settings->requested = sweep;
    return vary;
}

/* This and the other requests return the kind of experiment, or NULL if they make none. */
static const SpnVary *request_vary(SpnSettings *settings, const SpnVary *vary)
{
    SpnMachine machine = settings->requested.machine;
    if (vary->needs_binary)
        machine.weights = SPN_BINARY;
    SpnExperiment sweep = sweep_for(settings, &machine);
    /* A scene that began with no sweep keeps its K. */
    if (settings->last_sweep.machine.inputs == 0 &&
        same_kind(&machine, &settings->requested.machine) &&
        sweep.machine.hidden_units != machine.hidden_units)
        sweep.machine = machine;
    settings->chosen_for_vary.parameters = 0;
    settings->hands_on = false;
    return request_varied(settings, sweep, vary);
}

/* One number sets the top of a range of T, and the bottom moves in proportion. */
static SpnRange scaled_to(SpnRange range, double top)
{
    top = fmax(top, 0.05);
    return (SpnRange){spn_number_round(range.from / range.to * top, 3), top, range.points,
                      .automatic = false};
}

/* Where a value of this parameter is recorded. */
static SpnChosen *chosen_for(SpnSettings *settings, const SpnParameter *parameter)
{
    const SpnExperiment *requested = &settings->requested;
    const SpnRole local =
        SPN_TRAINING | SPN_ROUTE | SPN_COUNT | (requested->temperature.points > 1 ? SPN_HEAT : 0);
    return parameter->role & local && spn_takes_single_alpha(requested) ? &settings->chosen_for_vary
                                                                        : &settings->chosen;
}

/* `requested` is the last request with the edit's parameter changed. */
static const SpnVary *request_parameter(SpnSettings *settings, SpnExperiment requested,
                                        const SpnEdit *edit)
{
    const SpnExperiment *old = &settings->requested;
    if (!same_kind(&requested.machine, &old->machine))
        return request_varied(settings, sweep_for(settings, &requested.machine),
                              spn_settings_vary(settings));
    if (requested.temperature.points < old->temperature.points && !strchr(edit->text, ':'))
        requested.temperature = scaled_to(old->temperature, requested.temperature.to);
    /* An escape, a landscape or a loop in T needs one alpha, and a sweep needs a range. */
    requested.alpha.automatic |= spn_takes_single_alpha(&requested) != spn_takes_single_alpha(old);
    spn_experiment_accommodate(&requested, edit->parameter);
    if (g_str_equal(edit->parameter->name, "alpha") && !requested.alpha.automatic)
        settings->range = SPN_RANGE_READY;
    settings->requested = requested;
    if (!spn_parameter_names_machine(edit->parameter))
        spn_chosen_set(chosen_for(settings, edit->parameter), edit->parameter->name, &requested);
    return NULL;
}

/* Hands-on mode needs a range of alpha at one T. */
static void request_plain_sweep(SpnExperiment *requested)
{
    requested->temperature = spn_range_at(spn_number_round(spn_middle_temperature(requested), 2));
    requested->protocol = &spn_branches_protocol;
    requested->spacing = SPN_SPACING_LINEAR;
    requested->sweeps = MIN(requested->sweeps, 2000);
    requested->alpha.automatic = true;
}

/* A file may hold a machine that the sliders would not choose, such as binary units with an even
 * number of inputs. It stays until the user asks for another. */
static SpnExperiment nearest_valid(const SpnSettings *before, const SpnExperiment *requested)
{
    SpnExperiment snapped = spn_experiment_repair(requested);
    snapped.alpha.automatic = false;
    SpnExperiment kept = snapped;
    kept.machine = before->experiment.machine;
    const bool same_machine = spn_machine_equal(&requested->machine, &before->requested.machine);
    return same_machine && spn_experiment_validate(&kept, NULL) ? kept : snapped;
}

/* A provisional alpha_c is no reason to refuse, and the plan refuses nothing if given sweeps. */
static bool plan(const SpnSettings *settings, SpnExperiment *experiment, GError **error)
{
    if (!settings->planned || experiment->runs == 0)
        return true;
    const SpnExperiment *requested = &settings->requested;
    experiment->sweeps = requested->sweeps;
    return spn_plan_measurement_near(experiment, requested->alpha.to, false,
                                     settings->range == SPN_RANGE_PENDING ? requested->sweeps : 0,
                                     error);
}

bool spn_settings_smaller(const SpnSettings *settings, double share, SpnExperiment *smaller)
{
    const SpnMachine *machine = &settings->experiment.machine;
    *smaller = settings->experiment;
    smaller->machine.inputs = spn_machine_nearest_inputs(machine, share * machine->inputs);
    return smaller->runs > 0 && smaller->machine.inputs < machine->inputs &&
           plan(settings, smaller, NULL) && spn_experiment_validate(smaller, NULL);
}

/* Whether `vary`, which may be NULL, leads back to the sweep that was left, and so to its range. */
static bool resumes_sweep(const SpnSettings *before, const SpnVary *vary)
{
    const SpnExperiment *last = &before->last_sweep;
    return vary && !vary->adapt && is_varied(before) && last->machine.inputs > 0 &&
           same_kind(&last->machine, &before->requested.machine);
}

static bool resolve(const SpnSettings *before, SpnSettings *after, const SpnVary *vary,
                    GError **error)
{
    SpnExperiment *requested = &after->requested;
    const bool leaves_scene = after->range == SPN_RANGE_OF_SCENE &&
                              !spn_experiment_same(requested, &before->requested, SPN_PHYSICS);
    if (leaves_scene)
        drop_scene_range(after, requested);
    const bool sweeps_chosen = spn_chosen_has(&after->chosen, "sweeps") ||
                               spn_chosen_has(&after->chosen_for_vary, "sweeps");
    if (!sweeps_chosen && requested->protocol->method->averages &&
        !spn_experiment_same(requested, &before->requested, SPN_PHYSICS | SPN_SIZE))
        requested->sweeps = SPN_AUTOMATIC_SWEEPS;
    if (requested->alpha.automatic && !resumes_sweep(before, vary))
        requested->alpha = spn_provisional_range(
            requested, before->planned ? before->requested.alpha : before->experiment.alpha);
    after->experiment = nearest_valid(before, requested);
    after->planned &= requested->protocol->method->measures_landscape;

    /* A new range would restart the hands-on student, which should follow T without a break. */
    const bool keeps_range =
        before->hands_on && after->hands_on &&
        spn_machine_equal(&after->experiment.machine, &before->experiment.machine) &&
        (before->requested.alpha.automatic || leaves_scene);
    if (requested->alpha.automatic)
        after->range = keeps_range ? SPN_RANGE_READY : SPN_RANGE_PENDING;
    else if (leaves_scene || after->range == SPN_RANGE_PENDING)
        after->range = SPN_RANGE_READY;
    if (!plan(after, &after->experiment, error))
        return false;

    vary = vary ? vary : spn_settings_vary(after);
    if (vary != spn_settings_vary(before))
        show_vary(after, vary);
    const bool random_labels = spn_labels_are_random(after->experiment.noise),
               were_random = spn_labels_are_random(before->experiment.noise);
    if (random_labels && (!were_random || after->view != before->view))
        after->view = spn_view_suited(after->view, &after->experiment);
    else if (were_random && !random_labels && after->view == SPN_VIEW_EPS_T)
        after->view = SPN_VIEW_EPS_G;
    remember_sweep(after);
    return true;
}

static bool take_theory(SpnSettings *settings, const SpnSolution *solution, GError **error)
{
    SpnExperiment *requested = &settings->requested, *experiment = &settings->experiment;
    SpnRange range = spn_automatic_range(settings->planned ? requested : experiment, solution);
    if (settings->range_held && range.points > 1)
        range = spn_steady_range(experiment->alpha, range, solution);
    requested->alpha = experiment->alpha = range;
    requested->alpha.automatic = true;
    settings->range = SPN_RANGE_READY;
    settings->recentrings_left = settings->planned ? SPN_MAX_RECENTRINGS : 0;
    return plan(settings, experiment, error);
}

/* The range and the sweeps stay as they are. So does an experiment that can have no replicas. */
static void choose_view(SpnSettings *settings, SpnView view)
{
    SpnExperiment suited = settings->experiment;
    suit_view(&suited, view);
    if (settings->hands_on || !spn_experiment_validate(&suited, NULL))
        return;
    settings->experiment = suited;
    suit_view(&settings->requested, view);
    settings->view = view;
}

static bool switch_hands_on(const SpnSettings *before, SpnSettings *after, GError **error)
{
    after->hands_on = !before->hands_on;
    if (after->hands_on && spn_takes_single_alpha(&after->requested)) {
        request_plain_sweep(&after->requested);
        if (!resolve(before, after, NULL, error))
            return false;
        if (spn_settings_vary(before) == &spn_vary_choices[SPN_VARY_TIME])
            after->view = SPN_VIEW_TIME;
    }
    if (after->requested.alpha.automatic)
        after->range = SPN_RANGE_PENDING;
    return true;
}

/* The user takes over from the plan by setting what it decides, or by leaving its view. */
static bool ends_plan(const SpnSettings *before, const SpnEdit *edit)
{
    return spn_settings_vary(before) != &spn_vary_choices[SPN_VARY_TRANSITION] ||
           edit->kind == SPN_EDIT_ADVICE ||
           (edit->kind == SPN_EDIT_PARAMETER &&
            edit->parameter->role & (SPN_TRAINING | SPN_ROUTE | SPN_COUNT));
}

/* Advice that is accepted replaces the user's own values. */
static void choose_advised(SpnSettings *settings, const SpnExperiment *old)
{
    for (const SpnParameter *row = spn_experiment_parameters; row->name; row++) {
        SpnChosen *chosen = chosen_for(settings, row);
        if (spn_chosen_has(chosen, row->name) &&
            !spn_parameter_same(row, old, &settings->requested))
            spn_chosen_set(chosen, row->name, &settings->requested);
    }
}

static bool apply(const SpnSettings *before, const SpnEdit *edit, SpnSettings *after,
                  GError **error)
{
    SpnExperiment requested = before->requested;
    switch (edit->kind) {
    case SPN_EDIT_PARAMETER:
        return spn_parse_typed(edit->parameter, &requested, edit->text, error) &&
               resolve(before, after, request_parameter(after, requested, edit), error);
    case SPN_EDIT_VARY:
        return resolve(before, after, request_vary(after, edit->vary), error);
    case SPN_EDIT_ADVICE:
        after->requested = *edit->advised;
        /* A learner that is added for comparison keeps the range, and so the same examples. */
        after->requested.alpha.automatic |=
            requested.alpha.automatic && edit->advised->learner == before->experiment.learner;
        choose_advised(after, &before->experiment);
        return resolve(before, after, NULL, error);
    case SPN_EDIT_HANDS_ON:
        return switch_hands_on(before, after, error);
    case SPN_EDIT_VIEW:
        choose_view(after, edit->view);
        return true;
    default:
        return take_theory(after, edit->solution, error);
    }
}

/* Advice and Automatic Range ask for the range that suits the theory best. */
static bool holds_range(const SpnSettings *before, const SpnEdit *edit)
{
    const bool asked =
        edit->kind == SPN_EDIT_ADVICE ||
        (edit->kind == SPN_EDIT_PARAMETER && g_str_equal(edit->parameter->name, "alpha"));
    if (edit->kind == SPN_EDIT_VARY && resumes_sweep(before, edit->vary))
        return true;
    return !asked && before->experiment.alpha.points > 1 && !before->planned &&
           (before->range != SPN_RANGE_PENDING || before->range_held);
}

/* A learner or a task that had to give way does not come back unasked. K, N and T do. */
static void forget_overruled(SpnSettings *settings)
{
    static const char *const names[] = {"algorithm", "noise", "examples", "start", "approximation"};
    if (is_varied(settings))
        return;
    settings->chosen_for_vary.parameters = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (spn_chosen_has(&settings->chosen, names[i]) &&
            !spn_parameter_same(spn_parameter_find(spn_experiment_parameters, names[i]),
                                &settings->chosen.values, &settings->experiment))
            spn_chosen_forget(&settings->chosen, names[i]);
}

bool spn_settings_edit(const SpnSettings *before, const SpnEdit *edit, SpnSettings *after,
                       GError **error)
{
    SpnSettings start = *before;
    if (start.planned && edit->kind != SPN_EDIT_THEORY && ends_plan(before, edit)) {
        start.planned = false;
        start.requested = start.experiment;
        start.requested.alpha.automatic = spn_takes_single_alpha(&start.experiment);
    }
    start.notice[0] = '\0';
    if (edit->kind != SPN_EDIT_THEORY)
        start.range_held = holds_range(before, edit);
    start.recentrings_left = 0;
    remember_sweep(&start);
    *after = start;
    if (!apply(&start, edit, after, error) || !spn_experiment_validate(&after->experiment, error))
        return false;
    if (after->requested.sweeps == SPN_AUTOMATIC_SWEEPS)
        after->experiment.sweeps = spn_automatic_sweeps(&after->experiment);
    forget_overruled(after);
    if (edit->kind == SPN_EDIT_PARAMETER || edit->kind == SPN_EDIT_VARY ||
        edit->kind == SPN_EDIT_ADVICE)
        spn_name_side_effects(before, edit, after);
    return !after->hands_on || spn_suits_hands_on(&after->experiment, error);
}
