#include "core/base/error.h"
#include "core/base/number.h"
#include "core/experiment/framing.h"
#include "core/experiment/rules.h"
#include "core/experiment/schedule.h"
#include "core/io/json_node.h"
#include "core/io/session_json.h"
#include "core/io/session_parts.h"

#include <math.h>
#include <string.h>

static const double SLACK = 0.002; /* for the rounding of single-precision weights */

/* Adds to an error the place where it arose. Returns false. */
static bool fail_within(GError **error, const char *key, int index)
{
    if (index < 0)
        g_prefix_error(error, "%s: ", key);
    else
        g_prefix_error(error, "%s[%d]: ", key, index);
    return false;
}

static bool read_parameter(json_t *node, const SpnParameter *parameter, void *owner, GError **error)
{
    g_autofree char *text = spn_json_text(node);
    if (text)
        return spn_parameter_parse(parameter, owner, text, error);
    g_autofree char *allowed = spn_parameter_allowed(parameter);
    return spn_refuse(error, "%s: this kind of value is not allowed; give %s", parameter->name,
                      allowed);
}

static bool read_table(json_t *object, const SpnParameter *table, void *owner, GError **error)
{
    const char *key;
    json_t *node;
    json_object_foreach (object, key, node) {
        const SpnParameter *parameter = spn_parameter_find(table, key);
        if (parameter && !read_parameter(node, parameter, owner, error))
            return false;
    }
    return true;
}

/* A misspelt key would silently give other numbers. */
static bool check_experiment_keys(json_t *object, GError **error)
{
    const char *key;
    json_t *node;
    json_object_foreach (object, key, node) {
        if (spn_parameter_find(spn_experiment_parameters, key))
            continue;
        g_autoptr(GString) known = g_string_new("");
        for (const SpnParameter *parameter = spn_experiment_parameters; parameter->name;
             parameter++)
            g_string_append_printf(known, "%s%s", known->len ? ", " : "", parameter->name);
        g_autofree char *quoted = spn_error_quote(key);
        return spn_refuse(error, "the key %s is unknown; the keys are %s", quoted, known->str);
    }
    return true;
}

/* Outside an experiment a key that is not known changes no number, and may be a later version's. */
static void note_unknown_keys(SpnSession *session, json_t *object, const char *place,
                              const char *known, const SpnParameter *table)
{
    enum { MOST_REMARKS = 10 };
    const char *key;
    json_t *node;
    json_object_foreach (object, key, node) {
        g_autofree char *lower = g_ascii_strdown(key, -1),
                        *word = g_strconcat(" ", lower, " ", NULL);
        if ((table ? spn_parameter_find(table, key) != NULL : strstr(known, word) != NULL) ||
            session->remarks->len >= MOST_REMARKS)
            continue;
        g_autofree char *quoted = spn_error_quote(key);
        const char *hint = spn_parameter_find(spn_experiment_parameters, key)
                               ? "; it belongs in a curve's experiment"
                               : "";
        g_ptr_array_add(
            session->remarks,
            g_strdup_printf("%sthe key %s is unknown, and has no effect%s", place, quoted, hint));
    }
}

static bool read_experiment(json_t *curve, SpnExperiment *experiment, GError **error)
{
    json_t *object = NULL;
    if (!spn_json_get_object(curve, "experiment", &object, error))
        return false;
    if (!object)
        return spn_refuse(error, "the key experiment is missing");

    *experiment = spn_experiment_default();
    return (check_experiment_keys(object, error) &&
            read_table(object, spn_experiment_parameters, experiment, error)) ||
           fail_within(error, "experiment", -1);
}

/* The length of the first column, which all the others must share. */
static bool read_row_count(json_t *object, const char *key, int most, int *count, GError **error)
{
    json_t *column = NULL;
    if (!spn_json_get_array(object, key, &column, error))
        return false;
    if (!column)
        return spn_refuse(error, "the key %s is missing", key);
    *count = (int)json_array_size(column);
    return *count <= most ||
           spn_refuse(error, "%s: it has %d values, and there is room for %d", key, *count, most);
}

