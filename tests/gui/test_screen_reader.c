/* What a screen reader finds in the window, read from the accessibility bus. */
#include "tests/gui/at_spi.h"
#include "tests/gui/driver.h"
#include "ui/widgets/dialogs/export_dialog.h"
#include "ui/widgets/window/desktop.h"

#include <string.h>

/* GTK lets some containers take the focus, and gives a link its text in place of a name. */
static bool is_control(const Accessible *accessible)
{
    static const char *const others[] = {"group", "generic", "widget", "label", "link", NULL};
    return !g_strv_contains(others, accessible->role);
}

/* GTK calls a widget that has no name by its type. */
static void assert_all_named(const char *where)
{
    g_autoptr(GPtrArray) tree = at_spi_read_tree();
    int controls = 0;
    const char *before = "";
    for (guint i = 0; i < tree->len; i++) {
        const Accessible *control = tree->pdata[i];
        if (!is_control(control))
            continue;
        controls++;
        if (!*control->name || g_regex_match_simple("^(Gtk|Adw|Spn|_)|</", control->name, 0, 0)) {
            g_test_message("%s: the %s after “%s” is named “%s”", where, control->role, before,
                           control->name);
            g_test_fail();
        }
        before = control->name;
    }
    g_assert_cmpint(controls, >, 5);
}

static void test_names(Gui *gui)
{
    gui_unfold(gui->window);
    gui_action(gui, "keep");
    gui_finish(gui); /* reading is slow while frames are drawn */
    gui_action(gui, "help");
    GtkWindow *manual = gui_await_dialog(GTK_TYPE_WINDOW);
    gui_action(gui, "export");
    GtkWindow *export = gui_await_dialog(SPN_TYPE_EXPORT_DIALOG);
    gui_unfold(export);
    assert_all_named("the window, the manual or the export");
    gtk_window_destroy(export);
    gtk_window_destroy(manual);

    gui_action(gui, "add-step");
    gui_action(gui, "edit-lesson");
    gui_action(gui, "hands-on");
    gui_action(gui, "play");
    assert_all_named("the lesson editor or hands-on");
}

static void assert_slider(const GPtrArray *tree, const char *name, double value)
{
    const Accessible *slider = at_spi_find(tree, "slider", name);
    g_assert_nonnull(slider);
    g_assert_cmpfloat_with_epsilon(at_spi_value(slider), value, 1e-9);
}

static void test_values(Gui *gui)
{
    spn_lab_set_cursor(gui->lab, (SpnCursor){.x = 2.5});
    g_autoptr(GPtrArray) tree = at_spi_read_tree();
    assert_slider(tree, " K", 3);
    assert_slider(tree, " N", 63);
    assert_slider(tree, " T", 1);
    assert_slider(tree, "Examples α", 2.5);
    gui_slide(gui, "temperature", 3);
    g_assert_cmpfloat(spn_lab_experiment(gui->lab)->temperature.to, >, 1);
    assert_slider(tree, " T", spn_lab_experiment(gui->lab)->temperature.to);
}

static bool is_described(const Accessible *view, const char *words)
{
    g_autofree char *description = at_spi_description(view);
    g_assert_null(strstr(description, "</"));
    return *description && strstr(description, words);
}

/* The high-temperature theory of the binary perceptron has its transition at alpha/T = 1.69, and
 * its spinodal at 2.08 (Seung, Sompolinsky and Tishby 1992). */
#define LOOP \
    "-K 1 -N 63 -T 5 --alpha 1:16:16 --protocol loop --sweeps 400 --runs 4 --approximation high-t"

static void test_views(Gui *gui)
{
    gui_finish(gui);
    gtk_widget_grab_focus(gui_named(gui->window, "large"));
    g_autoptr(GPtrArray) tree = at_spi_read_tree();
    const Accessible *large = at_spi_find(tree, "image", "Generalisation error");
    GUI_WAIT(is_described(large, "hysteresis loop: from α = "));
    g_assert_true(is_described(large, "α_c = 8.4") && is_described(large, "α_s = 10.4"));
    int views = 0;
    for (guint i = 0; i < tree->len; i++) {
        const Accessible *view = tree->pdata[i];
        if (g_str_equal(view->role, "image")) {
            GUI_WAIT(is_described(view, ""));
            views++;
        }
    }
    g_assert_cmpint(views, ==, 4);

    /* A cursor that moves quickly is spoken of once. */
    GString *speech = g_string_truncate(at_spi_speech(), 0);
    for (int alpha = 1; alpha <= 7; alpha++)
        spn_lab_set_cursor(gui->lab, (SpnCursor){.x = alpha});
    GUI_WAIT(strstr(speech->str, "At the cursor, α = 7; "));
    g_assert_true(g_str_has_prefix(speech->str, "At the cursor, α = 7; "));

    gui_keys(gui->window, "shift+F1");
    GUI_WAIT(strstr(speech->str, "probability that student and teacher disagree"));
}

static void test_lesson(Gui *gui)
{
    assert_all_named("a lesson");
    GString *speech = g_string_truncate(at_spi_speech(), 0);
    const SpnLessonStep *first = spn_state_step(spn_lab_state(gui->lab));
    while (spn_state_step(spn_lab_state(gui->lab)) == first)
        gui_keys(gui->window, "Next");
    GUI_WAIT(strstr(speech->str, gui_text(gui, "heading")));
}

static void test_high_contrast(Gui *gui)
{
    const SpnStyle style = spn_widget_style(gui_named(gui->window, "large"));
    const SpnStyle usual = spn_style_screen(false);
    g_assert_cmpfloat(style.inks[SPN_INK_ORANGE].red, <, 0.7 * usual.inks[SPN_INK_ORANGE].red);
    g_assert_cmpfloat(spn_style_fade(&style, 0.8), <, 0.3);
    g_assert_cmpfloat(spn_style_fade(&style, 1), ==, 1);
    g_assert_cmpfloat(spn_style_fade(&usual, 0.8), ==, 0.8);
}

int main(int argc, char **argv)
{
    g_setenv("ADW_DEBUG_HIGH_CONTRAST", "1", true);
    g_test_init(&argc, &argv, NULL);
    at_spi_connect();
    gui_start();
    gui_add("/screen-reader/controls-have-names", SMALL, test_names);
    gui_add("/screen-reader/plots-follow-high-contrast", SMALL " --runs 0", test_high_contrast);
    gui_add("/screen-reader/sliders-have-true-values", SMALL " --runs 0", test_values);
    gui_add("/screen-reader/views-are-described", LOOP, test_views);
    gui_add("/screen-reader/pages-are-announced", "--lesson stuck", test_lesson);
    return g_test_run();
}
