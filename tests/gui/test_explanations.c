/* Whatever is pointed at, or reached by keys, says what it is. */
#include "tests/gui/driver.h"
#include "ui/plot/paint/screen.h"
#include "ui/widgets/explain/explain.h"
#include "ui/widgets/plot/description.h"
#include "ui/widgets/plot/panel.h"
#include "ui/widgets/plot/parts.h"

#include <math.h>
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

static GtkLabel *readout_of(SpnPlotArea *area)
{
    return gui_search(area, NULL, GTK_TYPE_LABEL, 0);
}

static bool explains(SpnPlotArea *area, const char *term)
{
    return gtk_widget_get_visible(GTK_WIDGET(readout_of(area))) &&
           strstr(gtk_label_get_label(readout_of(area)), spn_glossary_find(term)->markup);
}

/* The high-temperature theory of the binary perceptron has its transition at alpha/T = 1.69, and
 * its spinodal at 2.08 (Seung, Sompolinsky and Tishby 1992). */
#define THEORY "-K 1 -N 63 -T 10 --alpha 1:30:12 --approximation high-t --runs 0"

static void test_pointing(Gui *gui)
{
    gui_finish(gui);
    spn_lab_set_cursor(gui->lab, (SpnCursor){.x = 27});
    SpnPlotArea *area = gui_named(gui->window, "large");
    const SpnFrame *frame = spn_plot_area_frame(area);
    const double spinodal = spn_scale_to_position(&frame->x, 20.8);
    const struct {
        double x, y;
        const char *term;
    } places[] = {
        {spn_scale_to_position(&frame->x, 12), spn_scale_to_position(&frame->y, 0), "metastable"},
        {spn_scale_to_position(&frame->x, 27), spn_scale_to_position(&frame->y, 0.1), "cursor"},
        {spinodal, frame->y.end - 14, "spinodal"},
        {frame->x.start - 40, (frame->y.start + frame->y.end) / 2, "generalisation error"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        gui_point(area, places[i].x, places[i].y, "");
        GUI_WAIT(explains(area, places[i].term));
    }
    gui_keys(gui->window, "F1");
    GUI_WAIT(g_str_has_prefix(entry_in_sight(gui_await_dialog(GTK_TYPE_WINDOW)),
                              "generalisation error"));
}

/* The other branches of a rough theory are grey, but the teacher's is exact. */
static void test_rough_theory(Gui *gui)
{
    gui_finish(gui);
    SpnPlotArea *area = gui_named(gui->window, "large");
    gui_point_at_data(area, 0.5, 0, "");
    GUI_WAIT(explains(area, "metastable"));
}

static void test_slide(Gui *gui)
{
    gui_finish(gui);
    SpnPlotArea *area = gui_named(gui->window, "large");
    gui_point_at_data(area, 11, 0, "");
    GUI_WAIT(gtk_widget_get_visible(GTK_WIDGET(readout_of(area))));
    GUI_WAIT(explains(area, "metastable") || !gtk_widget_get_visible(GTK_WIDGET(readout_of(area))));
    g_assert_false(explains(area, "metastable"));
    gtk_widget_grab_focus(GTK_WIDGET(area));
    gui_keys(gui->window, "shift+F1");
    g_assert_true(explains(area, "generalisation error"));
}

static void test_plot_by_keys(Gui *gui)
{
    gui_finish(gui);
    SpnPlotArea *area = gui_named(gui->window, "large");
    const char *terms[] = {"generalisation error",
                           "examples",
                           "stable",
                           "metastable",
                           "unstable",
                           "spinodal",
                           "transition"};
    gtk_widget_grab_focus(GTK_WIDGET(area));
    gui_keys(gui->window, "shift+F1");
    for (int stops = 0; gtk_widget_is_focus(GTK_WIDGET(area)); stops++) {
        g_assert_cmpint(stops, <, 30);
        for (size_t i = 0; i < G_N_ELEMENTS(terms); i++)
            terms[i] = terms[i] && explains(area, terms[i]) ? NULL : terms[i];
        gui_keys(gui->window, "Tab");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++)
        g_assert_cmpstr(terms[i], ==, NULL);
    g_assert_false(gtk_widget_get_visible(GTK_WIDGET(readout_of(area))));

    SpnPlotArea *small = gui_named(gui->window, "linked");
    g_assert_true(gtk_widget_grab_focus(GTK_WIDGET(small)));
    gui_keys(gui->window, "shift+F1");
    g_assert_true(explains(small, "free energy"));
    gui_keys(gui->window, "Escape");
    g_assert_false(explains(small, "free energy"));
}

/* Points at the middle of each text, in a layout like the window's own. */
static void check_texts(Gui *gui)
{
    const SpnFigure *figure = spn_plot_area_figure(gui_named(gui->window, "large"));
    g_autoptr(SpnScreen) screen = spn_screen_new();
    cairo_surface_destroy(
        spn_screen_draw(screen, figure, &(SpnScreenPage){spn_style_screen(false), 800, 520, 1})
            .image);
    const SpnLayout *layout = spn_screen_layout(screen);
    guint found = 0;
    for (guint i = 0; i < layout->captions->len; i++) {
        const SpnPoint middle = spn_box_centre(g_array_index(layout->captions, SpnCaption, i).box);
        const SpnPart part = spn_part_at(figure, layout, middle);
        g_assert_nonnull(spn_glossary_find(part.term));
        found += spn_box_contains(layout->legend.box, middle) && part.name;
    }
    g_assert_cmpuint(found, >, 2);
    g_assert_cmpuint(found, ==, layout->entries->len);
}

static void check_views(Gui *gui)
{
    const SpnViewContext context = spn_lab_context(gui->lab);
    for (SpnView view = 0; view < SPN_VIEW_COUNT; view++) {
        if (!spn_glossary_find(spn_view_term(view)))
            g_test_fail_printf("the glossary lacks the view “%s”", spn_view_term(view));
        g_autoptr(SpnFigure) figure = spn_view_build(view, &context);
        g_autofree char *description = spn_figure_describe(figure);
        g_assert_cmpuint(strlen(description), >, 20);
        g_assert_false(g_regex_match_simple("</|&amp;|\\bnan\\b|\\binf\\b", description, 0, 0));
    }
}

/* Counts the controls, but for the window's own buttons. */
static int check_controls(GtkWidget *widget)
{
    if (GTK_IS_WINDOW_CONTROLS(widget) || GTK_IS_POPOVER(widget) || GTK_IS_SCROLLBAR(widget))
        return 0;
    const bool is_control = GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) ||
                            GTK_IS_SCALE(widget) || GTK_IS_ENTRY(widget) || GTK_IS_EXPANDER(widget);
    if (is_control && gtk_widget_get_mapped(widget) && !spn_explanation_of(widget)) {
        g_test_message("%s in %s has no explanation", gtk_widget_get_name(widget),
                       gtk_widget_get_name(gtk_widget_get_parent(widget)));
        g_test_fail();
    }
    int count = is_control;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        count += check_controls(child);
    return count;
}

