/* Each run is tested alone, and then the runs of one state together: their mean shows a smaller
 * excess. The bounds are several deviations of a settled student wide, so false alarms are rare. */
#include "core/analysis/verdict.h"

#include "core/analysis/statistics.h"

#include <math.h>

/* The valid minima at one alpha. There are none if the theory cannot be trusted with eps_t, or
 * the machine is too small for it. */
typedef struct {
    const SpnExperiment *experiment;
    double temperature, examples, weights, fan_in;
    SpnState minima[SPN_MAX_STATES];
    int count;
} Standard;

/* Sums over the runs that are nearest to one state. */
typedef struct {
    double count, eps_g, eps_g2, eps_t, overlap, drift;
} Group;

static Standard standard_at(const SpnSolvedCurve *curve, double x)
{
    const SpnMachine *machine = &curve->experiment.machine;
    const SpnCondition at = spn_schedule_condition(&curve->experiment, x);
    Standard standard = {.experiment = &curve->experiment,
                         .temperature = at.temperature,
                         .examples = (double)spn_machine_example_count(machine, at.alpha),
                         .weights = spn_machine_weight_count(machine),
                         .fan_in = spn_machine_fan_in(machine)};
    const bool tiny = standard.weights < 50 || standard.fan_in < 6;
    if (tiny || !curve->reference || spn_solution_info(curve->reference)->rough_training_error)
        return standard;
    SpnState *states = standard.minima;
    for (int i = 0, all = spn_solution_read_states(curve->reference, x, states); i < all; i++)
        if (states[i].valid && states[i].stability != SPN_UNSTABLE)
            states[standard.count++] = states[i];
    return standard;
}

static int nearest_state(const Standard *standard, double eps_g)
{
    int nearest = 0;
    for (int i = 1; i < standard->count; i++)
        if (fabs(standard->minima[i].eps_g - eps_g) < fabs(standard->minima[nearest].eps_g - eps_g))
            nearest = i;
    return nearest;
}

/* R scatters by (1 - R^2)/sqrt(weights), and a binary student may flip a few weights anyway. */
static bool drifts(const Standard *standard, const Group *group)
{
    const double overlap = group->overlap / group->count;
    const double flips = standard->experiment->machine.weights == SPN_BINARY ? 5 : 0;
    return fabs(group->drift / group->count) >
           6 * (1 - overlap * overlap) / sqrt(standard->weights * group->count) +
               2 * flips / standard->weights;
}

static double counting_error(const Standard *standard, double share, const Group *group)
{
    return 3.5 * sqrt(share * (1 - share) / (standard->examples * group->count)) +
           1 / standard->examples;
}

/* Even random labels are fitted to 1/(1 + e^(1/T)) while there is room for them, and a student in
 * equilibrium does about as well or better. Where there is no room, it has the teacher's errors
 * too. */
static bool errs_more_than_any_state(const Standard *standard, const Group *group)
{
    const double temperature = standard->temperature;
    const double share =
        fmax(temperature > 0 ? 1 / (1 + exp(1 / temperature)) : 0, standard->experiment->noise);
    return group->eps_t / group->count > share + 0.02 + counting_error(standard, share, group);
}

static bool is_off_branch(const Standard *standard, const SpnState *state, const Group *group)
{
    const double wrong_weights = (1 - group->overlap / group->count) * standard->weights / 2;
    if (state->branch == SPN_BRANCH_PERFECT &&
        (group->eps_g / group->count < 0.05 || wrong_weights < 3))
        return false;
    const double finite_size = 0.003 + (0.05 + 0.5 / standard->fan_in) * state->eps_t;
    return fabs(group->eps_t / group->count - state->eps_t) >
           finite_size + counting_error(standard, state->eps_t, group);
}

/* A cold spherical student can fit its examples, and creep towards the typical overlap more slowly
 * than one stay shows. */
static bool lags(const Standard *standard, const SpnState *state, const Group *group)
{
    if (standard->experiment->machine.weights == SPN_BINARY)
        return false;
    const double mean = group->eps_g / group->count;
    const double scatter =
        group->count > 1 ? sqrt(fmax(group->eps_g2 - mean * group->eps_g, 0) / (group->count - 1))
                         : 0;
    /* A few runs may agree by chance, and one has no scatter to go by. */
    const double least_scatter =
        group->count < 4 ? 0.35 / (group->count * sqrt(standard->weights)) : 0;
    const double finite_size = fmax(0.017, fmax(1.6 / standard->weights, 0.3 / standard->fan_in));
    return fabs(mean - state->eps_g) >
           finite_size + 2.5 * fmax(scatter, least_scatter) / sqrt(group->count);
}

