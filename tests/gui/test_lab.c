/* The parts of the lab that need no window. */
#include "core/experiment/rules.h"
#include "core/learners/table.h"
#include "core/protocols/transition/plan.h"
#include "core/session/jobs.h"
#include "ui/document/recovery_folder.h"
#include "ui/lab/lab.h"
#include "ui/views/marks/colours.h"
#include "ui/widgets/controls/stops.h"

#include <math.h>
#include <stdio.h>
#include <sys/file.h>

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
    SpnExperiment requested = spn_experiment_default();
    for (int i = 0; i < 3000; i++) {
        SpnMachine *machine = &requested.machine;
        machine->architecture = g_rand_int_range(random, 0, 3);
        machine->weights = g_rand_int_range(random, 0, 2);
        const double units = any_stop(random, spn_stops_hidden_units(machine));
        machine->hidden_units = isinf(units) ? SPN_K_INFINITE : (int)units;
        machine->inputs = (int)any_stop(random, spn_stops_inputs(machine)) + i % 3;
        requested.temperature = spn_range_at(any_stop(random, spn_stops_temperature()));
        requested.theory = any_row(random, spn_theories);
        requested.learner = any_row(random, spn_learners);

        g_autoptr(GError) error = NULL;
        const SpnExperiment snapped = spn_experiment_repair(&requested),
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

static SpnSession *session_of(const SpnExperiment *experiment)
{
    SpnSession *session = spn_session_new();
    g_ptr_array_add(session->curves, spn_curve_new(experiment));
    return session;
}

static SpnSession *theory_session(void)
{
    SpnExperiment experiment = spn_experiment_default();
    experiment.runs = 0;
    return session_of(&experiment);
}

static void finish(SpnLab *lab)
{
    while (spn_lab_progress(lab).busy)
        g_main_context_iteration(NULL, true);
}

static void test_preview(void)
{
    SpnExperiment slow = spn_experiment_default();
    slow.machine.inputs = spn_machine_nearest_inputs(&slow.machine, 2000);
    slow.sweeps = 100000;
    g_autoptr(SpnLab) lab = spn_lab_new(1, session_of(&slow), NULL, NULL);
    const SpnViewContext context = spn_lab_context(lab);
    g_assert_true(context.previous_is_preview);
    const SpnExperiment *preview = &context.previous->experiment;
    g_assert_true(spn_experiment_same(preview, &slow, SPN_PHYSICS | SPN_SIZE));
    g_assert_true(preview->runs == 1 && preview->sweeps < slow.sweeps / 20);
    while (spn_results_front(context.previous->results) == 0)
        g_main_context_iteration(NULL, true);
    g_assert_cmpint(spn_results_begun(spn_lab_curve(lab).results), ==, 0);

    spn_lab_set(lab, "sweeps", "20");
    spn_lab_set(lab, "inputs", "45");
    g_assert_false(spn_lab_context(lab).previous_is_preview);
    spn_lab_set_pace(lab, SPN_PACE_INSTANT);
    finish(lab);
}

/* At this size the measured alpha_c is far enough from the theory's for a recentring. */
static void test_transition_is_that_of_the_command_line(void)
{
    SpnExperiment planned = spn_experiment_default();
    planned.machine.hidden_units = 1;
    planned.runs = 0;
    g_autoptr(SpnLab) lab = spn_lab_new(2, session_of(&planned), NULL, NULL);
    spn_lab_set_pace(lab, SPN_PACE_INSTANT);
    spn_lab_set_vary(lab, &spn_vary_choices[SPN_VARY_TRANSITION]);
    spn_lab_set(lab, "inputs", "17");
    planned = *spn_lab_experiment(lab);
    g_assert_true(spn_experiment_plan_measurement(&planned, false, 0, NULL));
    g_autoptr(SpnSession) session = session_of(&planned);
    g_autoptr(SpnJobs) jobs = spn_jobs_new(2, false);
    int recentrings = 0;
    do {
        spn_jobs_serve(jobs, session, 1);
        g_assert_true(spn_jobs_wait(jobs, 300));
    } while (recentrings < SPN_MAX_RECENTRINGS && spn_measurement_recentre(session) &&
             ++recentrings);
    g_assert_cmpint(recentrings, >, 0);

    finish(lab);
    g_assert_cmpuint(spn_lab_state(lab)->session->curves->len, ==, 3);
    g_assert_true(spn_experiment_same(spn_lab_experiment(lab),
                                      &spn_session_current(session)->experiment, SPN_SIMULATION));
    g_assert_cmpfloat(spn_results_progress(spn_lab_curve(lab).results), ==, 1);
}

static void test_overwritten_curve_is_unsaved(void)
{
    g_autoptr(SpnLab) lab = spn_lab_new(1, theory_session(), NULL, NULL);
    spn_lab_keep_curve(lab);
    spn_lab_mark_saved(lab, "a.json", spn_lab_state(lab)->revision);
    g_assert_false(spn_lab_state(lab)->unsaved);
    spn_lab_remove_curve(lab, 0);
    spn_lab_mark_saved(lab, "a.json", spn_lab_state(lab)->revision);
    spn_lab_undo(lab);
    g_assert_true(spn_lab_state(lab)->unsaved);
    finish(lab);
}

static void test_colours_return_with_a_removed_curve(void)
{
    g_autoptr(SpnLab) lab = spn_lab_new(1, theory_session(), NULL, NULL);
    SpnInk inks[3];
    for (int i = 0; i < 3; i++) {
        spn_lab_keep_curve(lab);
        inks[i] = spn_view_curve_ink(spn_lab_state(lab)->session, i);
        spn_lab_set_number(lab, "temperature", 7 + i);
    }
    spn_lab_remove_curve(lab, 0);
    g_assert_cmphex(spn_view_curve_ink(spn_lab_state(lab)->session, 0), ==, inks[1]);
    spn_lab_undo(lab);
    for (int i = 0; i < 3; i++)
        g_assert_cmphex(spn_view_curve_ink(spn_lab_state(lab)->session, i), ==, inks[i]);
    finish(lab);
}

static void keep_and_put_away(SpnLab *lab, const char *label)
{
    spn_lab_keep_curve(lab);
    spn_lab_rename_curve(lab, 0, label);
    spn_lab_open(lab, theory_session(), NULL, NULL);
}

static const char *first_label(SpnLab *lab)
{
    return *spn_state_listed(spn_lab_state(lab), 0).label;
}

static guint count_unsaved(SpnLab *lab)
{
    g_autoptr(GPtrArray) states = spn_lab_unsaved_states(lab);
    return states->len;
}

static void test_put_away_curves_stay(void)
{
    g_autoptr(SpnLab) lab = spn_lab_new(1, theory_session(), NULL, NULL);
    keep_and_put_away(lab, "first");
    spn_lab_undo(lab);
    g_assert_false(spn_lab_can_bring_back(lab));
    spn_lab_redo(lab);
    keep_and_put_away(lab, "second");
    for (int i = 0; i < 60; i++)
        spn_lab_open(lab, theory_session(), NULL, NULL);
    g_assert_cmpuint(count_unsaved(lab), ==, 2);

    spn_lab_bring_back(lab);
    g_assert_cmpstr(first_label(lab), ==, "second");
    spn_lab_bring_back(lab);
    g_assert_cmpstr(first_label(lab), ==, "first");
    spn_lab_rename_curve(lab, 0, "edited");
    spn_lab_mark_saved(lab, "a.json", spn_lab_state(lab)->revision);
    g_assert_cmpuint(count_unsaved(lab), ==, 1);
    spn_lab_bring_back(lab);
    g_assert_cmpstr(first_label(lab), ==, "second");
    finish(lab);
}

static void test_recovery_folder(void)
{
    g_autofree char *parent = g_dir_make_tmp(NULL, NULL);
    g_autoptr(SpnSession) session = theory_session();
    g_autoptr(GArray) copies = g_array_new(FALSE, FALSE, sizeof(SpnRecoveryCopy));
    g_array_append_vals(copies, (SpnRecoveryCopy[]){{session, NULL, 9}, {session, NULL, 10}}, 2);
    SpnRecoveryFolder *running = spn_recovery_folder_new(parent);
    g_assert_true(spn_recovery_folder_write(running, copies, NULL));
    g_assert_null(spn_recovery_folder_find_lost(parent));

    g_autoptr(GPtrArray) paths = spn_recovery_folder_list(running);
    g_autofree char *own = g_path_get_dirname(paths->pdata[0]),
                    *lock = g_build_filename(own, "lock", NULL);
    FILE *file = fopen(lock, "r+e");
    g_assert_cmpint(flock(fileno(file), LOCK_EX | LOCK_NB), ==, -1);
    fclose(file);

    spn_recovery_folder_free(running);
    SpnRecoveryFolder *lost = spn_recovery_folder_find_lost(parent);
    g_autoptr(GPtrArray) found = spn_recovery_folder_list(lost);
    g_assert_cmpuint(found->len, ==, 2);
    g_assert_true(g_str_has_suffix(found->pdata[1], "10.json"));
    spn_recovery_folder_erase(lost);
    spn_recovery_folder_free(lost);
    g_assert_cmpint(remove(parent), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lab/every-position-is-valid", test_every_position_is_valid);
    g_test_add_func("/lab/snaps-to-nearest", test_snaps_to_nearest);
    g_test_add_func("/lab/overwritten-curve-is-unsaved", test_overwritten_curve_is_unsaved);
    g_test_add_func("/lab/put-away-curves-stay", test_put_away_curves_stay);
    g_test_add_func("/lab/preview", test_preview);
    g_test_add_func("/lab/transition-is-that-of-the-command-line",
                    test_transition_is_that_of_the_command_line);
    g_test_add_func("/lab/recovery-folder", test_recovery_folder);
    g_test_add_func("/lab/colours-return", test_colours_return_with_a_removed_curve);
    return g_test_run();
}
