/* Gardner's problem: random labels (Gardner 1988; Gardner and Derrida 1988; Krauth and Mézard
 * 1989).
 *
 * With no rule, R = R_hat = 0. The free energy of replica.c then has one saddle-point equation,
 *
 *     q_hat = -2 alpha dG_E/dq,
 *
 * which gives alpha at each q_hat. The series of energetic_term.h converges too slowly for noisy
 * labels at T = 0, so G_E is one integral here. A tree is its effective perceptron. */
#include "core/theory/theories/gardner.h"

#include "core/base/numerics.h"
#include "core/theory/theories/entropic_term.h"
#include "core/theory/theories/one_overlap.h"
#include "core/theory/theories/replica.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sf_erf.h>

/* Values of ln q_hat: near alpha = 0, and past every zero of the entropy and of the replicon. */
static const double FIRST_T = -14, BROKEN_T = 6;
static const double FULL_T = 16; /* at T = 0, alpha is within 0.1% of the capacity */
static const double REACH = 8;   /* of the Gaussian average, in standard deviations */

typedef struct {
    SpnMachine machine;
    double noise, temperature;
} Gardner;

typedef struct {
    SpnEnergeticTerm term;
    double w; /* of the de Almeida-Thouless condition */
} Example;

/* One example of the perceptron. Its mean field is u = t sqrt(q/(1 - q)) thermal widths on the
 * right side. With c = exp(-beta), lambda = 1 - 2p, Phi(u) = H(-u) and its density p(u),
 *
 *     z = c + (1 - c) Phi(u),    l = d ln z/du,
 *     G_E = <ln z>,    -2 dG_E/dq = <l^2>/(1 - q),    eps_t = <c H(u)/z>,
 *     W = <l^2 (u + l)^2>/(1 - q)^2,    dG_E/dR = 2 lambda sqrt((1 + g^2)/(1 - q)) int Dt p(g t) l,
 *
 * where <.> has the weight Dt (1 - lambda + 2 lambda Phi(g t)), and g = R/sqrt(q - R^2). */
static Example average_example(const Gardner *model, SpnOverlap q, double g)
{
    const double beta = model->temperature > 0 ? 1 / model->temperature : INFINITY;
    const double c = exp(-beta), gain = -expm1(-beta), signal = 1 - 2 * model->noise;
    const double a = sqrt(q.value / q.deficit), scale = fmax(1, fmax(a, g));
    /* The trapezoidal rule in y, with t = sinh(y)/scale. In the cold, z bends sharply at z = 2c. */
    const double step = c > 0 && c < 0.02 ? 0.04 : 0.1;
    const int nodes = (int)ceil(asinh(REACH * scale) / step);
    Example sum = {0};
    for (int i = -nodes; i <= nodes; i++) {
        const double t = sinh(i * step) / scale, u = a * t;
        const double measure = step * hypot(t, 1 / scale) * spn_gaussian(t);
        const double weight = measure * (1 + signal * erf(g * t * M_SQRT1_2));
        const double wrong = erfc(u * M_SQRT1_2) / 2, z = c + gain * erfc(-u * M_SQRT1_2) / 2;
        const bool underflows = c == 0 && u < -20;
        const double l = underflows ? gsl_sf_hazard(-u) : gain * spn_gaussian(u) / z;
        sum.term.value += weight * (underflows ? gsl_sf_log_erfc(-u * M_SQRT1_2) - M_LN2
                                    : z > 0.5  ? log1p(-gain * wrong)
                                               : log(z));
        sum.term.by_r += measure * spn_gaussian(g * t) * l;
        sum.term.by_q += weight * l * l / q.deficit;
        sum.term.eps_t += c > 0 ? weight * c * wrong / z : 0;
        sum.w += weight * pow(l * (u + l) / q.deficit, 2);
    }
    sum.term.by_r *= 2 * signal * sqrt((1 + g * g) / q.deficit);
    return sum;
}

/* The effective perceptron has the overlap Q(q) = cos(pi eps(q)). */
static SpnEffective effective(const SpnMachine *machine, SpnOverlap q)
{
    const SpnGeneralisation error = spn_generalisation(machine, q);
    const double angle = M_PI * error.eps;
    return (SpnEffective){spn_overlap_of_angle(angle), M_PI * sin(angle) * error.slope};
}

