/* The points in some columns of a table. */
#pragma once

#include "core/io/csv/data_columns.h"

/* Labelled with the file's name. An error names the line and the cause. `warnings` receives a
 * sentence on rows that were skipped, and on other things that the figure would not show. */
SpnData *spn_data_from_table(const SpnDataTable *table, const SpnColumns *columns,
                             GPtrArray *warnings, GError **error);