static void test_everything(Gui *gui)
{
    gui_finish(gui);
    check_texts(gui);
    check_views(gui);
    gui_unfold(gui->window);
    gui_action(gui, "keep");
    gui_finish(gui);
    g_assert_cmpint(check_controls(GTK_WIDGET(gui->window)), >, 30);
}

static void test_picking(void)
{
    g_autoptr(SpnFigure) figure = spn_figure_new();
    SpnMark *triangle = spn_figure_add(figure, SPN_MARK_AREA, (SpnPen){.term = "poor"}, NULL);
    spn_mark_add_point(triangle, 0, 0);
    spn_mark_add_point(triangle, 0.6, 1);
    spn_mark_add_point(triangle, 0, 1);
    spn_figure_add_at(figure, SPN_MARK_Y_RULE, (SpnPen){.width = 1}, "rule", NAN, 0.7);
    spn_mark_add_datum(
        spn_figure_add(figure, SPN_MARK_SERIES, (SpnPen){.marker = SPN_MARKER_CIRCLE}, "point"),
        (SpnDatum){0.9, 0.6, 0.45, 0.75});
    const SpnFrame frame = {.has_axes = true, {.max = 1, .end = 100}, {.max = 1, .start = 100}};
    SpnHit hit;
    g_assert_true(spn_frame_pick(&frame, figure, 10, 10, 5, &hit) && hit.mark == triangle);
    g_assert_false(spn_frame_pick(&frame, figure, 60, 10, 5, &hit));
    g_assert_true(spn_frame_pick(&frame, figure, 10, 31, 5, &hit) && hit.datum.y == 0.7);
    g_assert_true(spn_frame_pick(&frame, figure, 91, 52, 5, &hit) && hit.on_error_bar);
    g_assert_true(spn_frame_pick(&frame, figure, 91, 41, 5, &hit) && !hit.on_error_bar);
    triangle->pen.fade = 1;
    g_assert_false(spn_frame_pick(&frame, figure, 10, 10, 5, &hit));
}

/* A line between measured points has no values of its own, and a run is outlined alone. */
static void test_measured_points(void)
{
    g_autoptr(SpnFigure) figure = spn_figure_new();
    const SpnPen faint = {.fade = 0.8, .width = 0.45, .term = "run"};
    SpnMark *run = spn_figure_add(figure, SPN_MARK_SERIES, faint, "run 0");
    spn_mark_add_point(run, 0.1, 0.2);
    spn_mark_add_point(run, 0.9, 0.2);
    spn_figure_add_at(figure, SPN_MARK_SERIES, faint, "run 1", 0.5, 0.4);
    SpnPen pen = {.marker = SPN_MARKER_SQUARE, .term = "more examples"};
    spn_mark_add_datum(spn_figure_add(figure, SPN_MARK_SERIES, pen, NULL),
                       (SpnDatum){0.5, 0.8, 0.7, 0.9});
    pen.hollow = true;
    pen.term = "trapped";
    spn_figure_add_at(figure, SPN_MARK_SERIES, pen, NULL, 0.5, 0.8);
    g_autoptr(SpnScreen) screen = spn_screen_new();
    cairo_surface_destroy(
        spn_screen_draw(screen, figure, &(SpnScreenPage){spn_style_screen(false), 800, 520, 1})
            .image);
    const SpnLayout *layout = spn_screen_layout(screen);

    SpnPart part = spn_part_at(figure, layout, spn_frame_locate(&layout->axes.frame, 0.7, 0.2));
    g_assert_cmpfloat(part.datum.x, ==, 0.9);
    g_assert_true(spn_part_includes(&part, run));
    g_assert_false(spn_part_includes(&part, figure->marks->pdata[1]));
    part = spn_part_at(figure, layout, spn_frame_locate(&layout->axes.frame, 0.5, 0.8));
    g_assert_cmpstr(part.term, ==, "trapped");
    g_assert_cmpfloat(part.datum.high, ==, 0.9);
    g_assert_true(spn_part_includes(&(SpnPart){.term = "open marker"}, part.mark));
    g_assert_false(spn_part_includes(&(SpnPart){.term = "open marker"}, figure->marks->pdata[2]));
}

