/* The replica-symmetric theory: the typical student for a typical set of examples. */
#include "core/theory/theories/replica.h"
#include "core/theory/full/gibbs.h"
#include "core/theory/solver/numerics.h"
#include "core/theory/theories/capacity.h"
#include "core/theory/theories/one_overlap.h"
#include "core/theory/theories/replica_kernel.h"
#include "core/theory/theories/weight_term.h"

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
    double low = 1e-9, high = 1;
    for (; high < 1e4 && excess_share(high, saddle) > 0; high *= 2)
        low = high;
    const double share = spn_find_root(excess_share, saddle, low, high, 1e-9);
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
    };
}

static SpnTheoryPoint origin_of(const Replica *replica)
{
    const SpnMachine *machine = &replica->machine;
    bool full = machine->architecture == SPN_FULL;
    SpnWeightTerm weights = {.teacher = {0, 1}, .mutual = {0, 1}};
    SpnExampleTerm examples =
        full ? committee_term(replica, &weights) : spn_replica_kernel_at_origin(&replica->kernel);
    const double eps_g = full ? generalisation(machine, weights.teacher).eps : 0.5;
    return (SpnTheoryPoint){
        .alpha = M_PI * M_PI / (8 * replica->kernel.contrast * (1 - 2 * replica->kernel.noise)),
        .eps_g = eps_g,
        .eps_bayes = spn_bayes_error(machine, weights.teacher, eps_g),
        .eps_t = examples.eps_t,
        .weight_term = spn_free_entropy(machine->weights),
        .example_term = examples.value,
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
        solution->info.caveat = "The memorising branch ends at an upper bound on the capacity, "
                                "and its stability is a conjecture.";
    } else {
        SpnArc *unlearned = solution->arcs->pdata[0];
        g_array_append_val(unlearned->flips, capacity);
        solution->info.caveat = "Past its capacity the machine can no longer memorise, so the "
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

static bool solve(const SpnProblem *problem, SpnSolution *solution)
{
    const SpnMachine *machine = &problem->machine;
    SpnSolutionInfo *info = &solution->info;
    if (!spn_solve_replica_symmetric(problem, solution))
        return false;

    const bool one_unit = problem->examples == SPN_ONE_UNIT_EXAMPLES;
    if (spn_machine_is_branched(machine) && machine->hidden_units != SPN_K_INFINITE)
        info->title = "replica theory (effective perceptron)";
    if (one_unit) {
        info->title = "replica theory (unit by unit)";
        info->caveat =
            "About one run in ten locks onto the opposite rule, which this theory leaves out.";
    }
    if (machine->weights == SPN_BINARY) {
        spn_solution_check_entropy(solution, problem->outline);
        if (info->transitions[SPN_ALPHA_ZERO_ENTROPY] < SPN_MAX_ALPHA)
            info->caveat = "Past the point of zero entropy the replica-symmetric theory "
                           "is wrong, and the poor state is a glass.";
    } else if (machine->architecture == SPN_PARITY && problem->temperature == 0 && !one_unit) {
        add_memorising(machine->hidden_units, solution);
    }
    info->valid = problem->temperature >= spn_nishimori_temperature(problem->noise) / 2;
    if (!info->valid)
        info->caveat = "Below half the Nishimori temperature replica symmetry is doubtful, and "
                       "the students may be a glass.";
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
