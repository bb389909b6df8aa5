#include "ui/document/animation.h"

#include "ui/document/page.h"
#include "ui/plot/export/export.h"

#include <math.h>

enum { MOST_FRAMES = 100, SECONDS = 8 };

SpnDisplay spn_animation_display(const SpnDisplay *display)
{
    SpnDisplay suited = *display;
    if (isnan(suited.size.width) && suited.look == SPN_LOOK_PAPER)
        suited.look = SPN_LOOK_SLIDE;
    if (isnan(suited.size.width) && isnan(suited.dpi))
        suited.dpi = 96;
    return suited;
}

static bool measure(SpnFilmLayout *layout, const SpnViewContext *context, const SpnPage *page,
                    bool apart)
{
    g_autoptr(GPtrArray) panels = spn_view_build_panels(context);
    if (!apart)
        return spn_export_measure(panels, page, layout->panels);
    bool again = false;
    for (guint i = 0; i < panels->len; i++)
        again |= spn_export_measure(&(GPtrArray){panels->pdata + i, 1}, page, layout->panels + i);
    return again;
}

/* A view along the swept axis only fills up, so its finished figure suits every frame. The others
 * show something else in each, and get the room that all of their frames leave. */
void spn_film_layout_init(SpnFilmLayout *layout, const SpnFilm *film, const SpnPage *page,
                          bool apart)
{
    const SpnPanels *views = &film->still.session->display.panels;
    layout->finished = spn_view_build_panels(&film->still);
    bool changing = false;
    for (int i = 0; i < views->count; i++) {
        const bool fills = spn_views[views->views[i]].traits & SPN_ALONG_AXIS;
        layout->panels[i] = (SpnFixedLayout){fills ? layout->finished->pdata[i] : NULL,
                                             .bounds = {0, 0, page->width, page->height}};
        changing |= !fills;
    }
    for (bool again = true; again;) {
        again = false;
        for (int i = 0; i < views->count; i++)
            layout->panels[i].bounds = (SpnBox){0, 0, page->width, page->height};
        for (int frame = changing ? 0 : film->frames - 1; frame < film->frames; frame++) {
            const SpnViewContext context = spn_film_frame(film, frame);
            again |= measure(layout, &context, page, apart);
        }
    }
}

void spn_film_layout_clear(SpnFilmLayout *layout)
{
    g_clear_pointer(&layout->finished, g_ptr_array_unref);
}

typedef struct {
    SpnSession *session;
    SpnFilm film;
    SpnFilmLayout layout;
    SpnPage page;
    GPtrArray *losses; /* until the last frame has been painted once */
} Animation;

static void clear_animation(Animation *animation)
{
    spn_film_layout_clear(&animation->layout);
    spn_session_free(animation->session);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Animation, clear_animation)

static void init_animation(Animation *animation, const SpnSession *session,
                           SpnSolutionCache *solutions)
{
    animation->session = spn_session_copy(session);
    animation->session->display = spn_animation_display(&session->display);
    animation->film =
        spn_film(animation->session, solutions, (SpnCue){.until = G_MAXINT}, MOST_FRAMES);
    animation->page = spn_document_page(&animation->session->display);
    spn_film_layout_init(&animation->layout, &animation->film, &animation->page, false);
    animation->page.fixed = animation->layout.panels;
    animation->losses = session->remarks;
}

static cairo_surface_t *paint(int frame, void *data, GError **error)
{
    Animation *animation = data;
    const SpnViewContext context = spn_film_frame(&animation->film, frame);
    g_autoptr(GPtrArray) panels = spn_view_build_panels(&context);
    animation->page.losses =
        frame + 1 == animation->film.frames ? g_steal_pointer(&animation->losses) : NULL;
    return spn_export_paint(panels, &animation->page, error);
}

GBytes *spn_animation_render(const SpnSession *session, SpnSolutionCache *solutions, GError **error)
{
    g_auto(Animation) animation = {0};
    init_animation(&animation, session, solutions);
    const int frames = animation.film.frames;
    const double seconds = animation.film.slow ? 1.2 * frames : fmin(SECONDS, 0.6 * frames);
    return spn_gif_render(paint, &animation, frames, seconds, error);
}

cairo_surface_t *spn_animation_last_frame(const SpnSession *session, SpnSolutionCache *solutions,
                                          GError **error)
{
    g_auto(Animation) animation = {0};
    init_animation(&animation, session, solutions);
    return paint(animation.film.frames - 1, &animation, error);
}
