/* Jansson would write 0.1 with 17 digits, so the text is made here. */
#include "core/base/number.h"
#include "core/io/session_json.h"
#include "core/io/session_parts.h"

#include <math.h>

void spn_json_write_escape(GString *json, gunichar letter)
{
    g_autofree gunichar2 *units = g_ucs4_to_utf16(&letter, 1, NULL, NULL, NULL);
    for (const gunichar2 *unit = units; *unit; unit++)
        g_string_append_printf(json, "\\u%04x", *unit);
}

/* Control codes and unassigned ones are escaped, since SVG and PDF cannot carry them all. */
static void write_string(GString *json, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append_c(json, '"');
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter == '"' || letter == '\\')
            g_string_append_printf(json, "\\%c", *at);
        else if (g_unichar_iscntrl(letter) || !g_unichar_isdefined(letter))
            spn_json_write_escape(json, letter);
        else
            g_string_append_unichar(json, letter);
    }
    g_string_append_c(json, '"');
}

/* Goes to the place of the next member or element: on a new line, or with `depth` 0 on this one. */
static void begin_item(GString *json, int depth)
{
    char last = json->str[json->len - 1];
    bool first = last == '{' || last == '[';
    if (!first)
        g_string_append(json, depth > 0 ? "," : ", ");
    if (depth > 0)
        g_string_append_printf(json, "\n%*s", 2 * depth, "");
}

void spn_json_write_key(GString *json, int depth, const char *key, const char *then)
{
    begin_item(json, depth);
    g_string_append_printf(json, "\"%s\": %s", key, then);
}

static void end_block(GString *json, int depth, char bracket)
{
    if (json->str[json->len - 1] != '[')
        g_string_append_printf(json, "\n%*s", 2 * depth, "");
    g_string_append_c(json, bracket);
}

void spn_json_write_text(GString *json, int depth, const char *key, const char *text)
{
    spn_json_write_key(json, depth, key, "");
    write_string(json, text);
}

static void write_parameter(GString *json, int depth, const SpnParameter *parameter,
                            const void *owner)
{
    g_autofree char *text = spn_parameter_format(parameter, owner);
    double number;
    if (spn_parameter_is_numeric(parameter) && spn_number_parse(text, &number))
        spn_json_write_key(json, depth, parameter->name, text);
    else
        spn_json_write_text(json, depth, parameter->name, text);
}

static void write_table(GString *json, int depth, const char *key, const SpnParameter *table,
                        const void *owner)
{
    spn_json_write_key(json, depth, key, "{");
    for (const SpnParameter *parameter = table; parameter->name; parameter++)
        write_parameter(json, depth + 1, parameter, owner);
    end_block(json, depth, '}');
}

static void write_number(GString *json, int index, double value)
{
    g_string_append(json, index > 0 ? "," : "");
    g_string_append(json, isfinite(value) ? spn_number_text(value).chars : "null");
}

/* `rows` holds `count` records of doubles, `stride` apart, which start with these columns. */
static void write_columns(GString *json, int depth, const SpnQuantityRow *columns, int width,
                          const double *rows, size_t stride, int count)
{
    for (int column = 0; column < width; column++, rows++) {
        bool wanted = columns[column].kind == SPN_REQUIRED;
        for (int i = 0; i < count; i++)
            wanted |= isfinite(rows[i * stride]);
        if (!wanted)
            continue;

        spn_json_write_key(json, depth, columns[column].key, "[");
        for (int i = 0; i < count; i++)
            write_number(json, i, rows[i * stride]);
        g_string_append_c(json, ']');
    }
}

static void write_detail(GString *json, const SpnCurve *curve, SpnDetail detail, int run, int steps)
{
    for (int step = 0; step < steps; step++)
        if (!spn_results_detail(curve->results, detail, run, step))
            return;

    const SpnDetailRow *row = &spn_details[detail];
    const int length = row->length(&curve->experiment);
    spn_json_write_key(json, 0, row->key, "[");
    for (int step = 0; step < steps; step++) {
        const float *values = spn_results_detail(curve->results, detail, run, step);
        g_string_append(json, step > 0 ? ",[" : "[");
        for (int i = 0; i < length; i++)
            write_number(json, i, round(values[i] * row->scale) / row->scale);
        g_string_append_c(json, ']');
    }
    g_string_append_c(json, ']');
}

