/* Work that is saved, split, interrupted and taken up again gives the same bytes. */
#include "core/io/command_line.h"
#include "tests/app/shell.h"
#include "ui/document/document.h"

#include <string.h>

static void test_threads(void)
{
    assert_shell("for n in 1 3; do\n"
                 "  spinodal-cli run" TINY "--threads $n --dpi 72 \\\n"
                 "    -o $n.csv -o $n.json -o $n.png -o $n.svg -o $n.pdf\n"
                 "done\n"
                 "for ending in csv json png svg pdf; do cmp 1.$ending 3.$ending; done");
}

static void test_shards(void)
{
    assert_shell("spinodal-cli run" TINY "-N 15,21 -o whole.json\n"
                 "for i in 1 3; do spinodal-cli run" TINY "-N 15,21 --shard $i/3 -o $i.json; done\n"
                 "spinodal-cli merge 3.json 1.json -o part.json 2> warning\n"
                 "grep '2 of 5 runs are missing or unfinished: 1, 4' warning\n"
                 "eval \"$(sed -n 's|.*shard 2/3 is missing; rerun it with: ||p' warning)\"\n"
                 "spinodal-cli merge shard-2.json 3.json 1.json -o merged.json 2> warning\n"
                 "cmp merged.json whole.json; test -z \"$(grep -Ev 'unsettled|glass' warning)\"\n"
                 "spinodal-cli run part.json -o part.json; cmp part.json whole.json");
    assert_shell("spinodal-cli merge 1.json 1.json -o bad.json || test $? = 2\n"
                 "spinodal-cli run 1.json --seed 2 --shard 2/3 -o other.json\n"
                 "spinodal-cli merge 1.json other.json -o bad.json || test $? = 2\n"
                 "spinodal-cli run whole.json --shard 1/2 -o whole.json || test $? = 2\n"
                 "test ! -e bad.json; cmp merged.json whole.json");
}

static void test_adding(void)
{
    assert_shell("spinodal-cli run" TINY "-N 15,21,33 --label a -o whole.json\n"
                 "spinodal-cli run" TINY "-N 15,21 --label a --runs 2 -o grown.json\n"
                 "spinodal-cli run grown.json -N 15,21,33 --runs 5 -o grown.json\n"
                 "cmp grown.json whole.json");

    /* A planted number shows that finished runs are kept, not computed again. */
    g_autofree char *csv =
        shell_output("sed 's/\"eps_g\": \\[[^,]*/\"eps_g\": [0.987/' whole.json > planted.json\n"
                     "spinodal-cli run planted.json --runs 6 --per-run");
    g_assert_cmpfloat(csv_number(csv, "4,up,1,*", "eps_g"), ==, 0.987);
    g_assert_cmpfloat(csv_number(csv, "5,up,1,*", "eps_g"), <, 0.9);
}

static void test_kept_curves(void)
{
    assert_shell("spinodal-cli run" TINY "--label '<small> & \"cold\"' -o a.json\n"
                 "spinodal-cli run" TINY "-N 33 --label larger -o B.JSON\n"
                 "spinodal-cli plot a.json B.JSON --dpi 72 --log y \\\n"
                 "  -o both.json -o both.csv -o both.PNG -o both.svg -o both.pdf\n"
                 "grep -c ',15,1,\"<small>' both.csv; grep -c ',33,1,\"larger\"' both.csv\n"
                 "pdftotext both.pdf; grep '<small> & \"cold\"' both.txt; grep larger both.txt\n"
                 "for figure in both.PNG both.svg; do\n"
                 "  spinodal-cli plot $figure -o again.json; cmp again.json both.json\n"
                 "done");
}

static void test_odd_letters(void)
{
    assert_shell(
        "odd=$(printf 'a\\1\\302\\205\\357\\277\\276\\357\\267\\220\\360\\237\\277\\277')\n"
        "spinodal-cli run" TINY "--label \"$odd\" --title \"$odd\" --dpi 72 \\\n"
        "  -o a.json -o a.pdf -o a.svg -o a.png -o a.csv\n"
        "for figure in a.svg a.png; do\n"
        "  spinodal-cli plot $figure -o b.json -o b.csv; cmp a.json b.json; cmp a.csv b.csv\n"
        "done");
}

static void test_too_many_runs_for_a_figure(void)
{
    assert_shell("spinodal-cli run" TINY "-o small.svg 2> warning; test ! -s warning\n"
                 "spinodal-cli run" TINY "-T 9 --sweeps 2 --alpha 1:2:50 --runs 1200 \\\n"
                 "  -o large.svg -o large.csv 2> warning\n"
                 "grep 'the runs do not fit' warning\n"
                 "spinodal-cli run large.svg | cmp - large.csv");
}

