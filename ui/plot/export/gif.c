/* Animations as GIF. */
#include "ui/plot/export/export.h"

#include <gif_lib.h>

enum {
    COLOURS = 255,
    UNCHANGED = COLOURS,
    BINS = 1 << 18,
    REST = 300 /* hundredths of a second */
};

typedef struct {
    GifColorType colours[COLOURS + 1];
    int count;
    guint32 uses[BINS], samples[BINS]; /* for colours of six bits a channel */
    gint16 nearest[BINS];              /* 1 + an index, or 0 if not yet known */
} Palette;

static guint32 *row_of(cairo_surface_t *image, int y)
{
    return (void *)(cairo_image_surface_get_data(image) +
                    (size_t)y * cairo_image_surface_get_stride(image));
}

static int bin_of(guint32 pixel)
{
    return (int)((pixel >> 6 & 0x3f000) | (pixel >> 4 & 0xfc0) | (pixel >> 2 & 0x3f));
}

static int distance(guint32 pixel, GifColorType colour)
{
    const int red = (int)(pixel >> 16 & 255) - colour.Red,
              green = (int)(pixel >> 8 & 255) - colour.Green,
              blue = (int)(pixel & 255) - colour.Blue;
    return red * red + green * green + blue * blue;
}

static void count_colours(Palette *palette, cairo_surface_t *image)
{
    for (int y = 0; y < cairo_image_surface_get_height(image); y++) {
        const guint32 *row = row_of(image, y);
        for (int x = 0, width = cairo_image_surface_get_width(image); x < width; x++) {
            palette->uses[bin_of(row[x])]++;
            palette->samples[bin_of(row[x])] = MAX(palette->samples[bin_of(row[x])], row[x]);
        }
    }
}

/* Chooses the palette greedily: each new colour is the one whose pixels are matched worst so far.
 */
static void choose_colours(Palette *palette)
{
    g_autofree int *gaps = g_new(int, BINS), *bins = g_new(int, BINS);
    int used = 0;
    for (int bin = 0; bin < BINS; bin++) {
        gaps[used] = 1 << 18;
        bins[used] = bin;
        used += palette->uses[bin] > 0;
    }
    for (; palette->count < MIN(COLOURS, used); palette->count++) {
        int worst = 0;
        for (int i = 0; i < used; i++)
            if ((double)gaps[i] * palette->uses[bins[i]] >
                (double)gaps[worst] * palette->uses[bins[worst]])
                worst = i;
        const guint32 pixel = palette->samples[bins[worst]];
        const GifColorType colour = palette->colours[palette->count] =
            (GifColorType){pixel >> 16, pixel >> 8, pixel};
        for (int i = 0; i < used; i++)
            gaps[i] = MIN(gaps[i], distance(palette->samples[bins[i]], colour));
    }
}

static GifPixelType index_of(Palette *palette, guint32 pixel)
{
    gint16 *known = &palette->nearest[bin_of(pixel)];
    if (*known == 0) {
        int best = 0;
        for (int i = 1; i < palette->count; i++)
            best = distance(pixel, palette->colours[i]) < distance(pixel, palette->colours[best])
                       ? i
                       : best;
        *known = (gint16)(best + 1);
    }
    return *known - 1;
}

static int append_bytes(GifFileType *gif, const GifByteType *data, int length)
{
    g_byte_array_append(gif->UserData, data, length);
    return length;
}

static void put_head(GifFileType *gif, Palette *palette, cairo_surface_t *image)
{
    const ColorMapObject map = {COLOURS + 1, 8, .Colors = palette->colours};
    EGifSetGifVersion(gif, true);
    EGifPutScreenDesc(gif, cairo_image_surface_get_width(image),
                      cairo_image_surface_get_height(image), 8, 0, &map);
    EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE); /* loop for ever */
    EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0");
    EGifPutExtensionBlock(gif, 3, "\1\0\0");
    EGifPutExtensionTrailer(gif);
}

/* Pixels that are as `before`, which may be NULL, are left transparent. */
static bool put_frame(GifFileType *gif, Palette *palette, cairo_surface_t *image,
                      cairo_surface_t *before, int delay)
{
    GifByteType control[4];
    EGifGCBToExtension(&(GraphicsControlBlock){DISPOSE_DO_NOT, false, delay, UNCHANGED}, control);
    EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, sizeof control, control);
    bool good = EGifPutImageDesc(gif, 0, 0, gif->SWidth, gif->SHeight, false, NULL);
    g_autofree GifPixelType *line = g_malloc(gif->SWidth);
    for (int y = 0; y < gif->SHeight && good; y++) {
        const guint32 *row = row_of(image, y), *old = before ? row_of(before, y) : NULL;
        for (int x = 0; x < gif->SWidth; x++)
            line[x] = old && old[x] == row[x] ? UNCHANGED : index_of(palette, row[x]);
        good = EGifPutLine(gif, line, gif->SWidth);
    }
    return good;
}

GBytes *spn_gif_render(SpnFramePainter paint, void *data, int frames, double seconds,
                       GError **error)
{
    g_autofree Palette *palette = g_new0(Palette, 1);
    for (int third = 0; third <= 3; third++) {
        cairo_surface_t *image = paint((frames - 1) * third / 3, data, error);
        if (!image)
            return NULL;
        count_colours(palette, image);
        cairo_surface_destroy(image);
    }
    choose_colours(palette);

    g_autoptr(GByteArray) file = g_byte_array_new();
    GifFileType *gif = EGifOpen(file, append_bytes, NULL);
    cairo_surface_t *before = NULL;
    bool good = gif != NULL;
    for (int frame = 0; frame < frames && good; frame++) {
        cairo_surface_t *image = paint(frame, data, NULL);
        if (image && frame == 0)
            put_head(gif, palette, image);
        good = image &&
               put_frame(gif, palette, image, before,
                         frame + 1 < frames ? (int)CLAMP(100 * seconds / frames + 1e-6, 4, REST)
                                            : REST);
        cairo_surface_destroy(before);
        before = image;
    }
    cairo_surface_destroy(before);
    if (EGifCloseFile(gif, NULL) && good)
        return g_byte_array_free_to_bytes(g_steal_pointer(&file));
    g_set_error_literal(error, SPN_EXPORT_ERROR, SPN_EXPORT_ERROR_FAILED,
                        "there is not enough memory for the GIF");
    return NULL;
}
