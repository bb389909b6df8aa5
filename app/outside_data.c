/* The options that add and remove outside data. */
#include "app/console.h"
#include "app/request.h"
#include "core/base/error.h"
#include "core/io/csv/data.h"

/* One --data, with the options that follow it. */
typedef struct {
    const char *path, *columns, *label;
} Source;

static bool gather_sources(const SpnArguments *arguments, GArray *sources, GError **error)
{
    for (guint i = 0; i < arguments->typed->len; i++) {
        const SpnTyped *typed = &g_array_index(arguments->typed, SpnTyped, i);
        const bool columns = g_str_equal(typed->name, "columns");
        if (g_str_equal(typed->name, "data"))
            g_array_append_val(sources, (Source){.path = typed->value});
        if (!columns && !g_str_equal(typed->name, "data-label"))
            continue;
        if (sources->len == 0)
            return spn_refuse(error, "`%s`: it must follow the `data` that it is for", typed->name);
        Source *source = &g_array_index(sources, Source, sources->len - 1);
        const char **field = columns ? &source->columns : &source->label;
        if (*field)
            return spn_refuse(error, "`%s`: it is given twice for one `data`; repeat that too",
                              typed->name);
        *field = typed->value;
    }
    return sources->len <= SPN_MAX_DATA_SETS ||
           spn_refuse(error, "`data`: a session holds at most %d sets of outside data",
                      SPN_MAX_DATA_SETS);
}

static bool remove_set(SpnSession *session, const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    const guint count = session->data->len;
    for (guint i = 0; i < session->data->len; i++) {
        const SpnData *data = session->data->pdata[i];
        g_autofree char *quoted = spn_error_quote(data->label);
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", quoted);
        if (g_str_equal(data->label, name))
            g_ptr_array_remove_index(session->data, i--);
    }
    if (session->data->len < count)
        return true;
    if (g_str_equal(name, "all")) {
        g_ptr_array_set_size(session->data, 0);
        return true;
    }
    g_autofree char *quoted = spn_error_quote(name);
    return spn_refuse(error, "`remove-data`: there is no set %s; the session has %s", quoted,
                      count > 0 ? names->str : "none");
}

/* Files of one name are told apart by their folders, and sets from one file by their columns. */
static char *name_set(const GArray *sources, const Source *source, const SpnDataTable *table, int y)
{
    if (source->label)
        return g_utf8_make_valid(source->label, -1);
    g_autofree char *base = g_path_get_basename(source->path),
                    *folder = g_path_get_dirname(source->path);
    bool twice = false, namesake = false;
    for (guint i = 0; i < sources->len; i++) {
        const Source *other = &g_array_index(sources, Source, i);
        g_autofree char *other_base = g_path_get_basename(other->path);
        const bool same = g_str_equal(other->path, source->path);
        twice |= same && g_strcmp0(other->columns, source->columns) != 0;
        namesake |= !same && g_str_equal(base, other_base) && !g_str_equal(folder, ".");
    }
    g_autofree char *parent = g_filename_display_basename(folder);
    GString *name = g_string_new(NULL);
    g_string_printf(name, "%s%s%s", namesake ? parent : "", namesake ? "/" : "", table->label);
    if (twice && *table->names[y])
        g_string_append_printf(name, ": %s", table->names[y]);
    else if (twice)
        g_string_append_printf(name, ": column %d", y + 1);
    return g_string_free(name, FALSE);
}

static SpnData *read_set(const GArray *sources, const Source *source, GError **error)
{
    g_autoptr(SpnDataTable) table = spn_data_table_open(source->path, error);
    SpnColumns columns;
    if (!table || !(source->columns ? spn_columns_parse(table, source->columns, &columns, error)
                                    : spn_columns_find(table, &columns, error)))
        return NULL;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    SpnData *data = spn_data_from_table(table, &columns, warnings, error);
    if (!data)
        return NULL;
    g_free(data->label);
    data->label = name_set(sources, source, table, columns.at[1]);

    g_autofree char *taken = spn_columns_describe(table, &columns),
                    *rest = spn_data_table_list(table, columns.at, SPN_DATA_COLUMNS);
    spn_tell("note: %s: %u point%s, with %s%s%s", table->file, data->points->len,
             data->points->len == 1 ? "" : "s", taken, *rest ? "; not used: " : "", rest);
    for (guint i = 0; i < warnings->len; i++)
        spn_tell("warning: %s: %s", table->file, (const char *)warnings->pdata[i]);
    return data;
}

/* A new version of a file takes the place of the old one, and so keeps its colour and marker. */
static bool replace_set(SpnSession *session, SpnData *data, guint count, bool *replaced)
{
    for (guint i = 0; i < count; i++) {
        SpnData *old = session->data->pdata[i];
        if (replaced[i] || !g_str_equal(old->label, data->label) || old->view != data->view)
            continue;
        g_autofree char *quoted = spn_error_quote(data->label);
        if (!spn_data_same_points(old, data))
            spn_tell("note: these points replace the session's set %s; with another --data-label "
                     "both are kept",
                     quoted);
        spn_data_free(old);
        session->data->pdata[i] = data;
        return replaced[i] = true;
    }
    return false;
}

bool spn_request_data(const SpnArguments *arguments, SpnSession *session, GError **error)
{
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(Source));
    if (!gather_sources(arguments, sources, error))
        return false;
    for (char *const *name = spn_arguments_all(arguments, "remove-data"); name && *name; name++)
        if (!remove_set(session, *name, error))
            return false;

    const guint earlier = session->data->len;
    g_autofree bool *replaced = g_new0(bool, earlier);
    for (guint i = 0; i < sources->len; i++) {
        SpnData *data = read_set(sources, &g_array_index(sources, Source, i), error);
        if (!data)
            return false;
        spn_session_place_data(session, data);
        if (!replace_set(session, data, earlier, replaced))
            spn_session_add_data(session, data);
    }
    return true;
}
