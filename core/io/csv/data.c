#include "core/io/csv/data.h"

#include "core/base/error.h"

#include <math.h>
#include <string.h>

/* The lines that have something in common. */
typedef struct {
    int count, first;
} Tally;

typedef struct {
    const SpnDataTable *table;
    const SpnColumns *columns;
    Tally points, commas;  /* decimal marks */
    Tally thousands;       /* those that might also separate thousands */
    const char *ambiguous; /* the first such cell */
    Tally skipped, unsure; /* rows without x or y, and without an error */
    Tally blocks;          /* where x starts afresh after a gap */
} Reading;

static void count_line(Tally *tally, const SpnRow *row)
{
    if (tally->count++ == 0)
        tally->first = row->line;
}

/* As 1,200 or 35,000, but not 0,125. Those who separate cells with semicolons also write 1.200. */
static bool may_group_thousands(const char *cell, char separator)
{
    cell += strcspn(cell, G_CSET_DIGITS ",.");
    const size_t digits = strspn(cell, G_CSET_DIGITS);
    return *cell != '0' && digits >= 1 && digits <= 3 &&
           (cell[digits] == ',' || (cell[digits] == '.' && separator == ';')) &&
           strspn(cell + digits + 1, G_CSET_DIGITS) == 3 && !cell[digits + 4];
}

static void note_marks(Reading *reading, const SpnRow *row, const char *cell)
{
    if (strchr(cell, '.'))
        count_line(&reading->points, row);
    if (strchr(cell, ','))
        count_line(&reading->commas, row);
    if (may_group_thousands(cell, reading->table->rows->separator)) {
        reading->ambiguous = reading->ambiguous ? reading->ambiguous : cell;
        count_line(&reading->thousands, row);
    }
}

static bool check_marks(const Reading *reading, GError **error)
{
    if (reading->points.count > 0 && reading->commas.count > 0)
        return spn_refuse(error,
                          "line %d: the numbers have both points and commas, so either may part "
                          "thousands; use one decimal mark",
                          MAX(reading->points.first, reading->commas.first));
    return reading->thousands.count == 0 ||
           reading->thousands.count < reading->commas.count + reading->points.count ||
           spn_refuse(error,
                      "line %d: '%s' is ambiguous, since its mark may part thousands or decimals; "
                      "write thousands with no mark, or decimals with one more digit",
                      reading->thousands.first, reading->ambiguous);
}

/* An unquoted decimal comma makes two cells of one number. */
static bool check_width(const SpnDataTable *table, const SpnRow *row, GError **error)
{
    int named = table->width;
    while (named > 0 && !*table->names[named - 1])
        named--;
    double value;
    return !table->has_header || table->rows->separator != ',' || row->count <= named ||
           !spn_cell_number(row->cells[row->count - 1], &value) ||
           strchr(row->cells[row->count - 1], '.') ||
           spn_refuse(error, "it has more numbers than the header has names; decimal commas need "
                             "another separator, such as ;");
}

static bool read_point(Reading *reading, const SpnRow *row, double values[SPN_DATA_COLUMNS],
                       GError **error)
{
    for (int i = 0; i < SPN_DATA_COLUMNS; i++) {
        const char *cell = spn_row_cell(row, reading->columns->at[i]);
        const bool is_error = i > 0 && i % 2 == 0;
        values[i] = NAN;
        if (!*cell || spn_cell_is_missing(cell))
            continue;
        const bool is_number = spn_cell_number(cell, &values[i]);
        if (is_number && fabs(values[i]) <= 1e150 && !(is_error && values[i] < 0)) {
            note_marks(reading, row, cell);
            continue;
        }
        g_autofree char *quoted = spn_error_quote(cell),
                        *column = spn_data_table_describe(reading->table, reading->columns->at[i]);
        return spn_refuse(error, "%s in %s %s", quoted, column,
                          !is_number                  ? "is not a number"
                          : values[i] < 0 && is_error ? "is negative, so it is no error bar"
                                                      : "is beyond the limit of 1e150");
    }
    /* Our own table gives the limit of large N in a row without N. */
    const char *size = spn_row_cell(row, reading->columns->at[0]);
    if (reading->columns->inverse)
        values[0] = !*size || g_ascii_strcasecmp(size, "inf") == 0 ? 0
                    : values[0] >= 1                               ? 1 / values[0]
                                                                   : NAN;
    return check_width(reading->table, row, error);
}

