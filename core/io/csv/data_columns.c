/* Which columns of a table to draw. */
#include "core/io/csv/data.h"

#include "core/base/error.h"

#include <string.h>

enum { SEVERAL = -2, X = 0, Y, ERROR, EPS_T, EPS_T_ERROR, OVERLAP, OVERLAP_ERROR };

/* The pairs of names that make a view. The first that a header has is taken. ALPHA also stands for
 * T in the views along the swept axis. */
static const struct {
    SpnColumnName x, y;
    SpnView view;
    enum { ALWAYS, WITH_ERROR, IF_CHOSEN } taken; /* since the names may be mere settings */
} pairs[] = {
    {SPN_NAME_ALPHA, SPN_NAME_EPS_G, SPN_VIEW_EPS_G, ALWAYS},
    {SPN_NAME_N, SPN_NAME_ALPHA, SPN_VIEW_FINITE_SIZE, WITH_ERROR},
    {SPN_NAME_N, SPN_NAME_ALPHA_C, SPN_VIEW_FINITE_SIZE, ALWAYS},
    {SPN_NAME_R, SPN_NAME_FREE_ENERGY, SPN_VIEW_LANDSCAPE, ALWAYS},
    {SPN_NAME_ALPHA, SPN_NAME_EPS_T, SPN_VIEW_EPS_T, ALWAYS},
    {SPN_NAME_ALPHA, SPN_NAME_R, SPN_VIEW_OVERLAP, ALWAYS},
    {SPN_NAME_ALPHA, SPN_NAME_PASSES, SPN_VIEW_PASSES, ALWAYS},
    {SPN_NAME_ALPHA_C, SPN_NAME_T, SPN_VIEW_PHASE, ALWAYS},
    {SPN_NAME_ALPHA, SPN_NAME_T, SPN_VIEW_PHASE, IF_CHOSEN},
    {SPN_NAME_TIME, SPN_NAME_EPS_G, SPN_VIEW_TIME, ALWAYS},
    {SPN_NAME_X, SPN_NAME_Y, SPN_NO_VIEW, ALWAYS},
};

static bool is_along_axis(SpnView view)
{
    return view != SPN_NO_VIEW && spn_views[view].traits & SPN_ALONG_AXIS;
}

static SpnColumnName name_of(const SpnDataTable *table, int column)
{
    return table->meanings[column].is_error ? SPN_NAME_UNKNOWN : table->meanings[column].name;
}

static int find_named(const SpnDataTable *table, SpnColumnName name)
{
    int found = SPN_NO_COLUMN;
    for (int i = 0; i < table->width; i++)
        if (name_of(table, i) == name)
            found = found == SPN_NO_COLUMN ? i : SEVERAL;
    return found;
}

/* A column that is named after y's error or else, if it follows y, just as an error. */
static int find_error(const SpnDataTable *table, int y)
{
    if (y < 0)
        return SPN_NO_COLUMN;
    int plain = SPN_NO_COLUMN, plains = 0, quantities = 0;
    for (int i = 0; i < table->width; i++) {
        const SpnColumnMeaning meaning = table->meanings[i];
        if ((meaning.is_error && !meaning.is_plain && meaning.name == name_of(table, y)) ||
            spn_column_is_error_of(table->names[i], table->names[y]))
            return i;
        plains += meaning.is_plain && i != y;
        plain = meaning.is_plain && i != y ? i : plain;
        quantities += !meaning.is_error && *table->names[i];
    }
    if (y + 1 < table->width && table->meanings[y + 1].is_plain)
        return y + 1;
    return plains == 1 && quantities <= 2 ? plain : SPN_NO_COLUMN;
}

static bool varies(const SpnDataTable *table, int column)
{
    const char *first = spn_row_cell(spn_rows_at(table->rows, table->first), column);
    for (guint i = table->first; i < table->rows->rows->len; i++)
        if (!g_str_equal(spn_row_cell(spn_rows_at(table->rows, i), column), first))
            return true;
    return false;
}

