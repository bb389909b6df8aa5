/* Outside data: points from another program or a paper, drawn beside the curves. */
#pragma once

#include "core/sim/quantities.h"

enum { SPN_MAX_DATA_SETS = 8, SPN_MAX_DATA_POINTS = 20000, SPN_MAX_DATA_BYTES = 10000000 };

/* NAN is absent. Only a table of our own has the last four. */
typedef struct {
    double x, y, error;
    double eps_t, eps_t_error, overlap, overlap_error;
} SpnDataPoint;

enum { SPN_DATA_COLUMNS = sizeof(SpnDataPoint) / sizeof(double) };
extern const SpnQuantityRow spn_data_columns[SPN_DATA_COLUMNS];

typedef struct {
    char *label;
    bool hidden;
    bool learning_curve; /* y is eps_g, so it belongs in the views along the swept axis alone */
    GArray *points;      /* SpnDataPoint, shared between copies */
} SpnData;

SpnData *spn_data_new(const char *label);
SpnData *spn_data_copy(const SpnData *data);
void spn_data_free(SpnData *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnData, spn_data_free)
