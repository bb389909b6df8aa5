#include "core/base/number.h"
#include "tests/core/experiment/samples.h"

#include <math.h>
#include <string.h>

typedef union {
    SpnExperiment experiment;
    SpnDisplay display;
} Owner;

static const SpnParameter *find(const char *name)
{
    const SpnParameter *parameter = spn_parameter_find(spn_experiment_parameters, name);
    return parameter ? parameter : spn_parameter_find(spn_display_parameters, name);
}

static void test_spellings(void)
{
    static const char *const cases[][3] = {
        {"inputs", "075", "75"},
        {"sweeps", "1e4", "10000"},
        {"Hidden-Units", " INF ", "inf"},
        {"weights", "Spherical", "spherical"},
        {"temperature", "-0", "0"},
        {"temperature", "+.5", "0.5"},
        {"alpha", "3", "3"},
        {"alpha", "0.50 : 8 : 16", "0.5:8:16"},
        {"seed", "9007199254740991", "9007199254740991"},
        {"cool-from", "0", "off"},
        {"compare", "Perceptron, large-k", "large-k,perceptron"},
        {"view", "phase,eps-g", "phase,eps-g"},
        {"x-range", ":5", "auto:5"},
        {"size", "86x60mm", "86mmx60mm"},
        {"size", "800pxx600px", "800pxx600px"},
        {"size", "8cm × 6cm", "80mmx60mm"},
        {"size", "144ptx1in", "144x72"},
        {"title", " 1 ", " 1 "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Owner owner;
        g_assert_true(spn_parameter_parse(find(cases[i][0]), &owner, cases[i][1], NULL));
        g_autofree char *text = spn_parameter_format(find(cases[i][0]), &owner);
        g_assert_cmpstr(text, ==, cases[i][2]);
    }
}

static void test_refusals(void)
{
    static const char *const cases[][3] = {
        {"inputs", "0", "1 to 1000000"},
        {"inputs", "0x10", "whole number"},
        {"hidden-units", "2.5", "or inf"},
        {"temperature", "nan", "0 to"},
        {"temperature", "1e999", "0 to"},
        {"temperature", "0,5", "like 0.5"},
        {"alpha", "8:1:8", "lower value first"},
        {"alpha", "1:2:1", "2 to 10000 points"},
        {"alpha", "1:2", "FROM:TO:POINTS"},
        {"seed", "9007199254740992", "9007199254740991"},
        {"protocol", "sideways", "loop, up, down, fresh, branches, escape or landscape"},
        {"view", "", "eps-g"},
        {"view", "phase,phase,phase,phase,phase", "up to 4"},
        {"y-range", "1:1", "LOW below HIGH"},
        {"size", "0x10", "WxH"},
        {"size", "800pxx60mm", "WxH"},
        {"title", "\xff", "UTF-8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Owner owner;
        GError *error = NULL;
        g_assert_false(spn_parameter_parse(find(cases[i][0]), &owner, cases[i][1], &error));
        g_assert_true(g_str_has_prefix(error->message + strlen("`"), cases[i][0]));
        assert_refusal(&error, cases[i][2]);
    }
}

/* A refused text changes nothing; an allowed one is written so that it reads back the same. */
static void check_round_trips(const SpnParameter *table, const SpnParameter *parameter,
                              GRand *random)
{
    Owner first, second;
    memset(&first, 0, sizeof first);
    spn_parameters_reset(table, &first);
    int allowed = 0;

    for (int trial = 0; trial < 400; trial++) {
        g_autofree char *typed = sample_value(parameter, random);
        memcpy(&second, &first, sizeof first);
        if (spn_parameter_parse(parameter, &first, typed, NULL)) {
            g_autofree char *written = spn_parameter_format(parameter, &first);
            g_assert_true(spn_parameter_parse(parameter, &second, written, NULL));
            g_autofree char *again = spn_parameter_format(parameter, &second);
            g_assert_cmpstr(again, ==, written);
            allowed++;
        } else {
            g_assert_cmpmem(&first, sizeof first, &second, sizeof second);
        }
    }
    g_assert_cmpint(allowed, >, 5);
}

static void test_round_trips(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const SpnParameter *tables[] = {spn_experiment_parameters, spn_display_parameters};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const SpnParameter *parameter = tables[i]; parameter->name; parameter++)
            check_round_trips(tables[i], parameter, random);
}

static void test_numbers(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int trial = 0; trial < 10000; trial++) {
        double value = ldexp(g_rand_double(random) - 0.5, g_rand_int_range(random, -1070, 1020));
        double read = NAN;
        g_assert_true(spn_number_parse(spn_number_text(value).chars, &read));
        g_assert_cmpfloat(read, ==, value);
    }
    g_assert_cmpstr(spn_number_text(0.1).chars, ==, "0.1");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/parameters/take-what-people-type", test_spellings);
    g_test_add_func("/parameters/refusals-name-the-allowed-values", test_refusals);
    g_test_add_func("/parameters/format-and-parse-round-trip", test_round_trips);
    g_test_add_func("/parameters/every-double-round-trips", test_numbers);
    return g_test_run();
}
