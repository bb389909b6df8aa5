/* Outside data: points from another program or a paper, drawn beside the curves. */
#pragma once

#include "core/session/display.h"
#include "core/sim/quantities.h"

enum { SPN_MAX_DATA_SETS = 8, SPN_MAX_DATA_POINTS = 20000, SPN_MAX_DATA_BYTES = 10000000 };

/* NAN is absent. Only a learning curve has the last four. */
typedef struct {
    double x, y, error;
    double eps_t, eps_t_error, overlap, overlap_error;
} SpnDataPoint;

enum { SPN_DATA_COLUMNS = sizeof(SpnDataPoint) / sizeof(double) };
extern const SpnQuantityRow spn_data_columns[SPN_DATA_COLUMNS];

#define SPN_NO_VIEW SPN_VIEW_COUNT

typedef struct {
    char *label;
    bool hidden;
    SpnView view; /* whose quantities x and y are; SPN_NO_VIEW until a session takes it */
    const SpnSweptAxis *axis; /* what x is, in a view along the swept axis; else NULL */
    bool learning_curve;      /* y is eps_g, and the points also have eps_t or R for those views */
    bool guess;               /* drawn by hand, and shown as a line */
    GArray *points;           /* SpnDataPoint, shared between copies */
} SpnData;

SpnData *spn_data_new(const char *label);
SpnData *spn_data_copy(const SpnData *data);
bool spn_data_same_points(const SpnData *a, const SpnData *b);
void spn_data_free(SpnData *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnData, spn_data_free)
