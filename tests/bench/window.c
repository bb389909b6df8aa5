/* How the real window answers the hand: frame time, time to the first point, stalls and idling. */
#include "tests/bench/bench.h"
#include "tests/gui/driver.h"

#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics.h>
#include <stdio.h>

enum { TRIALS = 11, FRAMES = 200, MOVES = 1000 };

static void print_row(const char *what, double *seconds, int count)
{
    gsl_sort(seconds, 1, count);
    printf("| %s | %.1f | %.1f | %.1f |\n", what, 1e3 * seconds[count / 2],
           1e3 * seconds[(count - 1) * 99 / 100], 1e3 * seconds[count - 1]);
}

/* All figures built and painted, as after a move of the cursor. */
static void time_frames(const char *arguments, int kept_curves, const char *what)
{
    Gui gui = {0};
    gui_open(&gui, arguments);
    gtk_window_set_default_size(GTK_WINDOW(gui.window), 1920, 1080);
    for (int i = 0; i < kept_curves; i++) {
        gui_action(&gui, "keep");
        gui_slide(&gui, "temperature", 2);
    }
    gui_finish(&gui);
    gui_spin(500);
    GtkWidget *areas[8] = {0};
    for (int i = 0; i < 7; i++)
        areas[i] = gui_search(gui.window, NULL, SPN_TYPE_PLOT_AREA, i);
    double seconds[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        const double start = bench_wall_seconds();
        spn_lab_set_cursor(gui.lab, (SpnCursor){0.5 + 0.04 * frame, SPN_UP, 0});
        for (GtkWidget **area = areas; *area; area++) {
            g_autoptr(GtkSnapshot) snapshot = gtk_snapshot_new();
            GTK_WIDGET_GET_CLASS(*area)->snapshot(*area, snapshot);
        }
        seconds[frame] = bench_wall_seconds() - start;
        gui_spin(5);
    }
    print_row(what, seconds, FRAMES);
    gtk_window_set_default_size(GTK_WINDOW(gui.window), 1280, 800);
    gui_close(&gui);
}

static void time_first_point(Gui *gui, const char *what)
{
    double seconds[TRIALS];
    gui_spin(500);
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
    print_row(what, seconds, TRIALS);
}

static void time_homes(Gui *gui)
{
    for (int machine = 5; machine >= 0; machine--) {
        const char *architecture = spn_architectures[machine / 2].name,
                   *weights = spn_weight_types[machine % 2].name;
        spn_lab_set(gui->lab, "architecture", architecture);
        spn_lab_set(gui->lab, "weights", weights);
        g_autofree char *what = g_strdup_printf("first new point, %s %s", architecture, weights);
        time_first_point(gui, what);
    }
}

static void time_idling(Gui *gui)
{
    gui_finish(gui);
    gui_spin(2000);
    double seconds = -bench_seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    gui_spin(1000);
    seconds += bench_seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    print_row("processor time in an idle second", &seconds, 1);
}

/* The time from one move of a slider until the main loop is free for the next. */
static void time_drag(Gui *gui, const char *slider, const char *what)
{
    double seconds[MOVES];
    for (int move = 0; move < MOVES; move++) {
        const double start = bench_wall_seconds();
        gui_slide(gui, slider, move % 8 < 4 ? -1 : 1);
        gui_spin(0);
        seconds[move] = bench_wall_seconds() - start;
        gui_spin(8);
    }
    print_row(what, seconds, MOVES);
}

static void time_rough_loop(void)
{
    Gui gui = {0};
    double seconds = -bench_wall_seconds();
    gui_open(&gui, "-N 4005");
    GUI_WAIT(spn_lab_context(gui.lab).ghost &&
             spn_results_progress(spn_lab_context(gui.lab).ghost->results) == 1);
    seconds += bench_wall_seconds();
    print_row("from the start to a rough loop, N = 4005", &seconds, 1);
    gui_close(&gui);
}

int main(void)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    gui_start();
    bench_table("The window", "what | median, ms | 99 in 100, ms | worst, ms");
    time_frames("", 0, "a frame of the first scene");
    time_frames("--sweeps 20 -N 135 --runs 300", 0, "a frame with 300 runs");
    time_frames("--sweeps 200 -N 135", 7, "a frame with 8 curves of 10 runs");
    Gui gui = {0};
    gui_open(&gui, "");
    time_homes(&gui);
    time_idling(&gui);
    gui_close(&gui);
    time_rough_loop();
    gui_open(&gui, "--architecture full --weights spherical -K 31 -N 1001");
    time_drag(&gui, "inputs", "a move of N, spherical fully connected, K = 31");
    gui_close(&gui);
    return 0;
}
