#include "core/theory/along.h"

#include "core/base/numerics.h"
#include "core/theory/solver/solver.h"

#include <math.h>
#include <string.h>

enum { INTERVALS = 32 };
static const double COLDEST = 1e-6; /* not every theory can be asked at T = 0 itself */
static const double BESIDE = 2e-5;  /* how near to a transition the states are solved */

/* The states at one T. Beside a transition, `x` is the transition's own T. */
typedef struct {
    double temperature, x;
    SpnSolution *solution;
    SpnState states[SPN_MAX_STATES];
    int count;
} Node;

typedef struct {
    SpnTheoryQuery query;
    double alpha;
    SpnTransition sought;
    SpnTheoryCache *cache;
    const SpnCancel *cancel;
} Cut;

static SpnSolution *solve_at(const Cut *cut, double temperature, GError **error)
{
    SpnTheoryQuery query = cut->query;
    query.temperature =
        CLAMP(temperature, fmax(COLDEST, spn_theory_coldest(&query.task)), SPN_MAX_TEMPERATURE);
    return spn_theory_outline(&query, cut->cache, cut->cancel, error);
}

/* Along T the glass ends where it melts, which along alpha is where it begins. */
static double alpha_of(const SpnSolution *solution, SpnTransition transition)
{
    const double alpha = solution->info.transitions[transition];
    for (guint i = 0; transition == SPN_ALPHA_GLASS_END && i < solution->branches->len; i++) {
        const SpnSolvedBranch *branch = solution->branches->pdata[i];
        if (branch->kind == SPN_BRANCH_GLASS && !isnan(alpha))
            return spn_branch_start(branch);
    }
    return alpha;
}

/* The alpha of the sought transition at this T, less the fixed alpha. Positive if there is none. */
static double excess_alpha(double temperature, void *data)
{
    const Cut *cut = data;
    g_autoptr(SpnSolution) solution = solve_at(cut, temperature, NULL);
    const double alpha = solution ? alpha_of(solution, cut->sought) : NAN;
    return isnan(alpha) ? cut->alpha + 1 : alpha - cut->alpha;
}

/* Above the Nishimori temperature every transition moves to larger alpha as T rises. Below it the
 * replica-symmetric ones can turn back, where they are not valid. */
static double find_transition(Cut *cut)
{
    const double noise = cut->query.task.noise;
    const double nishimori = spn_labels_are_random(noise) ? 0 : spn_nishimori_temperature(noise);
    double low = nishimori, high = fmax(1, 2 * nishimori);
    if (excess_alpha(low, cut) >= 0) {
        low = 0;
        high = nishimori;
        if (nishimori == 0 || excess_alpha(low, cut) >= 0)
            return NAN;
    }
    while (excess_alpha(high, cut) < 0 && high < SPN_MAX_TEMPERATURE) {
        low = high;
        high *= 4;
    }
    const double root = spn_find_root(excess_alpha, cut, low, high, 1e-9 * high);
    return !isnan(root) && fabs(excess_alpha(root, cut)) < 1e-3 * cut->alpha ? root : NAN;
}

static void add_node(GArray *nodes, double temperature, double x)
{
    g_array_append_vals(nodes, &(Node){temperature, .x = x}, 1);
}

static int compare_nodes(const void *a, const void *b)
{
    const double difference = ((const Node *)a)->temperature - ((const Node *)b)->temperature;
    return (difference > 0) - (difference < 0);
}

static void clear_node(void *node)
{
    g_clear_pointer(&((Node *)node)->solution, spn_solution_unref);
}

/* A branch ends as a square root, so the nodes crowd towards each transition. */
static GArray *place_nodes(const double *transitions, double coldest, double top,
                           const double *wanted, int count)
{
    static const double distances[] = {1e-3, 4e-3, 0.012, 0.03, 0.06};
    GArray *nodes = g_array_new(FALSE, FALSE, sizeof(Node));
    g_array_set_clear_func(nodes, clear_node);
    for (int i = 0; i <= INTERVALS + count; i++) {
        const double temperature = i <= INTERVALS ? 0.5 * sinh(asinh(top / 0.5) * i / INTERVALS)
                                                  : wanted[i - INTERVALS - 1];
        add_node(nodes, temperature, temperature);
    }
    for (const double *mark = transitions; mark < transitions + SPN_TRANSITION_COUNT; mark++) {
        for (int side = -1; side <= 1 && *mark < top; side += 2) {
            add_node(nodes, *mark * (1 + side * BESIDE), *mark);
            for (size_t i = 0; i < G_N_ELEMENTS(distances); i++)
                add_node(nodes, *mark * (1 + side * distances[i]),
                         *mark * (1 + side * distances[i]));
        }
    }
    g_array_sort(nodes, compare_nodes);
    /* Of the nodes that are too cold for the theory, one moves to its edge. */
    while (nodes->len > 1 && g_array_index(nodes, Node, 1).temperature <= coldest)
        g_array_remove_index(nodes, 0);
    g_array_index(nodes, Node, 0) = (Node){coldest, .x = coldest};
    return nodes;
}

