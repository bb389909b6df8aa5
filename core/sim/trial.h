/* A proposal that has been through the Metropolis acceptance test. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int weight; /* its index among all the student's weights */
    int32_t from, to;
    int32_t threshold; /* the Metropolis threshold: the largest dE that would be accepted */
    bool accepted;
    int energy; /* afterwards */
} SpnTrial;

typedef void SpnTrialObserver(const SpnTrial *trial, void *data);
