/* The two families of stationary points of one fully connected machine. They do not depend on T,
 * which only relabels their load as alpha. Immutable, and shared between threads. */
#pragma once

#include "core/theory/full/annealed/free_energy_grid.h"
#include "core/theory/theory.h"

#include <gsl/gsl_spline.h>

enum { SPN_TRACK_LOG_LOAD, SPN_TRACK_LOG_EPS, SPN_TRACK_LOG_ODDS, SPN_TRACK_ENTROPY, SPN_COLUMNS };

/* Splines through the solved points, against t = ln load or ln pull. The odds are those of
 * the overlap, R/(1 - R), which keeps its digits at both ends. */
typedef struct {
    gsl_spline *columns[SPN_COLUMNS];
    double from, to;
} SpnTrack;

typedef struct {
    SpnWeights weights;
    int units;
    SpnTrack symmetric;   /* Delta = 0, from no load */
    SpnTrack specialised; /* from the barrier at the smallest Delta towards the teacher */
    double unstable_from; /* the t at which the symmetric state stops being a minimum, or NAN */
    SpnRelief relief;     /* the students between the states */
} SpnFullTracks;

/* For odd K from 3. NULL if cancelled, or if no first point converges. */
SpnFullTracks *spn_full_tracks_new(SpnWeights weights, int units, const SpnCancel *cancel);
void spn_full_tracks_unref(void *tracks); /* they are an atomic GLib box */

double spn_track_value(const SpnTrack *track, int column, double t);

/* cache.c. A new reference to the machine's tracks, as by spn_full_tracks_new. `cache` may be NULL.
 */
SpnFullTracks *spn_theory_cache_tracks(SpnTheoryCache *cache, const SpnMachine *machine,
                                       const SpnCancel *cancel);
