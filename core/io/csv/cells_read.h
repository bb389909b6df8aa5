/* The rows of a table as people save it, with the separator that makes numbers of them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int line;    /* from 1 */
    GStrv cells; /* without the empty ones at the end */
} SpnRow;

/* SpnRow for each line that is neither empty nor a comment. */
GArray *spn_rows_read(GBytes *text, GError **error);

/* With a decimal point or comma, and either kind of minus. */
bool spn_cell_number(const char *cell, double *value);
