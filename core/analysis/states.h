/* What is read off the states of a theory, and which of them a student is in. */
#pragma once

#include "core/session/solution_cache.h"
#include "core/sim/quantities.h"
#include "core/theory/phases.h"

/* The states at `alpha` in which a student can rest. Returns their number. */
int spn_read_minima(const SpnSolution *solution, double alpha, SpnState minima[SPN_MAX_STATES]);

/* The minimum nearest to a student of this machine with this eps_g; -1 if none is near. */
int spn_nearest_minimum(const SpnState *minima, int count, const SpnMachine *machine, double eps_g);

/* Whether the machine is large enough to be compared with the theory of infinite N. */
bool spn_theory_describes(const SpnMachine *machine);

/* Whether the machine has a first-order transition, without which a gap in a loop is mere lag. */
bool spn_curve_has_jump(const SpnSolvedCurve *curve);

/* Whether the state has most of the teacher's rule. */
bool spn_state_is_learned(const SpnState *state);

/* NAN for a quantity that the theories do not give. */
double spn_state_get(const SpnState *state, SpnQuantity quantity);

/* The limit of alpha x eps_g, if the curve has come within a tenth of it at `alpha`; else NAN. */
double spn_tail_coefficient(const SpnSolution *solution, double alpha);

/* The regions of a phase diagram, by rising alpha. A machine has only some of them. */
typedef enum {
    SPN_POOR,
    SPN_GOOD_METASTABLE,
    SPN_POOR_METASTABLE,
    SPN_GOOD,
    SPN_REGION_COUNT
} SpnRegion;

/* Their edges at one temperature, up to alpha = `right`. One that is absent has no width. */
void spn_region_edges(const SpnPhaseRow *row, double right, double edges[SPN_REGION_COUNT + 1]);

/* The row at any temperature, interpolated. */
SpnPhaseRow spn_phase_row_at(const SpnPhases *phases, double temperature);
