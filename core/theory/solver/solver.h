/* What the theories share: the solution while it is being built, and the steps that finish it. */
#pragma once

#include "core/theory/solver/arc.h"
#include "core/theory/theory.h"

struct SpnSolution {
    atomic_int references;
    SpnSolutionInfo info;
    GPtrArray *arcs;   /* of SpnArc, from poor to good generalisation */
    GArray *stretches; /* of SpnStretch */
    GArray *path;      /* of SpnTheoryPoint by rising R: the landscape's cut, or NULL */
    gpointer model;    /* what the arcs' curves read */
    GDestroyNotify free_model;

    /* For a theory whose landscape is not the cut along `path`; else NULL. */
    GArray *(*landscape)(const SpnSolution *solution, double alpha);
};

typedef struct {
    SpnMachine machine; /* with one hidden unit, always the tree */
    double temperature;
    SpnApproximation approximation;
    bool outline; /* only the transitions are wanted */
    SpnTheoryCache *cache;
    const SpnCancel *cancel;
} SpnProblem;

typedef struct {
    SpnApproximation approximation;
    const char *title;
    const char *(*source)(const SpnMachine *machine);

    /* NULL if the theory applies, else what it needs, to follow "it needs". */
    const char *(*lacks)(const SpnMachine *machine, double temperature);

    /* Adds the arcs, the landscape and the caveat, and finds the transitions. Returns false if
     * cancelled. */
    bool (*solve)(const SpnProblem *problem, SpnSolution *solution);
} SpnTheory;

extern const SpnTheory spn_replica_theory, spn_annealed_theory, spn_high_t_theory,
    spn_expansion_theory, spn_small_alpha_theory;

/* theory.c. The theory that `query` names, or the best that applies; NULL if it does not apply. */
const SpnTheory *spn_theory_choose(const SpnTheoryQuery *query, GError **error);

/* theory.c. Solves with no check that `theory` applies. With `outline` there are no stretches. */
SpnSolution *spn_theory_run(const SpnTheory *theory, const SpnTheoryQuery *query, bool outline,
                            SpnTheoryCache *cache, const SpnCancel *cancel, GError **error);

/* solution.c. An empty solution, with no transitions. */
SpnSolution *spn_solution_new(void);

/* transitions.c. Finds which arc is stable where, and so alpha_onset, alpha_c and alpha_s. */
void spn_solution_find_transitions(SpnSolution *solution);

/* transitions.c. Marks the states of negative entropy, and finds alpha_zero_entropy. */
void spn_solution_check_entropy(SpnSolution *solution, bool minima_only);

/* stretches.c. The last step: cuts the arcs at the transitions. */
void spn_solution_cut_stretches(SpnSolution *solution);
