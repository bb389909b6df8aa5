/* The replica-symmetric theory: the typical student for a typical set of examples. */
#include "core/theory/theories/replica.h"
#include "core/base/numerics.h"
#include "core/theory/full/zero_temperature/solve.h"
#include "core/theory/theories/capacity.h"
#include "core/theory/theories/one_overlap.h"
#include "core/theory/theories/energetic_term.h"
#include "core/theory/theories/entropic_term.h"

/* Below this exp(-beta) < 3e-9, which the quadrature cannot tell from T = 0. */
static const double COLD = 0.05;

/* The noise is a share of the field: 1 at T = 0, where q = R. The search stops short of 1, where
 * the parity machine has a second root and low T leaves only quadrature noise. */
static const double TOP_NOISE_SHARE = 0.9999;

typedef struct {
    SpnMachine machine; /* that learns: the perceptron, if the units are asked one at a time */
    SpnMachine whole;
    bool posterior; /* T is Nishimori's, where q = R */
    SpnReplicaKernel kernel;
} Replica;

static SpnGeneralisation generalisation(const SpnMachine *machine, SpnOverlap overlap)
{
    return machine->architecture == SPN_FULL ? spn_generalisation_gibbs_full(overlap)
                                             : spn_generalisation(machine, overlap);
}

/* A committee acts as the perceptron that disagrees as often with the teacher and with another
 * student. That is exact for K = 1 and K = inf, and good to 0.2% in alpha in between. */
static SpnExampleTerm committee_term(const Replica *replica, const SpnWeightTerm *weights)
{
    SpnGeneralisation teacher = generalisation(&replica->machine, weights->teacher);
    SpnGeneralisation mutual = generalisation(&replica->machine, weights->mutual);
    SpnExampleTerm term =
        spn_replica_kernel_evaluate(&replica->kernel, 1, spn_overlap_of_angle(M_PI * teacher.eps),
                                    spn_overlap_of_angle(M_PI * mutual.eps));
    term.teacher_force *= M_PI * sin(M_PI * teacher.eps) * teacher.slope;
    term.mutual_force *= M_PI * sin(M_PI * mutual.eps) * mutual.slope;
    return term;
}

static SpnExampleTerm example_term(const Replica *replica, const SpnWeightTerm *weights)
{
    if (replica->machine.architecture != SPN_PARITY)
        return committee_term(replica, weights);
    return spn_replica_kernel_evaluate(&replica->kernel, replica->machine.hidden_units,
                                       weights->teacher, weights->mutual);
}

/* d cos(pi eps) / d overlap. */
static double effective_slope(const SpnMachine *machine, SpnOverlap overlap)
{
    const SpnGeneralisation error = generalisation(machine, overlap);
    return M_PI * sin(M_PI * error.eps) * error.slope;
}

/* The effective perceptron has the overlap Q(q) = cos(pi eps(q)), so the committee has
 * W = Q'^2 W_1 + Q'' x mutual_force_1. */
static double committee_replicon(const Replica *replica, const SpnWeightTerm *weights)
{
    const SpnMachine *machine = &replica->machine;
    const SpnOverlap q = weights->mutual;
    const SpnOverlap teacher =
        spn_overlap_of_angle(M_PI * generalisation(machine, weights->teacher).eps);
    const SpnOverlap mutual = spn_overlap_of_angle(M_PI * generalisation(machine, q).eps);
    const double step = 1e-4 * q.deficit;
    const double slope = effective_slope(machine, q);
    const double curvature =
        (effective_slope(machine, (SpnOverlap){q.value + step, q.deficit - step}) - slope) / step;
    return slope * slope * spn_replica_kernel_replicon(&replica->kernel, 1, teacher, mutual) +
           curvature *
               spn_replica_kernel_evaluate(&replica->kernel, 1, teacher, mutual).mutual_force;
}

/* De Almeida and Thouless: replica symmetry is unstable where alpha chi W > 1, with chi the
 * squared variance of a weight. */
static double replicon(const Replica *replica, const SpnWeightTerm *weights)
{
    const SpnMachine *machine = &replica->machine;
    return weights->squared_variance *
           (machine->architecture == SPN_PARITY
                ? spn_replica_kernel_replicon(&replica->kernel, machine->hidden_units,
                                              weights->teacher, weights->mutual)
                : committee_replicon(replica, weights));
}

typedef struct {
    const Replica *replica;
    double field;
    SpnWeightTerm weights;
    SpnExampleTerm examples;
} Saddle;

/* At a saddle point field = alpha x teacher_force and noise = alpha x mutual_force. Fills in the
 * terms for one share of noise, and returns the share that their forces ask for. */
static double try_noise_share(double share, void *data)
{
    Saddle *saddle = data;
    saddle->weights =
        spn_weight_term(saddle->replica->machine.weights, saddle->field, share * saddle->field);
    SpnExampleTerm examples = saddle->examples = example_term(saddle->replica, &saddle->weights);
    /* With many units both forces underflow at small R, the mutual one first. */
    return examples.teacher_force > 1e-280 ? fmax(examples.mutual_force / examples.teacher_force, 0)
                                           : 0;
}

static double excess_share(double share, void *saddle)
{
    return try_noise_share(share, saddle) - share;
}

/* Below the Nishimori temperature the students agree more with each other than with the teacher,
 * and the share is above 1. */
