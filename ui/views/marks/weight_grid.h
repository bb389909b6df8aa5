/* The weights of a machine as a square of pixels, in a diagram. */
#pragma once

#include "core/model/machine.h"
#include "ui/plot/figure.h"
#include "ui/plot/geometry.h"

typedef enum { SPN_OF_TEACHER, SPN_OF_STUDENT, SPN_OF_INPUT } SpnGridSubject;

typedef struct {
    const SpnMachine *machine;
    const float *codes; /* as by spn_snapshot_take */
    int shown;
} SpnSnapshot;

/* Whether each unit is an upright band of the square. */
bool spn_grid_has_bands(const SpnMachine *machine);

/* A gauge transformation flips the same signs in teacher, student and input, so that the teacher's
 * weights form a picture. It changes no output. Returns the box that the pixels fill. */
SpnBox spn_grid_draw(SpnFigure *figure, const SpnSnapshot *snapshot, SpnGridSubject subject,
                     SpnPoint centre, double side);