static bool read_column(json_t *object, const SpnQuantityRow *column, int count, double *cells,
                        size_t stride, GError **error)
{
    json_t *array = NULL;
    if (!spn_json_get_array(object, column->key, &array, error))
        return false;
    if (!array && column->kind == SPN_REQUIRED)
        return spn_refuse(error, "the key %s is missing", column->key);
    if (array && (int)json_array_size(array) != count)
        return spn_refuse(error, "%s: it has %zu values, but the first list has %d", column->key,
                          json_array_size(array), count);

    for (int i = 0; i < count; i++) {
        json_t *node = json_array_get(array, i);
        double value = NAN;
        if (node && !json_is_null(node) &&
            !(spn_json_number(node, &value) && value >= column->min - SLACK &&
              value <= column->max + SLACK))
            return spn_refuse(error, "%s[%d]: it must be a number from %.0f to %.0f, or null",
                              column->key, i, column->min, column->max);
        cells[i * stride] = column->kind == SPN_FLAG ? value > 0 : value;
    }
    return true;
}

/* `rows` has room for `count` records of doubles, `stride` apart, which start with these columns.
 */
static bool read_columns(json_t *object, const SpnQuantityRow *columns, int width, double *rows,
                         size_t stride, int count, GError **error)
{
    for (int column = 0; column < width; column++)
        if (!read_column(object, &columns[column], count, rows + column, stride, error))
            return false;
    return true;
}

/* Leaves `values` NULL if the experiment has no such detail. */
static bool read_detail(json_t *run, const SpnDetailRow *row, int step, int length, float **values,
                        GError **error)
{
    json_t *steps = NULL;
    if (!spn_json_get_array(run, row->key, &steps, error))
        return false;
    if (length == 0)
        return true;

    json_t *array = json_array_get(steps, step);
    bool good = (int)json_array_size(array) == length;
    *values = g_new(float, length);
    for (int i = 0; good && i < length; i++) {
        json_t *node = json_array_get(array, i);
        double value = NAN;
        good = json_is_null(node) || (spn_json_number(node, &value) && value >= row->min - SLACK &&
                                      value <= row->max + SLACK);
        (*values)[i] = good ? (float)value : 0;
    }
    return good || spn_refuse(error, "%s[%d]: it must list %d numbers from %.0f to %.0f", row->key,
                              step, length, row->min, row->max);
}

static bool append_step(json_t *object, SpnCurve *curve, int run, const SpnMeasurement *measurement,
                        GError **error)
{
    float *details[SPN_DETAIL_COUNT] = {0};
    bool good = true;
    for (SpnDetail detail = 0; good && detail < SPN_DETAIL_COUNT; detail++)
        if (spn_json_member(object, spn_details[detail].key))
            good = read_detail(object, &spn_details[detail], spn_results_count(curve->results, run),
                               spn_details[detail].length(&curve->experiment), &details[detail],
                               error);
    if (good)
        spn_results_append(curve->results, run, measurement, (const float *const *)details);
    for (SpnDetail detail = 0; detail < SPN_DETAIL_COUNT; detail++)
        g_free(details[detail]);
    return good;
}

static bool read_run_index(json_t *object, GHashTable *seen, int runs, int *run, GError **error)
{
    json_t *node = spn_json_member(object, "run");
    double index;
    if (!node || !spn_json_number(node, &index) || index < 0 || index >= runs ||
        index != floor(index))
        return spn_refuse(error,
                          "run: it must be a whole number from 0 that is below the experiment's "
                          "runs, which is %d",
                          runs);
    *run = (int)index;
    return g_hash_table_add(seen, GINT_TO_POINTER(*run)) ||
           spn_refuse(error, "run: %d is given twice", *run);
}

/* Fills in what a run with eps_g, eps_t and R alone implies. */
static void complete(SpnMeasurement *measurement, json_t *run, const SpnExperiment *experiment,
                     int step)
{
    const SpnMachine *machine = &experiment->machine;
    if (!spn_json_member(run, "signed_R") && machine->architecture != SPN_PARITY &&
        experiment->protocol != SPN_PROTOCOL_LANDSCAPE)
        measurement->signed_overlap = measurement->overlap;
    if (!spn_json_member(run, "frozen"))
        measurement->frozen = measurement->overlap > SPN_FROZEN_OVERLAP;
    if (spn_machine_example_count(machine, spn_schedule_step(experiment, step).at.alpha) == 0)
        measurement->eps_t = NAN;
}

