/* What must hold for every solution, over the corners of the parameters and at random. */
#include "tests/core/theory/support.h"

static const double ALPHAS[] = {0, 1e-300, 1e-9, 1e-3, 0.3, 1, 2.5, 7, 30, 1e3, 99999, 1e6};

static void check_state(const SpnState *state, double alpha)
{
    g_assert_cmpfloat(state->x, ==, alpha);
    g_assert_cmpfloat(state->eps_g, >=, 0);
    g_assert_cmpfloat(state->eps_g, <=, 0.5 + 1e-12);
    if (state->branch != SPN_BRANCH_BARRIER || !isnan(state->eps_t)) { /* one barrier has none */
        g_assert_cmpfloat(state->eps_t, >=, 0);
        g_assert_cmpfloat(state->eps_t, <=, state->eps_g + 1e-9);
    }
    g_assert_cmpfloat(state->overlap, >=, 0);
    g_assert_cmpfloat(state->overlap, <=, 1);
}

/* Rounding, and the quadrature's error once it is multiplied by alpha. */
static double slack(double free_energy)
{
    return 2e-5 * (1 + fabs(free_energy));
}

static void check_states(const SpnSolution *solution, double alpha)
{
    SpnState solved[SPN_MAX_STATES], read[SPN_MAX_STATES];
    int count = spn_solution_solve_states(solution, alpha, solved);
    g_assert_cmpint(spn_solution_read_states(solution, alpha, read), ==, count);
    g_assert_cmpint(count, <, SPN_MAX_STATES);
    SpnState stable = only_state(solution, alpha, SPN_STABLE);
    bool has_free_energy = !spn_solution_info(solution)->query.theory->plateau_only;
    for (int i = 0; i < count; i++) {
        check_state(&solved[i], alpha);
        check_state(&read[i], alpha);
        g_assert_cmpfloat_with_epsilon(read[i].eps_g, solved[i].eps_g, 0.003);
        /* beta f of the glass grows as 1/T. */
        if (!has_free_energy || solved[i].branch == SPN_BRANCH_MEMORISING ||
            (solved[i].branch == SPN_BRANCH_GLASS &&
             spn_solution_info(solution)->query.temperature < 1e-100))
            continue;
        g_assert_true(isfinite(solved[i].free_energy));
        if (solved[i].stability == SPN_METASTABLE)
            g_assert_cmpfloat(solved[i].free_energy, >,
                              stable.free_energy - slack(stable.free_energy));
    }
}

/* More examples never raise the error of a minimum, and no gap is wide enough to show. A plateau of
 * negative entropy is no real state, and its error can rise. */
static void check_segment(const SpnSegment *segment)
{
    g_assert_cmpint(segment->count, >=, 2);
    for (int i = 1; i < segment->count; i++) {
        const SpnState *before = &segment->states[i - 1], *state = &segment->states[i];
        check_state(state, state->x);
        g_assert_cmpfloat(state->x, >, before->x);
        g_assert_cmpint(state->stability, ==, before->stability);
        g_assert_cmpint(state->valid, ==, before->valid);
        if (state->stability == SPN_UNSTABLE || state->x < 1e-4 ||
            (!state->valid && state->branch == SPN_BRANCH_SYMMETRIC))
            continue;
        g_assert_cmpfloat(state->eps_g, <, before->eps_g + 1e-5); /* the splines are good to that */
        g_assert_cmpfloat(state->eps_g, >, before->eps_g - (state->x < 1e-2 ? 0.5 : 0.03));
    }
}

static void check_segments(const SpnSolutionInfo *info)
{
    double stable_end = 0;
    for (int i = 0; i < info->segment_count; i++) {
        const SpnSegment *segment = &info->segments[i];
        check_segment(segment);
        if (segment->states[0].stability == SPN_STABLE) {
            g_assert_cmpfloat(segment->states[0].x, ==, stable_end);
            stable_end = segment->states[segment->count - 1].x;
        }
    }
    g_assert_cmpfloat(stable_end, ==, SPN_MAX_ALPHA);
}

/* For parity with three or more units, and the infinite fully connected committee, q reaches R
 * abruptly on the barrier at low T. The cut has a dent there, which is no state. */
static bool has_dent(const SpnSolutionInfo *info)
{
    const SpnMachine *machine = &info->query.task.machine;
    return ((machine->architecture == SPN_PARITY && machine->hidden_units >= 3) ||
            (machine->architecture == SPN_FULL && machine->hidden_units == INF)) &&
           info->query.theory == &spn_replica_theory && info->query.temperature >= 0.05 &&
           info->query.temperature < 0.15;
}

static bool is_at_state(const SpnSolution *solution, double alpha, double overlap, bool well)
{
    SpnState states[SPN_MAX_STATES];
    int count = spn_solution_read_states(solution, alpha, states);
    for (int i = 0; i < count; i++)
        if ((states[i].stability != SPN_UNSTABLE) == well &&
            fabs(states[i].overlap - overlap) < 0.02)
            return true;
    return false;
}

static double height(const GArray *landscape, guint index, double alpha)
{
    const SpnLandscapePoint *point = &g_array_index(landscape, SpnLandscapePoint, index);
    return point->offset + alpha * point->slope;
}

