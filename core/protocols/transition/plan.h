/* The experiment that measures alpha_c of a machine, with a method and a budget to suit it. */
#pragma once

#include "core/experiment/experiment.h"
#include "core/session/session.h"

/* A step of a thermodynamic integration counts if each weight has flipped so often on average. With
 * fewer flips, eps_t was seen to stay above its equilibrium. */
enum { SPN_ENOUGH_FLIPS = 6 };

/* The steps that count must reach this share of alpha_c. */
#define SPN_LEAST_INTEGRATED_SHARE 0.4

/* Plans a landscape or, where its walks would not converge in good time and `must_walk` is false, a
 * way up from alpha = 0. `sweeps` is the user's choice, or 0. Without one, a machine that would
 * freeze too early is refused. */
bool spn_experiment_plan_measurement(SpnExperiment *experiment, bool must_walk, int sweeps,
                                     GError **error);

/* The same, without solving any theory: `critical` is the caller's estimate of alpha_c. */
bool spn_plan_measurement_near(SpnExperiment *experiment, double critical, bool must_walk,
                               int sweeps, GError **error);

/* Moves each finished landscape that lies too far from its own result there, and drops its runs.
 * Returns whether any has moved. Do so at most SPN_MAX_RECENTRINGS times. */
enum { SPN_MAX_RECENTRINGS = 2 };
bool spn_measurement_recentre(SpnSession *session);
