/* The fully connected landscape against a direct minimisation at each R, which uses no gradient, no
 * continuation and no interpolation; and the depth of the parity machine's. */
#include "core/base/numerics.h"
#include "core/theory/full/annealed/entropy.h"
#include "tests/core/theory/support.h"

#include <gsl/gsl_multimin.h>

static const double FORBIDDEN = 1e6;

typedef struct {
    SpnTheoryQuery query;
    double alpha;
    double overlap;
    SpnMedianTable *medians;
    SpnFullEntropy *entropy;
    double fields[2];
} Problem;

static double free_energy(const Problem *problem, const double *shape, double entropy)
{
    double eps = spn_full_error(problem->medians, SPN_WITH_TEACHER, shape),
           beta = 1 / problem->query.temperature;
    double cost =
        problem->query.theory == &spn_high_t_theory ? beta * eps : -log(1 - (1 - exp(-beta)) * eps);
    double value = problem->alpha * cost - entropy;
    return isfinite(value) ? value : FORBIDDEN;
}

/* Over rho, which with R fixes Delta, and the share of its range that c takes. */
static double spherical_free_energy(const gsl_vector *x, void *data)
{
    const Problem *problem = data;
    double units = problem->query.task.machine.hidden_units;
    double rho = units * problem->overlap * exp(-fabs(gsl_vector_get(x, 0)));
    double delta = (units * problem->overlap - rho) / (units - 1);
    double range = units - (units - 1) * delta * delta - rho * rho;
    if (range <= 0)
        return FORBIDDEN;
    double c = rho * rho + range / (1 + exp(-gsl_vector_get(x, 1))), d = (units - c) / (units - 1);
    double shape[] = {acos(delta / sqrt(d)), acos(rho / sqrt(c)), log(d / c) / 2};
    return free_energy(problem, shape,
                       ((units - 1) * log(d - delta * delta) + log(c - rho * rho)) / (2 * units));
}

static double overlap_excess(double delta_hat, void *data)
{
    Problem *problem = data;
    return spn_full_entropy_students(problem->entropy, delta_hat, problem->fields).overlap -
           problem->overlap;
}

static double unspecialised_excess(double field, void *data)
{
    ((Problem *)data)->fields[0] = field;
    return overlap_excess(0, data);
}

/* Over two conjugates. delta_hat then gives R; where it would be negative, the first is lowered
 * instead, at a price that leads the search back. */
static double binary_free_energy(const gsl_vector *x, void *data)
{
    Problem *problem = data;
    problem->fields[0] = gsl_vector_get(x, 0);
    problem->fields[1] = gsl_vector_get(x, 1);
    double delta_hat = 0;
    if (overlap_excess(0, problem) < 0)
        delta_hat = spn_find_root(overlap_excess, problem, 0, 10, 1e-9);
    else
        problem->fields[0] =
            spn_find_root(unspecialised_excess, problem, 0, problem->fields[0], 1e-9);
    if (isnan(delta_hat + problem->fields[0]))
        return FORBIDDEN;
    SpnFullStudents students =
        spn_full_entropy_students(problem->entropy, delta_hat, problem->fields);
    return free_energy(problem, students.shape, students.entropy) + gsl_vector_get(x, 0) -
           problem->fields[0];
}

static double minimise_from(Problem *problem, double first, double second)
{
    bool binary = problem->query.task.machine.weights == SPN_BINARY;
    gsl_multimin_function function = {binary ? binary_free_energy : spherical_free_energy, 2,
                                      problem};
    gsl_vector_view start = gsl_vector_view_array((double[]){first, second}, 2);
    gsl_vector_view steps = gsl_vector_view_array((double[]){-0.3, 0.3}, 2);
    gsl_multimin_fminimizer *simplex =
        gsl_multimin_fminimizer_alloc(gsl_multimin_fminimizer_nmsimplex2, 2);
    gsl_multimin_fminimizer_set(simplex, &function, &start.vector, &steps.vector);
    for (int i = 0; i < 80; i++)
        gsl_multimin_fminimizer_iterate(simplex);
    double least = gsl_multimin_fminimizer_minimum(simplex);
    gsl_multimin_fminimizer_free(simplex);
    return least;
}

static double minimise(Problem *problem)
{
    if (problem->query.task.machine.weights == SPN_BINARY)
        return fmin(minimise_from(problem, 1, 1), minimise_from(problem, 3.5, 3));
    double start = log(problem->query.task.machine.hidden_units); /* where rho = R */
    return fmin(minimise_from(problem, start, -2), minimise_from(problem, start - 0.5, -4));
}

