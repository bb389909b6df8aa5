/* Langevin dynamics on soft walls that harden: the way to equilibrium for a cold spherical student.
 *
 * The energy counts wrong examples, so it is flat but for a step at the plane of each example.
 * Metropolis has to find those planes by diffusion, and at low T it cannot cross them. Here each
 * step is smoothed into a wall of width sigma (core/sim/kernels/soft_walls.c), which exerts a
 * force, and sigma then shrinks towards 0.
 *
 * It sees the examples, their labels and T, and neither the teacher nor a theory. It is not an
 * exact sampler, and its steps are not physical time, so it only prepares the Metropolis chain. */
#pragma once

#include "core/sim/examples.h"
#include "core/sim/probe.h"

typedef struct SpnLangevin SpnLangevin;

bool spn_langevin_takes(const SpnMachine *machine);

/* 0 for a machine that it does not take. */
double spn_langevin_memory(const SpnMachine *machine, int capacity);

/* Borrows the examples. */
SpnLangevin *spn_langevin_new(const SpnExamples *examples, int capacity);
void spn_langevin_free(SpnLangevin *langevin);

/* Roughly how far a field w.x/|w| fluctuates in equilibrium; at most 1. */
double spn_langevin_spread(const SpnMachine *machine, const SpnTraining *training);

/* Moves the weights by `steps` steps, on walls that start at `first_width`, and reports them to the
 * probe. Returns false if cancelled. */
bool spn_langevin_run(SpnLangevin *langevin, int32_t *weights, const SpnTraining *training,
                      int steps, double first_width, SpnProbe *probe);

/* The same for a copy of the student. Its noise is another stream, so the student's later steps are
 * what they would have been without it. */
bool spn_langevin_run_copy(SpnLangevin *langevin, int32_t *copy, const SpnTraining *training,
                           int steps, double first_width, const SpnCancel *cancel);
