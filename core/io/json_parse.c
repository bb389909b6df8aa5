/* Jansson reads all JSON. Its tree takes five times the memory of the text, so the runs, which are
 * nearly all of a large file, are given to it one at a time. */
#include "core/io/json_parse.h"

#include "core/base/error.h"
#include "core/base/system.h"

#include <math.h>
#include <string.h>

/* What Jansson says, and the slip that it usually stands for. The first that fits counts. */
static const char *const hints[][2] = {
    {"decode byte", "this is not UTF-8 text; save it with the encoding UTF-8"},
    {"near '/'|near '#'", "JSON has no comments"},
    {"end of file expected", "there is more after the end of the session"},
    {"'\\[' or '{' expected near end", "the file is empty"},
    {"'\\[' or '{' expected", "this is not a Spinodal session, which starts with {"},
    {"end of file|premature end",
     "the file ends too soon; it is cut short, or a bracket or quote is missing"},
    {"invalid escape", "a backslash in a text must be written twice"},
    {"duplicate", "a key is given twice"},
    {"near '(NaN|Inf)", "JSON has no NaN or Infinity; write null, or \"inf\" for K"},
    {"token near '-?0'", "a number starts with a needless 0"},
    {"too big|overflow", "a number is too large"},
    {"depth", "brackets are nested deeper than the limit of 2048"},
    {"'}' expected near '}'|token near ']'", "the comma before this closing bracket must go"},
    {"near '['\\x80-\\xff]",
     "text must stand in straight double quotes, with plain spaces around it"},
    {"", "this is not valid JSON"},
};

/* An object in a list that has the key eps_g, and only numbers and lists as values. */
#define RUN "(?<=[[,])\\s*\\K\\{(?=[^{}]*?\"(?i:eps_g)\")(?:[^{}\"]++|\"\\w*+\")*+\\}"
/* A formula within a text, as ui/views/text/tex.c finds it. */
#define FORMULA "\\$(?! )(?:[^$\"\\\\]++|\\\\.)*+(?<! )(?<!\\\\n)\\$(?!\\d)"
/* People write "$\beta$" with one backslash, which to JSON begins a backspace. No formula has
 * control codes, so such a backslash is doubled. */
#define LONE_BACKSLASH        \
    "\\\\\\\\(*SKIP)(*FAIL)|" \
    "\\\\(?=n(u|eq?|abla)(?![a-z])|u(?![[:xdigit:]]{4})|[bfrt][a-z]|[^bfnrtu\"/\\\\])"

/* Bytes in Jansson's tree. */
enum { VALUE_BYTES = 40, BRACKET_BYTES = 250, MOST_MEMORY = 2000000000 };

static bool fits_memory(const char *text, size_t length, GError **error)
{
    double bytes = 0;
    for (size_t i = 0; i < length; i++)
        bytes += text[i] == ','                     ? VALUE_BYTES
                 : text[i] == '{' || text[i] == '[' ? BRACKET_BYTES
                                                    : 0;
    /* Asking the system is slow beside reading a run. */
    const double most = bytes < 1e7 ? bytes : fmin(MOST_MEMORY, spn_system_memory() / 2);
    return bytes <= most ||
           spn_refuse(error,
                      "there are more values than can be read: they would need %.0f MB of memory, "
                      "and the limit is %.0f MB",
                      bytes / 1e6, most / 1e6);
}

/* Reads the bytes of `text` from `from` to `to`. */
static json_t *load(const char *text, size_t from, size_t to, GError **error)
{
    if (!fits_memory(text + from, to - from, error))
        return NULL;
    json_error_t fault;
    json_t *root = json_loadb(text + from, to - from, JSON_REJECT_DUPLICATES, &fault);
    if (root)
        return root;
    size_t hint = 0;
    while (!g_regex_match_simple(hints[hint][0], fault.text, G_REGEX_RAW, 0))
        hint++;
    for (size_t i = 0; i < from; i++)
        fault.line += text[i] == '\n';
    spn_refuse(error, "line %d: %s (%s)", fault.line, hints[hint][1], fault.text);
    return NULL;
}

static void append_formula(GString *json, const char *formula, int length)
{
    g_autoptr(GRegex) lone = g_regex_new(LONE_BACKSLASH, G_REGEX_RAW, 0, NULL);
    g_autofree char *mended = g_regex_replace_literal(lone, formula, length, 0, "\\\\", 0, NULL);
    g_string_append(json, mended);
}

/* The text from `done` on, with its formulas mended, and each run replaced by its offset. The lines
 * keep their numbers. */
static GString *without_runs(const char *text, size_t done, size_t length)
{
    g_autoptr(GRegex) parts = g_regex_new(RUN "|" FORMULA, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *rest = g_string_new(NULL);
    g_regex_match_full(parts, text, (gssize)length, (int)done, 0, &match, NULL);
    for (int from, to; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &from, &to);
        g_string_append_len(rest, text + done, (gssize)(from - done));
        done = to;
        if (text[from] == '$') {
            append_formula(rest, text + from, to - from);
            continue;
        }
        g_string_append_printf(rest, "%d ", from);
        for (int i = from; i < to; i++)
            if (text[i] == '\n')
                g_string_append_c(rest, '\n');
    }
    return g_string_append_len(rest, text + done, (gssize)(length - done));
}

json_t *spn_json_parse(GBytes *bytes, GError **error)
{
    const size_t length = g_bytes_get_size(bytes);
    const char *text = length > 0 ? g_bytes_get_data(bytes, NULL) : "";
    if (length > 4 &&
        g_regex_match_simple("^(\\xff\\xd8\\xff|\\x89PNG|GIF8|%PDF|<svg|RIFF)",
                             (char[5]){text[0], text[1], text[2], text[3]}, G_REGEX_RAW, 0)) {
        spn_refuse(error, "this is an image; only an exported figure whose name ends in .png or "
                          ".svg holds a session");
        return NULL;
    }
    const size_t mark = length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    g_autoptr(GString) rest = without_runs(text, mark, length);
    return load(rest->str, 0, rest->len, error);
}

json_t *spn_json_fetch(GBytes *bytes, json_t *run, GError **error)
{
    size_t length = 0;
    const char *text = g_bytes_get_data(bytes, &length);
    const size_t from = json_integer_value(run);
    const char *end = from > 0 && from < length && text[from] == '{'
                          ? memchr(text + from, '}', length - from)
                          : NULL;
    return end ? load(text, from, end + 1 - text, error) : json_incref(run);
}
