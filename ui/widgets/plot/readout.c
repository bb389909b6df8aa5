#include "ui/widgets/plot/readout.h"

#include "ui/views/text/words.h"

#include <math.h>

static void append_coordinate(GString *text, const SpnAxis *axis, double value)
{
    const char *name = axis->symbol ? axis->symbol : axis->label;
    g_string_append_printf(text, "%s = %s", name ? name : "", spn_rounded(value, 4).text);
}

static void append_spread(GString *text, const SpnDatum *datum)
{
    const double above = datum->high - datum->y, below = datum->y - datum->low;
    if (!(above + below > 0))
        return;
    if (fabs(above - below) < 1e-6 * above)
        g_string_append_printf(text, " ± %s", spn_rounded(above, 2).text);
    else
        g_string_append_printf(text, " (%s to %s)", spn_rounded(datum->low, 3).text,
                               spn_rounded(datum->high, 3).text);
}

char *spn_readout_text(const SpnFigure *figure, const SpnFrame *frame, double x, double y)
{
    const double reach = 12; /* pixels */
    if (!frame->has_axes || isnan(x))
        return NULL;
    SpnHit hit;
    if (!spn_frame_pick(frame, figure, x, y, reach, &hit)) {
        if (!spn_frame_contains(frame, x, y))
            return NULL;
        hit = (SpnHit){.datum.x = spn_scale_to_value(&frame->x, x),
                       .datum.y = spn_scale_to_value(&frame->y, y)};
    }

    GString *text = g_string_new(NULL);
    if (hit.mark)
        g_string_append_printf(text, "<b>%s</b>\n", hit.mark->text);
    append_coordinate(text, &figure->x, hit.datum.x);
    g_string_append_c(text, '\n');
    append_coordinate(text, &figure->y, hit.datum.y);
    if (hit.mark && hit.mark->kind == SPN_MARK_SERIES)
        append_spread(text, &hit.datum);
    if (hit.mark && hit.mark->kind == SPN_MARK_CELLS)
        g_string_append_printf(text, "\n%s", spn_rounded(hit.datum.low, 3).text);
    return g_string_free(text, false);
}
