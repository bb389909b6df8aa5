/* Choosing the columns of a table of outside data, and reading its points from them. */
#pragma once

#include "core/io/csv/data_table.h"
#include "core/session/points.h"

enum { SPN_NO_COLUMN = -1 };

typedef struct {
    int at[SPN_DATA_COLUMNS]; /* from 0, in the order of an SpnDataPoint; or SPN_NO_COLUMN */
    SpnView view;             /* SPN_NO_VIEW if their names do not tell */
    const SpnSweptAxis *axis; /* likewise NULL */
    bool inverse;             /* x is N, and is drawn as 1/N */
} SpnColumns;

/* `error` may be SPN_NO_COLUMN. */
SpnColumns spn_columns_at(const SpnDataTable *table, int x, int y, int error);

/* Those that the header plainly names, or those of a bare table of two or three. Any other table is
 * refused with a list of its columns. */
bool spn_columns_find(const SpnDataTable *table, SpnColumns *columns, GError **error);

/* From "X,Y" or "X,Y,ERROR", each a name or a number from 1. */
bool spn_columns_parse(const SpnDataTable *table, const char *text, SpnColumns *columns,
                       GError **error);

/* "x from column 1 (alpha), y from column 2 (eps_g), no error bars". */
char *spn_columns_describe(const SpnDataTable *table, const SpnColumns *columns);

/* Labelled with the file's name. An error names the line and the cause. `warnings` receives a
 * sentence on rows that were skipped, and on other things that the figure would not show. */
SpnData *spn_data_from_table(const SpnDataTable *table, const SpnColumns *columns,
                             GPtrArray *warnings, GError **error);
