#include "core/theory/full/annealed/solve.h"

#include "core/theory/full/annealed/branches.h"
#include "core/theory/full/annealed/flip_counts.h"
#include "core/theory/full/annealed/free_energy_grid.h"
#include "core/theory/theories/one_overlap.h"

#include <math.h>

/* A barrier that ends this close in R to the symmetric spinodal runs into it. */
static const double MEETING_DISTANCE = 0.03;

typedef struct {
    SpnAnnealedBranches *solved;
    SpnAnnealedTerm term;
} Full;

static void free_full(gpointer full)
{
    spn_annealed_branches.unref(((Full *)full)->solved);
    g_free(full);
}

static SpnTheoryPoint spline_point(const Full *full, const SpnSaddleSplines *splines, double t)
{
    return spn_annealed_point(
        &full->term, t, exp(spn_saddle_splines_value(splines, SPN_SPLINE_LOG_A, t)),
        exp(spn_saddle_splines_value(splines, SPN_SPLINE_LOG_EPS, t)),
        1 / (1 + exp(-spn_saddle_splines_value(splines, SPN_SPLINE_LOG_ODDS, t))),
        spn_saddle_splines_value(splines, SPN_SPLINE_ENTROPY, t));
}

static SpnTheoryPoint symmetric_point(const void *model, double t)
{
    const Full *full = model;
    return spline_point(full, &full->solved->symmetric, t);
}

static SpnTheoryPoint specialised_point(const void *model, double t)
{
    const Full *full = model;
    return spline_point(full, &full->solved->specialised, t);
}

/* The splines are so cheap that this need not be cancelled. */
static GArray *sample(const SpnTheoryCurve *curve, double from, double to)
{
    SpnTrace trace = {.from = from, .to = to, .step = 0.1, .top_overlap = 1, .dense = true};
    return spn_theory_curve_trace(curve, &trace, NULL);
}

/* Marks the branches from `first` on as unstable ones of `kind`. */
static void demote(GPtrArray *branches, guint first, SpnBranch kind)
{
    for (guint i = first; i < branches->len; i++) {
        SpnSolvedBranch *branch = branches->pdata[i];
        branch->minimum = false;
        branch->kind = kind;
    }
}

/* Returns the last minimum, whose t is NAN if it is a spinodal. */
static SpnTheoryPoint add_symmetric(const Full *full, SpnSolution *solution)
{
    const SpnAnnealedBranches *solved = full->solved;
    SpnTheoryCurve curve = {symmetric_point, full};
    SpnTheoryPoint origin =
        spn_annealed_point(&full->term, NAN, 0, 0.5, 0, spn_prior_entropy(solved->weights));
    g_autoptr(GArray) plateau =
        sample(&curve, solved->symmetric.from, fmin(solved->unstable_from, solved->symmetric.to));
    g_array_prepend_val(plateau, origin);
    if (!isnan(solved->unstable_from))
        spn_points_last(plateau)->t = NAN;
    spn_branches_add_curve(solution->branches, SPN_BRANCH_SYMMETRIC, &curve, plateau);
    if (isnan(solved->unstable_from))
        return *spn_points_last(plateau);

    guint first = solution->branches->len;
    g_autoptr(GArray) unstable = sample(&curve, solved->unstable_from, solved->symmetric.to);
    spn_branches_add_curve(solution->branches, SPN_BRANCH_SYMMETRIC, &curve, unstable);
    demote(solution->branches, first, SPN_BRANCH_SYMMETRIC);
    return *spn_points_last(plateau);
}

/* Binary weights have only the barrier between the plateau and the teacher. */
static void close_barrier(const Full *full, const SpnSolution *solution,
                          const SpnTheoryPoint *spinodal)
{
    SpnTheoryPoint teacher = spn_annealed_point(&full->term, NAN, 0, 0, 1, 0);
    SpnTheoryPoint *end = spn_points_at(solution->path, 0);
    if (isnan(spinodal->t) && spinodal->alpha > end->alpha &&
        fabs(spinodal->overlap - end->overlap) < MEETING_DISTANCE)
        g_array_prepend_vals(solution->path, spinodal, 1);
    else
        end->t = NAN;
    g_array_append_val(solution->path, teacher);
}

static void add_specialised(const Full *full, const SpnTheoryPoint *plateau_end,
                            SpnSolution *solution)
{
    bool binary = full->solved->weights == SPN_BINARY;
    guint first = solution->branches->len;
    SpnTheoryCurve curve = {specialised_point, full};
    solution->path = sample(&curve, full->solved->specialised.from, full->solved->specialised.to);
    if (binary)
        close_barrier(full, solution, plateau_end);
    spn_branches_add_curve(solution->branches, SPN_BRANCH_SPECIALISED, &curve, solution->path);
    if (binary) {
        demote(solution->branches, first, SPN_BRANCH_BARRIER);
        spn_branches_add_flat(solution->branches, SPN_BRANCH_PERFECT, true,
                              spn_points_last(solution->path), 0, INFINITY);
    }
}

static GArray *landscape(const SpnSolution *solution, double alpha)
{
    const Full *full = solution->model;
    return spn_full_landscape(solution, &full->solved->grid, &full->term, alpha);
}

bool spn_solve_full_annealed(const SpnProblem *problem, const SpnAnnealedTerm *term,
                             SpnSolution *solution)
{
    const SpnMachine *machine = &problem->machine;
    SpnAnnealedBranches *solved = spn_theory_cached(problem, &spn_annealed_branches);
    if (!solved)
        return false;
    Full *full = solution->model = g_new(Full, 1);
    *full = (Full){solved, *term};
    solution->free_model = free_full;
    solution->landscape = landscape;

    SpnTheoryPoint plateau_end = add_symmetric(full, solution);
    add_specialised(full, &plateau_end, solution);
    spn_solution_find_transitions(solution);
    if (machine->weights == SPN_BINARY && machine->hidden_units > SPN_MAX_COUNTED_K) {
        solution->info.title =
            term->high_t ? "high-temperature limit, large K" : "annealed approximation, large K";
        if (solution->info.valid)
            solution->info.caveat = "Above K = 255 the binary weights are counted with a large-K "
                                    "formula, which can put the plateau 0.003 too low.";
    }
    return true;
}
