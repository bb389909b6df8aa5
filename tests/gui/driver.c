#include "tests/gui/driver.h"

#include <gdk/x11/gdkx.h>
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

typedef struct {
    const char *arguments;
    void (*test)(Gui *gui);
} Case;

void gui_start(void)
{
    gtk_init();
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", false, "gtk-cursor-blink",
                 false, "gtk-recent-files-enabled", false, NULL);
}

static void run_case(const void *data)
{
    const Case *test_case = data;
    Gui gui = {.folder = g_dir_make_tmp("spinodal-XXXXXX", NULL)};
    gui_open(&gui, test_case->arguments);
    test_case->test(&gui);
    gui_close(&gui);

    g_autoptr(GDir) folder = g_dir_open(gui.folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *path = gui_path(&gui, name);
        g_remove(path);
    }
    g_rmdir(gui.folder);
    g_free(gui.folder);
}

void gui_add(const char *path, const char *arguments, void (*test)(Gui *gui))
{
    const Case test_case = {arguments, test};
    g_test_add_data_func_full(path, g_memdup2(&test_case, sizeof test_case), run_case, g_free);
}

static void on_window_removed(Gui *gui)
{
    gui->window = NULL;
}

void gui_open(Gui *gui, const char *arguments)
{
    g_autofree char *line = g_strconcat("spinodal ", arguments, NULL);
    g_auto(GStrv) argv = NULL;
    g_autoptr(GError) error = NULL;
    g_shell_parse_argv(line, NULL, &argv, NULL);
    gui->launch = (SpnLaunch){0};
    spn_launch_parse(&gui->launch, argv, &error);
    g_assert_no_error(error);

    gui->application = spn_application_new(&gui->launch);
    /* On a session bus, the name of the last test's application may not be free yet. */
    static int opened;
    g_autofree char *id = g_strdup_printf("%s.Test%d", SPN_APP_ID, opened++);
    g_application_set_application_id(G_APPLICATION(gui->application), id);
    g_assert_true(g_application_register(G_APPLICATION(gui->application), NULL, NULL));
    g_application_activate(G_APPLICATION(gui->application));
    gui->window = gtk_application_get_windows(GTK_APPLICATION(gui->application))->data;
    gui->lab = NULL;
    g_set_weak_pointer(&gui->lab, spn_window_lab(gui->window));
    g_signal_connect_swapped(gui->application, "window-removed", G_CALLBACK(on_window_removed),
                             gui);
    GUI_WAIT(spn_plot_area_frame(gui_named(gui->window, "large"))->x.end > 0);
}

void gui_close(Gui *gui)
{
    if (gui->window)
        gtk_window_destroy(GTK_WINDOW(gui->window));
    GUI_WAIT(!gui->lab); /* nothing may keep the lab alive */
    gui_spin(50);
    g_signal_handlers_disconnect_by_data(gui->application, gui);
    g_clear_object(&gui->application);
    spn_launch_clear(&gui->launch);
}

static gboolean raise_flag(void *flag)
{
    *(bool *)flag = true;
    return G_SOURCE_REMOVE;
}

void gui_spin(int milliseconds)
{
    bool over = false;
    g_timeout_add(milliseconds, raise_flag, &over);
    while (!over)
        g_main_context_iteration(NULL, true);
}

static void wait_for_paint(GtkWidget *widget)
{
    GdkFrameClock *clock = gtk_widget_get_frame_clock(widget);
    const gint64 frame = gdk_frame_clock_get_frame_counter(clock);
    gtk_widget_queue_draw(widget);
    GUI_WAIT(gdk_frame_clock_get_frame_counter(clock) > frame);
}

void gui_finish(Gui *gui)
{
    gui_action(gui, "pace::instant");
    GUI_WAIT(!spn_lab_progress(gui->lab).busy);
    gui_action(gui, "pace::normal");
    GUI_WAIT(!spn_lab_progress(gui->lab).busy);
    wait_for_paint(GTK_WIDGET(gui->window));
}

