/* Jansson reads every value. Its tree takes several times the memory of the text, so a file is
 * first cut into its runs, which are then read one at a time. */
#include "core/io/json_parse.h"

#include "core/base/error.h"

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

/* Beyond any session, and within what a small job's memory holds. */
enum { MOST_VALUES = 2500000, MOST_BRACKETS = 120000 };

typedef struct {
    const char *data;
    size_t length;
} Text;

/* Just past the text in quotes that opens at `at`. */
static size_t skip_string(Text text, size_t at)
{
    for (at++; at < text.length && text.data[at] != '"'; at++)
        at += text.data[at] == '\\';
    return MIN(at + 1, text.length);
}

static bool has_too_many_values(Text text)
{
    size_t commas = 0, brackets = 0;
    for (size_t i = 0; i < text.length; i = text.data[i] == '"' ? skip_string(text, i) : i + 1) {
        commas += text.data[i] == ',';
        brackets += text.data[i] == '{' || text.data[i] == '[';
    }
    return commas > MOST_VALUES || brackets > MOST_BRACKETS;
}

/* `before` is the part of the file that precedes the text, by whose lines a fault is placed. */
static json_t *load(Text text, Text before, GError **error)
{
    if (has_too_many_values(text)) {
        spn_refuse(error,
                   "there are more values than a session can hold: one run, or all that is no run, "
                   "has at most %d, and %d lists and objects",
                   MOST_VALUES, MOST_BRACKETS);
        return NULL;
    }
    json_error_t fault;
    json_t *root = json_loadb(text.data, text.length, JSON_REJECT_DUPLICATES, &fault);
    if (root)
        return root;
    size_t hint = 0;
    while (!g_regex_match_simple(hints[hint][0], fault.text, G_REGEX_RAW, 0))
        hint++;
    for (size_t i = 0; i < before.length; i++)
        fault.line += before.data[i] == '\n';
    spn_refuse(error, "line %d: %s (%s)", fault.line, hints[hint][1], fault.text);
    return NULL;
}

/* Just past the object that opens at `at`; 0 if it does not close. */
static size_t skip_object(Text text, size_t at)
{
    for (int depth = 0; at < text.length;) {
        const char c = text.data[at];
        at = c == '"' ? skip_string(text, at) : at + 1;
        depth += (c == '{') - (c == '}');
        if (depth == 0)
            return at;
    }
    return 0;
}

/* Appends a text in quotes. People write "$\beta$" with one backslash, which to JSON begins a
 * backspace. No formula has control codes, so in one such a backslash is doubled. */
static void append_string(GString *json, const char *text, size_t length)
{
    const char *end = text + length, *closing = text;
    for (const char *at = text; at < end; at++) {
        if (*at == '$' && at > closing && at + 1 < end && at[1] != ' ') {
            const char *next = memchr(at + 1, '$', end - at - 1);
            if (next && next + 1 < end && next[-1] != ' ' && strncmp(next - 2, "\\n", 2) != 0 &&
                !g_ascii_isdigit(next[1]))
                closing = next;
        }
        g_string_append_c(json, *at);
        if (*at != '\\' || ++at == end)
            continue;
        g_autofree char *word = at < closing ? g_strndup(at, MIN(closing - at, 8)) : NULL;
        if (word &&
            g_regex_match_simple(
                "^(n(u|eq?|abla)(?![a-z])|u(?![[:xdigit:]]{4})|[bfrt][a-z]|[^bfnrtu\"/\\\\])", word,
                G_REGEX_RAW, 0))
            g_string_append_c(json, '\\');
        g_string_append_c(json, *at);
    }
}

/* The text from `at` on, with each object of the lists under `key` replaced by its offset, on the
 * same lines. The key is given with its quotes. */
static GString *leave_out(Text text, size_t at, const char *key)
{
    GString *rest = g_string_new(NULL);
    enum { ELSEWHERE, AT_KEY, IN_LIST } place = ELSEWHERE;
    for (size_t end; at < text.length; at = end) {
        const char *here = text.data + at;
        end = *here == '{' && place == IN_LIST ? skip_object(text, at) : 0;
        if (end > 0) {
            g_string_append_printf(rest, " %zu ", at);
            for (const char *line = here; (line = memchr(line, '\n', text.data + end - line));
                 line++)
                g_string_append_c(rest, '\n');
            continue;
        }
        end = *here == '"' ? skip_string(text, at) : at + 1;
        if (*here == '"')
            append_string(rest, here, end - at);
        else
            g_string_append_c(rest, *here);
        if (*here == '"')
            place = end - at == strlen(key) && g_ascii_strncasecmp(here, key, end - at) == 0
                        ? AT_KEY
                        : ELSEWHERE;
        else if (*here == '[' && place == AT_KEY)
            place = IN_LIST;
        else if (!g_ascii_isspace(*here) && *here != (place == IN_LIST ? ',' : ':'))
            place = ELSEWHERE;
    }
    return rest;
}

static Text text_of(GBytes *bytes)
{
    return (Text){g_bytes_get_size(bytes) > 0 ? g_bytes_get_data(bytes, NULL) : "",
                  g_bytes_get_size(bytes)};
}

json_t *spn_json_parse(GBytes *text, GError **error)
{
    const Text whole = text_of(text);
    if (whole.length > 4 &&
        g_regex_match_simple("^(\\xff\\xd8\\xff|\\x89PNG|GIF8|%PDF|<svg|RIFF)",
                             (char[5]){whole.data[0], whole.data[1], whole.data[2], whole.data[3]},
                             G_REGEX_RAW, 0)) {
        spn_refuse(error, "this is an image; only an exported figure whose name ends in .png or "
                          ".svg holds a session");
        return NULL;
    }
    const size_t mark = whole.length >= 3 && memcmp(whole.data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    g_autoptr(GString) rest = leave_out(whole, mark, "\"runs\"");
    if (has_too_many_values((Text){rest->str, rest->len})) {
        g_string_free(rest, TRUE);
        rest = leave_out(whole, mark, "\"steps\"");
    }
    return load((Text){rest->str, rest->len}, (Text){0}, error);
}

/* The object whose offset leave_out wrote as `place`; empty if `place` is anything else. */
static Text object_at(Text whole, json_t *place)
{
    const size_t at = json_integer_value(place);
    if (at == 0 || at >= whole.length || whole.data[at] != '{')
        return (Text){0};
    const size_t end = skip_object(whole, at);
    return (Text){whole.data + at, MAX(end, at) - at};
}

json_t *spn_json_fetch_step(GBytes *text, json_t *step, GError **error)
{
    const Text whole = text_of(text), object = object_at(whole, step);
    if (object.length == 0)
        return json_incref(step);
    const size_t at = object.data - whole.data;
    g_autoptr(GString) rest = leave_out((Text){whole.data, at + object.length}, at, "\"runs\"");
    return load((Text){rest->str, rest->len}, (Text){whole.data, at}, error);
}

json_t *spn_json_fetch(GBytes *text, json_t *place, GError **error)
{
    const Text whole = text_of(text), object = object_at(whole, place);
    if (object.length > 0)
        return load(object, (Text){whole.data, object.data - whole.data}, error);
    spn_refuse(error, "it must be an object in { }");
    return NULL;
}
