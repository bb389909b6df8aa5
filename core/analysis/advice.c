#include "core/analysis/advice.h"

#include "core/analysis/doubts.h"
#include "core/analysis/hysteresis.h"
#include "core/analysis/verdict.h"
#include "core/experiment/rules.h"

#include <math.h>

enum { FEW_INPUTS = 12, ENOUGH_INPUTS = 45 }; /* for a unit */

typedef struct {
    const SpnSolvedCurve *curve;
    bool finished;
} Case;

static void set_fan_in(SpnMachine *machine, double fan_in)
{
    machine->inputs = (int)fmin(round(fan_in) * spn_machine_receptive_fields(machine), SPN_MAX_N);
}

static bool outdated(const Case *c, G_GNUC_UNUSED SpnExperiment *advised)
{
    return spn_doubt(c->curve, SPN_DOUBT_OUTDATED).count > 0;
}

/* A loop needs a few points around alpha_c. */
static bool misses_transition(const Case *c, SpnExperiment *advised)
{
    if (!spn_curve_has_jump(c->curve) || !advised->protocol->route.returns)
        return false;
    const double critical = spn_solution_info(c->curve->reference)->transitions[SPN_ALPHA_C];
    const SpnRange range = *spn_schedule_range(advised);
    int around = 0;
    for (int point = 0; point < range.points; point++) {
        const double share = spn_schedule_point(advised, point) / critical;
        around += share > 0.6 && share < 1.5;
    }
    advised->alpha.automatic = true;
    const bool open = around > 0 && c->finished && spn_count_open_points(c->curve) >= 2;
    return !open && (around < 3 || range.to < critical);
}

static bool enlarge(SpnExperiment *advised)
{
    /* A lone unit has no others to hold it, and needs as many weights as a whole machine. */
    const double least = fmax(ENOUGH_INPUTS, 200.0 / advised->machine.hidden_units);
    set_fan_in(&advised->machine, fmax(3.0 * spn_machine_fan_in(&advised->machine), least));
    return true;
}

static bool tiny(G_GNUC_UNUSED const Case *c, SpnExperiment *advised)
{
    return (spn_machine_fan_in(&advised->machine) <= FEW_INPUTS ||
            !spn_theory_describes(&advised->machine)) &&
           enlarge(advised);
}

/* No sampler reaches equilibrium in a binary glass, but inference shows the jump. It has none for a
 * parity machine of three or more units. */
const SpnLearner *spn_learner_beyond_glass(const SpnExperiment *experiment)
{
    const SpnMachine *machine = &experiment->machine;
    SpnExperiment inferring = *experiment;
    inferring.learner =
        spn_experiment_of_query(&(SpnTheoryQuery){.learning = SPN_POSTERIOR}).learner;
    const bool jumps = machine->weights == SPN_BINARY &&
                       (machine->architecture != SPN_PARITY || machine->hidden_units < 3);
    return jumps && spn_experiment_validate(&inferring, NULL) ? inferring.learner : NULL;
}

static bool infers_past_glass(const Case *c, SpnExperiment *advised)
{
    advised->learner = spn_learner_beyond_glass(advised);
    return advised->learner && spn_doubt(c->curve, SPN_DOUBT_GLASS).count > 0;
}

static bool too_cold(const Case *c, SpnExperiment *advised)
{
    const double warmer = fmax(2, 2 * advised->temperature.from);
    advised->temperature =
        advised->temperature.points > 1
            ? (SpnRange){warmer, 6 * warmer, advised->temperature.points, .automatic = false}
            : spn_range_at(warmer);
    advised->alpha.automatic = true;
    return spn_doubt(c->curve, SPN_DOUBT_GLASS).count > 0 &&
           advised->temperature.to <= SPN_MAX_TEMPERATURE;
}

static bool too_short(const Case *c, SpnExperiment *advised)
{
    advised->sweeps = (int)fmin(fmax(5.0 * advised->sweeps, 2000), SPN_MAX_SWEEPS);
    return spn_doubt(c->curve, SPN_DOUBT_UNSETTLED).count > 0;
}

