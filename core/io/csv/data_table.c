#include "core/io/csv/data_table.h"

#include "core/base/error.h"
#include "core/io/file.h"
#include "core/session/points.h"

#include <string.h>

enum { MOST_TITLE_ROWS = 200 };

typedef struct {
    int numbers, missing, words;
} Census;

static Census count_cells(const SpnRow *row)
{
    Census counts = {0};
    for (int i = 0; i < row->count; i++) {
        double value;
        if (spn_cell_number(row->cells[i], &value))
            counts.numbers++;
        else if (spn_cell_is_missing(row->cells[i]))
            counts.missing++;
        else
            counts.words += *row->cells[i] != '\0';
    }
    return counts;
}

static bool is_known(const char *name)
{
    const SpnColumnMeaning meaning = spn_column_meaning(name);
    return meaning.name != SPN_NAME_UNKNOWN || meaning.is_error;
}

/* A header may have numbers for names, as in "alpha,100,400". It begins with a known name where the
 * last row has a number. */
static bool has_numbers(const SpnTableRows *rows, const SpnRow *row, int least)
{
    const Census counts = count_cells(row);
    double value;
    return counts.numbers > 0 && counts.numbers + counts.missing >= least &&
           !(!spn_cell_number(row->cells[0], &value) && is_known(row->cells[0]) &&
             spn_cell_number(spn_rows_at(rows, rows->rows->len - 1)->cells[0], &value));
}

/* A title such as "Run 3 at T 2" has numbers too, but its words stand where the rows have none. */
static bool is_title(const SpnRow *row, const SpnRow *next)
{
    return count_cells(row).words > count_cells(next).words && row->count != next->count;
}

/* The first row with two numbers that is no title, or an earlier one that is damaged. */
static guint find_first_point(const SpnTableRows *rows)
{
    const guint count = rows->rows->len;
    guint first = 0;
    for (; first < MIN(count, MOST_TITLE_ROWS + 1); first++) {
        const SpnRow *row = spn_rows_at(rows, first),
                     *next = spn_rows_at(rows, MIN(first + 1, count - 1));
        if (has_numbers(rows, row, 2) &&
            (count_cells(row).words == 0 || (has_numbers(rows, next, 1) && !is_title(row, next))))
            break;
    }
    if (first == count || first > MOST_TITLE_ROWS)
        return count;
    while (first > 0 && has_numbers(rows, spn_rows_at(rows, first - 1), 1) &&
           !is_title(spn_rows_at(rows, first - 1), spn_rows_at(rows, first)) &&
           (spn_rows_at(rows, first - 1)->count > 1 || rows->separator != ' '))
        first--;
    return first;
}

/* The words of a comment, by the table's separator if it has that. */
static GStrv split_remark(const char *remark, char separator)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    const bool separated = separator != ' ' && strchr(remark, separator);
    g_auto(GStrv) parts = g_strsplit_set(remark, separated ? (char[]){separator, 0} : " \t,", -1);
    const bool introduced = *parts && g_str_has_suffix(*parts, ":"); /* as in "columns: x y" */
    for (char **part = parts + introduced; *part; part++)
        if (*g_strstrip(*part) || separated)
            g_strv_builder_add(words, *part);
    return g_strv_builder_end(words);
}

typedef struct {
    GStrv names;
    int known; /* of them */
} Header;

/* Takes `names`. Of several rows above the numbers, such as names and units, the header is the one
 * with the most known names, and else the highest. Blanks also part the words of a sentence. */
static void consider_header(Header *best, GStrv names, int narrowest, int widest, bool of_words)
{
    const int count = (int)g_strv_length(names);
    int known = 0;
    bool prose = false;
    for (int i = 0; i < MIN(count, SPN_MAX_TABLE_COLUMNS); i++) {
        double value;
        known += is_known(names[i]);
        prose |= spn_column_is_prose(names[i]) ||
                 (spn_cell_number(names[i], &value) && !is_known(names[0]));
    }
    const bool fits = count >= narrowest && (count <= widest || !of_words);
    if (count > 1 && count <= SPN_MAX_TABLE_COLUMNS && (fits || known > 1) &&
        !(prose && of_words) && (!best->names || known >= best->known)) {
        g_strfreev(best->names);
        *best = (Header){names, known};
    } else {
        g_strfreev(names);
    }
}

static GStrv copy_cells(const SpnRow *row)
{
    GStrv cells = g_new0(char *, row->count + 1);
    for (int i = 0; i < row->count; i++)
        cells[i] = g_strdup(row->cells[i]);
    return cells;
}

