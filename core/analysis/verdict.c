/* A student is compared with the nearest state of the theory in three numbers: the drift of R, the
 * training error and eps_g. Each run is tested alone, and then the runs of one state together,
 * whose mean shows a smaller deviation. The tolerances are several standard deviations of a settled
 * student, so under 1% of settled runs fail. M counts the weights, n those of a unit, P the
 * examples, and r the runs that are tested together.
 *
 * With m replicas, a glass is told without any theory: q_self stays above q. */
#include "core/analysis/verdict.h"

#include "core/analysis/states.h"
#include "core/experiment/automatic_sweeps.h"

#include <math.h>

/* Ten times the sweeps seldom bring a binary student to equilibrium if it accepts less than this,
 * and the rise dE/T of a flip has more than this variance. */
static const double GLASSY_ACCEPTANCE = 0.002, GLASSY_FLIP_VARIANCE = 64;
/* Below this T a spherical parity unit can hardly change sign on an example, and a fully connected
 * student freezes on its plateau. */
static const double GLASSY_TEMPERATURE = 0.5;
/* Fewer sweeps cannot tell a spherical glass from a slow start. */
enum { GLASSY_SWEEPS = 250 };

/* What students are compared with at one place. */
typedef struct {
    const SpnExperiment *experiment;
    double temperature, examples, weights, fan_in;
    bool judged, binary, random_labels;
    bool knows_eps_g, knows_eps_t; /* the theory can be trusted with them */
    SpnState minima[SPN_MAX_STATES];
    int count;
    int forked_runs; /* whose mean shows the fork of q_self and q; else 1 */
} Reference;

typedef enum { DRIFT, TRAINING_ERROR, GENERALISATION_ERROR, TEST_COUNT } Test;

/* Sums over runs that are tested together. */
typedef struct {
    double count, overlap;
    double deviations[TEST_COUNT];
    double squares; /* of the deviation in eps_g */
} Group;

bool spn_curve_is_judged(const SpnSolvedCurve *curve)
{
    return curve->experiment.learner->thermal && curve->experiment.protocol->method->averages;
}

static Reference reference_at(const SpnSolvedCurve *curve, double x)
{
    const SpnMachine *machine = &curve->experiment.machine;
    const SpnCondition at = spn_schedule_condition(&curve->experiment, x);
    Reference reference = {.experiment = &curve->experiment,
                           .temperature = at.temperature,
                           .examples = (double)spn_machine_example_count(machine, at.alpha),
                           .weights = spn_machine_weight_count(machine),
                           .fan_in = spn_machine_fan_in(machine),
                           .judged = spn_curve_is_judged(curve),
                           .binary = machine->weights == SPN_BINARY,
                           .random_labels = spn_labels_are_random(curve->experiment.noise),
                           .forked_runs = 1};
    if (!curve->reference)
        return reference;
    const SpnSolutionInfo *info = spn_solution_info(curve->reference);
    reference.count = spn_read_minima(curve->reference, x, reference.minima);
    reference.knows_eps_g = info->valid && reference.count > 0 && spn_theory_describes(machine);
    reference.knows_eps_t = reference.knows_eps_g && !info->rough_training_error;
    return reference;
}

/* A thermal excitation of the teacher lasts about a sweep. The wrong weights of a trapped student,
 * d = M (1 - R)/2, outlast five sweeps: with inputs of +-1, one wrong weight and two give the same
 * eps_g, so two are often a local minimum. */
static bool is_trapped(const Reference *reference, const SpnMeasurement *student)
{
    const double wrong = reference->weights * (1 - student->overlap) / 2;
    const double flips_per_sweep = reference->weights * student->acceptance;
    const bool near = spn_measurement_has_rule(student, &reference->experiment->machine) ||
                      wrong < fmin(4.5, reference->weights / 6);
    return reference->binary && !reference->random_labels && near && student->eps_t > 0 &&
           wrong >= 0.5 && wrong > 5 * flips_per_sweep;
}