static bool read_run(json_t *node, SpnCurve *curve, GHashTable *seen, GError **error)
{
    const SpnExperiment *experiment = &curve->experiment;
    json_t *object = NULL;
    int run = 0, steps = 0;
    if (!spn_json_as_object(node, &object, error) ||
        !read_run_index(object, seen, experiment->runs, &run, error) ||
        !read_row_count(object, "eps_g", spn_schedule_length(experiment), &steps, error))
        return false;

    g_autofree SpnMeasurement *measurements = g_new0(SpnMeasurement, steps + 1);
    if (!read_columns(object, spn_quantities, SPN_QUANTITY_COUNT, measurements->values,
                      SPN_QUANTITY_COUNT, steps, error))
        return false;

    for (int step = 0; step < steps; step++) {
        complete(&measurements[step], object, experiment, step);
        if (!append_step(object, curve, run, &measurements[step], error))
            return false;
    }
    return true;
}

static SpnCurve *new_curve(const SpnExperiment *experiment, bool draft, GError **error)
{
    if (spn_experiment_validate(experiment, draft ? NULL : error))
        return spn_curve_new(experiment);
    if (!draft)
        return NULL;

    SpnExperiment without_runs = *experiment;
    without_runs.runs = 0;
    SpnCurve *curve = spn_curve_new(&without_runs);
    curve->experiment = *experiment;
    return curve;
}

static bool read_curve(json_t *node, SpnSession *session, SpnJsonSource source, GError **error)
{
    json_t *object = NULL;
    json_t *runs = NULL;
    SpnExperiment experiment = {0};
    if (!spn_json_as_object(node, &object, error) || !read_experiment(object, &experiment, error) ||
        !spn_json_get_array(object, "runs", &runs, error))
        return false;

    const size_t run_count = json_array_size(runs);
    if (run_count > 0 && experiment.alpha.automatic)
        return spn_refuse(error, "experiment: alpha: with runs it must be their range, not auto");
    note_unknown_keys(session, object, "curves: ", " label program hidden experiment runs ", NULL);
    const bool draft = source.draft && run_count == 0;
    SpnCurve *curve = draft || spn_experiment_frame(&experiment, error)
                          ? new_curve(&experiment, draft, error)
                          : NULL;
    if (!curve)
        return fail_within(error, "experiment", -1);
    g_ptr_array_add(session->curves, curve);
    if (run_count > 0)
        curve->program[0] = '\0'; /* runs that name no version are not ours */
    if (!spn_json_get_text(object, "label", &curve->label, error) ||
        (run_count > 0 && !spn_json_get_text(object, "program", &curve->program, error)) ||
        !spn_json_get_flag(object, "hidden", &curve->hidden, error) ||
        !spn_session_validate(session, error))
        return false;

    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < run_count; i++) {
        g_autoptr(json_t) run = spn_json_fetch(source.text, json_array_get(runs, i), error);
        if (!run || !read_run(run, curve, seen, error))
            return fail_within(error, "runs", (int)i);
    }
    return true;
}

static bool read_curves(json_t *root, SpnSession *session, SpnJsonSource source, GError **error)
{
    json_t *curves = NULL;
    if (!spn_json_get_array(root, "curves", &curves, error))
        return false;
    if (json_array_size(curves) == 0)
        return session->curves->len > 0 ||
               spn_refuse(error, "curves: a session needs at least one");
    g_ptr_array_set_size(session->curves, 0);

    for (guint i = 0; i < json_array_size(curves); i++)
        if (!read_curve(json_array_get(curves, i), session, source, error))
            return fail_within(error, "curves", (int)i);
    return true;
}

static bool read_trail(json_t *object, GArray *trail, GError **error)
{
    int count = 0;
    if (!read_row_count(object, "eps_g", SPN_MAX_TRAIL, &count, error))
        return false;
    if (count == 0)
        return true;

    double *rows = (void *)g_array_set_size(trail, count)->data;
    const size_t stride = sizeof(SpnTrailPoint) / sizeof *rows;
    return read_columns(object, spn_trail_columns, SPN_TRAIL_COLUMNS, rows, stride, count, error) &&
           read_columns(object, spn_quantities, SPN_QUANTITY_COUNT, rows + SPN_TRAIL_COLUMNS,
                        stride, count, error);
}

