/* The replica-symmetric theory: the typical student for a typical set of examples.
 *
 * The replica free energy is the quenched average, over the examples, of the logarithm of the
 * partition function Z = sum over students of exp(-beta x training errors). If any two students
 * have the same overlap q (replica symmetry), and each has the overlap R with the teacher, then
 *
 *     -beta f = <ln Z>/N = extremum over R, q of G_S(R, q) + alpha G_E(R, q),
 *
 * with G_S in entropic_term.c and G_E in energetic_term.h (Seung, Sompolinsky and Tishby 1992;
 * Schwarze and Hertz 1993, section 2). The saddle-point equations are
 *
 *     R_hat = alpha dG_E/dR,    q_hat = -2 alpha dG_E/dq.
 *
 * At a given R_hat their ratio is one equation for q_hat, and the first then gives alpha. */
#include "core/theory/theories/replica.h"
#include "core/base/numerics.h"
#include "core/theory/full/zero_temperature/solve.h"
#include "core/theory/theories/energetic_term.h"
#include "core/theory/theories/entropic_term.h"
#include "core/theory/theories/one_overlap.h"

/* Below this exp(-beta) < 3e-9, which the quadrature cannot tell from T = 0. */
static const double COLD = 0.05;

/* The largest q_hat/R_hat that is tried above the Nishimori temperature. The ratio is 1 at that
 * temperature, where q = R. The search stops short of 1, because the parity machine has a second
 * root there, and at low T the residual there is only the error of the quadrature. */
static const double TOP_RATIO = 0.9999;

typedef struct {
    SpnMachine machine; /* the perceptron, if the units are taught one at a time */
    SpnMachine whole;   /* the machine whose eps_g is reported */
    bool posterior;     /* T is Nishimori's, where q = R */
    SpnEnergeticSeries series;
} Replica;

static SpnGeneralisation generalisation(const SpnMachine *machine, SpnOverlap overlap)
{
    return machine->architecture == SPN_FULL ? spn_generalisation_full_posterior(overlap)
                                             : spn_generalisation(machine, overlap);
}

/* Q = cos(pi eps(overlap)), and dQ/d overlap. */
typedef struct {
    SpnOverlap value;
    double slope;
} Effective;

static Effective effective(const Replica *replica, SpnOverlap overlap)
{
    const SpnGeneralisation error = generalisation(&replica->machine, overlap);
    const double angle = M_PI * error.eps;
    return (Effective){spn_overlap_of_angle(angle), M_PI * sin(angle) * error.slope};
}

/* The effective perceptron: G_E of a committee is taken as that of the perceptron that disagrees as
 * often with the teacher and with another student,
 *
 *     G_E(R, q) = G_E,perceptron(cos(pi eps(R)), cos(pi eps(q))).
 *
 * That is exact for K = 1 and for K = inf (Schwarze and Hertz 1993), and good to 0.2% in alpha in
 * between. */
static SpnEnergeticTerm committee_term(const Replica *replica, const SpnEntropicTerm *entropic)
{
    const Effective r = effective(replica, entropic->r), q = effective(replica, entropic->q);
    SpnEnergeticTerm term = spn_energetic_series_evaluate(&replica->series, 1, r.value, q.value);
    term.by_r *= r.slope;
    term.by_q *= q.slope;
    return term;
}

static SpnEnergeticTerm energetic_term(const Replica *replica, const SpnEntropicTerm *entropic)
{
    if (replica->machine.architecture != SPN_PARITY)
        return committee_term(replica, entropic);
    return spn_energetic_series_evaluate(&replica->series, replica->machine.hidden_units,
                                         entropic->r, entropic->q);
}

/* The effective perceptron has the overlap Q(q) = cos(pi eps(q)). With its own W_1 and G_1, the
 * committee has W = Q'^2 W_1 - 2 Q'' dG_1/dQ. */
static double committee_replicon(const Replica *replica, const SpnEntropicTerm *entropic)
{
    const SpnEnergeticSeries *series = &replica->series;
    const double step = 1e-4 * entropic->q.deficit;
    const SpnOverlap moved = {entropic->q.value + step, entropic->q.deficit - step};
    const Effective r = effective(replica, entropic->r), q = effective(replica, entropic->q);
    const double curvature = (effective(replica, moved).slope - q.slope) / step;
    return q.slope * q.slope * spn_energetic_series_replicon(series, 1, r.value, q.value) +
           curvature * spn_energetic_series_evaluate(series, 1, r.value, q.value).by_q;
}

