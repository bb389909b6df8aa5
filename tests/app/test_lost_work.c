/* No signal, limit or odd file system loses finished runs. */
#include "tests/app/shell.h"

#include <unistd.h>

/* About half a second, in many short runs. */
#define JOB "spinodal-cli run -K 3 -N 99 -T 5 --sweeps 300 --alpha 1:4:4 --runs 80 --threads 1 "
#define ENDLESS JOB "--runs 20000 "
#define WHEN_BUSY "until test \"$(cut -d ' ' -f 14 /proc/$!/stat)\" -ge 15; do sleep 0.02; done\n"

static void test_killed_at_random(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(15);
    assert_shell(JOB "-o whole.json -o whole.csv");
    for (int i = 0; i < 8; i++) {
        g_autofree char *script = g_strdup_printf(
            "SPINODAL_CHECKPOINT_SECONDS=0 timeout -s KILL 0.%03d " JOB "-o cut.%s || true\n"
            "for file in cut*.json; do test ! -e $file || spinodal-cli plot $file > /dev/null; "
            "done",
            g_rand_int_range(random, 50, 300), i % 2 ? "json" : "csv");
        assert_shell(script);
    }
    assert_shell(JOB "-o cut.json; cmp cut.json whole.json; " JOB
                     "-o cut.csv; cmp cut.csv whole.csv; test ! -e cut.csv.partial.json");
}

static void test_checkpoint_has_whole_runs(void)
{
    g_autofree char *csv = shell_output("SPINODAL_CHECKPOINT_SECONDS=0.2 " ENDLESS "-o a.json &\n"
                                        "until test -e a.json && spinodal-cli plot a.json 2> "
                                        "/dev/null | grep -q '^down,1,'; do sleep 0.05; done\n"
                                        "kill -KILL $!; wait $! || true; spinodal-cli plot a.json");
    g_assert_cmpfloat(csv_number(csv, "up,1,*", "runs") - csv_number(csv, "down,1,*", "runs"), <=,
                      2);
}

static void test_every_signal_saves(void)
{
    assert_shell("for name in USR1 USR2 ALRM HUP; do\n" ENDLESS "-o $name.json &\n" WHEN_BUSY
                 "  kill -$name $!; wait $! || test $(kill -l $?) = $name\n"
                 "  spinodal-cli plot $name.json | grep '^down,1,'\n"
                 "done");
}

static void test_given_again(void)
{
    assert_shell(JOB "-o a.json -o a.csv; cp a.json before.json; cp a.csv before.csv\n" JOB
                     "-o a.json 2> note; grep 'going on' note; cmp a.json before.json\n"
                     "for output in a.json a.csv; do\n" ENDLESS "--seed 2 -o $output &\n" WHEN_BUSY
                     "  kill -TERM $!; wait $! || true; test -s $output.partial.json\n"
                     "done; cmp a.json before.json; cmp a.csv before.csv");
}

static void test_dies_of_the_signal(void)
{
    assert_shell("mkfifo stuck.csv; env --default-signal=INT python3 - <<'END'\n"
                 "import signal, subprocess, time\n"
                 "for output, signals in ('a.json', 1), ('stuck.csv', 2):\n"
                 "    job = subprocess.Popen(('" ENDLESS "-o ' + output).split())\n"
                 "    for _ in range(signals):\n"
                 "        time.sleep(0.5); job.send_signal(signal.SIGINT)\n"
                 "    assert job.wait(60) == -signal.SIGINT\n"
                 "END");
}

/* The last output is a pipe, which holds the save up until the signals have all come. */
static void test_repeating_signal(void)
{
    assert_shell("ulimit -c 0; mkfifo slow.csv\n" ENDLESS "-o a.json -o slow.csv &\n" WHEN_BUSY
                 "for i in 1 2 3; do kill -XCPU $!; sleep 0.15; done\n"
                 "timeout 20 grep '^up,1,' slow.csv; wait $! || test $(kill -l $?) = XCPU");
}

/* A shell starts a script's background job with SIGINT ignored. */
static void test_ignored_signal(void)
{
    assert_shell(ENDLESS "-o a.json &\n" WHEN_BUSY "kill -INT $!; sleep 0.2; kill -USR1 $!\n"
                         "status=0; wait $! || status=$?; test $(kill -l $status) = USR1");
}

static void test_large_stack(void)
{
    assert_shell("spinodal-cli run" TINY "-o usual.csv; ulimit -s 1000000; ulimit -v 1000000\n"
                 "spinodal-cli run" TINY "-o a.csv -o a.svg; cmp a.csv usual.csv");
}

/* The list lets one other user write, and the group do nothing. */
static void test_access_list(void)
{
    g_auto(Outcome) outcome =
        shell("mkdir shared; echo old | tee a.csv > shared/plain.csv; python3 - <<'END'\n"
              "import os, struct, subprocess\n"
              "entries = (1, 6, -1), (2, 6, 1234), (4, 0, -1), (16, 6, -1), (32, 0, -1)\n"
              "acl = struct.pack('<I', 2) + b''.join(struct.pack('<HHi', *e) for e in entries)\n"
              "try: os.setxattr('a.csv', 'system.posix_acl_access', acl)\n"
              "except OSError: exit(77)\n"
              "os.setxattr('shared', 'system.posix_acl_default', acl)\n"
              "subprocess.run('spinodal-cli run" TINY
              "-o a.csv -o shared/plain.csv'.split(), check=True)\n"
              "assert os.getxattr('a.csv', 'system.posix_acl_access') == acl\n"
              "assert 'system.posix_acl_access' not in os.listxattr('shared/plain.csv')\n"
              "END");
    if (outcome.status == 77)
        g_test_skip("this file system has no access control lists");
    else
        g_assert_cmpint(outcome.status, ==, 0);
}