static void find_header(SpnDataTable *table)
{
    const SpnTableRows *rows = table->rows;
    const bool blanks = rows->separator == ' ';
    int narrowest = SPN_MAX_TABLE_COLUMNS;
    for (guint i = table->first; i < rows->rows->len; i++) {
        const SpnRow *row = spn_rows_at(rows, i);
        if (row->count > 1 && (!blanks || has_numbers(rows, row, 2)))
            narrowest = MIN(narrowest, row->count);
        if (!blanks || has_numbers(rows, row, 1))
            table->width = MAX(table->width, row->count);
    }

    Header header = {0};
    const char *remark = spn_rows_at(rows, table->first)->remark;
    for (guint i = table->first; i > 0; i--)
        consider_header(&header, copy_cells(spn_rows_at(rows, i - 1)), narrowest, table->width,
                        blanks);
    if (remark && !header.names)
        consider_header(&header, split_remark(remark, rows->separator), narrowest, table->width,
                        true);

    const int count = header.names ? (int)g_strv_length(header.names) : 0;
    table->has_header = count >= narrowest && (count <= table->width || !blanks);
    table->misaligned = count > 0 && !table->has_header;
    table->width = MAX(table->width, table->has_header ? count : 0);
    table->names = g_new0(char *, table->width + 1);
    for (int i = 0; i < table->width; i++) {
        table->names[i] = spn_error_line(table->has_header && i < count ? header.names[i] : "");
        table->meanings[i] = spn_column_meaning(table->names[i]);
    }
    g_strfreev(header.names);
}

static bool find_points(SpnDataTable *table, GError **error)
{
    const guint count = table->rows->rows->len;
    table->first = find_first_point(table->rows);
    if (count == 0)
        return spn_refuse(error, "it has no rows of numbers");
    if (table->first == count) {
        const SpnRow *row = spn_rows_at(table->rows, MIN(count - 1, 1));
        g_autofree char *quoted = spn_error_quote(spn_row_cell(row, row->count - 1));
        return spn_refuse(error,
                          "no row%s has two plain numbers, for x and y; line %d ends with %s",
                          count > MOST_TITLE_ROWS ? " near its top" : "", row->line, quoted);
    }
    return (!table->rows->cut && count - table->first <= SPN_MAX_DATA_POINTS) ||
           spn_refuse(error, "it has more rows of numbers than the limit of %d",
                      SPN_MAX_DATA_POINTS);
}

SpnDataTable *spn_data_table_read(GBytes *text, const char *path, GError **error)
{
    g_autoptr(SpnDataTable) table = g_new0(SpnDataTable, 1);
    table->file = spn_error_line(path);
    table->label = g_filename_display_basename(path);
    char *dot = strrchr(table->label, '.');
    if (dot && dot > table->label)
        *dot = '\0';
    table->rows = spn_rows_read(text, SPN_MAX_DATA_POINTS + MOST_TITLE_ROWS, error);
    if (!table->rows || !find_points(table, error)) {
        g_prefix_error(error, "%s: ", table->file);
        return NULL;
    }
    find_header(table);
    return g_steal_pointer(&table);
}

SpnDataTable *spn_data_table_open(const char *path, GError **error)
{
    g_autoptr(GBytes) text = spn_file_read(path, SPN_MAX_DATA_BYTES, error);
    return text ? spn_data_table_read(text, path, error) : NULL;
}

void spn_data_table_free(SpnDataTable *table)
{
    g_clear_pointer(&table->rows, spn_rows_free);
    g_strfreev(table->names);
    g_free(table->file);
    g_free(table->label);
    g_free(table);
}

static void append_column(GString *text, const SpnDataTable *table, int column)
{
    g_string_append_printf(text, "%d", column + 1);
    if (*table->names[column]) {
        g_autofree char *quoted = spn_error_quote(table->names[column]);
        g_string_append_printf(text, " (%.*s)", (int)strlen(quoted) - 2, quoted + 1);
    }
}

char *spn_data_table_describe(const SpnDataTable *table, int column)
{
    GString *text = g_string_new("column ");
    append_column(text, table, column);
    return g_string_free(text, FALSE);
}

char *spn_data_table_list(const SpnDataTable *table, const int *taken, int count)
{
    const int most = count > 0 ? 4 : 20; /* a choice needs more of them than a note */
    GString *text = g_string_new(NULL);
    int listed = 0;
    for (int column = 0; column < table->width; column++) {
        bool is_taken = false;
        for (int i = 0; i < count; i++)
            is_taken |= taken[i] == column;
        if (is_taken || listed++ >= most)
            continue;
        g_string_append(text, listed > 1 ? ", " : "");
        append_column(text, table, column);
    }
    if (listed > most)
        g_string_append_printf(text, " and %d more", listed - most);
    return g_string_free(text, FALSE);
}