/* Each step has as much outside data as a session may, and the figure over 10 MB of it. */
static void test_large_tables(void)
{
    assert_shell(
        "python3 - <<'END'\n"
        "import json\n"
        "def step(value):\n"
        "    data = [dict(label=str(k), hidden=True, **{key: [value] * 20000 for key in ('x', 'y', "
        "'error')})\n"
        "            for k in range(8)]\n"
        "    return dict(curves=[dict(experiment=dict(runs=0))], data=data)\n"
        "json.dump(dict(format='spinodal-lesson', version=1, steps=[step(1)] * 6),\n"
        "          open('lesson.json', 'w'))\n"
        "json.dump(dict(step(1e-5 / 3), format='spinodal', version=1), open('session.json', 'w'))\n"
        "END\n"
        "spinodal-cli run lesson.json -o saved.json; test $(grep -c '\"error\"' saved.json) = 48\n"
        "spinodal-cli plot session.json --dpi 50 -o a.png; spinodal-cli plot a.png > a.csv");
}

static void test_handout_warns(void)
{
    assert_shell("spinodal-cli run" TINY
                 "--title '$\\odd$' -o a.html 2> warning; grep 'odd is not known' warning");
}

static void test_small_pages(void)
{
    assert_shell("for size in 86mmx35mm 42mmx32mm; do\n"
                 "  spinodal-cli run" TINY "--size $size -o a.pdf\n"
                 "  pdftotext a.pdf; grep metastable a.txt; test $(grep -c … a.txt) = 0\n"
                 "done");
}

static void test_command_line(void)
{
    g_autofree char *expected = shell_output(
        "spinodal-cli run" TINY "--weights spherical -T 0.123456789012345678 --cool-from 2 "
        "--seed 9007199254740991 --spacing log --start teacher --label \"it's \\$HOME\" "
        "-o saved.json -o -");
    g_autofree char *path = g_build_filename(g_get_user_cache_dir(), "saved.json", NULL);
    g_autoptr(SpnSession) session = spn_document_open(path, false, NULL);
    g_autofree char *commands = spn_session_to_command_line(session);
    g_autofree char *reproduced = shell_output(commands);
    g_assert_cmpstr(reproduced, ==, expected);
}

static void test_signals(void)
{
    static const struct {
        const char *name;
        int status;
    } signals[] = {{"INT", 130}, {"TERM", 143}};

    /* The signal comes once the program has used a tenth of a second of processor time. */
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        g_autofree char *script = g_strdup_printf(
            "env --default-signal=INT spinodal-cli run" TINY
            "-T 9 --alpha 1:2:10000 --sweeps 5000 -o cut.json -o cut.csv &\n"
            "until test \"$(cut -d ' ' -f 14 /proc/$!/stat)\" -ge 10; do sleep 0.02; done\n"
            "kill -%s $!; wait $!",
            signals[i].name);
        g_auto(Outcome) outcome = shell(script);
        g_assert_cmpint(outcome.status, ==, signals[i].status);
        assert_shell("grep '^up,1,' cut.csv; spinodal-cli plot cut.json | cmp - cut.csv; rm cut.*");
    }
}

static void test_failures(void)
{
    static const struct {
        const char *script;
        int status;
        const char *message;
    } cases[] = {
        {"spinodal-cli run" TINY "> /dev/full", 1, "standard output"},
        {"spinodal-cli run" TINY ">&-", 1, "standard output"},
        {"spinodal-cli presets > /dev/full", 1, "standard output"},
        {"ulimit -f 1; spinodal-cli plot old.json -o old.svg", 1, "old.svg"},
        {"ulimit -f 2; spinodal-cli run" TINY
         "--seed 2 -o old.json -o small.csv --alpha 1 --protocol up",
         1, "old.json"},
        {"ulimit -v 1000000; spinodal-cli run -K 1 -N 100001 --alpha 2", 2,
         "this computer or job has"},
        {"head -c 900 old.json > cut.json; spinodal-cli plot cut.json", 2, "cut.json: "},
        {"head -c 9000 old.svg > cut.svg; spinodal-cli plot cut.svg", 2, "cut.svg: "},
    };
    assert_shell("spinodal-cli run" TINY "-o old.json -o old.svg; cksum old.* > sums");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Outcome) outcome = shell(cases[i].script);
        g_assert_cmpint(outcome.status, ==, cases[i].status);
        g_assert_nonnull(strstr(outcome.err, cases[i].message));
    }
    assert_shell("cksum old.* | cmp - sums; test -s small.csv; test \"$(ls -A)\" = \"$(ls)\"");
}

