/* Drives the real window: in process where a test reads state, through xdotool where it stands for
 * a person's hands. Any GTK warning fails the test. */
#pragma once

#include "app/application.h"
#include "tests/core/experiment/solved.h"
#include "ui/widgets/plot/plot_area.h"
#include "ui/widgets/window/window.h"

typedef struct {
    SpnLaunch launch;
    AdwApplication *application;
    SpnWindow *window; /* NULL once closed */
    SpnLab *lab;
    char *folder; /* for files; removed afterwards */
} Gui;

/* A loop that is computed in a moment. */
#define SMALL "-K 3 -N 63 -T 1 --alpha 0.5:6:12 --protocol loop --sweeps 400 --runs 4"

void gui_start(void);

/* The test gets a window opened with `arguments`. */
void gui_add(const char *path, const char *arguments, void (*test)(Gui *gui));

void gui_open(Gui *gui, const char *arguments);
void gui_close(Gui *gui);

/* Runs the main loop for a while. */
void gui_spin(int milliseconds);

#define GUI_WAIT(condition)                                                             \
    for (gint64 deadline = g_get_monotonic_time() + 60L * G_USEC_PER_SEC; !(condition); \
         gui_spin(2))                                                                   \
    g_assert_true(g_get_monotonic_time() < deadline || (condition))

/* Until all is computed, revealed and drawn. */
void gui_finish(Gui *gui);

/* The `nth` widget with this name, or of this type if the name is NULL; NULL if there is none. */
void *gui_search(void *root, const char *name, GType type, int nth);
void *gui_named(void *root, const char *name);
void *gui_part(void *root, const char *name, GType type);

/* The open window of this type, other than the main one; or NULL. */
GtkWindow *gui_dialog(GType type);

/* The same, once there is one. */
GtkWindow *gui_await_dialog(GType type);

/* Opens every folded section. */
void gui_unfold(void *root);

void gui_action(Gui *gui, const char *detailed_name);
void gui_slide(Gui *gui, const char *slider, int stops);
void gui_enter(void *root, const char *control, const char *text);
const char *gui_text(Gui *gui, const char *label);

/* Real input. Positions are in the widget's pixels; `keys` and `then` are xdotool's words. */
void gui_keys(void *window, const char *keys);
void gui_point(void *widget, double x, double y, const char *then);
void gui_point_at_data(SpnPlotArea *area, double x, double y, const char *then);
void gui_click(void *widget);
void gui_choose_file(const char *path);

void gui_drop_file(Gui *gui, const char *path);

const SpnCurve *gui_curve(Gui *gui);
char *gui_path(Gui *gui, const char *name);

/* The visible data of the marks of a plot whose name contains `words`. */
int gui_count_data(SpnPlotArea *area, const char *words);

/* Whether a line of the large view's legend, or a note on it, holds this markup. */
bool gui_legend_has(Gui *gui, const char *words);
