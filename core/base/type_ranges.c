/* Parameters whose value is several numbers: ranges, sizes and shards. */
#include "core/base/number.h"
#include "core/base/parameter_type.h"

#include <math.h>
#include <string.h>

/* Moves past `word` if it comes next. */
static bool skip(const char **cursor, const char *word)
{
    *cursor += strspn(*cursor, " ");
    if (g_ascii_strncasecmp(*cursor, word, strlen(word)) != 0)
        return false;
    *cursor += strlen(word);
    return true;
}

static bool scan_count(const char **cursor, double most, int *count)
{
    double value;
    if (!spn_number_scan(cursor, &value) || value < 1 || value > most || value != floor(value))
        return false;
    *count = (int)value;
    return true;
}

static bool scan_range(const SpnParameter *parameter, const char *text, SpnRange *range)
{
    *range = (SpnRange){.points = 1};
    if (!spn_number_scan(&text, &range->from))
        return false;
    range->to = range->from;
    if (*text && !(skip(&text, ":") && spn_number_scan(&text, &range->to) && skip(&text, ":") &&
                   scan_count(&text, SPN_MAX_POINTS, &range->points)))
        return false;
    return !*text && fmin(range->from, range->to) >= parameter->min &&
           fmax(range->from, range->to) <= parameter->max &&
           (range->points > 1 || range->from == range->to);
}