static bool read_data(json_t *node, SpnSession *session, GError **error)
{
    SpnData *data = spn_data_new("");
    g_ptr_array_add(session->data, data);
    json_t *object = NULL;
    int count = 0;
    return spn_json_as_object(node, &object, error) &&
           spn_json_get_text(object, "label", &data->label, error) &&
           spn_json_get_flag(object, "hidden", &data->hidden, error) &&
           spn_json_get_flag(object, "learning-curve", &data->learning_curve, error) &&
           read_row_count(object, "x", SPN_MAX_DATA_POINTS, &count, error) &&
           (count == 0 || read_columns(object, spn_data_columns, SPN_DATA_COLUMNS,
                                       (void *)g_array_set_size(data->points, count)->data,
                                       SPN_DATA_COLUMNS, count, error)) &&
           spn_session_validate(session, error);
}

bool spn_json_read_format(json_t *root, const char *format, int version, GError **error)
{
    g_autofree char *name = NULL;
    if (!spn_json_get_text(root, "format", &name, error))
        return false;
    if (name && g_ascii_strcasecmp(g_strstrip(name), "spinodal-lesson") == 0 &&
        !g_str_equal(format, "spinodal-lesson"))
        return spn_refuse(error,
                          "this is a lesson, which only the window and the command run take");
    if (!name || g_ascii_strcasecmp(name, format) != 0)
        return spn_refuse(error, "format: it must be \"%s\"; this is not a Spinodal %s", format,
                          g_str_equal(format, "spinodal") ? "session" : "lesson");

    json_t *node = spn_json_member(root, "version");
    double found = 0;
    if (node && spn_json_number(node, &found) && found > version)
        return spn_refuse(error, "version: %s needs a newer Spinodal; this one reads version %d",
                          spn_number_text(found).chars, version);
    return found == version || spn_refuse(error, "version: it must be %d", version);
}

bool spn_json_read_session(json_t *object, SpnJsonSource source, const char *others,
                           SpnSession *session, GError **error)
{
    json_t *root = NULL, *display = NULL, *trail = NULL, *data = NULL;
    if (!spn_json_as_object(object, &root, error) ||
        !spn_json_get_array(root, "data", &data, error) ||
        !spn_json_get_text(root, "title", &session->title, error) ||
        !spn_json_get_text(root, "caption", &session->caption, error) ||
        !spn_json_get_text(root, "source", &session->source, error) ||
        !spn_json_get_object(root, "display", &display, error) ||
        !spn_json_get_object(root, "trail", &trail, error))
        return false;

    json_t *shard = spn_json_member(root, "shard");
    if (shard && !read_parameter(shard, &spn_shard_parameter, &session->shard, error))
        return false;
    if (display && !read_table(display, spn_display_parameters, &session->display, error))
        return fail_within(error, "display", -1);
    if (trail && !read_trail(trail, session->trail, error))
        return fail_within(error, "trail", -1);
    for (guint i = 0; i < json_array_size(data); i++)
        if (!read_data(json_array_get(data, i), session, error))
            return fail_within(error, "data", (int)i);
    g_autofree char *known =
        g_strconcat(" title caption source shard display curves data trail ", others, NULL);
    note_unknown_keys(session, root, "", known, NULL);
    note_unknown_keys(session, display, "display: ", NULL, spn_display_parameters);
    return read_curves(root, session, source, error);
}

void spn_json_spell_error(GError **error)
{
    if (error && *error) {
        g_autofree char *marked = (*error)->message;
        (*error)->message = spn_error_spell(marked, g_strdup);
    }
}

SpnSession *spn_session_from_json(GBytes *text, bool draft, GError **error)
{
    g_autoptr(json_t) root = spn_json_parse(text, error);
    g_autoptr(SpnSession) session = spn_session_new();
    if (root && spn_json_read_format(root, "spinodal", SPN_SESSION_VERSION, error) &&
        spn_json_read_session(root, (SpnJsonSource){text, draft}, "format version ", session,
                              error))
        return g_steal_pointer(&session);
    spn_json_spell_error(error);
    return NULL;
}
