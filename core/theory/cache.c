/* SpnTheoryCache: tables and curves that are costly and do not depend on T. */
#include "core/theory/solver/solver.h"

/* An entry takes at most about 40 kB. This many hold the whole slider of K. */
enum { CAPACITY = 128 };

typedef struct {
    const SpnCacheable *kind;
    SpnMachine machine;
    void *value;
} Entry;

struct SpnTheoryCache {
    Entry entries[CAPACITY];
    int next; /* the place of the oldest entry, which is replaced first */
};

SpnTheoryCache *spn_theory_cache_new(void)
{
    return g_new0(SpnTheoryCache, 1);
}

void spn_theory_cache_free(SpnTheoryCache *cache)
{
    for (int i = 0; cache && i < CAPACITY && cache->entries[i].kind; i++)
        cache->entries[i].kind->unref(cache->entries[i].value);
    g_free(cache);
}

void *spn_theory_cached(const SpnProblem *problem, const SpnCacheable *kind)
{
    SpnTheoryCache *cache = problem->cache;
    for (int i = 0; cache && i < CAPACITY; i++) {
        const Entry *entry = &cache->entries[i];
        if (entry->kind == kind && entry->machine.weights == problem->machine.weights &&
            entry->machine.hidden_units == problem->machine.hidden_units)
            return g_atomic_rc_box_acquire(entry->value);
    }
    void *value = kind->compute(problem);
    if (cache && value) {
        Entry *oldest = &cache->entries[cache->next];
        if (oldest->kind)
            oldest->kind->unref(oldest->value);
        *oldest = (Entry){kind, problem->machine, g_atomic_rc_box_acquire(value)};
        cache->next = (cache->next + 1) % CAPACITY;
    }
    return value;
}
