#include "ui/views/text/status.h"

#include "core/analysis/states.h"
#include "core/analysis/statistics.h"
#include "core/analysis/verdict.h"
#include "ui/views/network/moves.h"
#include "ui/views/text/findings.h"
#include "ui/views/text/words.h"

#include <math.h>

#define EPS_G "<i>ε</i><sub>g</sub>"
#define EPS_T "<i>ε</i><sub>t</sub>"

static const double GUESSING = 0.45; /* an eps_g that is hardly better than chance */

/* The students at one place x on the swept axis: the runs, or the hands-on student. */
typedef struct {
    double x;
    const char *lead; /* "On the way back"; NULL if the plot says enough */
    SpnDirection direction;
    double eps_g, eps_t;
    int unsolved;
    SpnVerdictCounts counts;
    int placed;
} Students;

/* A number that changes many times a second must keep its width, or the words after it shake. */
static void append_fixed(GString *text, const char *before, const char *format, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(text, before);
    g_string_append(text, g_ascii_formatd(digits, sizeof digits, format, value));
}

static bool find_hands_on(const SpnViewContext *context, const SpnSolvedCurve *curve,
                          Students *group)
{
    const double thermalisation = 200; /* sweeps, before which a student is not called stuck */
    const SpnTrailPoint *point = spn_view_student(context);
    if (!point)
        return false;
    *group = (Students){
        .x = point->alpha, .eps_g = point->measurement.eps_g, .eps_t = point->measurement.eps_t};
    const SpnResults *trail = spn_session_current(context->session)->trail;
    const SpnTrailPoint *arrival =
        &g_array_index(spn_trail_points(trail), SpnTrailPoint, spn_trail_arrival(trail));
    SpnJudgement judgement = spn_judge_student(curve, point->alpha, &point->measurement);
    if (point->temperature != curve->experiment.temperature.to ||
        point->sweeps - arrival->sweeps < thermalisation)
        judgement.verdict = judgement.state >= 0 || !curve->reference || !spn_curve_is_judged(curve)
                                ? SPN_SETTLED
                                : SPN_UNSETTLED;
    spn_verdict_counts_add(&group->counts, judgement);
    return true;
}

static const char *lead_of(const SpnExperiment *experiment, SpnDirection direction)
{
    if (direction == SPN_FRESH)
        return experiment->start == SPN_START_TEACHER ? "Starting from the teacher" : NULL;
    return direction == spn_schedule_step(experiment, 0).direction
               ? NULL
               : spn_schedule_axis(experiment)->sentence.way_back;
}

static bool find_runs(const SpnViewContext *context, const SpnSolvedCurve *curve, int index,
                      Students *group)
{
    const SpnExperiment *experiment = &curve->experiment;
    const int shown = MIN(index < context->first_paced ? G_MAXINT : context->revealed,
                          spn_schedule_length(experiment));
    const int step =
        spn_schedule_reached(experiment, shown, context->cursor.direction, context->cursor.x);
    if (step < 0 || spn_results_count_runs(curve->results, step).finished == 0)
        return false;
    const SpnResults *results = curve->results;
    const SpnStep place = spn_schedule_step(experiment, step);
    *group = (Students){
        .x = place.x,
        .lead = lead_of(experiment, place.direction),
        .direction = place.direction,
        .eps_g = spn_results_summarise(results, step, SPN_EPS_G, SPN_ALL_RUNS).mean,
        .eps_t = spn_results_summarise(results, step, SPN_EPS_T, SPN_ALL_RUNS).mean,
        .unsolved = spn_results_count_runs(results, step).unsolved,
        .counts = spn_count_verdicts(curve, step, false),
        .placed = spn_results_count_runs(results, step).placed,
    };
    const SpnMeasurement *first = spn_results_get(results, 0, step);
    if (first && context->session->display.layers & SPN_LAYER_FIRST) {
        group->eps_g = first->eps_g;
        group->eps_t = first->eps_t;
        group->unsolved = spn_measurement_unsolved(first);
        group->counts = spn_count_verdicts(curve, step, true);
        group->placed = first->placed > 0;
    }
    return true;
}

/* Inference stays in the poorest state while there is one, and its theory calls that stable. */
static const char *explain_inference(const SpnState *state, const SpnSolutionInfo *info)
{
    if (!spn_state_is_learned(state) && state->x > info->transitions[SPN_ALPHA_C])
        return "in the hard phase: the examples single out the rule, but this learner cannot find "
               "it.";
    if (state->branch == SPN_BRANCH_POOR)
        return "in the poor state: many wrong rules still fit the examples.";
    return state->stability == SPN_METASTABLE
               ? "in a state that this learner can keep, but would not find with so few examples."
               : NULL;
}

