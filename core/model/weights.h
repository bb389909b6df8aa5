/* The weights of a machine, as odd integers at [unit x fan-in + input].
 *
 * Binary weights are +-1. A unit's output depends only on the direction of its weights, so
 * spherical ones are the points of a fine lattice inside a ball, whose directions are uniform.
 * Fields are then exact: they never drift, and no sum depends on the order of its terms. */
#pragma once

#include "core/base/cancel.h"
#include "core/model/machine.h"
#include "core/model/random.h"

/* Every field h of a unit has |h| < 2^depth. */
int spn_weights_field_depth(const SpnMachine *machine);

/* The size of a typical weight: a unit's weights have |w|^2 <= fan-in x scale^2. */
int32_t spn_weights_scale(const SpnMachine *machine);

int64_t spn_weights_dot(const int32_t *a, const int32_t *b, int count);

/* The spherical weights of one unit that point along `direction`. */
void spn_weights_from_direction(const SpnMachine *machine, const float *direction, int32_t *unit);

/* Uniform over all weights. Returns false if cancelled. */
bool spn_weights_draw(const SpnMachine *machine, SpnStream *stream, int32_t *weights,
                      const SpnCancel *cancel);
