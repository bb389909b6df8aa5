/* The theories, also of noise, queries and other learners, as the command line gives them. */
#include "tests/app/shell.h"

#define SPHERICAL(architecture) " --weights spherical --architecture " architecture
#define PERCEPTRON " --weights spherical -K 1 "

/* Those without a source were computed by a separate program, and checked there by simulation. */
static const struct {
    const char *command, *row, *column;
    double value, tolerance;
} values[] = {
    /* The values and their sources are those of core/theory/test_theory_reference.c. T_s, which
     * only checks the command's way to it, is where that theory's alpha_s is 8. */
    {"transitions -K inf -T 1", "alpha_c,*", "alpha", 1.975, 0.001},
    {"transitions -K inf -T 1 --alpha 0:1:2 --runs 3 --threads 1", "alpha_s,*", "alpha", 3.557,
     0.001},
    {"transitions -K 9 --alpha 8 -T 2:12:5", "T_s,*", "T", 2.983, 0.002},
    {"transitions -K1 -T0", "alpha_c,*", "alpha", 1.24468, 0.001},
    {"transitions -K inf -T 1,0.5", "alpha_zero_entropy,*,0.5,,1,*", "alpha", 2.1984, 0.002},
    {"transitions -K 2 -T 0" SPHERICAL("parity"), "alpha_onset,*", "alpha", G_PI *G_PI / 8, 0.001},
    {"transitions -K inf -T 0" SPHERICAL("full"), "alpha_c,*", "alpha", 7.68022, 0.01},
    {"theory -T 1 --alpha 2.5", "*,metastable,2.5,0.*", "eps_g", 0.3927, 0.001},
    {"theory -K inf -T 0 --alpha 100" SPHERICAL("tree"), "*,stable,*", "eps_g", 0.0125, 0.0001},
    {"theory -K 2 -T 0 --alpha 4" SPHERICAL("parity"), "*,stable,*", "eps_g", 0.17784, 0.0005},
    {"theory -K 100 -T 0.5 --alpha 1 --approximation expansion" SPHERICAL("full"),
     "*,expansion,100,*", "eps_g", 0.22986, 0.0005},
    {"run --runs 0 -K 5 -T 1 --alpha 20" SPHERICAL("full"), "*,stable,*", "eps_g", 0.074, 0.001},
    {"transitions -K1 -T0", "alpha_glass_end,*", "alpha", 1.667, 0.001},
    {"theory -T 1 --alpha 1.5 --compare large-k", "*,stable,*,inf,*", "eps_g", 0.44599, 0.0005},

    /* Opper and Haussler (1991): 0.442/alpha. */
    {"theory" PERCEPTRON "-T 0 --alpha 100", "*,stable,*", "eps_bayes", 0.00442, 2e-5},
    /* Barbier and others (2019). */
    {"transitions --algorithm amp -K 1", "alpha_s,*", "alpha", 1.493, 1e-3},
    /* Hansel, Mato and Meunier (1992): pi^2/8. */
    {"transitions --algorithm amp --architecture parity --weights spherical -K 2", "alpha_onset,*",
     "alpha", 1.2337, 1e-3},
    /* Vallet (1989). */
    {"theory" PERCEPTRON "--algorithm hebb --alpha 2", "*,stable,*", "eps_g", 0.23082, 1e-4},
    /* Sompolinsky, Tishby and Seung (1990): 1.69593 T, over 1 - 2p. */
    {"transitions -K 1 -T 10 --noise 0.1 --approximation high-t", "alpha_c,*", "alpha", 21.19916,
     0.03},
    /* At the Nishimori temperature the student errs as often as the teacher. */
    {"theory -K 5 -T 0.45511961331 --noise 0.1 --alpha 1", "poor,*", "eps_t", 0.1, 1e-4},
    {"theory --weights spherical -K 3 -T 0 --alpha 3", "*,stable,*", "eps_bayes", 0.16243, 5e-4},
    {"theory" PERCEPTRON "-T 1 --noise 0.1 --alpha 3", "*,stable,*", "eps_g", 0.33302, 5e-4},
    {"theory" PERCEPTRON "-T 1 --noise 0.1 --alpha 3", "*,stable,*", "eps_t", 0.20505, 5e-4},
    {"theory" PERCEPTRON "-T 5 --noise 0.2 --alpha 10 --approximation annealed", "*,stable,*",
     "eps_g", 0.38564, 5e-4},
    {"theory" PERCEPTRON "--examples committee --alpha 4", "*,stable,*", "eps_g", 0.0783, 5e-4},
    {"theory" PERCEPTRON "--examples uncertain --algorithm amp --alpha 4", "*,stable,*", "eps_g",
     0.05965, 5e-4},
    {"transitions -K 1 --examples committee", "alpha_s,*", "alpha", 1.282, 0.01},
    {"theory --weights spherical --architecture parity -K 2 -T 0 --examples one-unit --alpha 1",
     "*,stable,*", "eps_g", 0.44774, 5e-4},
    {"transitions --architecture full --weights spherical -K 3 -T 0", "alpha_c,*", "alpha", 3.778,
     0.015},
    /* The spinodal ends a branch of negative entropy, which message passing does not mind. */
    {"transitions -K 1 -T 0", "alpha_s,*", "valid", 0, 1e-9},
    {"transitions -K 1 -T 0", "alpha_c,*", "valid", 1, 1e-9},
    {"transitions -K 1 --algorithm amp", "alpha_s,*", "valid", 1, 1e-9},
    /* Counting the students gives eps_t > 0.16 here. */
    {"theory --architecture parity --weights spherical -K 3 -T 0.1 --alpha 20", "unlearned,*",
     "eps_t_valid", 0, 1e-9},
    /* The teacher errs on the flipped labels, and on no new input. */
    {"theory --architecture full -K 3 --noise 0.1 -T 5 --alpha 12", "perfect,*", "eps_t", 0.1,
     1e-12},
    {"run --algorithm amp -K 9 -N 189 --alpha 6 --runs 8", "up,*", "eps_bayes", 0, 1e-300},
};

