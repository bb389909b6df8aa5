#include "core/base/box.h"
#include "core/theory/solver/solver.h"

#include <math.h>
#include <stdatomic.h>

static void clear_segment(gpointer segment)
{
    g_free(((SpnSegment *)segment)->states);
}

SpnSolution *spn_solution_new(void)
{
    SpnSolution *solution = g_atomic_rc_box_new0(SpnSolution);
    static atomic_int made;
    solution->serial = ++made;
    solution->branches = g_ptr_array_new_with_free_func(spn_branch_free);
    solution->segments = g_array_new(FALSE, FALSE, sizeof(SpnSegment));
    g_array_set_clear_func(solution->segments, clear_segment);
    solution->free_model = g_free;
    solution->info.valid = true;
    solution->info.fixed_alpha = NAN;
    for (int i = 0; i < SPN_TRANSITION_COUNT; i++)
        solution->info.transitions[i] = NAN;
    return solution;
}

int spn_solution_serial(const SpnSolution *solution)
{
    return solution ? solution->serial : 0;
}

static void clear_solution(void *data)
{
    SpnSolution *solution = data;
    SPN_BOX_CLEARING(solution);
    g_ptr_array_unref(solution->branches);
    g_array_unref(solution->segments);
    g_clear_pointer(&solution->path, g_array_unref);
    solution->free_model(solution->model);
}

void spn_solution_unref(SpnSolution *solution)
{
    SPN_BOX_RELEASING(solution);
    g_atomic_rc_box_release_full(solution, clear_solution);
}

const SpnSolutionInfo *spn_solution_info(const SpnSolution *solution)
{
    return &solution->info;
}

static int find_states(const SpnSolution *solution, double alpha, bool exact, SpnState *states)
{
    int count = 0;
    for (guint i = 0; i < solution->branches->len && count < SPN_MAX_STATES; i++) {
        const SpnSolvedBranch *branch = solution->branches->pdata[i];
        if (!spn_branch_covers(branch, alpha))
            continue;
        /* Where one piece of the glass hands over to the next, the later one counts. */
        count -= count > 0 && branch->kind == SPN_BRANCH_GLASS &&
                 states[count - 1].branch == SPN_BRANCH_GLASS;
        SpnTheoryPoint point = spn_branch_point(branch, alpha, exact);
        point.alpha = alpha;
        states[count++] = spn_branch_state(branch, &point, alpha);
    }
    return count;
}

int spn_solution_solve_states(const SpnSolution *solution, double alpha,
                              SpnState states[SPN_MAX_STATES])
{
    return find_states(solution, alpha, true, states);
}

int spn_solution_read_states(const SpnSolution *solution, double alpha,
                             SpnState states[SPN_MAX_STATES])
{
    return find_states(solution, alpha, false, states);
}

double spn_solution_stable_error(const SpnSolution *solution, double alpha)
{
    SpnState states[SPN_MAX_STATES];
    const int count = spn_solution_read_states(solution, fmin(alpha, SPN_MAX_ALPHA), states);
    for (int i = 0; i < count; i++)
        if (states[i].stability == SPN_STABLE)
            return states[i].eps_g;
    return NAN;
}

double spn_solution_bayes_error(const SpnSolution *solution, double alpha)
{
    SpnState states[SPN_MAX_STATES];
    const int count = spn_solution_read_states(solution, fmin(alpha, SPN_MAX_ALPHA), states);
    /* The minima come from poor to good, and the best is the lowest from alpha_c on. */
    const bool past_alpha_c = alpha >= solution->info.transitions[SPN_ALPHA_C];
    for (int i = count; i-- > 0;)
        if (past_alpha_c ? states[i].stability != SPN_UNSTABLE : states[i].stability == SPN_STABLE)
            return states[i].eps_bayes;
    return NAN;
}

const char *spn_solution_caveat(const SpnSolution *solution, double from, double to)
{
    const SpnSolutionInfo *info = &solution->info;
    for (int i = 0; i < info->segment_count && !info->caveat; i++) {
        const SpnSegment *segment = &info->segments[i];
        const SpnState *first = segment->states, *last = first + segment->count - 1;
        if (first->stability == SPN_UNSTABLE || first->x > to || last->x < from)
            continue;
        if (!first->valid && solution->invalid_caveat)
            return solution->invalid_caveat;
        if (first->branch == SPN_BRANCH_MEMORISING)
            return "The memorising branch ends at an upper bound on the capacity, and its "
                   "stability is a conjecture.";
    }
    return info->caveat;
}

double spn_solution_barrier(const SpnSolution *solution, double alpha)
{
    SpnState states[SPN_MAX_STATES];
    const SpnState *poorest = NULL;
    double top = NAN;
    for (int i = spn_solution_read_states(solution, alpha, states); i-- > 0;) {
        if (states[i].branch == SPN_BRANCH_BARRIER)
            top = fmax(top, states[i].free_energy);
        else if (states[i].stability != SPN_UNSTABLE && states[i].branch != SPN_BRANCH_GLASS &&
                 (!poorest || states[i].eps_g >= poorest->eps_g))
            poorest = &states[i];
    }
    return poorest && poorest->branch != SPN_BRANCH_PERFECT ? top - poorest->free_energy : NAN;
}

SpnTransition spn_solution_jump(const SpnSolutionInfo *info)
{
    return info->query.theory->describes == SPN_POSTERIOR ? SPN_ALPHA_S : SPN_ALPHA_C;
}

const char *spn_branch_name(SpnBranch branch)
{
    static const char *const names[] = {"poor",    "unlearned",  "symmetric",
                                        "barrier", "learning",   "specialised",
                                        "perfect", "memorising", "glass"};
    return names[branch];
}

const char *spn_stability_name(SpnStability stability)
{
    static const char *const names[] = {"stable", "metastable", "unstable"};
    return names[stability];
}

const char *spn_transition_name(SpnTransition transition)
{
    static const char *const names[] = {"onset", "c", "s", "zero_entropy", "capacity", "glass_end"};
    return names[transition];
}
