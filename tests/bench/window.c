/* How the real window responds: frame time, time to the first point, stalls and idling. */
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

/* The main thread's CPU time, from the lab's signal "moved" until every plot is painted. */
typedef struct {
    GtkWidget *areas[8];
    double start, seconds[FRAMES];
    int count;
} Frames;

static gboolean begin_frame(G_GNUC_UNUSED GSignalInvocationHint *hint, G_GNUC_UNUSED guint count,
                            G_GNUC_UNUSED const GValue *values, void *frames)
{
    ((Frames *)frames)->start = bench_seconds_on(CLOCK_THREAD_CPUTIME_ID);
    return true;
}

static void end_frame(Frames *frames)
{
    for (GtkWidget **area = frames->areas; *area; area++) {
        g_autoptr(GtkSnapshot) snapshot = gtk_snapshot_new();
        GTK_WIDGET_GET_CLASS(*area)->snapshot(*area, snapshot);
    }
    if (frames->count < FRAMES)
        frames->seconds[frames->count++] =
            bench_seconds_on(CLOCK_THREAD_CPUTIME_ID) - frames->start;
}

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
    Frames frames = {0};
    for (int i = 0; i < 7; i++)
        frames.areas[i] = gui_search(gui.window, NULL, SPN_TYPE_PLOT_AREA, i);
    const guint moved = g_signal_lookup("moved", SPN_TYPE_LAB);
    const gulong hook = g_signal_add_emission_hook(moved, 0, begin_frame, &frames, NULL);
    g_signal_connect_data(gui.lab, "moved", G_CALLBACK(end_frame), &frames, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);

    while (frames.count < FRAMES) {
        spn_lab_set_cursor(gui.lab, (SpnCursor){0.5 + 8.0 * frames.count / FRAMES, SPN_UP, 0});
        gui_spin(5);
    }
    g_autofree char *sliding = g_strconcat("the cursor moves, ", what, NULL),
                    *playing = g_strconcat("a point is added, ", what, NULL);
    print_row(sliding, frames.seconds, FRAMES);

    spn_lab_set_pace(gui.lab, SPN_PACE_FAST);
    for (frames.count = 0; frames.count < FRAMES; gui_spin(5))
        if (!spn_lab_progress(gui.lab).playing)
            spn_lab_replay(gui.lab);
    print_row(playing, frames.seconds, FRAMES);

    g_signal_remove_emission_hook(moved, hook);
    g_signal_handlers_disconnect_by_data(gui.lab, &frames);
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

static void time_idling(Gui *gui)
{
    gui_finish(gui);
    gui_spin(2000);
    double seconds = -bench_seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    gui_spin(1000);
    seconds += bench_seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    print_row("processor time in an idle second", &seconds, 1);
}

static void time_machines(void)
{
    Gui gui = {0};
    gui_open(&gui, "");
    for (int machine = 5; machine >= 0; machine--) {
        const char *architecture = spn_architectures[machine / 2].choice.name,
                   *weights = spn_weight_types[machine % 2].name;
        spn_lab_set(gui.lab, "architecture", architecture);
        spn_lab_set(gui.lab, "weights", weights);
        g_autofree char *what = g_strdup_printf("first new point, %s %s", architecture, weights);
        time_first_point(&gui, what);
    }
    time_idling(&gui);
    gui_close(&gui);
}

/* The time from one move of a slider until the main loop is free for the next. */
static void time_drag(void)
{
    Gui gui = {0};
    gui_open(&gui, "--architecture full --weights spherical -K 31 -N 1001");
    double seconds[MOVES];
    for (int move = 0; move < MOVES; move++) {
        const double start = bench_wall_seconds();
        gui_slide(&gui, "inputs", move % 8 < 4 ? -1 : 1);
        gui_spin(0);
        seconds[move] = bench_wall_seconds() - start;
        gui_spin(8);
    }
    print_row("a move of N, spherical fully connected, K = 31", seconds, MOVES);
    gui_close(&gui);
}

static void time_preview(void)
{
    Gui gui = {0};
    double seconds = -bench_wall_seconds();
    gui_open(&gui, "-N 4005");
    GUI_WAIT(spn_lab_context(gui.lab).previous &&
             spn_results_progress(spn_lab_context(gui.lab).previous->results) == 1);
    seconds += bench_wall_seconds();
    print_row("from the start to a preview, N = 4005", &seconds, 1);
    gui_close(&gui);
}

static void time_all_frames(void)
{
    time_frames("", 0, "first scene");
    time_frames("--sweeps 20 -N 135 --runs 300", 0, "300 runs");
    time_frames("--sweeps 200 -N 135", 7, "8 curves of 10 runs");
}

/* An argument chooses one part. */
int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*time)(void);
    } parts[] = {{"frames", time_all_frames},
                 {"machines", time_machines},
                 {"preview", time_preview},
                 {"drag", time_drag}};
    setvbuf(stdout, NULL, _IOLBF, 0);
    gui_start();
    bench_table("The window", "what | median, ms | 99 in 100, ms | worst, ms");
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (argc < 2 || g_str_equal(argv[1], parts[i].name))
            parts[i].time();
    return 0;
}
