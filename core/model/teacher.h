/* The teacher of a run. */
#pragma once

#include "core/model/weights.h"

/* Random weights. The units of a fully connected teacher are orthogonal, as the theory assumes, or
 * as nearly so as binary weights and the number of inputs allow. Returns false if cancelled. */
bool spn_teacher_draw(const SpnMachine *machine, SpnKey key, int32_t *weights,
                      const SpnCancel *cancel);
