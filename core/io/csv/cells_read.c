#include "core/io/csv/cells_read.h"

#include "core/base/error.h"
#include "core/base/number.h"

#include <csv.h>
#include <string.h>

enum { TRIED_LINES = 200 };

bool spn_cell_number(const char *cell, double *value)
{
    g_autoptr(GString) plain = g_string_new(cell);
    g_string_replace(plain, "−", "-", 0);
    return !g_str_has_suffix(cell, ",") &&
           spn_number_parse(g_strdelimit(plain->str, ",", '.'), value);
}

static void add_cell(void *text, size_t length, void *cells)
{
    g_ptr_array_add(cells, g_strstrip(g_strndup(length > 0 ? text : "", length)));
}

/* A space stands for any run of blanks. */
static GStrv split(const char *line, char separator)
{
    g_autofree char *own =
        g_strstrip(g_strdelimit(g_strdup(line), separator == ' ' ? "\t" : "", ' '));
    const char *text = separator == ' ' ? own : line;
    GPtrArray *cells = g_ptr_array_new();
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, separator);
    csv_parse(&parser, text, strlen(text), add_cell, NULL, cells);
    csv_fini(&parser, add_cell, NULL, cells);
    csv_free(&parser);

    for (guint i = 0; i < cells->len; i++) {
        const char first = *(char *)cells->pdata[i];
        /* What a spreadsheet writes for a failed formula is no comment. */
        const bool comment = first == '#' && !g_regex_match_simple("^#(N/A|NV|[A-Z/0]+[!?])$",
                                                                   cells->pdata[i], G_REGEX_RAW, 0);
        while (comment && cells->len > i)
            g_free(g_ptr_array_steal_index(cells, i));
        if (first == '\0' && separator == ' ')
            g_free(g_ptr_array_steal_index(cells, i--));
    }
    while (cells->len > 0 && *(char *)cells->pdata[cells->len - 1] == '\0')
        g_free(g_ptr_array_steal_index(cells, cells->len - 1));
    g_ptr_array_add(cells, NULL);
    return (GStrv)g_ptr_array_free(cells, FALSE);
}

/* The lines that have two numbers or more, less half for each that has other things too. */
static double score(GStrv lines, char separator)
{
    double score = 0;
    for (int i = 0, tried = 0; lines[i] && tried < TRIED_LINES; i++) {
        g_auto(GStrv) cells = split(lines[i], separator);
        int numbers = 0, others = 0;
        for (char **cell = cells; *cell; cell++) {
            double value;
            numbers += spn_cell_number(*cell, &value);
            others += **cell && !spn_cell_number(*cell, &value);
        }
        score += numbers < 2 ? 0 : others > 0 ? 0.5 : 1;
        tried += numbers + others > 0;
    }
    return score;
}

static void clear_row(void *row)
{
    g_strfreev(((SpnRow *)row)->cells);
}

GArray *spn_rows_read(GBytes *text, GError **error)
{
    const size_t length = g_bytes_get_size(text);
    const char *data = length > 0 ? g_bytes_get_data(text, NULL) : "";
    if (memchr(data, '\0', length)) {
        spn_refuse(error,
                   "this is UTF-16, a workbook or another binary file; save it as CSV in UTF-8");
        return NULL;
    }
    g_autoptr(GString) whole = g_string_new_len(data, (gssize)length);
    g_autofree char *unix_text =
        g_strdup(whole->str + (g_str_has_prefix(whole->str, "\xef\xbb\xbf") ? 3 : 0));
    g_auto(GStrv) lines = g_strsplit(unix_text, strchr(unix_text, '\n') ? "\n" : "\r", -1);

    /* A comma comes last, since it may be a decimal mark. */
    char best = ',';
    double most = 0;
    for (const char *separator = "\t; ,"; *separator; separator++) {
        const double own = score(lines, *separator);
        best = (char)(own > most ? *separator : best);
        most = MAX(most, own);
    }

    GArray *rows = g_array_new(FALSE, FALSE, sizeof(SpnRow));
    g_array_set_clear_func(rows, clear_row);
    for (int i = 0; lines[i]; i++) {
        SpnRow row = {i + 1, split(lines[i], best)};
        if (*row.cells)
            g_array_append_val(rows, row);
        else
            clear_row(&row);
    }
    return rows;
}
