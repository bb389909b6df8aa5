/* The posterior of a tree that learns from queries, by the method of Seung, Opper and Sompolinsky
 * (1992). The tree acts as a perceptron of overlap Q(q) = cos(pi eps(q)). An example that was
 * chosen when the overlap was Q' contributes J(Q, Q') to the conjugate order parameter, so
 *
 *     q_hat = (dQ/dq) x the integral from 0 to alpha of J(Q, Q(alpha')) d alpha'.
 *
 * We step in ln q_hat. By the trapezoidal rule, the equation is then linear in the new step of
 * alpha. */
#include "core/theory/theories/replica.h"

#include "core/base/numerics.h"
#include "core/theory/solver/tabulated.h"
#include "core/theory/theories/entropic_term.h"
#include "core/theory/theories/generalisation.h"

#include <gsl/gsl_integration.h>

enum { CHOICE_NODES = 20, SPREAD_NODES = 12, POINTS_PAST_TURN = 4 };

/* One stage of learning, with the fields t >= 0 of the examples that it chooses. */
typedef struct {
    SpnOverlap overlap; /* Q */
    double alpha;
    double gain;    /* the information in one of its labels, in nats */
    double entropy; /* of binary weights: ln 2 less the information in all labels so far */
    double fields[CHOICE_NODES], weights[CHOICE_NODES];
} Stage;

typedef struct {
    const SpnProblem *problem;
    gsl_integration_glfixed_table *choices;
    gsl_integration_fixed_workspace *spreads;
} Filter;

static double tail(double x)
{
    return erfc(x * M_SQRT1_2) / 2;
}

/* The quadrature over the mean field t of the chosen examples. With s = sqrt(Q/(1 - Q)) and H the
 * Gaussian tail, an input is kept in proportion to H(st) H(-st) when two students must disagree on
 * it, and to (2 H(t))^(n-1) when it is the most uncertain of n. Those with st > 6 teach nothing. */
static void choose(const Filter *filter, Stage *stage)
{
    const double sharpness = sqrt(stage->overlap.value / stage->overlap.deficit);
    const bool committee = filter->problem->examples == SPN_COMMITTEE_EXAMPLES;
    const double noise = filter->problem->noise;
    const double top = fmin(committee ? 6 : 1.7, 6 / sharpness);
    const double total =
        committee ? spn_overlap_angle(stage->overlap) / (4 * M_PI) : 0.5 / SPN_CANDIDATES;
    for (int i = 0; i < CHOICE_NODES; i++) {
        double t, weight;
        gsl_integration_glfixed_point(0, top, i, &t, &weight, filter->choices);
        const double kept = committee ? tail(sharpness * t) * tail(-sharpness * t)
                                      : pow(2 * tail(t), SPN_CANDIDATES - 1);
        stage->fields[i] = t;
        const double share = weight * spn_gaussian(t) * kept / total;
        stage->weights[i] = share * spn_gaussian(sharpness * t);
        stage->gain += share * (spn_binary_entropy(noise + (1 - 2 * noise) * tail(sharpness * t)) -
                                spn_binary_entropy(noise));
    }
}

/* J(Q, Q') = (1 - 2p)^2 <phi(u)^2/(w (1 - w))>/(1 - Q), with w = p + (1 - 2p) H(u). u is the
 * present mean field of an example that was chosen `then`, and phi is the Gaussian density. */
static double information(const Filter *filter, const Stage *now, const Stage *then)
{
    const double noise = filter->problem->noise, signal = 1 - 2 * noise;
    const double growth = fmax(then->overlap.deficit / now->overlap.deficit, 1);
    const double gain = sqrt(then->overlap.value / now->overlap.deficit) / growth;
    const double spread = sqrt(1 - 1 / growth);
    const double *nodes = gsl_integration_fixed_nodes(filter->spreads);
    const double *weights = gsl_integration_fixed_weights(filter->spreads);
    double sum = 0;
    for (int i = 0; i < CHOICE_NODES; i++) {
        for (int j = 0; j < SPREAD_NODES; j++) {
            const double u = fabs(gain * then->fields[i] + spread * nodes[j]);
            const double wrong = noise + signal * tail(u);
            sum += then->weights[i] * weights[j] * spn_gaussian(u) / (wrong * (1 - wrong));
        }
    }
    return sum * signal * signal / sqrt(2 * M_PI * growth) / now->overlap.deficit;
}

