#include "ui/plot/paint/pixels.h"

#include <math.h>

static SpnPoint to_pixels(const SpnCanvas *canvas, double x, double y)
{
    return (SpnPoint){x * canvas->density + canvas->origin.x,
                      y * canvas->density + canvas->origin.y};
}

/* The pixels whose centres lie between two positions. */
static SpnPixelRange narrowed(SpnPixelRange range, double from, double to)
{
    return (SpnPixelRange){(int)(CLAMP(from, range.first, range.end) + 0.5),
                           (int)(CLAMP(to, range.first, range.end) + 0.5), range.step};
}

static SpnPixels within(SpnPixels pixels, SpnBox box)
{
    SpnPoint from = to_pixels(pixels.canvas, box.left, box.top);
    SpnPoint to = to_pixels(pixels.canvas, box.right, box.bottom);
    pixels.x = narrowed(pixels.x, from.x, to.x);
    pixels.y = narrowed(pixels.y, from.y, to.y);
    return pixels;
}

bool spn_pixels_begin(SpnPixels *pixels, const SpnCanvas *canvas)
{
    if (canvas->density == 0)
        return false;
    cairo_surface_t *image = cairo_get_group_target(canvas->cr);
    cairo_format_t format = cairo_image_surface_get_format(image);
    cairo_rectangle_list_t *clip = cairo_copy_clip_rectangle_list(canvas->cr);
    bool is_simple = (format == CAIRO_FORMAT_RGB24 || format == CAIRO_FORMAT_ARGB32) &&
                     clip->num_rectangles == 1;
    if (is_simple) {
        cairo_surface_flush(image);
        SpnPixels all = {
            canvas,
            (void *)cairo_image_surface_get_data(image),
            {0, cairo_image_surface_get_width(image), 1},
            {0, cairo_image_surface_get_height(image), cairo_image_surface_get_stride(image) / 4}};
        cairo_rectangle_t r = clip->rectangles[0];
        *pixels = within(all, (SpnBox){r.x, r.y, r.x + r.width, r.y + r.height});
    }
    cairo_rectangle_list_destroy(clip);
    return is_simple;
}

void spn_pixels_end(const SpnPixels *pixels)
{
    cairo_surface_mark_dirty(cairo_get_group_target(pixels->canvas->cr));
}

static guint32 packed(SpnColour colour)
{
    return 0xffu << 24 | (guint32)(255 * colour.red + 0.5) << 16 |
           (guint32)(255 * colour.green + 0.5) << 8 | (guint32)(255 * colour.blue + 0.5);
}

void spn_pixels_fill_box(const SpnPixels *pixels, SpnBox box, SpnColour colour)
{
    SpnPixels inside = within(*pixels, box);
    guint32 value = packed(colour);
    for (int y = inside.y.first; y < inside.y.end; y++)
        for (int x = inside.x.first; x < inside.x.end; x++)
            inside.data[y * inside.y.step + x] = value;
}

typedef struct {
    guint32 *data;
    guint32 colour;
    guint32 strength; /* 256 is opaque */
    double width;     /* pixels */
} Brush;

/* Two channels at a time. `weight` is out of 256. */
static guint32 blend(guint32 under, guint32 over, guint32 weight)
{
    const guint32 lanes = 0x00ff00ff, half = 0x00800080;
    guint32 even = (under & lanes) * (256 - weight) + (over & lanes) * weight + half;
    guint32 odd = (under >> 8 & lanes) * (256 - weight) + (over >> 8 & lanes) * weight + half;
    return (even >> 8 & lanes) | (odd & ~lanes);
}

/* Steps along the direction in which the segment is longer, which the points give as x, and inks
 * each pixel across it by the share that the line covers, counted in 256ths. */
static void draw_segment(Brush brush, SpnPoint a, SpnPoint b, SpnPixelRange along,
                         SpnPixelRange across)
{
    double slope = (b.y - a.y) / (b.x - a.x), thickness = brush.width * sqrt(1 + slope * slope);
    int span = (int)(256 * thickness);
    along = narrowed(along, MIN(a.x, b.x), MAX(a.x, b.x));
    for (int i = along.first; i < along.end; i++) {
        int edge = (int)(256 * (a.y + (i + 0.5 - a.x) * slope - thickness / 2));
        int low = MAX(edge, 256 * across.first), high = MIN(edge + span, 256 * across.end);
        guint32 *line = brush.data + i * along.step;
        for (int next; low < high; low = next) {
            next = MIN((low | 255) + 1, high);
            guint32 *pixel = line + (low >> 8) * across.step;
            *pixel = blend(*pixel, brush.colour, ((next - low) * brush.strength + 128) >> 8);
        }
    }
}

static double width_in_pixels(const SpnCanvas *canvas, const SpnPen *pen)
{
    return pen->width * canvas->style->line_width * canvas->density;
}

bool spn_pixels_suit(const SpnCanvas *canvas, const SpnPen *pen)
{
    return pen->fade > 0 && pen->fade < 1 && pen->dash == SPN_SOLID &&
           width_in_pixels(canvas, pen) <= 2.5;
}

void spn_pixels_stroke(const SpnPixels *pixels, const SpnPoint *points, guint count,
                       const SpnPen *pen)
{
    const SpnCanvas *canvas = pixels->canvas;
    Brush brush = {pixels->data, packed(spn_style_ink(canvas->style, pen->ink)),
                   (guint32)(256 * (1 - spn_style_fade(canvas->style, pen->fade)) + 0.5),
                   width_in_pixels(canvas, pen)};
    for (guint i = 1; i < count; i++) {
        SpnPoint a = to_pixels(canvas, points[i - 1].x, points[i - 1].y);
        SpnPoint b = to_pixels(canvas, points[i].x, points[i].y);
        /* Where the pen is lifted, neither comparison holds. */
        double wide = fabs(b.x - a.x), tall = fabs(b.y - a.y);
        if (wide > tall)
            draw_segment(brush, a, b, pixels->x, pixels->y);
        else if (tall >= wide && tall > 0)
            draw_segment(brush, (SpnPoint){a.y, a.x}, (SpnPoint){b.y, b.x}, pixels->y, pixels->x);
    }
}