static bool is_at_teacher(const Reference *reference, const SpnState *state,
                          const SpnMeasurement *student)
{
    return state && state->branch == SPN_BRANCH_PERFECT &&
           (student->eps_g < 0.05 || reference->weights * (1 - student->overlap) / 2 < 3);
}

/* Even random labels are fitted to eps_t = 1/(1 + e^(1/T)) while there is room for them, and a
 * student in equilibrium does about as well or better. Where there is no room, it has the teacher's
 * errors too. */
static double largest_training_error(const Reference *reference)
{
    return fmax(1 / (1 + exp(1 / reference->temperature)), reference->experiment->noise);
}

/* One student as a group. A deviation that cannot be known is NAN, and fails no test. */
static Group deviations_of(const Reference *reference, const SpnState *state,
                           const SpnMeasurement *student)
{
    Group alone = {1, student->overlap, {reference->random_labels ? 0 : student->drift, 0, 0}, 0};
    if (is_at_teacher(reference, state, student))
        return alone;
    const bool exact = state && state->valid && reference->knows_eps_t;
    alone.deviations[TRAINING_ERROR] =
        exact ? student->eps_t - state->eps_t
              : fdim(student->eps_t, largest_training_error(reference));
    /* A cold spherical student can fit its examples, and yet creep towards the typical overlap too
     * slowly for the drift to show it. */
    alone.deviations[GENERALISATION_ERROR] =
        exact && !reference->binary && !reference->random_labels ? student->eps_g - state->eps_g
                                                                 : 0;
    alone.squares = pow(alone.deviations[GENERALISATION_ERROR], 2);
    return alone;
}

static void join(Group *group, const Group *other)
{
    group->count += other->count;
    group->overlap += other->overlap;
    group->squares += other->squares;
    for (Test test = 0; test < TEST_COUNT; test++)
        group->deviations[test] += other->deviations[test];
}

/* 6 (1 - R^2)/sqrt(M r), and five flips of binary weights. */
static double drift_tolerance(const Reference *reference, const Group *group)
{
    return 6 * (1 - pow(group->overlap / group->count, 2)) /
               sqrt(reference->weights * group->count) +
           (reference->binary ? 10 / reference->weights : 0);
}

/* 3.5 sqrt(e (1 - e)/(P r)) + 1/P for counting errors of rate e, and a margin for finite size. */
static double training_tolerance(const Reference *reference, const SpnState *state,
                                 const Group *group)
{
    const bool exact = state && state->valid && reference->knows_eps_t;
    const double rate = exact ? state->eps_t : largest_training_error(reference);
    return 3.5 * sqrt(rate * (1 - rate) / (reference->examples * group->count)) +
           1 / reference->examples +
           (exact ? 0.003 + (0.05 + 0.5 / reference->fan_in) * rate : 0.02);
}

/* 2.5 standard errors, and the largest of 0.017, 1.6/M and 0.3/n for finite size. */
static double generalisation_tolerance(const Reference *reference, const Group *group)
{
    const double sum = group->deviations[GENERALISATION_ERROR];
    const double variance =
        fdim(group->squares, sum * sum / group->count) / fmax(group->count - 1, 1);
    /* A few runs may agree by chance, and one has no scatter to go by. */
    const double least = group->count < 4 ? 0.35 / (group->count * sqrt(reference->weights)) : 0;
    return fmax(0.017, fmax(1.6 / reference->weights, 0.3 / reference->fan_in)) +
           2.5 * fmax(sqrt(variance), least) / sqrt(group->count);
}

/* The first test in which both the group's mean and this member of it lie beyond the group's
 * tolerance, on the same side; TEST_COUNT if there is none. */
static Test failed_test(const Reference *reference, const SpnState *state, const Group *group,
                        const Group *member)
{
    const double tolerances[TEST_COUNT] = {drift_tolerance(reference, group),
                                           training_tolerance(reference, state, group),
                                           generalisation_tolerance(reference, group)};
    for (Test test = 0; test < TEST_COUNT; test++) {
        const double mean = group->deviations[test] / group->count, own = member->deviations[test];
        if (mean * own > 0 && fmin(fabs(mean), fabs(own)) > tolerances[test])
            return test;
    }
    return TEST_COUNT;
}

