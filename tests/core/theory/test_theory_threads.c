/* Solutions are read and released by several threads, while their cache solves on. */
#include "tests/core/theory/support.h"

enum { READERS = 3 };

static gpointer read_and_release(gpointer data)
{
    g_autoptr(SpnSolution) solution = data;
    g_autoptr(GArray) landscape = spn_solution_landscape(solution, 10);
    double eps = only_state(solution, 10, SPN_STABLE).eps_g;
    g_assert_cmpuint(landscape->len, >, 0);
    return g_memdup2(&eps, sizeof eps);
}

static void test_shared_solution(void)
{
    for (SpnArchitecture architecture = SPN_TREE; architecture <= SPN_PARITY; architecture++) {
        SpnTheoryQuery query = {
            {.machine = {architecture, SPN_SPHERICAL, 3, 0}}, 0.5, .theory = &spn_best_theory};
        SpnSolution *solution = solve(&query);
        GThread *readers[READERS];
        for (int i = 0; i < READERS; i++)
            readers[i] =
                g_thread_new("reader", read_and_release, g_atomic_rc_box_acquire(solution));
        spn_solution_unref(solution);
        g_autofree double *expected = read_and_release(solve(&query));
        for (int i = 0; i < READERS; i++) {
            g_autofree double *eps = g_thread_join(readers[i]);
            g_assert_cmpfloat(*eps, ==, *expected);
        }
    }
}

int main(int argc, char **argv)
{
    theory_test_init(&argc, &argv);
    g_test_add_func("/theory/threads/shared-solution", test_shared_solution);
    return theory_test_run();
}
