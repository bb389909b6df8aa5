/* The window's rules for settings, as a table of edits and what they must give. */
#include "core/experiment/automatic_range.h"
#include "core/experiment/automatic_sweeps.h"
#include "tests/core/experiment/samples.h"
#include "ui/lab/settings.h"

#include <string.h>

/* Edits and expected values are lists of NAME=VALUE. Every case starts from a scene: the binary
 * tree with K = 9, N = 405 and T = 2, in a loop over alpha = 0.5:10:20. */
typedef struct {
    const char *name, *edits, *expected;
    SpnRangeStatus range;
    const char *refusal; /* a part of the message, if the last edit is refused */
    const char *notice;  /* of the last edit, if it is to be checked */
} Case;

static const Case CASES[] = {
    {"size-keeps-scene", "inputs=135", "inputs=135 protocol=loop", .range = SPN_RANGE_OF_SCENE},
    {"heat-leaves-scene", "temperature=4", "protocol=branches", .range = SPN_RANGE_PENDING},
    {"set-range-stays", "alpha=1:5:5 temperature=4", "alpha=1:5:5 protocol=loop",
     .range = SPN_RANGE_READY},
    {"size-snaps", "hidden-units=7", "inputs=399", .range = SPN_RANGE_PENDING},
    {"round-trip", "hidden-units=7 hidden-units=9", "inputs=405", .range = SPN_RANGE_PENDING},
    {"set-values-stay", "temperature=7 architecture=parity",
     "temperature=7 hidden-units=2 inputs=202", .range = SPN_RANGE_PENDING, .notice = ""},
    {"set-values-stay-twice",
     "architecture=full weights=spherical temperature=0.3 runs=3 weights=binary",
     "temperature=0.3 runs=3 inputs=55", .range = SPN_RANGE_PENDING, .notice = ""},
    {"set-range-outlasts-machine", "alpha=1:5:5 architecture=parity", "alpha=1:5:5",
     .range = SPN_RANGE_READY},
    {"moved-value-is-named", "architecture=parity hidden-units=4 architecture=tree",
     "hidden-units=5", .range = SPN_RANGE_PENDING, .notice = "This also changed K to 5"},
    {"moved-value-returns",
     "architecture=parity hidden-units=4 architecture=tree architecture=parity", "hidden-units=4",
     .range = SPN_RANGE_PENDING},
    {"learner-names-weights", "algorithm=least-action", "weights=spherical",
     .range = SPN_RANGE_PENDING, .notice = "This also changed Weights to Spherical"},
    {"hebb-goes-one-way", "algorithm=hebb", "protocol=up", .range = SPN_RANGE_PENDING},
    {"loop-returns-after-hebb", "algorithm=hebb algorithm=metropolis", "protocol=branches",
     .range = SPN_RANGE_PENDING},
    {"overruled-learner-is-gone", "algorithm=least-action weights=binary weights=spherical",
     "algorithm=metropolis", .range = SPN_RANGE_PENDING},
    {"vary-names-its-values", "vary=time", "hidden-units=1 inputs=151 temperature=3",
     .range = SPN_RANGE_PENDING, .notice = "This also changed K to 1, N to 151 and T to 3"},
    {"vary-keeps-set-values", "hidden-units=5 inputs=225 temperature=2.5 vary=time",
     "hidden-units=5 inputs=225 temperature=2.5", .range = SPN_RANGE_PENDING, .notice = ""},
    {"set-values-leave-vary", "vary=time temperature=4 sweeps=50000 vary=examples",
     "temperature=4 inputs=405 sweeps=auto", .range = SPN_RANGE_PENDING},
    {"perceptron-leaves-with-vary", "vary=overlap vary=examples", "hidden-units=9 inputs=405",
     .range = SPN_RANGE_PENDING},
    {"vary-needs-finite-k", "hidden-units=inf vary=time", "hidden-units=1",
     .range = SPN_RANGE_PENDING},
    {"axis-holds", "temperature=1.5 theory= temperature=2.2 theory=", "alpha=0.5:10:20",
     .range = SPN_RANGE_READY},
    {"axis-outlasts-vary",
     "temperature=1.5 theory= vary=time theory= vary=transition theory= vary=examples theory=",
     "alpha=0.5:10:20", .range = SPN_RANGE_READY},
    {"random-labels-end-inference",
     "algorithm=amp noise=0.5 theory=", "algorithm=metropolis noise=0.5", .range = SPN_RANGE_READY},
    {"inference-ends-random-labels", "noise=0.5 algorithm=amp", "algorithm=amp noise=0",
     .range = SPN_RANGE_PENDING},
    {"noise-follows", "noise=0.1 weights=spherical", "noise=0.1", .range = SPN_RANGE_PENDING},
    {"vary-and-back", "alpha=1:5:5 vary=time vary=examples", "alpha=1:5:5 inputs=405",
     .range = SPN_RANGE_READY},
    {"heat-scales", "vary=temperature temperature=6", "temperature=1:6:20",
     .range = SPN_RANGE_PENDING},
    {"vary-needs-binary", "weights=spherical vary=overlap", "weights=binary protocol=landscape",
     .range = SPN_RANGE_PENDING},
    {"spherical-ends-vary", "vary=overlap weights=spherical", "protocol=branches",
     .range = SPN_RANGE_PENDING},
    {"small-is-walked", "vary=transition theory=", "protocol=landscape", .range = SPN_RANGE_READY},
    {"large-is-integrated", "vary=transition inputs=405 theory=", "protocol=up",
     .range = SPN_RANGE_READY},
    {"integration-is-no-sweep", "vary=transition inputs=405 theory= runs=7 vary=examples",
     "protocol=branches temperature=2", .range = SPN_RANGE_PENDING},
    {"set-runs-end-plan", "vary=transition theory= runs=7 inputs=81", "runs=7 inputs=81",
     .range = SPN_RANGE_PENDING},
    {"frozen", "vary=transition inputs=4005 temperature=1 theory=", .refusal = "freezes"},
    {"hands-on-sweeps", "vary=time hands-on=", "protocol=branches", .range = SPN_RANGE_PENDING},
    {"hands-on-keeps-range", "temperature=4 hands-on= theory= temperature=3", "temperature=3",
     .range = SPN_RANGE_READY},
    {"hands-on-is-finite", "hands-on= hidden-units=inf", .refusal = "Hands-on"},
    {"sweeps-are-automatic", "inputs=135", "sweeps=auto", .range = SPN_RANGE_OF_SCENE},
    {"set-sweeps-stay", "sweeps=77 temperature=4 architecture=parity", "sweeps=77",
     .range = SPN_RANGE_PENDING},
    {"automatic-again", "sweeps=77 sweeps=auto temperature=4", "sweeps=auto",
     .range = SPN_RANGE_PENDING},
    {"q-needs-replicas", "view=q", "replicas=2 sweeps=2000 alpha=0.5:10:20",
     .range = SPN_RANGE_OF_SCENE},
    {"set-replicas-stay", "replicas=5 view=q", "replicas=5", .range = SPN_RANGE_OF_SCENE},
    {"replicas-follow", "view=q architecture=parity", "replicas=2", .range = SPN_RANGE_PENDING},
    {"hebb-has-one-replica", "view=q algorithm=hebb", "replicas=1", .range = SPN_RANGE_PENDING},
    {"escape-has-one-replica", "vary=time view=q", "replicas=1", .range = SPN_RANGE_PENDING},
    {"bad-text", "temperature=warm", .refusal = "is not a number from 0 to"},
    {"bad-count", "sweeps=2.5", .refusal = "is not a whole number from 1 to"},
};

