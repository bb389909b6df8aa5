#include "core/theory/full/annealed/branches.h"

#include "core/theory/full/annealed/flip_counts.h"
#include "core/theory/full/annealed/continuation.h"

#include <math.h>

/* The binary plateau gives way at a load of about 1.7 K^2, which the table resolves up to here. */
enum { MAX_SPINODAL_K = 101 };

/* Where the tracks are left to their tails. A binary plateau stops moving early, and the Gaussian
 * sum for huge binary committees would soon need s_W beyond K. */
static const double TOP_SPHERICAL_LOAD = 3e5, TOP_BINARY_LOAD = 3e4, TOP_GAUSSIAN_LOAD = 100;

/* Binary tracks have steps, at which a cubic spline would ring. */
static SpnTrack fit_track(const GArray *saddles, int leading, SpnWeights weights)
{
    guint count = saddles->len;
    double t[SPN_MAX_SADDLES], columns[SPN_COLUMNS][SPN_MAX_SADDLES];
    for (guint i = 0; i < count; i++) {
        const SpnSaddle *saddle =
            spn_saddles_at(saddles, leading == SPN_LOG_PULL ? count - 1 - i : i);
        t[i] = saddle->unknowns[leading];
        columns[SPN_TRACK_LOG_LOAD][i] = saddle->unknowns[SPN_LOG_LOAD];
        columns[SPN_TRACK_LOG_EPS][i] = log(saddle->eps_g);
        columns[SPN_TRACK_LOG_ODDS][i] = log(saddle->overlap / (1 - saddle->overlap));
        columns[SPN_TRACK_ENTROPY][i] = saddle->entropy;
    }
    SpnTrack track;
    for (int column = 0; column < SPN_COLUMNS; column++) {
        track.columns[column] = gsl_spline_alloc(
            weights == SPN_BINARY ? gsl_interp_steffen : gsl_interp_cspline, count);
        gsl_spline_init(track.columns[column], t, columns[column], count);
    }
    track.from = track.columns[0]->interp->xmin;
    track.to = track.columns[0]->interp->xmax;
    return track;
}

double spn_track_value(const SpnTrack *track, int column, double t)
{
    return gsl_spline_eval(track->columns[column], CLAMP(t, track->from, track->to), NULL);
}

/* Bisects for the place on the symmetric track at which Delta = 0 turns into a maximum. */
static double find_instability(const SpnFullModel *model, const GArray *saddles)
{
    guint low = 0, high = saddles->len - 1;
    double at_low = 1, at_high = spn_saddle_stiffness(model, spn_saddles_at(saddles, high));
    if (!(at_high < 0))
        return NAN;
    while (high - low > 1 && !spn_cancelled(model->cancel)) {
        guint middle = (low + high) / 2;
        double stiffness = spn_saddle_stiffness(model, spn_saddles_at(saddles, middle));
        *(stiffness < 0 ? &high : &low) = middle;
        *(stiffness < 0 ? &at_high : &at_low) = stiffness;
    }
    /* 1 - stiffness is nearly proportional to the load, and so exponential in t. */
    double from = spn_saddles_at(saddles, low)->unknowns[SPN_LOG_LOAD];
    double to = spn_saddles_at(saddles, high)->unknowns[SPN_LOG_LOAD];
    return from + (to - from) * log1p(-at_low) / (log1p(-at_low) - log1p(-at_high));
}

static SpnFullTracks *trace_tracks(SpnFullModel model, SpnWeights weights, int units)
{
    bool binary = weights == SPN_BINARY, gaussian = binary && units > SPN_MAX_COUNTED_K;
    double top_load = gaussian ? TOP_GAUSSIAN_LOAD : binary ? TOP_BINARY_LOAD : TOP_SPHERICAL_LOAD;

    /* Near the teacher a spherical student has a load about equal to the pull. */
    SpnSaddle near_teacher = {.unknowns = {0, 0, binary ? -4 : log(1e6), log(binary ? 7 : 1e6)}};
    g_autoptr(GArray) specialised = spn_saddles_follow(&model, near_teacher, top_load);
    model.symmetric = true;
    SpnSaddle unloaded = {.unknowns = {[SPN_LOG_LOAD] = log(1e-3 / units)}};
    g_autoptr(GArray) symmetric = spn_saddles_follow(&model, unloaded, top_load);
    if (MIN(specialised->len, symmetric->len) < gsl_interp_type_min_size(gsl_interp_cspline))
        return NULL;

    SpnFullTracks *tracks = g_atomic_rc_box_new(SpnFullTracks);
    tracks->weights = weights;
    tracks->units = units;
    tracks->symmetric = fit_track(symmetric, SPN_LOG_LOAD, weights);
    tracks->specialised = fit_track(specialised, SPN_LOG_PULL, weights);
    /* Spherical units can draw together, which takes the force on Delta away faster than the load
     * grows: their stiffness stays above 1/2. */
    tracks->unstable_from =
        binary && units <= MAX_SPINODAL_K ? find_instability(&model, symmetric) : NAN;
    return tracks;
}

SpnFullTracks *spn_full_tracks_new(SpnWeights weights, int units, const SpnCancel *cancel)
{
    g_autofree SpnMedianTable *medians = spn_median_table_new(units, cancel);
    if (!medians)
        return NULL;
    SpnFullModel model = {medians, spn_full_entropy_new(weights, units), false, cancel};
    SpnFullTracks *tracks = trace_tracks(model, weights, units);
    spn_full_entropy_free(model.entropy);
    if (tracks)
        spn_relief_solve(&tracks->relief, medians, weights, units, cancel);
    if (spn_cancelled(cancel))
        g_clear_pointer(&tracks, spn_full_tracks_unref);
    return tracks;
}

static void clear_tracks(void *data)
{
    SpnFullTracks *tracks = data;
    for (int column = 0; column < SPN_COLUMNS; column++) {
        gsl_spline_free(tracks->symmetric.columns[column]);
        gsl_spline_free(tracks->specialised.columns[column]);
    }
}

void spn_full_tracks_unref(void *tracks)
{
    g_atomic_rc_box_release_full(tracks, clear_tracks);
}