static void *search(GtkWidget *widget, const char *name, GType type, int *skip)
{
    const bool matches = name ? g_str_equal(gtk_widget_get_name(widget), name)
                              : G_TYPE_CHECK_INSTANCE_TYPE(widget, type);
    if (matches && (*skip)-- == 0)
        return widget;
    /* The child of a folded expander is not in the widget tree. */
    if (GTK_IS_EXPANDER(widget))
        return search(gtk_expander_get_child(GTK_EXPANDER(widget)), name, type, skip);
    void *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = search(child, name, type, skip);
    return found;
}

void *gui_search(void *root, const char *name, GType type, int nth)
{
    return search(root, name, type, &nth);
}

void *gui_named(void *root, const char *name)
{
    void *widget = gui_search(root, name, 0, 0);
    if (!widget)
        g_error("no widget is named %s", name);
    return widget;
}

void *gui_part(void *root, const char *name, GType type)
{
    return gui_search(gui_named(root, name), NULL, type, 0);
}

GtkWindow *gui_dialog(GType type)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (const GList *item = windows; item; item = item->next)
        if (G_TYPE_CHECK_INSTANCE_TYPE(item->data, type) && !SPN_IS_WINDOW(item->data) &&
            gtk_widget_get_mapped(item->data))
            return item->data;
    return NULL;
}

void gui_unfold(void *root)
{
    GtkExpander *expander;
    for (int i = 0; (expander = gui_search(root, NULL, GTK_TYPE_EXPANDER, i)); i++)
        gtk_expander_set_expanded(expander, true);
}

void gui_action(Gui *gui, const char *detailed_name)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_assert_true(g_action_parse_detailed_name(detailed_name, &name, &target, NULL));
    g_assert_true(g_action_group_has_action(G_ACTION_GROUP(gui->window), name));
    g_action_group_activate_action(G_ACTION_GROUP(gui->window), name, target);
}

void gui_slide(Gui *gui, const char *slider, int stops)
{
    GtkRange *track = gui_part(gui->window, slider, GTK_TYPE_SCALE);
    gtk_range_set_value(track, gtk_range_get_value(track) + stops);
}

void gui_enter(void *root, const char *control, const char *text)
{
    GtkEditable *entry = gui_part(root, control, GTK_TYPE_ENTRY);
    GtkWidget *expander;
    for (int i = 0; (expander = gui_search(root, NULL, GTK_TYPE_EXPANDER, i)); i++)
        if (gui_search(expander, control, 0, 0))
            gtk_expander_set_expanded(GTK_EXPANDER(expander), true);
    gtk_editable_set_text(entry, text);
    g_signal_emit_by_name(entry, "activate");
}

const char *gui_text(Gui *gui, const char *label)
{
    return gtk_label_get_text(gui_named(gui->window, label));
}

static void G_GNUC_PRINTF(1, 2) xdotool(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *words = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *line = g_strconcat("xdotool ", words, NULL);
    g_auto(GStrv) argv = NULL;
    g_shell_parse_argv(line, NULL, &argv, NULL);
    g_autoptr(GSubprocess) process = g_subprocess_newv((const char *const *)argv, 0, NULL);
    GUI_WAIT(!g_subprocess_get_identifier(process));
    g_assert_true(g_subprocess_get_successful(process));

    /* The events have reached the server: fetch them, and let a frame deliver the motion. */
    gdk_display_sync(gdk_display_get_default());
    gui_spin(40);
    for (int i = 0; i < 100 && g_main_context_iteration(NULL, false); i++)
        continue;
}

static unsigned long x_window(GtkWidget *widget)
{
    return gdk_x11_surface_get_xid(gtk_native_get_surface(gtk_widget_get_native(widget)));
}

void gui_keys(void *window, const char *keys)
{
    wait_for_paint(window);
    xdotool("windowfocus --sync %lu key %s", x_window(window), keys);
}