static void test_limits(void)
{
    assert_shell("taskset -c $(cut -d ' ' -f 39 /proc/$$/stat) " ENDLESS
                 "--threads 0 > /dev/null &\n" WHEN_BUSY
                 "threads=$(ls /proc/$!/task | wc -l); kill -KILL $!; test $threads = 2");
    assert_shell("(ulimit -v 1000000; spinodal-cli run" TINY "--threads 64 --runs 128 > a.csv)\n"
                 "(ulimit -v 204800; spinodal-cli run -K 1 -N 100000 --alpha 0.1 --threads 1 "
                 "--sweeps 2 --runs 1 || test $? = 2)");
    assert_shell(
        "spinodal-cli run -K 3 -N 33 --sweeps 2 --runs 10000 -o large.json\n"
        "(ulimit -v 200000; spinodal-cli plot large.json > a.csv)\n"
        "python3 -c 'print(\"{\\\"x\\\": [\" + \"{},\" * 5000000 + \"{}]}\")' > objects.json\n"
        "(ulimit -v 400000; spinodal-cli plot objects.json || test $? = 2)");
}

static void test_slurm_threads(void)
{
    g_setenv("SCRIPT",
             g_test_get_filename(G_TEST_DIST, "..", "data", "slurm", "spinodal-array.sh", NULL),
             TRUE);
    assert_shell("export SPINODAL_CLI=echo SLURM_ARRAY_TASK_ID=1 SLURM_CPUS_ON_NODE=4\n"
                 "bash \"$SCRIPT\" 2 out --threads 3 | grep 'threads 4 --threads 3 --shard'");
}

static void test_links_and_pipes(void)
{
    assert_shell("echo old > a.json; ln a.json link.json; spinodal-cli run" TINY
                 "-o a.json -o a.csv; cmp a.json link.json\n"
                 "bash -c 'spinodal-cli plot <(cat a.json)' | cmp - a.csv");
}

static void test_other_owners(void)
{
    if (geteuid() != 0) {
        g_test_skip("only root can give a file away");
        return;
    }
    assert_shell("echo old > a.json; chgrp 65534 a.json; spinodal-cli run" TINY
                 "-o a.json; test $(stat -c %g a.json) = 65534\n"
                 "sticky=$(mktemp -d -p /tmp); trap 'rm -r $sticky' EXIT; chmod 1777 $sticky\n"
                 "cp \"$(command -v spinodal-cli)\" $sticky; echo old > $sticky/a.json; chmod 666 "
                 "$sticky/a.json\n"
                 "setpriv --reuid 65534 $sticky/spinodal-cli run" TINY
                 "-o $sticky/a.json; cmp a.json $sticky/a.json");
}

static void test_messages(void)
{
    assert_shell(
        "spinodal-cli run" TINY "--runs 0 -o a.json\n"
        "sed 's/\"view\"/\"veiw\"/; s/\"hidden\"/\"temperature\"/' a.json > b.json\n"
        "spinodal-cli plot b.json 2> warning; grep veiw warning; grep 'temperature' warning\n"
        "python3 -c 'print(\"[\" * 5000)' > deep.json; spinodal-cli plot deep.json 2> error || "
        "true; grep 'deep.*[0-9][0-9]' error\n"
        "printf '\\377\\330\\377\\340\\0\\20JFIF\\0' > photo.jpg; spinodal-cli plot photo.jpg 2> "
        "error || true\n"
        "test -s error; test $(grep -c UTF-8 error) = 0");
}

int main(int argc, char **argv)
{
    shell_init(&argc, &argv);
    g_test_add_func("/lost-work/killed-at-random", test_killed_at_random);
    g_test_add_func("/lost-work/checkpoint-has-whole-runs", test_checkpoint_has_whole_runs);
    g_test_add_func("/lost-work/every-signal-saves", test_every_signal_saves);
    g_test_add_func("/lost-work/given-again", test_given_again);
    g_test_add_func("/lost-work/dies-of-the-signal", test_dies_of_the_signal);
    g_test_add_func("/lost-work/repeating-signal", test_repeating_signal);
    g_test_add_func("/lost-work/ignored-signal", test_ignored_signal);
    g_test_add_func("/lost-work/large-stack", test_large_stack);
    g_test_add_func("/lost-work/access-list", test_access_list);
    g_test_add_func("/lost-work/limits", test_limits);
    g_test_add_func("/lost-work/slurm-threads", test_slurm_threads);
    g_test_add_func("/lost-work/links-and-pipes", test_links_and_pipes);
    g_test_add_func("/lost-work/other-owners", test_other_owners);
    g_test_add_func("/lost-work/messages", test_messages);
    return g_test_run();
}