static void write_runs(GString *json, int depth, const SpnCurve *curve)
{
    spn_json_write_key(json, depth, "runs", "[");
    for (int run = 0; run < spn_results_runs(curve->results); run++) {
        int steps = spn_results_count(curve->results, run);
        if (steps == 0)
            continue;
        begin_item(json, depth + 1);
        g_string_append_printf(json, "{\"run\": %d", run);
        g_autofree SpnMeasurement *rows = g_new(SpnMeasurement, steps);
        for (int step = 0; step < steps; step++)
            rows[step] = *spn_results_get(curve->results, run, step);
        write_columns(json, 0, spn_quantities, SPN_QUANTITY_COUNT, rows->values, SPN_QUANTITY_COUNT,
                      steps);
        for (SpnDetail detail = 0; detail < SPN_DETAIL_COUNT; detail++)
            write_detail(json, curve, detail, run, steps);
        g_string_append_c(json, '}');
    }
    end_block(json, depth, ']');
}

static void write_curve(GString *json, int depth, const SpnCurve *curve, GHashTable *written)
{
    begin_item(json, depth);
    g_string_append_c(json, '{');
    spn_json_write_text(json, depth + 1, "label", curve->label);
    spn_json_write_text(json, depth + 1, "program", curve->program);
    spn_json_write_key(json, depth + 1, "hidden", curve->hidden ? "true" : "false");
    write_table(json, depth + 1, "experiment", spn_experiment_parameters, &curve->experiment);
    if (written && !g_hash_table_contains(written, curve->results))
        write_runs(json, depth + 1, curve);
    end_block(json, depth, '}');
}

static void write_trail(GString *json, int depth, const GArray *trail)
{
    const double *rows = (const void *)trail->data;
    const size_t stride = sizeof(SpnTrailPoint) / sizeof *rows;
    spn_json_write_key(json, depth, "trail", "{");
    write_columns(json, depth + 1, spn_trail_columns, SPN_TRAIL_COLUMNS, rows, stride,
                  (int)trail->len);
    write_columns(json, depth + 1, spn_quantities, SPN_QUANTITY_COUNT, rows + SPN_TRAIL_COLUMNS,
                  stride, (int)trail->len);
    end_block(json, depth, '}');
}

static void write_data(GString *json, int depth, const GPtrArray *sets)
{
    spn_json_write_key(json, depth, "data", "[");
    for (guint i = 0; i < sets->len; i++) {
        const SpnData *data = sets->pdata[i];
        begin_item(json, depth + 1);
        g_string_append_c(json, '{');
        spn_json_write_text(json, depth + 2, "label", data->label);
        spn_json_write_key(json, depth + 2, "hidden", data->hidden ? "true" : "false");
        spn_json_write_text(json, depth + 2, "view", spn_views[data->view].choice.name);
        if (data->axis)
            spn_json_write_text(json, depth + 2, "axis", data->axis->parameter);
        spn_json_write_key(json, depth + 2, "learning-curve",
                           data->learning_curve ? "true" : "false");
        if (data->guess)
            spn_json_write_key(json, depth + 2, "guess", "true");
        write_columns(json, depth + 2, spn_data_columns, SPN_DATA_COLUMNS,
                      (const void *)data->points->data, SPN_DATA_COLUMNS, (int)data->points->len);
        end_block(json, depth + 1, '}');
    }
    end_block(json, depth, ']');
}

void spn_json_write_session(GString *json, int depth, const SpnSession *session,
                            GHashTable *written)
{
    spn_json_write_text(json, depth, "title", session->title);
    spn_json_write_text(json, depth, "caption", session->caption);
    spn_json_write_text(json, depth, "source", session->source);
    if (session->shard.count > 1)
        write_parameter(json, depth, &spn_shard_parameter, &session->shard);
    write_table(json, depth, "display", spn_display_parameters, &session->display);
    spn_json_write_key(json, depth, "curves", "[");
    for (guint i = 0; i < session->curves->len; i++)
        write_curve(json, depth + 1, session->curves->pdata[i], written);
    end_block(json, depth, ']');
    for (guint i = 0; written && i < session->curves->len; i++)
        g_hash_table_add(written, spn_session_curve(session, i)->results);
    if (session->data->len > 0)
        write_data(json, depth, session->data);
    if (written && spn_session_trail(session)->len > 0)
        write_trail(json, depth, spn_session_trail(session));
}

char *spn_session_to_json(const SpnSession *session, SpnJsonDetail detail)
{
    GString *json = g_string_new("{");
    spn_json_write_text(json, 1, "format", "spinodal");
    spn_json_write_key(json, 1, "version", spn_number_text(SPN_SESSION_VERSION).chars);
    g_autoptr(GHashTable) written = detail == SPN_WITH_RUNS ? g_hash_table_new(NULL, NULL) : NULL;
    spn_json_write_session(json, 1, session, written);
    g_string_append(json, "\n}\n");
    return g_string_free(json, FALSE);
}
