/* Sums of real numbers under the signs of the inputs. */
#pragma once

#include "core/base/cancel.h"
#include "core/sim/kernels/kernel.h"

/* sums[r] = the sum over c of sign(r, c) x values[c]. Each value is rounded to 2^-30 of the sum of
 * their sizes, so that the order of the terms does not matter. Returns false if cancelled. */
bool spn_signs_multiply(SpnSigns signs, const float *values, float *sums, const SpnCancel *cancel);
