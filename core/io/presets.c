#include "core/io/presets.h"

#include "core/base/error.h"
#include "core/io/session_json.h"

#include <gio/gio.h>

/* Generated. Calling it is what pulls the resource out of the static library. */
GResource *spn_presets_get_resource(void);

static GBytes *read_resource(const char *name, const char *ending)
{
    g_autofree char *path = g_strconcat("/org/spinodal/presets/", name, ending, NULL);
    return g_resource_lookup_data(spn_presets_get_resource(), path, 0, NULL);
}

/* A resource keeps no order, so it holds its own list. */
GStrv spn_preset_names(void)
{
    g_autoptr(GBytes) index = read_resource("index", ".txt");
    g_autofree char *names = g_strdup(g_bytes_get_data(index, NULL));
    return g_strsplit(g_strstrip(names), "\n", -1);
}

SpnSession *spn_preset_load(const char *name, GError **error)
{
    g_autofree char *lower = g_strstrip(g_ascii_strdown(name, -1));
    g_auto(GStrv) names = spn_preset_names();
    if (!g_strv_contains((const char *const *)names, lower)) {
        g_autofree char *quoted = spn_error_quote(name);
        g_autofree char *known = g_strjoinv(", ", names);
        spn_refuse(error, "`preset`: %s is not allowed; give one of %s", quoted, known);
        return NULL;
    }

    g_autoptr(GBytes) text = read_resource(lower, ".json");
    SpnSession *session = spn_session_from_json(text, false, error);
    if (!session)
        g_prefix_error(error, "preset %s: ", lower);
    return session;
}
