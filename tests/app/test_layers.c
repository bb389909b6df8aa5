/* Includes point one way. Separate libraries do not enforce that: all headers share one root. */
#include "core/learners/table.h"

#define WINDOW_LIBRARIES "gtk/|gdk/|gsk/|adwaita"
#define DRAWING_LIBRARIES "cairo|pango|gdk-pixbuf"

typedef struct {
    const char *folder;
    const char *allowed;   /* what a quoted include must start with */
    const char *forbidden; /* what a system include must not start with */
} Layer;

static const Layer layers[] = {
    {"core", "core/", WINDOW_LIBRARIES "|" DRAWING_LIBRARIES},
    {"core/base", "core/base/", "jansson"},
    {"core/model", "core/(model|base)/", "jansson"},
    {"core/sim", "core/(sim|model|base)/", "jansson"},
    {"core/learners", "core/(learners|sim|model|base)/", "jansson"},
    {"core/theory", "core/(theory|model|base)/", "jansson"},
    {"core/theory/solver", "core/(theory/(solver/|\\w+\\.h)|model/|base/)", "jansson"},
    {"core/protocols", "core/(?!io/|learners/|theory/\\w+/)", "jansson"},
    {"core/experiment", "core/(?!io/|analysis/|session/|learners/\\w+/|theory/\\w+/)", "jansson"},
    {"core/session", "core/(?!io/|analysis/|learners/\\w+/|theory/\\w+/)", "jansson"},
    {"core/analysis", "core/(?!io/|learners/|theory/\\w+/)", "jansson"},
    {"ui/plot", "ui/plot/", WINDOW_LIBRARIES "|gsl/"},
    {"ui/views", "core/(?!io/|learners/)|ui/(plot|views)/", WINDOW_LIBRARIES "|gsl/"},
    {"ui/document", "core/|ui/(plot|views|document)/", WINDOW_LIBRARIES "|gsl/|jansson"},
    {"ui/lab", "core/|ui/(plot|views|lab)/", WINDOW_LIBRARIES "|gsl/|jansson"},
    {"ui/widgets", "core/|ui/", "jansson|gsl/"},
    {"app/cli", "core/|ui/(plot|views|document)/|app/", WINDOW_LIBRARIES},
};

static void check_file(const char *path, const GRegex *offence)
{
    g_autofree char *source = NULL;
    g_assert_true(g_file_get_contents(path, &source, NULL, NULL));
    /* Comments and sentences for the user may name anything. */
    g_autoptr(GRegex) prose = g_regex_new(
        "(?s:/\\*.*?\\*/)|'\"'(*SKIP)(*FAIL)|\"[\\w./-]*\"(*SKIP)(*FAIL)|\"(\\\\.|[^\"\\\\\\n])*\"",
        0, 0, NULL);
    g_autofree char *code = g_regex_replace_literal(prose, source, -1, 0, " ", 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(offence, code, 0, &match)) {
        g_autofree char *line = g_match_info_fetch(match, 0);
        g_test_fail_printf("%s must not have %s", path, line);
    }
}

/* Returns the number of files. */
static int check_folder(const char *folder, const GRegex *offence, const char *exempt)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    int files = 0;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_regex_match_simple("\\.(c|h|def|ui)$", name, 0, 0)) {
            check_file(path, offence);
            files++;
        } else if (g_strcmp0(name, exempt) != 0) {
            files += check_folder(path, offence, exempt);
        }
    }
    return files;
}

/* `folder` is named from the top of the tree. */
static void check_source(const char *folder, const GRegex *offence, const char *exempt)
{
    const char *path = g_test_get_filename(G_TEST_DIST, "..", folder, NULL);
    g_assert_cmpint(check_folder(path, offence, exempt), >, 0);
}

static void test_layer(const void *data)
{
    const Layer *layer = data;
    g_autofree char *pattern =
        g_strdup_printf("#\\s*include\\s*(\"(?!%s)|\".*\\.\\./|<(%s|core/|ui/|app/)).*",
                        layer->allowed, layer->forbidden);
    g_autoptr(GRegex) offence = g_regex_new(pattern, 0, 0, NULL);
    g_assert_true(g_regex_match(offence, "#include \"tests/planted.h\"", 0, NULL));
    check_source(layer->folder, offence, NULL);
}

/* In any spelling: code asks a row what it can do. */
static void test_learners_stay_in_their_folder(void)
{
    for (const void *const *row = spn_learners; *row; row++) {
        const SpnLearner *learner = *row;
        g_autoptr(GString) pattern = g_string_new("");
        g_string_printf(pattern, "(?<![[:alpha:]])%s(?![[:alpha:]])", learner->choice.name);
        g_string_replace(pattern, "-", ".?", 0);
        g_autoptr(GRegex) offence = g_regex_new(pattern->str, G_REGEX_CASELESS, 0, NULL);
        g_autofree char *constant = g_strdelimit(g_ascii_strup(learner->choice.name, -1), "-", '_');
        g_assert_true(g_regex_match(offence, constant, 0, NULL));
        for (const char *const *top = (const char *const[]){"app", "core", "ui", NULL}; *top; top++)
            check_source(*top, offence, "learners");
    }
}

/* Other code may choose a protocol, and ask what it does, but not compare it with one. */
static void test_protocols_stay_in_their_folder(void)
{
    g_autoptr(GRegex) offence =
        g_regex_new("\\bprotocol(->method)?\\s*[!=]=|[!=]=\\s*&\\w+_(protocol|method)\\b|"
                    "(g_str_equal|strcmp\\d?)\\([^;]*protocol->choice|switch \\([^;{]*protocol",
                    0, 0, NULL);
    g_assert_true(g_regex_match(offence, "if (experiment->protocol == other)", 0, NULL));
    g_assert_true(g_regex_match(offence, "g_str_equal(e->protocol->choice.name, name)", 0, NULL));
    for (const char *const *top = (const char *const[]){"app", "core", "ui", NULL}; *top; top++)
        check_source(*top, offence, "protocols");
}

/* A task holds its source object, and the pool's thread may be the last to let go of the task. */
static void test_tasks_hold_no_object(void)
{
    g_autoptr(GRegex) offence = g_regex_new("g_task_new\\((?!NULL,).*", 0, 0, NULL);
    g_assert_true(g_regex_match(offence, "g_task_new(window, NULL, done, NULL)", 0, NULL));
    check_source("ui", offence, NULL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++) {
        g_autofree char *name = g_strconcat("/layers/", layers[i].folder, "-includes", NULL);
        g_test_add_data_func(name, &layers[i], test_layer);
    }
    g_test_add_func("/layers/learners-stay-in-their-folder", test_learners_stay_in_their_folder);
    g_test_add_func("/layers/protocols-stay-in-their-folder", test_protocols_stay_in_their_folder);
    g_test_add_func("/layers/tasks-hold-no-object", test_tasks_hold_no_object);
    return g_test_run();
}
