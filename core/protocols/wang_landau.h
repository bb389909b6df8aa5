/* The free energy of one sample with binary weights against d, the number of its wrong weights,
 * by a walk after Wang and Landau. A bias on each bin d falls while the student is there, until it
 * cancels the free energy and all bins are visited alike. */
#pragma once

#include "core/sim/examples.h"
#include "core/sim/probe.h"

enum { SPN_MAX_LANDSCAPE_WEIGHTS = 2048, SPN_ENOUGH_PASSAGES = 3 };

/* They run from d = 0, the teacher, to beyond the poor state. R is 1 - 2 d/weights. */
int spn_wang_landau_bins(const SpnMachine *machine);

/* ln of the number of students that are the teacher, with its units flipped or in another order. */
double spn_teacher_log_copies(const SpnMachine *machine);

/* The length of a first walk: `sweeps`, or more if the machine needs it. */
double spn_wang_landau_sweeps(const SpnMachine *machine, int sweeps);

/* Fills `free_energy` with F = -ln Z for each bin, and then with each bin's eps_t, or NAN if it was
 * not visited. A walk with too few passages is repeated at 4 and at 16 times the length. Uses
 * `weights` as the student. The measurement has the R and eps_t of the equilibrium. Returns false
 * if cancelled. */
bool spn_wang_landau(const SpnExamples *examples, int32_t *weights, const SpnTraining *training,
                     int draw, float *free_energy, SpnMeasurement *measurement,
                     const SpnCancel *cancel);