static bool edit(SpnSettings *settings, const char *name, const char *text, GError **error)
{
    const SpnSettings before = *settings;
    const SpnTheoryQuery query = spn_automatic_range_query(&before.experiment);
    g_autoptr(SpnSolution) solution =
        g_str_equal(name, "theory") ? spn_theory_solve(&query, NULL, NULL, NULL) : NULL;
    SpnEdit edit = {solution ? SPN_EDIT_THEORY : SPN_EDIT_PARAMETER,
                    spn_parameter_find(spn_experiment_parameters, name), text,
                    .solution = solution};
    if (g_str_equal(name, "hands-on"))
        edit.kind = SPN_EDIT_HANDS_ON;
    if (g_str_equal(name, "view"))
        edit = (SpnEdit){SPN_EDIT_VIEW, .view = SPN_VIEW_Q};
    if (g_str_equal(name, "vary") &&
        spn_parameter_parse(&spn_vary_parameter, &edit.vary, text, NULL))
        edit.kind = SPN_EDIT_VARY;
    return spn_settings_edit(&before, &edit, settings, error);
}

static void test_advised_range_is_named_in_words(void)
{
    const SpnExperiment cold = sample_experiment("temperature=0.1:1:5 alpha=3 protocol=loop"),
                        warm = sample_experiment("temperature=2:12:5 alpha=3 protocol=loop");
    SpnSettings after;
    g_assert_true(spn_settings_edit(&(SpnSettings){.experiment = cold, .requested = cold},
                                    &(SpnEdit){SPN_EDIT_ADVICE, .advised = &warm}, &after, NULL));
    g_assert_cmpstr(after.notice, ==, "This changed T to run from 2 to 12");
}

static void test_case(const void *data)
{
    const Case *row = data;
    SpnExperiment scene = spn_experiment_default();
    sample_set(spn_experiment_parameters, &scene,
               "architecture=tree weights=binary hidden-units=9 inputs=405 temperature=2 "
               "alpha=0.5:10:20 protocol=loop");
    SpnSettings settings = {scene, SPN_VIEW_EPS_G, scene, .range = SPN_RANGE_OF_SCENE};
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) words = g_strsplit_set(row->edits, " =", -1);
    for (char **word = words; *word; word += 2) {
        g_assert_no_error(error);
        edit(&settings, word[0], word[1], &error);
    }
    if (row->refusal) {
        g_assert_true(error && strstr(error->message, row->refusal));
        return;
    }
    g_assert_no_error(error);
    SpnExperiment expected = settings.experiment;
    sample_set(spn_experiment_parameters, &expected, row->expected);
    if (expected.sweeps == SPN_AUTOMATIC_SWEEPS)
        expected.sweeps = spn_automatic_sweeps(&expected);
    const SpnParameter *wrong =
        spn_experiment_difference(&settings.experiment, &expected, SPN_EVERYTHING);
    g_assert_cmpstr(wrong ? wrong->name : NULL, ==, NULL);
    g_assert_cmpint(settings.range, ==, row->range);
    if (row->notice)
        g_assert_cmpstr(settings.notice, ==, row->notice);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const Case *row = CASES; row < CASES + G_N_ELEMENTS(CASES); row++) {
        g_autofree char *path = g_strconcat("/settings/", row->name, NULL);
        g_test_add_data_func(path, row, test_case);
    }
    g_test_add_func("/settings/advised-range", test_advised_range_is_named_in_words);
    return g_test_run();
}
