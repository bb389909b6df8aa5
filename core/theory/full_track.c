/* Continuation with a secant predictor. Binary weights lock s_W to whole multiples of s_V, which
 * puts small folds in both tracks; there the corrector holds another unknown, and goes round. */
#include "core/theory/full_track.h"

#include "core/theory/flip_counts.h"
#include "core/theory/full_saddle.h"

#include <glib.h>
#include <math.h>

enum { MAX_POINTS = 600 };

/* The binary plateau gives way at a load of about 1.7 K^2, which the table resolves up to here. */
enum { MAX_SPINODAL_K = 101 };

static const double FIRST_STEP = 0.01, SHORTEST_STEP = 1e-3, LONGEST_STEP = 0.6;
static const double AIMED_CORRECTION = 0.01; /* keeps the splines within 1e-5 of eps_g */

/* The error is tabulated to about 1e-7 in its slope along Delta, which the load multiplies. */
static const double LEAST_PULL = 0.005, TOP_LOAD_PER_PULL = 3e5, TOP_LOAD = 3e5;

/* Past this load the Gaussian sum for huge binary committees would need s_W beyond K. */
static const double TOP_GAUSSIAN_LOAD = 100;

typedef struct {
    SpnFullModel model;
    int leading;      /* the unknown to hold where possible */
    double direction; /* in which it sets out */
    double top_load;
} Walk;

static const SpnSaddle *saddle_at(const GArray *saddles, guint index)
{
    return &g_array_index(saddles, SpnSaddle, index);
}

static double distance(const SpnSaddle *a, const SpnSaddle *b)
{
    double sum = 0;
    for (int i = 0; i < SPN_UNKNOWNS; i++)
        sum += pow(a->unknowns[i] - b->unknowns[i], 2);
    return sqrt(sum);
}

/* Solves the point one `step` on from `last`, and returns how far that was from the guess. */
static double advance(const Walk *walk, const SpnSaddle *last, double step, SpnSaddle *next)
{
    const SpnSaddle *before = last - 1;
    double gap = distance(before, last), widest = 0;
    SpnSaddle guess = *last;
    int held = walk->leading;
    for (int i = 0; i < SPN_UNKNOWNS; i++) {
        double move = (last->unknowns[i] - before->unknowns[i]) * step / gap;
        double claim = fabs(move) * (i == walk->leading ? 5 : 1);
        guess.unknowns[i] += move;
        if (claim > widest) {
            widest = claim;
            held = i;
        }
    }
    *next = guess;
    return spn_saddle_solve(&walk->model, held, next) ? distance(&guess, next) : INFINITY;
}

static bool is_over(const Walk *walk, const SpnSaddle *saddle)
{
    double load = exp(saddle->unknowns[SPN_LOG_LOAD]), pull = exp(saddle->unknowns[SPN_LOG_PULL]);
    if (walk->model.symmetric)
        return load > walk->top_load;
    return pull < LEAST_PULL || (pull < 1 && load > fmin(TOP_LOAD_PER_PULL * pull, walk->top_load));
}

/* The points from `guess` on, until the track is over or rounding hides it. */
static GArray *follow(const Walk *walk, SpnSaddle guess)
{
    GArray *saddles = g_array_new(FALSE, FALSE, sizeof(SpnSaddle));
    for (int i = 0; i < 2; i++) {
        if (!spn_saddle_solve(&walk->model, walk->leading, &guess))
            return saddles;
        g_array_append_val(saddles, guess);
        guess.unknowns[walk->leading] += walk->direction * FIRST_STEP;
    }
    for (double step = 4 * FIRST_STEP; step > SHORTEST_STEP && saddles->len < MAX_POINTS;) {
        SpnSaddle next;
        double correction = advance(walk, saddle_at(saddles, saddles->len - 1), step, &next);
        if (spn_cancelled(walk->model.cancel))
            break;
        /* A long correction may have leapt to another part of the track. The floor lets a short
         * step renew the secant in a sharp bend. */
        double allowed = CLAMP(step / 10, 2 * SHORTEST_STEP, AIMED_CORRECTION);
        if (correction < 3 * allowed) {
            g_array_append_val(saddles, next);
            if (is_over(walk, &next))
                break;
        }
        step = fmin(step * CLAMP(sqrt(allowed / correction), 0.5, 2), LONGEST_STEP);
    }
    return saddles;
}

