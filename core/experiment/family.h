/* Curves that differ in one parameter. A family is read off the curves and never stored, so it
 * holds however they came together: from a list, from several files, or kept one by one. */
#pragma once

#include "core/experiment/experiment.h"

/* Whether `other` has the physics, the size and the training of `head`, but for the parameter that
 * is named `varied`. */
bool spn_family_has(const SpnExperiment *head, const char *varied, const SpnExperiment *other);

/* For finite-size scaling, where the sweeps may grow with N: the step at which `other` measures
 * what `head` does at `step`, by the same method. -1 if it has none. */
int spn_family_step(const SpnExperiment *head, int step, const SpnExperiment *other);

/* Replaces each SpnExperiment by one for each value of a list with commas, up to `most` in all. */
bool spn_family_expand(GArray *experiments, const SpnParameter *varied, const char *list,
                       guint most, GError **error);
