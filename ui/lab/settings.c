/* An edit first changes the request, and resolve() then derives the experiment from that. */
#include "ui/lab/settings.h"

#include "core/base/error.h"
#include "core/base/number.h"
#include "core/experiment/automatic_range.h"
#include "core/experiment/automatic_sweeps.h"
#include "core/experiment/rules.h"
#include "core/protocols/transition/plan.h"

#include <math.h>
#include <string.h>

const SpnVary *spn_settings_vary(const SpnSettings *settings)
{
    return spn_vary_of(&settings->experiment, settings->view);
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
static void drop_scene_range(SpnExperiment *requested)
{
    requested->alpha.automatic = true;
    requested->protocol = spn_protocol_with_both_branches(requested->protocol);
}

static void remember_sweep(SpnSettings *settings)
{
    const SpnMachine *machine = &settings->requested.machine;
    if (spn_takes_single_alpha(&settings->requested) || spn_settings_vary(settings)->adapt)
        return;
    SpnExperiment *last = &settings->last_sweep[machine->architecture][machine->weights];
    *last = settings->requested;
    if (settings->range == SPN_RANGE_OF_SCENE)
        drop_scene_range(last);
}

/* The last sweep of alpha with this kind of machine, or else the machine's defaults. */
static SpnExperiment sweep_for(const SpnSettings *settings, const SpnMachine *machine)
{
    const SpnExperiment *requested = &settings->requested,
                        *last = &settings->last_sweep[machine->architecture][machine->weights];
    if (last->machine.inputs > 0)
        return *last;
    SpnExperiment sweep = spn_machine_defaults(machine->architecture, machine->weights, requested);
    if (settings->sweeps_chosen && requested->protocol->method->averages)
        sweep.sweeps = requested->sweeps;
    if (settings->range != SPN_RANGE_OF_SCENE) { /* the user chose these, and not a scene */
        sweep.learner = requested->learner;
        sweep.noise = requested->noise;
        sweep.examples = requested->examples;
    }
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
    if (vary->adapt)
        vary->adapt(&sweep);
    suit_view(&sweep, settings->view);
    settings->requested = sweep;
    settings->planned = vary == &spn_vary_choices[SPN_VARY_TRANSITION];
    return vary;
}

/* This and the other requests return the choice under Vary, or NULL if they make none. */
static const SpnVary *request_vary(SpnSettings *settings, const SpnVary *vary)
{
    SpnMachine machine = settings->requested.machine;
    if (vary->needs_binary && machine.weights != SPN_BINARY) {
        machine.weights = SPN_BINARY;
        settings->notice =
            "The landscape is measured by counting wrong weights, so these are now binary";
    }
    SpnExperiment sweep = sweep_for(settings, &machine);
    if (!settings->notice && sweep.machine.hidden_units != machine.hidden_units) {
        sweep.machine = machine;
        sweep.alpha.automatic = true;
    }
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
    if (g_str_equal(edit->parameter->name, "sweeps"))
        settings->sweeps_chosen = requested.sweeps != SPN_AUTOMATIC_SWEEPS;
    settings->requested = requested;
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

/* Until the theory has been solved, an automatic range keeps the numbers of the last. */
static SpnRange provisional_range(const SpnExperiment *requested, SpnRange last)
{
    if (spn_takes_single_alpha(requested))
        last = spn_range_at(last.points > 1 ? last.to / 2 : last.to);
    else if (last.points == 1 && last.to > 0)
        last = (SpnRange){last.to / 10, fmin(2 * last.to, SPN_MAX_ALPHA), SPN_AUTOMATIC_POINTS,
                          .automatic = true};
    else if (last.from == 0)
        last = requested->alpha;
    last.automatic = true;
    return last;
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

static bool resolve(const SpnSettings *before, SpnSettings *after, const SpnVary *vary,
                    GError **error)
{
    SpnExperiment *requested = &after->requested;
    const bool leaves_scene = after->range == SPN_RANGE_OF_SCENE &&
                              !spn_experiment_same(requested, &before->requested, SPN_PHYSICS);
    if (leaves_scene && same_kind(&requested->machine, &before->experiment.machine))
        drop_scene_range(requested);
    if (!after->sweeps_chosen && requested->protocol->method->averages &&
        !spn_experiment_same(requested, &before->requested, SPN_PHYSICS | SPN_SIZE))
        requested->sweeps = SPN_AUTOMATIC_SWEEPS;
    if (requested->alpha.automatic)
        requested->alpha = provisional_range(requested, before->planned ? before->requested.alpha
                                                                        : before->experiment.alpha);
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
    requested->alpha = experiment->alpha =
        spn_automatic_range(settings->planned ? requested : experiment, solution);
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

static bool apply(const SpnSettings *before, const SpnEdit *edit, SpnSettings *after,
                  GError **error)
{
    SpnExperiment requested = before->requested;
    switch (edit->kind) {
    case SPN_EDIT_PARAMETER:
        return spn_parameter_parse(edit->parameter, &requested, edit->text, error) &&
               resolve(before, after, request_parameter(after, requested, edit), error);
    case SPN_EDIT_VARY:
        return resolve(before, after, request_vary(after, edit->vary), error);
    case SPN_EDIT_ADVICE:
        after->requested = *edit->advised;
        /* A learner that is added for comparison keeps the range, and so the same examples. */
        after->requested.alpha.automatic |=
            requested.alpha.automatic && edit->advised->learner == before->experiment.learner;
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

bool spn_settings_edit(const SpnSettings *before, const SpnEdit *edit, SpnSettings *after,
                       GError **error)
{
    SpnSettings start = *before;
    if (start.planned && edit->kind != SPN_EDIT_THEORY && ends_plan(before, edit)) {
        start.planned = false;
        start.requested = start.experiment;
        start.requested.alpha.automatic = spn_takes_single_alpha(&start.experiment);
    }
    start.notice = NULL;
    start.recentrings_left = 0;
    remember_sweep(&start);
    *after = start;
    if (!apply(&start, edit, after, error) || !spn_experiment_validate(&after->experiment, error))
        return false;
    if (after->requested.sweeps == SPN_AUTOMATIC_SWEEPS)
        after->experiment.sweeps = spn_automatic_sweeps(&after->experiment);
    return !after->hands_on || spn_suits_hands_on(&after->experiment, error);
}