static bool expects_loop(const SpnExperiment *experiment)
{
    return experiment->protocol->route.returns && !spn_labels_are_random(experiment->noise);
}

static bool smooth(const Case *c, SpnExperiment *advised)
{
    const bool looping = expects_loop(advised);
    *advised = spn_machine_defaults(advised->machine.architecture, SPN_BINARY, advised);
    return looping && !spn_curve_has_jump(c->curve);
}

static bool is_closed(const Case *c)
{
    return c->finished && expects_loop(&c->curve->experiment) &&
           spn_count_open_points(c->curve) < 2;
}

static bool not_found(const Case *c, SpnExperiment *advised)
{
    if (!is_closed(c) || advised->protocol->route.places_teacher)
        return false;
    const SpnVerdictCounts turn =
        spn_count_verdicts(c->curve, spn_schedule_range(advised)->points - 1, false);
    const int found = turn.with_rule + turn.verdicts[SPN_TRAPPED];
    advised->protocol = &spn_branches_protocol;
    return 2 * found < advised->runs;
}

static bool closed(const Case *c, SpnExperiment *advised)
{
    return is_closed(c) && advised->start == SPN_START_RANDOM && enlarge(advised);
}

/* The time grows exponentially with N, so a smaller machine helps more than a longer wait. */
static bool shrink(SpnExperiment *advised)
{
    set_fan_in(&advised->machine, fmax(0.6 * spn_machine_fan_in(&advised->machine), 5));
    if (advised->temperature.to < 2)
        advised->temperature = spn_range_at(3);
    advised->alpha.automatic = true;
    return true;
}

static bool not_escaped(const Case *c, SpnExperiment *advised)
{
    advised->sweeps = MAX(advised->sweeps, 20000);
    const int last = spn_schedule_length(advised) - 1;
    const SpnDoubt doubt = spn_doubt_in_steps(c->curve, SPN_DOUBT_NOT_ESCAPED, last, last + 1);
    return c->finished && 2 * doubt.count >= doubt.total && shrink(advised);
}

static bool not_converged(const Case *c, SpnExperiment *advised)
{
    const SpnDoubt doubt = spn_doubt_in_steps(c->curve, SPN_DOUBT_NOT_CONVERGED, 0, 1);
    return 2 * doubt.count > doubt.total && shrink(advised);
}

/* The first that applies is the advice. Each is given the curve's settings to mend. */
static const struct {
    bool (*applies)(const Case *c, SpnExperiment *advised);
    SpnAdviceKind kind;
    bool any_runs; /* and not only those that stay in equilibrium */
} checks[] = {
    {outdated, SPN_OUTDATED, true},
    {not_escaped, SPN_NOT_ESCAPED, true},
    {not_converged, SPN_NOT_CONVERGED, true},
    {misses_transition, SPN_MISSES_TRANSITION, false},
    {tiny, SPN_TOO_SMALL, false},
    {infers_past_glass, SPN_BINARY_GLASS, false},
    {too_cold, SPN_TOO_COLD, false},
    {too_short, SPN_TOO_SHORT, false},
    {smooth, SPN_SMOOTH, false},
    {not_found, SPN_NOT_FOUND, false},
    {closed, SPN_TOO_SMALL, false},
};

SpnAdvice spn_advise(const SpnSolvedCurve *curve)
{
    const SpnExperiment *experiment = &curve->experiment;
    const Case c = {curve, spn_results_progress(curve->results) == 1};
    const bool thermal = spn_curve_is_judged(curve) && curve->reference;
    for (size_t i = 0; i < G_N_ELEMENTS(checks) && experiment->runs > 0; i++) {
        SpnAdvice advice = {checks[i].kind, *experiment};
        if ((thermal || checks[i].any_runs) && checks[i].applies(&c, &advice.advised))
            return advice;
    }
    return (SpnAdvice){SPN_NO_ADVICE, *experiment};
}
