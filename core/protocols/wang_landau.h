/* The free energy of one sample with binary weights against the Hamming distance d from the
 * teacher,
 *
 *     F(d) = -ln sum over the students at distance d of exp(-E/T),
 *
 * by the flat-histogram method of Wang and Landau (Phys. Rev. Lett. 86, 2050, 2001). It is a
 * property of the Gibbs distribution, and so the same for every learner with a temperature. */
#pragma once

#include "core/sim/examples.h"
#include "core/sim/probe.h"

enum {
    SPN_MAX_LANDSCAPE_WEIGHTS = 2048,
    SPN_MAX_LANDSCAPE_BINS = 200000, /* over all runs and steps */
    SPN_ENOUGH_PASSAGES = 3,         /* from one end to the other, for a walk to have converged */
};

/* The bins run from d = 0, the teacher, to beyond the poor state. R is 1 - 2 d/weights. */
int spn_wang_landau_bins(const SpnMachine *machine);

/* ln of the number of students that are the teacher, with its units flipped or in another order. */
double spn_teacher_log_copies(const SpnMachine *machine);

/* The training's `landscape` receives F for each bin, and then each bin's eps_t, or NAN if it was
 * not visited. The measurement has the R and eps_t of the equilibrium. Returns false if cancelled.
 */
bool spn_wang_landau(const SpnExamples *examples, const SpnTraining *training,
                     const SpnCancel *cancel, SpnMeasurement *measurement);
