/* Laws that hold whatever the theory says, over random combinations of machine, learner, noise,
 * queries, protocol and T. SPINODAL_COMBINATIONS_SEED chooses other combinations. */
#include "core/analysis/advice.h"
#include "core/analysis/statistics.h"
#include "core/analysis/verdict.h"
#include "core/base/number.h"
#include "core/experiment/automatic_range.h"
#include "core/experiment/rules.h"
#include "core/experiment/run/run.h"
#include "core/io/command_line.h"
#include "tests/ui/views/scene.h"
#include "ui/views/text/findings.h"
#include "ui/views/text/settings_line.h"
#include "ui/views/text/status.h"
#include "ui/views/text/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COMBINATIONS = 60 };

/* How often each law had something to say. */
static struct {
    int bayes, counting, replicas, verdicts[SPN_VERDICT_COUNT];
} applied;

static void choose(SpnExperiment *experiment, const char *name, GRand *random)
{
    const SpnParameter *parameter = spn_parameter_find(spn_experiment_parameters, name);
    g_assert_true(
        spn_parameter_parse(parameter, experiment, sample_choice(parameter, random), NULL));
}

static SpnExperiment draw_experiment(GRand *random, bool random_labels)
{
    for (;;) {
        SpnExperiment experiment = sample_experiment("alpha=auto sweeps=260 runs=4");
        choose(&experiment, "architecture", random);
        choose(&experiment, "weights", random);
        choose(&experiment, "protocol", random);
        if (g_rand_boolean(random))
            choose(&experiment, "algorithm", random);
        if (g_rand_int_range(random, 0, 3) == 0)
            choose(&experiment, "examples", random);
        SpnMachine *machine = &experiment.machine;
        machine->hidden_units = g_rand_int_range(random, 1, 6);
        machine->inputs = g_rand_int_range(random, 60, 130) / machine->hidden_units *
                          spn_machine_receptive_fields(machine);
        experiment.noise =
            g_rand_int_range(random, 0, 3) ? 0 : g_rand_int_range(random, 1, 26) / 100.0;
        experiment.noise = random_labels ? SPN_MAX_NOISE : experiment.noise;
        const double temperature = spn_number_round(exp(g_rand_double_range(random, -2.3, 2)), 2);
        experiment.temperature = spn_range_at(g_rand_int_range(random, 0, 7) ? temperature : 0);
        if (g_rand_int_range(random, 0, 8) == 0)
            experiment.temperature =
                (SpnRange){temperature / 4, temperature, 5, .automatic = false};
        experiment.replicas = g_rand_int_range(random, 0, 3) ? 1 : g_rand_int_range(random, 2, 4);
        experiment.seed = g_rand_int_range(random, 1, 1000000);
        if (!spn_experiment_resolve(&experiment, NULL))
            continue;
        if (experiment.alpha.points > 1)
            experiment.alpha =
                (SpnRange){experiment.alpha.to / 5, experiment.alpha.to, 5, .automatic = false};
        if (experiment.alpha.to <= 40 && spn_experiment_validate(&experiment, NULL) &&
            spn_run_work(&experiment) < 3e9)
            return experiment;
    }
}

/* A student that has never seen more than these random examples, nor the teacher, cannot beat the
 * Bayes error. A small machine may have its jump a third earlier. */
static void assert_above_bayes_error(const SpnSolvedCurve *curve)
{
    const SpnExperiment *experiment = &curve->experiment;
    const SpnTheoryQuery query = {spn_experiment_task(experiment), 0, &spn_best_theory,
                                  SPN_POSTERIOR};
    if (experiment->examples != SPN_RANDOM_EXAMPLES || !spn_theory_choose(&query, NULL))
        return;
    g_autoptr(SpnSolution) optimum = spn_theory_solve(&query, NULL, NULL, NULL);
    double most_seen = 0;
    for (int step = 0; step < spn_schedule_length(experiment); step++) {
        const SpnStep place = spn_schedule_step(experiment, step);
        const bool restarted =
            place.direction == SPN_FRESH || !spn_learner_reaches_minima(experiment->learner);
        most_seen = fmax(restarted ? 0 : most_seen, place.at.alpha);
        if (spn_results_count_runs(curve->results, step).placed > 0)
            break;
        const SpnSummary eps_g =
            spn_results_summarise(curve->results, step, SPN_EPS_G, SPN_ALL_RUNS);
        g_assert_cmpfloat(eps_g.mean + 4 * eps_g.error + 0.02, >,
                          spn_solution_bayes_error(optimum, 1.5 * most_seen));
        applied.bayes++;
    }
}

