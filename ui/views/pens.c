/* The pens that the views share, so that a mark means the same in all of them. */
#include "ui/views/drawing.h"

SpnInk spn_shown_ink(const SpnShown *shown, SpnInk usual)
{
    return shown->coloured ? shown->ink : usual;
}

bool spn_drawing_is_quiet(const SpnDrawing *drawing, const SpnShown *shown)
{
    return drawing->context->for_audience && shown != drawing->focus;
}

bool spn_drawing_has_one_direction(const SpnDrawing *drawing)
{
    unsigned directions = 0;
    for (const SpnShown *shown = drawing->shown; shown <= drawing->focus; shown++) {
        const SpnExperiment *experiment = &shown->curve->experiment;
        if (experiment->runs > 0)
            directions |= experiment->protocol->route.returns
                              ? ~0U
                              : 1U << spn_schedule_step(experiment, 0).direction;
    }
    return (directions & (directions - 1)) == 0;
}

SpnMarker spn_direction_marker(SpnDirection direction)
{
    return direction == SPN_UP     ? SPN_MARKER_RIGHT
           : direction == SPN_DOWN ? SPN_MARKER_LEFT
                                   : SPN_MARKER_CIRCLE;
}

/* A paper may be printed in grey. Its earlier curves then differ in shape, if there are no
 * directions to tell apart, and otherwise in size as well as in lightness. */
SpnPen spn_drawing_run_pen(const SpnDrawing *drawing, const SpnShown *shown, SpnDirection direction)
{
    static const SpnMarker shapes[] = {SPN_MARKER_SQUARE, SPN_MARKER_DIAMOND, SPN_MARKER_STAR,
                                       SPN_MARKER_UP,     SPN_MARKER_DOWN,    SPN_MARKER_CROSS};
    static const double sizes[] = {0.78, 0.78, 0.58, 1.22, 1.22};
    SpnPen pen = {
        .ink = spn_shown_ink(shown, direction == SPN_DOWN ? SPN_INK_BLUE : SPN_INK_VERMILLION),
        .marker = spn_direction_marker(direction),
        .marker_scale = 1,
        .term = spn_direction_term(&shown->curve->experiment, direction)};
    if (shown == drawing->focus)
        return pen;
    if (drawing->context->for_audience)
        pen.marker_scale = shown->curve->experiment.protocol->route.returns ? 0.78 : 0.9;
    else if (direction == SPN_FRESH || spn_drawing_has_one_direction(drawing))
        pen.marker = shapes[shown->index % G_N_ELEMENTS(shapes)];
    else
        pen.marker_scale = sizes[shown->index % G_N_ELEMENTS(sizes)];
    return pen;
}

SpnPen spn_drawing_student_pen(void)
{
    return (SpnPen){
        .ink = SPN_INK_GREEN, .marker = SPN_MARKER_CIRCLE, .marker_scale = 1.7, .term = "hands-on"};
}

SpnPen spn_with_term(SpnPen pen, const char *term)
{
    pen.term = term;
    return pen;
}

SpnPen spn_greyed(SpnPen pen)
{
    pen.term = "invalid";
    pen.ink = SPN_INK_MUTED;
    pen.fade = 0.35;
    return pen;
}

SpnPen spn_reserving(SpnPen pen)
{
    pen.fade = 1;
    return pen;
}

SpnDash spn_stability_dash(SpnStability stability)
{
    return stability == SPN_STABLE       ? SPN_SOLID
           : stability == SPN_METASTABLE ? SPN_DASHED
                                         : SPN_DOTTED;
}

SpnDash spn_transition_dash(SpnTransition transition)
{
    static const SpnDash dashes[SPN_TRANSITION_COUNT] = {[SPN_ALPHA_ONSET] = SPN_DASH_DOT,
                                                         [SPN_ALPHA_S] = SPN_DASHED,
                                                         [SPN_ALPHA_ZERO_ENTROPY] =
                                                             SPN_DASH_DOT_DOT,
                                                         [SPN_ALPHA_GLASS_END] = SPN_DASH_DOT};
    return dashes[transition];
}