/* What follows "They are". */
static const char *explain_state(const SpnState *state, const SpnSolutionInfo *info, int minima)
{
    if (info->query.learning == SPN_POSTERIOR && explain_inference(state, info))
        return explain_inference(state, info);
    if (state->branch == SPN_BRANCH_MEMORISING)
        return "memorising: the examples are right, but new inputs are only guessed.";
    if (state->stability == SPN_METASTABLE)
        return spn_state_is_learned(state)
                   ? "metastable: only a barrier keeps the rule from being forgotten."
                   : "metastable: a barrier blocks the way to a better state.";
    switch (state->branch) {
    case SPN_BRANCH_PERFECT:
        return "in the stable state: the teacher’s rule has been found.";
    case SPN_BRANCH_SPECIALISED:
        return "in the stable state: each hidden unit copies one of the teacher’s.";
    case SPN_BRANCH_SYMMETRIC:
        return "in the stable state: all hidden units still do the same job.";
    case SPN_BRANCH_UNLEARNED:
        return "in the stable state: there are too few examples to learn any of the rule.";
    default:
        if (minima == 1)
            return "in the only stable state, which improves smoothly with more examples.";
        return spn_state_is_learned(state)
                   ? "in the stable state, which has most of the teacher’s rule."
                   : "in the stable state, because poor students far outnumber good ones.";
    }
}

/* Says where the settled students are. Beside others that are not, it only names their state. */
static void describe_settled(GString *text, const Students *group, const SpnSolution *reference)
{
    const SpnVerdictCounts *counts = &group->counts;
    const int settled = counts->verdicts[SPN_SETTLED];
    const bool brief = spn_verdict_on_mean(counts) != SPN_SETTLED;
    SpnState minima[SPN_MAX_STATES];
    const int count = spn_read_minima(reference, group->x, minima);
    int winner = 0, placed = 0;
    for (int i = 0; i < count; i++) {
        winner = counts->in_state[i] > counts->in_state[winner] ? i : winner;
        placed += counts->in_state[i];
    }
    const int most = counts->in_state[winner];
    const char *subject = brief ? (settled == 1 ? "The other is" : "The others are")
                          : counts->students == 1    ? "It is"
                          : most == counts->students ? "They are"
                                                     : "Most are";
    if (most < placed && counts->with_rule > 0 && counts->with_rule < settled)
        g_string_append(text, brief ? "Of the others, some have the rule and some do not."
                                    : "Some have found the rule and some have not, so their mean "
                                      "lies between the lines of the theory.");
    else if (2 * most <= settled)
        g_string_append_printf(text, "%s at rest, but in no state that this theory gives.",
                               subject);
    else if (!minima[winner].valid)
        g_string_append_printf(text, "%s in a state that this theory gives only roughly.", subject);
    else if (brief)
        g_string_append_printf(text, "%s in a %s state.", subject,
                               spn_stability_name(minima[winner].stability));
    else
        g_string_append_printf(text, "%s %s", subject,
                               explain_state(&minima[winner], spn_solution_info(reference), count));
}

static void describe_errors(GString *text, const Students *group, const SpnExperiment *experiment)
{
    if (isnan(group->eps_t)) {
        g_string_append(
            text,
            group->x > 0 && experiment->learner->learning == SPN_POSTERIOR
                ? "That holds for one student, drawn from those that the learner finds plausible."
                : "There are no examples yet.");
        return;
    }
    if (group->eps_t == 0) {
        g_string_append(text, "No example is wrong.");
        return;
    }
    append_fixed(text, "Of the training examples, ", "%.1f", 100 * group->eps_t);
    g_string_append(text,
                    experiment->noise > 0 ? "% disagree with their noisy labels." : "% are wrong.");
}