/* chi W. Replica symmetry is locally stable where alpha chi W < 1: the de Almeida-Thouless
 * condition (de Almeida and Thouless 1978). chi is defined in entropic_term.h, and W in
 * energetic_term.h. */
static double replicon(const Replica *replica, const SpnEntropicTerm *entropic)
{
    const SpnMachine *machine = &replica->machine;
    return entropic->squared_variance *
           (machine->architecture == SPN_PARITY
                ? spn_energetic_series_replicon(&replica->series, machine->hidden_units,
                                                entropic->r, entropic->q)
                : committee_replicon(replica, entropic));
}

typedef struct {
    const Replica *replica;
    double r_hat;
    SpnEntropicTerm entropic;
    SpnEnergeticTerm energetic;
} Saddle;

/* Evaluates G_S and G_E at q_hat = ratio x R_hat, and returns the ratio that the saddle-point
 * equations then require: (-2 dG_E/dq)/(dG_E/dR). */
static double implied_ratio(double ratio, void *data)
{
    Saddle *saddle = data;
    saddle->entropic =
        spn_entropic_term(saddle->replica->machine.weights, saddle->r_hat, ratio * saddle->r_hat);
    SpnEnergeticTerm energetic = saddle->energetic =
        energetic_term(saddle->replica, &saddle->entropic);
    /* With many units both derivatives underflow at small R, that by q first. */
    return energetic.by_r > 1e-280 ? fmax(energetic.by_q / energetic.by_r, 0) : 0;
}

static double ratio_residual(double ratio, void *saddle)
{
    return implied_ratio(ratio, saddle) - ratio;
}

/* Below the Nishimori temperature the students agree more with each other than with the teacher,
 * and q_hat/R_hat is above 1. */
static void solve_below_nishimori(Saddle *saddle)
{
    /* At large R_hat, binary weights have a second root at the teacher, where q_hat is too small
     * to reverse any weight. So the search comes down from q_hat = R_hat^2. */
    double low = 1e-9;
    double high = saddle->replica->machine.weights == SPN_BINARY ? fmax(saddle->r_hat, 1) : 1;
    while (high > 1 && ratio_residual(high, saddle) <= 0)
        high = fmax(high / 2, 1);
    for (; high < 1e12 && ratio_residual(high, saddle) > 0; high *= high < 8 ? 2 : 8)
        low = high;
    const double ratio = spn_find_root(ratio_residual, saddle, low, high, 1e-9 * high);
    implied_ratio(isnan(ratio) ? low : ratio, saddle);
}

/* The saddle point at t = ln R_hat. */
static SpnTheoryPoint replica_point(const void *model, double t)
{
    const Replica *replica = model;
    const SpnEnergeticSeries *series = &replica->series;
    Saddle saddle = {.replica = replica, .r_hat = exp(t)};
    if (!replica->posterior && series->temperature < spn_nishimori_temperature(series->noise))
        solve_below_nishimori(&saddle);
    else if (replica->posterior ||
             isnan(spn_find_fixed_point(implied_ratio, &saddle, TOP_RATIO, 1e-8)))
        implied_ratio(1, &saddle);

    const double eps_g = generalisation(&replica->whole, saddle.entropic.r).eps;
    return (SpnTheoryPoint){
        .t = t,
        .alpha = saddle.r_hat / fabs(saddle.energetic.by_r),
        .eps_g = eps_g,
        .eps_t = saddle.energetic.eps_t,
        .overlap = saddle.entropic.r.value,
        .entropic_term = saddle.entropic.value,
        .energetic_term = saddle.energetic.value,
        .eps_bayes = spn_bayes_error(&replica->whole, saddle.entropic.r, eps_g),
        .replicon = replica->posterior ? 0 : replicon(replica, &saddle.entropic),
    };
}

/* The state R = q = 0. With two units of parity, R leaves 0 at
 *
 *     alpha = pi^2/(8 (1 - 2p) tanh(beta/2)). */
