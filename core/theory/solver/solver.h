/* What the theories share: the solution while it is being built, and the steps that finish it. */
#pragma once

#include "core/theory/solver/branch.h"
#include "core/theory/theory.h"

struct SpnSolution {
    int serial;
    SpnSolutionInfo info;
    GPtrArray *branches; /* of SpnSolvedBranch, from poor to good generalisation */
    GArray *segments;    /* of SpnSegment */
    GArray *path;        /* of SpnTheoryPoint by rising R: the landscape follows it; may be NULL */
    gpointer model;      /* what the branches' curves read */
    GDestroyNotify free_model;

    const char *invalid_caveat; /* why some minima are not valid, or NULL */
    bool exact_alpha_c;         /* it holds although the poor state beside it is not valid */

    /* For a theory whose landscape is not the cut along `path`; else NULL. */
    GArray *(*landscape)(const SpnSolution *solution, double alpha);
};

struct SpnProblem {
    SpnMachine machine; /* the perceptron is always the tree */
    double noise;
    SpnExampleChoice examples;
    double temperature;
    const SpnTheory *theory;
    bool outline; /* only the transitions are wanted */
    SpnTheoryCache *cache;
    const SpnCancel *cancel;
};

/* A result that depends on K and the kind of weights alone, held in an atomic GLib box. */
typedef struct {
    void *(*compute)(const SpnProblem *problem); /* NULL if it fails or is cancelled */
    GDestroyNotify unref;
} SpnCacheable;

/* cache.c. A new reference to that result, computed unless the problem's cache has it; or NULL. */
void *spn_theory_cached(const SpnProblem *problem, const SpnCacheable *kind);

/* solution.c. An empty solution, with no transitions. */
SpnSolution *spn_solution_new(void);

/* transitions.c. Finds which branch is stable where, and so alpha_onset, alpha_c and alpha_s. */
void spn_solution_find_transitions(SpnSolution *solution);

/* transitions.c. Lets the binary teacher win at `alpha_c`, below the crossing that was found. */
void spn_solution_move_alpha_c(SpnSolution *solution, double alpha_c);

/* validity.c. Marks the states of negative entropy, which binary weights cannot have. Returns the
 * least alpha at which the entropy of a minimum reaches 0, or NAN. */
double spn_solution_check_entropy(SpnSolution *solution);

/* validity.c. Marks the states beyond the de Almeida-Thouless instability. */
void spn_branch_check_replicon(SpnSolvedBranch *branch, const SpnSolutionInfo *info);

/* validity.c. Once the states are marked: a transition is valid if the minima that meet there are.
 */
void spn_solution_check_transitions(SpnSolution *solution);

/* landscape.c. A copy of `path` with the states at `alpha` inserted; and such an array of
 * SpnTheoryPoint as one of SpnLandscapePoint. */
GArray *spn_solution_path(const SpnSolution *solution, double alpha);
GArray *spn_landscape_project(const GArray *points);

/* segments.c. The last step: cuts the branches at the transitions. */
void spn_solution_cut_segments(SpnSolution *solution);
