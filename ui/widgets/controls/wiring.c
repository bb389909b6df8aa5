#include "ui/widgets/controls/wiring.h"

/* Lengths are in pixels. The inputs are at the bottom, and the output is at the top. */
enum { WIDTH = 46, HEIGHT = 44, UNITS = 3, INPUTS = 6 };
enum { INPUT_Y = 41, UNIT_Y = 24, OUTPUT_Y = 8, OUTPUT_RADIUS = 7 };

static double x_of(int index, int count)
{
    return WIDTH / 2.0 + (index - (count - 1) / 2.0) * 48 / count;
}

static void add_line(cairo_t *cr, double x0, double y0, double x1, double y1)
{
    cairo_move_to(cr, x0, y0);
    cairo_line_to(cr, x1, y1);
}

static void add_disc(cairo_t *cr, double x, double y, double radius)
{
    cairo_new_sub_path(cr);
    cairo_arc(cr, x, y, radius, 0, 2 * G_PI);
}

static void draw_layers(cairo_t *cr, bool shares_inputs)
{
    for (int unit = 0; unit < UNITS; unit++)
        for (int input = 0; input < INPUTS; input++)
            if (shares_inputs || input * UNITS / INPUTS == unit)
                add_line(cr, x_of(input, INPUTS), INPUT_Y, x_of(unit, UNITS), UNIT_Y);
    cairo_set_line_width(cr, shares_inputs ? 0.6 : 1);
    cairo_stroke(cr);
    for (int unit = 0; unit < UNITS; unit++)
        add_line(cr, x_of(unit, UNITS), UNIT_Y, WIDTH / 2.0, OUTPUT_Y);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    for (int input = 0; input < INPUTS; input++)
        add_disc(cr, x_of(input, INPUTS), INPUT_Y, 2);
    for (int unit = 0; unit < UNITS; unit++)
        add_disc(cr, x_of(unit, UNITS), UNIT_Y, 3.5);
    cairo_fill(cr);
}

/* The votes are added: a plus in a ring. The origin is the centre of the output. */
static void draw_sum(cairo_t *cr)
{
    add_disc(cr, 0, 0, OUTPUT_RADIUS);
    cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
    cairo_fill_preserve(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
    cairo_stroke(cr);
    add_line(cr, -4, 0, 4, 0);
    add_line(cr, 0, -4, 0, 4);
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);
}

/* The votes are multiplied: a cross cut out of a square. */
static void draw_product(cairo_t *cr)
{
    cairo_rectangle(cr, -OUTPUT_RADIUS, -OUTPUT_RADIUS, 2 * OUTPUT_RADIUS, 2 * OUTPUT_RADIUS);
    cairo_fill(cr);
    add_line(cr, -4, -4, 4, 4);
    add_line(cr, -4, 4, 4, -4);
    cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, G_GNUC_UNUSED int width,
                 G_GNUC_UNUSED int height, void *data)
{
    const SpnArchitectureRow *architecture = &spn_architectures[GPOINTER_TO_INT(data)];
    GdkRGBA ink;
    gtk_style_context_get_color(gtk_widget_get_style_context(GTK_WIDGET(area)), &ink);
    /* In a group, translucent ink does not darken where lines cross. */
    cairo_push_group(cr);
    cairo_set_source_rgb(cr, ink.red, ink.green, ink.blue);
    draw_layers(cr, architecture->shares_inputs);
    cairo_translate(cr, WIDTH / 2.0, OUTPUT_Y);
    (architecture->takes_majority ? draw_sum : draw_product)(cr);
    cairo_pop_group_to_source(cr);
    cairo_paint_with_alpha(cr, ink.alpha);
}

GtkWidget *spn_wiring_new(SpnArchitecture architecture)
{
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "name", "wiring", "content-width", WIDTH,
                                   "content-height", HEIGHT, "halign", GTK_ALIGN_CENTER,
                                   "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, GINT_TO_POINTER(architecture),
                                   NULL);
    return area;
}
