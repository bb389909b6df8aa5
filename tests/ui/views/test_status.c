/* The status sentence follows the state. The runs here are made up, so that the state is known. */
#include "core/learners/table.h"
#include "tests/ui/views/scene.h"
#include "ui/views/text/status.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *name;
    double alpha;
    double errors[3]; /* eps_g of the runs */
    double eps_t, acceptance;
    const char *expected;
} Case;

/* The binary tree at K = 9 and T = 1: alpha_c = 2.00 and alpha_s = 3.23. */
static const Case CASES[] = {
    {"/status/poor-and-stable",
     1.5,
     {0.44, 0.44, 0.45},
     0.2,
     0.3,
     "the students get 44.3% of new inputs wrong. They are in the stable"},
    {"/status/poor-and-metastable", 2.5, {0.39, 0.39, 0.40}, 0.2, 0.3, "a better state"},
    {"/status/learned-and-metastable", 1.5, {0, 0, 0}, 0, 0, "a barrier keeps the rule"},
    {"/status/learned-and-stable", 4, {0, 0, 0}, 0, 0, "rule has been found"},
    {"/status/one-is-trapped",
     4,
     {0, 0, 0.033},
     0.03,
     0,
     "1 of 3 is trapped near the teacher. The others are in a stable state"},
    {"/status/one-strays", 2.5, {0.29, 0.39, 0.39}, 0.18, 0.3, "1 of 3 is not settled"},
    {"/status/between-states", 2.5, {0.2, 0.2, 0.2}, 0.1, 0.1, "are not settled"},
    {"/status/mixed", 2.5, {0, 0.39, 0.39}, 0.18, 0.1, "between the lines"},
    {"/status/past-the-spinodal", 4, {0.3, 0.3, 0.3}, 0.1, 0.1, "longer training is needed"},
    {"/status/resting-is-settled", 2.5, {0.39, 0.39, 0.39}, 0.207, 1e-6, "a better state"},
    {"/status/glass", 2.5, {0.45, 0.45, 0.45}, 0.3, 1e-4, "frozen in a glass"},
};

static SpnMeasurement measurement_of(const Case *test, int run)
{
    const bool learned = test->errors[run] == 0, near = test->errors[run] < 0.05;
    return (SpnMeasurement){.eps_g = test->errors[run],
                            .eps_t = learned ? 0 : test->eps_t,
                            .overlap = learned ? 1
                                       : near  ? 0.99
                                               : 0.4,
                            .acceptance = test->acceptance,
                            .passes = NAN,
                            .frozen = near};
}

static SpnCurve *add_curve(SpnSession *session, const Case *test)
{
    SpnExperiment experiment = spn_experiment_default();
    experiment.temperature = spn_range_at(1);
    if (test->acceptance > 0 &&
        test->acceptance < 0.001) /* only a large machine freezes at T = 1 */
        experiment.machine.inputs = 2997;
    experiment.alpha = spn_range_at(test->alpha);
    experiment.runs = G_N_ELEMENTS(test->errors);
    SpnCurve *curve = spn_curve_new(&experiment);
    g_ptr_array_add(session->curves, curve);
    for (int run = 0; run < experiment.runs; run++) {
        const SpnMeasurement measurement = measurement_of(test, run);
        spn_results_append(curve->results, run, &measurement, NULL);
    }
    return curve;
}

static void assert_says(const SpnSession *session, const char *expected)
{
    SpnViewContext context = spn_view_context(session, solutions_for(session));
    context.cursor = (SpnCursor){1, SPN_UP, 0};
    g_autofree char *sentence = spn_status_sentence(&context);
    g_autofree char *plain = scene_plain(sentence);
    if (!strstr(plain, expected))
        g_error("“%s” lacks “%s”", plain, expected);
}

static void test_case(const void *data)
{
    const Case *test = data;
    g_autoptr(SpnSession) session = spn_session_new();
    add_curve(session, test);
    assert_says(session, test->expected);
}

static void test_hidden_things_stay_hidden(void)
{
    g_autoptr(SpnSession) session = spn_session_new();
    SpnCurve *first = add_curve(session, &CASES[0]);
    add_curve(session, &CASES[1])->hidden = true;
    assert_says(session, CASES[0].expected);
    session->display.layers &= ~SPN_LAYER_THEORY;
    assert_says(session, "20.0% are wrong");
    session->display.layers &= ~SPN_LAYER_UP;
    assert_says(session, "points here are hidden");
    first->hidden = true;
    assert_says(session, "Every curve is hidden");
}

static void test_least_action_is_in_no_state(void)
{
    g_autoptr(SpnSession) session = spn_session_new();
    add_curve(session, &CASES[3])->experiment.learner = &spn_least_action_learner;
    assert_says(session, "No example is wrong");
}

static void test_memorised(void)
{
    const Case by_heart = {NULL, 0.5, {0.5, 0.5, 0.5}, 0, 0.1, NULL};
    g_autoptr(SpnSession) session = spn_session_new();
    SpnCurve *curve = add_curve(session, &by_heart);
    curve->experiment.temperature = spn_range_at(0);
    assert_says(session, "Every example is memorised");
}

static void test_hands_on_student_is_stuck_after_a_while(void)
{
    const Case unmoving = {NULL, 2.5, {0.39}, 0.1, 1e-6, NULL};
    g_autoptr(SpnSession) session = spn_session_new();
    add_curve(session, &unmoving);
    SpnTrailPoint point = {2.5, 1, 0, measurement_of(&unmoving, 0)};
    for (int batch = 1; batch <= 10; batch++) {
        point.sweeps = 150 * batch;
        spn_trail_extend(spn_session_current(session)->trail, &point, NULL);
        assert_says(session, batch < 3 ? "metastable" : "frozen in a glass");
    }
    point.alpha = 2.6;
    spn_trail_extend(spn_session_current(session)->trail, &point, NULL);
    assert_says(session, "metastable");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        g_test_add_data_func(CASES[i].name, &CASES[i], test_case);
    g_test_add_func("/status/memorised", test_memorised);
    g_test_add_func("/status/hidden-things-stay-hidden", test_hidden_things_stay_hidden);
    g_test_add_func("/status/least-action-is-in-no-state", test_least_action_is_in_no_state);
    g_test_add_func("/status/hands-on-student-is-stuck-after-a-while",
                    test_hands_on_student_is_stuck_after_a_while);
    return g_test_run();
}
