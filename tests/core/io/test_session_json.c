#include "core/io/presets.h"
#include "core/io/session_json.h"
#include "tests/core/experiment/samples.h"

#include <math.h>
#include <string.h>

static SpnSession *read_bytes(const char *text, size_t length, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, length);
    return spn_session_from_json(bytes, false, error);
}

static SpnSession *read_text(const char *text)
{
    g_autoptr(GError) error = NULL;
    SpnSession *session = read_bytes(text, strlen(text), &error);
    g_assert_no_error(error);
    return session;
}

static GString *version_1(void)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(
        g_test_get_filename(G_TEST_DIST, "core", "io", "version-1.json", NULL), &text, NULL, NULL));
    return g_string_new(text);
}

static void assert_reopens(const SpnSession *session)
{
    g_autoptr(SpnSession) reopened = sample_reopened(session);
    g_autofree char *before = csv_of(session, SPN_TABLE_RUNS);
    g_autofree char *after = csv_of(reopened, SPN_TABLE_RUNS);
    g_assert_cmpstr(after, ==, before);
}

static void test_version_1(void)
{
    g_autoptr(GString) text = version_1();
    g_autoptr(SpnSession) session = read_text(text->str);
    const SpnCurve *bare = session->curves->pdata[0], *full = spn_session_current(session);

    SpnExperiment defaults = spn_experiment_default();
    g_assert_true(spn_experiment_same(&bare->experiment, &defaults, SPN_EVERYTHING));
    const SpnMeasurement *learned = spn_results_get(bare->results, 0, 1);
    g_assert_true(learned->frozen == 1 && learned->signed_overlap == 1 &&
                  isnan(learned->acceptance));

    SpnExperiment expected = sample_experiment(
        "architecture=parity weights=spherical hidden-units=2 inputs=20 temperature=0.5 "
        "alpha=1:2:2 spacing=log protocol=fresh start=teacher algorithm=least-action sweeps=100 "
        "runs=2 seed=9007199254740991 cool-from=off approximation=replica compare=annealed");
    g_assert_true(full->hidden &&
                  spn_experiment_same(&full->experiment, &expected, SPN_EVERYTHING));
    g_assert_cmpfloat(spn_results_get(full->results, 1, 1)->eps_g, ==, 1e-8);
    g_assert_cmpfloat(spn_results_get(full->results, 1, 0)->signed_overlap, ==, -0.75);
    g_assert_cmpfloat(spn_results_detail(full->results, SPN_OVERLAPS, 1, 1)[1], ==, 0.995F);
    g_assert_cmpint(spn_results_count(full->results, 0), ==, 0);

    g_assert_cmpfloat(g_array_index(spn_session_trail(session), SpnTrailPoint, 1).temperature, ==,
                      0.25);
    g_assert_cmpstr(session->display.title, ==, "ε and α");
    g_assert_true(session->display.size.width == 86 && session->shard.index == 2);
    assert_reopens(session);
}

static void test_round_trip(void)
{
    static const char *const kinds[] = {
        "runs=12", "runs=0 hidden-units=inf temperature=1e-8",
        "architecture=full weights=spherical inputs=7 alpha=0:3:3",
        "architecture=parity weights=spherical algorithm=least-action protocol=fresh"};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autoptr(SpnSession) session = sample_session(kinds[i]);
        SpnCurve *curve = spn_session_current(session);
        g_free(curve->label);
        curve->label = g_strdup("\"α\" \\ <b>\n\t\x01 😀");
        g_strlcpy(session->display.title, "007", SPN_TITLE_BYTES);
        assert_reopens(session);
    }
}

static void test_presets(void)
{
    g_auto(GStrv) names = spn_preset_names();
    g_assert_cmpuint(g_strv_length(names), >=, 13);
    for (char **name = names; *name; name++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(SpnSession) session = spn_preset_load(*name, &error);
        g_assert_no_error(error);
        assert_reopens(session);
    }
}

static GString *edit(const char *from, const char *to)
{
    GString *text = version_1();
    g_assert_cmpuint(g_string_replace(text, from, to, 0), >, 0);
    return text;
}

static void test_edited(void)
{
    static const char *const edits[][2] = {
        {"{\n  \"format\"", "\xef\xbb\xbf{\"format\""},
        {"\n", "\r\n"},
        {"\"spinodal\"", "\"Spinodal\""},
        {"\"hidden-units\"", "\"Hidden-Units\""},
        {"\"curves\"", "\"CURVES\""},
        {"\"R\"", "\"r\""},
        {"\"parity\"", "\" PARITY \""},
        {"\"version\": 1", "\"version\": \"1\""},
        {"\"inputs\": 20", "\"inputs\": \"20\""},
        {"\"inputs\": 20", "\"inputs\": 2.0e1"},
        {"0.375", "\"0.375\""},
        {"true", "\"True\""},
        {"\"theory,up\"", "[\"up\", \"theory\"]"},
        {"\"source\": \"\"", "\"source\": null, \"notes\": {\"mine\": [1]}"},
    };
    g_autoptr(GString) clean = version_1();
    g_autoptr(SpnSession) expected = read_text(clean->str);
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autoptr(GString) text = edit(edits[i][0], edits[i][1]);
        g_autoptr(SpnSession) session = read_text(text->str);
        assert_same_session(session, expected);
    }
}