void gui_point(void *widget, double x, double y, const char *then)
{
    wait_for_paint(widget);
    GtkNative *native = gtk_widget_get_native(widget);
    double left, top;
    gtk_native_get_surface_transform(native, &left, &top);
    graphene_point_t point;
    g_assert_true(gtk_widget_compute_point(widget, GTK_WIDGET(native),
                                           &GRAPHENE_POINT_INIT((float)x, (float)y), &point));
    xdotool("mousemove --window %lu %ld %ld %s", x_window(widget), lround(point.x + left),
            lround(point.y + top), then);
}

void gui_point_at_data(SpnPlotArea *area, double x, double y, const char *then)
{
    wait_for_paint(GTK_WIDGET(area));
    const SpnFrame *frame = spn_plot_area_frame(area);
    gui_point(area, spn_scale_to_position(&frame->x, x), spn_scale_to_position(&frame->y, y), then);
}

void gui_click(void *widget)
{
    wait_for_paint(widget);
    gui_point(widget, gtk_widget_get_width(widget) / 2.0, gtk_widget_get_height(widget) / 2.0,
              "click 1");
}

/* The chooser ignores Return until it has read its folder, so that key is repeated. */
void gui_choose_file(const char *path)
{
    GtkWindow *chooser = gui_await_dialog(GTK_TYPE_FILE_CHOOSER);
    gui_spin(300);
    if (gtk_file_chooser_get_action(GTK_FILE_CHOOSER(chooser)) == GTK_FILE_CHOOSER_ACTION_OPEN)
        gui_keys(chooser, "ctrl+l");
    GUI_WAIT(GTK_IS_EDITABLE(gtk_window_get_focus(chooser)));
    gtk_editable_set_text(GTK_EDITABLE(gtk_window_get_focus(chooser)), path);
    for (int tries = 0; gui_dialog(GTK_TYPE_FILE_CHOOSER); tries++) {
        g_assert_cmpint(tries, <, 20);
        gui_keys(chooser, "Return");
        for (int i = 0; i < 100 && gui_dialog(GTK_TYPE_FILE_CHOOSER); i++)
            gui_spin(10);
    }
}

void gui_drop_file(Gui *gui, const char *path)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(gui->window));
    g_auto(GValue) value = G_VALUE_INIT;
    g_value_take_object(g_value_init(&value, G_TYPE_FILE), g_file_new_for_path(path));
    gboolean taken = false;
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_DROP_TARGET(controller))
            g_signal_emit_by_name(controller, "drop", &value, 0.0, 0.0, &taken);
    }
    g_assert_true(taken);
}

const SpnCurve *gui_curve(Gui *gui)
{
    return spn_session_current(spn_lab_state(gui->lab)->session);
}

char *gui_path(Gui *gui, const char *name)
{
    return g_build_filename(gui->folder, name, NULL);
}

int gui_count_data(SpnPlotArea *area, const char *words)
{
    const GPtrArray *marks = spn_plot_area_figure(area)->marks;
    int count = 0;
    for (guint i = 0; i < marks->len; i++) {
        const SpnMark *mark = marks->pdata[i];
        if (mark->pen.fade < 1 && strstr(mark->text ? mark->text : "", words))
            count += (int)mark->data->len;
    }
    return count;
}

bool gui_legend_has(Gui *gui, const char *words)
{
    const GArray *legend = spn_plot_area_figure(gui_named(gui->window, "large"))->legend;
    for (guint i = 0; i < legend->len; i++)
        if (strstr(g_array_index(legend, SpnLegendEntry, i).text, words))
            return true;
    const GPtrArray *marks = spn_plot_area_figure(gui_named(gui->window, "large"))->marks;
    for (guint i = 0; i < marks->len; i++) {
        const SpnMark *note = marks->pdata[i];
        if (note->kind == SPN_MARK_LABEL && strstr(note->text, words))
            return true;
    }
    return false;
}

GtkWindow *gui_await_dialog(GType type)
{
    GUI_WAIT(gui_dialog(type));
    return gui_dialog(type);
}
