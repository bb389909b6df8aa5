#include "ui/plot/layout/ticks.h"

#include <math.h>
#include <pango/pango.h>
#include <string.h>

static double measure(const char *label, void *data G_GNUC_UNUSED)
{
    g_autofree char *plain = NULL;
    g_assert_true(pango_parse_markup(label, -1, 0, NULL, &plain, NULL, NULL));
    return 8.0 * g_utf8_strlen(plain, -1);
}

static const SpnTickRoom room = {.spacing = 47, .gap = 10, .measure = measure};

static void check_labels(SpnScale scale, bool integer, const char *expected)
{
    SpnTicks ticks;
    spn_ticks_choose(&ticks, &scale, integer, &room);
    g_autoptr(GString) labels = g_string_new(NULL);
    for (int i = 0; i < ticks.major_count; i++)
        g_string_append_printf(labels, "%s%s", i ? " " : "", ticks.major[i].label);
    g_assert_cmpstr(labels->str, ==, expected);
}

static void test_linear(void)
{
    check_labels((SpnScale){.min = 0, .max = 0.5, .end = 300}, false, "0 0.1 0.2 0.3 0.4 0.5");
    check_labels((SpnScale){.min = -1, .max = 1, .end = 250}, false, "−1.0 −0.5 0 0.5 1.0");
    check_labels((SpnScale){.min = 0.5, .max = 3.5, .end = 900}, true, "1 2 3");
    check_labels((SpnScale){.min = 3.5, .max = 3.500002, .end = 200}, false,
                 "3.500000 3.500001 3.500002");
    check_labels((SpnScale){.min = 0, .max = 2e-7, .end = 150}, false,
                 "0 1×10<sup>−7</sup> 2×10<sup>−7</sup>");
}

static void test_logarithmic(void)
{
    check_labels((SpnScale){.min = 1, .max = 100, .end = 400, .log = true}, false,
                 "1 2 5 10 20 50 100");
    check_labels((SpnScale){.min = 1e-20, .max = 1, .end = 150, .log = true}, false,
                 "10<sup>−20</sup> 10<sup>−10</sup> 10<sup>0</sup>");
    check_labels((SpnScale){.min = 2, .max = 5, .end = 170, .log = true}, false, "2 3 4 5");
}

static double value_read_from(const char *label)
{
    g_autoptr(GString) text = g_string_new(label);
    g_string_replace(text, "−", "-", 0);
    g_string_replace(text, "×10<sup>", "e", 0);
    g_string_replace(text, "10<sup>", "1e", 0);
    return g_ascii_strtod(text->str, NULL);
}

static SpnScale random_scale(GRand *random)
{
    SpnScale scale = {.end = g_rand_double_range(random, 40, 1900), .log = g_rand_boolean(random)};
    double size = pow(10, g_rand_double_range(random, -30, 30));
    double span = pow(10, g_rand_double_range(random, -11, scale.log ? 40 : 3));
    scale.min = scale.log || g_rand_boolean(random) ? size : -size;
    scale.max = scale.min + size * span;
    return scale;
}

static void test_any_range(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    for (int trial = 0; trial < 3000; trial++) {
        SpnScale scale = random_scale(random);
        SpnTicks ticks;
        spn_ticks_choose(&ticks, &scale, false, &room);
        if (scale.end > 600 && ticks.major_count < 2)
            g_error("no scale to read from %.17g to %.17g, log %d", scale.min, scale.max,
                    scale.log);
        double free_from = -INFINITY;
        for (int i = 0; i < ticks.major_count; i++) {
            const SpnTick *tick = &ticks.major[i];
            double position = spn_scale_to_position(&scale, tick->value);
            double read = spn_scale_to_position(&scale, value_read_from(tick->label));
            g_assert_cmpfloat(fabs(position - scale.end / 2), <=, scale.end / 2 + 0.5);
            g_assert_cmpfloat_with_epsilon(read, position, 0.5);
            g_assert_null(strchr(tick->label, '-'));
            g_assert_cmpfloat(position - measure(tick->label, NULL) / 2, >, free_from);
            free_from = position + measure(tick->label, NULL) / 2;
        }
    }
}

static void test_scale_inverts(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(12);
    for (int trial = 0; trial < 3000; trial++) {
        SpnScale scale = random_scale(random);
        double position = g_rand_double_range(random, 0, scale.end);
        g_assert_cmpfloat_with_epsilon(
            spn_scale_to_position(&scale, spn_scale_to_value(&scale, position)), position, 0.5);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ticks/linear", test_linear);
    g_test_add_func("/ticks/logarithmic", test_logarithmic);
    g_test_add_func("/ticks/true-and-apart-at-any-range", test_any_range);
    g_test_add_func("/ticks/scale-inverts", test_scale_inverts);
    return g_test_run();
}
