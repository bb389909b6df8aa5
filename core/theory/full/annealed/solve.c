#include "core/theory/full/annealed/solve.h"

#include "core/theory/full/annealed/flip_counts.h"
#include "core/theory/full/annealed/landscape.h"
#include "core/theory/full/annealed/branches.h"
#include "core/theory/theories/one_overlap.h"

#include <math.h>

/* A barrier that ends this close in R to the symmetric spinodal runs into it. */
static const double MEETING_DISTANCE = 0.03;

typedef struct {
    SpnFullTracks *tracks;
    SpnBath bath;
} Full;

static void free_full(gpointer full)
{
    spn_full_tracks_unref(((Full *)full)->tracks);
    g_free(full);
}

static SpnTheoryPoint track_point(const Full *full, const SpnTrack *track, double t)
{
    return spn_bath_point(&full->bath, t, exp(spn_track_value(track, SPN_TRACK_LOG_LOAD, t)),
                          exp(spn_track_value(track, SPN_TRACK_LOG_EPS, t)),
                          1 / (1 + exp(-spn_track_value(track, SPN_TRACK_LOG_ODDS, t))),
                          spn_track_value(track, SPN_TRACK_ENTROPY, t));
}

static SpnTheoryPoint symmetric_point(const void *model, double t)
{
    const Full *full = model;
    return track_point(full, &full->tracks->symmetric, t);
}

static SpnTheoryPoint specialised_point(const void *model, double t)
{
    const Full *full = model;
    return track_point(full, &full->tracks->specialised, t);
}

/* Splines cost too little to cancel.  */
static GArray *sample(const SpnTheoryCurve *curve, double from, double to)
{
    SpnTrace trace = {.from = from, .to = to, .step = 0.1, .top_overlap = 1, .dense = true};
    return spn_theory_curve_trace(curve, &trace, NULL);
}

/* Marks the arcs from `first` on as unstable ones of `branch`. */
static void demote(GPtrArray *arcs, guint first, SpnBranch branch)
{
    for (guint i = first; i < arcs->len; i++) {
        SpnArc *arc = arcs->pdata[i];
        arc->minimum = false;
        arc->branch = branch;
    }
}

/* Returns the last minimum, whose t is NAN if it is a spinodal. */
static SpnTheoryPoint add_symmetric(const Full *full, SpnSolution *solution)
{
    const SpnFullTracks *tracks = full->tracks;
    SpnTheoryCurve curve = {symmetric_point, full};
    SpnTheoryPoint origin =
        spn_bath_point(&full->bath, NAN, 0, 0.5, 0, spn_free_entropy(tracks->weights));
    g_autoptr(GArray) plateau =
        sample(&curve, tracks->symmetric.from, fmin(tracks->unstable_from, tracks->symmetric.to));
    g_array_prepend_val(plateau, origin);
    if (!isnan(tracks->unstable_from))
        spn_points_last(plateau)->t = NAN;
    spn_arcs_add_curve(solution->arcs, SPN_BRANCH_SYMMETRIC, &curve, plateau);
    if (isnan(tracks->unstable_from))
        return *spn_points_last(plateau);

    guint first = solution->arcs->len;
    g_autoptr(GArray) unstable = sample(&curve, tracks->unstable_from, tracks->symmetric.to);
    spn_arcs_add_curve(solution->arcs, SPN_BRANCH_SYMMETRIC, &curve, unstable);
    demote(solution->arcs, first, SPN_BRANCH_SYMMETRIC);
    return *spn_points_last(plateau);
}

/* Binary weights have only the barrier between the plateau and the teacher. */
static void close_barrier(const Full *full, const SpnSolution *solution,
                          const SpnTheoryPoint *spinodal)
{
    SpnTheoryPoint teacher = spn_bath_point(&full->bath, NAN, 0, 0, 1, 0);
    SpnTheoryPoint *end = spn_points_at(solution->path, 0);
    if (isnan(spinodal->t) && spinodal->alpha > end->alpha &&
        fabs(spinodal->overlap - end->overlap) < MEETING_DISTANCE)
        g_array_prepend_vals(solution->path, spinodal, 1);
    else
        end->t = NAN;
    g_array_append_val(solution->path, teacher);
}

static void add_specialised(const Full *full, const SpnTheoryPoint *plateau_end,
                            SpnSolution *solution)
{
    bool binary = full->tracks->weights == SPN_BINARY;
    guint first = solution->arcs->len;
    SpnTheoryCurve curve = {specialised_point, full};
    solution->path = sample(&curve, full->tracks->specialised.from, full->tracks->specialised.to);
    if (binary)
        close_barrier(full, solution, plateau_end);
    spn_arcs_add_curve(solution->arcs, SPN_BRANCH_SPECIALISED, &curve, solution->path);
    if (binary) {
        demote(solution->arcs, first, SPN_BRANCH_BARRIER);
        spn_arcs_add_flat(solution->arcs, SPN_BRANCH_PERFECT, true, spn_points_last(solution->path),
                          0, INFINITY);
    }
}

static GArray *landscape(const SpnSolution *solution, double alpha)
{
    const Full *full = solution->model;
    return spn_full_landscape(solution, &full->tracks->relief, &full->bath, alpha);
}

bool spn_solve_full(const SpnProblem *problem, const SpnBath *bath, SpnSolution *solution)
{
    const SpnMachine *machine = &problem->machine;
    SpnFullTracks *tracks = spn_theory_cache_tracks(problem->cache, machine, problem->cancel);
    if (!tracks)
        return false;
    Full *full = solution->model = g_new(Full, 1);
    *full = (Full){tracks, *bath};
    solution->free_model = free_full;
    solution->landscape = landscape;

    SpnTheoryPoint plateau_end = add_symmetric(full, solution);
    add_specialised(full, &plateau_end, solution);
    spn_solution_find_transitions(solution);
    if (machine->weights == SPN_BINARY && machine->hidden_units > SPN_MAX_COUNTED_K) {
        solution->info.title =
            bath->high_t ? "high-temperature limit, large K" : "annealed approximation, large K";
        if (solution->info.valid)
            solution->info.caveat = "Above K = 255 the binary weights are counted with a large-K "
                                    "formula, which can put the plateau 0.003 too low.";
    }
    return true;
}