static SpnTheoryPoint origin_of(const Replica *replica)
{
    const SpnMachine *machine = &replica->machine;
    bool full = machine->architecture == SPN_FULL;
    SpnEntropicTerm entropic = {.r = {0, 1}, .q = {0, 1}};
    SpnEnergeticTerm energetic = full ? committee_term(replica, &entropic)
                                      : spn_energetic_series_at_origin(&replica->series);
    /* With more than two units of parity, no term of ln Z is quadratic in q at q = 0. */
    const bool pair = machine->architecture == SPN_PARITY && machine->hidden_units == 2;
    const double eps_g = full ? generalisation(machine, entropic.r).eps : 0.5;
    return (SpnTheoryPoint){
        .alpha =
            M_PI * M_PI / (8 * replica->series.tanh_half_beta * (1 - 2 * replica->series.noise)),
        .eps_g = eps_g,
        .eps_bayes = spn_bayes_error(machine, entropic.r, eps_g),
        .eps_t = energetic.eps_t,
        .entropic_term = spn_prior_entropy(machine->weights),
        .energetic_term = energetic.value,
        .replicon = pair ? 8 * pow(replica->series.tanh_half_beta / M_PI, 2) : 0,
    };
}

/* At T = 0 a spherical parity machine can fit the examples as if their labels were random, up to
 * its Gardner capacity. With two units that takes broken replica symmetry once R = 0 is unstable.
 */
static void add_memorising(int units, SpnSolution *solution)
{
    double *transitions = solution->info.transitions;
    double capacity = transitions[SPN_ALPHA_CAPACITY] = spn_parity_capacity(units);
    if (units == 2) {
        SpnTheoryPoint point = {
            .eps_g = 0.5, .eps_bayes = 0.5, .entropic_term = NAN, .energetic_term = NAN};
        spn_branches_add_flat(solution->branches, SPN_BRANCH_MEMORISING, true, &point,
                              transitions[SPN_ALPHA_ONSET], capacity);
    } else {
        spn_branch_invalidate(solution->branches->pdata[0], capacity, INFINITY);
        solution->invalid_caveat = "Past its capacity the machine can no longer memorise, so the "
                                   "theory of the unlearned state is wrong there.";
    }
}

bool spn_solve_replica_symmetric(const SpnProblem *problem, SpnSolution *solution)
{
    const SpnMachine *machine = &problem->machine;
    const double nishimori = spn_nishimori_temperature(problem->noise);
    const double temperature = problem->temperature < COLD ? 0 : problem->temperature;
    solution->info.has_bayes = fabs(problem->temperature - nishimori) <= 1e-3 * nishimori;
    if (machine->architecture == SPN_FULL && machine->hidden_units != SPN_K_INFINITE)
        return spn_solve_full_zero_temperature(problem, solution);

    SpnProblem learning = *problem;
    if (problem->examples == SPN_ONE_UNIT_EXAMPLES)
        learning.machine = (SpnMachine){SPN_TREE, machine->weights, 1, 0};
    Replica *replica = solution->model = g_new(Replica, 1);
    replica->machine = learning.machine;
    replica->whole = *machine;
    replica->posterior = temperature == 0 || fabs(temperature - nishimori) < 1e-9;
    const double noise = temperature > 0 ? problem->noise : 0;
    spn_energetic_series_init(&replica->series, temperature, noise);
    const SpnTheoryPoint teacher = {.t = NAN,
                                    .eps_t = noise,
                                    .overlap = 1,
                                    .energetic_term = noise > 0 ? -noise / temperature : 0};
    return spn_solve_one_overlap(&learning, &(SpnTheoryCurve){replica_point, replica},
                                 origin_of(replica), teacher, solution);
}

/* alpha_c of the same machine at the Nishimori temperature of `noise`. NAN if cancelled. */
static double nishimori_alpha_c(const SpnProblem *problem, double noise)
{
    SpnProblem posterior = *problem;
    posterior.noise = noise;
    posterior.temperature = spn_nishimori_temperature(noise);
    posterior.outline = true;
    g_autoptr(SpnSolution) solution = spn_solution_new();
    return spn_solve_replica_symmetric(&posterior, solution)
               ? solution->info.transitions[SPN_ALPHA_C]
               : NAN;
}

static bool is_nishimori(const SpnProblem *problem, const SpnSolution *solution)
{
    return solution->info.has_bayes || problem->temperature < COLD;
}

/* At the Nishimori temperature the replicon is also the mode along q = R. So every minimum passes
 * the de Almeida-Thouless test, and every maximum fails it, as it does at lower T. */
