/* The replica-symmetric theory of the perceptron, the tree committee and the parity machine: the
 * typical student for a typical set of examples.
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
#include "core/theory/theories/energetic_term.h"
#include "core/theory/theories/entropic_term.h"
#include "core/theory/theories/one_overlap.h"

/* The largest q_hat/R_hat that is tried above the Nishimori temperature. The ratio is 1 at that
 * temperature, where q = R. The search stops short of 1, because the parity machine has a second
 * root there, and at low T the residual there is only the error of the quadrature. */
static const double TOP_RATIO = 0.9999;

enum { MAX_SECANTS = 30 };

typedef struct {
    SpnMachine machine; /* the perceptron, if the units are taught one at a time */
    SpnProblem problem; /* as it was asked, without its cache and its cancel */
    bool posterior;     /* T is Nishimori's, where q = R */
    SpnEnergeticSeries series;
} Replica;

typedef struct {
    const Replica *replica;
    double r_hat;
    double y; /* of spn_infinite_committee */
    SpnEntropicTerm entropic;
    SpnEffective r, q; /* of a committee */
    SpnEnergeticTerm energetic;
} Saddle;

static SpnEffective effective_tree(const SpnMachine *machine, SpnOverlap overlap)
{
    const SpnGeneralisation error = spn_generalisation(machine, overlap);
    const double angle = M_PI * error.eps;
    return (SpnEffective){spn_overlap_of_angle(angle), M_PI * sin(angle) * error.slope};
}

/* The perceptron's G_E for the fully connected committee at K = inf, made stationary in y by the
 * secant method. */
static SpnEnergeticTerm infinite_committee_term(Saddle *saddle)
{
    double slope = 1, last = NAN, step = 0;
    for (int i = 0;; i++) {
        const SpnInfiniteCommittee committee =
            spn_infinite_committee(saddle->entropic.r, saddle->entropic.q, saddle->y);
        saddle->r = committee.r;
        saddle->q = committee.q;
        const SpnEnergeticTerm term = spn_energetic_series_evaluate(
            &saddle->replica->series, 1, committee.r.value, committee.q.value);
        const double residual = committee.residual + log(term.by_q / term.by_r);
        if (saddle->replica->posterior || !(fabs(residual) > 1e-8) || isinf(residual) ||
            i == MAX_SECANTS)
            return term;
        slope = i > 0 ? CLAMP((residual - last) / step, 0.1, 10) : slope;
        step = CLAMP(-residual / slope, -3, 3);
        saddle->y += step;
        last = residual;
    }
}

/* The effective perceptron: G_E of a committee is taken as that of the perceptron that disagrees as
 * often with the teacher and with another student,
 *
 *     G_E(R, q) = G_E,perceptron(cos(pi eps(R)), cos(pi eps(q))).
 *
 * That is exact for K = 1 and for K = inf (Schwarze and Hertz 1993), and good to 0.2% in alpha in
 * between. */
static SpnEnergeticTerm committee_term(Saddle *saddle)
{
    const Replica *replica = saddle->replica;
    SpnEnergeticTerm term;
    if (replica->machine.architecture == SPN_FULL) {
        term = infinite_committee_term(saddle);
    } else {
        saddle->r = effective_tree(&replica->machine, saddle->entropic.r);
        saddle->q = effective_tree(&replica->machine, saddle->entropic.q);
        term = spn_energetic_series_evaluate(&replica->series, 1, saddle->r.value, saddle->q.value);
    }
    term.by_r *= saddle->r.slope;
    term.by_q *= saddle->q.slope;
    return term;
}

static SpnEnergeticTerm energetic_term(Saddle *saddle)
{
    const Replica *replica = saddle->replica;
    if (replica->machine.architecture != SPN_PARITY)
        return committee_term(saddle);
    return spn_energetic_series_evaluate(&replica->series, replica->machine.hidden_units,
                                         saddle->entropic.r, saddle->entropic.q);
}

static double generalisation_error(const Saddle *saddle)
{
    const SpnMachine *machine = &saddle->replica->problem.machine;
    return machine->architecture == SPN_FULL ? spn_overlap_angle(saddle->r.value) / M_PI
                                             : spn_generalisation(machine, saddle->entropic.r).eps;
}

/* The effective perceptron has the overlap Q(q) = cos(pi eps(q)). With its own W_1 and G_1, the
 * committee has W = Q'^2 W_1 - 2 Q'' dG_1/dQ. */
static double committee_replicon(const Saddle *saddle)
{
    const SpnEnergeticSeries *series = &saddle->replica->series;
    const SpnMachine *machine = &saddle->replica->machine;
    const double step = 1e-4 * saddle->entropic.q.deficit;
    const SpnOverlap moved = {saddle->entropic.q.value + step, saddle->entropic.q.deficit - step};
    const SpnEffective r = saddle->r, q = saddle->q;
    const SpnEffective next = machine->architecture == SPN_FULL
                                  ? spn_infinite_committee(saddle->entropic.r, moved, saddle->y).q
                                  : effective_tree(machine, moved);
    const double curvature = (next.slope - q.slope) / step;
    return q.slope * q.slope * spn_energetic_series_replicon(series, 1, r.value, q.value) +
           curvature * spn_energetic_series_evaluate(series, 1, r.value, q.value).by_q;
}

