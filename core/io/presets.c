#include "core/io/presets.h"

#include "core/base/error.h"
#include "core/io/session_json.h"

#include <gio/gio.h>

/* Generated. Calling it is what pulls the resource out of the static library. */
GResource *spn_presets_get_resource(void);

static GBytes *read_resource(const char *kind, const char *name, const char *ending)
{
    g_autofree char *path = g_strconcat("/org/spinodal/", kind, "s/", name, ending, NULL);
    return g_resource_lookup_data(spn_presets_get_resource(), path, 0, NULL);
}

/* A resource keeps no order, so it holds its own list. */
static GStrv read_index(const char *kind, bool with_headings)
{
    g_autoptr(GBytes) index = read_resource(kind, "index", ".txt");
    g_autofree char *text = g_strdup(g_bytes_get_data(index, NULL));
    GStrv lines = g_strsplit(g_strstrip(text), "\n", -1), kept = lines;
    for (char **line = lines; *line; line++) {
        if (with_headings || **line != '#')
            *kept++ = *line;
        else
            g_free(*line);
    }
    *kept = NULL;
    return lines;
}

static GBytes *read_named(const char *kind, const char *name, GError **error)
{
    g_autofree char *lower = g_strstrip(g_ascii_strdown(name, -1));
    g_auto(GStrv) names = read_index(kind, false);
    if (g_strv_contains((const char *const *)names, lower))
        return read_resource(kind, lower, ".json");
    g_autofree char *quoted = spn_error_quote(name), *known = g_strjoinv(", ", names);
    spn_refuse(error, "`%s`: %s is not allowed; give one of %s", kind, quoted, known);
    return NULL;
}

GStrv spn_preset_names(void)
{
    return read_index("preset", false);
}

GStrv spn_preset_index(void)
{
    return read_index("preset", true);
}

SpnSession *spn_preset_load(const char *name, GError **error)
{
    g_autoptr(GBytes) text = read_named("preset", name, error);
    return text ? spn_session_from_json(text, false, error) : NULL;
}

GStrv spn_lesson_names(void)
{
    return read_index("lesson", false);
}

SpnLesson *spn_lesson_load(const char *name, GError **error)
{
    g_autoptr(GBytes) text = read_named("lesson", name, error);
    return text ? spn_lesson_from_json(text, error) : NULL;
}