/* The points between the solved rows are tried too. The wall left of the plateau is steep, so there
 * the tolerance grows with the height above it. */
static void check_alpha(Problem *problem, const SpnSolution *solution)
{
    g_autoptr(GArray) landscape = spn_solution_landscape(solution, problem->alpha);
    double plateau = branch_state(solution, problem->alpha, SPN_BRANCH_SYMMETRIC).free_energy;
    g_assert_cmpuint(landscape->len, >, 150);
    for (guint i = 7; i < landscape->len; i += 7) {
        const SpnLandscapePoint *point = &g_array_index(landscape, SpnLandscapePoint, i);
        if (point->overlap > 0.99)
            break;
        problem->overlap = point->overlap;
        double least = minimise(problem);
        g_assert_cmpfloat_with_epsilon(point->offset + problem->alpha * point->slope, least,
                                       0.003 + 0.02 * fabs(least - plateau));
    }
}

static void test_direct_minimisation(void)
{
    static const struct {
        SpnTheoryQuery query;
        double alphas[3];
    } cases[] = {
        {{{.machine = {SPN_FULL, SPN_SPHERICAL, 3, 0}}, 5, .theory = &spn_annealed_theory},
         {10, 50, 63}},
        {{{.machine = {SPN_FULL, SPN_SPHERICAL, 5, 0}}, 0.5, .theory = &spn_annealed_theory},
         {0.7, 10, 30}},
        {{{.machine = {SPN_FULL, SPN_SPHERICAL, 15, 0}}, 2, .theory = &spn_high_t_theory},
         {8, 33, 60}},
        {{{.machine = {SPN_FULL, SPN_BINARY, 3, 0}}, 0, .theory = &spn_annealed_theory},
         {0.5, 1.7, 6}},
        {{{.machine = {SPN_FULL, SPN_BINARY, 5, 0}}, 5, .theory = &spn_annealed_theory},
         {6, 24, 40}},
        {{{.machine = {SPN_FULL, SPN_BINARY, 11, 0}}, 1, .theory = &spn_high_t_theory}, {1, 3, 10}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const SpnMachine *machine = &cases[i].query.task.machine;
        g_autoptr(SpnSolution) solution = solve(&cases[i].query);
        SpnMedianTable *medians = spn_median_table.compute(&(SpnProblem){.machine = *machine});
        Problem problem = {.query = cases[i].query,
                           .medians = medians,
                           .entropy = spn_full_entropy_new(SPN_BINARY, machine->hidden_units)};
        for (size_t a = 0; a < G_N_ELEMENTS(cases[i].alphas); a++) {
            problem.alpha = cases[i].alphas[a];
            check_alpha(&problem, solution);
        }
        spn_full_entropy_free(problem.entropy);
        spn_median_table.unref(medians);
    }
}

/* The deepest point of a landscape is a state. For binary parity on few examples it is R = q = 0,
 * with beta f = -ln 2 - alpha ln((1 + exp(-beta))/2), whatever the noise. */
static void test_cold_parity_has_no_deeper_point(void)
{
    for (int trial = 0; trial < 12; trial++) {
        const double temperature = 0.1 + 0.05 * (trial % 3), alpha = 0.6;
        const SpnTheoryQuery query = {
            .theory = &spn_replica_theory,
            .task = {.machine = {SPN_PARITY, SPN_BINARY, .hidden_units = 2 + trial / 6},
                     .noise = trial % 2 ? 0.08 : 0.02},
            .temperature = temperature};
        describe(&query);
        g_autoptr(SpnSolution) solution = solve(&query);
        g_autoptr(GArray) points = spn_solution_landscape(solution, alpha);
        double deepest = INFINITY;
        for (guint i = 0; i < points->len; i++) {
            const SpnLandscapePoint point = g_array_index(points, SpnLandscapePoint, i);
            deepest = fmin(deepest, point.offset + alpha * point.slope);
        }
        g_assert_cmpfloat_with_epsilon(deepest,
                                       -M_LN2 - alpha * log((1 + exp(-1 / temperature)) / 2), 1e-5);
    }
}

int main(int argc, char **argv)
{
    theory_test_init(&argc, &argv);
    g_test_add_func("/theory/landscape/direct-minimisation", test_direct_minimisation);
    g_test_add_func("/theory/landscape/cold-parity", test_cold_parity_has_no_deeper_point);
    return theory_test_run();
}
