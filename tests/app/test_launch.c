/* The command line as the window reads it, within one process. */
#include "app/launch.h"
#include "app/manual/manual.h"
#include "app/request.h"
#include "core/io/command_line.h"
#include "core/io/presets.h"
#include "core/io/session_json.h"
#include "tests/core/experiment/samples.h"

#include <locale.h>
#include <string.h>

static SpnLaunch launch_with(const char *command)
{
    g_auto(GStrv) argv = NULL;
    g_assert_true(g_shell_parse_argv(command, NULL, &argv, NULL));
    SpnLaunch launch;
    g_autoptr(GError) error = NULL;
    spn_launch_parse(&launch, argv, &error);
    g_assert_no_error(error);
    return launch;
}

static void test_launch(void)
{
    g_auto(SpnLaunch) plain = launch_with("spinodal --present --threads 3");
    g_assert_cmpstr(plain.preset, ==, "loop");
    g_assert_true(plain.present && plain.threads == 3 && !plain.path);

    g_auto(SpnLaunch) changed = launch_with("spinodal -T=3 --preset Larger-N -T0.5 --title -K9");
    g_assert_null(changed.preset);
    g_assert_cmpuint(changed.session->curves->len, >, 1);
    g_assert_cmpfloat(spn_session_current(changed.session)->experiment.temperature.to, ==, 0.5);
    g_assert_cmpstr(changed.session->display.title, ==, "-K9");
}

/* Everything that the window reads and writes, as one text. */
static char *use_flags_presets_and_files(void)
{
    g_auto(SpnLaunch) launch = launch_with("spinodal --preset loop -K 3 -N 15 -T 0.5 "
                                           "--alpha 0.5:2.5:3 --sweeps 9 --size 86.5mmx60mm");
    sample_simulate(spn_session_current(launch.session), 1, SPN_ALL_SHARDS);
    g_autoptr(SpnSession) reopened = sample_reopened(launch.session);
    g_autofree char *json = spn_session_to_json(reopened, SPN_WITH_RUNS);
    g_autofree char *csv = csv_of(reopened, SPN_TABLE_MEANS);
    g_autofree char *command = spn_session_to_command_line(reopened);
    return g_strconcat(json, csv, command, NULL);
}

static void test_german(void)
{
    g_autofree char *plain = use_flags_presets_and_files();
    g_setenv("LOCPATH", SPN_LOCALE_DIR, TRUE);
    g_assert_nonnull(setlocale(LC_ALL, "de_DE"));
    g_assert_cmpstr(localeconv()->decimal_point, ==, ",");
    g_autofree char *german = use_flags_presets_and_files();
    setlocale(LC_ALL, "C");
    g_assert_cmpstr(german, ==, plain);
}

static GStrv random_command(const GArray *options, char **presets, GRand *random)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, "spinodal");
    if (g_rand_boolean(random))
        g_strv_builder_add_many(words, "--preset",
                                presets[g_rand_int_range(random, 0, (int)g_strv_length(presets))],
                                NULL);

    for (int count = g_rand_int_range(random, 1, 4); count > 0; count--) {
        const SpnOption *option =
            &g_array_index(options, SpnOption, g_rand_int_range(random, 0, (int)options->len));
        if (option->flag == SPN_TAKES_HELP)
            continue;
        g_autofree char *name = g_strconcat("--", option->parameter->name, NULL);
        g_autofree char *value = sample_value(option->parameter, random);
        g_strv_builder_add_many(words, name, g_rand_int_range(random, 0, 20) ? value : NULL, NULL);
    }
    return g_strv_builder_end(words);
}

/* Any options are refused in one line, or give a session that can be saved and reopened. */
static void test_fuzz(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GArray) options = spn_options_of(~0U);
    g_auto(GStrv) presets = spn_preset_names();
    int trials = 1500, accepted = 0;

    for (int trial = 0; trial < trials; trial++) {
        g_auto(GStrv) argv = random_command(options, presets, random);
        g_auto(SpnLaunch) launch = {0};
        GError *error = NULL;
        if (!spn_launch_parse(&launch, argv, &error)) {
            assert_refusal(&error, "");
            continue;
        }
        g_assert_true(spn_session_validate(launch.session, NULL));
        spn_session_free(sample_reopened(launch.session));
        accepted++;
    }
    g_assert_cmpint(accepted, >, trials / 10);
}

static void check_examples(const SpnUsage *usage)
{
    for (const SpnExample *example = usage->examples; example->command; example++) {
        g_auto(GStrv) argv = g_strsplit(example->command, " ", -1);
        g_autoptr(GError) error = NULL;
        g_autoptr(SpnArguments) arguments =
            spn_arguments_parse(usage, argv + (usage->command != NULL), &error);
        g_assert_no_error(error);
        if (!arguments->files[0]) {
            bool simulates = !usage->command || g_str_equal(usage->command, "run");
            g_autoptr(SpnSession) session =
                spn_request_session(arguments, simulates ? SPN_AS_GIVEN : SPN_THEORY_ONLY, &error);
            g_assert_no_error(error);
            g_assert_nonnull(session);
        }
    }
}

static void test_examples(void)
{
    check_examples(&spn_window_usage);
    for (const SpnCommand *const *command = spn_commands; *command; command++)
        check_examples(&(*command)->usage);
}

static void test_manual(void)
{
    g_autofree char *page = NULL;
    g_assert_true(g_file_get_contents(
        g_test_get_filename(G_TEST_DIST, "../data/docs/command-line.md", NULL), &page, NULL, NULL));
    g_autofree char *current = spn_manual_update_page(page);
    if (!g_str_equal(page, current))
        g_test_fail_printf("command-line.md is stale: run `ninja -C build update-manual`");

    g_autofree char *man = spn_manual_man_page(&spn_cli_usage, spn_commands);
    g_assert_nonnull(strstr(man, "\\-K, \\-\\-hidden\\-units"));
}

/* A page or picture that the list lacks is missing from the window's Help. */
static void test_manual_list(void)
{
    const char *docs = g_test_get_filename(G_TEST_DIST, "../data/docs", NULL);
    g_autofree char *path = g_build_filename(docs, "manual.gresource.xml", NULL), *list = NULL;
    g_assert_true(g_file_get_contents(path, &list, NULL, NULL));

    static const char *const kinds[][2] = {{"", ".md"}, {"gallery/", ".png"}};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autofree char *folder = g_build_filename(docs, kinds[i][0], NULL);
        g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
        g_assert_nonnull(files);
        for (const char *name; (name = g_dir_read_name(files));) {
            g_autofree char *entry = g_strconcat(">", kinds[i][0], name, "<", NULL);
            if (g_str_has_suffix(name, kinds[i][1]) && !strstr(list, entry))
                g_test_fail_printf("manual.gresource.xml lacks %s", name);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/launch/defaults-then-preset-then-options", test_launch);
    g_test_add_func("/launch/everything-round-trips-under-a-decimal-comma", test_german);
    g_test_add_func("/launch/fuzz", test_fuzz);
    g_test_add_func("/launch/the-examples-of-the-help-are-valid", test_examples);
    g_test_add_func("/launch/the-manual-is-current", test_manual);
    g_test_add_func("/launch/the-help-lists-every-page", test_manual_list);
    return g_test_run();
}