static int compare_values(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* In any order. What follows the comma in 0,05 or 1,000 is no value of its own. */
static bool scan_list(const SpnParameter *parameter, const char *text, SpnRange *range)
{
    *range = (SpnRange){.listed = true};
    do {
        if (range->points == SPN_MAX_LISTED ||
            (range->points > 0 && *text == '0' && g_ascii_isdigit(text[1])) ||
            !spn_number_scan(&text, &range->values[range->points++]))
            return false;
    } while (skip(&text, ","));
    qsort(range->values, range->points, sizeof *range->values, compare_values);
    range->from = range->values[0];
    range->to = range->values[range->points - 1];
    return !*text && range->from >= parameter->min && range->to <= parameter->max;
}

static bool parse_range(const SpnParameter *parameter, const char *text, void *field)
{
    SpnRange range = {1, 1, SPN_AUTOMATIC_POINTS, .automatic = true};
    if (!spn_is_word(text, "auto") &&
        !((strchr(text, ',') ? scan_list : scan_range)(parameter, text, &range) &&
          range.from <= range.to))
        return false;
    *(SpnRange *)field = range;
    return true;
}

static char *format_range(const SpnParameter *parameter G_GNUC_UNUSED, const void *field)
{
    const SpnRange *range = field;
    if (range->automatic)
        return g_strdup("auto");
    if (range->listed) {
        GString *list = g_string_new("");
        for (int i = 0; i < range->points; i++)
            g_string_append_printf(list, "%s%s", i > 0 ? "," : "",
                                   spn_number_text(range->values[i]).chars);
        return g_string_free(list, FALSE);
    }
    if (range->points == 1)
        return g_strdup(spn_number_text(range->from).chars);
    return g_strdup_printf("%s:%s:%d", spn_number_text(range->from).chars,
                           spn_number_text(range->to).chars, range->points);
}

static char *allowed_range(const SpnParameter *parameter)
{
    return g_strdup_printf("one value from %.0f to %.0f, auto, up to %d values with commas, or "
                           "FROM:TO:POINTS with the lower value "
                           "first (the protocol sets the direction) and 2 to %d points",
                           parameter->min, parameter->max, SPN_MAX_LISTED, SPN_MAX_POINTS);
}

const SpnParameterType spn_type_range = {"FROM:TO:POINTS", false,        sizeof(SpnRange),
                                         parse_range,      format_range, allowed_range};

static bool parse_span(const SpnParameter *parameter, const char *text, void *field)
{
    SpnRange range;
    if (!scan_range(parameter, text, &range))
        return false;
    *(SpnRange *)field = (SpnRange){fmin(range.from, range.to), fmax(range.from, range.to),
                                    range.points, .automatic = false};
    return true;
}

static char *allowed_span(const SpnParameter *parameter)
{
    return g_strdup_printf("a number from %.0f to %.0f, written like 0.5, or FROM:TO:POINTS",
                           parameter->min, parameter->max);
}

const SpnParameterType spn_type_span = {"NUMBER",   false,        sizeof(SpnRange),
                                        parse_span, format_range, allowed_span};

static bool parse_shard(const SpnParameter *parameter, const char *text, void *field)
{
    SpnShard shard;
    if (!scan_count(&text, parameter->max, &shard.index) || !skip(&text, "/") ||
        !scan_count(&text, parameter->max, &shard.count) || *text || shard.index > shard.count)
        return false;
    *(SpnShard *)field = shard;
    return true;
}

static char *format_shard(const SpnParameter *parameter G_GNUC_UNUSED, const void *field)
{
    const SpnShard *shard = field;
    return g_strdup_printf("%d/%d", shard->index, shard->count);
}

static char *allowed_shard(const SpnParameter *parameter)
{
    return g_strdup_printf("I/COUNT with I from 1 to COUNT, and COUNT up to %.0f", parameter->max);
}

const SpnParameterType spn_type_shard = {"I/COUNT",   false,        sizeof(SpnShard),
                                         parse_shard, format_shard, allowed_shard};

/* An end that is "auto" or left out is NAN. */
static void scan_limit(const char **cursor, double *limit)
{
    *limit = NAN;
    if (!skip(cursor, "auto"))
        spn_number_scan(cursor, limit);
}

static bool parse_limits(const SpnParameter *parameter, const char *text, void *field)
{
    SpnLimits limits;
    if (spn_is_word(text, "auto"))
        text = ":";
    scan_limit(&text, &limits.low);
    if (!skip(&text, ":"))
        return false;
    scan_limit(&text, &limits.high);

    if (*text || limits.low >= limits.high || fabs(limits.low) > parameter->max ||
        fabs(limits.high) > parameter->max)
        return false;
    *(SpnLimits *)field = limits;
    return true;
}

static char *format_limits(const SpnParameter *parameter, const void *field)
{
    const SpnLimits *limits = field;
    if (isnan(limits->low) && isnan(limits->high))
        return g_strdup("auto");
    g_autofree char *low = spn_type_auto.format(parameter, &limits->low);
    g_autofree char *high = spn_type_auto.format(parameter, &limits->high);
    return g_strdup_printf("%s:%s", low, high);
}

static char *allowed_limits(const SpnParameter *parameter)
{
    return g_strdup_printf("LOW:HIGH with LOW below HIGH, each auto or within +-%s",
                           spn_number_text(parameter->max).chars);
}

const SpnParameterType spn_type_limits = {"LOW:HIGH",   false,         sizeof(SpnLimits),
                                          parse_limits, format_limits, allowed_limits};

static const char *const unit_names[] = {
    [SPN_UNIT_PT] = "pt", [SPN_UNIT_MM] = "mm", [SPN_UNIT_IN] = "in", [SPN_UNIT_PX] = "px"};

enum { NO_UNIT = -1 };

static bool scan_length(const char **cursor, double *length, int *unit)
{
    if (!spn_number_scan(cursor, length) || *length <= 0)
        return false;

    *unit = NO_UNIT;
    for (int i = 0; i < (int)G_N_ELEMENTS(unit_names) && *unit == NO_UNIT; i++)
        if (skip(cursor, unit_names[i]))
            *unit = i;
    if (*unit == NO_UNIT && skip(cursor, "cm")) {
        *length *= 10;
        *unit = SPN_UNIT_MM;
    }
    return true;
}

static bool parse_size(const SpnParameter *parameter, const char *text, void *field)
{
    SpnSize size = {NAN, NAN, SPN_UNIT_PT};
    if (!spn_is_word(text, "auto")) {
        int first, second;
        if (!scan_length(&text, &size.width, &first) || !(skip(&text, "x") || skip(&text, "×")) ||
            !scan_length(&text, &size.height, &second) || *text)
            return false;

        /* One unit serves both lengths. Two are converted, which pixels cannot be yet. */
        size.unit = first != NO_UNIT ? first : second != NO_UNIT ? second : SPN_UNIT_PT;
        if (second != NO_UNIT && second != (int)size.unit)
            size.height *= spn_unit_points(second, NAN) / spn_unit_points(size.unit, NAN);
        if (!(size.width <= parameter->max && size.height <= parameter->max))
            return false;
    }
    *(SpnSize *)field = size;
    return true;
}

static char *format_size(const SpnParameter *parameter G_GNUC_UNUSED, const void *field)
{
    const SpnSize *size = field;
    if (isnan(size->width) || isnan(size->height))
        return g_strdup("auto");
    const char *unit = size->unit == SPN_UNIT_PT ? "" : unit_names[size->unit];
    return g_strdup_printf("%s%sx%s%s", spn_number_text(size->width).chars, unit,
                           spn_number_text(size->height).chars, unit);
}

static char *allowed_size(const SpnParameter *parameter)
{
    return g_strdup_printf("WxH in points, or in mm, cm, in or px as in 86mmx60mm, each above 0 "
                           "and up to %.0f; or auto",
                           parameter->max);
}

const SpnParameterType spn_type_size = {"WxH",      false,       sizeof(SpnSize),
                                        parse_size, format_size, allowed_size};
