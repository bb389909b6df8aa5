/* The transitions of the theory against K, on their way to the limit of large K. */
#include "ui/views/drawing.h"
#include "ui/views/marks/swept_axis.h"
#include "ui/views/text/words.h"

#include <math.h>

static void draw_transition(SpnDrawing *drawing, const SpnPhases *units, SpnTransition transition)
{
    static const SpnInk inks[SPN_TRANSITION_COUNT] = {SPN_INK_PURPLE,     SPN_INK_BLUE,
                                                      SPN_INK_VERMILLION, SPN_INK_MUTED,
                                                      SPN_INK_GREEN,      SPN_INK_ORANGE};
    static const SpnMarker markers[SPN_TRANSITION_COUNT] = {SPN_MARKER_DIAMOND, SPN_MARKER_CIRCLE,
                                                            SPN_MARKER_SQUARE,  SPN_MARKER_CROSS,
                                                            SPN_MARKER_STAR,    SPN_MARKER_STAR};
    const SpnPen pen = {.ink = inks[transition],
                        .marker = markers[transition],
                        .dash = spn_transition_dash(transition),
                        .width = 1,
                        .marker_scale = 0.8,
                        .term = spn_transition_term(transition)};
    g_autofree char *name =
        g_strconcat(spn_transition_words(transition), " ",
                    spn_transition_symbol(SPN_ALPHA_AXIS, transition).text, NULL);
    SpnMark *line = spn_drawing_add_series(drawing, pen, name);
    g_autofree char *invalid_name = g_strconcat(name, ", not valid", NULL);
    SpnMark *invalid = spn_drawing_add_series(drawing, spn_greyed(pen), invalid_name);
    for (const SpnPhaseRow *row = units->rows; row < units->rows + units->row_count; row++) {
        const double alpha = row->transitions[transition];
        if (isnan(alpha))
            continue;
        /* A theory that is rough as a whole says so in its title. */
        SpnMark *own = row->transition_valid[transition] || !row->valid ? line : invalid;
        if (row->hidden_units != SPN_K_INFINITE) {
            spn_mark_add_point(own, row->hidden_units, alpha);
            continue;
        }
        g_autofree char *limit =
            g_strconcat(SPN_TEXT_K " = ∞: ", spn_number_padded(alpha).text, NULL);
        spn_figure_add_at(
            drawing->figure, SPN_MARK_Y_RULE,
            (SpnPen){.ink = own->pen.ink, .fade = 0.4, .width = 0.6, .term = "infinite committee"},
            drawing->context->compact ? NULL : limit, NAN, alpha);
    }
    if (line->data->len > 0)
        spn_drawing_add_legend(drawing, pen, name);
    if (invalid->data->len > 0)
        spn_drawing_add_legend(drawing, invalid->pen, invalid_name);
}

static void set_axes(SpnDrawing *drawing, const SpnPhases *units)
{
    double most_units = 2, highest = 0, lowest = INFINITY;
    for (const SpnPhaseRow *row = units->rows; row < units->rows + units->row_count; row++) {
        most_units = row->hidden_units == SPN_K_INFINITE ? most_units : row->hidden_units;
        const double first = fmax(row->transitions[SPN_ALPHA_C], row->transitions[SPN_ALPHA_ONSET]),
                     spinodal =
                         fmax(row->transitions[SPN_ALPHA_S], row->transitions[SPN_ALPHA_GLASS_END]);
        /* A spinodal that runs off with K would squeeze all else. */
        highest = fmax(highest, fmax(first, fmin(spinodal, 3 * first) * (isnan(spinodal) ? 0 : 1)));
        lowest = fmin(lowest, first);
    }
    SpnFigure *figure = drawing->figure;
    figure->x.log = true;
    spn_drawing_name_axis(drawing, &figure->x, "hidden units", SPN_TEXT_K, "hidden units");
    spn_drawing_name_axis(drawing, &figure->y, SPN_ALPHA_AXIS->words, SPN_TEXT_ALPHA, "examples");
    spn_axis_suggest(&figure->x, 0.8, 1.3 * most_units);
    spn_axis_suggest(&figure->y, figure->y.log ? lowest / 2 : 0, 1.15 * highest);
}

void spn_draw_large_k(SpnDrawing *drawing)
{
    const SpnSolvedCurve *curve = drawing->focus->curve;
    const SpnPhases *units = curve->units;
    if (!units) {
        spn_drawing_explain_no_theory(drawing);
        return;
    }
    if (units->row_count == 0 || !spn_drawing_shows(drawing, SPN_LAYER_THEORY)) {
        spn_drawing_explain(
            drawing, units->row_count ? "These transitions are theory, and that layer is hidden."
                                      : "In this theory the machine learns smoothly at every K.");
        return;
    }
    set_axes(drawing, units);
    const SpnMachine *machine = &curve->experiment.machine;
    g_autofree char *title =
        g_strdup_printf("%s %s, " SPN_TEXT_T " = %s", spn_weight_types[machine->weights].name,
                        spn_architectures[machine->architecture].words,
                        spn_rounded(units->query.temperature, 3).text);
    spn_drawing_set_title(drawing, title);
    spn_drawing_name_theory(drawing, (SpnPen){0}, units->title, units->rows->valid);
    for (SpnTransition transition = 0; transition < SPN_TRANSITION_COUNT; transition++)
        draw_transition(drawing, units, transition);
    if (isfinite(drawing->context->cursor.x))
        spn_swept_axis_mark(drawing, machine->hidden_units);
}
