/* The fully connected landscape at finite K: the lowest free energy at each R. The grid gives it
 * at a few dozen R, the states are put in exactly, and a monotonic spline joins them. */
#include "core/theory/full/annealed/free_energy_grid.h"

#include "core/theory/solver/solver.h"

#include <gsl/gsl_spline.h>
#include <math.h>

enum { POINTS_PER_GAP = 6 };

/* A row nearer to a state than this share of the way to the next row is left out. */
static const double CROWDED = 0.2;
static const double LEAST_GAP = 0.005; /* in place: a narrower one is drawn straight */

typedef struct {
    double overlap;
    double place;  /* R = sin^2(place), in which both ends of the landscape are gentler */
    double height; /* beta f */
    double slope;  /* of that, against alpha */
} Knot;

static Knot *knot_at(const GArray *knots, guint index)
{
    return &g_array_index(knots, Knot, index);
}

static Knot *last_knot(const GArray *knots)
{
    return knot_at(knots, knots->len - 1);
}

static void append_knot(GArray *knots, const SpnTheoryPoint *point, double alpha)
{
    double overlap = point->overlap;
    Knot knot = {overlap, atan2(sqrt(overlap), sqrt(1 - overlap)), -spn_point_log_z(point, alpha),
                 -point->energetic_term};
    if (knots->len == 0 || knot.place > last_knot(knots)->place)
        g_array_append_val(knots, knot);
    else if (knot.overlap == 1) /* of the points that round to R = 1, the last is the teacher */
        *last_knot(knots) = knot;
}

/* R = 0, the rows of the grid, and then the stationary points up to the teacher. */
static GArray *sample_grid(const SpnSolution *solution, const SpnFreeEnergyGrid *grid,
                           const SpnAnnealedTerm *term, double alpha)
{
    GArray *knots = g_array_new(FALSE, FALSE, sizeof(Knot));
    const SpnSolvedBranch *symmetric = solution->branches->pdata[0];
    append_knot(knots, spn_points_at(symmetric->points, 0), alpha);
    for (int row = 0; row < grid->rows; row++) {
        SpnTheoryPoint point = spn_free_energy_grid_point(grid, row, term, alpha);
        append_knot(knots, &point, alpha);
    }
    for (guint i = 0; i < solution->path->len; i++)
        append_knot(knots, spn_points_at(solution->path, i), alpha);
    return knots;
}

/* By rising R, after R = 0. */
static GArray *list_states(const SpnSolution *solution, const Knot *origin, double alpha)
{
    GArray *states = g_array_new(FALSE, FALSE, sizeof(Knot));
    g_array_append_vals(states, origin, 1);
    for (guint i = 0; i < solution->branches->len; i++) {
        if (!spn_branch_covers(solution->branches->pdata[i], alpha))
            continue;
        SpnTheoryPoint point = spn_branch_point(solution->branches->pdata[i], alpha, false);
        append_knot(states, &point, alpha);
    }
    return states;
}

/* Appends the sampled knots between the last knot and the state `to`, and then that state. Where
 * the slope is slighter than the grid's error a knot can be out of order, and is left out. */
static void append_slope(GArray *knots, const GArray *sampled, const Knot *to)
{
    const Knot from = *last_knot(knots);
    for (guint i = 1; i < sampled->len; i++) {
        Knot knot = *knot_at(sampled, i);
        double room = CROWDED * (knot.place - knot_at(sampled, i - 1)->place);
        if (knot.place < from.place + room || knot.place > to->place - room)
            continue;
        if ((knot.height > last_knot(knots)->height) == (to->height > knot.height))
            g_array_append_val(knots, knot);
    }
    g_array_append_vals(knots, to, 1);
}

/* Beyond the last minimum, the rise to R = 1. */
static void append_rise(GArray *knots, const GArray *sampled)
{
    for (guint i = 0; i < sampled->len; i++) {
        const Knot *knot = knot_at(sampled, i);
        if (knot->place > last_knot(knots)->place && knot->height > last_knot(knots)->height)
            g_array_append_vals(knots, knot, 1);
    }
}

/* Steffen's spline has no extremum but at a knot. */
static gsl_spline *fit(const GArray *knots)
{
    g_autofree double *places = g_new(double, knots->len), *heights = g_new(double, knots->len);
    for (guint i = 0; i < knots->len; i++) {
        places[i] = knot_at(knots, i)->place;
        heights[i] = knot_at(knots, i)->height;
    }
    gsl_spline *spline =
        gsl_spline_alloc(knots->len > 2 ? gsl_interp_steffen : gsl_interp_linear, knots->len);
    gsl_spline_init(spline, places, heights, knots->len);
    return spline;
}

static void append_point(GArray *landscape, Knot knot, double alpha)
{
    SpnLandscapePoint point = {knot.overlap, knot.height - alpha * knot.slope, knot.slope, NAN};
    g_array_append_val(landscape, point);
}

static GArray *smooth(const GArray *knots, double alpha)
{
    GArray *landscape = g_array_new(FALSE, FALSE, sizeof(SpnLandscapePoint));
    gsl_spline *spline = fit(knots);
    for (const Knot *knot = knot_at(knots, 0); knot < last_knot(knots); knot++) {
        double gap = knot[1].place - knot->place;
        append_point(landscape, *knot, alpha);
        for (int i = 1; i < POINTS_PER_GAP && gap > LEAST_GAP; i++) {
            double share = (double)i / POINTS_PER_GAP, place = knot->place + share * gap;
            Knot between = {pow(sin(place), 2), place, gsl_spline_eval(spline, place, NULL),
                            knot->slope + share * (knot[1].slope - knot->slope)};
            append_point(landscape, between, alpha);
        }
    }
    append_point(landscape, *last_knot(knots), alpha);
    gsl_spline_free(spline);
    return landscape;
}

GArray *spn_full_landscape(const SpnSolution *solution, const SpnFreeEnergyGrid *grid,
                           const SpnAnnealedTerm *term, double alpha)
{
    g_autoptr(GArray) sampled = sample_grid(solution, grid, term, alpha);
    g_autoptr(GArray) states = list_states(solution, knot_at(sampled, 0), alpha);
    g_autoptr(GArray) knots = g_array_new(FALSE, FALSE, sizeof(Knot));
    g_array_append_vals(knots, knot_at(states, 0), 1);
    for (guint i = 1; i < states->len; i++)
        append_slope(knots, sampled, knot_at(states, i));
    append_rise(knots, sampled);
    return smooth(knots, alpha);
}