/* With `backwards`, t rises against the order of the points. */
static SpnTrack fit_track(const GArray *saddles, bool backwards)
{
    guint count = saddles->len;
    double t[MAX_POINTS], columns[SPN_COLUMNS][MAX_POINTS], length = 0;
    for (guint i = 0; i < count; i++) {
        const SpnSaddle *saddle = saddle_at(saddles, backwards ? count - 1 - i : i);
        length += i ? distance(saddle, backwards ? saddle + 1 : saddle - 1) : 0;
        t[i] = length;
        columns[SPN_TRACK_LOG_LOAD][i] = saddle->unknowns[SPN_LOG_LOAD];
        columns[SPN_TRACK_LOG_EPS][i] = log(saddle->eps_g);
        columns[SPN_TRACK_LOG_ODDS][i] = log(saddle->overlap / (1 - saddle->overlap));
        columns[SPN_TRACK_ENTROPY][i] = saddle->entropy;
    }
    SpnTrack track = {.to = length};
    for (int column = 0; column < SPN_COLUMNS; column++) {
        track.columns[column] = gsl_spline_alloc(gsl_interp_cspline, count);
        gsl_spline_init(track.columns[column], t, columns[column], count);
    }
    return track;
}

double spn_track_value(const SpnTrack *track, int column, double t)
{
    return gsl_spline_eval(track->columns[column], CLAMP(t, 0, track->to), NULL);
}

/* Bisects for the place on the symmetric track at which Delta = 0 turns into a maximum. */
static double find_instability(const SpnFullModel *model, const GArray *saddles,
                               const SpnTrack *track)
{
    guint low = 0, high = saddles->len - 1;
    double at_low = 1, at_high = spn_saddle_stiffness(model, saddle_at(saddles, high));
    if (!(at_high < 0))
        return NAN;
    while (high - low > 1 && !spn_cancelled(model->cancel)) {
        guint middle = (low + high) / 2;
        double stiffness = spn_saddle_stiffness(model, saddle_at(saddles, middle));
        *(stiffness < 0 ? &high : &low) = middle;
        *(stiffness < 0 ? &at_high : &at_low) = stiffness;
    }
    /* 1 - stiffness is nearly proportional to the load, and so exponential in t. */
    const double *t = track->columns[0]->x;
    return t[low] + (t[high] - t[low]) * log1p(-at_low) / (log1p(-at_low) - log1p(-at_high));
}

static SpnFullTracks *trace_tracks(SpnFullModel model, SpnWeights weights, int units)
{
    bool binary = weights == SPN_BINARY, gaussian = binary && units > SPN_MAX_COUNTED_K;
    double top_load = gaussian ? TOP_GAUSSIAN_LOAD : TOP_LOAD;

    /* Near the teacher a spherical student has a load about equal to the pull. */
    SpnSaddle near_teacher = {.unknowns = {0, 0, binary ? -4 : log(1e6), log(binary ? 7 : 1e6)}};
    g_autoptr(GArray) specialised =
        follow(&(Walk){model, SPN_LOG_PULL, -1, top_load}, near_teacher);
    model.symmetric = true;
    SpnSaddle unloaded = {.unknowns = {[SPN_LOG_LOAD] = log(1e-3 / units)}};
    g_autoptr(GArray) symmetric = follow(&(Walk){model, SPN_LOG_LOAD, 1, top_load}, unloaded);
    if (MIN(specialised->len, symmetric->len) < gsl_interp_type_min_size(gsl_interp_cspline))
        return NULL;

    SpnFullTracks *tracks = g_new(SpnFullTracks, 1);
    atomic_init(&tracks->references, 1);
    tracks->weights = weights;
    tracks->units = units;
    tracks->symmetric = fit_track(symmetric, false);
    tracks->specialised = fit_track(specialised, true);
    /* Spherical units can draw together, which takes the force on Delta away faster than the load
     * grows: their stiffness stays above 1/2. */
    tracks->unstable_from = binary && units <= MAX_SPINODAL_K
                                ? find_instability(&model, symmetric, &tracks->symmetric)
                                : NAN;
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
    if (spn_cancelled(cancel))
        g_clear_pointer(&tracks, spn_full_tracks_unref);
    return tracks;
}

SpnFullTracks *spn_full_tracks_ref(SpnFullTracks *tracks)
{
    atomic_fetch_add(&tracks->references, 1);
    return tracks;
}

void spn_full_tracks_unref(void *tracks)
{
    SpnFullTracks *self = tracks;
    if (!self || atomic_fetch_sub(&self->references, 1) > 1)
        return;
    for (int column = 0; column < SPN_COLUMNS; column++) {
        gsl_spline_free(self->symmetric.columns[column]);
        gsl_spline_free(self->specialised.columns[column]);
    }
    g_free(self);
}
