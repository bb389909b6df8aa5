/* The table of theories: which applies to which task, and how to solve it. */
#pragma once

#include "core/base/cancel.h"
#include "core/theory/solution.h"

typedef struct SpnProblem SpnProblem;

struct SpnTheory {
    SpnChoice choice;
    const char *title; /* for a legend */
    const char *(*source)(const SpnMachine *machine);
    /* NULL if it applies, else what it needs, to follow "it needs". May itself be NULL. */
    const char *(*lacks)(const SpnMachine *machine, double temperature);
    /* Adds the branches, the landscape and the caveat, and finds the transitions. False if
     * cancelled.
     */
    bool (*solve)(const SpnProblem *problem, SpnSolution *solution);
    SpnLearning describes;
    unsigned covers;   /* SpnCoverage flags */
    bool has_q;        /* it gives the overlap of two students */
    bool plateau_only; /* a formula in K for the symmetric state: any K will do, even or 1 */
};

extern const SpnTheory spn_best_theory; /* stands for the first row that applies */
#define THEORY(name) extern const SpnTheory spn_##name##_theory;
#include "core/theory/theories.def"
#undef THEORY

/* SpnTheory, after spn_best_theory. Both tables end with NULL. */
extern const void *const spn_theories[];

/* Curves beside the main one: each theory, and then other machines. */
extern const void *const spn_comparisons[];

/* Keeps what depends on the machine but not on T. For one thread at a time. */
typedef struct SpnTheoryCache SpnTheoryCache;

SpnTheoryCache *spn_theory_cache_new(void);
void spn_theory_cache_free(SpnTheoryCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnTheoryCache, spn_theory_cache_free)

/* The least T at which the equilibrium is solved. With label noise, q_hat diverges as T -> 0. */
static inline double spn_theory_coldest(const SpnTask *task)
{
    return task->noise > 0 && !spn_labels_are_random(task->noise) ? 0.05 : 0;
}

/* Cheap. The theory that answers the query; or NULL, with an error that says which ones apply. */
const SpnTheory *spn_theory_choose(const SpnTheoryQuery *query, GError **error);

/* Cheap. The query for a row of spn_comparisons; false if it does not apply or is the main curve.
 */
bool spn_theory_compare(const SpnTheoryQuery *query, int comparison, SpnTheoryQuery *other);

/* `cache` may be NULL. An outline has the transitions and the states, but no segments. */
SpnSolution *spn_theory_solve(const SpnTheoryQuery *query, SpnTheoryCache *cache,
                              const SpnCancel *cancel, GError **error);
SpnSolution *spn_theory_outline(const SpnTheoryQuery *query, SpnTheoryCache *cache,
                                const SpnCancel *cancel, GError **error);
