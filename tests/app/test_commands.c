/* The numbers and messages of each command. */
#include "tests/app/shell.h"

#include <string.h>

static void test_loop(void)
{
    g_auto(Outcome) loop =
        shell("spinodal-cli run --architecture tree --weights binary -K 9 -N 405 -T 2 "
              "--alpha 0.5:8:16 --protocol loop --sweeps 2000 --runs 10");
    g_assert_cmpint(loop.status, ==, 0);
    g_assert_cmpstr(loop.err, ==, "");
    g_assert_cmpfloat_with_epsilon(csv_number(loop.out, "up,3.5,*", "eps_g"), 0.41, 0.01);
    g_assert_cmpfloat(csv_number(loop.out, "down,3.5,*", "eps_g"), <, 0.02);
    g_assert_cmpfloat(csv_number(loop.out, "down,8,*", "runs"), ==, 10);
}

#define SPHERICAL(architecture) " --weights spherical --architecture " architecture

static void test_other_experiments_are_shared_and_resumed(void)
{
    assert_shell("for way in '-T 1:4:3 --alpha 3' '-T 3 --alpha 7 --protocol escape' \\\n"
                 "    '-T 3 --alpha 5 --protocol landscape'; do\n"
                 "  set -- spinodal-cli run -K 3 -N 15,21 --sweeps 200 $way\n"
                 "  \"$@\" --runs 4 --threads 1 -o whole.json -o whole.csv -o whole.svg\n"
                 "  for i in 1 2; do \"$@\" --runs 4 --shard $i/2 -o part$i.json; done\n"
                 "  spinodal-cli merge part2.json part1.json -o merged.json -o merged.csv\n"
                 "  cmp whole.json merged.json; cmp whole.csv merged.csv\n"
                 "  spinodal-cli run part1.json --threads 3 -o resumed.json\n"
                 "  cmp whole.json resumed.json\n"
                 "  spinodal-cli plot whole.svg | cmp - whole.csv\n"
                 "done");
    assert_shell("set -- spinodal-cli transitions --measure\n"
                 "\"$@\" -K 1 -N 51,61 -T 3 --runs 8 --alpha 5.7 > whole.csv\n"
                 "grep ^alpha_c.*,inf,.*extrapolation whole.csv\n"
                 "for i in 1 2; do\n"
                 "  \"$@\" -K 1 -N 51,61 -T 3 --runs 8 --alpha 5.7 --shard $i/2 -o m$i.json\n"
                 "done\n"
                 "spinodal-cli merge m1.json m2.json -o m.json\n"
                 "\"$@\" m.json | cmp - whole.csv");
}

/* The theory has alpha_c = 4.923, but units of five weights learn about 7% later. */
static void test_walk_moves_to_its_result(void)
{
    g_autofree char *csv =
        shell_output("spinodal-cli transitions --measure -K 9 -N 45 -T 3 --runs 30");
    const double landscape_alpha = csv_number(csv, "alpha_c,*", "barrier_alpha");
    g_assert_cmpfloat(landscape_alpha, >, 1.04 * csv_number(csv, "alpha_c,*", "theory_alpha"));
    g_assert_cmpfloat_with_epsilon(csv_number(csv, "alpha_c,*", "alpha"), landscape_alpha,
                                   0.04 * landscape_alpha);
}

/* The larger machine needs thousands of sweeps a step to stay in equilibrium. The replica
 * theory has 2.333. */
static void test_measurement_of_a_cold_machine(void)
{
    g_autofree char *csv =
        shell_output("spinodal-cli transitions --measure -K 1 -N 201,451 -T 1 --runs 12");
    const char *limit = "alpha_c,*,extrapolation*";
    const double error = csv_number(csv, limit, "alpha_err");
    g_assert_cmpfloat(csv_number(csv, limit, "valid"), ==, 1);
    g_assert_cmpfloat(error, <, 0.04);
    g_assert_cmpfloat_with_epsilon(csv_number(csv, limit, "alpha"), 2.333, 3 * error);

    g_auto(Outcome) small = shell("spinodal-cli transitions --measure -K 3 -N 33 -T 2 --runs 30");
    g_assert_cmpfloat(csv_number(small.out, "alpha_c,*", "valid"), ==, 0);
    g_assert_nonnull(strstr(small.err, "barrier too low"));
}

static void test_lists(void)
{
    g_autofree char *curves = shell_output(
        "spinodal-cli run" TINY "-N 15,33 -T 1,2 --label cold "
        "--alpha 2 --protocol up | cut -d, -f 18,22- | sed s/,1,10,random.*//\\;s/,seed.*//");
    g_assert_cmpstr(curves, ==,
                    "curve,N,T,label\n"
                    "1,15,1,\"cold, N = 15, T = 1\"\n2,15,2,\"cold, N = 15, T = 2\"\n"
                    "3,33,1,\"cold, N = 33, T = 1\"\n4,33,2,\"cold, N = 33, T = 2\"\n");
}

