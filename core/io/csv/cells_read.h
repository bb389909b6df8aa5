/* The rows of a table as people save it, with the separator that makes numbers of them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { SPN_MAX_TABLE_COLUMNS = 256, SPN_MAX_LINE_BYTES = 65536 };

typedef struct {
    int line;           /* where it begins, from 1 */
    int count;          /* of cells, without the empty ones at the end */
    const char **cells; /* valid UTF-8 */
    bool after_gap;     /* a comment or an empty line precedes it */
    const char *remark; /* the last comment before it, without its sign; or NULL */
} SpnRow;

typedef struct {
    GArray *rows; /* SpnRow, for each row that is neither empty nor a comment */
    GStringChunk *texts;
    char separator; /* a space stands for any run of blanks */
    bool cut;       /* there were more rows than were asked for */
} SpnTableRows;

/* Stops reading after `most` rows. */
SpnTableRows *spn_rows_read(GBytes *text, guint most, GError **error);
void spn_rows_free(SpnTableRows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnTableRows, spn_rows_free)

static inline const SpnRow *spn_rows_at(const SpnTableRows *rows, guint index)
{
    return &g_array_index(rows->rows, SpnRow, index);
}

/* Empty where the row has no such cell. */
static inline const char *spn_row_cell(const SpnRow *row, int column)
{
    return column >= 0 && column < row->count ? row->cells[column] : "";
}

/* With a decimal point or comma, either kind of minus, and the exponent E or Fortran's D. */
bool spn_cell_number(const char *cell, double *value);

/* Whether it is one of the usual signs for no value, such as nan, NA or #N/A. */
bool spn_cell_is_missing(const char *cell);
