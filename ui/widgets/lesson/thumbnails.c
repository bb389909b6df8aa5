#include "ui/widgets/lesson/thumbnails.h"

#include "core/io/session_json.h"
#include "ui/lab/worker.h"
#include "ui/plot/export/export.h"
#include "ui/views/view.h"

/* Pixels to each of the screen's, and the most pictures that are kept. */
enum { DENSITY = 2, MOST_KEPT = 400 };

struct SpnThumbnails {
    SpnWorker *worker;
    GHashTable *textures; /* by fingerprint */
    void (*drawn)(void *owner);
    void *owner;
};

typedef struct {
    SpnSession *session;
    char *fingerprint;
    GdkTexture *texture;
} Thumbnail;

static void free_thumbnail(void *task)
{
    Thumbnail *thumbnail = task;
    spn_session_free(thumbnail->session);
    g_free(thumbnail->fingerprint);
    g_clear_object(&thumbnail->texture);
    g_free(thumbnail);
}

/* Bold lines and no words but the axes', since nothing else could be read at this size. */
static void paint_view(cairo_t *cr, SpnView view, const SpnViewContext *context, GdkRectangle box)
{
    g_autoptr(GPtrArray) alone = g_ptr_array_new_with_free_func((GDestroyNotify)spn_figure_free);
    g_ptr_array_add(alone, spn_view_build(view, context));
    SpnPage page = {2.0 * box.width, 2.0 * box.height, 36, .style = spn_style_screen(false)};
    page.style.font_size *= 0.6;
    page.style.line_width *= 2;
    page.style.grid = false;
    cairo_surface_t *image = spn_export_paint(alone, &page, NULL);
    if (!image)
        return;
    cairo_set_source_surface(cr, image, box.x, box.y);
    cairo_paint(cr);
    cairo_surface_destroy(image);
}

/* The small views are stacked on the right, as in the window. */
static bool draw(void *task, void *solutions, const SpnCancel *cancel)
{
    Thumbnail *thumbnail = task;
    if (!spn_solution_cache_solve(solutions, thumbnail->session, cancel))
        return false;
    SpnViewContext context = spn_view_context(thumbnail->session, solutions);
    context.compact = true;
    const SpnPanels *panels = &thumbnail->session->display.panels;
    const int width = DENSITY * SPN_THUMBNAIL_WIDTH, height = DENSITY * SPN_THUMBNAIL_HEIGHT;
    const int small = panels->count - 1, left = small > 0 ? width * 7 / 10 : width;
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cr = cairo_create(image);
    paint_view(cr, panels->views[0], &context, (GdkRectangle){0, 0, left, height});
    context.tall = small == 1;
    for (int i = 0; i < small; i++)
        paint_view(cr, panels->views[i + 1], &context,
                   (GdkRectangle){left, i * height / small, width - left, height / small});
    cairo_destroy(cr);
    cairo_surface_flush(image);
    const gsize stride = cairo_image_surface_get_stride(image);
    g_autoptr(GBytes) pixels = g_bytes_new(cairo_image_surface_get_data(image), stride * height);
    thumbnail->texture = gdk_memory_texture_new(width, height, GDK_MEMORY_DEFAULT, pixels, stride);
    cairo_surface_destroy(image);
    return true;
}

static void on_drawn(void *task, void *owner)
{
    SpnThumbnails *self = owner;
    Thumbnail *thumbnail = task;
    if (g_hash_table_size(self->textures) >= MOST_KEPT)
        g_hash_table_remove_all(self->textures);
    g_hash_table_insert(self->textures, g_steal_pointer(&thumbnail->fingerprint),
                        g_steal_pointer(&thumbnail->texture));
    self->drawn(self->owner);
}

SpnThumbnails *spn_thumbnails_new(void (*drawn)(void *owner), void *owner)
{
    static const SpnWorkerKind kind = {draw, on_drawn, free_thumbnail,
                                       (GDestroyNotify)spn_solution_cache_free};
    SpnThumbnails *self = g_new(SpnThumbnails, 1);
    *self = (SpnThumbnails){spn_worker_new(&kind, spn_solution_cache_new(), self),
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref),
                            drawn, owner};
    return self;
}

void spn_thumbnails_free(SpnThumbnails *thumbnails)
{
    spn_worker_free(thumbnails->worker);
    g_hash_table_unref(thumbnails->textures);
    g_free(thumbnails);
}

/* Equal for sessions that look alike. A curve that is being computed changes it four times. */
static char *fingerprint_of(const SpnSession *session)
{
    SpnSession wordless = *session;
    wordless.title = wordless.caption = wordless.source = (char[]){""};
    g_autofree char *json = spn_session_to_json(&wordless, SPN_WITHOUT_RUNS);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, json, -1);
    GString *fingerprint = g_string_new(sum);
    g_string_append_printf(fingerprint, " %u", spn_session_trail(session)->len);
    for (guint i = 0; i < session->curves->len; i++)
        g_string_append_printf(
            fingerprint, " %d",
            (int)(4 * spn_results_progress(spn_session_curve(session, i)->results)));
    return g_string_free(fingerprint, FALSE);
}

GdkPaintable *spn_thumbnails_get(SpnThumbnails *thumbnails, const SpnSession *session)
{
    g_autofree char *fingerprint = fingerprint_of(session);
    GdkPaintable *ready = g_hash_table_lookup(thumbnails->textures, fingerprint);
    if (!ready && !spn_worker_is_busy(thumbnails->worker)) {
        const Thumbnail task = {spn_session_copy(session), g_steal_pointer(&fingerprint), NULL};
        spn_worker_run(thumbnails->worker, g_memdup2(&task, sizeof task));
    }
    return ready;
}
