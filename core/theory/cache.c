/* The inside of SpnTheoryCache: the tracks of the fully connected machines last solved. */
#include "core/theory/full/annealed/branches.h"
#include "core/theory/full/zero_temperature/solve.h"

/* A machine takes about 40 kB, so the whole slider of K fits for both weight types. */
enum { CAPACITY = 64 };

struct SpnTheoryCache {
    GPtrArray *tracks; /* oldest first */
    GArray *gibbs[SPN_MAX_GIBBS_K + 1][2];
};

SpnTheoryCache *spn_theory_cache_new(void)
{
    SpnTheoryCache *cache = g_new0(SpnTheoryCache, 1);
    cache->tracks = g_ptr_array_new_with_free_func(spn_full_tracks_unref);
    return cache;
}

void spn_theory_cache_free(SpnTheoryCache *cache)
{
    if (!cache)
        return;
    g_ptr_array_unref(cache->tracks);
    for (int i = 0; i < 2 * (SPN_MAX_GIBBS_K + 1); i++)
        g_clear_pointer(&cache->gibbs[i / 2][i % 2], g_array_unref);
    g_free(cache);
}

GArray **spn_theory_cache_gibbs(SpnTheoryCache *cache, int units, bool specialised)
{
    return &cache->gibbs[units][specialised];
}

SpnFullTracks *spn_theory_cache_tracks(SpnTheoryCache *cache, const SpnMachine *machine,
                                       const SpnCancel *cancel)
{
    for (guint i = 0; cache && i < cache->tracks->len; i++) {
        SpnFullTracks *kept = cache->tracks->pdata[i];
        if (kept->weights == machine->weights && kept->units == machine->hidden_units)
            return g_atomic_rc_box_acquire(kept);
    }
    SpnFullTracks *tracks = spn_full_tracks_new(machine->weights, machine->hidden_units, cancel);
    if (cache && tracks) {
        if (cache->tracks->len == CAPACITY)
            g_ptr_array_remove_index(cache->tracks, 0);
        g_ptr_array_add(cache->tracks, g_atomic_rc_box_acquire(tracks));
    }
    return tracks;
}