/* At alpha/T = 1.8 the barrier lies between the poor minimum and R = 1. */
static void test_landscape(Gui *gui)
{
    gui_finish(gui);
    spn_lab_set_cursor(gui->lab, (SpnCursor){.x = 18});
    const SpnViewContext context = spn_lab_context(gui->lab);
    g_autoptr(SpnFigure) figure = spn_view_build(SPN_VIEW_LANDSCAPE, &context);
    g_assert_cmpfloat(figure->x.max, ==, 1);
    g_autoptr(SpnScreen) screen = spn_screen_new();
    cairo_surface_destroy(
        spn_screen_draw(screen, figure, &(SpnScreenPage){spn_style_screen(false), 800, 520, 1})
            .image);
    const SpnLayout *layout = spn_screen_layout(screen);
    SpnState states[SPN_MAX_STATES];
    g_assert_cmpint(spn_solution_read_states(spn_view_curve(&context, 0).solution, 18, states), ==,
                    3);
    const char *terms[] = {"free energy", "barrier", "perfect"};
    for (int i = 0; i < 3; i++) {
        const SpnPoint at = spn_frame_locate(&layout->axes.frame, states[i].overlap,
                                             states[i].free_energy - states[2].free_energy);
        g_assert_cmpstr(spn_part_at(figure, layout, at).term, ==, terms[i]);
    }
}

static void test_description(void)
{
    g_autoptr(SpnFigure) figure = spn_figure_new();
    figure->x.label = g_strdup("<i>α</i>");
    figure->y.label = g_strdup("<i>ε</i><sub>g</sub>");
    SpnMark *line = spn_figure_add(figure, SPN_MARK_SERIES, (SpnPen){.width = 1}, "a &amp; b");
    spn_mark_add_point(line, 0, 0.5);
    spn_mark_add_point(line, 4, 0.1);
    SpnMark *loop = spn_figure_add(figure, SPN_MARK_AREA, (SpnPen){.term = "shading"}, NULL);
    const double corners[][2] = {{0, 0.5}, {2, 0.4}, {3, 0.3}, {4, 0}, {3, 0}, {2, 0}, {1, 0.44}};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
        spn_mark_add_point(loop, corners[i][0], corners[i][1]);
    spn_figure_add_at(figure, SPN_MARK_X_RULE, (SpnPen){.term = "spinodal"}, NULL, 3.5, NAN);
    spn_figure_add_at(figure, SPN_MARK_X_RULE, (SpnPen){.fade = 1, .term = "onset"}, NULL, 2, NAN);
    SpnMark *cursor = spn_figure_add(figure, SPN_MARK_X_RULE, (SpnPen){.term = "cursor"}, NULL);
    cursor->sliding = true;
    spn_mark_add_point(cursor, 1, NAN);
    g_autofree char *text = spn_figure_describe(figure);
    g_assert_cmpstr(text, ==,
                    "At the cursor, α = 1; a & b, ε_g = 0.4. A plot of ε_g against α. "
                    "spinodal: a line at α = 3.5. "
                    "hysteresis loop: from α = 2 to 3, and up to 0.4 high. "
                    "a & b: from 0.5 at α = 0 to 0.1 at α = 4.");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_start();
    g_test_add_func("/explanations/come-from-the-glossary", test_glossary);
    gui_add("/explanations/a-control-by-keys", THEORY, test_control_by_keys);
    gui_add("/explanations/a-plot-by-pointing", THEORY, test_pointing);
    gui_add("/explanations/a-rough-theory", "-K 1 -T 1 --approximation high-t --runs 0",
            test_rough_theory);
    gui_add("/explanations/a-slide-only-when-asked", THEORY " --present", test_slide);
    gui_add("/explanations/a-plot-by-keys", THEORY, test_plot_by_keys);
    gui_add("/explanations/every-text-view-and-control", SMALL, test_everything);
    g_test_add_func("/explanations/areas-rules-and-error-bars", test_picking);
    g_test_add_func("/explanations/measured-points", test_measured_points);
    gui_add("/explanations/the-landscape", THEORY, test_landscape);
    g_test_add_func("/explanations/a-figure-in-words", test_description);
    return g_test_run();
}