static void test_refusals(void)
{
    static const char *const edits[][3] = {
        {"\"version\": 1", "\"version\": 2", "newer Spinodal"},
        {"\"spinodal\"", "\"other\"", "format"},
        {"\"inputs\"", "\"input\"", "curves[1]: experiment: the key 'input' is unknown"},
        {"\"inputs\": 20", "\"inputs\": 21", "20 and 22"},
        {"\"inputs\": 20", "\"inputs\": 020", "line 19: a number starts with a needless 0"},
        {"\"inputs\": 20", "\"inputs\": 18446744073709551636", "too large"},
        {"\"inputs\": 20", "\"inputs\": null", "inputs: this kind of value"},
        {"\"inputs\": 20", "\"inputs\": 20, \"inputs\": 40", "line 19: a key is given twice"},
        {"\"inputs\": 20", "\"inputs\": 20, \"Inputs\": 40", "is given twice"},
        {"\"inputs\": 20", "\"inputs\": 20 // N", "no comments"},
        {"\"temperature\": 0.5", "\"temperature\": \"0,5\"", "like 0.5"},
        {"\"temperature\": 0.5", "\"temperature\": 0,5", "line 20"},
        {"\"temperature\": 0.5", "\"temperature\": 1e999", "line 20: a number is too large"},
        {"\"bare\"", "“bare”", "straight double quotes"},
        {"\"bare\"", "\"\xe9\"", "UTF-8"},
        {"\"run\": 1", "\"run\": 2", "runs[0]: run:"},
        {"[0.375, 0]", "[0.375]", "eps_t: it has 1 values, but the first list has 2"},
        {"[0.25,1e-08]", "[0.25,0,0]", "room for 2"},
        {"[0.125, 1]", "[0.125, 7]", "R[1]: it must be a number from -1 to 1"},
        {"[0.375, 0]", "[-1, 0]", "from 0 to 1"},
        {"[0.985,0.995]", "[0.985]", "overlaps[1]"},
        {"600", "600,", "comma before"},
        {"0.375", "NaN", "no NaN"},
        {"\"slide\"", "\"poster\"", "display: style"},
        {"  }\n}", "  }\n}{}", "more after the end"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autoptr(GString) text = edit(edits[i][0], edits[i][1]);
        GError *error = NULL;
        g_assert_null(read_bytes(text->str, text->len, &error));
        assert_refusal(&error, edits[i][2]);
    }
}

static void test_truncated_and_deep(void)
{
    g_autoptr(GString) text = version_1();
    GError *error = NULL;
    for (size_t length = 0; length < text->len - 1; length++) {
        g_assert_null(read_bytes(text->str, length, &error));
        assert_refusal(&error, "");
    }

    g_autofree char *brackets = g_strnfill(100000, '[');
    g_autofree char *deep = g_strconcat("{\"curves\": ", brackets, NULL);
    g_assert_null(read_bytes(deep, strlen(deep), &error));
    assert_refusal(&error, "limit of 2048");

    g_string_assign(text, "{\"curves\": [");
    g_autofree char *commas = g_strnfill(50 * (size_t)SPN_MAX_MEASUREMENTS, ',');
    g_string_append(text, commas);
    g_assert_null(read_bytes(text->str, text->len, &error));
    assert_refusal(&error, "more values than");
}

static void mutate(GString *text, GRand *random)
{
    static const char *const pieces[] = {
        "null", "[]",     "{}",    "-1",          "1e308",       "\"\"",       "\"inf\"", "true",
        "0.5",  "100000", "[[1]]", "\"\\ud800\"", "\"\\u0000\"", "2147483648", "0",       "3"};
    size_t at = g_rand_int_range(random, 0, (int)text->len);
    if (g_rand_int_range(random, 0, 4) == 0) {
        text->str[at] = (char)g_rand_int_range(random, 0, 128);
        return;
    }

    /* Replaces the next value, which mostly leaves valid JSON. */
    at += strcspn(text->str + at, ":[");
    if (++at >= text->len)
        return;
    bool list = g_str_has_prefix(text->str + at, " [");
    size_t length = list ? strcspn(text->str + at, "]") + 1 : strcspn(text->str + at, ",}]");
    g_string_erase(text, (gssize)at, (gssize)MIN(length, text->len - at));
    g_string_insert(text, (gssize)at, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
}

/* Whatever the damage, a file is refused in one line, or gives a session that can be saved. */
static void test_fuzz(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) clean = version_1();
    int trials = 3000, accepted = 0;
    for (int trial = 0; trial < trials; trial++) {
        g_autoptr(GString) text = g_string_new(clean->str);
        for (int edits = g_rand_int_range(random, 1, 4); edits > 0; edits--)
            mutate(text, random);

        GError *error = NULL;
        g_autoptr(SpnSession) session = read_bytes(text->str, text->len, &error);
        if (session)
            assert_reopens(session);
        else
            assert_refusal(&error, "");
        accepted += session != NULL;
    }
    g_assert_cmpint(accepted, >, trials / 20);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/session/version-1-is-read-for-good", test_version_1);
    g_test_add_func("/session/reopening-gives-the-same-numbers", test_round_trip);
    g_test_add_func("/session/every-preset-loads", test_presets);
    g_test_add_func("/session/edited-files-load-as-clean-ones", test_edited);
    g_test_add_func("/session/refusals-name-key-and-cause", test_refusals);
    g_test_add_func("/session/truncated-and-deep-files-are-refused", test_truncated_and_deep);
    g_test_add_func("/session/fuzz", test_fuzz);
    return g_test_run();
}
