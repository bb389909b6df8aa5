/* No command replaces or removes results that the user has not asked to drop. */
#include "tests/app/shell.h"

#define RUN "spinodal-cli run" TINY
#define LONG "spinodal-cli run -K 3 -N 99 -T 5 --sweeps 300 --alpha 1:4:4 --threads 1 --runs 20000 "

/* `stop COMMAND` interrupts it after 0.15 s of processor time, and `lesson RUNS` prints a lesson.
 */
#define TOOLS                                                                                    \
    "busy() { until test \"$(cut -d ' ' -f 14 /proc/$!/stat)\" -ge 15; do sleep 0.02; done; }\n" \
    "stop() { \"$@\" & busy; kill $!; wait $! || test $? = 143; }\n"                             \
    "lesson() { printf '{\"format\": \"spinodal-lesson\", \"version\": 1, \"steps\": "           \
    "[{\"curves\": "                                                                             \
    "[{\"experiment\": {\"hidden-units\": 3, \"inputs\": 99, \"sweeps\": 100, \"alpha\": "       \
    "\"1:4:4\", \"runs\": %d, \"seed\": %d}}]}]}' $1 ${2:-1}; }\n"

static void test_refusals(void)
{
    static const struct {
        const char *first, *second, *message;
    } cases[] = {
        {RUN "-o r.json", RUN "--runs 2 -o r.json", "3 runs"},
        {RUN "-o r.json", RUN "--runs 0 -o r.json", "5 runs"},
        {RUN "-o r.svg", RUN "--runs 2 -o new.csv -o r.svg", "3 runs"},
        {RUN "--dpi 50 -o r.PNG", RUN "--runs 2 -o r.PNG", "3 runs"},
        {RUN "-o r.json; ln -s r.json link.json", RUN "--runs 4 -o link.json", "1 run "},
        {RUN "-N 15,21 -o r.json", RUN "-o r.json", "5 runs"},
        {RUN "--shard 1/2 -o r.json", RUN "--shard 2/2 -o r.json", "3 runs"},
        {RUN "-o r.json", "spinodal-cli run r.json --sweeps 20 -o r.json", "5 runs"},
        {RUN "-o r.json", "spinodal-cli theory" TINY "-o r.json", "5 runs"},
        {RUN "-o r.json;" RUN "--shard 1/2 -o s.json", "spinodal-cli merge s.json -o r.json",
         "2 runs"},
        {RUN "-o r.json;" RUN "--runs 1 -o s.json", "spinodal-cli plot s.json -o r.json", "4 runs"},
        {TOOLS "stop " LONG "-o r.json", LONG "--sweeps 10 -o r.json", "finish it"},
        {RUN "-o - -o s.json | cut -d, -f 2,3 > r.csv", RUN "--data r.csv -o r.csv", "outside"},
        {RUN "-o s.json; sed '$d' s.json > r.json", RUN "-o r.json", "cannot be read"},
        {TOOLS "lesson 3 > l.json; spinodal-cli run l.json -o r.json; lesson 1 > l.json",
         "spinodal-cli run l.json -o r.json", "2 runs"},
        {"echo '{\"format\": \"spinodal\", \"version\": 1, \"curves\": [{\"experiment\": {}}], "
         "\"trail\": {\"alpha\": [1], \"temperature\": [1], \"sweeps\": [5], \"eps_g\": [0.4], "
         "\"eps_t\": [0.1], \"R\": [0.3]}}' > r.json",
         "spinodal-cli run r.json" TINY "-o r.json", "trail"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_shell("rm -f ./*");
        assert_shell(cases[i].first);
        g_autofree char *before = shell_output("cksum ./*");
        g_auto(Outcome) outcome = shell(cases[i].second);
        if (outcome.status != 2 || !strstr(outcome.err, cases[i].message) ||
            !strstr(outcome.err, "another file"))
            g_error("status %d from: %s\n%s", outcome.status, cases[i].second, outcome.err);
        g_autofree char *after = shell_output("cksum ./*");
        g_assert_cmpstr(after, ==, before);
    }
}

static void test_allowed(void)
{
    assert_shell(RUN "-o r.json -o r.svg\n" /* a finished, different experiment */
                 RUN "--sweeps 20 --runs 2 -o r.json -o r.svg -o new.json; cmp r.json new.json\n"
                     /* runs that the input keeps, and a figure with other curves */
                     "spinodal-cli run new.json --runs 1 -o r.json -o r.svg\n" RUN
                     "-N 15,21 -o f.svg\n" RUN "-o f.svg\n"
                 /* a shard that is finished, and one that joins the rest */
                 RUN "--shard 1/2 -o s.json\n" RUN "--shard 1/2 --seed 2 -o s.json\n" RUN
                     "--seed 2 -o s.json; test -z \"$(ls | grep partial)\"");
    assert_shell(RUN "-N 15,21 -o sizes.json;" RUN "-N 15,33 -o sizes.json");
}

static void test_partial_files(void)
{
    assert_shell(TOOLS "stop " LONG "--seed 5 -o y.csv; cp y.csv.partial.json five\n"
                       "stop " LONG "--seed 6 -o y.csv; cp y.csv.partial-2.json six\n" RUN
                       "-o y.csv 2> note; grep 'partial-2.json is kept' note\n" LONG
                       "--seed 5 --runs 1 -o y.csv 2> note; grep 'going on' note\n"
                       "cmp y.csv.partial.json five; cmp y.csv.partial-2.json six\n"
                       "rm y.csv.partial.json; runs=$(grep -c '\"run\"' six)\n" LONG
                       "--seed 6 --runs $runs -o y.csv 2> note; grep 'going on' note\n"
                       "test -z \"$(ls | grep partial)\"");
}

static void test_interrupted_twice(void)
{
    assert_shell(TOOLS RUN "-o a.csv -o a.svg -o a.pdf -o c.json; cksum a.* c.json > sums\n"
                           "for i in 1 2; do stop " LONG
                           "-o b.json -o a.csv -o a.svg -o a.pdf -o c.json; done\n"
                           "cksum a.* c.json | cmp - sums; grep -q '\"run\"' b.json");
}

static void test_lesson(void)
{
    assert_shell(TOOLS "lesson 2 > l.json; spinodal-cli run l.json -o done.json; cp done.json old\n"
                       "lesson 20000 2 > l.json\n"
                       "stop spinodal-cli run l.json --threads 1 -o done.json -o l.html\n"
                       "cmp done.json old; test ! -e l.html\n"
                       "lesson $(grep -c '\"run\"' done.json.partial.json) 2 > l.json\n"
                       "spinodal-cli run l.json -o done.json 2> note; grep 'going on' note\n"
                       "spinodal-cli run l.json -o whole.json; cmp done.json whole.json\n"
                       "test ! -e done.json.partial.json\n"
                       "lesson 20000 > l.json\n"
                       "SPINODAL_CHECKPOINT_SECONDS=0 spinodal-cli run l.json -o cut.json &\n"
                       "until test -e cut.json; do sleep 0.02; done; kill -KILL $!");
}

/* Another job writes the output while this one is held still. */
static void test_changed_meanwhile(void)
{
    assert_shell(TOOLS LONG "--runs 300 -o r.json 2> error & busy; kill -STOP $!\n" RUN
                            "-o r.json -o theirs.json; kill -CONT $!\n"
                            "status=0; wait $! || status=$?; test $status = 1\n"
                            "grep 'changed by another program' error; cmp r.json theirs.json\n"
                            "test $(grep -c '\"run\"' r.json.partial.json) = 300");
}

/* The second command moves its alpha to where the first had moved it. */
static void test_measurement_goes_on(void)
{
    assert_shell("measure='spinodal-cli transitions --measure -K 1 -N 21 -T 3 -o m.json'\n"
                 "$measure --runs 4; cp m.json first; $measure --runs 4; cmp m.json first\n"
                 "status=0; $measure --runs 2 || status=$?; test $status = 2; cmp m.json first");
}

int main(int argc, char **argv)
{
    shell_init(&argc, &argv);
    g_test_add_func("/overwrite/a-loss-is-refused-before-any-work", test_refusals);
    g_test_add_func("/overwrite/what-loses-nothing-unasked-is-allowed", test_allowed);
    g_test_add_func("/overwrite/each-experiment-keeps-its-partial-file", test_partial_files);
    g_test_add_func("/overwrite/an-interruption-replaces-nothing", test_interrupted_twice);
    g_test_add_func("/overwrite/a-lesson-has-checkpoints", test_lesson);
    g_test_add_func("/overwrite/a-file-that-changed-meanwhile-is-kept", test_changed_meanwhile);
    g_test_add_func("/overwrite/a-measurement-may-move-its-alpha", test_measurement_goes_on);
    return g_test_run();
}