static SpnTheoryPoint advance(const Filter *filter, GArray *stages, double t)
{
    const SpnMachine *machine = &filter->problem->machine;
    const SpnOverlap overlap = spn_entropic_term(machine->weights, exp(t), exp(t)).r;
    const SpnGeneralisation error = spn_generalisation(machine, overlap);
    Stage now = {.overlap = spn_overlap_of_angle(M_PI * error.eps)};
    choose(filter, &now);

    /* Before the first stage, examples are chosen as in it. */
    double lacking = exp(t) / (M_PI * sin(M_PI * error.eps) * error.slope), earlier = NAN;
    for (guint i = 0; i < stages->len; i++) {
        const Stage *then = &g_array_index(stages, Stage, i);
        const double worth = information(filter, &now, then);
        lacking -= (then->alpha - now.alpha) * (i > 0 ? (worth + earlier) / 2 : worth);
        now.alpha = then->alpha;
        earlier = worth;
    }
    const double worth = information(filter, &now, &now);
    now.alpha += lacking / (stages->len > 0 ? (worth + earlier) / 2 : worth);
    const Stage *last = stages->len > 0 ? &g_array_index(stages, Stage, stages->len - 1)
                                        : &(Stage){.gain = now.gain, .entropy = M_LN2};
    now.entropy = last->entropy - (now.alpha - last->alpha) * (now.gain + last->gain) / 2;
    g_array_append_val(stages, now);
    return (SpnTheoryPoint){
        t,   now.alpha,          error.eps,
        NAN, overlap.value,      NAN,
        NAN, .q = overlap.value, .eps_bayes = spn_bayes_error(machine, overlap, error.eps)};
}

/* The binary teacher is the only student left once the labels have given ln 2 of information per
 * weight. */
static double find_alpha_c(const GArray *stages)
{
    for (guint i = 1; i < stages->len; i++) {
        const Stage *now = &g_array_index(stages, Stage, i), *last = now - 1;
        if (now->entropy < 0)
            return last->alpha +
                   (now->alpha - last->alpha) * last->entropy / (last->entropy - now->entropy);
    }
    return NAN;
}

/* Binary weights stop a little past the turn of alpha, where the spline can find it. */
static GArray *integrate(const SpnProblem *problem, GArray *stages)
{
    const bool binary = problem->machine.weights == SPN_BINARY;
    const Filter filter = {
        problem, gsl_integration_glfixed_table_alloc(CHOICE_NODES),
        gsl_integration_fixed_alloc(gsl_integration_fixed_hermite, SPREAD_NODES, 0, 0.5, 0, 0)};
    GArray *points = g_array_new(FALSE, FALSE, sizeof(SpnTheoryPoint));
    double t = -7;
    for (int past_turn = 0;
         t < 40 && past_turn < POINTS_PAST_TURN && !spn_cancelled(problem->cancel);) {
        const SpnTheoryPoint point = advance(&filter, stages, t);
        past_turn += points->len > 0 && point.alpha <= spn_points_last(points)->alpha;
        g_array_append_val(points, point);
        t += t < -2 ? 0.3 : binary ? 0.05 : t < 5 ? 0.12 : t < 14 ? 0.25 : 0.5;
    }
    gsl_integration_glfixed_table_free(filter.choices);
    gsl_integration_fixed_free(filter.spreads);
    return points;
}

bool spn_solve_queries(const SpnProblem *problem, SpnSolution *solution)
{
    g_autoptr(GArray) stages = g_array_new(FALSE, FALSE, sizeof(Stage));
    g_autoptr(GArray) solved = integrate(problem, stages);
    if (spn_cancelled(problem->cancel))
        return false;
    solution->model = spn_tabulated_new(solved, false);
    solution->free_model = spn_tabulated_free;

    g_autoptr(GArray) points = spn_tabulated_trace(solution->model);
    const SpnTheoryPoint guessing = {NAN, 0, 0.5, NAN, 0, NAN, NAN, 0.5, 0, 0};
    g_array_prepend_val(points, guessing);
    const bool binary = problem->machine.weights == SPN_BINARY;
    if (binary) {
        guint top = 0;
        while (top + 1 < points->len &&
               spn_points_at(points, top + 1)->alpha > spn_points_at(points, top)->alpha)
            top++;
        SpnTheoryPoint *spinodal = spn_points_last(g_array_set_size(points, top + 1));
        spinodal->t = NAN;
        solution->info.transitions[SPN_ALPHA_S] = spinodal->alpha;
        solution->info.transitions[SPN_ALPHA_C] = find_alpha_c(stages);
    }
    const SpnTheoryCurve curve = spn_tabulated_curve(solution->model);
    spn_branches_add_curve(solution->branches, binary ? SPN_BRANCH_POOR : SPN_BRANCH_LEARNING,
                           &curve, points);
    if (binary)
        spn_branches_add_flat(solution->branches, SPN_BRANCH_PERFECT, true,
                              &(SpnTheoryPoint){.overlap = 1, .q = 1, .entropic_term = NAN}, 0,
                              INFINITY);
    return true;
}
