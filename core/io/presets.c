#include "core/io/presets.h"

#include "core/base/error.h"
#include "core/io/session_json.h"

#include <gio/gio.h>
#include <string.h>

/* Generated. Calling it is what pulls the resource out of the static library. */
GResource *spn_presets_get_resource(void);

static GBytes *read_resource(const char *name, const char *ending)
{
    g_autofree char *path = g_strconcat("/org/spinodal/presets/", name, ending, NULL);
    return g_resource_lookup_data(spn_presets_get_resource(), path, 0, NULL);
}

static void note_file(GMarkupParseContext *context G_GNUC_UNUSED, const char *text, gsize length,
                      void *names, GError **error G_GNUC_UNUSED)
{
    g_autofree char *file = g_strndup(text, length);
    if (g_str_has_suffix(file, ".json")) {
        *strrchr(file, '.') = '\0';
        g_strv_builder_add(names, file);
    }
}

/* A resource keeps no order, so it holds its own list. */
GStrv spn_preset_names(void)
{
    static const GMarkupParser parser = {.text = note_file};
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GBytes) list = read_resource("presets.gresource", ".xml");
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, names, NULL);
    g_markup_parse_context_parse(context, g_bytes_get_data(list, NULL), -1, NULL);
    return g_strv_builder_end(names);
}

SpnSession *spn_preset_load(const char *name, GError **error)
{
    g_autofree char *lower = g_strstrip(g_ascii_strdown(name, -1));
    g_auto(GStrv) names = spn_preset_names();
    if (!g_strv_contains((const char *const *)names, lower)) {
        g_autofree char *quoted = spn_error_quote(name);
        g_autofree char *known = g_strjoinv(", ", names);
        spn_refuse(error, "--preset: %s is not allowed; give one of %s", quoted, known);
        return NULL;
    }

    g_autoptr(GBytes) text = read_resource(lower, ".json");
    SpnSession *session = spn_session_from_json(text, error);
    if (!session)
        g_prefix_error(error, "preset %s: ", lower);
    return session;
}
