/* A solved branch: a part of a curve of stationary points along which alpha only rises, so that it
 * has one state at each alpha. A "flat" branch has the same order parameters at every alpha. */
#pragma once

#include "core/theory/solution.h"
#include "core/theory/solver/curve.h"

typedef struct {
    SpnBranch kind;
    bool minimum;         /* of the free energy; else unstable */
    SpnTheoryCurve curve; /* none for a flat branch */
    GArray *points;       /* of SpnTheoryPoint, by rising alpha */
    bool endless;         /* it goes on past its last point, which is then past SPN_MAX_ALPHA */
    double stable_from, stable_to; /* it is the lowest minimum for from <= alpha < to */
    bool has_bayes, has_q, has_training_error;
    bool starts_valid;
    GArray *validity_changes; /* the alphas, rising, at which validity changes */
} SpnSolvedBranch;

/* A quantity whose zeros along a branch are sought. */
typedef double (*SpnMeasure)(const SpnTheoryPoint *point, const void *data);

/* Appends a branch without points, which is valid and never stable. */
SpnSolvedBranch *spn_branches_add(GPtrArray *branches, SpnBranch kind, bool minimum);

/* Appends to `branches` a flat branch with the order parameters of `point`. `to` may be INFINITY.
 */
SpnSolvedBranch *spn_branches_add_flat(GPtrArray *branches, SpnBranch kind, bool minimum,
                                       const SpnTheoryPoint *point, double from, double to);

/* Cuts the traced `points` at each turn of alpha and appends the branches: minima of `kind` where
 * alpha rises with t, and barriers where it falls. The curve ends at a first or last point whose t
 * is NAN; any other end that heads for large alpha is continued in powers of 1/alpha. */
void spn_branches_add_curve(GPtrArray *branches, SpnBranch kind, const SpnTheoryCurve *curve,
                            const GArray *points);

/* Ends the branch at `alpha`, which must be beyond its start, unless it ends sooner. */
void spn_branch_truncate(SpnSolvedBranch *branch, double alpha);

void spn_branch_free(gpointer branch);

double spn_branch_start(const SpnSolvedBranch *branch);
double spn_branch_end(const SpnSolvedBranch *branch);
bool spn_branch_covers(const SpnSolvedBranch *branch, double alpha);

/* The point at `alpha`, or at the nearer end: solved if `exact`, else interpolated. */
SpnTheoryPoint spn_branch_point(const SpnSolvedBranch *branch, double alpha, bool exact);

/* The next alpha at which `measure` changes sign, from the point `*index` on, or NAN. Moves
 * `*index` past it. */
double spn_branch_next_zero(const SpnSolvedBranch *branch, SpnMeasure measure, const void *data,
                            guint *index);

bool spn_branch_is_valid(const SpnSolvedBranch *branch, double alpha);

/* Marks the states with from < alpha <= to as not valid. The ends may be infinite. */
void spn_branch_invalidate(SpnSolvedBranch *branch, double from, double to);

/* `point` as a state, with the stability and validity that the branch has at `alpha`. */
SpnState spn_branch_state(const SpnSolvedBranch *branch, const SpnTheoryPoint *point, double alpha);
