#include "core/base/system.h"

#include <glib.h>
#include <math.h>

/* The folder `groups` is laid out as Slurm and systemd lay out /sys/fs/cgroup. */
static double limit(const char *membership)
{
    const char *mount = g_test_get_filename(G_TEST_DIST, "core/base/groups", NULL);
    return spn_memory_group_limit(membership, mount);
}

static void test_limits(void)
{
    g_assert_cmpfloat(limit("0::/job/step\n"), ==, 2e9);
    g_assert_cmpfloat(limit("0::/job/step/task\n"), ==, 2e9);
    g_assert_cmpfloat(limit("5:cpu,cpuacct:/\n4:memory:/job\n0::/\n"), ==, 5e8);
    g_assert_true(isinf(limit("0::/\n")) && isinf(limit("0::/other\n")) && isinf(limit("")));
    g_assert_true(isfinite(spn_system_memory()) && spn_system_memory() > 0);
}

static void test_quotas(void)
{
    const char *mount = g_test_get_filename(G_TEST_DIST, "core/base/groups", NULL);
    g_assert_cmpfloat(spn_processor_group_limit("0::/job/step\n", mount), ==, 2.5);
    g_assert_cmpfloat(spn_processor_group_limit("5:cpu,cpuacct:/job\n0::/\n", mount), ==, 0.5);
    g_assert_true(isinf(spn_processor_group_limit("5:cpu,cpuacct:/\n3:cpuset:/job\n", mount)));
    g_assert_cmpint(spn_system_processors(), >=, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/memory/the-least-limit-above-a-group-counts", test_limits);
    g_test_add_func("/processors/the-least-quota-above-a-group-counts", test_quotas);
    return g_test_run();
}