static void test_values(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        g_autofree char *command = g_strconcat("spinodal-cli ", values[i].command, NULL);
        g_autofree char *csv = shell_output(command);
        g_test_message("%s", command);
        g_assert_cmpfloat_with_epsilon(csv_number(csv, values[i].row, values[i].column),
                                       values[i].value, values[i].tolerance);
    }
}

static void test_no_theory_is_drawn_that_ignores_the_task(void)
{
    assert_shell("refused() { ! spinodal-cli theory \"$@\" 2>err && grep -q needs err; }\n"
                 "refused -T 0 --noise 0.1\n"
                 "refused --architecture full --noise 0.1 --approximation expansion\n"
                 "refused --architecture parity -K 2 --examples committee\n"
                 "refused --architecture full --algorithm hebb\n"
                 "spinodal-cli run" TINY "-T 0 --noise 0.1 --alpha auto -o f.svg 2>err\n"
                 "grep -q 'no theory' err");
}

static void test_notes_are_about_the_range(void)
{
    assert_shell(
        "spinodal-cli transitions --weights spherical -K 1 2> note; grep 'no transition' note");
    assert_shell("spinodal-cli theory --architecture parity -K 3 -T 5 >out 2>err\n"
                 "test ! -s err\n"
                 "spinodal-cli theory --architecture parity -K 3 -T 5 --alpha 200 >out 2>err\n"
                 "grep -q glass err\n"
                 "spinodal-cli theory -K 3 -T 0.01:0.1:2 --alpha 0 --noise 0.49 >out 2>err\n"
                 "grep -q 'begins at T = 0.05' err\n"
                 "spinodal-cli theory --approximation annealed -T 0.2:2:4 --alpha 1 >out 2>err\n"
                 "grep -q 'rough guide' err");
}

int main(int argc, char **argv)
{
    shell_init(&argc, &argv);
    g_test_add_func("/learner-theories/values", test_values);
    g_test_add_func("/learner-theories/none-ignores-the-task",
                    test_no_theory_is_drawn_that_ignores_the_task);
    g_test_add_func("/learner-theories/notes", test_notes_are_about_the_range);
    return g_test_run();
}
