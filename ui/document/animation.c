#include "ui/document/animation.h"

#include "ui/document/page.h"
#include "ui/plot/gif.h"
#include "ui/views/film.h"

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

static cairo_surface_t *paint(int frame, void *data, GError **error)
{
    const SpnFilm *film = data;
    const SpnViewContext context = spn_film_frame(film, frame);
    g_autoptr(GPtrArray) panels = spn_view_build_panels(&context);
    const SpnPage page = spn_document_page(&context.session->display);
    return spn_export_paint(panels, &page, error);
}

GBytes *spn_animation_render(const SpnSession *session, SpnShelf *shelf, GError **error)
{
    g_autoptr(SpnSession) suited = spn_session_copy(session);
    suited->display = spn_animation_display(&session->display);
    SpnFilm film = spn_film(suited, shelf, (SpnCue){.until = G_MAXINT}, MOST_FRAMES);
    return spn_gif_render(paint, &film, film.frames, SECONDS, error);
}
