/* The numbers of a session file: lists that stand for columns, and the runs made of them. */
#pragma once

#include "core/session/session.h"

#include <jansson.h>

/* The length of the first column, which all the others must share. */
bool spn_json_read_row_count(json_t *object, const char *key, int most, int *count, GError **error);

/* `rows` has room for `count` records of doubles, `stride` apart, which start with these columns.
 */
bool spn_json_read_columns(json_t *object, const SpnQuantityRow *columns, int width, double *rows,
                           size_t stride, int count, GError **error);

/* Fills in the curve's empty results from its list "runs", as spn_json_parse left it in `text`. */
bool spn_json_read_runs(json_t *runs, GBytes *text, SpnCurve *curve, GError **error);