static void extend(SpnSolvedBranch *branch, const SpnState *state, double x)
{
    const SpnTheoryPoint point = {
        NAN, x, state->eps_g, state->eps_t, state->overlap, -state->free_energy, 0,
        NAN, 0, state->q};
    if (branch->points->len == 0 || x > spn_points_last(branch->points)->alpha)
        g_array_append_val(branch->points, point);
}

/* The state of `next` that continues this one: of its branch, and the nearest in R. */
static int find_continuation(const SpnState *state, const Node *next)
{
    int best = -1;
    for (int i = 0; i < next->count; i++) {
        const SpnState *other = &next->states[i];
        if (other->branch == state->branch &&
            (other->stability == SPN_UNSTABLE) == (state->stability == SPN_UNSTABLE) &&
            (best < 0 || fabs(other->overlap - state->overlap) <
                             fabs(next->states[best].overlap - state->overlap)))
            best = i;
    }
    return best;
}

/* Strings the states into branches of one stability and validity each. */
static void join_nodes(const GArray *nodes, GPtrArray *branches)
{
    SpnSolvedBranch *open[SPN_MAX_STATES] = {0};
    for (guint n = 0; n + 1 < nodes->len; n++) {
        const Node *node = &g_array_index(nodes, Node, n), *next = node + 1;
        SpnSolvedBranch *continued[SPN_MAX_STATES] = {0};
        for (int i = 0; i < node->count; i++) {
            const SpnState *state = &node->states[i];
            const int j = find_continuation(state, next);
            if (j < 0 || continued[j] || (!open[i] && next->x <= node->x))
                continue;

            SpnSolvedBranch *branch = open[i] ? open[i]
                                              : spn_branches_add(branches, state->branch,
                                                                 state->stability != SPN_UNSTABLE);
            branch->starts_valid = state->valid;
            branch->stable_from = state->stability == SPN_STABLE ? 0 : INFINITY;
            extend(branch, state, node->x);
            extend(branch, &next->states[j], next->x);
            if (next->states[j].stability == state->stability &&
                next->states[j].valid == state->valid)
                continued[j] = branch;
        }
        memcpy(open, continued, sizeof open);
    }
}

/* The landscape of the node nearest in T, at the fixed alpha. */
static GArray *landscape(const SpnSolution *solution, double temperature)
{
    const GArray *nodes = solution->model;
    const Node *nearest = &g_array_index(nodes, Node, 0);
    for (const Node *node = nearest; node < &g_array_index(nodes, Node, nodes->len); node++)
        if (fabs(node->temperature - temperature) < fabs(nearest->temperature - temperature))
            nearest = node;

    GArray *points = spn_solution_landscape(nearest->solution, solution->info.fixed_alpha);
    for (guint i = 0; i < points->len; i++) {
        SpnLandscapePoint *point = &g_array_index(points, SpnLandscapePoint, i);
        *point = (SpnLandscapePoint){
            point->overlap, point->offset + solution->info.fixed_alpha * point->slope, 0, NAN};
    }
    return points;
}

SpnSolution *spn_theory_along_temperature(const SpnTheoryQuery *query, double alpha,
                                          const double *wanted, int count, SpnTheoryCache *cache,
                                          const SpnCancel *cancel, GError **error)
{
    Cut cut = {*query, alpha, .cache = cache, .cancel = cancel};
    g_autoptr(SpnSolution) hottest = solve_at(&cut, query->temperature, error);
    if (!hottest)
        return NULL;
    cut.query = hottest->info.query;

    g_autoptr(SpnSolution) solution = spn_solution_new();
    SpnSolutionInfo *info = &solution->info;
    *info = hottest->info;
    info->fixed_alpha = alpha;
    info->has_bayes = false;
    solution->invalid_caveat = hottest->invalid_caveat;
    for (cut.sought = 0; cut.sought < SPN_TRANSITION_COUNT; cut.sought++) {
        const double temperature = info->transitions[cut.sought] = find_transition(&cut);
        g_autoptr(SpnSolution) there =
            isnan(temperature) ? NULL : solve_at(&cut, temperature, NULL);
        info->transition_valid[cut.sought] = there && there->info.transition_valid[cut.sought];
    }

    const double coldest = spn_theory_coldest(&query->task);
    if (wanted[0] < coldest)
        info->caveat = "With label noise the theory begins at T = 0.05.";
    GArray *nodes = solution->model = place_nodes(
        info->transitions, coldest, 1.2 * fmax(query->temperature, coldest) + 0.01, wanted, count);
    solution->free_model = (GDestroyNotify)g_array_unref;
    solution->landscape = landscape;
    for (guint n = 0; n < nodes->len; n++) {
        Node *node = &g_array_index(nodes, Node, n);
        node->solution = solve_at(&cut, node->temperature, error);
        if (!node->solution)
            return NULL;
        node->count = spn_solution_solve_states(node->solution, alpha, node->states);
        if (!info->caveat && node->temperature >= wanted[0])
            info->caveat = node->solution->info.caveat;
    }
    join_nodes(nodes, solution->branches);
    spn_solution_cut_segments(solution);
    return g_steal_pointer(&solution);
}
