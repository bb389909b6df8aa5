/* The parts of the laboratory that need no window. */
#include "core/experiment/rules.h"
#include "core/learners/table.h"
#include "ui/lab/lab.h"
#include "ui/widgets/stops.h"

#include <math.h>

static double any_stop(GRand *random, GArray *stops)
{
    for (guint i = 1; i < stops->len; i++)
        g_assert_cmpfloat(g_array_index(stops, double, i), >, g_array_index(stops, double, i - 1));
    const double value = g_array_index(stops, double, g_rand_int_range(random, 0, (int)stops->len));
    g_assert_cmpfloat(spn_stops_nearest(stops, value, NULL), ==, value);
    g_array_unref(stops);
    return value;
}

static const void *any_row(GRand *random, const void *const *table)
{
    int count = 0;
    while (table[count])
        count++;
    return table[g_rand_int_range(random, 0, count)];
}

/* No position of the sliders and selectors is refused, and snapping twice changes nothing more. */
static void test_every_position_is_valid(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    SpnExperiment wish = spn_experiment_default();
    for (int i = 0; i < 3000; i++) {
        SpnMachine *machine = &wish.machine;
        machine->architecture = g_rand_int_range(random, 0, 3);
        machine->weights = g_rand_int_range(random, 0, 2);
        const double units = any_stop(random, spn_stops_hidden_units(machine));
        machine->hidden_units = isinf(units) ? SPN_K_INFINITE : (int)units;
        machine->inputs = (int)any_stop(random, spn_stops_inputs(machine)) + i % 3;
        wish.temperature = spn_range_at(any_stop(random, spn_stops_temperature()));
        wish.theory = any_row(random, spn_theories);
        wish.learner = any_row(random, spn_learners);

        g_autoptr(GError) error = NULL;
        const SpnExperiment snapped = spn_experiment_repair(&wish),
                            again = spn_experiment_repair(&snapped);
        spn_experiment_validate(&snapped, &error);
        g_assert_no_error(error);
        g_assert_true(spn_experiment_same(&snapped, &again, SPN_EVERYTHING));
        if (snapped.runs > 0 && machine->weights == SPN_BINARY)
            g_assert_cmpint(spn_machine_fan_in(&snapped.machine) % 2, ==, 1);
    }
}

static void test_snaps_to_nearest(void)
{
    SpnMachine machine = {SPN_TREE, SPN_BINARY, 9, 0};
    g_assert_cmpint(spn_machine_nearest_inputs(&machine, 75), ==, 81);
    g_assert_cmpint(spn_machine_nearest_inputs(&machine, 1), ==, 9);
    g_assert_cmpint(spn_machine_nearest_inputs(&machine, SPN_MAX_N), ==, 999999);
    machine.weights = SPN_SPHERICAL;
    g_assert_cmpint(spn_machine_nearest_inputs(&machine, 75), ==, 72);
}

static void test_overwritten_curve_is_unsaved(void)
{
    SpnExperiment experiment = spn_experiment_default();
    experiment.runs = 0;
    SpnSession *session = spn_session_new();
    g_ptr_array_add(session->curves, spn_curve_new(&experiment));
    g_autoptr(SpnLab) lab = spn_lab_new(1, session, NULL, NULL);
    spn_lab_keep_curve(lab);
    spn_lab_mark_saved(lab, "a.json", spn_lab_desk(lab)->revision);
    g_assert_false(spn_lab_desk(lab)->unsaved);
    spn_lab_remove_curve(lab, 0);
    spn_lab_mark_saved(lab, "a.json", spn_lab_desk(lab)->revision);
    spn_lab_undo(lab);
    g_assert_true(spn_lab_desk(lab)->unsaved);
    while (spn_lab_progress(lab).busy)
        g_main_context_iteration(NULL, true);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lab/every-position-is-valid", test_every_position_is_valid);
    g_test_add_func("/lab/snaps-to-nearest", test_snaps_to_nearest);
    g_test_add_func("/lab/overwritten-curve-is-unsaved", test_overwritten_curve_is_unsaved);
    return g_test_run();
}