typedef struct {
    const Gardner *model;
    double q_hat;
    SpnEntropicTerm entropic;
    Example example;
} Saddle;

/* For spherical weights g = R_hat/sqrt(q_hat). Both saddle-point equations give one alpha where
 * this is 0. */
static double residual_of_overlap(double log_g, void *data)
{
    Saddle *saddle = data;
    const double g = exp(log_g), r_hat = g * sqrt(saddle->q_hat);
    saddle->entropic = spn_entropic_term(SPN_SPHERICAL, r_hat, saddle->q_hat);
    saddle->example = average_example(saddle->model, saddle->entropic.q, g);
    return log(r_hat * saddle->example.term.by_q / (saddle->q_hat * saddle->example.term.by_r));
}

/* The saddle point of a tree at t = ln q_hat. Its W is Q'^2 W_1 - 2 Q'' dG_1/dQ. */
static SpnTheoryPoint tree_point(const void *data, double t)
{
    const Gardner *model = data;
    const SpnMachine *machine = &model->machine;
    Saddle saddle = {model, .q_hat = exp(t)};
    if (spn_labels_are_random(model->noise)) {
        saddle.entropic = spn_entropic_term(machine->weights, 0, saddle.q_hat);
        saddle.entropic.r = (SpnOverlap){0, 1};
        const SpnOverlap q = saddle.entropic.q;
        const double step = 1e-4 * q.deficit;
        const SpnEffective here = effective(machine, q),
                           next =
                               effective(machine, (SpnOverlap){q.value + step, q.deficit - step});
        Example *example = &saddle.example;
        *example = average_example(model, here.value, 0);
        example->w = here.slope * here.slope * example->w +
                     (next.slope - here.slope) / step * example->term.by_q;
        example->term.by_q *= here.slope;
    } else {
        residual_of_overlap(spn_find_root(residual_of_overlap, &saddle, -50, 25, 1e-10), &saddle);
    }
    return (SpnTheoryPoint){
        .t = t,
        .alpha = saddle.q_hat / saddle.example.term.by_q,
        .eps_g =
            spn_labels_are_random(model->noise) ? 0.5 : spn_overlap_angle(saddle.entropic.r) / M_PI,
        .eps_t = saddle.example.term.eps_t,
        .overlap = saddle.entropic.r.value,
        .q = saddle.entropic.q.value,
        .entropic_term = saddle.entropic.value,
        .energetic_term = saddle.example.term.value,
        .replicon = saddle.entropic.squared_variance * saddle.example.w,
    };
}

/* The state q = 0, in which a tree starts and a parity machine stays:
 *
 *     G_E = ln((1 + c)/2),    eps_t = c/(1 + c),    W = 8 tanh^2(beta/2)/pi^2 for two units. */
static SpnTheoryPoint origin_of(const Gardner *model)
{
    const double beta = model->temperature > 0 ? 1 / model->temperature : INFINITY;
    const bool pair = model->machine.architecture == SPN_PARITY && model->machine.hidden_units == 2;
    return (SpnTheoryPoint){.t = NAN,
                            .eps_g = 0.5,
                            .eps_t = 1 / (1 + exp(beta)),
                            .entropic_term = spn_prior_entropy(model->machine.weights),
                            .energetic_term = log1p(expm1(-beta) / 2),
                            .replicon = pair ? 8 * pow(tanh(beta / 2) / M_PI, 2) : 0};
}

static double entropy_at(double t, void *model)
{
    const SpnTheoryPoint point = tree_point(model, t);
    return spn_point_entropy(&point, ((const Gardner *)model)->temperature);
}

static double replicon_at(double t, void *model)
{
    const SpnTheoryPoint point = tree_point(model, t);
    return 1 - point.alpha * point.replicon;
}

/* The state of binary weights that has zero entropy at `temperature`. At T = 0 its alpha is the
 * capacity. */
static SpnTheoryPoint zero_entropy_point(Gardner model, double temperature)
{
    model.temperature = temperature;
    if (model.machine.architecture != SPN_PARITY)
        return tree_point(&model, spn_find_root(entropy_at, &model, -3, BROKEN_T, 1e-9));
    SpnTheoryPoint point = origin_of(&model);
    point.alpha = -point.entropic_term /
                  (point.energetic_term + (point.eps_t > 0 ? point.eps_t / temperature : 0));
    return point;
}

