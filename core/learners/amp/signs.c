#include "core/learners/amp/signs.h"

#include <math.h>

enum { ROWS_AT_ONCE = 4096 };

bool spn_signs_multiply(SpnSigns signs, const float *values, float *sums, const SpnCancel *cancel)
{
    const SpnKernel *kernel = spn_kernel_choose(signs.rows);
    double size = 0;
    for (int c = 0; c < signs.columns; c++)
        size += fabsf(values[c]);
    const double scale = size > 0 ? 0x1p30 / size : 1;

    for (int row = 0; row < signs.rows; row += ROWS_AT_ONCE) {
        SpnSigns tile = {.stride = signs.stride, .rows = MIN(ROWS_AT_ONCE, signs.rows - row)};
        _Alignas(SpnBlock) int32_t totals[ROWS_AT_ONCE] = {0};
        for (int first = 0; first < signs.columns; first += SPN_MAX_FACTORS) {
            if (spn_cancelled(cancel))
                return false;
            tile.words = signs.words + row * signs.stride + first / 64;
            tile.columns = MIN(SPN_MAX_FACTORS, signs.columns - first);
            int32_t factors[SPN_MAX_FACTORS] = {0};
            for (int c = 0; c < tile.columns; c++)
                factors[c] = (int32_t)lrint(scale * values[first + c]);
            kernel->add_products(tile, factors, totals);
        }
        for (int r = 0; r < tile.rows; r++)
            sums[row + r] = (float)(totals[r] * (1 / scale));
    }
    return true;
}
