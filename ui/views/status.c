#include "ui/views/status.h"

#include "core/experiment/statistics.h"
#include "ui/views/words.h"

#include <math.h>

#define EPS_G "<i>ε</i><sub>g</sub>"

/* The students at one alpha: the runs, or the one living student. */
typedef struct {
    double alpha;
    const char *lead; /* "On the way up, at" */
    GArray *errors;   /* eps_g of each */
    double eps_g, eps_t, acceptance;
    int unsolved;
    SpnStuck stuck;
} Class;

static void append_number(GString *text, const char *before, int digits, double value)
{
    g_string_append_printf(text, "%s%s", before, spn_number(value, digits).text);
}

static bool find_living(const SpnViewContext *context, Class *class)
{
    const GArray *trail = context->session->trail;
    if (trail->len == 0)
        return false;
    const SpnTrailPoint *point = &g_array_index(trail, SpnTrailPoint, trail->len - 1);
    *class = (Class){.alpha = point->alpha,
                     .lead = "At",
                     .errors = g_array_new(false, false, sizeof(double)),
                     .eps_g = point->measurement.eps_g,
                     .eps_t = point->measurement.eps_t};
    g_array_append_val(class->errors, class->eps_g);
    return true;
}

static bool find_runs(const SpnViewContext *context, const SpnCurve *curve, Class *class)
{
    static const char *const leads[] = {[SPN_UP] = "On the way up, at",
                                        [SPN_DOWN] = "On the way down, at",
                                        [SPN_FRESH] = "From a fresh start at"};
    const SpnExperiment *experiment = &curve->experiment;
    const int shown = MIN(context->revealed, spn_schedule_length(experiment));
    const int step =
        spn_schedule_nearest(experiment, shown, context->cursor.direction, context->cursor.alpha);
    if (step < 0 || spn_results_census(curve->results, step).finished == 0)
        return false;
    const SpnResults *results = curve->results;
    const SpnStep place = spn_schedule_step(experiment, step);
    *class = (Class){
        .alpha = place.alpha,
        .lead = leads[place.direction],
        .errors = spn_results_sorted(results, step, SPN_EPS_G),
        .eps_g = spn_results_summarise(results, step, SPN_EPS_G, SPN_ALL_RUNS).mean,
        .eps_t = spn_results_summarise(results, step, SPN_EPS_T, SPN_ALL_RUNS).mean,
        .acceptance = spn_results_summarise(results, step, SPN_ACCEPTANCE, SPN_ALL_RUNS).mean,
        .unsolved = spn_results_census(results, step).unsolved,
        .stuck = spn_results_stuck(results, experiment, step),
    };
    return true;
}

static bool is_learned(const SpnState *state)
{
    return state->branch == SPN_BRANCH_PERFECT || state->branch == SPN_BRANCH_SPECIALISED ||
           state->branch == SPN_BRANCH_LEARNING;
}

static int read_minima(const SpnSolution *solution, double alpha, SpnState minima[SPN_MAX_STATES])
{
    int count = 0;
    for (int i = 0, all = spn_solution_read_states(solution, alpha, minima); i < all; i++)
        if (minima[i].stability != SPN_UNSTABLE)
            minima[count++] = minima[i];
    return count;
}

/* The minimum of the free energy that a student is near; `count` if it is near none. */
static int nearest_minimum(const SpnState *minima, int count, double eps_g)
{
    int nearest = count;
    double least = 0.12; /* wider than finite-size shifts, narrower than a jump */
    for (int i = 0; i < count; i++)
        if (fabs(minima[i].eps_g - eps_g) < least) {
            least = fabs(minima[i].eps_g - eps_g);
            nearest = i;
        }
    return nearest;
}

static const char *explain_state(const SpnState *state, int minima)
{
    if (state->stability == SPN_METASTABLE)
        return is_learned(state)
                   ? "a metastable state. So few examples no longer favour the rule, but a barrier "
                     "keeps what was learned."
                   : "a metastable state. A better one has the lower free energy, but a barrier is "
                     "in the way.";
    switch (state->branch) {
    case SPN_BRANCH_PERFECT:
        return "the stable state: the teacher’s rule has been found.";
    case SPN_BRANCH_SPECIALISED:
        return "the stable state: each hidden unit has specialised on one of the teacher’s.";
    case SPN_BRANCH_SYMMETRIC:
        return "the stable state: every hidden unit imitates all of the teacher’s alike.";
    case SPN_BRANCH_UNLEARNED:
        return "the stable state: the examples are fitted, but new inputs are only guessed.";
    default:
        return minima > 1 && !is_learned(state)
                   ? "the stable state: poor students are so many that they outweigh the good."
                   : "the one stable state, which improves smoothly with more examples.";
    }
}

static void explain(GString *text, const Class *class, const SpnSolution *solution)
{
    SpnState minima[SPN_MAX_STATES];
    const int count = read_minima(solution, class->alpha, minima);
    const int students = (int)class->errors->len;
    int votes[SPN_MAX_STATES + 1] = {0}, winner = 0, learned = 0;
    for (int i = 0; i < students; i++) {
        const int choice = nearest_minimum(minima, count, g_array_index(class->errors, double, i));
        learned += choice < count && is_learned(&minima[choice]);
        if (++votes[choice] > votes[winner])
            winner = choice;
    }

    const char *subject = students == 1 ? "The student is" : "The students are";
    const double spread = g_array_index(class->errors, double, students - 1) -
                          g_array_index(class->errors, double, 0);
    if (learned > 0 && learned < students && spread > 0.12)
        g_string_append_printf(
            text,
            "Of %d students, %d %s the rule and the rest do not, so their mean lies on no branch.",
            students, learned, learned == 1 ? "has" : "have");
    else if (winner < count)
        g_string_append_printf(text, "%s in %s", subject, explain_state(&minima[winner], count));
    else if (class->alpha > spn_solution_info(solution)->transitions[SPN_ALPHA_S])
        g_string_append_printf(text,
                               "Past the spinodal the barrier is gone. %s sliding towards "
                               "the teacher, which takes time.",
                               subject);
    else
        g_string_append_printf(text,
                               "%s away from the theory’s states: still on the move, or too "
                               "small for it.",
                               subject);
}