/* The frozen glass of glass.c, at t = ln T_g. */
static SpnTheoryPoint frozen_point(const void *data, double t)
{
    const Gardner *model = data;
    SpnTheoryPoint point = zero_entropy_point(*model, exp(t));
    point.t = t;
    spn_point_freeze(&point, exp(t), model->temperature);
    return point;
}

/* The ground state of the spherical perceptron past its capacity, in which q = 1 and the examples
 * with a field below -x are given up. At t = -ln x,
 *
 *     eps_t = H(x),    1/alpha = int from 0 to x of Dt t^2. */
static SpnTheoryPoint ground_state(G_GNUC_UNUSED const void *model, double t)
{
    const double x = exp(-t);
    return (SpnTheoryPoint){.t = t,
                            .alpha = 2 / gsl_cdf_chisq_P(x * x, 3),
                            .eps_g = 0.5,
                            .eps_t = gsl_cdf_ugaussian_Q(x),
                            .q = 1,
                            .entropic_term = NAN,
                            .energetic_term = NAN};
}

/* Adds the branch from `first` along the curve from t = `from` to `to`. If that is infinite, the
 * branch goes on past SPN_MAX_ALPHA. */
static SpnSolvedBranch *add_curve(const SpnProblem *problem, SpnSolution *solution, SpnBranch kind,
                                  SpnTheoryCurve curve, SpnTheoryPoint first, double from,
                                  double to)
{
    SpnSolvedBranch *branch = spn_branches_add(solution->branches, kind, true);
    branch->curve = curve;
    branch->endless = isinf(to);
    for (to = branch->endless ? from + 1 : to;
         branch->endless && curve.at(curve.model, to).alpha < SPN_MAX_ALPHA;)
        to += 1 + (kind != SPN_BRANCH_GLASS);
    const SpnTrace trace = {from, to, problem->outline ? 1 : 0.5, .top_overlap = INFINITY,
                            .dense = !problem->outline};
    g_autoptr(GArray) points = spn_theory_curve_trace(&curve, &trace, NULL);
    g_array_append_val(branch->points, first);
    for (guint i = 0; i < points->len; i++)
        if (spn_points_at(points, i)->alpha > spn_points_last(branch->points)->alpha)
            g_array_append_vals(branch->points, spn_points_at(points, i), 1);
    return branch;
}

static SpnSolvedBranch *last_branch(const SpnSolution *solution)
{
    return solution->branches->pdata[solution->branches->len - 1];
}

/* The least alpha that no branch covers yet. */
static double next_alpha(const SpnSolution *solution)
{
    const SpnSolvedBranch *last = last_branch(solution);
    return last->curve.at ? nextafter(spn_branch_end(last), INFINITY) : spn_branch_end(last);
}

/* The rest of the axis, where the students are a glass of which nothing is known. */
static void add_unknown_glass(SpnSolution *solution)
{
    const SpnTheoryPoint unknown = {
        .eps_g = 0.5, .eps_t = NAN, .q = NAN, .entropic_term = NAN, .energetic_term = NAN};
    spn_branches_add_flat(solution->branches, SPN_BRANCH_GLASS, true, &unknown,
                          next_alpha(solution), INFINITY)
        ->starts_valid = false;
}

/* The replica-symmetric state. A tree's ends at t = ln q_hat, and a parity machine's at `alpha`. */
static SpnSolvedBranch *add_symmetric(const SpnProblem *problem, SpnSolution *solution, double t,
                                      double alpha)
{
    const Gardner *model = solution->model;
    const SpnTheoryPoint origin = origin_of(model);
    const SpnBranch kind =
        spn_labels_are_random(model->noise) ? SPN_BRANCH_UNLEARNED : SPN_BRANCH_LEARNING;
    return model->machine.architecture == SPN_PARITY
               ? spn_branches_add_flat(solution->branches, kind, true, &origin, 0, alpha)
               : add_curve(problem, solution, kind, (SpnTheoryCurve){tree_point, model}, origin,
                           FIRST_T, t);
}

