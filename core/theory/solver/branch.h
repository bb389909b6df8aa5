/* An arc: a part of a curve along which alpha only rises, so it has one state at each alpha. */
#pragma once

#include "core/theory/solution.h"
#include "core/theory/solver/curve.h"

typedef struct {
    SpnBranch branch;
    bool minimum;         /* of the free energy; else unstable */
    SpnTheoryCurve curve; /* none for a flat arc, whose order parameters do not move with alpha */
    GArray *points;       /* of SpnTheoryPoint, by rising alpha */
    bool endless;         /* it goes on past its last point, which is then past SPN_MAX_ALPHA */
    double stable_from, stable_to; /* it is the lowest minimum for from <= alpha < to */
    bool has_bayes, has_training_error;
    bool starts_valid;
    GArray *flips; /* the alphas, rising, at which validity changes */
} SpnArc;

/* A quantity whose zeros along an arc are sought. */
typedef double (*SpnMeasure)(const SpnTheoryPoint *point, const void *data);

/* Appends an arc without points, which is valid and never stable. */
SpnArc *spn_arcs_add(GPtrArray *arcs, SpnBranch branch, bool minimum);

/* Appends to `arcs` a flat arc with the order parameters of `point`. `to` may be INFINITY. */
SpnArc *spn_arcs_add_flat(GPtrArray *arcs, SpnBranch branch, bool minimum,
                          const SpnTheoryPoint *point, double from, double to);

/* Cuts the traced `points` at each turn of alpha and appends the arcs: minima of `branch` where
 * alpha rises with t, and barriers where it falls. The curve ends at a first or last point whose t
 * is NAN; any other end that heads for large alpha is continued in powers of 1/alpha. */
void spn_arcs_add_curve(GPtrArray *arcs, SpnBranch branch, const SpnTheoryCurve *curve,
                        const GArray *points);

void spn_arc_free(gpointer arc);

double spn_arc_start(const SpnArc *arc);
double spn_arc_end(const SpnArc *arc);
bool spn_arc_covers(const SpnArc *arc, double alpha);

/* The point at `alpha`, or at the nearer end: solved if `exact`, else interpolated. */
SpnTheoryPoint spn_arc_point(const SpnArc *arc, double alpha, bool exact);

/* The next alpha at which `measure` changes sign, from the point `*index` on, or NAN. Moves
 * `*index` past it. */
double spn_arc_next_zero(const SpnArc *arc, SpnMeasure measure, const void *data, guint *index);

bool spn_arc_is_valid(const SpnArc *arc, double alpha);

/* Marks the states with from < alpha <= to as not valid. The ends may be infinite. */
void spn_arc_invalidate(SpnArc *arc, double from, double to);

/* `point` as a state, with the stability and validity that the arc has at `alpha`. */
SpnState spn_arc_state(const SpnArc *arc, const SpnTheoryPoint *point, double alpha);
