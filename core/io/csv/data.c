#include "core/io/csv/data.h"

#include "core/base/error.h"
#include "core/io/csv/cells_read.h"
#include "core/io/file.h"

#include <math.h>
#include <string.h>

enum { ABSENT = -1 };

/* Headers that are known by their names, each in the order of an SpnDataPoint. */
static const struct {
    const char *names[SPN_DATA_COLUMNS]; /* patterns */
    enum { PLAIN, LEARNING_CURVE, AGAINST_INVERSE } kind;
} headers[] = {
    {{"alpha", "eps_g", "eps_g_err", "eps_t", "eps_t_err", "R", "R_err"}, LEARNING_CURVE},
    {{"N", "alpha", "alpha_err"}, AGAINST_INVERSE},
    {{"R", "free_energy", "free_energy_err"}, PLAIN},
    {{"x", "y", "(y.?)?err(or)?|dy|sigma"}, PLAIN},
};

typedef struct {
    int columns[SPN_DATA_COLUMNS];
    int header;  /* the row of `headers`, or ABSENT if the columns go by their places */
    guint first; /* the row of the first point */
} Layout;

static const SpnRow *row_at(const GArray *rows, guint index)
{
    return &g_array_index(rows, SpnRow, index);
}

static int find_column(GStrv cells, const char *name)
{
    g_autofree char *pattern = g_strconcat("^(", name ? name : "(?!)", ")$", NULL);
    for (int i = 0; cells[i]; i++)
        if (g_regex_match_simple(pattern, cells[i], G_REGEX_CASELESS | G_REGEX_RAW, 0))
            return i;
    return ABSENT;
}

static bool read_header(GStrv cells, Layout *layout)
{
    for (int header = 0; header < (int)G_N_ELEMENTS(headers); header++) {
        Layout named = {.header = header, .first = layout->first + 1};
        for (int i = 0; i < SPN_DATA_COLUMNS; i++)
            named.columns[i] = find_column(cells, headers[header].names[i]);
        const bool ours = header + 1 < (int)G_N_ELEMENTS(headers);
        if (ours && named.columns[2] == ABSENT && (header > 0 || g_strv_length(cells) <= 3))
            continue; /* any table may call its columns so */
        if (named.columns[0] != ABSENT && named.columns[1] != ABSENT) {
            *layout = named;
            return true;
        }
    }
    return false;
}

static bool starts_with_number(const SpnRow *row)
{
    double value;
    return spn_cell_number(row->cells[0], &value) ||
           (!*row->cells[0] && spn_cell_number(row->cells[1], &value));
}

/* Whatever comes before the first number is a title or a header. */
static Layout find_layout(const GArray *rows)
{
    Layout layout = {{0, 1, 2, ABSENT, ABSENT, ABSENT, ABSENT}, ABSENT, 0};
    while (layout.first < rows->len && !starts_with_number(row_at(rows, layout.first)) &&
           !read_header(row_at(rows, layout.first)->cells, &layout))
        layout.first++;
    return layout;
}

static const char *cell_at(const SpnRow *row, int column)
{
    return column != ABSENT && column < (int)g_strv_length(row->cells) ? row->cells[column] : "";
}

/* In a loop in T, alpha stands still. */
static void follow_temperature(const GArray *rows, Layout *layout)
{
    const int temperature = find_column(row_at(rows, layout->first - 1)->cells, "T");
    bool alpha_moves = false, temperature_moves = false;
    for (guint i = layout->first + 1; i < rows->len; i++) {
        const SpnRow *row = row_at(rows, i), *first = row_at(rows, layout->first);
        alpha_moves |=
            !g_str_equal(cell_at(row, layout->columns[0]), cell_at(first, layout->columns[0]));
        temperature_moves |= !g_str_equal(cell_at(row, temperature), cell_at(first, temperature));
    }
    if (temperature_moves && !alpha_moves)
        layout->columns[0] = temperature;
}

/* `marks` gathers the decimal marks that have been seen. */
static bool read_point(const SpnRow *row, const Layout *layout, double values[SPN_DATA_COLUMNS],
                       unsigned *marks, GError **error)
{
    const bool ours = layout->header != ABSENT && layout->header + 1 < (int)G_N_ELEMENTS(headers);
    if (layout->header == ABSENT && g_strv_length(row->cells) > 3)
        return spn_refuse(error,
                          "it has %u columns; give x, y and an optional error, or name the columns "
                          "so. Decimal commas need another separator, such as a semicolon",
                          g_strv_length(row->cells));
    for (int i = 0; i < SPN_DATA_COLUMNS; i++) {
        const char *cell = cell_at(row, layout->columns[i]);
        g_autofree char *quoted = spn_error_quote(cell);
        values[i] = NAN;
        if (!*cell && i < 2 && !ours)
            return spn_refuse(error, "it has no %s", spn_data_columns[i].key);
        if (*cell && !spn_cell_number(cell, &values[i]) && !(ours && g_str_equal(cell, "inf")))
            return spn_refuse(error, "%s is not a number", quoted);
        if (fabs(values[i]) > 1e150 || (i == 2 && values[i] < 0))
            return spn_refuse(error,
                              i == 2 ? "the error %s must be from 0 to 1e150"
                                     : "%s is beyond the limit of 1e150",
                              quoted);
        *marks |= (strchr(cell, '.') != NULL) | (strchr(cell, ',') != NULL) << 1;
    }
    return *marks != 3 || spn_refuse(error, "the numbers have both points and commas, so either "
                                            "may part thousands; use one decimal mark");
}

SpnData *spn_data_from_table(GBytes *text, const char *label, GError **error)
{
    g_autoptr(GArray) rows = spn_rows_read(text, error);
    if (!rows)
        return NULL;
    Layout layout = find_layout(rows);
    if (layout.first == rows->len || rows->len - layout.first > SPN_MAX_DATA_POINTS) {
        spn_refuse(error,
                   "it has %u rows of numbers; give 1 to %d, each with x, y and an optional error",
                   rows->len - layout.first, SPN_MAX_DATA_POINTS);
        return NULL;
    }

    g_autoptr(SpnData) data = spn_data_new(label);
    data->learning_curve = layout.header != ABSENT && headers[layout.header].kind == LEARNING_CURVE;
    if (data->learning_curve)
        follow_temperature(rows, &layout);
    unsigned marks = 0;
    for (guint i = layout.first; i < rows->len; i++) {
        double values[SPN_DATA_COLUMNS] = {0};
        if (!read_point(row_at(rows, i), &layout, values, &marks, error)) {
            g_prefix_error(error, "line %d: ", row_at(rows, i)->line);
            return NULL;
        }
        if (layout.header != ABSENT && headers[layout.header].kind == AGAINST_INVERSE)
            values[0] = isnan(values[0]) ? 0 : 1 / fmax(values[0], 1);
        g_array_append_vals(data->points, values, 1);
    }
    return g_steal_pointer(&data);
}

SpnData *spn_data_open(const char *path, GError **error)
{
    g_autoptr(GBytes) text = spn_file_read(path, SPN_MAX_DATA_BYTES, error);
    g_autofree char *label = g_filename_display_basename(path), *name = spn_error_line(path);
    char *dot = strrchr(label, '.');
    if (dot && dot > label)
        *dot = '\0';
    SpnData *data = text ? spn_data_from_table(text, label, error) : NULL;
    if (text && !data)
        g_prefix_error(error, "%s: ", name);
    return data;
}
