/* A seeded random walk over all actions and controls. CI also runs it under AddressSanitizer. */
#include "core/io/presets.h"
#include "core/io/session_json.h"
#include "tests/gui/driver.h"
#include "ui/widgets/plot/panel.h"

#define PICK(random, array) (array)[g_rand_int_range(random, 0, G_N_ELEMENTS(array))]

static void dismiss_dialogs(void)
{
    /* GTK 4.18 and 4.22 crash if the file chooser goes before it has read its folder. That takes
     * many turns of the main loop, however long each of them lasts. */
    for (int turns = gui_dialog(GTK_TYPE_FILE_CHOOSER) ? 50 : 3; turns > 0; turns--)
        gui_spin(10);
    for (GtkWindow *dialog; (dialog = gui_dialog(GTK_TYPE_WINDOW)); gui_spin(5))
        gtk_window_close(dialog);
}

/* Frees the names. */
static char *one_of(GRand *random, GStrv names)
{
    g_auto(GStrv) owned = names;
    return g_strdup(owned[g_rand_int_range(random, 0, (int)g_strv_length(owned))]);
}

/* An action that this does not know fails the test, and is not given a target that it ignores. */
static char *any_target(GRand *random, const char *action)
{
    static const char *const words[][2] = {{"pace", "slow normal fast instant"},
                                           {"place", "teacher random"},
                                           {"lesson-step", "0 5 11 99"},
                                           {"nudge", "T-up T-down N-up N-down"}};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_str_equal(action, words[i][0]))
            return one_of(random, g_strsplit(words[i][1], " ", -1));
    if (g_str_equal(action, "scene"))
        return one_of(random, spn_preset_names());
    if (g_str_equal(action, "lesson"))
        return one_of(random, spn_lesson_names());
    if (!g_str_equal(action, "view") && !g_str_equal(action, "enlarge"))
        g_error("the walk has no target for the action %s", action);
    return g_strdup(spn_views[g_rand_int_range(random, 0, SPN_VIEW_COUNT)].choice.name);
}

static void take_action(Gui *gui, GRand *random, const char *name)
{
    if (g_str_equal(name, "close") && !spn_lab_state(gui->lab)->unsaved)
        return;
    GActionGroup *actions = G_ACTION_GROUP(gui->window);
    g_autofree char *target =
        g_action_group_get_action_parameter_type(actions, name) ? any_target(random, name) : NULL;
    g_test_message("%s %s", name, target ? target : "");
    g_action_group_activate_action(actions, name, target ? g_variant_new_string(target) : NULL);
    if (g_str_equal(name, "lesson")) {
        g_assert_nonnull(spn_lab_state(gui->lab)->lesson);
        for (int turns = g_rand_int_range(random, 0, 24); turns > 0; turns--) {
            g_action_group_activate_action(actions, "next-scene", NULL);
            gui_spin(5);
        }
    }
#if ADW_CHECK_VERSION(1, 5, 0)
    if (g_str_equal(name, "about")) /* which is then a part of the window */
        adw_dialog_force_close(
            adw_application_window_get_visible_dialog(ADW_APPLICATION_WINDOW(gui->window)));
#endif
    if (gui_dialog(GTK_TYPE_WINDOW))
        dismiss_dialogs();
}

static void *any(Gui *gui, GRand *random, GType type)
{
    GtkWidget *body = gtk_widget_get_parent(gui_named(gui->window, "sidebar"));
    int count = 0;
    while (gui_search(body, NULL, type, count))
        count++;
    return gui_search(body, NULL, type, g_rand_int_range(random, 0, count));
}

static void type_something(Gui *gui, GRand *random)
{
    static const char *const texts[] = {"0",   "1",     "2",    "7",     "0.3", "50",  "inf", "",
                                        "1e9", "<b>&x", "auto", "0:3:4", "-2",  "1,5", "∞"};
    GtkEditable *entry = any(gui, random, GTK_TYPE_ENTRY);
    gtk_editable_set_text(entry, PICK(random, texts));
    g_signal_emit_by_name(entry, "activate");
}

