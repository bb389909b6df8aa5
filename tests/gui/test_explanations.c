/* Whatever is pointed at, or reached by keys, says what it is. */
#include "tests/gui/driver.h"
#include "ui/widgets/explain/explain.h"

#include <string.h>

static void test_glossary(void)
{
    const SpnGlossaryEntry *entry = spn_glossary_find("α_s");
    g_assert_cmpstr(entry->names[0], ==, "spinodal");
    g_assert_true(entry == spn_glossary_find("Spinodal"));
    g_assert_null(spn_glossary_find("no such word"));
    g_assert_null(strstr(spn_glossary_find("zero entropy")->sentence, ". "));
    g_assert_true(g_str_has_suffix(spn_glossary_find("zero entropy")->sentence, "."));
}

/* The manual's one highlighted line, once it has been scrolled into sight. */
static const char *entry_in_sight(GtkWindow *manual)
{
    GtkWidget *label;
    graphene_rect_t box;
    for (int i = 0; (label = gui_search(manual, NULL, GTK_TYPE_LABEL, i)); i++)
        if (gtk_widget_has_css_class(label, "accent") && gtk_widget_get_height(label) > 0 &&
            gtk_widget_compute_bounds(label, GTK_WIDGET(manual), &box) && box.origin.y > 0 &&
            box.origin.y + box.size.height < (float)gtk_widget_get_height(GTK_WIDGET(manual)))
            return gtk_label_get_text(GTK_LABEL(label));
    return "";
}

static void test_control_by_keys(Gui *gui)
{
    GtkWidget *track = gui_part(gui->window, "temperature", GTK_TYPE_SCALE);
    spn_explain(gui_named(gui->window, "temperature"), "temperature");
    const char *sentence = spn_glossary_find("temperature")->sentence;
    gtk_widget_grab_focus(track);
    gui_keys(gui->window, "shift+F1");
    GUI_WAIT(gui_search(gui->window, "explanation", 0, 0));
    g_assert_true(g_str_has_prefix(gui_text(gui, "explanation"), sentence));
    g_assert_true(gtk_widget_is_focus(track));
    gui_keys(gui->window, "Escape");
    g_assert_null(gui_search(gui->window, "explanation", 0, 0));

    gui_keys(gui->window, "shift+F1 F1");
    GUI_WAIT(strstr(entry_in_sight(gui_await_dialog(GTK_TYPE_WINDOW)), sentence));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_start();
    g_test_add_func("/explanations/come-from-the-glossary", test_glossary);
    gui_add("/explanations/a-control-by-keys", SMALL, test_control_by_keys);
    return g_test_run();
}