static void test_options_apply_to_every_curve(void)
{
    g_autofree char *runs = shell_output("spinodal-cli run --preset larger-n --runs 2 --sweeps 2 "
                                         "--alpha 1 --protocol up | cut -d, -f 7 | uniq");
    g_assert_cmpstr(runs, ==, "runs\n2\n");

    assert_shell("for preset in $(spinodal-cli presets | cut -d ' ' -f 1); do\n"
                 "  spinodal-cli run --preset $preset --runs 2 --sweeps 2 --alpha 1 -o any.json\n"
                 "done");

    assert_shell("spinodal-cli run --preset full-plateau --runs 2 | grep ^branch,\n"
                 "spinodal-cli run --preset full-plateau" TINY "| grep ^direction,\n"
                 "spinodal-cli theory" TINY "-T 1,2 -o theory.json\n"
                 "spinodal-cli run theory.json --runs 2 | grep ^direction,");

    /* The file alone is not a valid simulation: 405 inputs are no multiple of 7. */
    assert_shell("echo '{\"format\": \"spinodal\", \"version\": 1, \"curves\": "
                 "[{\"experiment\": {\"hidden-units\": 7, \"sweeps\": 2}}]}' > seven.json\n"
                 "spinodal-cli run seven.json -N 21; spinodal-cli transitions seven.json\n"
                 "spinodal-cli run seven.json 2>&1 | grep 'seven.json: .*399 and 406'");
}