/* A student that errs with probability e on new labels gets a share t < e of P examples wrong with
 * probability exp(-P KL(t, e)). That needs as many students: 2^M binary ones, or
 * (e K alpha)^M spherical ones that differ on the examples (Cover, 1965). */
static void assert_countable(const SpnExperiment *experiment, double alpha, double eps_g,
                             double eps_t)
{
    const double e = experiment->noise + (1 - 2 * experiment->noise) * eps_g;
    const double divergence =
        (eps_t > 0 ? eps_t * log(eps_t / e) : 0) + (1 - eps_t) * log((1 - eps_t) / (1 - e));
    const double entropy = experiment->machine.weights == SPN_BINARY
                               ? G_LN2
                               : 1 + log(fmax(experiment->machine.hidden_units * alpha, 1));
    g_assert_true(eps_t >= e || alpha * divergence <= 1.001 * entropy);
    applied.counting += eps_t < e;
}

static void assert_training_errors_possible(const SpnSolvedCurve *curve)
{
    const SpnExperiment *experiment = &curve->experiment;
    if (experiment->examples != SPN_RANDOM_EXAMPLES)
        return;
    const bool exact = curve->solution && !spn_solution_info(curve->solution)->rough_training_error;
    for (int step = 0; step < spn_schedule_length(experiment); step++) {
        const SpnStep place = spn_schedule_step(experiment, step);
        SpnState states[SPN_MAX_STATES];
        for (int i = exact ? spn_solution_solve_states(curve->solution, place.x, states) : 0;
             i-- > 0;)
            if (states[i].valid && !isnan(states[i].eps_t))
                assert_countable(experiment, place.at.alpha, states[i].eps_g, states[i].eps_t);
        for (int run = 0; run < experiment->runs && experiment->learner->thermal; run++) {
            const SpnMeasurement *student = spn_results_get(curve->results, run, step);
            assert_countable(experiment, place.at.alpha, student->eps_g, student->eps_t);
        }
    }
}

static void assert_runs_on_the_axes(const SpnSession *session, const SpnSolvedCurve *curve)
{
    static const SpnView views[] = {SPN_VIEW_EPS_G, SPN_VIEW_EPS_T, SPN_VIEW_OVERLAP, SPN_VIEW_Q};
    for (size_t i = 0; i < G_N_ELEMENTS(views) - (curve->experiment.replicas == 1); i++) {
        const SpnView view = views[i];
        g_autoptr(SpnFigure) figure = scene_view(session, view);
        for (int step = 0; !figure->notice && step < spn_schedule_length(&curve->experiment);
             step++) {
            const double x = spn_schedule_step(&curve->experiment, step).x;
            g_assert_true(x >= figure->x.min && x <= figure->x.max);
            for (int run = 0; run < curve->experiment.runs; run++) {
                const double y =
                    spn_results_get(curve->results, run, step)->values[spn_views[view].quantity];
                g_assert_cmpfloat(y, >=, figure->y.min);
                g_assert_cmpfloat(y, <=, figure->y.max);
            }
        }
    }
}

