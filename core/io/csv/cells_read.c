#include "core/io/csv/cells_read.h"

#include "core/base/error.h"
#include "core/base/number.h"

#include <csv.h>
#include <string.h>

enum { TRIED_ROWS = 200, LONGEST_NUMBER = 400 };

bool spn_cell_number(const char *cell, double *value)
{
    char plain[LONGEST_NUMBER + 1];
    int length = 0;
    for (; *cell && length < LONGEST_NUMBER; cell++) {
        const bool minus = strncmp(cell, "−", strlen("−")) == 0;
        const bool fortran = *cell == 'D' || *cell == 'd', comma = *cell == ',' && cell[1];
        plain[length++] = (char)(minus ? '-' : fortran ? 'e' : comma ? '.' : *cell);
        cell += minus ? strlen("−") - 1 : 0;
    }
    plain[length] = '\0';
    return !*cell && spn_number_parse(plain, value);
}

/* What a spreadsheet writes for a failed formula, such as #DIV/0!, is no comment. */
static size_t failed_formula_length(const char *text)
{
    if (*text != '#')
        return 0;
    const size_t end = 1 + strspn(text + 1, G_CSET_A_2_Z "/0");
    if (end > 1 && (text[end] == '!' || text[end] == '?'))
        return end + 1;
    return strncmp(text, "#N/A", MAX(end, 4)) == 0 || strncmp(text, "#NV", MAX(end, 3)) == 0 ? end
                                                                                             : 0;
}

bool spn_cell_is_missing(const char *cell)
{
    static const char *const signs[] = {"nan",  "-nan", "na",      "n/a", "n.a.", "<na>",
                                        "null", "none", "missing", "inf", "-inf", "infinity",
                                        "-",    "--",   "–",       "—",   "?"};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (g_ascii_strcasecmp(cell, signs[i]) == 0)
            return true;
    return failed_formula_length(cell) > 0;
}

typedef struct {
    SpnTableRows *rows;
    SpnRow row; /* the one that is being read */
    const char *cells[SPN_MAX_TABLE_COLUMNS];
    bool open;      /* the row has begun, and not ended */
    bool commented; /* the rest of it is a comment */
    bool too_wide;
} Reader;

static const char *keep_text(SpnTableRows *rows, const char *text, size_t length)
{
    if (g_utf8_validate_len(text, length, NULL))
        return g_strstrip(g_string_chunk_insert_len(rows->texts, text, (gssize)length));
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    return g_string_chunk_insert(rows->texts, g_strstrip(valid));
}

static void add_cell(void *text, size_t length, void *data)
{
    Reader *reader = data;
    const char *cell = length > 0 ? keep_text(reader->rows, text, length) : "";
    const bool blanks = reader->rows->separator == ' ';
    /* Further on, # may begin a label or the name of a column. */
    reader->commented |=
        *cell == '#' && !failed_formula_length(cell) && (blanks || reader->row.count == 0);
    if (reader->commented || (length == 0 && blanks))
        return;
    if (reader->row.count < SPN_MAX_TABLE_COLUMNS)
        reader->cells[reader->row.count++] = cell;
    else
        reader->too_wide |= *cell != '\0';
}

static void end_row(G_GNUC_UNUSED int ending, void *data)
{
    Reader *reader = data;
    SpnRow *row = &reader->row;
    while (row->count > 0 && !*reader->cells[row->count - 1])
        row->count--;
    if (row->count > 0) {
        row->cells = g_memdup2(reader->cells, row->count * sizeof *row->cells);
        g_array_append_val(reader->rows->rows, *row);
        *row = (SpnRow){.line = row->line};
    } else {
        row->after_gap = true;
    }
    reader->open = reader->commented = false;
}

/* The signs of gnuplot and NumPy, of MATLAB, and of Grace's commands and ends of sets. */
static bool is_comment(const char *line)
{
    return *line && strchr("#%@&", *line) && !failed_formula_length(line);
}

/* A comment after the numbers goes before libcsv could split it, or open a quote in it. */
static void cut_comment(char *line)
{
    if (!strchr("0123456789+-.", line[strspn(line, " \t")]))
        return;
    for (char *at = line; *at && *at != '"'; at++) {
        if (*at == '#' && at > line && strchr(" \t,;", at[-1]) && !failed_formula_length(at)) {
            *at = '\0';
            return;
        }
    }
}

