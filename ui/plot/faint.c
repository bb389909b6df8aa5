#include "ui/plot/faint.h"

#include <math.h>

/* Segments are not joined, which shows only on wider lines. In pixels. */
static const double widest = 2.5;

/* One of the image's two directions. */
typedef struct {
    int first, end; /* the pixels that may be written */
    ptrdiff_t step;
} Direction;

typedef struct {
    guint32 *pixels;
    Direction x, y;
    guint32 colour;
    double strength; /* 256 is opaque */
    double width;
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
 * each pixel across it by the share that the line covers. */
static void draw_segment(const Brush *brush, SpnPoint a, SpnPoint b, Direction along,
                         Direction across)
{
    double slope = (b.y - a.y) / (b.x - a.x), half = brush->width / 2 * sqrt(1 + slope * slope);
    int first = MAX((int)ceil(MIN(a.x, b.x) - 0.5), along.first);
    int end = MIN((int)ceil(MAX(a.x, b.x) - 0.5), along.end);
    for (int i = first; i < end; i++) {
        double middle = a.y + (i + 0.5 - a.x) * slope;
        double low = MAX(middle - half, across.first), high = MIN(middle + half, across.end);
        for (int j = (int)low; j < high && low < high; j++) {
            guint32 *pixel = brush->pixels + i * along.step + j * across.step;
            double share = MIN(j + 1, high) - MAX(j, low);
            *pixel = blend(*pixel, brush->colour, (guint32)(share * brush->strength + 0.5));
        }
    }
}

static SpnPoint to_pixels(const SpnCanvas *canvas, SpnPoint point)
{
    return (SpnPoint){point.x * canvas->density + canvas->origin.x,
                      point.y * canvas->density + canvas->origin.y};
}

/* False unless what may be drawn on is one rectangle of a colour image. */
static bool find_pixels(Brush *brush, const SpnCanvas *canvas, cairo_surface_t *image)
{
    cairo_format_t format = cairo_image_surface_get_format(image);
    cairo_rectangle_list_t *clip = cairo_copy_clip_rectangle_list(canvas->cr);
    bool is_simple = (format == CAIRO_FORMAT_RGB24 || format == CAIRO_FORMAT_ARGB32) &&
                     clip->num_rectangles == 1;
    if (is_simple) {
        cairo_rectangle_t r = clip->rectangles[0];
        SpnPoint from = to_pixels(canvas, (SpnPoint){r.x, r.y});
        SpnPoint to = to_pixels(canvas, (SpnPoint){r.x + r.width, r.y + r.height});
        brush->pixels = (void *)cairo_image_surface_get_data(image);
        brush->x = (Direction){MAX((int)lround(from.x), 0),
                               MIN((int)lround(to.x), cairo_image_surface_get_width(image)), 1};
        brush->y = (Direction){MAX((int)lround(from.y), 0),
                               MIN((int)lround(to.y), cairo_image_surface_get_height(image)),
                               cairo_image_surface_get_stride(image) / 4};
    }
    cairo_rectangle_list_destroy(clip);
    return is_simple;
}

static guint32 packed(SpnColour colour)
{
    return 0xffu << 24 | lround(255 * colour.red) << 16 | lround(255 * colour.green) << 8 |
           lround(255 * colour.blue);
}

bool spn_faint_stroke(const SpnCanvas *canvas, const SpnPoint *points, guint count,
                      const SpnPen *pen)
{
    cairo_surface_t *image = cairo_get_group_target(canvas->cr);
    Brush brush = {.colour = packed(canvas->style->inks[pen->ink]),
                   .strength = 256 * (1 - MIN(pen->fade, 1)),
                   .width = pen->width * canvas->style->line_width * canvas->density};
    if (canvas->density == 0 || pen->fade <= 0 || pen->dash != SPN_SOLID || brush.width > widest ||
        !find_pixels(&brush, canvas, image))
        return false;
    cairo_surface_flush(image);
    for (guint i = 1; i < count; i++) {
        SpnPoint a = to_pixels(canvas, points[i - 1]), b = to_pixels(canvas, points[i]);
        double wide = fabs(b.x - a.x), tall = fabs(b.y - a.y);
        if (wide > tall)
            draw_segment(&brush, a, b, brush.x, brush.y);
        else if (tall >= wide && tall > 0)
            draw_segment(&brush, (SpnPoint){a.y, a.x}, (SpnPoint){b.y, b.x}, brush.y, brush.x);
    }
    cairo_surface_mark_dirty(image);
    return true;
}
