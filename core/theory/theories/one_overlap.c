#include "core/theory/theories/one_overlap.h"

#include <math.h>

/* How the curve meets R = 0. */
typedef enum {
    DEPARTS_AT_ONCE, /* tree: the first example teaches something */
    DEPARTS_LATER,   /* parity, K = 2: R = 0 is a minimum until alpha_onset */
    NEVER_DEPARTS,   /* R = 0 is a minimum at every alpha, behind a barrier */
} Departure;

double spn_prior_entropy(SpnWeights weights)
{
    return weights == SPN_BINARY ? M_LN2 : 0;
}

static Departure departure_of(const SpnMachine *machine)
{
    if (machine->architecture == SPN_TREE)
        return DEPARTS_AT_ONCE;
    return machine->hidden_units == 2 ? DEPARTS_LATER : NEVER_DEPARTS;
}

static SpnBranch rising_branch(const SpnMachine *machine)
{
    if (machine->weights == SPN_BINARY)
        return SPN_BRANCH_POOR;
    return machine->architecture == SPN_FULL ? SPN_BRANCH_SPECIALISED : SPN_BRANCH_LEARNING;
}

static GArray *trace_curve(const SpnProblem *problem, const SpnTheoryCurve *curve)
{
    bool binary = problem->machine.weights == SPN_BINARY;
    SpnTrace trace = {
        .from = log(1e-3), /* below it the curve is straight to one part in a million */
        .to = 100,
        .step = binary ? 0.25 : 0.4,
        .least_eps = problem->outline ? 2e-3 : 1e-7,
        .top_overlap = binary ? 1 - 1e-13 : INFINITY,
        .dense = !problem->outline,
    };
    return spn_theory_curve_trace(curve, &trace, problem->cancel);
}

static void add_origin(const SpnMachine *machine, const SpnTheoryPoint *origin, GPtrArray *branches)
{
    SpnBranch kind =
        machine->architecture == SPN_FULL ? SPN_BRANCH_SYMMETRIC : SPN_BRANCH_UNLEARNED;
    if (departure_of(machine) == NEVER_DEPARTS) {
        spn_branches_add_flat(branches, kind, true, origin, 0, INFINITY);
    } else if (departure_of(machine) == DEPARTS_LATER) {
        spn_branches_add_flat(branches, kind, true, origin, 0, origin->alpha);
        spn_branches_add_flat(branches, kind, false, origin, origin->alpha, INFINITY);
    }
}

/* At low T, alpha turns back and forth along the replica-symmetric barrier. The pieces between the
 * turns look like minima in R, but are saddles in q, and so belong to the barrier. */
static void demote_loops(GPtrArray *branches)
{
    bool past_barrier = false;
    for (guint i = 0; i < branches->len; i++) {
        SpnSolvedBranch *branch = branches->pdata[i];
        past_barrier |= branch->kind == SPN_BRANCH_BARRIER;
        if (past_barrier && !branch->endless) {
            branch->minimum = false;
            branch->kind = SPN_BRANCH_BARRIER;
        }
    }
}

bool spn_solve_one_overlap(const SpnProblem *problem, const SpnTheoryCurve *curve,
                           SpnTheoryPoint origin, SpnTheoryPoint teacher, SpnSolution *solution)
{
    const SpnMachine *machine = &problem->machine;
    Departure departure = departure_of(machine);
    GArray *points = solution->path = trace_curve(problem, curve);
    if (!points)
        return false;

    /* Deep in the glass the last steps can land on the teacher itself, where alpha is 0/0. */
    while (isnan(spn_points_last(points)->alpha))
        g_array_set_size(points, points->len - 1);

    origin.t = NAN;
    if (departure != DEPARTS_LATER) {
        origin.alpha = departure == DEPARTS_AT_ONCE ? 0 : INFINITY;
    } else if (origin.alpha * origin.replicon > 1.001) {
        /* Below the Nishimori temperature q leaves 0 before R does, and the curve starts from that
         * glass, not from the origin. */
        origin.alpha = spn_points_at(points, 0)->alpha * (1 - 1e-6);
    }
    g_array_prepend_val(points, origin);
    if (machine->weights == SPN_BINARY)
        g_array_append_val(points, teacher);

    add_origin(machine, &origin, solution->branches);
    spn_branches_add_curve(solution->branches, rising_branch(machine), curve, points);
    demote_loops(solution->branches);
    if (machine->weights == SPN_BINARY)
        spn_branches_add_flat(solution->branches, SPN_BRANCH_PERFECT, true, &teacher, 0, INFINITY);

    spn_solution_find_transitions(solution);
    if (departure == DEPARTS_LATER)
        solution->info.transitions[SPN_ALPHA_ONSET] = origin.alpha;
    return true;
}
