#include "core/io/json_syntax.h"

#include "core/base/error.h"
#include "core/experiment/session/session.h"

#include <string.h>

/* Enough for any valid session. */
enum {
    MAX_DEPTH = 32,
    MAX_STRING_BYTES = 6 * SPN_MAX_TEXT_BYTES, /* each byte may be written as \u0000 */
    MAX_VALUES = 11 * SPN_MAX_MEASUREMENTS + SPN_MAX_CURVES * SPN_MAX_OVERLAPS + 1000000,
    MAX_ITEMS = SPN_MAX_RUNS, /* of one list or object */
    MAX_INTEGER_DIGITS = 18,
};

typedef struct {
    const char *at, *end;
    int line, depth, values;
    int commas[MAX_DEPTH + 1]; /* within each open bracket */
    char last;                 /* the first character of the previous token */
    bool closed;               /* the top-level value has ended */
} Survey;

/* These return what is wrong, or NULL. */

static const char *survey_string(Survey *survey)
{
    const char *start = survey->at++;
    while (survey->at < survey->end && *survey->at != '"') {
        if (survey->at - start > MAX_STRING_BYTES)
            return "a text is too long";
        survey->at += *survey->at == '\\' && survey->at + 1 < survey->end ? 2 : 1;
    }
    if (survey->at == survey->end)
        return "the file ends inside a text; it is cut short, or a quote is missing";
    survey->at++;
    return NULL;
}

/* The parser reads 010 as 8, and wraps large integers round. */
static const char *survey_number(Survey *survey)
{
    const char *start = survey->at;
    while (survey->at < survey->end && g_ascii_isdigit(*survey->at))
        survey->at++;
    ptrdiff_t digits = survey->at - start;
    if (digits > 1 && *start == '0')
        return "a number starts with a needless 0";
    if (digits > MAX_INTEGER_DIGITS)
        return "a number is too large";

    while (survey->at < survey->end && strchr("0123456789.eE+-", *survey->at))
        survey->at++;
    return survey->at < survey->end && g_ascii_isalpha(*survey->at) ? "a letter follows a number"
                                                                    : NULL;
}

static const char *survey_token(Survey *survey)
{
    char c = *survey->at;
    if (g_ascii_isspace(c)) {
        survey->line += *survey->at++ == '\n';
        return NULL;
    }
    if (c == '/' || c == '#')
        return "JSON has no comments";
    if (survey->closed)
        return "there is more after the end of the session";
    if (survey->depth == 0 && c != '{')
        return "this is not a Spinodal session, which starts with {";
    if (survey->last == ',' && (c == '}' || c == ']'))
        return "the comma before this closing bracket must go";
    if (c == 'N' || c == 'I')
        return "JSON has no NaN or Infinity, and text needs quotes; write null, or \"inf\" for K";
    survey->last = c;
    if (c == '"')
        return survey_string(survey);
    if (g_ascii_isdigit(c))
        return survey_number(survey);

    survey->at++;
    if (c == '\'' || (guchar)c >= 0x80)
        return "text must stand in straight double quotes, with plain spaces around it";
    if ((c == '{' || c == '[') && ++survey->depth > MAX_DEPTH)
        return "brackets are nested too deeply";
    if (c == '}' || c == ']') {
        survey->commas[survey->depth] = 0;
        survey->closed = --survey->depth == 0;
    }
    if (c == ',' && (++survey->values > MAX_VALUES || ++survey->commas[survey->depth] >= MAX_ITEMS))
        return "there are more values than a session can hold";
    return NULL;
}

/* One quick pass for what would crash the parser, keep it busy or slip through it. */
static bool survey_text(const char *text, size_t length, GError **error)
{
    if (!g_utf8_validate_len(text, length, NULL))
        return spn_refuse(error, "this is not UTF-8 text; save it with the encoding UTF-8");

    Survey survey = {.at = text, .end = text + length, .line = 1};
    while (survey.at < survey.end) {
        const char *fault = survey_token(&survey);
        if (fault)
            return spn_refuse(error, "line %d: %s", survey.line, fault);
    }
    if (survey.depth > 0)
        return spn_refuse(error,
                          "the file ends too soon; it is cut short, or a bracket is missing");
    return survey.closed || spn_refuse(error, "the file is empty");
}

/* The parser lets the last of two equal keys win. An object that gains a member without growing
 * gives that away. */
typedef struct {
    guint sizes[MAX_DEPTH + 1];
    int depth;
    char *repeated;
} Watch;

static void enter_object(Watch *watch)
{
    watch->sizes[++watch->depth] = 0;
}

static void leave_object(Watch *watch)
{
    watch->depth--;
}

static void note_member(Watch *watch, JsonObject *object, const char *key)
{
    if (json_object_get_size(object) != ++watch->sizes[watch->depth] && !watch->repeated)
        watch->repeated = spn_error_quote(key);
}

JsonObject *spn_json_parse(GBytes *text, GError **error)
{
    static const char byte_order_mark[] = {'\xef', '\xbb', '\xbf'};
    size_t length = g_bytes_get_size(text);
    const char *data = length > 0 ? g_bytes_get_data(text, NULL) : "";
    if (length >= sizeof byte_order_mark &&
        !memcmp(data, byte_order_mark, sizeof byte_order_mark)) {
        data += sizeof byte_order_mark;
        length -= sizeof byte_order_mark;
    }
    if (!survey_text(data, length, error))
        return NULL;

    Watch watch = {0};
    g_autoptr(JsonParser) parser = json_parser_new();
    g_signal_connect_swapped(parser, "object-start", G_CALLBACK(enter_object), &watch);
    g_signal_connect_swapped(parser, "object-end", G_CALLBACK(leave_object), &watch);
    g_signal_connect_swapped(parser, "object-member", G_CALLBACK(note_member), &watch);

    g_autoptr(GError) fault = NULL;
    json_parser_load_from_data(parser, data, (gssize)length, &fault);
    g_autofree char *repeated = watch.repeated;
    JsonNode *root = fault ? NULL : json_parser_get_root(parser);
    if (!root || !JSON_NODE_HOLDS_OBJECT(root)) {
        const char *why = fault ? fault->message : "no object";
        spn_refuse(error, "this is not valid JSON: %s%s",
                   g_str_has_prefix(why, "<data>:") ? "line " : "",
                   g_str_has_prefix(why, "<data>:") ? why + strlen("<data>:") : why);
        return NULL;
    }
    if (repeated) {
        spn_refuse(error, "the key %s is given twice", repeated);
        return NULL;
    }
    return json_node_dup_object(root);
}