/* Counts the students of each verdict but the settled. Where all share one, it is explained. */
static void describe_verdicts(GString *text, const SpnVerdictCounts *counts)
{
    static const char *const reasons[] = {
        [SPN_TRAPPED] = "a few weights are wrong, but mending any one of them adds mistakes",
        [SPN_GLASS] = "longer training would hardly help",
        [SPN_UNSETTLED] = "longer training is needed to reach a state of the theory"};
    bool first = true;
    for (SpnVerdict verdict = SPN_SETTLED + 1; verdict < SPN_VERDICT_COUNT; verdict++) {
        const int count = counts->verdicts[verdict];
        const char *words = spn_verdict_words(verdict), *verb = count == 1 ? "is" : "are";
        if (count == counts->students)
            g_string_append_printf(text, "%s %s %s: %s", count == 1 ? "It" : "They", verb, words,
                                   reasons[verdict]);
        else if (count > 0 && first)
            g_string_append_printf(text, "%d of %d %s %s", count, counts->students, verb, words);
        else if (count > 0)
            g_string_append_printf(text, ", and %d %s %s", count, verb, words);
        first &= count == 0;
    }
    g_string_append_c(text, '.');
}

/* " the students get 39.7% of new inputs wrong. " */
static void append_error(GString *text, const Students *group, double error, const char *of)
{
    g_string_append(text,
                    group->counts.students == 1 ? " the student gets " : " the students get ");
    if (error == 0) {
        g_string_append_printf(text, "all %s right. ", of);
        return;
    }
    append_fixed(text, "", error < 0.001 ? "%.2f" : "%.1f", 100 * error);
    g_string_append_printf(text, "%% of %s wrong. ", of);
}

static void append_unsolved(GString *text, const Students *group, const char *ending)
{
    g_string_append_printf(text, "Training ran out of passes in %d of %d runs%s", group->unsolved,
                           group->counts.students, ending);
}

/* With random labels, all that a student can do is to memorise. */
static void describe_memory(GString *text, const Students *group, const SpnSolution *reference)
{
    const double capacity = reference && isnan(spn_solution_info(reference)->fixed_alpha)
                                ? spn_solution_info(reference)->transitions[SPN_ALPHA_CAPACITY]
                                : NAN;
    if (isnan(group->eps_t)) {
        g_string_append(text, group->x > 0 ? " there is no training error to measure."
                                           : " there are no examples yet.");
        return;
    }
    append_error(text, group, group->eps_t, "the examples");
    if (group->unsolved > 0)
        append_unsolved(text, group, group->x > capacity ? ": this is past the capacity." : ".");
    else if (spn_verdict_on_mean(&group->counts) != SPN_SETTLED)
        describe_verdicts(text, &group->counts);
    else
        g_string_append(text, group->eps_t == 0 ? "Every random label is memorised."
                                                : "The other random labels are memorised.");
}

static void describe_students(GString *text, const Students *group, const SpnExperiment *experiment,
                              const SpnSolution *reference)
{
    const int students = group->counts.students;
    const SpnSweptAxis *axis = spn_schedule_axis(experiment);
    const bool guessing =
        group->eps_g > GUESSING &&
        spn_machine_example_count(&experiment->machine,
                                  spn_schedule_condition(experiment, group->x).alpha) > 0;
    if (!group->lead && group->placed == 0)
        g_string_append(text, "At");
    else if (group->placed == 0)
        g_string_append_printf(text, "%s, at", group->lead);
    else if (group->placed == students &&
             (group->x ==
              spn_schedule_step(experiment, spn_schedule_range(experiment)->points - 1).x))
        g_string_append(text, "Placed at the teacher at");
    else if (group->placed == students)
        g_string_append_printf(text, "Placed at the teacher and %s to", axis->sentence.taken_back);
    else
        g_string_append_printf(text, "%s, with %d placed at the teacher, at",
                               axis->sentence.way_back, group->placed);
    g_string_append_printf(text, " %s = %s", axis->symbol,
                           spn_rounded(group->x, axis->sentence.digits).text);
    if (group->lead || group->placed > 0)
        g_string_append_c(text, ',');
    if (spn_labels_are_random(experiment->noise)) {
        describe_memory(text, group, reference);
        return;
    }
    append_error(text, group, group->eps_g, "new inputs");
    if (group->unsolved > 0) {
        append_unsolved(text, group,
                        guessing && group->unsolved < students
                            ? ". The rest have only memorised their examples."
                        : experiment->noise > 0
                            ? ": with noisy labels, perhaps no student fits every example."
                            : ", with examples still wrong.");
    } else if (spn_verdict_on_mean(&group->counts) != SPN_SETTLED) {
        describe_verdicts(text, &group->counts);
        if (reference && group->counts.verdicts[SPN_SETTLED] > 0)
            describe_settled(g_string_append_c(text, ' '), group, reference);
    } else if (guessing && group->eps_t < 0.005) {
        g_string_append_printf(text, "%s example is memorised, yet new inputs are only guessed.",
                               group->eps_t == 0 ? "Every" : "Nearly every");
    } else if (reference && spn_learner_reaches_minima(experiment->learner)) {
        describe_settled(text, group, reference);
    } else {
        describe_errors(text, group, experiment);
    }
}

