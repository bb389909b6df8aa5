#include "ui/views/marks/trail.h"

#include "ui/views/text/words.h"

#include <math.h>

static SpnMark *add_line(SpnDrawing *drawing, SpnInk ink, const char *name)
{
    SpnPen pen = {.ink = ink, .fade = 0.15, .width = 1, .term = "trail"};
    SpnMark *line = spn_drawing_add_series(drawing, pen, name);
    /* On the phase diagram it may cross the names of the regions, which would else dodge it. */
    line->background = drawing->view == SPN_VIEW_PHASE;
    if (!line->background)
        spn_drawing_add_legend(drawing, pen, name);
    return line;
}

static double read_height(const SpnTrailPoint *point, size_t offset)
{
    return *(const double *)((const char *)point + offset);
}

void spn_trail_draw(SpnDrawing *drawing, size_t height)
{
    const GArray *trail = spn_session_trail(drawing->context->session);
    if (trail->len == 0)
        return;

    SpnMark *rising = add_line(drawing, SPN_INK_VERMILLION, "trail, " SPN_TEXT_ALPHA " raised");
    SpnMark *falling = add_line(drawing, SPN_INK_BLUE, "trail, " SPN_TEXT_ALPHA " lowered");
    SpnMark *line = rising;
    const SpnTrailPoint *points = &g_array_index(trail, SpnTrailPoint, 0);
    spn_mark_add_point(line, points->alpha, read_height(points, height));
    for (guint i = 1; i < trail->len; i++) {
        const SpnTrailPoint *point = &points[i], *before = point - 1;
        SpnMark *next = point->alpha > before->alpha   ? rising
                        : point->alpha < before->alpha ? falling
                                                       : line;
        if (next != line || point->measurement.placed > 0) {
            spn_mark_add_point(next, NAN, NAN);
            if (point->measurement.placed == 0)
                spn_mark_add_point(next, before->alpha, read_height(before, height));
        } else if (point->alpha == before->alpha &&
                   read_height(point, height) == read_height(before, height)) {
            continue;
        }
        line = next;
        spn_mark_add_point(line, point->alpha, read_height(point, height));
    }

    const SpnTrailPoint *student = spn_view_student(drawing->context);
    if (student) {
        SpnPen pen = spn_drawing_student_pen();
        spn_figure_add_at(drawing->figure, SPN_MARK_SERIES, pen, "the student", student->alpha,
                          read_height(student, height));
        spn_drawing_add_legend(drawing, pen, "the student");
    }
}
