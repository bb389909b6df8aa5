/* Measures a student against its teacher: the overlaps, and eps_g for inputs of +-1. */
#pragma once

#include "core/sim/network.h"

typedef struct SpnMeter SpnMeter;

double spn_meter_memory(const SpnMachine *machine);

/* Borrows both sets of weights. */
SpnMeter *spn_meter_new(const SpnMachine *machine, const SpnKernel *kernel, SpnKey key,
                        int32_t *student, int32_t *teacher);
void spn_meter_free(SpnMeter *meter);

/* How often to measure during some sweeps, so that it takes a few percent of their time. */
typedef struct {
    int samples;
    int test_blocks; /* of fresh inputs for each sample, where eps_g has to be counted */
} SpnMeterPlan;

SpnMeterPlan spn_meter_plan(const SpnMachine *machine, int examples, int sweeps);

/* These functions return false if cancelled. */
bool spn_meter_update_overlaps(SpnMeter *meter, const SpnCancel *cancel);

/* As of the last update, laid out as by spn_overlaps_compute. */
const double *spn_meter_overlaps(const SpnMeter *meter);

/* Needs the overlaps to be up to date. */
bool spn_meter_eps_g(SpnMeter *meter, int test_blocks, double *eps_g, const SpnCancel *cancel);