static void solve_binary(const SpnProblem *problem, SpnSolution *solution)
{
    const Gardner *model = solution->model;
    const SpnTheoryPoint end = zero_entropy_point(*model, model->temperature);
    solution->info.transitions[SPN_ALPHA_ZERO_ENTROPY] = end.alpha;
    solution->info.transitions[SPN_ALPHA_CAPACITY] = zero_entropy_point(*model, 0).alpha;
    spn_branch_check_replicon(add_symmetric(problem, solution, end.t, end.alpha), &solution->info);
    if (end.alpha > SPN_MAX_ALPHA)
        return;
    const double coldest = log(fmax(model->temperature, SPN_COLD));
    SpnTheoryPoint first = frozen_point(model, coldest);
    first.alpha = next_alpha(solution);
    first.eps_t = end.eps_t;
    spn_branch_check_replicon(add_curve(problem, solution, SPN_BRANCH_GLASS,
                                        (SpnTheoryCurve){frozen_point, model}, first, coldest + 0.1,
                                        INFINITY),
                              &solution->info);
}

/* The students that fit the examples form a convex set, so replica symmetry holds while there are
 * any. Beyond the capacity it is broken (Bouten 1994). */
static void solve_cold_perceptron(const SpnProblem *problem, SpnSolution *solution, double capacity)
{
    SpnSolvedBranch *fitting = add_symmetric(problem, solution, FULL_T, NAN);
    SpnTheoryPoint last = *spn_points_last(fitting->points);
    last.t = NAN;
    last.alpha = fmax(capacity, nextafter(last.alpha, INFINITY));
    last.q = 1;
    last.entropic_term = last.energetic_term = NAN;
    g_array_append_val(fitting->points, last);
    if (!spn_labels_are_random(problem->noise))
        return;
    const double from = -log(6);
    last.alpha = next_alpha(solution);
    add_curve(problem, solution, SPN_BRANCH_GLASS, (SpnTheoryCurve){ground_state, NULL}, last, from,
              INFINITY)
        ->starts_valid = false;
}

/* A parity machine fits every example up to its capacity, with two units as a glass. */
static void solve_cold_parity(const SpnProblem *problem, SpnSolution *solution, double capacity)
{
    SpnTheoryPoint point = origin_of(solution->model);
    const double broken = point.replicon > 0 ? 1 / point.replicon : capacity;
    add_symmetric(problem, solution, NAN, broken);
    point.q = point.entropic_term = point.energetic_term = NAN;
    if (broken < capacity)
        spn_branches_add_flat(solution->branches, SPN_BRANCH_MEMORISING, true, &point, broken,
                              capacity);
    add_unknown_glass(solution);
}

/* A spherical tree breaks replica symmetry long before q reaches 1, so it is given no capacity. */
static void solve_spherical(const SpnProblem *problem, SpnSolution *solution)
{
    Gardner *model = solution->model;
    const SpnMachine *machine = &model->machine;
    const bool parity = machine->architecture == SPN_PARITY, lone = machine->hidden_units == 1;
    const double capacity = solution->info.transitions[SPN_ALPHA_CAPACITY] =
        parity ? spn_parity_capacity(machine->hidden_units)
        : lone ? spn_perceptron_capacity(model->noise)
               : NAN;
    if (model->temperature > 0) {
        spn_branch_check_replicon(add_symmetric(problem, solution, INFINITY, INFINITY),
                                  &solution->info);
    } else if (parity) {
        solve_cold_parity(problem, solution, capacity);
    } else if (lone) {
        solve_cold_perceptron(problem, solution, capacity);
    } else {
        add_symmetric(problem, solution, spn_find_root(replicon_at, model, -3, BROKEN_T, 1e-9),
                      NAN);
        add_unknown_glass(solution);
    }
}

void spn_solve_gardner(const SpnProblem *problem, SpnSolution *solution)
{
    const Gardner model = {problem->machine, problem->noise,
                           problem->temperature < SPN_COLD ? 0 : problem->temperature};
    solution->model = g_memdup2(&model, sizeof model);
    if (model.machine.weights == SPN_BINARY)
        solve_binary(problem, solution);
    else
        solve_spherical(problem, solution);
    /* Each alpha has one state. */
    for (guint i = 0; i < solution->branches->len; i++)
        ((SpnSolvedBranch *)solution->branches->pdata[i])->stable_from = 0;
}
