/* The window's actions. */
#include "core/io/presets.h"
#include "ui/widgets/controls/handles.h"
#include "ui/widgets/dialogs/dialogs.h"
#include "ui/widgets/dialogs/export_dialog.h"
#include "ui/widgets/dialogs/manual.h"
#include "ui/widgets/lesson/lesson_editor.h"
#include "ui/widgets/plot/panel.h"
#include "ui/widgets/window/shortcuts.h"
#include "ui/widgets/window/window_files.h"
#include "ui/widgets/window/window_private.h"

#include <math.h>

static const double ZOOM_STEP = 1.5;

enum { ALL_THEORY_LAYERS = SPN_LAYER_THEORY | SPN_LAYER_TRANSITIONS };

static void play(SpnWindow *window)
{
    spn_lab_set_playing(window->lab, !spn_lab_progress(window->lab).playing);
}

static void set_pace(SpnWindow *window, const char *name)
{
    for (SpnPace pace = 0; pace < G_N_ELEMENTS(spn_pace_names); pace++)
        if (g_str_equal(name, spn_pace_names[pace]))
            spn_lab_set_pace(window->lab, pace);
}

static void change_pace(SpnWindow *window, int steps)
{
    const int pace = (int)spn_lab_pace(window->lab) + steps;
    spn_lab_set_pace(window->lab, CLAMP(pace, SPN_PACE_SLOW, SPN_PACE_INSTANT));
}

static void new_teacher(SpnWindow *window)
{
    const double largest = spn_parameter_find(spn_experiment_parameters, "seed")->max;
    const double seed = (double)spn_lab_experiment(window->lab)->seed;
    spn_lab_set_number(window->lab, "seed", seed < largest ? seed + 1 : 0);
}

static void nudge(SpnWindow *window, const char *how)
{
    spn_handle_nudge(*how == 'T' ? SPN_HANDLE_TEMPERATURE : SPN_HANDLE_INPUTS, window->lab,
                     g_str_has_suffix(how, "up") ? 1 : -1);
}

static void place_student(SpnWindow *window, const char *where)
{
    const SpnStart start = g_str_equal(where, "teacher") ? SPN_START_TEACHER : SPN_START_RANDOM;
    if (start == SPN_START_RANDOM || !spn_labels_are_random(spn_lab_experiment(window->lab)->noise))
        spn_lab_place_student(window->lab, start);
}

static void next_run(SpnWindow *window)
{
    SpnCursor cursor = spn_lab_context(window->lab).cursor;
    cursor.run =
        (cursor.run + 1) % CLAMP(spn_lab_experiment(window->lab)->runs, 1, SPN_RUNS_WITH_OVERLAPS);
    spn_lab_set_cursor(window->lab, cursor);
}

static void open_scene(SpnWindow *window, const char *name)
{
    SpnSession *session = spn_preset_load(name, NULL);
    if (!session)
        return;
    /* A lecturer who has hidden the theory wants the next scene to open without it. */
    if (!(spn_lab_display(window->lab)->layers & SPN_LAYER_THEORY) &&
        spn_session_current(session)->experiment.runs > 0)
        session->display.layers &= ~ALL_THEORY_LAYERS;
    spn_window_open_session(window, session, name, NULL);
}

static void open_lesson(SpnWindow *window, const char *name)
{
    g_autoptr(SpnLesson) lesson = spn_lesson_load(name, NULL);
    if (lesson)
        spn_window_give_lesson(window, lesson, 0);
}

static void go_to_step(SpnWindow *window, const char *index)
{
    const SpnLesson *lesson = spn_lab_state(window->lab)->lesson;
    guint64 step;
    if (lesson && g_ascii_string_to_unsigned(index, 10, 0, lesson->steps->len - 1, &step, NULL))
        spn_lab_give_lesson(window->lab, lesson, (guint)step);
}

static void turn_scene(SpnWindow *window, int pages)
{
    if (spn_lab_state(window->lab)->lesson) {
        spn_lab_turn_lesson(window->lab, pages > 0);
        return;
    }
    g_auto(GStrv) names = spn_preset_names();
    const int count = (int)g_strv_length(names);
    int present = -1;
    for (int i = 0; i < count; i++)
        if (g_strcmp0(names[i], spn_lab_state(window->lab)->scene) == 0)
            present = i;
    const int next = CLAMP(present + pages, 0, count - 1);
    if (next != present)
        open_scene(window, names[next]);
}

