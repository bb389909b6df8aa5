/* The status sentence follows the state. The runs here are made up, so that the state is known. */
#include "ui/views/status.h"

#include <gsl/gsl_errno.h>
#include <math.h>
#include <pango/pango.h>

typedef struct {
    const char *name;
    double alpha;
    double errors[2]; /* eps_g of two runs */
    double eps_t, acceptance;
    const char *expected;
} Case;

/* The binary tree at K = 9 and T = 1: alpha_c = 2.00 and alpha_s = 3.23. */
static const Case CASES[] = {
    {"/status/poor-and-stable", 1.5, {0.44, 0.45}, 0.2, 0.3, "the stable state"},
    {"/status/poor-and-metastable", 2.5, {0.39, 0.40}, 0.2, 0.3, "A better one"},
    {"/status/learned-and-metastable", 1.5, {0, 0}, 0, 0, "keeps what was learned"},
    {"/status/learned-and-stable", 4, {0, 0}, 0, 0, "rule has been found"},
    {"/status/mixed", 2.5, {0, 0.39}, 0.1, 0.1, "Of 2 students, 1 has the rule"},
    {"/status/past-the-spinodal", 4, {0.3, 0.3}, 0.1, 0.1, "barrier is gone"},
    {"/status/stuck", 2.5, {0.39, 0.39}, 0.1, 1e-6, "not in equilibrium"},
    {"/status/memorised", 0.5, {0.5, 0.5}, 0, 0.1, "memorised"},
};

static void test_case(const void *data)
{
    const Case *test = data;
    SpnExperiment experiment = spn_experiment_default();
    experiment.temperature = 1;
    experiment.alpha = (SpnAlphaRange){test->alpha, test->alpha, 1};
    experiment.runs = 2;
    SpnCurve *curve = spn_curve_new(&experiment);
    g_autoptr(SpnSession) session = spn_session_new();
    g_ptr_array_add(session->curves, curve);
    spn_curve_solve(curve, NULL, NULL);
    for (int run = 0; run < 2; run++) {
        const bool learned = test->errors[run] == 0;
        const SpnMeasurement measurement = {.eps_g = test->errors[run],
                                            .eps_t = test->eps_t,
                                            .overlap = learned ? 1 : 0.4,
                                            .acceptance = test->acceptance,
                                            .passes = NAN,
                                            .frozen = learned};
        spn_results_append(curve->results, run, &measurement, NULL);
    }

    SpnViewContext context = spn_view_context(session);
    context.cursor = (SpnCursor){test->alpha, SPN_UP, 0};
    g_autofree char *sentence = spn_status_sentence(&context);
    g_assert_true(pango_parse_markup(sentence, -1, 0, NULL, NULL, NULL, NULL));
    if (!strstr(sentence, test->expected))
        g_error("“%s” lacks “%s”", sentence, test->expected);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gsl_set_error_handler_off();
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        g_test_add_data_func(CASES[i].name, &CASES[i], test_case);
    return g_test_run();
}
