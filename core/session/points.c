#include "core/session/points.h"

#include <string.h>

#define ANY .min = -1e300, .max = 1e300

const SpnQuantityRow spn_data_columns[] = {
    {"x", SPN_REQUIRED, ANY},     {"y", SPN_REQUIRED, ANY},         {"error", SPN_OPTIONAL, ANY},
    {"eps_t", SPN_OPTIONAL, ANY}, {"eps_t_err", SPN_OPTIONAL, ANY}, {"R", SPN_OPTIONAL, ANY},
    {"R_err", SPN_OPTIONAL, ANY},
};

SpnData *spn_data_new(const char *label)
{
    const SpnData data = {g_utf8_make_valid(label, -1), .view = SPN_NO_VIEW,
                          .points = g_array_new(FALSE, FALSE, sizeof(SpnDataPoint))};
    return g_memdup2(&data, sizeof data);
}

SpnData *spn_data_copy(const SpnData *data)
{
    SpnData *copy = g_memdup2(data, sizeof *data);
    copy->label = g_strdup(data->label);
    g_array_ref(copy->points);
    return copy;
}

bool spn_data_same_points(const SpnData *a, const SpnData *b)
{
    return a->points->len == b->points->len &&
           (a->points->len == 0 ||
            memcmp(a->points->data, b->points->data, a->points->len * sizeof(SpnDataPoint)) == 0);
}

void spn_data_free(SpnData *data)
{
    g_free(data->label);
    g_array_unref(data->points);
    g_free(data);
}
