/* The lessons that ship, and lessons as files. */
#include "core/io/presets.h"
#include "tests/app/shell.h"

#include <math.h>
#include <string.h>

/* An answer ends its first formula with the value, which the step's command must give too. */
static void check_answer(const SpnLessonStep *step)
{
    g_autoptr(GRegex) formula = g_regex_new(
        "\\$\\\\(alpha_[cs]|alpha_\\\\mathrm{cap}|epsilon_g)\\$ = ([0-9]+\\.([0-9]+))", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_assert_true(g_regex_match(formula, step->answer, 0, &match));
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    g_autofree char *csv = shell_output(step->command),
                    *row = g_strconcat(strstr(parts[1], "cap") ? "alpha_capacity" : parts[1], ",*",
                                       NULL);
    const double computed =
        *parts[1] == 'a' ? csv_number(csv, row, "alpha") : csv_number(csv, "*,stable,*", "eps_g");
    g_assert_cmpfloat_with_epsilon(g_ascii_strtod(parts[2], NULL), computed,
                                   0.5 * pow(0.1, (double)strlen(parts[3])));
}

static void test_exercises(void)
{
    g_auto(GStrv) names = spn_lesson_names();
    g_assert_cmpuint(g_strv_length(names), ==, 4);
    for (char **name = names; *name; name++) {
        g_autoptr(SpnLesson) lesson = spn_lesson_load(*name, NULL);
        const guint last = lesson->steps->len - 1;
        g_assert_cmpstr(spn_lesson_step(lesson, last)->session->title, ==, "Summary");
        for (guint i = 0; i <= last; i++) {
            const SpnLessonStep *step = spn_lesson_step(lesson, i);
            g_assert_cmpuint(step->session->remarks->len, ==, 0);
            if (*step->command || (i + 2 >= last && i < last))
                check_answer(step);
        }
    }
}

static void test_cues(void)
{
    g_autoptr(SpnLesson) lesson = spn_lesson_load("stuck", NULL);
    const SpnCue there = spn_lesson_cue(lesson, 0), back = spn_lesson_cue(lesson, 1),
                 theory = spn_lesson_cue(lesson, 2);
    g_assert_cmpint(there.until, ==, 20);
    g_assert_cmpint(back.from, ==, 20);
    g_assert_cmpint(back.until, >=, 40);
    g_assert_cmpint(theory.from, ==, theory.until);
}

static void test_moves_in_handout(void)
{
    g_autofree char *page = shell_output(
        "echo '{\"format\": \"spinodal-lesson\", \"version\": 1, \"steps\": [{\"display\": "
        "{\"view\": "
        "\"moves\", \"from-move\": 2, \"at-move\": 3}, \"curves\": [{\"experiment\": {\"alpha\": "
        "1, "
        "\"runs\": 1, \"sweeps\": 2}}]}, {\"words-only\": true, \"title\": \"End\"}]}' > m.json\n"
        "spinodal-cli run --lesson m.json -o m.html 2> warnings\n"
        "grep -o '<figure\\|Move [0-9]' m.html | tr -d '\\n'");
    g_assert_cmpstr(page, ==, "<figureMove 2Move 2Move 2Move 3Move 3Move 3");
}

static void test_files(void)
{
    g_setenv("LESSON", g_test_get_filename(G_TEST_DIST, "app", "lesson-version-1.json", NULL),
             TRUE);
    assert_shell(
        "spinodal-cli run --lesson \"$LESSON\" -o a.json -o a.html; grep -q '\"eps_g\"' a.json\n"
        "spinodal-cli run a.json -o b.json -o b.html; cmp a.json b.json; cmp a.html b.html\n"
        "test $(grep -c '<section>' a.html) = 2; grep 'Less &lt; more' a.html\n"
        "for wrong in '-o a.png' '-K 3 -o c.html' ''; do spinodal-cli run a.json $wrong || test $? "
        "= 2; done\n"
        "spinodal-cli run --lesson nothing -o c.html 2> error || true; grep memorising error; test "
        "! -e c.html");
}

int main(int argc, char **argv)
{
    shell_init(&argc, &argv);
    g_test_add_func("/lessons/exercises", test_exercises);
    g_test_add_func("/lessons/cues", test_cues);
    g_test_add_func("/lessons/moves-in-handout", test_moves_in_handout);
    g_test_add_func("/lessons/files", test_files);
    return g_test_run();
}