/* Tables that were joined end to end repeat their header. */
static bool repeats_header(const SpnDataTable *table, const SpnRow *row)
{
    for (int i = 0; i < table->width; i++)
        if (!g_str_equal(spn_row_cell(row, i), table->names[i]))
            return false;
    return true;
}

static void warn(const Reading *reading, GPtrArray *warnings)
{
    const Tally skipped = reading->skipped, unsure = reading->unsure, blocks = reading->blocks;
    if (skipped.count == 1)
        g_ptr_array_add(warnings,
                        g_strdup_printf("line %d lacks x or y, and is skipped", skipped.first));
    if (skipped.count > 1)
        g_ptr_array_add(warnings, g_strdup_printf("%d rows lack x or y, and are skipped; the first "
                                                  "is line %d",
                                                  skipped.count, skipped.first));
    if (unsure.count == 1)
        g_ptr_array_add(warnings, g_strdup_printf("line %d lacks an error, and has no error bar",
                                                  unsure.first));
    if (unsure.count > 1)
        g_ptr_array_add(warnings, g_strdup_printf("%d rows lack an error, and have no error bar; "
                                                  "the first is line %d",
                                                  unsure.count, unsure.first));
    if (blocks.count > 0)
        g_ptr_array_add(warnings, g_strdup_printf("x starts afresh at line %d, but the %d blocks "
                                                  "are drawn as one set; give each its own file",
                                                  blocks.first, blocks.count + 1));
}

static bool read_points(Reading *reading, GArray *points, GError **error)
{
    const SpnDataTable *table = reading->table;
    double last = NAN, step = NAN;
    bool gap = false;
    for (guint i = table->first; i < table->rows->rows->len; i++) {
        const SpnRow *row = spn_rows_at(table->rows, i);
        double values[SPN_DATA_COLUMNS] = {0};
        gap |= row->after_gap || repeats_header(table, row);
        if (repeats_header(table, row))
            continue;
        if (!read_point(reading, row, values, error)) {
            g_prefix_error(error, "line %d: ", row->line);
            return false;
        }
        if (isnan(values[0]) || isnan(values[1])) {
            count_line(&reading->skipped, row);
            continue;
        }
        if (reading->columns->at[2] != SPN_NO_COLUMN && isnan(values[2]))
            count_line(&reading->unsure, row);
        const bool afresh = gap && (values[0] - last) * step < 0;
        if (afresh)
            count_line(&reading->blocks, row);
        step = afresh ? NAN : values[0] - last;
        last = values[0];
        gap = false;
        g_array_append_vals(points, values, 1);
    }
    return points->len > 0 ? check_marks(reading, error)
                           : spn_refuse(error, "no row has both x and y in these columns");
}

SpnData *spn_data_from_table(const SpnDataTable *table, const SpnColumns *columns,
                             GPtrArray *warnings, GError **error)
{
    g_autoptr(SpnData) data = spn_data_new(table->label);
    data->view = columns->view;
    data->axis = columns->axis;
    for (int i = 3; i < SPN_DATA_COLUMNS; i++)
        data->learning_curve |= columns->at[i] != SPN_NO_COLUMN;
    Reading reading = {table, .columns = columns};
    if (!read_points(&reading, data->points, error)) {
        g_prefix_error(error, "%s: ", table->file);
        return NULL;
    }
    warn(&reading, warnings);
    return g_steal_pointer(&data);
}
