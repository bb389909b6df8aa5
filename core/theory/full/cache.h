/* The inside of SpnTheoryCache: the tracks of the fully connected machines last solved. */
#pragma once

#include "core/theory/full/full_track.h"
#include "core/theory/theory.h"

/* A new reference to the machine's tracks, or NULL as spn_full_tracks_new. `cache` may be NULL. */
SpnFullTracks *spn_theory_cache_tracks(SpnTheoryCache *cache, const SpnMachine *machine,
                                       const SpnCancel *cancel);