static void test_bad_input(void)
{
    static const char *const cases[][2] = {
        {"", "run, theory"},
        {"walk", "run, theory"},
        {"run --bogus", "--bogus"},
        {"run -K", "-K: the value is missing"},
        {"run -K 0", "-K/--hidden-units: '0' is not allowed; give a whole number from 1 to 1001"},
        {"run -N 75", "72 and 81"},
        {"run -N 1,000", "-N/--inputs: '1,000'"},
        {"run -T -1", "-T/--temperature"},
        {"run --weights 'a\nb'", "binary or spherical"},
        {"run -K 1,3,5,7,9,11 -T 1,2,3,4,5,6", "32 curves"},
        {"run --shard 3/2", "--shard"},
        {"run -T 1:2:3 --alpha 1:2:3", "both ranges"},
        {"run --protocol landscape --weights spherical", "must be binary"},
        {"transitions --measure --weights spherical", "must be binary"},
        {"transitions --measure -K 1 -N 1001 -T 0.3 --noise 0.1", "freezes"},
        {"run --preset nope", "loop"},
        {"run a.json --preset loop", "not both"},
        {"run missing.json", "missing.json"},
        {"run --runs 0 --per-run", "--per-run"},
        {"run --sweeps 1000000000 -o fine.csv -o loop.txt",
         ".csv, .json, .png, .svg, .pdf, .gif or .html"},
        {"run --sweeps 1000000000 -o nowhere/loop.csv", "nowhere/loop.csv"},
        {"run --sweeps 1000000000 -o a.png --size 100inx1in", "16000 pixels"},
        {"theory --shard 1/2", "--shard"},
        {"theory --approximation small-alpha", "these apply"},
        {"plot -o a.png", "FILE"},
        {"plot a.json -K 3", "-K/--hidden-units"},
        {"presets --runs 1", "--runs"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *script = g_strconcat("spinodal-cli ", cases[i][0], NULL);
        g_auto(Outcome) outcome = shell(script);
        g_test_message("%s", outcome.err);
        g_assert_cmpint(outcome.status, ==, 2);
        g_assert_cmpstr(outcome.out, ==, "");
        g_assert_nonnull(strstr(outcome.err, cases[i][1]));
        g_assert_cmpstr(strchr(outcome.err, '\n'), ==, "\n");
    }
    assert_shell("test -z \"$(ls -A)\"");
}

static void test_warnings(void)
{
    static const char *const cases[][2] = {
        {"run" TINY SPHERICAL("parity") " --algorithm least-action --sweeps 1", "unsolved"},
        {"run -K 1 -N 201 -T 0.05 --alpha 2 --sweeps 400 --runs 3", "frozen in a glass"},
        {"run" TINY SPHERICAL("tree") " -N 99 -T 0 --cool-from off", "unsettled"},
        {"run" TINY SPHERICAL("tree") " -N 99 -T 0.01 --cool-from off", "unsettled"},
        {"transitions -T 0,5", "written 0.5"},
        {"run -K 1 -N 201 --alpha 4 --protocol escape --sweeps 9", "had not escaped"},
        {"run -K 1 -N 61 -T 0.1 --alpha 1.3 --protocol landscape --runs 3", "not converged"},
        {"run --preset full-plateau --runs 2", "theory alone"},
        {"run" TINY "--view passes -o a.svg", "a view is empty: This view is for Least Action"},
        {"theory --view phase", "no effect on CSV"},
        {"run" TINY "--per-run -o a.json", "--per-run has no effect"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *script = g_strconcat("spinodal-cli ", cases[i][0], NULL);
        g_auto(Outcome) outcome = shell(script);
        g_assert_cmpint(outcome.status, ==, 0);
        g_assert_nonnull(strstr(outcome.err, cases[i][1]));
    }
}

/* Values at the corners of what is allowed, on machines small enough to finish at once. */
static const char *const corners[][9] = {
    {"run", "run", "theory", "transitions"},
    {"", "--architecture=full", "--architecture=parity"},
    {"", "--weights=spherical", "--weights=spherical --algorithm=least-action"},
    {"-K1 -N1", "-K1 -N64", "-K3 -N3", "-K3 -N33,6", "-K2 -N10", "-Kinf", "-K15 -N15"},
    {"-T0", "-T1e-300", "-T0.01", "-T1,2", "-T1000000"},
    {"--alpha=0", "--alpha=0:3:3", "--alpha=1e-9:50:3 --spacing=log", "--alpha=2:2:2"},
    {"", "--protocol=down", "--protocol=fresh", "--protocol=escape",
     "--start=teacher --cool-from=1000000"},
    {"--runs=1 --sweeps=1", "--runs=3 --sweeps=5", "--runs=0", "--runs=2 --sweeps=2 --shard=3/3"},
    {"", "", "--approximation=high-t", "--compare=annealed,expansion,large-k,perceptron"},
    {"", "--view=eps-t,overlap,passes", "--view=landscape,units", "--view=histogram,variance",
     "--view=time,lifetime,finite-size"},
    {"", "--log=x,y", "--x-range=-1e15:1e-300", "--y-range=1e15: --log=y", "--at=1000000"},
    {"-o a.svg", "-o a.pdf -o -", "-o a.png --size=36x36", "-o a.json -o a.csv"},
};

/* GSL aborts by default, so this also shows that its handler is off. */
static void test_fuzz(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int trials = 50, accepted = 0;
    for (int trial = 0; trial < trials; trial++) {
        g_autoptr(GString) script = g_string_new("G_DEBUG=fatal-warnings timeout 100 spinodal-cli");
        for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
            int count = 1;
            while (corners[i][count])
                count++;
            g_string_append_printf(script, " %s", corners[i][g_rand_int_range(random, 0, count)]);
        }

        g_auto(Outcome) outcome = shell(script->str);
        if ((outcome.status != 0 && outcome.status != 2) || strstr(outcome.out, "nan"))
            g_error("status %d from %s", outcome.status, script->str);
        accepted += outcome.status == 0;
    }
    g_assert_cmpint(accepted, >, trials / 3);
}

static void test_help(void)
{
    assert_shell("spinodal-cli --help | grep Examples\n"
                 "spinodal-cli --version | grep -x 'spinodal-cli " SPN_VERSION "'\n"
                 "spinodal-cli run --help | grep 'escape or'\n"
                 "spinodal-cli help merge | grep '^Usage: spinodal-cli merge'\n"
                 "spinodal-cli presets | grep '^tree-hysteresis '");
}

int main(int argc, char **argv)
{
    shell_init(&argc, &argv);
    g_test_add_func("/commands/run-shows-the-hysteresis-loop", test_loop);
    g_test_add_func("/commands/lists-give-one-curve-each", test_lists);
    g_test_add_func("/commands/options-apply-to-every-curve", test_options_apply_to_every_curve);
    g_test_add_func("/commands/bad-input-gets-one-line-and-status-2", test_bad_input);
    g_test_add_func("/commands/doubtful-numbers-get-a-warning", test_warnings);
    g_test_add_func("/commands/help-version-and-presets", test_help);
    g_test_add_func("/commands/other-experiments-are-shared-and-resumed",
                    test_other_experiments_are_shared_and_resumed);
    g_test_add_func("/commands/walk-moves-to-its-result", test_walk_moves_to_its_result);
    g_test_add_func("/commands/measurement-of-a-cold-machine", test_measurement_of_a_cold_machine);
    g_test_add_func("/commands/fuzz", test_fuzz);
    return g_test_run();
}