/* No student is further from its own past than from the others, but by chance. */
static void assert_overlaps_possible(const SpnSolvedCurve *curve)
{
    for (int step = 0; step < spn_schedule_length(&curve->experiment); step++) {
        const SpnSummary q = spn_results_summarise(curve->results, step, SPN_Q, SPN_ALL_RUNS),
                         self =
                             spn_results_summarise(curve->results, step, SPN_Q_SELF, SPN_ALL_RUNS);
        g_assert_cmpint(q.count, ==, curve->experiment.replicas > 1 ? curve->experiment.runs : 0);
        if (self.count == 0)
            continue;
        g_assert_cmpfloat(self.mean, >,
                          q.mean -
                              2.5 / sqrt(spn_machine_weight_count(&curve->experiment.machine)));
        applied.replicas++;
    }
}

/* An empty cell counts as 0. */
static int csv_count(GStrv lines, int row, const char *column)
{
    g_auto(GStrv) names = g_strsplit(lines[0], ",", -1),
                  cells = g_strsplit(lines[1 + row], ",", -1);
    int index = 0;
    while (!g_str_equal(names[index], column))
        index++;
    return (int)strtol(cells[index], NULL, 10);
}

static bool is_marked(const SpnFigure *figure, SpnVerdict verdict, double x, double y)
{
    for (guint i = 0; i < figure->marks->len; i++) {
        const SpnMark *mark = figure->marks->pdata[i];
        for (guint j = 0;
             g_strcmp0(mark->text, spn_verdict_words(verdict)) == 0 && j < mark->data->len; j++)
            if (spn_mark_datum(mark, j).x == x && spn_mark_datum(mark, j).y == y)
                return true;
    }
    return false;
}

/* With four runs, any one that is not settled marks their mean. */
static void assert_one_verdict(const SpnSession *session, const SpnSolvedCurve *curve)
{
    static const char *const columns[] = {
        [SPN_TRAPPED] = "trapped", [SPN_GLASS] = "glass", [SPN_UNSETTLED] = "unsettled"};
    const SpnExperiment *experiment = &curve->experiment;
    SpnViewContext context = spn_view_context(session, solutions_for(session));
    g_autofree char *means = spn_session_to_csv(session, context.solutions, SPN_TABLE_MEANS);
    g_autofree char *runs = spn_session_to_csv(session, context.solutions, SPN_TABLE_RUNS);
    g_auto(GStrv) mean_rows = g_strsplit(means, "\n", -1), run_rows = g_strsplit(runs, "\n", -1);
    g_autoptr(SpnFigure) figure = scene_view(session, SPN_VIEW_EPS_G);
    g_autofree char *legend = scene_legend(figure);
    const int steps = spn_schedule_length(experiment);
    int totals[SPN_VERDICT_COUNT] = {0};
    for (int step = 0; step < steps; step++) {
        const SpnStep place = spn_schedule_step(experiment, step);
        context.cursor = (SpnCursor){place.x, place.direction, 0};
        g_autofree char *sentence = spn_status_sentence(&context);
        const double mean =
            spn_results_summarise(curve->results, step, SPN_EPS_G, SPN_ALL_RUNS).mean;
        int most = 0;
        SpnVerdict commonest = SPN_SETTLED;
        for (SpnVerdict verdict = SPN_TRAPPED; verdict < SPN_VERDICT_COUNT; verdict++) {
            const int count = csv_count(mean_rows, step, columns[verdict]);
            int flagged = 0;
            for (int run = 0; run < experiment->runs; run++)
                flagged += csv_count(run_rows, run * steps + step, columns[verdict]);
            g_assert_cmpint(flagged, ==, count);
            g_assert_true((strstr(sentence, spn_verdict_words(verdict)) != NULL) == (count > 0));
            commonest = count > most ? verdict : commonest;
            most = MAX(most, count);
        }
        g_assert_true(commonest == SPN_SETTLED || (is_marked(figure, commonest, place.x, mean) &&
                                                   strstr(legend, spn_verdict_words(commonest))));
        totals[commonest]++;
        applied.verdicts[commonest]++;
    }
    for (SpnVerdict verdict = SPN_TRAPPED; verdict < SPN_VERDICT_COUNT; verdict++)
        g_assert_true((strstr(legend, spn_verdict_words(verdict)) != NULL) ==
                      (totals[verdict] > 0));
    const SpnAdviceKind advice = spn_advise(curve).kind;
    g_assert_true((advice != SPN_TOO_COLD && advice != SPN_BINARY_GLASS) || totals[SPN_GLASS] > 0);
    g_assert_true(advice != SPN_TOO_SHORT || totals[SPN_UNSETTLED] > 0);
}

