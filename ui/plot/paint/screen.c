#include "ui/plot/paint/screen.h"

#include "ui/plot/paint/damage.h"
#include "ui/plot/paint/draw.h"

enum {
    MOST_CACHED = 2000, /* texts and markers, past which the caches are emptied */
    GRID = 16,          /* pixels. Patches on a grid soon cover the old ones whole */
    OVERLAP = 2,        /* pixels, so that no seam shows at a fractional scale */
};

struct SpnScreen {
    SpnCanvas *canvas;
    SpnScreenPage page;
    SpnLaidOut shown; /* with no marks if nothing is */
};

SpnScreen *spn_screen_new(void)
{
    SpnScreen *screen = g_new0(SpnScreen, 1);
    screen->canvas = spn_canvas_new();
    return screen;
}

void spn_screen_forget(SpnScreen *screen)
{
    if (screen->shown.marks)
        spn_layout_clear(&screen->shown.layout);
    g_clear_pointer(&screen->shown.marks, g_ptr_array_unref);
}

void spn_screen_free(SpnScreen *screen)
{
    spn_screen_forget(screen);
    spn_canvas_free(screen->canvas);
    g_free(screen);
}

const SpnFrame *spn_screen_frame(const SpnScreen *screen)
{
    return &screen->shown.layout.axes.frame;
}

const SpnLayout *spn_screen_layout(const SpnScreen *screen)
{
    return &screen->shown.layout;
}

bool spn_screen_shows_page(const SpnScreen *screen, const SpnScreenPage *page)
{
    const SpnScreenPage *own = &screen->page;
    return screen->shown.marks && own->width == page->width && own->height == page->height &&
           own->density == page->density && spn_style_equal(&own->style, &page->style);
}

static void trim_caches(SpnScreen *screen)
{
    const SpnCanvas *canvas = screen->canvas;
    if (g_hash_table_size(canvas->stamps) > MOST_CACHED)
        g_hash_table_remove_all(canvas->stamps);
    if (g_hash_table_size(canvas->texts) > MOST_CACHED) {
        spn_screen_forget(screen); /* its captions point into the cache */
        g_hash_table_remove_all(canvas->texts);
    }
}

static cairo_rectangle_int_t pixels_under(const SpnScreenPage *page, SpnBox box, int margin)
{
    const double density = page->density;
    const SpnBox all = {0, 0, ceil(page->width * density), ceil(page->height * density)};
    const SpnBox snapped = {GRID * floor((box.left * density - 2) / GRID),
                            GRID * floor((box.top * density - 2) / GRID),
                            GRID * ceil((box.right * density + 2) / GRID),
                            GRID * ceil((box.bottom * density + 2) / GRID)};
    box = spn_box_intersection(spn_box_grown(snapped, margin), all);
    if (spn_box_is_empty(box))
        return (cairo_rectangle_int_t){0};
    return (cairo_rectangle_int_t){(int)box.left, (int)box.top, (int)spn_box_width(box),
                                   (int)spn_box_height(box)};
}

/* Returns the image, to which the canvas holds on until its cairo_t is destroyed. */
static cairo_surface_t *attach_image(SpnScreen *screen, cairo_rectangle_int_t pixels)
{
    /* Cairo would clear its own pixels, all of which the background covers. */
    static const cairo_user_data_key_t owner;
    const int stride = cairo_format_stride_for_width(CAIRO_FORMAT_RGB24, pixels.width);
    unsigned char *data = g_malloc_n(pixels.height, stride);
    cairo_surface_t *image = cairo_image_surface_create_for_data(
        data, CAIRO_FORMAT_RGB24, pixels.width, pixels.height, stride);
    cairo_surface_set_user_data(image, &owner, data, g_free);
    cairo_surface_set_device_scale(image, screen->page.density, screen->page.density);
    cairo_surface_set_device_offset(image, -pixels.x, -pixels.y);
    spn_canvas_attach(screen->canvas, cairo_create(image), &screen->page.style);
    return image;
}

static SpnLaidOut lay_out(SpnScreen *screen, const SpnFigure *figure, SpnBox page)
{
    SpnLaidOut next = {.marks = g_ptr_array_ref(figure->marks)};
    cairo_surface_destroy(attach_image(screen, (cairo_rectangle_int_t){0, 0, 1, 1}));
    spn_layout_init(&next.layout, screen->canvas, figure, page, page);
    cairo_destroy(screen->canvas->cr);
    return next;
}

SpnPatch spn_screen_draw(SpnScreen *screen, const SpnFigure *figure, const SpnScreenPage *page)
{
    trim_caches(screen);
    if (!spn_screen_shows_page(screen, page))
        spn_screen_forget(screen);
    screen->page = *page;
    const SpnBox whole = {0, 0, page->width, page->height};
    const SpnLaidOut next = lay_out(screen, figure, whole);
    const SpnBox damage =
        screen->shown.marks ? spn_damage_between(&screen->shown, &next, &page->style) : whole;
    spn_screen_forget(screen);
    screen->shown = next;

    SpnPatch patch = {.pixels = pixels_under(page, damage, 0)};
    if (patch.pixels.width > 0) {
        patch.image = attach_image(screen, pixels_under(page, damage, OVERLAP));
        spn_draw_background(screen->canvas, spn_box_grown(whole, 2 / page->density));
        spn_draw_figure(screen->canvas, &next.layout, figure);
        cairo_destroy(screen->canvas->cr);
    }
    return patch;
}
