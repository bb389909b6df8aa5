/* The window draws and exports while worker threads publish results, so a run can finish between
 * any two looks at it. */
#include "core/io/csv/csv.h"
#include "tests/core/experiment/solved.h"
#include "tests/ui/views/scene.h"

/* Far from every state of the theory, so that its verdict does not depend on the other runs. */
static SpnMeasurement slow_and_astray(const SpnExperiment *experiment, int run, int step)
{
    g_usleep(20);
    SpnMeasurement measurement = scene_loop(experiment, run, step);
    measurement.eps_t = 0.45;
    return measurement;
}

static gpointer publish(gpointer curve)
{
    scene_fill(curve, G_MAXINT, slow_and_astray);
    return NULL;
}

static bool is_arriving(const SpnSession *session)
{
    return spn_results_progress(spn_session_current(session)->results) < 1;
}

static void test_views(void)
{
    for (SpnView view = 0; view < SPN_VIEW_COUNT; view++) {
        g_autoptr(SpnSession) session = scene_new("alpha=3:5:2 runs=300");
        solutions_for(session); /* so that the theory is there before the runs */
        GThread *writer = g_thread_new("writer", publish, spn_session_current(session));
        while (is_arriving(session))
            spn_figure_free(scene_view(session, view));
        g_thread_join(writer);

        g_autoptr(SpnSession) calm = scene_new("alpha=3:5:2 runs=300");
        publish(spn_session_current(calm));
        g_autoptr(SpnFigure) expected = scene_view(calm, view), last = scene_view(session, view);
        g_autofree char *expected_legend = scene_legend(expected), *legend = scene_legend(last);
        g_assert_cmpstr(legend, ==, expected_legend);
        g_assert_cmpuint(last->marks->len, ==, expected->marks->len);
    }
}

static void test_rows_of_runs_are_final(void)
{
    g_autoptr(SpnSession) session = scene_new("alpha=3:5:2 runs=600");
    SpnSolutionCache *solutions = solutions_for(session);
    g_autoptr(GHashTable) rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GThread *writer = g_thread_new("writer", publish, spn_session_current(session));
    for (bool arriving = true; arriving;) {
        arriving = is_arriving(session);
        g_autofree char *table = spn_session_to_csv(session, solutions, SPN_TABLE_RUNS);
        g_autofree char **lines = g_strsplit(g_strchomp(table), "\n", -1);
        for (char **line = lines; *line; line++)
            g_hash_table_add(rows, *line);
    }
    g_thread_join(writer);
    g_assert_cmpuint(g_hash_table_size(rows), ==,
                     1 + 600 * spn_schedule_length(&spn_session_current(session)->experiment));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/arriving-results/views", test_views);
    g_test_add_func("/arriving-results/rows", test_rows_of_runs_are_final);
    return g_test_run();
}