static void set_view(SpnWindow *window, const char *name)
{
    SpnDisplay named = spn_display_default();
    if (spn_parameter_parse(spn_parameter_find(spn_display_parameters, "view"), &named, name, NULL))
        spn_lab_set_view(window->lab,
                         spn_view_suited(named.panels.views[0], spn_lab_experiment(window->lab)));
}

static void reset_zoom(SpnWindow *window)
{
    g_signal_emit_by_name(spn_plot_pane_large_area(window->pane), "ranged", NULL);
}

static void zoom(SpnWindow *window, int steps)
{
    spn_plot_area_zoom(spn_plot_pane_large_area(window->pane), pow(ZOOM_STEP, -steps));
}

static void toggle_presenting(SpnWindow *window)
{
    spn_window_set_presenting(window, !window->presenting);
}

static void stop_presenting(SpnWindow *window)
{
    spn_window_set_presenting(window, false);
}

static void toggle_sidebar(SpnWindow *window)
{
    const bool opens = !gtk_widget_get_visible(window->sidebar);
    gtk_widget_set_visible(window->sidebar, opens);
    if (opens)
        gtk_widget_child_focus(gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(window->sidebar)),
                               GTK_DIR_TAB_FORWARD);
    else
        gtk_widget_grab_focus(GTK_WIDGET(spn_plot_pane_large_area(window->pane)));
    spn_window_update_actions(window);
}

static void toggle_linked(SpnWindow *window)
{
    spn_plot_pane_show_linked(window->pane, !spn_plot_pane_shows_linked(window->pane));
    spn_window_update_actions(window);
}

static void close_window(SpnWindow *window)
{
    gtk_window_close(GTK_WINDOW(window));
}

/* Exactly one of the handlers is set. */
typedef struct {
    const char *name;
    void (*on_lab)(SpnLab *lab);
    void (*on_window)(SpnWindow *window);
    void (*with_target)(SpnWindow *window, const char *target);
    void (*with_steps)(SpnWindow *window, int steps);
    int steps;
    bool stateful;
} Action;

static const Action ACTIONS[] = {
    {"play", .on_window = play},
    {"step", .on_lab = spn_lab_step},
    {"replay", .on_lab = spn_lab_replay},
    {"pace", .with_target = set_pace, .stateful = true},
    {"slower", .with_steps = change_pace, .steps = -1},
    {"faster", .with_steps = change_pace, .steps = 1},
    {"new-teacher", .on_window = new_teacher},
    {"keep", .on_lab = spn_lab_keep_curve},
    {"remedy", .on_lab = spn_lab_follow_advice},
    {"undo", .on_lab = spn_lab_undo},
    {"redo", .on_lab = spn_lab_redo},
    {"bring-back", .on_lab = spn_lab_bring_back},
    {"hands-on", .on_lab = spn_lab_toggle_hands_on, .stateful = true},
    {"place", .with_target = place_student},
    {"nudge", .with_target = nudge},
    {"scene", .with_target = open_scene},
    {"lesson", .with_target = open_lesson},
    {"lesson-step", .with_target = go_to_step, .stateful = true},
    {"add-step", .on_window = spn_lesson_editor_add},
    {"edit-lesson", .on_window = spn_lesson_editor_present},
    {"save-lesson", .on_window = spn_files_save_lesson},
    {"hand-out", .on_window = spn_files_hand_out},
    {"next-scene", .with_steps = turn_scene, .steps = 1},
    {"previous-scene", .with_steps = turn_scene, .steps = -1},
    {"view", .with_target = set_view, .stateful = true},
    {"enlarge", .with_target = set_view},
    {"next-run", .on_window = next_run},
    {"zoom-in", .with_steps = zoom, .steps = 1},
    {"zoom-out", .with_steps = zoom, .steps = -1},
    {"zoom-reset", .on_window = reset_zoom},
    {"present", .on_window = toggle_presenting, .stateful = true},
    {"stop-presenting", .on_window = stop_presenting},
    {"sidebar", .on_window = toggle_sidebar, .stateful = true},
    {"linked", .on_window = toggle_linked, .stateful = true},
    {"open", .on_window = spn_files_open},
    {"save", .on_window = spn_files_save},
    {"save-as", .on_window = spn_files_save_as},
    {"export", .on_window = spn_export_dialog_present},
    {"copy-figure", .on_window = spn_files_copy_figure},
    {"copy-command", .on_window = spn_files_copy_command},
    {"shortcuts", .on_window = spn_shortcuts_present},
    {"help", .on_window = spn_manual_present},
    {"about", .on_window = spn_dialog_about},
    {"close", .on_window = close_window},
};