static SpnVerdict judge_group(const Standard *standard, int state, const Group *group)
{
    if (drifts(standard, group))
        return SPN_DRIFTING;
    if (group->eps_g / group->count > 0.5 &&
        standard->experiment->examples == SPN_ONE_UNIT_EXAMPLES)
        return SPN_SETTLED; /* in the opposite rule, of which the theory warns */
    if (standard->count == 0)
        return errs_more_than_any_state(standard, group) ? SPN_OFF_BRANCH : SPN_SETTLED;
    if (is_off_branch(standard, &standard->minima[state], group))
        return SPN_OFF_BRANCH;
    return lags(standard, &standard->minima[state], group) ? SPN_LAGGING : SPN_SETTLED;
}

static void join(Group *group, const SpnMeasurement *student)
{
    group->count++;
    group->eps_g += student->eps_g;
    group->eps_g2 += student->eps_g * student->eps_g;
    group->eps_t += student->eps_t;
    group->overlap += student->overlap;
    group->drift += student->drift;
}

static SpnVerdict judge_alone(const Standard *standard, const SpnMeasurement *student)
{
    Group alone = {0};
    join(&alone, student);
    return judge_group(standard, nearest_state(standard, student->eps_g), &alone);
}

SpnVerdict spn_judge_student(const SpnSolvedCurve *curve, double alpha,
                             const SpnMeasurement *student)
{
    const Standard standard = standard_at(curve, alpha);
    return curve->experiment.learner->thermal ? judge_alone(&standard, student) : SPN_SETTLED;
}

static SpnSettling judge_runs(const SpnSolvedCurve *curve, const Standard *standard, int step,
                              SpnVerdict *verdicts)
{
    const int runs = spn_results_runs(curve->results);
    const bool thermal =
        curve->experiment.learner->thermal && spn_experiment_stays(&curve->experiment);
    /* A run that fails alone is left out of its group, which it would else take with it. */
    Group groups[SPN_MAX_STATES] = {0};
    for (int run = 0; run < runs && thermal; run++) {
        const SpnMeasurement *student = spn_results_get(curve->results, run, step);
        if (student && judge_alone(standard, student) == SPN_SETTLED)
            join(&groups[nearest_state(standard, student->eps_g)], student);
    }
    SpnVerdict shared[SPN_MAX_STATES] = {0};
    for (int state = 0; state < SPN_MAX_STATES; state++)
        if (groups[state].count > 1)
            shared[state] = judge_group(standard, state, &groups[state]);

    SpnSettling settling = {0};
    int counts[SPN_VERDICT_COUNT] = {0};
    for (int run = 0; run < runs; run++) {
        const SpnMeasurement *student = thermal ? spn_results_get(curve->results, run, step) : NULL;
        SpnVerdict verdict = student ? judge_alone(standard, student) : SPN_SETTLED;
        if (student && verdict == SPN_SETTLED)
            verdict = shared[nearest_state(standard, student->eps_g)];
        if (verdicts)
            verdicts[run] = verdict;
        settling.judged += student != NULL;
        settling.unsettled += verdict != SPN_SETTLED;
        if (verdict != SPN_SETTLED && ++counts[verdict] > counts[settling.cause])
            settling.cause = verdict;
    }
    return settling;
}

SpnSettling spn_judge_step(const SpnSolvedCurve *curve, int step, SpnVerdict *verdicts)
{
    const Standard standard = standard_at(curve, spn_schedule_step(&curve->experiment, step).x);
    /* The runs fix all of the standard but its minima, which come from the theory. */
    double numbers[1 + 3 * SPN_MAX_STATES] = {step};
    int count = 1;
    for (const SpnState *state = standard.minima; state < standard.minima + standard.count;
         state++) {
        numbers[count++] = state->branch;
        numbers[count++] = state->eps_g;
        numbers[count++] = state->eps_t;
    }
    const SpnQuestion question = {"settling", numbers, count,
                                  spn_results_finished(curve->results, step)};
    SpnMemo *memo = spn_results_memo(curve->results);
    SpnSettling settling;
    if (verdicts || !spn_memo_recall(memo, question, &settling, sizeof settling)) {
        settling = judge_runs(curve, &standard, step, verdicts);
        spn_memo_keep(memo, question, &settling, sizeof settling);
    }
    return settling;
}

bool spn_settling_is_marked(SpnSettling settling)
{
    return settling.unsettled > 0 && 10 * settling.unsettled >= settling.judged;
}

int spn_count_marked_steps(const SpnSolvedCurve *curve, int steps)
{
    int count = 0;
    for (int step = 0; step < steps; step++)
        count += spn_settling_is_marked(spn_judge_step(curve, step, NULL));
    return count;
}
