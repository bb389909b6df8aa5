#include "core/sim/kernels/variant.h"

const SpnKernel VARIANT(kernel) = {
    .name = G_STRINGIFY(SPN_VARIANT),
    .step = VECTOR_BYTES > sizeof(SpnBlock) ? 2 : 1,
    .add_terms = VARIANT(add_terms),
    .add_products = VARIANT(add_products),
    .add_unit = VARIANT(add_unit),
    .count_differences = VARIANT(count_differences),
    .draw_blocks = VARIANT(draw_blocks),
    .draw_moves = VARIANT(draw_moves),
    .open_visit = VARIANT(open_visit),
    .try_moves = VARIANT(try_moves),
    .flip_costs = VARIANT(flip_costs),
    .read_pivotal = VARIANT(read_pivotal),
    .close_visit = VARIANT(close_visit),
    .perceptron_steps = VARIANT(perceptron_steps),
    .soft_wall_gradient = VARIANT(soft_wall_gradient),
};
