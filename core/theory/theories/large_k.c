/* The two annealed formulas of Schwarze and Hertz for the symmetric state of a large fully
 * connected committee. They hold for both weight types, and depend on alpha through alpha K. */
#include "core/theory/solver/solver.h"
#include "core/theory/theories/annealed_term.h"

#include <math.h>

/* The variance of a sign's nonlinear part, over that of its linear part. */
static const double NONLINEAR = M_PI_2 - 1;

typedef struct {
    SpnAnnealedTerm term;
    double units;
} LargeK;

/* cos^2(pi eps) = (2/pi) w/(a + w), where a = pi/2 - 1. The `excess` w = (K - 1) C measures the
 * overlap C between the student's own units. */
static double symmetric_error(double excess)
{
    return acos(sqrt(M_2_PI / (1 + NONLINEAR / excess))) / M_PI;
}

/* (K R)^2 = w (1 + 1/(a + w)). */
static double summed_overlap2(double excess)
{
    return excess * (1 + 1 / (NONLINEAR + excess));
}

/* With no state to compare with, the formulas give no free energy. */
static SpnTheoryPoint symmetric_point(const LargeK *model, double t, double reduced_alpha,
                                      double eps, double excess)
{
    /* No unit can have more than 1/sqrt(K) with K orthogonal ones; the formulas do not know. */
    double overlap = sqrt(fmin(summed_overlap2(excess), model->units)) / model->units;
    return spn_annealed_point(&model->term, t, reduced_alpha, eps, overlap, NAN);
}

/* At t = ln w, the reduced alpha is A = (K R)^2 (1 + w/a) pi tan(pi eps)/K (Schwarze and Hertz
 * 1993, the dotted line of Figure 4). */
static SpnTheoryPoint small_alpha_point(const void *data, double t)
{
    const LargeK *model = data;
    double excess = exp(t), eps = symmetric_error(excess);
    double reduced_alpha =
        summed_overlap2(excess) * (1 + excess / NONLINEAR) * M_PI * tan(M_PI * eps) / model->units;
    return symmetric_point(model, t, reduced_alpha, eps, excess);
}

/* At t = -ln(eps - eps_0). Equation 7 of Schwarze and Hertz (1993) is
 *
 *     eps = eps_0 + sqrt(gamma/(alpha K)),    gamma = sqrt(a) (1/(1 - exp(-beta)) - eps_0)/(4 pi).
 */
static SpnTheoryPoint expansion_point(const void *data, double t)
{
    const LargeK *model = data;
    double plateau = symmetric_error(INFINITY), eps = fmin(plateau + exp(-t), 0.5);
    double reduced_alpha = sqrt(NONLINEAR) * exp(2 * t) / (4 * M_PI * model->units);
    double linear = M_PI_2 * pow(cos(M_PI * eps), 2);
    SpnTheoryPoint point =
        symmetric_point(model, t, reduced_alpha, eps, NONLINEAR * linear / (1 - linear));
    point.alpha = spn_annealed_point(&model->term, t, reduced_alpha, plateau, 0, NAN).alpha;
    return point;
}

static bool solve(const SpnProblem *problem, SpnSolution *solution)
{
    bool expansion = problem->theory == &spn_expansion_theory;
    LargeK *model = solution->model = g_new(LargeK, 1);
    *model = (LargeK){{false, problem->temperature, 0}, problem->machine.hidden_units};
    double plateau = symmetric_error(INFINITY);

    if (problem->machine.hidden_units == SPN_K_INFINITE) {
        SpnTheoryPoint point = spn_annealed_point(&model->term, NAN, 0, plateau, 0, NAN);
        spn_branches_add_flat(solution->branches, SPN_BRANCH_SYMMETRIC, true, &point, 0, INFINITY);
    } else {
        SpnTheoryCurve curve = {expansion ? expansion_point : small_alpha_point, model};
        SpnTrace trace = {.from = expansion ? -log(0.5 - plateau) : log(1e-8),
                          .to = 14, /* past SPN_MAX_ALPHA at any K */
                          .step = 0.25,
                          .top_overlap = INFINITY,
                          .dense = true};
        g_autoptr(GArray) points = spn_theory_curve_trace(&curve, &trace, problem->cancel);
        if (!points)
            return false;
        double first_alpha = spn_points_at(points, 0)->alpha;
        SpnTheoryPoint guessing = spn_annealed_point(&model->term, NAN, 0, 0.5, 0, NAN);
        g_array_prepend_val(points, guessing);
        spn_branches_add_curve(solution->branches, SPN_BRANCH_SYMMETRIC, &curve, points);
        if (expansion)
            spn_branch_invalidate(solution->branches->pdata[0], -INFINITY, first_alpha);
    }
    spn_solution_find_transitions(solution);
    solution->info.valid = !spn_annealed_doubt(&model->term);
    solution->info.rough_training_error = true;
    solution->info.caveat =
        !solution->info.valid ? spn_annealed_doubt(&model->term)
        : expansion ? "The expansion follows the symmetric state of a large committee only, and "
                      "where α is so small that it would pass 1/2 it is cut off."
                    : "The small-α solution follows the symmetric state of a large committee "
                      "only, for α of order 1/K.";
    return true;
}

static const char *lacks(const SpnMachine *machine, G_GNUC_UNUSED double temperature)
{
    return machine->architecture == SPN_FULL ? NULL : "the fully connected committee";
}

static const char *expansion_source(G_GNUC_UNUSED const SpnMachine *machine)
{
    return "Schwarze and Hertz (1993), equation 7";
}

static const char *small_alpha_source(G_GNUC_UNUSED const SpnMachine *machine)
{
    return "Schwarze and Hertz (1993), the dotted line of Figure 4";
}

const SpnTheory spn_expansion_theory = {{"expansion", "Large-K expansion"},
                                        "large-K expansion",
                                        expansion_source,
                                        lacks,
                                        solve,
                                        .plateau_only = true};
const SpnTheory spn_small_alpha_theory = {{"small-alpha", "Small alpha"},
                                          "small-α solution",
                                          small_alpha_source,
                                          lacks,
                                          solve,
                                          .plateau_only = true};
