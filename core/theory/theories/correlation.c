/* The closed form for a student whose weights are the sum of the labelled inputs, or its signs. */
#include "core/theory/solver/solver.h"
#include "core/theory/theories/generalisation.h"

typedef struct {
    SpnMachine machine;
    double gain; /* the share of the label that is linear in the inputs, after the noise */
} Correlation;

/* At t = ln alpha. With s = gain x alpha, the spherical student has R = 1/sqrt(1 + pi/(2s)) (Vallet
 * 1989), and the student that keeps only the signs has R = erf(sqrt(s/pi)). */
static SpnTheoryPoint point_at(const void *model, double t)
{
    const Correlation *self = model;
    const double signal = self->gain * exp(t), root = sqrt(signal / M_PI);
    const SpnOverlap overlap = self->machine.weights == SPN_BINARY
                                   ? (SpnOverlap){erf(root), erfc(root)}
                                   : spn_overlap_of_angle(atan(sqrt(M_PI_2 / signal)));
    const double eps_g = spn_generalisation(&self->machine, overlap).eps;
    return (SpnTheoryPoint){t, exp(t), eps_g, NAN, overlap.value, NAN, NAN, NAN, 0, NAN};
}

static bool solve(const SpnProblem *problem, SpnSolution *solution)
{
    const SpnMachine *machine = &problem->machine;
    const SpnTheoryPoint guessing = {NAN, 0, 0.5, NAN, 0, NAN, NAN, NAN, 0, NAN};
    if (machine->architecture == SPN_PARITY) { /* no input alone says anything of the label */
        spn_branches_add_flat(solution->branches, SPN_BRANCH_UNLEARNED, true, &guessing, 0,
                              INFINITY);
    } else {
        const double linear = M_PI * spn_generalisation(machine, (SpnOverlap){0, 1}).slope;
        const Correlation model = {*machine, linear * pow(1 - 2 * problem->noise, 2)};
        const SpnTheoryCurve curve = {point_at, solution->model = g_memdup2(&model, sizeof model)};
        const SpnTrace trace = {log(1e-6), log(2 * SPN_MAX_ALPHA), 0.25, .top_overlap = INFINITY,
                                .dense = true};
        g_autoptr(GArray) points = spn_theory_curve_trace(&curve, &trace, NULL);
        g_array_prepend_val(points, guessing);
        spn_branches_add_curve(solution->branches, SPN_BRANCH_LEARNING, &curve, points);
    }
    spn_solution_find_transitions(solution);
    return true;
}

static const char *lacks(const SpnMachine *machine, G_GNUC_UNUSED double temperature)
{
    return machine->architecture == SPN_FULL ? "the tree or the parity machine" : NULL;
}

static const char *source(G_GNUC_UNUSED const SpnMachine *machine)
{
    return "the method of Vallet (1989)";
}

const SpnTheory spn_correlation_theory = {
    {"closed-form", "Closed form"}, "closed form", source, lacks, solve, SPN_CORRELATION,
    .covers = SPN_COVERS_NOISE};
