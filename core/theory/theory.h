/* The table of theories: which applies to which machine, and how to solve it. N plays no part. */
#pragma once

#include "core/base/cancel.h"
#include "core/theory/solution.h"

#include <glib.h>

/* Curves beside the main one, as flags. A theory's bit is 1 << (its SpnApproximation - 1). */
typedef enum {
    SPN_COMPARE_REPLICA = 1 << 0,
    SPN_COMPARE_ANNEALED = 1 << 1,
    SPN_COMPARE_HIGH_T = 1 << 2,
    SPN_COMPARE_EXPANSION = 1 << 3,
    SPN_COMPARE_SMALL_ALPHA = 1 << 4,
    SPN_COMPARE_LARGE_K = 1 << 5,
    SPN_COMPARE_PERCEPTRON = 1 << 6,
} SpnComparison;

typedef struct {
    SpnMachine machine;
    double temperature;
    SpnApproximation approximation;
} SpnTheoryQuery;

/* Keeps what depends on the machine but not on T. For one thread at a time. */
typedef struct SpnTheoryCache SpnTheoryCache;
SpnTheoryCache *spn_theory_cache_new(void);
void spn_theory_cache_free(SpnTheoryCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnTheoryCache, spn_theory_cache_free)

/* Cheap. If the theory does not apply, the error says why and which ones do. */
bool spn_theory_applies(const SpnTheoryQuery *query, GError **error);

/* Cheap. The query for one comparison; false if it does not apply or is the main curve itself. */
bool spn_theory_compare(const SpnTheoryQuery *query, SpnComparison comparison,
                        SpnTheoryQuery *other);

/* Needs GSL's error handler off. `cache` may be NULL. */
SpnSolution *spn_theory_solve(const SpnTheoryQuery *query, SpnTheoryCache *cache,
                              const SpnCancel *cancel, GError **error);
