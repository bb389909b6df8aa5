/* The overlaps R = w.t/(|w| |t|) of the student's hidden units w with the teacher's t. */
#pragma once

#include "core/base/cancel.h"
#include "core/model/machine.h"

/* K for tree and parity, whose units meet only their own teacher unit; else K x K. */
int spn_overlaps_count(const SpnMachine *machine);

/* The cosines of student unit k and teacher unit l, at [k] or [k x K + l]. Fully connected student
 * units come in the order of the best one-to-one matching. Returns false if cancelled. */
bool spn_overlaps_compute(const SpnMachine *machine, const int32_t *student, const int32_t *teacher,
                          double *overlaps, const SpnCancel *cancel);

/* The mean cosine of a student unit and its own teacher unit. */
double spn_overlaps_signed_mean(const SpnMachine *machine, const double *overlaps);

/* R: the same, but of absolute values for parity, where two flipped units cancel. */
double spn_overlaps_mean(const SpnMachine *machine, const double *overlaps);

/* q: the mean cosine of the units of two students, from their spn_overlaps_compute. It is the
 * largest over the changes that leave a student's rule alone: permutations of fully connected
 * units, and sign flips of an even number of parity units. */
double spn_overlaps_between_students(const SpnMachine *machine, const double *overlaps);

/* The hidden units whose own term of that mean is above `least`. */
int spn_overlaps_count_above(const SpnMachine *machine, const double *overlaps, double least);
