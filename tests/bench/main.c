/* Runs the sections that are named, or all of them. */
#include "tests/bench/sections.h"

#include <glib.h>
#include <stdio.h>

static const struct {
    const char *name;
    void (*run)(void);
} SECTIONS[] = {
    {"kernels", bench_kernels},       {"scale", bench_scale},
    {"stuck", bench_stuck},           {"thermalisation", bench_thermalisation},
    {"short-runs", bench_short_runs}, {"learners", bench_learners},
    {"cancel", bench_cancel},         {"threads", bench_threads},
    {"theory", bench_theory},         {"sliders", bench_sliders},
};

static gboolean is_section(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SECTIONS); i++)
        if (g_str_equal(name, SECTIONS[i].name))
            return TRUE;
    return FALSE;
}

int main(int argc, char **argv)
{
    for (int arg = 1; arg < argc; arg++) {
        if (is_section(argv[arg]))
            continue;
        fprintf(stderr, "There is no section '%s'. Choose from:", argv[arg]);
        for (size_t i = 0; i < G_N_ELEMENTS(SECTIONS); i++)
            fprintf(stderr, " %s", SECTIONS[i].name);
        fprintf(stderr, " window\n");
        return 2;
    }

    setvbuf(stdout, NULL, _IOLBF, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(SECTIONS); i++)
        if (argc == 1 || g_strv_contains((const char *const *)argv + 1, SECTIONS[i].name))
            SECTIONS[i].run();
    return 0;
}