/* libcsv is fed line by line, which tells the line of each row. A quoted cell may span several. */
static void read_line(Reader *reader, struct csv_parser *parser, char *line, int number)
{
    const char *start = line + strspn(line, " \t");
    if (!reader->open && (!*start || is_comment(start))) {
        reader->row.after_gap = true;
        if (*start == '#' || *start == '%') {
            start += strspn(start, "#%");
            reader->row.remark = keep_text(reader->rows, start, strlen(start));
        }
        return;
    }
    if (!reader->open) {
        reader->row.line = number;
        cut_comment(line);
    }
    if (reader->rows->separator == ' ')
        g_strdelimit(line, "\t", ' ');
    reader->open = true;
    csv_parse(parser, line, strlen(line), add_cell, end_row, reader);
    csv_parse(parser, "\n", 1, add_cell, end_row, reader);
}

static void clear_row(void *row)
{
    g_free(((SpnRow *)row)->cells);
}

static SpnTableRows *split(const char *text, char separator, guint most, GError **error)
{
    g_autoptr(SpnTableRows) rows = g_new(SpnTableRows, 1);
    *rows = (SpnTableRows){g_array_new(FALSE, FALSE, sizeof(SpnRow)), g_string_chunk_new(4096),
                           .separator = separator};
    g_array_set_clear_func(rows->rows, clear_row);
    Reader reader = {.rows = rows};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, separator);
    g_autoptr(GString) line = g_string_new(NULL);
    int number = 1;
    size_t length = 0;
    for (; *text && !reader.too_wide && rows->rows->len <= most; number++) {
        length = strcspn(text, "\r\n");
        if (length > SPN_MAX_LINE_BYTES)
            break;
        g_string_append_len(g_string_truncate(line, 0), text, (gssize)length);
        read_line(&reader, &parser, line->str, number);
        text += length;
        text += strncmp(text, "\r\n", 2) == 0 ? 2 : *text != '\0';
    }
    csv_free(&parser);
    rows->cut = rows->rows->len > most;
    if (length > SPN_MAX_LINE_BYTES)
        spn_refuse(error, "line %d: it is longer than the limit of %d bytes", number,
                   SPN_MAX_LINE_BYTES);
    else if (reader.too_wide)
        spn_refuse(error, "line %d: it has more than %d columns; each point needs a row of its own",
                   reader.row.line, SPN_MAX_TABLE_COLUMNS);
    else if (reader.open)
        spn_refuse(error, "line %d: a quotation mark opens here, and never closes",
                   reader.row.line);
    else
        return g_steal_pointer(&rows);
    return NULL;
}

/* The rows that have two numbers or more, less half for each that has words too. */
static double score(const SpnTableRows *rows)
{
    double score = 0;
    for (guint i = 0; i < rows->rows->len; i++) {
        const SpnRow *row = spn_rows_at(rows, i);
        int numbers = 0, words = 0;
        for (int j = 0; j < row->count; j++) {
            double value;
            const bool number =
                spn_cell_number(row->cells[j], &value) || spn_cell_is_missing(row->cells[j]);
            numbers += number;
            words += *row->cells[j] && !number;
        }
        score += numbers < 2 ? 0 : words > 0 ? 0.5 : 1;
    }
    return score;
}

/* A comma comes last, since it may be a decimal mark. If no separator makes numbers, the text is
 * read with one that shows a fault, if any does. */
static char find_separator(const char *text)
{
    char best = ',';
    double most = 0;
    for (const char *separator = "\t;| ,"; *separator; separator++) {
        g_autoptr(SpnTableRows) rows = split(text, *separator, TRIED_ROWS, NULL);
        const double own = rows ? score(rows) : 0.25;
        best = (char)(own > most ? *separator : best);
        most = MAX(most, own);
    }
    return best;
}

SpnTableRows *spn_rows_read(GBytes *text, guint most, GError **error)
{
    const size_t length = g_bytes_get_size(text);
    const char *data = length > 0 ? g_bytes_get_data(text, NULL) : "";
    if (memchr(data, '\0', length)) {
        spn_refuse(error,
                   "this is UTF-16, a workbook or another binary file; save it as CSV in UTF-8");
        return NULL;
    }
    g_autofree char *whole = g_strndup(data, length);
    const char *start = whole + (g_str_has_prefix(whole, "\xef\xbb\xbf") ? 3 : 0);
    return split(start, find_separator(start), most, error);
}

void spn_rows_free(SpnTableRows *rows)
{
    g_array_unref(rows->rows);
    g_string_chunk_free(rows->texts);
    g_free(rows);
}