static void choose_any(GtkDropDown *list, GRand *random)
{
    const int count = (int)g_list_model_get_n_items(gtk_drop_down_get_model(list));
    gtk_drop_down_set_selected(list, g_rand_int_range(random, 0, count));
}

/* These change the kind of theory, and are too few among the controls to be left to chance. */
static void change_experiment(Gui *gui, GRand *random)
{
    static const char *const lists[] = {"algorithm", "examples", "vary"};
    const char *name = PICK(random, lists);
    GtkDropDown *list = gui_part(gui->window, name, GTK_TYPE_DROP_DOWN);
    choose_any(list, random);
    g_test_message("%s %u", name, gtk_drop_down_get_selected(list));
}

static void touch_control(Gui *gui, GRand *random)
{
    switch (g_rand_int_range(random, 0, 6)) {
    case 0: {
        GtkRange *track = any(gui, random, GTK_TYPE_SCALE);
        gtk_range_set_value(track, g_rand_double(random) *
                                       gtk_adjustment_get_upper(gtk_range_get_adjustment(track)));
        break;
    }
    case 1:
        type_something(gui, random);
        break;
    case 2:
        choose_any(any(gui, random, GTK_TYPE_DROP_DOWN), random);
        break;
    case 3:
        gtk_widget_activate(any(gui, random, GTK_TYPE_CHECK_BUTTON));
        break;
    case 4: {
        GtkWidget *button = any(gui, random, GTK_TYPE_BUTTON);
        if (gtk_widget_get_mapped(button) &&
            !gtk_widget_get_ancestor(button, GTK_TYPE_MENU_BUTTON) &&
            !gtk_widget_get_ancestor(button, GTK_TYPE_DROP_DOWN))
            g_signal_emit_by_name(button, "clicked");
        break;
    }
    default:
        g_signal_emit_by_name(any(gui, random, SPN_TYPE_PLOT_AREA), "pointed",
                              g_rand_double_range(random, -1, 12),
                              g_rand_double_range(random, -1, 3));
    }
}

/* Whatever has happened, the session can be saved and opened again. */
static void check_session(Gui *gui)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SpnSession) session = spn_lab_snapshot(gui->lab);
    char *json = spn_session_to_json(session, SPN_WITHOUT_RUNS);
    g_autoptr(GBytes) bytes = g_bytes_new_take(json, strlen(json));
    g_autoptr(SpnSession) reopened = spn_session_from_json(bytes, false, &error);
    g_assert_no_error(error);
    g_assert_true(spn_experiment_same(&spn_session_current(reopened)->experiment,
                                      spn_lab_experiment(gui->lab), SPN_EVERYTHING));
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void test_walk(Gui *gui)
{
    const char *seed = g_getenv("SPINODAL_WALK_SEED");
    g_autoptr(GRand) random = g_rand_new_with_seed(seed ? (guint32)strtoul(seed, NULL, 10) : 1);
    g_auto(GStrv) actions = g_action_group_list_actions(G_ACTION_GROUP(gui->window));
    const int count = (int)g_strv_length(actions);
    qsort(actions, count, sizeof *actions, compare_names);
    gtk_expander_set_expanded(gui_named(gui->window, "Range and Runs"), true);
    gtk_expander_set_expanded(gui_named(gui->window, "Theory"), true);
    gtk_expander_set_expanded(gui_named(gui->window, "Learner and Labels"), true);

    for (int round = 0; round < 3; round++)
        for (int left = count; left > 0; left--) {
            /* A shuffle, so that each round takes every action once. */
            const int drawn = g_rand_int_range(random, 0, left);
            char *name = actions[drawn];
            actions[drawn] = actions[left - 1];
            actions[left - 1] = name;
            take_action(gui, random, name);
            for (int touches = g_rand_int_range(random, 0, 5); touches > 0; touches--)
                touch_control(gui, random);
            if (g_rand_boolean(random))
                change_experiment(gui, random);
            gui_spin(g_rand_int_range(random, 0, 40));
            check_session(gui);
        }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_start();
    gui_add("/walk/all-actions", SMALL, test_walk);
    return g_test_run();
}