static void solve_overfitted(Saddle *saddle)
{
    /* In a strong field, binary weights have a second root at the teacher, where the noise is too
     * weak to reverse any. So the search comes down from a noise as strong as the field. */
    double low = 1e-9;
    double high = saddle->replica->machine.weights == SPN_BINARY ? fmax(saddle->field, 1) : 1;
    while (high > 1 && excess_share(high, saddle) <= 0)
        high = fmax(high / 2, 1);
    for (; high < 1e12 && excess_share(high, saddle) > 0; high *= high < 8 ? 2 : 8)
        low = high;
    const double share = spn_find_root(excess_share, saddle, low, high, 1e-9 * high);
    try_noise_share(isnan(share) ? low : share, saddle);
}

static SpnTheoryPoint replica_point(const void *model, double t)
{
    const Replica *replica = model;
    const SpnReplicaKernel *kernel = &replica->kernel;
    Saddle saddle = {.replica = replica, .field = exp(t)};
    if (!replica->posterior && kernel->temperature < spn_nishimori_temperature(kernel->noise))
        solve_overfitted(&saddle);
    else if (replica->posterior ||
             isnan(spn_find_fixed_point(try_noise_share, &saddle, TOP_NOISE_SHARE, 1e-8)))
        try_noise_share(1, &saddle);

    const double eps_g = generalisation(&replica->whole, saddle.weights.teacher).eps;
    return (SpnTheoryPoint){
        .t = t,
        .alpha = saddle.field / fabs(saddle.examples.teacher_force),
        .eps_g = eps_g,
        .eps_t = saddle.examples.eps_t,
        .overlap = saddle.weights.teacher.value,
        .weight_term = saddle.weights.value,
        .example_term = saddle.examples.value,
        .eps_bayes = spn_bayes_error(&replica->whole, saddle.weights.teacher, eps_g),
        .replicon = replica->posterior ? 0 : replicon(replica, &saddle.weights),
    };
}

static SpnTheoryPoint origin_of(const Replica *replica)
{
    const SpnMachine *machine = &replica->machine;
    bool full = machine->architecture == SPN_FULL;
    SpnWeightTerm weights = {.teacher = {0, 1}, .mutual = {0, 1}};
    SpnExampleTerm examples =
        full ? committee_term(replica, &weights) : spn_replica_kernel_at_origin(&replica->kernel);
    /* With more than two units of parity, no term of ln Z is quadratic in q at q = 0. */
    const bool pair = machine->architecture == SPN_PARITY && machine->hidden_units == 2;
    const double eps_g = full ? generalisation(machine, weights.teacher).eps : 0.5;
    return (SpnTheoryPoint){
        .alpha = M_PI * M_PI / (8 * replica->kernel.contrast * (1 - 2 * replica->kernel.noise)),
        .eps_g = eps_g,
        .eps_bayes = spn_bayes_error(machine, weights.teacher, eps_g),
        .eps_t = examples.eps_t,
        .weight_term = spn_free_entropy(machine->weights),
        .example_term = examples.value,
        .replicon = pair ? 8 * pow(replica->kernel.contrast / M_PI, 2) : 0,
    };
}

/* At T = 0 a spherical parity machine can fit the examples as if their labels were random, up to
 * its capacity. With two units that takes broken replica symmetry once R = 0 is unstable. */
static void add_memorising(int units, SpnSolution *solution)
{
    double *transitions = solution->info.transitions;
    double capacity = transitions[SPN_ALPHA_CAPACITY] = spn_parity_capacity(units);
    if (units == 2) {
        SpnTheoryPoint point = {
            .eps_g = 0.5, .eps_bayes = 0.5, .weight_term = NAN, .example_term = NAN};
        spn_arcs_add_flat(solution->arcs, SPN_BRANCH_MEMORISING, true, &point,
                          transitions[SPN_ALPHA_ONSET], capacity);
    } else {
        spn_arc_invalidate(solution->arcs->pdata[0], capacity, INFINITY);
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
        return spn_solve_full_gibbs(problem, solution);

    SpnProblem learning = *problem;
    if (problem->examples == SPN_ONE_UNIT_EXAMPLES)
        learning.machine = (SpnMachine){SPN_TREE, machine->weights, 1, 0};
    Replica *replica = solution->model = g_new(Replica, 1);
    replica->machine = learning.machine;
    replica->whole = *machine;
    replica->posterior = temperature == 0 || fabs(temperature - nishimori) < 1e-9;
    const double noise = temperature > 0 ? problem->noise : 0;
    spn_replica_kernel_init(&replica->kernel, temperature, noise);
    const SpnTheoryPoint teacher = {.t = NAN,
                                    .eps_t = noise,
                                    .overlap = 1,
                                    .example_term = noise > 0 ? -noise / temperature : 0};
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
 * the test of de Almeida and Thouless, and every maximum fails it, as it does at lower T. */
static void check_replica_symmetry(const SpnProblem *problem, SpnSolution *solution)
{
    const bool nishimori = is_nishimori(problem, solution);
    if (!nishimori)
        spn_solution_check_replicon(solution);
    if (!nishimori && problem->temperature > spn_nishimori_temperature(problem->noise))
        return;
    for (guint i = 0; i < solution->arcs->len; i++) {
        SpnArc *arc = solution->arcs->pdata[i];
        if (!arc->minimum)
            spn_arc_invalidate(arc, -INFINITY, INFINITY);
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
    for (guint i = 0; i < solution->arcs->len && !isnan(glass); i++) {
        SpnArc *arc = solution->arcs->pdata[i];
        if (arc->branch != SPN_BRANCH_LEARNING)
            spn_arc_invalidate(arc, glass, INFINITY);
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
    const bool few = machine->hidden_units <= SPN_MAX_GIBBS_K;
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