static void check_replica_symmetry(const SpnProblem *problem, SpnSolution *solution)
{
    const bool nishimori = is_nishimori(problem, solution);
    if (!nishimori)
        spn_solution_check_replicon(solution);
    if (!nishimori && problem->temperature > spn_nishimori_temperature(problem->noise))
        return;
    for (guint i = 0; i < solution->branches->len; i++) {
        SpnSolvedBranch *branch = solution->branches->pdata[i];
        if (!branch->minimum)
            spn_branch_invalidate(branch, -INFINITY, INFINITY);
    }
}

/* At the Nishimori temperature and its alpha_c, the poor state has zero entropy and the teacher's
 * energy. It is frozen at every lower T, so alpha_c keeps that value. */
static void check_freezing(const SpnProblem *problem, SpnSolution *solution)
{
    if (problem->temperature < spn_nishimori_temperature(problem->noise)) {
        spn_solution_move_alpha_c(solution, nishimori_alpha_c(problem, problem->noise));
        solution->exact_alpha_c = true;
    }
    solution->info.transitions[SPN_ALPHA_ZERO_ENTROPY] = spn_solution_check_entropy(solution);
}

/* With three or more spherical units of parity, R = q = 0 turns into a glass by a jump, which the
 * replicon does not see. To that state the labels are random, and a student planted in it is a
 * teacher of noise 1/(1 + exp(beta)): the glass begins at that teacher's alpha_c. The barrier leads
 * out of the state, and falls with it. */
static void check_parity_glass(const SpnProblem *problem, SpnSolution *solution)
{
    const double glass = is_nishimori(problem, solution)
                             ? solution->info.transitions[SPN_ALPHA_C]
                             : nishimori_alpha_c(problem, 1 / (1 + exp(1 / problem->temperature)));
    for (guint i = 0; i < solution->branches->len && !isnan(glass); i++) {
        SpnSolvedBranch *branch = solution->branches->pdata[i];
        if (branch->kind != SPN_BRANCH_LEARNING)
            spn_branch_invalidate(branch, glass, INFINITY);
    }
}

static bool solve(const SpnProblem *problem, SpnSolution *solution)
{
    const SpnMachine *machine = &problem->machine;
    SpnSolutionInfo *info = &solution->info;
    if (!spn_solve_replica_symmetric(problem, solution))
        return false;

    const bool one_unit = problem->examples == SPN_ONE_UNIT_EXAMPLES;
    if (spn_machine_is_tree_committee(machine) && machine->hidden_units != SPN_K_INFINITE)
        info->title = "replica theory (effective perceptron)";
    if (one_unit)
        info->title = "replica theory (unit by unit)";
    solution->invalid_caveat = "Where a state is marked not valid, replica symmetry is broken: the "
                               "students form a glass, which this theory does not describe.";
    check_replica_symmetry(problem, solution);
    const bool parity = machine->architecture == SPN_PARITY && !one_unit;
    if (machine->weights == SPN_BINARY)
        check_freezing(problem, solution);
    else if (parity && problem->temperature == 0)
        add_memorising(machine->hidden_units, solution);
    else if (parity && machine->hidden_units > 2)
        check_parity_glass(problem, solution);
    return true;
}

static const char *lacks(const SpnMachine *machine, double temperature)
{
    const bool few = machine->hidden_units <= SPN_MAX_INTEGRATED_K;
    const bool solved = machine->architecture != SPN_FULL ||
                        ((few || machine->hidden_units == SPN_K_INFINITE) &&
                         machine->weights == SPN_SPHERICAL && temperature == 0);
    return solved ? NULL : "T = 0, spherical weights and K up to 9 or inf when fully connected";
}

static const char *source(const SpnMachine *machine)
{
    if (machine->architecture == SPN_PARITY)
        return "Hansel, Mato and Meunier (1992), extended to any K and T";
    if (machine->architecture == SPN_FULL)
        return "the method of Schwarze and Hertz (1993), applied to the fully connected committee";
    if (machine->hidden_units == 1)
        return "Györgyi and Tishby (1990); Seung, Sompolinsky and Tishby (1992)";
    return machine->hidden_units == SPN_K_INFINITE
               ? "Schwarze and Hertz (1993), section 2"
               : "Schwarze and Hertz (1993), section 2, extended to finite K";
}

const SpnTheory spn_replica_theory = {{"replica", "Replica"},
                                      "replica theory",
                                      source,
                                      lacks,
                                      solve,
                                      .covers = SPN_COVERS_NOISE | SPN_COVERS_ONE_UNIT};