static void describe_class(GString *text, const Class *class, const SpnSolution *solution)
{
    g_string_append(text, class->lead);
    append_number(text, " " SPN_TEXT_ALPHA " = ", 4, class->alpha);
    append_number(text, ", " EPS_G " = ", 2, class->eps_g);
    g_string_append(text, ". ");
    if (class->unsolved > 0) {
        g_string_append_printf(
            text, "The passes ran out for %d of %u samples, with examples still wrong.",
            class->unsolved, class->errors->len);
    } else if (class->stuck == SPN_STUCK_WITH_ERRORS) {
        append_number(text, "Of the examples, ", 2, 100 * class->eps_t);
        g_string_append(text, "% are still wrong, too many for this temperature: the run is stuck, "
                              "not in equilibrium.");
    } else if (class->stuck == SPN_STUCK_UNMOVING) {
        append_number(text, "Only ", 2, 100 * class->acceptance);
        g_string_append(text, "% of the moves are accepted: the run is stuck, not in equilibrium.");
    } else if (class->eps_t < 0.005 && class->eps_g > 0.45 && class->alpha > 0) {
        g_string_append(text, "Every example is memorised, yet new inputs are only guessed.");
    } else if (solution) {
        explain(text, class, solution);
    } else {
        append_number(text, "Of the examples themselves, ", 2, 100 * class->eps_t);
        g_string_append(text, "% are wrong.");
    }
}

static void describe_theory(GString *text, const SpnSolution *solution, double alpha)
{
    SpnState minima[SPN_MAX_STATES];
    const int count = solution ? read_minima(solution, alpha, minima) : 0;
    g_string_append(text, "Theory only.");
    if (count > 0)
        append_number(text, " At " SPN_TEXT_ALPHA " = ", 4, alpha);
    for (int i = 0; i < count; i++) {
        g_string_append_printf(text, "%s a %s state", i == 0 ? " there is" : " and",
                               spn_stability_name(minima[i].stability));
        append_number(text, " with " EPS_G " = ", 3, minima[i].eps_g);
    }
    if (count > 0)
        g_string_append_c(text, '.');
}

static bool shows_theory(const SpnViewContext *context)
{
    return context->session->display.layers & SPN_LAYER_THEORY;
}

char *spn_status_sentence(const SpnViewContext *context)
{
    const SpnCurve *curve = spn_session_current(context->session);
    const SpnSolution *solution = shows_theory(context) ? curve->solution : NULL;
    GString *text = g_string_new(NULL);
    Class class;
    if (!context->hands_on && curve->experiment.runs == 0) {
        describe_theory(text, solution, context->cursor.alpha);
    } else if (context->hands_on ? find_living(context, &class)
                                 : find_runs(context, curve, &class)) {
        describe_class(text, &class, solution);
        g_array_unref(class.errors);
    } else {
        g_string_append(text, "Training on the first examples…");
    }
    return g_string_free(text, false);
}

char *spn_status_caveat(const SpnViewContext *context)
{
    const SpnCurve *curve = spn_session_current(context->session);
    const char *caveat = curve->solution ? spn_solution_info(curve->solution)->caveat : curve->gap;
    return g_markup_escape_text(caveat && shows_theory(context) ? caveat : "", -1);
}

char *spn_status_settings(const SpnExperiment *experiment, bool hands_on)
{
    static const char *const names[] = {[SPN_TREE] = "Tree committee",
                                        [SPN_FULL] = "Fully connected committee",
                                        [SPN_PARITY] = "Parity machine"};
    const SpnMachine *machine = &experiment->machine;
    const bool simulated = hands_on || experiment->runs > 0;
    GString *text =
        g_string_new(machine->hidden_units == 1 ? "Perceptron" : names[machine->architecture]);
    g_string_append_printf(text, " with %s weights",
                           machine->weights == SPN_BINARY ? "binary" : "spherical");
    if (machine->hidden_units == SPN_K_INFINITE)
        g_string_append(text, ", <i>K</i> = ∞");
    else if (machine->hidden_units > 1)
        g_string_append_printf(text, ", <i>K</i> = %d", machine->hidden_units);
    if (simulated)
        g_string_append_printf(text, ", <i>N</i> = %d", machine->inputs);
    if (experiment->algorithm == SPN_METROPOLIS)
        append_number(text, ", <i>T</i> = ", 4, experiment->temperature);
    else
        g_string_append(text, ", trained by Least Action");

    if (hands_on)
        g_string_append(text,
                        ". Drag " SPN_TEXT_ALPHA " and <i>T</i>: one living student follows.");
    else if (simulated)
        g_string_append_printf(text, ". %d %s of %d %s at each " SPN_TEXT_ALPHA ".",
                               experiment->runs, experiment->runs == 1 ? "run" : "runs",
                               experiment->sweeps,
                               experiment->algorithm == SPN_METROPOLIS ? "sweeps" : "passes");
    else
        g_string_append_c(text, '.');
    return g_string_free(text, false);
}