/* In a loop in T, alpha stands still. */
static int find_swept(const SpnDataTable *table)
{
    const int alpha = find_named(table, SPN_NAME_ALPHA), t = find_named(table, SPN_NAME_T);
    return alpha >= 0 && t >= 0 && !varies(table, alpha) && varies(table, t) ? t : alpha;
}

SpnColumns spn_columns_at(const SpnDataTable *table, int x, int y, int error)
{
    SpnColumns columns = {{x, y, error, SPN_NO_COLUMN, SPN_NO_COLUMN, SPN_NO_COLUMN, SPN_NO_COLUMN},
                          .view = SPN_NO_VIEW};
    const SpnColumnName across = name_of(table, x), up = name_of(table, y);
    /* A small t is more often a time, except beside alpha. */
    const bool heated = across == SPN_NAME_T && (!g_str_equal(table->names[x], "t") ||
                                                 find_named(table, SPN_NAME_ALPHA) >= 0);
    const bool swept = heated || across == SPN_NAME_UNKNOWN || across == SPN_NAME_X;
    for (size_t i = 0; i < G_N_ELEMENTS(pairs) && columns.view == SPN_NO_VIEW; i++)
        if (pairs[i].y == up && (pairs[i].x == across || (is_along_axis(pairs[i].view) && swept)))
            columns.view = pairs[i].view;
    for (const SpnSweptAxis *axis = spn_swept_axes; axis->parameter; axis++)
        if ((heated || across == SPN_NAME_ALPHA) && spn_column_meaning(axis->key).name == across)
            columns.axis = axis;
    columns.inverse = columns.view == SPN_VIEW_FINITE_SIZE;
    return columns;
}

/* A learning curve brings its training error and its overlap along. */
static void add_companions(const SpnDataTable *table, SpnColumns *columns)
{
    columns->at[EPS_T] = MAX(find_named(table, SPN_NAME_EPS_T), SPN_NO_COLUMN);
    columns->at[OVERLAP] = MAX(find_named(table, SPN_NAME_R), SPN_NO_COLUMN);
    columns->at[EPS_T_ERROR] = find_error(table, columns->at[EPS_T]);
    columns->at[OVERLAP_ERROR] = find_error(table, columns->at[OVERLAP]);
}

static bool find_by_names(const SpnDataTable *table, SpnColumns *columns)
{
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        int x = is_along_axis(pairs[i].view) ? find_swept(table) : find_named(table, pairs[i].x);
        if (x == SPN_NO_COLUMN && is_along_axis(pairs[i].view))
            x = find_named(table, SPN_NAME_T);
        const int y = find_named(table, pairs[i].y), error = find_error(table, y);
        if (x == SPN_NO_COLUMN || y == SPN_NO_COLUMN || pairs[i].taken == IF_CHOSEN ||
            (pairs[i].taken == WITH_ERROR && error == SPN_NO_COLUMN))
            continue;
        if (x == SEVERAL || y == SEVERAL)
            return false;
        *columns = spn_columns_at(table, x, y, error);
        if (columns->view == SPN_VIEW_EPS_G)
            add_companions(table, columns);
        return true;
    }
    return false;
}

/* pandas and R write the number of the row first, under no name. */
static bool has_index(const SpnDataTable *table)
{
    if (!table->has_header || (*table->names[0] && name_of(table, 0) != SPN_NAME_INDEX))
        return false;
    for (guint i = table->first; i < table->rows->rows->len; i++) {
        const char *cell = spn_row_cell(spn_rows_at(table->rows, i), 0);
        if (cell[strspn(cell, G_CSET_DIGITS)])
            return false;
    }
    return true;
}

/* Two columns in their order, unless a name speaks against it. A third must be bare, or be named as
 * an error. */