/* Each well holds a minimum, and each peak an unstable state. */
static void check_extrema(const SpnSolution *solution, const GArray *landscape, double alpha)
{
    guint extreme = 0;
    double direction = -1; /* falling */
    for (guint i = 1; i < landscape->len; i++) {
        double onwards =
            direction * (height(landscape, i, alpha) - height(landscape, extreme, alpha));
        if (onwards < -slack(height(landscape, extreme, alpha))) {
            double overlap = g_array_index(landscape, SpnLandscapePoint, extreme).overlap;
            g_assert_true(is_at_state(solution, alpha, overlap, direction < 0));
            direction = -direction;
            extreme = i;
        } else if (onwards > 0) {
            extreme = i;
        }
    }
}

/* The landscape's lowest point is the stable state. */
static void check_landscape(const SpnSolution *solution, double alpha)
{
    g_autoptr(GArray) landscape = spn_solution_landscape(solution, alpha);
    if (spn_solution_info(solution)->query.theory->plateau_only) {
        g_assert_cmpuint(landscape->len, ==, 0);
        return;
    }
    const SpnLandscapePoint *points = (const SpnLandscapePoint *)landscape->data;
    double lowest = INFINITY;
    g_assert_cmpfloat(points[0].overlap, ==, 0);
    for (guint i = 0; i < landscape->len; i++) {
        g_assert_true(isfinite(height(landscape, i, alpha)));
        g_assert_true(i == 0 || points[i].overlap > points[i - 1].overlap);
        lowest = fmin(lowest, height(landscape, i, alpha));
    }
    SpnState stable = only_state(solution, alpha, SPN_STABLE);
    if (stable.overlap < 1 - 1e-12 || stable.branch == SPN_BRANCH_PERFECT)
        g_assert_cmpfloat_with_epsilon(lowest, stable.free_energy, 5 * slack(lowest));
    if (!has_dent(spn_solution_info(solution)))
        check_extrema(solution, landscape, alpha);
}

static void check_alpha(const SpnSolution *solution, double alpha)
{
    if (g_test_verbose())
        g_test_message("alpha = %.17g", alpha);
    check_states(solution, alpha);
    check_landscape(solution, alpha);
}

static void check_query(const SpnTheoryQuery *query, GRand *random)
{
    if (!spn_theory_choose(query, NULL))
        return;
    g_autoptr(SpnSolution) solution = solve(query);
    const SpnSolutionInfo *info = spn_solution_info(solution);
    g_assert_true(info->query.theory != &spn_best_theory);
    g_assert_nonnull(info->title);
    g_assert_nonnull(info->source);
    check_segments(info);
    for (size_t i = 0; i < G_N_ELEMENTS(ALPHAS); i++)
        check_alpha(solution, ALPHAS[i]);
    for (int i = 0; i < 4; i++) {
        double alpha = exp(g_rand_double_range(random, -2, 4)) * (1 + query->temperature);
        check_alpha(solution, fmin(alpha, SPN_MAX_ALPHA));
    }
    for (int i = 0; i < SPN_TRANSITION_COUNT; i++) {
        g_assert_true(isnan(info->transitions[i]) || info->transitions[i] > 0);
        if (info->transitions[i] <= SPN_MAX_ALPHA)
            check_alpha(solution, info->transitions[i]);
    }
    bool jumps = query->task.machine.weights == SPN_BINARY && !info->query.theory->plateau_only;
    g_assert_true(!jumps || isfinite(info->transitions[SPN_ALPHA_C]));
}

static void test_corners(void)
{
    static const int units[] = {1, 2, 3, SPN_MAX_K, INF};
    static const double temperatures[] = {0, 1e-300, 0.05, 1, SPN_MAX_TEMPERATURE};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int machine = 0; machine < 6; machine++)
        for (size_t k = 0; k < G_N_ELEMENTS(units); k++)
            for (size_t t = 0; t < G_N_ELEMENTS(temperatures); t++)
                for (const void *const *theory = spn_theories + 1; *theory; theory++)
                    check_query(
                        &(SpnTheoryQuery){{.machine = {machine / 2, machine % 2, units[k], 0}},
                                          temperatures[t],
                                          .theory = *theory},
                        random);
}

static void test_random(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < 120; i++) {
        bool on_sliders = g_rand_int_range(random, 0, 4) > 0;
        SpnTheoryQuery query = {.task.machine = {i % 6 / 2, i % 2, 0, 0}};
        query.task.machine.hidden_units =
            (int)exp(g_rand_double_range(random, 0, log(on_sliders ? 32 : SPN_MAX_K)));
        query.task.machine.hidden_units |= query.task.machine.architecture != SPN_PARITY;
        query.temperature = exp(on_sliders ? g_rand_double_range(random, -4, 3)
                                           : g_rand_double_range(random, -13, 13));
        query.theory = g_rand_boolean(random) ? &spn_best_theory
                                              : spn_theories[g_rand_int_range(random, 1, 6)];
        check_query(&query, random);
    }
}

int main(int argc, char **argv)
{
    theory_test_init(&argc, &argv);
    g_test_add_func("/theory/sweep/corners", test_corners);
    g_test_add_func("/theory/sweep/random", test_random);
    return theory_test_run();
}
