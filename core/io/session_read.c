#include "core/base/error.h"
#include "core/base/number.h"
#include "core/experiment/automatic_range.h"
#include "core/experiment/rules.h"
#include "core/io/json_parse.h"
#include "core/io/session_json.h"
#include "core/io/session_parts.h"

#include <math.h>
#include <string.h>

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
           spn_json_fail_at(error, "experiment", -1);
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
    SpnCurve *curve = draft || spn_experiment_resolve(&experiment, error)
                          ? new_curve(&experiment, draft, error)
                          : NULL;
    if (!curve)
        return spn_json_fail_at(error, "experiment", -1);
    g_ptr_array_add(session->curves, curve);
    if (run_count > 0)
        curve->program[0] = '\0'; /* runs that name no version are not ours */
    if (!spn_json_get_text(object, "label", &curve->label, error) ||
        (run_count > 0 && !spn_json_get_text(object, "program", &curve->program, error)) ||
        !spn_json_get_flag(object, "hidden", &curve->hidden, error) ||
        !spn_session_validate(session, error) ||
        !spn_json_read_runs(runs, source.text, curve, error))
        return false;
    if (spn_results_begun(curve->results) > 0)
        curve->outdated = spn_correction_lacked(curve->program, &curve->experiment);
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
            return spn_json_fail_at(error, "curves", (int)i);
    return true;
}

static bool read_trail(json_t *object, GArray *trail, GError **error)
{
    int count = 0;
    if (!spn_json_read_row_count(object, "eps_g", SPN_MAX_TRAIL, &count, error))
        return false;
    if (count == 0)
        return true;

    double *rows = (void *)g_array_set_size(trail, count)->data;
    const size_t stride = sizeof(SpnTrailPoint) / sizeof *rows;
    return spn_json_read_columns(object, spn_trail_columns, SPN_TRAIL_COLUMNS, rows, stride, count,
                                 error) &&
           spn_json_read_columns(object, spn_quantities, SPN_QUANTITY_COUNT,
                                 rows + SPN_TRAIL_COLUMNS, stride, count, error);
}

static bool read_data_place(json_t *object, SpnData *data, GError **error)
{
    json_t *view = spn_json_member(object, "view");
    SpnDisplay display = spn_display_default();
    g_autofree char *name = NULL;
    if ((view && !read_parameter(view, spn_parameter_find(spn_display_parameters, "view"), &display,
                                 error)) ||
        !spn_json_get_text(object, "axis", &name, error))
        return false;
    data->view = view ? display.panels.views[0] : SPN_NO_VIEW;
    for (const SpnSweptAxis *axis = spn_swept_axes; name && axis->parameter; axis++)
        if (g_ascii_strcasecmp(name, axis->parameter) == 0)
            data->axis = axis;
    return !name || data->axis || spn_refuse(error, "axis: it must be alpha or temperature");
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
           spn_json_get_flag(object, "guess", &data->guess, error) &&
           read_data_place(object, data, error) &&
           spn_json_read_row_count(object, "x", SPN_MAX_DATA_POINTS, &count, error) &&
           (count == 0 || spn_json_read_columns(object, spn_data_columns, SPN_DATA_COLUMNS,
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
        return spn_json_fail_at(error, "display", -1);
    for (guint i = 0; i < json_array_size(data); i++)
        if (!read_data(json_array_get(data, i), session, error))
            return spn_json_fail_at(error, "data", (int)i);
    g_autofree char *known =
        g_strconcat(" title caption source shard display curves data trail ", others, NULL);
    note_unknown_keys(session, root, "", known, NULL);
    note_unknown_keys(session, display, "display: ", NULL, spn_display_parameters);
    if (!read_curves(root, session, source, error))
        return false;
    /* A step of a lesson may inherit its curves, but not their trail. */
    g_array_set_size(spn_session_trail(session), 0);
    if (trail && !read_trail(trail, spn_session_trail(session), error))
        return spn_json_fail_at(error, "trail", -1);
    for (guint i = 0; i < session->data->len; i++)
        spn_session_place_data(session, session->data->pdata[i]);
    return true;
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