static bool find_by_places(const SpnDataTable *table, SpnColumns *columns)
{
    const int x = has_index(table), y = x + 1, count = table->width - x;
    if (table->misaligned || count < 2 || count > 3)
        return false;
    const int error = count == 3 ? y + 1 : SPN_NO_COLUMN;
    const SpnColumnName across = name_of(table, x), up = name_of(table, y);
    const bool reversed = table->meanings[x].is_error || across == SPN_NAME_EPS_G ||
                          across == SPN_NAME_EPS_T || across == SPN_NAME_Y || up == SPN_NAME_X ||
                          up == SPN_NAME_N || (up == SPN_NAME_ALPHA && across != SPN_NAME_N) ||
                          (table->meanings[y].is_error && !table->meanings[y].is_plain);
    if (reversed || (table->has_header && count == 3 && find_error(table, y) != error))
        return false;
    *columns = spn_columns_at(table, x, y, error);
    return true;
}

bool spn_columns_find(const SpnDataTable *table, SpnColumns *columns, GError **error)
{
    if (find_by_names(table, columns) || find_by_places(table, columns))
        return true;
    g_autofree char *list = spn_data_table_list(table, NULL, 0);
    const bool commas = table->rows->separator == ',' && !table->has_header;
    return spn_refuse(error, "%s: %s; choose with `columns` X,Y[,ERROR] among the columns %s%s",
                      table->file,
                      table->misaligned ? "its header does not have one name for each column"
                                        : "it is not clear which columns to draw",
                      list, commas ? ". Decimal commas need another separator, such as ;" : "");
}

/* A number that is no column's may still be a name, such as 100. */
static int find_chosen(const SpnDataTable *table, const char *word)
{
    guint64 number = 0;
    if (g_ascii_string_to_unsigned(word, 10, 1, table->width, &number, NULL))
        return (int)number - 1;
    const SpnColumnMeaning meaning = spn_column_meaning(word);
    int found = SPN_NO_COLUMN;
    for (int leniency = 0; leniency < 3 && found == SPN_NO_COLUMN && *word; leniency++) {
        for (int i = 0; i < table->width; i++) {
            const bool same = leniency == 0   ? g_str_equal(word, table->names[i])
                              : leniency == 1 ? g_ascii_strcasecmp(word, table->names[i]) == 0
                                              : meaning.name != SPN_NAME_UNKNOWN &&
                                                    meaning.name == table->meanings[i].name &&
                                                    meaning.is_error == table->meanings[i].is_error;
            if (same)
                found = found == SPN_NO_COLUMN ? i : SEVERAL;
        }
    }
    return found;
}

bool spn_columns_parse(const SpnDataTable *table, const char *text, SpnColumns *columns,
                       GError **error)
{
    g_auto(GStrv) words = g_strsplit(text, ",", ERROR + 2);
    const int count = (int)g_strv_length(words);
    int at[] = {SPN_NO_COLUMN, SPN_NO_COLUMN, SPN_NO_COLUMN};
    g_autofree char *list = spn_data_table_list(table, NULL, 0);
    if (count < 2 || count > 3)
        return spn_refuse(error, "`columns`: give X,Y or X,Y,ERROR; the columns of %s are %s",
                          table->file, list);
    for (int i = 0; i < count; i++) {
        at[i] = find_chosen(table, g_strstrip(words[i]));
        g_autofree char *quoted = spn_error_quote(words[i]);
        if (at[i] < 0)
            return spn_refuse(error, "`columns`: %s has %s %s; give a name or a number among %s",
                              table->file, at[i] == SEVERAL ? "more than one column" : "no column",
                              quoted, list);
    }
    *columns = spn_columns_at(table, at[X], at[Y], at[ERROR]);
    return true;
}

char *spn_columns_describe(const SpnDataTable *table, const SpnColumns *columns)
{
    static const char *const roles[] = {"x",          "y", "error bars", "eps_t",
                                        "its errors", "R", "its errors"};
    GString *text = g_string_new(NULL);
    for (int i = 0; i < SPN_DATA_COLUMNS; i++) {
        g_autofree char *column =
            columns->at[i] >= 0 ? spn_data_table_describe(table, columns->at[i]) : NULL;
        if (column)
            g_string_append_printf(text, "%s%s from %s", i > 0 ? ", " : "",
                                   i == X && columns->inverse ? "1/N" : roles[i], column);
        else if (i == ERROR)
            g_string_append(text, ", no error bars");
    }
    return g_string_free(text, FALSE);
}
