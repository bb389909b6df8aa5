/* The range of alpha that shows what a machine does. */
#pragma once

#include "core/experiment/experiment.h"

/* The experiment's T, or the geometric middle of its range of T. */
double spn_middle_temperature(const SpnExperiment *experiment);

/* The theory from which the range is chosen. Where no theory covers its task or its learner,
 * that is the equilibrium with a perfect teacher and random examples. */
SpnTheoryQuery spn_automatic_range_query(const SpnExperiment *experiment);

/* Whether an automatic alpha is one value: for a loop in T, an escape or a landscape. */
bool spn_takes_single_alpha(const SpnExperiment *experiment);

/* Round values that span the transitions of that theory or, if it has no jump, the fall of eps_g.
 * A single value is alpha_c; for an escape, where the barrier has become low enough to cross. */
SpnRange spn_automatic_range(const SpnExperiment *experiment, const SpnSolution *solution);

/* Gives an automatic range and automatic sweeps their numbers. Runs take theirs from the best
 * theory, so that drawing another changes no number. */
bool spn_experiment_resolve(SpnExperiment *experiment, GError **error);

/* A round alpha within 1% of this one. */
double spn_round_alpha(double alpha);