static bool is_frozen(const Reference *reference, const SpnMeasurement *student)
{
    const double variance =
        reference->examples / reference->weights *
        spn_flip_variance(&reference->experiment->machine, reference->temperature);
    return reference->binary && student->acceptance < GLASSY_ACCEPTANCE &&
           variance > GLASSY_FLIP_VARIANCE;
}

/* Of a student that does not drift, and is in no valid state. */
static bool is_glassy(const Reference *reference, const SpnState *state,
                      const SpnMeasurement *student, Test failed)
{
    const SpnMachine *machine = &reference->experiment->machine;
    if (is_frozen(reference, student))
        return true;
    if (reference->experiment->sweeps < GLASSY_SWEEPS)
        return false;
    if (state && !state->valid && reference->knows_eps_t)
        return true; /* replica symmetry is broken there */
    /* Flips that cost nothing keep the acceptance of a cold binary student up, and lead nowhere. */
    if (reference->binary)
        return reference->temperature < GLASSY_TEMPERATURE;
    /* Langevin dynamics lets a parity unit change sign. What remains glassy is a student of three
     * or more units that has not found the rule, and cannot fit its examples. */
    const bool lost =
        machine->architecture != SPN_TREE && !spn_measurement_has_rule(student, machine);
    if (student->langevin_steps > 0)
        return lost && machine->hidden_units > 2 && failed == TRAINING_ERROR &&
               (machine->architecture == SPN_PARITY || reference->temperature < GLASSY_TEMPERATURE);
    return (lost || machine->architecture == SPN_PARITY) && machine->hidden_units > 1 &&
           reference->temperature < GLASSY_TEMPERATURE;
}

/* q_self - q. It is NAN without replicas, and where it has another cause than a glass: one replica
 * has jumped to the rule and another has not, or binary ones are trapped beside the teacher. */
static double fork_of(const Reference *reference, const SpnMeasurement *student)
{
    const bool apart = student->eps_g_spread > 0.04 + 1.2 / sqrt(reference->weights);
    const bool at_teacher =
        reference->binary && spn_measurement_has_rule(student, &reference->experiment->machine);
    return apart || at_teacher ? NAN : student->q_self - student->q;
}

/* In equilibrium the fork has the variance chi/(M (m - 1) r), with chi = (1 - q)^2 for spherical
 * weights and at most 1 - q for binary ones. It must exceed 4 standard deviations, and 0.4 (1 - q):
 * a student that remembers less of its earlier state is slow, but not arrested. */
static double fork_tolerance(const Reference *reference, double q, int runs)
{
    const double chi = reference->binary ? 1 - q : (1 - q) * (1 - q);
    const double samples = reference->weights * (reference->experiment->replicas - 1) * runs;
    return fmax(4 * sqrt(chi / samples), 0.4 * (1 - q));
}

/* A fork that is too small to be sure of in one run counts if the mean of the runs has it. No run
 * adds more than it would need alone, so that one glass does not take the others with it. */
static int count_forked_runs(const SpnResults *results, const Reference *reference, int step)
{
    double forks = 0, overlaps = 0;
    int count = 0;
    for (int run = 0; run < spn_results_runs(results); run++) {
        const SpnMeasurement *student = spn_results_get(results, run, step);
        if (!student || isnan(fork_of(reference, student)))
            continue;
        forks += fmin(fork_of(reference, student), fork_tolerance(reference, student->q, 1));
        overlaps += student->q;
        count++;
    }
    return count > 0 && forks / count > fork_tolerance(reference, overlaps / count, count) ? count
                                                                                           : 1;
}

static bool is_forked(const Reference *reference, const SpnMeasurement *student)
{
    return fork_of(reference, student) >
           fork_tolerance(reference, student->q, reference->forked_runs);
}

