#include "ui/widgets/plot/picture.h"

enum { MOST_LAYERS = 128 };

typedef struct {
    SpnPatch patch;
    GskRenderNode *node;
} Layer;

static void clear_layer(void *data)
{
    Layer *layer = data;
    gsk_render_node_unref(layer->node);
    cairo_surface_destroy(layer->patch.image);
}

void spn_picture_init(SpnPicture *picture)
{
    *picture = (SpnPicture){spn_screen_new(), g_array_new(false, false, sizeof(Layer))};
    g_array_set_clear_func(picture->layers, clear_layer);
}

void spn_picture_clear(SpnPicture *picture)
{
    g_array_unref(picture->layers);
    spn_screen_free(picture->screen);
}

/* Not a texture: without a GPU, GTK 4.8 converts one more slowly than we draw it. */
static GskRenderNode *node_of(cairo_surface_t *image, double density)
{
    double left, top;
    cairo_surface_get_device_offset(image, &left, &top);
    GskRenderNode *node = gsk_cairo_node_new(
        &GRAPHENE_RECT_INIT((float)(-left / density), (float)(-top / density),
                            (float)(cairo_image_surface_get_width(image) / density),
                            (float)(cairo_image_surface_get_height(image) / density)));
    cairo_t *cr = gsk_cairo_node_get_draw_context(node);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_paint(cr);
    cairo_destroy(cr);
    return node;
}

static void drop_hidden_layers(GArray *layers, const SpnScreenPage *page)
{
    cairo_region_t *open = cairo_region_create_rectangle(&(cairo_rectangle_int_t){
        0, 0, (int)ceil(page->width * page->density), (int)ceil(page->height * page->density)});
    for (guint i = layers->len; i-- > 0;) {
        const cairo_rectangle_int_t *pixels = &g_array_index(layers, Layer, i).patch.pixels;
        if (cairo_region_contains_rectangle(open, pixels) == CAIRO_REGION_OVERLAP_OUT)
            g_array_remove_index(layers, i);
        else
            cairo_region_subtract_rectangle(open, pixels);
    }
    cairo_region_destroy(open);
}

void spn_picture_update(SpnPicture *picture, const SpnFigure *figure, const SpnScreenPage *page)
{
    if (picture->layers->len >= MOST_LAYERS)
        spn_screen_forget(picture->screen);
    Layer layer = {.patch = spn_screen_draw(picture->screen, figure, page)};
    if (!layer.patch.image)
        return;
    layer.node = node_of(layer.patch.image, page->density);
    g_array_append_val(picture->layers, layer);
    drop_hidden_layers(picture->layers, page);
}

void spn_picture_snapshot(const SpnPicture *picture, GtkSnapshot *snapshot)
{
    for (guint i = 0; i < picture->layers->len; i++)
        gtk_snapshot_append_node(snapshot, g_array_index(picture->layers, Layer, i).node);
}