/* chi W. Replica symmetry is locally stable where alpha chi W < 1: the de Almeida-Thouless
 * condition (de Almeida and Thouless 1978). chi is defined in entropic_term.h, and W in
 * energetic_term.h. */
static double replicon(const Saddle *saddle)
{
    const Replica *replica = saddle->replica;
    const SpnEntropicTerm *entropic = &saddle->entropic;
    const SpnMachine *machine = &replica->machine;
    return entropic->squared_variance *
           (machine->architecture == SPN_PARITY
                ? spn_energetic_series_replicon(&replica->series, machine->hidden_units,
                                                entropic->r, entropic->q)
                : committee_replicon(saddle));
}

/* Evaluates G_S and G_E at q_hat = ratio x R_hat, and returns the ratio that the saddle-point
 * equations then require: (-2 dG_E/dq)/(dG_E/dR). */
static double implied_ratio(double ratio, void *data)
{
    Saddle *saddle = data;
    saddle->entropic =
        spn_entropic_term(saddle->replica->machine.weights, saddle->r_hat, ratio * saddle->r_hat);
    SpnEnergeticTerm energetic = saddle->energetic = energetic_term(saddle);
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

    const double eps_g = generalisation_error(&saddle);
    return (SpnTheoryPoint){
        .t = t,
        .alpha = saddle.r_hat / fabs(saddle.energetic.by_r),
        .eps_g = eps_g,
        .eps_t = saddle.energetic.eps_t,
        .overlap = saddle.entropic.r.value,
        .q = saddle.entropic.q.value,
        .entropic_term = saddle.entropic.value,
        .energetic_term = saddle.energetic.value,
        .eps_bayes = spn_bayes_error(&replica->problem.machine, saddle.entropic.r, eps_g),
        .replicon = replica->posterior ? 0 : replicon(&saddle),
    };
}

/* The state R = q = 0. With two units of parity, R leaves 0 at
 *
 *     alpha = pi^2/(8 (1 - 2p) tanh(beta/2)). */
static SpnTheoryPoint origin_of(const Replica *replica)
{
    const SpnMachine *machine = &replica->machine;
    bool full = machine->architecture == SPN_FULL;
    Saddle saddle = {replica, .entropic = {.r = {0, 1}, .q = {0, 1}}};
    SpnEnergeticTerm energetic =
        full ? committee_term(&saddle) : spn_energetic_series_at_origin(&replica->series);
    /* With more than two units of parity, no term of ln Z is quadratic in q at q = 0. */
    const bool pair = machine->architecture == SPN_PARITY && machine->hidden_units == 2;
    const double eps_g = full ? generalisation_error(&saddle) : 0.5;
    return (SpnTheoryPoint){
        .alpha =
            M_PI * M_PI / (8 * replica->series.tanh_half_beta * (1 - 2 * replica->series.noise)),
        .eps_g = eps_g,
        .eps_bayes = spn_bayes_error(machine, saddle.entropic.r, eps_g),
        .eps_t = energetic.eps_t,
        .entropic_term = spn_prior_entropy(machine->weights),
        .energetic_term = energetic.value,
        .replicon = pair ? 8 * pow(replica->series.tanh_half_beta / M_PI, 2) : 0,
    };
}

static void replica_init(Replica *replica, const SpnProblem *problem, double temperature)
{
    temperature = temperature < SPN_COLD ? 0 : temperature;
    replica->problem = *problem;
    replica->problem.cache = NULL;
    replica->problem.cancel = NULL;
    replica->machine = problem->examples == SPN_ONE_UNIT_EXAMPLES
                           ? (SpnMachine){SPN_TREE, problem->machine.weights, 1, 0}
                           : problem->machine;
    replica->posterior =
        temperature == 0 || fabs(temperature - spn_nishimori_temperature(problem->noise)) < 1e-9;
    spn_energetic_series_init(&replica->series, temperature, temperature > 0 ? problem->noise : 0);
}

SpnTheoryPoint spn_replica_point(const SpnProblem *problem, double temperature, double t)
{
    Replica replica;
    /* exp(log(SPN_COLD)) may round to less. */
    replica_init(&replica, problem,
                 problem->noise > 0 && problem->temperature >= SPN_COLD
                     ? fmax(temperature, SPN_COLD)
                     : temperature);
    return isnan(t) ? origin_of(&replica) : replica_point(&replica, t);
}

SpnTheoryPoint spn_replica_teacher(const SpnEnergeticSeries *series)
{
    const double noise = series->noise;
    return (SpnTheoryPoint){.t = NAN,
                            .eps_t = noise,
                            .overlap = 1,
                            .q = 1,
                            .energetic_term = noise > 0 ? -noise / series->temperature : 0};
}

bool spn_solve_replica_one_overlap(const SpnProblem *problem, SpnSolution *solution)
{
    Replica *replica = solution->model = g_new(Replica, 1);
    replica_init(replica, problem, problem->temperature);
    SpnProblem learning = *problem;
    learning.machine = replica->machine;
    return spn_solve_one_overlap(&learning, &(SpnTheoryCurve){replica_point, replica},
                                 origin_of(replica), spn_replica_teacher(&replica->series),
                                 solution);
}

SpnProblem *spn_replica_problem(SpnSolution *solution)
{
    return &((Replica *)solution->model)->problem;
}