static void describe_theory(GString *text, const SpnSweptAxis *axis, const SpnSolution *solution,
                            double alpha)
{
    SpnState minima[SPN_MAX_STATES];
    const int count = solution ? spn_read_minima(solution, alpha, minima) : 0;
    g_string_append(text, "Theory only.");
    if (count > 0)
        g_string_append_printf(text, " At %s = %s", axis->symbol, spn_rounded(alpha, 4).text);
    for (int i = 0; i < count; i++) {
        g_string_append_printf(text, "%s a %s %s", i == 0 ? " there is" : " and",
                               spn_stability_name(minima[i].stability),
                               minima[i].branch == SPN_BRANCH_GLASS ? "glass" : "state");
        if (spn_labels_are_random(spn_solution_info(solution)->query.task.noise) &&
            !isnan(minima[i].eps_t))
            spn_append_number(text, " with " EPS_T " = ", 3, minima[i].eps_t);
        else
            spn_append_number(text, " with " EPS_G " = ", 3, minima[i].eps_g);
    }
    if (count > 0)
        g_string_append_c(text, '.');
}

static bool shows(const SpnViewContext *context, SpnLayer layer)
{
    return context->session->display.layers & layer;
}

char *spn_status_sentence(const SpnViewContext *context)
{
    if (spn_shows_moves(context->session))
        return spn_move_sentence(context);
    const int index = spn_view_focus(context->session);
    if (index < 0)
        return g_strdup("Every curve is hidden.");
    const SpnSolvedCurve solved = spn_view_curve(context, index), *curve = &solved;
    const SpnSolution *solution = shows(context, SPN_LAYER_THEORY) ? curve->solution : NULL;
    char *finding = context->hands_on ? NULL : spn_finding(context, index);
    if (finding)
        return finding;
    GString *text = g_string_new(NULL);
    Students group;
    if (!context->hands_on && curve->experiment.runs == 0) {
        describe_theory(text, spn_schedule_axis(&curve->experiment), solution, context->cursor.x);
    } else if (context->hands_on ? find_hands_on(context, curve, &group)
                                 : find_runs(context, curve, index, &group)) {
        if (context->hands_on ||
            shows(context, group.direction == SPN_DOWN ? SPN_LAYER_DOWN : SPN_LAYER_UP))
            describe_students(text, &group, &curve->experiment, solution ? curve->reference : NULL);
        else
            g_string_append(text,
                            "The points here are hidden. Show them again under Layers and Axes.");
    } else {
        g_string_append(text, "No run has come this far yet.");
    }
    return g_string_free(text, false);
}

char *spn_status_caveat(const SpnViewContext *context)
{
    const int index = spn_view_focus(context->session);
    if (index < 0 || !shows(context, SPN_LAYER_THEORY))
        return g_strdup("");
    const SpnSolvedCurve solved = spn_view_curve(context, index), *curve = &solved;
    const char *caveat = spn_solved_curve_caveat(curve);
    const char *differs = spn_barrier_caveat(&curve->experiment.machine);
    if (differs && !curve->experiment.protocol->method->averages)
        caveat = differs;
    g_autofree char *sentence = spn_as_sentence(caveat ? caveat : "");
    return g_markup_escape_text(sentence, -1);
}

const char *spn_status_theory(const SpnViewContext *context, SpnView view)
{
    const int index = spn_view_focus(context->session);
    /* The line of the view `fitted` is a count, and no approximation. */
    if (index < 0 || !shows(context, SPN_LAYER_THEORY) || view == SPN_VIEW_FITTED ||
        !(spn_views[view].traits & (SPN_OF_THEORY | SPN_OF_PHASES)))
        return "";
    const SpnSolvedCurve solved = spn_view_curve(context, index), *curve = &solved;
    const SpnTheory *along =
        curve->solution ? spn_solution_info(curve->solution)->query.theory : NULL;
    const SpnTheory *own = !(spn_views[view].traits & SPN_OF_PHASES) ? along
                           : curve->phases                           ? curve->phases->query.theory
                                                                     : NULL;
    const SpnView large = context->session->display.panels.views[0];
    const bool named = own == along && large != SPN_VIEW_FITTED &&
                       spn_views[large].traits & SPN_ALONG_AXIS &&
                       spn_views[large].traits & SPN_OF_THEORY;
    return own && !named ? own->choice.name : "";
}