static const SpnState *state_of(const Reference *reference, SpnJudgement judgement)
{
    return judgement.state < 0 ? NULL : &reference->minima[judgement.state];
}

static SpnVerdict verdict_on(const Reference *reference, const SpnState *state,
                             const SpnMeasurement *student, const Group *group)
{
    const Group alone = deviations_of(reference, state, student);
    const Test failed = failed_test(reference, state, group ? group : &alone, &alone);
    if (failed == DRIFT)
        return SPN_UNSETTLED;
    /* To fit random labels at T = 0 is to be in a ground state. */
    if (reference->random_labels && reference->temperature == 0 && student->eps_t == 0 &&
        reference->experiment->replicas == 1)
        return SPN_SETTLED;
    if (is_trapped(reference, student))
        return SPN_TRAPPED;
    const bool replicated = reference->experiment->replicas > 1 && !isnan(student->q_self);
    /* The frozen state is the best of the poor ones, and Metropolis stops above it. */
    if (!replicated && state && state->branch == SPN_BRANCH_GLASS)
        return SPN_GLASS;
    if (replicated && is_forked(reference, student))
        return is_frozen(reference, student) || reference->experiment->sweeps >= GLASSY_SWEEPS
                   ? SPN_GLASS
                   : SPN_UNSETTLED;
    /* With no theory of eps_t to vouch for it, each binary weight must have flipped once. */
    const bool arrested =
        reference->binary && !reference->knows_eps_t && student->eps_t > 0 &&
        !spn_measurement_has_rule(student, &reference->experiment->machine) &&
        student->acceptance < fmin(GLASSY_ACCEPTANCE, 2.0 / reference->experiment->sweeps);
    const bool in_no_state =
        state ? !state->valid && reference->knows_eps_t && !replicated : reference->knows_eps_g;
    if (failed == TEST_COUNT && !arrested && !in_no_state)
        return SPN_SETTLED;
    return !replicated && is_glassy(reference, state, student, failed) ? SPN_GLASS : SPN_UNSETTLED;
}

static SpnJudgement judge_alone(const Reference *reference, const SpnMeasurement *student)
{
    const SpnMachine *machine = &reference->experiment->machine;
    SpnJudgement judgement = {
        .state = spn_nearest_minimum(reference->minima, reference->count, machine,
                                     reference->random_labels ? 0.5 : student->eps_g)};
    const SpnState *state = state_of(reference, judgement);
    if (reference->judged)
        judgement.verdict = verdict_on(reference, state, student, NULL);
    judgement.has_rule = state && judgement.verdict != SPN_TRAPPED
                             ? spn_state_is_learned(state)
                             : spn_measurement_has_rule(student, machine);
    return judgement;
}

SpnJudgement spn_judge_student(const SpnSolvedCurve *curve, double x, const SpnMeasurement *student)
{
    const Reference reference = reference_at(curve, x);
    return judge_alone(&reference, student);
}

static void judge_runs(const SpnResults *results, Reference *reference, int step,
                       SpnJudgement *judgements)
{
    if (reference->experiment->replicas > 1)
        reference->forked_runs = count_forked_runs(results, reference, step);
    /* A run that fails alone is left out of its group, which it would else take with it. */
    Group groups[1 + SPN_MAX_STATES] = {0};
    for (int run = 0; run < spn_results_runs(results); run++) {
        const SpnMeasurement *student = spn_results_get(results, run, step);
        judgements[run] = student ? judge_alone(reference, student)
                                  : (SpnJudgement){SPN_VERDICT_COUNT, .state = -1};
        if (student && judgements[run].verdict == SPN_SETTLED) {
            const Group alone =
                deviations_of(reference, state_of(reference, judgements[run]), student);
            join(&groups[1 + judgements[run].state], &alone);
        }
    }
    for (int run = 0; run < spn_results_runs(results) && reference->judged; run++)
        if (judgements[run].verdict == SPN_SETTLED)
            judgements[run].verdict =
                verdict_on(reference, state_of(reference, judgements[run]),
                           spn_results_get(results, run, step), &groups[1 + judgements[run].state]);
}

