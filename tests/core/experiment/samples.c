#include "tests/core/experiment/samples.h"

#include "core/base/error.h"
#include "core/base/number.h"
#include "core/experiment/automatic_range.h"
#include "core/experiment/rules.h"
#include "core/io/session_json.h"

#include <math.h>
#include <string.h>

void sample_set(const SpnParameter *table, void *owner, const char *settings)
{
    g_auto(GStrv) pairs = g_strsplit(settings, " ", -1);
    for (GStrv pair = pairs; *pair; pair++) {
        if (!**pair)
            continue;
        g_auto(GStrv) parts = g_strsplit(*pair, "=", 2);
        g_autoptr(GError) error = NULL;
        spn_parameter_parse(spn_parameter_find(table, parts[0]), owner, parts[1], &error);
        g_assert_no_error(error);
    }
}

SpnExperiment sample_experiment(const char *changes)
{
    SpnExperiment experiment = spn_experiment_default();
    sample_set(spn_experiment_parameters, &experiment,
               "hidden-units=3 inputs=15 temperature=1 alpha=1:4:3 sweeps=10 runs=3");
    sample_set(spn_experiment_parameters, &experiment, changes);
    return experiment;
}

void sample_simulate(SpnCurve *curve, int threads, SpnShard shard)
{
    g_autoptr(SpnRunner) runner = spn_runner_new(threads, false);
    g_autoptr(SpnJob) job = spn_runner_start(runner, &curve->experiment, curve->results, shard);
    g_assert_true(spn_job_wait(job, 280));
    g_assert_cmpfloat(spn_job_progress(job), ==, 1);
}

SpnSession *sample_empty_session(const char *changes)
{
    SpnSession *session = spn_session_new();
    SpnExperiment experiment = sample_experiment(changes);
    g_assert_true(spn_experiment_validate(&experiment, NULL));
    g_ptr_array_add(session->curves, spn_curve_new(&experiment));
    return session;
}

SpnSession *sample_session(const char *changes)
{
    SpnSession *session = sample_empty_session(changes);
    sample_simulate(spn_session_current(session), 1, SPN_ALL_SHARDS);
    return session;
}

SpnCurve *sample_curve(SpnExperiment experiment)
{
    g_assert_true(spn_experiment_resolve(&experiment, NULL));
    g_assert_true(spn_experiment_validate(&experiment, NULL));
    SpnCurve *curve = spn_curve_new(&experiment);
    sample_simulate(curve, 0, SPN_ALL_SHARDS);
    return curve;
}

SpnCurve *sample_simulated(const char *changes)
{
    return sample_curve(sample_experiment(changes));
}

SpnCurve *sample_curve_of(const char *common, const char *own)
{
    SpnExperiment experiment = sample_experiment(common);
    sample_set(spn_experiment_parameters, &experiment, own);
    return sample_curve(experiment);
}

void assert_same_session(const SpnSession *a, const SpnSession *b)
{
    g_autofree char *first = spn_session_to_json(a, SPN_WITH_RUNS);
    g_autofree char *second = spn_session_to_json(b, SPN_WITH_RUNS);
    g_assert_cmpstr(first, ==, second);
}

SpnSession *sample_reopened(const SpnSession *session)
{
    char *json = spn_session_to_json(session, SPN_WITH_RUNS);
    g_autoptr(GBytes) bytes = g_bytes_new_take(json, strlen(json));
    g_autoptr(GError) error = NULL;
    SpnSession *reopened = spn_session_from_json(bytes, false, &error);
    g_assert_no_error(error);
    assert_same_session(session, reopened);
    return reopened;
}

void assert_refusal(GError **error, const char *part)
{
    g_assert_error(*error, SPN_ERROR, SPN_ERROR_INPUT);
    if (!strstr((*error)->message, part) || strchr((*error)->message, '\n'))
        g_error("expected one line with \"%s\", got \"%s\"", part, (*error)->message);
    g_clear_error(error);
}

static void add_number(GString *text, GRand *random)
{
    static const double edges[] = {0, 1, -1, 255, 1001, 1e6, 1e-8, 1e17, 5e-324, 0x1p53 - 1, 1e308};
    double values[] = {edges[g_rand_int_range(random, 0, G_N_ELEMENTS(edges))],
                       g_rand_int_range(random, 1, 12), g_rand_int_range(random, 1, 500),
                       pow(10, g_rand_double_range(random, -9, 4))};
    g_string_append(text, spn_number_text(values[g_rand_int_range(random, 0, 4)]).chars);
}

const char *sample_choice(const SpnParameter *parameter, GRand *random)
{
    int count = 0;
    while (spn_parameter_choice(parameter, count))
        count++;
    return spn_parameter_choice(parameter, g_rand_int_range(random, 0, count))->name;
}

/* In a shape, # is a number and @ one of the parameter's names. */
char *sample_value(const SpnParameter *parameter, GRand *random)
{
    static const char *const shapes[] = {
        "#",     "#",    "#",    "#",    "#:#:#", "#:#:#", "#:#",    ":#",   "#x#",     "#mmx#in",
        "#x#px", "#/#",  "#,#",  "auto", "off",   "inf",   "nan",    "",     " # ",     "0x#",
        "#e",    "\xff", "a\nb", "%s%n", "none",  "--",    "#:#:#:", "α<&>", "#pxx#mm", "-#"};
    static const char *const named[] = {"@", "@", "@", "@,@", "@, @,@", "@,@,@,@", "@,"};
    const char *shape = spn_parameter_choice(parameter, 0) && g_rand_int_range(random, 0, 8) > 0
                            ? named[g_rand_int_range(random, 0, G_N_ELEMENTS(named))]
                            : shapes[g_rand_int_range(random, 0, G_N_ELEMENTS(shapes))];

    GString *text = g_string_new("");
    for (; *shape; shape++) {
        if (*shape == '#')
            add_number(text, random);
        else if (*shape == '@' && spn_parameter_choice(parameter, 0))
            g_string_append(text, sample_choice(parameter, random));
        else
            g_string_append_c(text, *shape);
    }
    return g_string_free(text, FALSE);
}