/* The shard is as version 1.0 wrote it, for a machine whose ties it broke unevenly. */
static void test_corrections(void)
{
    g_setenv("OLD", g_test_get_filename(G_TEST_DIST, "app", "shard-of-1.0.json", NULL), TRUE);
    g_autofree char *old =
        shell_output("cp \"$OLD\" old.json; spinodal-cli plot old.json --per-run 2> warning\n"
                     "grep -q 'before the correction of ties' warning");
    g_assert_cmpfloat(csv_number(old, "0,up,2,*", "eps_g"), ==, 0.326171875);
    g_assert_cmpfloat(csv_number(old, "0,up,2,*", "outdated"), ==, 1);
    assert_shell(
        "spinodal-cli plot old.json -o again.json; grep '\"program\": \"1.0\"' again.json\n"
        "spinodal-cli run old.json --shard 2/2 -o new.json\n"
        "! spinodal-cli merge old.json new.json 2> error; grep 'correction of ties' error\n"
        "! spinodal-cli run old.json -o old.json 2> error; grep 'another file' error; cmp old.json "
        "\"$OLD\"\n"
        "spinodal-cli run old.json -o renewed.json 2> warning; grep 'all again' warning\n"
        "spinodal-cli run -K 3 -N 18 -T 1 --alpha 0:4:3 --sweeps 10 --runs 4 -o fresh.json\n"
        "cmp renewed.json fresh.json\n"
        "grep -v '\"program\"' fresh.json > typed.json\n"
        "spinodal-cli plot typed.json -o saved.json; grep '\"program\": \"\"' saved.json");
}

/* Version 1.1 had no Langevin dynamics, so just the runs that would now use it are outdated. */
static void test_langevin_outdates_cold_runs(void)
{
    assert_shell(
        "as_of_1_1() { spinodal-cli run -K 1 -N 20 --weights spherical --alpha 2 --sweeps 8 \\\n"
        "    --runs 1 \"$@\" -o new.json; sed '/\"program\"/s/" SPN_VERSION
        "/1.1/' new.json > old.json\n"
        "  rm new.json; spinodal-cli plot old.json > old.csv 2> warning; }\n"
        "as_of_1_1 -T 0.9; grep 'correction of thermalisation' warning\n"
        "as_of_1_1 -T 1; test $(grep -c correction warning) = 0\n"
        "as_of_1_1 -T 0.9 --cool-from off; test $(grep -c correction warning) = 0");
}

static void test_german(void)
{
    assert_shell("for LC_ALL in C de_DE; do export LC_ALL\n"
                 "  spinodal-cli run" TINY "-T 0.5 -o $LC_ALL.csv -o $LC_ALL.json -o $LC_ALL.svg\n"
                 "done\n"
                 "for ending in csv json svg; do cmp C.$ending de_DE.$ending; done\n"
                 "spinodal-cli transitions -T 1,5 2>&1 | grep 'written 1.5'");
}

static void test_slurm_script(void)
{
    g_setenv("SCRIPT", g_test_get_filename(G_TEST_DIST, "../data/slurm/spinodal-array.sh", NULL),
             TRUE);
    assert_shell("for runs in 2 5; do for task in 1 2; do\n"
                 "  SLURM_ARRAY_TASK_ID=$task \"$SCRIPT\" 2 out --preset loop" TINY "--runs $runs\n"
                 "done; done\n"
                 "spinodal-cli run --preset loop" TINY "-o whole.json\n"
                 "spinodal-cli merge out/shard-*.json -o merged.json; cmp merged.json whole.json\n"
                 "spinodal-cli merge out/shard-1.json 2>&1 | grep -e \"-o 'out/shard-2.json'\"");
}

int main(int argc, char **argv)
{
    shell_init(&argc, &argv);
    g_test_add_func("/saved/every-format-is-the-same-on-any-threads", test_threads);
    g_test_add_func("/saved/a-lost-shard-is-named-and-rerun-alone", test_shards);
    g_test_add_func("/saved/runs-and-sizes-can-be-added", test_adding);
    g_test_add_func("/saved/two-curves-are-labelled-saved-and-exported", test_kept_curves);
    g_test_add_func("/saved/any-letter-survives-every-format", test_odd_letters);
    g_test_add_func("/saved/runs-too-many-for-a-figure-get-a-warning",
                    test_too_many_runs_for_a_figure);
    g_test_add_func("/saved/large-tables-open-again", test_large_tables);
    g_test_add_func("/saved/a-handout-warns-of-what-it-leaves-out", test_handout_warns);
    g_test_add_func("/saved/small-pages-keep-their-words-whole", test_small_pages);
    g_test_add_func("/saved/the-copied-command-reproduces-the-numbers", test_command_line);
    g_test_add_func("/saved/a-signal-writes-what-is-finished", test_signals);
    g_test_add_func("/saved/failures-leave-old-files-whole", test_failures);
    g_test_add_func("/saved/runs-from-before-a-correction-are-never-mixed", test_corrections);
    g_test_add_func("/saved/langevin-outdates-cold-runs", test_langevin_outdates_cold_runs);
    g_test_add_func("/saved/a-german-locale-gives-the-same-files", test_german);
    g_test_add_func("/saved/the-slurm-script-takes-up-its-shards", test_slurm_script);
    return g_test_run();
}
