/* How the real window answers the hand: frame time, time to the first point, stalls and idling. */
#include "tests/bench/bench.h"
#include "tests/gui/driver.h"

#include <gsl/gsl_statistics_double.h>
#include <stdio.h>
#include <sys/resource.h>

enum { TRIALS = 21 };

static void print_row(const char *what, double *seconds, int count, const char *goal)
{
    const double worst = gsl_stats_max(seconds, 1, count);
    printf("| %s | %.1f | %.1f | %s |\n", what, 1e3 * gsl_stats_median(seconds, 1, count),
           1e3 * worst, goal);
}

/* All five figures built and painted, as after a move of the cursor. */
static void time_frames(Gui *gui, const char *what)
{
    enum { AREAS = 5 };
    GtkWidget *areas[AREAS];
    for (int i = 0; i < AREAS; i++)
        areas[i] = gui_search(gui->window, NULL, SPN_TYPE_PLOT_AREA, i);

    double seconds[TRIALS];
    for (int trial = 0; trial < TRIALS; trial++) {
        SpnCursor cursor = {0.5 + 0.4 * trial, SPN_UP, 0};
        const double start = bench_wall_seconds();
        spn_lab_set_cursor(gui->lab, cursor);
        for (int i = 0; i < AREAS; i++) {
            g_autoptr(GtkSnapshot) snapshot = gtk_snapshot_new();
            GTK_WIDGET_GET_CLASS(areas[i])->snapshot(areas[i], snapshot);
        }
        seconds[trial] = bench_wall_seconds() - start;
        gui_spin(30);
    }
    print_row(what, seconds, TRIALS, "under 8");
}

static void time_first_point(Gui *gui)
{
    double seconds[TRIALS];
    for (int trial = 0; trial < TRIALS; trial++) {
        const double start = bench_wall_seconds();
        gui_slide(gui, "temperature", trial % 2 ? -1 : 1);
        while (spn_lab_progress(gui->lab).revealed == 0)
            g_main_context_iteration(NULL, true);
        GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(gui->window));
        for (const gint64 frame = gdk_frame_clock_get_frame_counter(clock);
             gdk_frame_clock_get_frame_counter(clock) == frame;)
            g_main_context_iteration(NULL, true);
        seconds[trial] = bench_wall_seconds() - start;
        gui_spin(200);
    }
    print_row("slider move to the first new point on screen", seconds, TRIALS, "under 100");
}

static double process_seconds(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
           1e-6 * (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

static void time_idling(Gui *gui)
{
    double seconds[3];
    gui_finish(gui);
    gui_spin(2000);
    for (size_t trial = 0; trial < G_N_ELEMENTS(seconds); trial++) {
        const double start = process_seconds();
        gui_spin(1000);
        seconds[trial] = process_seconds() - start;
    }
    print_row("processor time in an idle second", seconds, G_N_ELEMENTS(seconds), "0");
}

/* The time from one move of a slider until the main loop is free for the next. */
static void time_drag(Gui *gui, const char *slider, const char *what)
{
    enum { MOVES = 120 };
    double seconds[MOVES];
    for (int move = 0; move < MOVES; move++) {
        const double start = bench_wall_seconds();
        gui_slide(gui, slider, move % 8 < 4 ? -1 : 1);
        gui_spin(0);
        seconds[move] = bench_wall_seconds() - start;
        gui_spin(16);
    }
    print_row(what, seconds, MOVES, "no stall");
}

static void time_session(const char *arguments, int kept_curves, const char *what)
{
    Gui gui = {0};
    gui_open(&gui, arguments);
    for (int i = 0; i < kept_curves; i++) {
        gui_action(&gui, "keep");
        gui_slide(&gui, "temperature", 2);
    }
    gui_finish(&gui);
    time_frames(&gui, what);
    gui_close(&gui);
}

static void time_heavy_sessions(void)
{
    time_session("--sweeps 20 -N 135 --runs 300", 0, "a frame with 300 runs, 1280 × 800");
    time_session("--sweeps 200 -N 135", 7, "a frame with 8 curves of 10 runs");
    time_session("--preset parity-histogram --sweeps 50", 0, "a frame of parity-histogram");
}

int main(void)
{
    gui_start();
    bench_table("The window", "what | median, ms | worst, ms | goal");
    Gui gui = {0};
    gui_open(&gui, "");
    time_first_point(&gui);
    time_idling(&gui);
    time_frames(&gui, "a frame of all views, 1280 × 800");
    gtk_window_set_default_size(GTK_WINDOW(gui.window), 1920, 1080);
    gui_spin(500);
    time_frames(&gui, "a frame of all views, 1920 × 1080");
    gui_close(&gui);

    time_heavy_sessions();

    gui_open(&gui, "--architecture full --weights spherical -K 31 -N 1001");
    time_drag(&gui, "temperature", "a drag of T, spherical fully connected, K = 31, N = 1001");
    time_drag(&gui, "inputs", "a drag of N, likewise");
    gui_close(&gui);
    return 0;
}
