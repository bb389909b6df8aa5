/* A table of outside data as it stands in its file: titles, a header, and rows of numbers. */
#pragma once

#include "core/io/csv/cells_read.h"
#include "core/io/csv/data_names.h"

typedef struct {
    char *file;  /* for messages */
    char *label; /* the file's name, without folder and ending */
    SpnTableRows *rows;
    guint first; /* the row of the first point */
    int width;
    GStrv names;     /* one for each column; all empty without a header */
    bool has_header; /* that fits the rows */
    bool misaligned; /* there is a header with fewer names than the rows have cells */
    SpnColumnMeaning meanings[SPN_MAX_TABLE_COLUMNS];
} SpnDataTable;

/* An error names the file, the line and the cause. */
SpnDataTable *spn_data_table_read(GBytes *text, const char *path, GError **error);
SpnDataTable *spn_data_table_open(const char *path, GError **error);
void spn_data_table_free(SpnDataTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnDataTable, spn_data_table_free)

/* "column 2", or with a name "column 2 (eps_g)". `column` counts from 0. */
char *spn_data_table_describe(const SpnDataTable *table, int column);

/* "1 (alpha), 2 (eps_g), 3", but for those in `taken`, which has `count` members. */
char *spn_data_table_list(const SpnDataTable *table, const int *taken, int count);
