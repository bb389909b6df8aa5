/* The range of alpha that shows what a machine does. */
#pragma once

#include "core/experiment/experiment.h"

/* The T of the theory that frames the experiment: the middle of a range. */
double spn_frame_temperature(const SpnExperiment *experiment);

/* The question whose answer frames the experiment. Where no theory covers its task or its learner,
 * that is the equilibrium with a perfect teacher and random examples. */
SpnTheoryQuery spn_frame_query(const SpnExperiment *experiment);

/* Whether an automatic alpha is one value: for a loop in T, an escape or a landscape. */
bool spn_frame_is_single(const SpnExperiment *experiment);

/* Round values that frame the transitions of that theory or, if it has no jump, the fall of eps_g.
 * A single value is alpha_c; for an escape, where the barrier has become low enough to cross. */
SpnRange spn_frame_range(const SpnExperiment *experiment, const SpnSolution *solution);

/* Solves for an automatic range, and leaves any other alone. Runs are framed by the best theory, so
 * that drawing another changes no number. */
bool spn_experiment_frame(SpnExperiment *experiment, GError **error);

/* A round alpha within 1% of this one. */
double spn_round_alpha(double alpha);