static void on_activate(GSimpleAction *activated, GVariant *target, SpnWindow *window)
{
    const Action *action = ACTIONS;
    while (!g_str_equal(action->name, g_action_get_name(G_ACTION(activated))))
        action++;
    if (action->on_lab)
        action->on_lab(window->lab);
    else if (action->on_window)
        action->on_window(window);
    else if (action->with_steps)
        action->with_steps(window, action->steps);
    else
        action->with_target(window, g_variant_get_string(target, NULL));
}

typedef struct {
    SpnLab *lab;
    size_t offset; /* of the flags in an SpnDisplay */
    unsigned bit;
} Flag;

static const char FLAG[] = "spn-flag";

static void on_flag(GObject *action)
{
    const Flag *flag = g_object_get_data(action, FLAG);
    SpnDisplay display = *spn_lab_display(flag->lab);
    unsigned *flags = &G_STRUCT_MEMBER(unsigned, &display, flag->offset);
    /* The transitions are hidden with the theory, so that a class can guess where they are. */
    const bool theory = flags == &display.layers && flag->bit == SPN_LAYER_THEORY;
    const unsigned bits = theory ? ALL_THEORY_LAYERS : flag->bit;
    *flags = *flags & flag->bit ? *flags & ~bits : *flags | bits;
    spn_lab_set_display(flag->lab, &display);
}

static void show_flag(GObject *action)
{
    const Flag *flag = g_object_get_data(action, FLAG);
    SpnDisplay display = *spn_lab_display(flag->lab);
    const bool on = G_STRUCT_MEMBER(unsigned, &display, flag->offset) & flag->bit;
    g_simple_action_set_state(G_SIMPLE_ACTION(action), g_variant_new_boolean(on));
}

/* A switch for each flag of a display parameter, named after both: layers-theory, log-x. */
static void add_flag_actions(GActionMap *map, SpnLab *lab, const char *parameter)
{
    const SpnParameter *flags = spn_parameter_find(spn_display_parameters, parameter);
    for (int i = 0; flags->choices[i].name; i++) {
        g_autofree char *name = g_strjoin("-", parameter, flags->choices[i].name, NULL);
        g_autoptr(GObject) action =
            G_OBJECT(g_simple_action_new_stateful(name, NULL, g_variant_new_boolean(false)));
        const Flag flag = {lab, flags->offset, 1U << i};
        g_object_set_data_full(action, FLAG, g_memdup2(&flag, sizeof flag), g_free);
        g_signal_connect(action, "activate", G_CALLBACK(on_flag), NULL);
        g_signal_connect_object(lab, "edited", G_CALLBACK(show_flag), action, G_CONNECT_SWAPPED);
        show_flag(action);
        g_action_map_add_action(map, G_ACTION(action));
    }
}

void spn_window_add_actions(SpnWindow *window)
{
    for (const Action *action = ACTIONS; action < ACTIONS + G_N_ELEMENTS(ACTIONS); action++) {
        const GVariantType *type = action->with_target ? G_VARIANT_TYPE_STRING : NULL;
        g_autoptr(GSimpleAction) added =
            !action->stateful ? g_simple_action_new(action->name, type)
                              : g_simple_action_new_stateful(action->name, type,
                                                             type ? g_variant_new_string("")
                                                                  : g_variant_new_boolean(false));
        g_signal_connect(added, "activate", G_CALLBACK(on_activate), window);
        g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(added));
    }
    add_flag_actions(G_ACTION_MAP(window), window->lab, "layers");
    add_flag_actions(G_ACTION_MAP(window), window->lab, "log");
}