/* With random labels no student is placed at a teacher, and no words name one or a rule. */
static void assert_no_teacher(const SpnSession *session, const SpnSolvedCurve *curve)
{
    const SpnExperiment *experiment = &curve->experiment;
    SpnViewContext context = spn_view_context(session, solutions_for(session));
    g_autoptr(GString) words = g_string_new(spn_advice_reason((SpnAdvice[]){spn_advise(curve)}));
    for (int step = 0; step < spn_schedule_length(experiment); step++) {
        const SpnStep place = spn_schedule_step(experiment, step);
        g_assert_cmpint(spn_results_count_runs(curve->results, step).placed, ==, 0);
        context.cursor = (SpnCursor){place.x, place.direction, 0};
        g_autofree char *sentence = spn_status_sentence(&context);
        g_string_append(words, sentence);
    }
    g_autofree char *caveat = spn_status_caveat(&context);
    g_autofree char *settings = spn_settings_line(experiment, false, false);
    g_string_append_printf(words, "%s%s", caveat, settings);
    for (int trial = 0; trial < 2 * SPN_VIEW_COUNT; trial++) {
        context.for_audience = context.live = trial % 2;
        g_autoptr(SpnFigure) figure = spn_view_build(trial / 2, &context);
        g_autofree char *legend = scene_legend(figure);
        const char *texts[] = {legend, figure->title, figure->notice, figure->x.label,
                               figure->y.label};
        for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
            g_string_append(words, texts[i] ? texts[i] : "");
        for (guint i = 0; i < figure->marks->len; i++) {
            const SpnMark *mark = figure->marks->pdata[i];
            g_string_append(words, mark->text && mark->data->len > 0 ? mark->text : "");
        }
    }
    g_assert_cmpstr(strstr(words->str, "teacher"), ==, NULL);
    g_assert_cmpstr(strstr(words->str, "the rule"), ==, NULL);
}

static void test_laws(void)
{
    const char *seed = g_getenv("SPINODAL_COMBINATIONS_SEED");
    g_autoptr(GRand) random = g_rand_new_with_seed(seed ? strtol(seed, NULL, 10) : 1);
    for (int trial = 0; trial < COMBINATIONS + COMBINATIONS / 4; trial++) {
        g_autoptr(SpnSession) session = spn_session_new();
        const SpnExperiment experiment = draw_experiment(random, trial >= COMBINATIONS);
        g_ptr_array_add(session->curves, sample_curve(experiment));
        g_autofree char *command = spn_session_to_command_line(session);
        g_test_message("%s", command);
        g_autoptr(SpnSession) reopened = sample_reopened(session);
        g_assert_null(spn_session_current(reopened)->outdated);
        for (SpnView view = 0; view < SPN_VIEW_COUNT; view++)
            spn_figure_free(scene_view(session, view));
        if (!experiment.protocol->method->averages)
            continue;
        const SpnSolvedCurve curve = solved(spn_session_current(session));
        assert_above_bayes_error(&curve);
        assert_training_errors_possible(&curve);
        assert_overlaps_possible(&curve);
        assert_runs_on_the_axes(session, &curve);
        assert_one_verdict(session, &curve);
        if (spn_labels_are_random(experiment.noise))
            assert_no_teacher(session, &curve);
    }
    g_assert_cmpint(MIN(applied.bayes, applied.counting), >, COMBINATIONS);
    g_assert_cmpint(applied.replicas, >, COMBINATIONS / 4);
    for (SpnVerdict verdict = 0; verdict < SPN_VERDICT_COUNT; verdict++)
        g_assert_cmpint(applied.verdicts[verdict], >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/combinations/laws", test_laws);
    return g_test_run();
}