void spn_judge_runs(const SpnSolvedCurve *curve, int step, SpnJudgement *judgements)
{
    Reference reference = reference_at(curve, spn_schedule_step(&curve->experiment, step).x);
    judge_runs(curve->results, &reference, step, judgements);
}

void spn_verdict_counts_add(SpnVerdictCounts *counts, SpnJudgement judgement)
{
    if (judgement.verdict == SPN_VERDICT_COUNT)
        return;
    counts->students++;
    counts->verdicts[judgement.verdict]++;
    if (judgement.verdict != SPN_SETTLED)
        return;
    counts->with_rule += judgement.has_rule;
    if (judgement.state >= 0)
        counts->in_state[judgement.state]++;
}

SpnVerdictCounts spn_count_verdicts(const SpnSolvedCurve *curve, int step, bool first_only)
{
    const SpnQuestion question = {
        "verdicts", (double[]){step, first_only, spn_solution_serial(curve->reference)}, 3,
        spn_results_finished(curve->results, step)};
    SpnMemo *memo = spn_results_memo(curve->results);
    SpnVerdictCounts counts = {0};
    const int runs = spn_results_runs(curve->results);
    if (runs == 0 || spn_memo_recall(memo, question, &counts, sizeof counts))
        return counts;
    g_autofree SpnJudgement *judgements = g_new0(SpnJudgement, runs);
    spn_judge_runs(curve, step, judgements);
    for (int run = 0; run < (first_only ? 1 : runs); run++)
        spn_verdict_counts_add(&counts, judgements[run]);
    spn_memo_keep(memo, question, &counts, sizeof counts);
    return counts;
}

SpnVerdict spn_verdict_on_mean(const SpnVerdictCounts *counts)
{
    const int astray = counts->students - counts->verdicts[SPN_SETTLED];
    if (astray == 0 || 10 * astray < counts->students)
        return SPN_SETTLED;
    SpnVerdict commonest = SPN_TRAPPED;
    for (SpnVerdict verdict = commonest + 1; verdict < SPN_VERDICT_COUNT; verdict++)
        if (counts->verdicts[verdict] > counts->verdicts[commonest])
            commonest = verdict;
    return commonest;
}

static SpnCurveVerdict judge_curve(const SpnSolvedCurve *curve)
{
    SpnCurveVerdict found[SPN_VERDICT_COUNT] = {0};
    for (int step = spn_results_front(curve->results); step-- > 0;) {
        const SpnVerdictCounts counts = spn_count_verdicts(curve, step, false);
        const SpnVerdict verdict = spn_verdict_on_mean(&counts);
        found[verdict] = (SpnCurveVerdict){verdict, found[verdict].steps + 1, step};
    }
    /* Runs are caught in the middle of their jump at a few steps of every loop, and a few more fail
     * by chance. */
    const int excused =
        spn_schedule_length(&curve->experiment) / (spn_curve_has_jump(curve) ? 6 : 10);
    if (found[SPN_GLASS].steps + found[SPN_UNSETTLED].steps > excused)
        return found[found[SPN_GLASS].steps >= found[SPN_UNSETTLED].steps ? SPN_GLASS
                                                                          : SPN_UNSETTLED];
    return found[SPN_SETTLED];
}

SpnCurveVerdict spn_verdict_on_curve(const SpnSolvedCurve *curve)
{
    const double theory = spn_solution_serial(curve->reference);
    const SpnQuestion question = {"verdict on curve", &theory, 1,
                                  spn_results_total(curve->results)};
    SpnCurveVerdict found;
    if (!spn_memo_recall(spn_results_memo(curve->results), question, &found, sizeof found)) {
        found = judge_curve(curve);
        spn_memo_keep(spn_results_memo(curve->results), question, &found, sizeof found);
    }
    return found;
}
