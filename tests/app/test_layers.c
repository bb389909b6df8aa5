/* Includes point one way. Separate libraries do not enforce that: all headers share one root. */
#include <glib.h>

#define WINDOW_LIBRARIES "gtk/|gdk/|gsk/|adwaita"
#define DRAWING_LIBRARIES "cairo|pango|gdk-pixbuf"

typedef struct {
    const char *folder;
    const char *allowed;   /* what a quoted include must start with */
    const char *forbidden; /* what a system include must not start with */
} Layer;

static const Layer layers[] = {
    {"core", "core/", WINDOW_LIBRARIES "|" DRAWING_LIBRARIES},
    {"core/model", "core/(model/|\\w+\\.h)", "json"},
    {"core/sim", "core/(sim/|model/|\\w+\\.h)", "json"},
    {"core/theory", "core/(theory/|model/|\\w+\\.h)", "json"},
    {"core/experiment", "core/(?!io/|analysis/)", "json"},
    {"core/analysis", "core/(?!io/)", "json"},
    {"ui/plot", "ui/plot/", WINDOW_LIBRARIES "|gsl/"},
    {"ui/views", "core/|ui/(plot|views)/", WINDOW_LIBRARIES},
    {"ui/widgets", "core/|ui/", "json"},
    {"app/cli", "core/|ui/(plot|views)/|app/", WINDOW_LIBRARIES},
};

static void check_file(const char *path, const GRegex *offence)
{
    g_autofree char *source = NULL;
    g_assert_true(g_file_get_contents(path, &source, NULL, NULL));
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(offence, source, 0, &match)) {
        g_autofree char *line = g_match_info_fetch(match, 0);
        g_test_fail_printf("%s must not %s", path, line);
    }
}

/* Returns the number of files. */
static int check_folder(const char *folder, const GRegex *offence)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    int files = 0;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, ".c") || g_str_has_suffix(name, ".h")) {
            check_file(path, offence);
            files++;
        } else {
            files += check_folder(path, offence);
        }
    }
    return files;
}

static void test_layer(const void *data)
{
    const Layer *layer = data;
    g_autofree char *pattern =
        g_strdup_printf("#\\s*include\\s*(\"(?!%s)|\".*\\.\\./|<(%s|core/|ui/|app/)).*",
                        layer->allowed, layer->forbidden);
    g_autoptr(GRegex) offence = g_regex_new(pattern, 0, 0, NULL);
    g_assert_true(g_regex_match(offence, "#include \"tests/planted.h\"", 0, NULL));
    g_assert_cmpint(
        check_folder(g_test_get_filename(G_TEST_DIST, "..", layer->folder, NULL), offence), >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++) {
        g_autofree char *name = g_strconcat("/layers/", layers[i].folder, "-includes", NULL);
        g_test_add_data_func(name, &layers[i], test_layer);
    }
    return g_test_run();
}
