#include "ui/widgets/plot/parts.h"

#include <string.h>

static const SpnDatum NO_DATUM = {NAN, NAN, NAN, NAN};

char *spn_plain_text(const char *markup)
{
    g_autoptr(GString) spelt = g_string_new(markup);
    g_string_replace(spelt, "<sub>", "_<sub>", 0);
    g_string_replace(spelt, "<sup>", "^<sup>", 0);
    char *plain;
    return pango_parse_markup(spelt->str, -1, 0, NULL, &plain, NULL, NULL)
               ? g_strdelimit(plain, "\n", ' ')
               : g_strdup(markup);
}

bool spn_marks_are_alike(const SpnMark *a, const SpnMark *b)
{
    return g_strcmp0(a->pen.term, b->pen.term) == 0;
}

bool spn_part_includes(const SpnPart *part, const SpnMark *mark)
{
    if (!spn_mark_is_named(mark) || !part->term || (part->mark && !spn_box_is_empty(part->box)))
        return false;
    if (g_str_equal(part->term, "open marker"))
        return mark->pen.hollow && mark->pen.marker != SPN_MARKER_STAR;
    if (part->mark && g_str_equal(part->term, "run"))
        return g_strcmp0(mark->text, part->name) == 0;
    return g_strcmp0(mark->pen.term, part->term) == 0;
}

/* The area that a label names, or NULL. */
static const SpnMark *labelled_area(const SpnFigure *figure, const SpnMark *mark)
{
    for (guint i = 0; i < figure->marks->len && mark->kind == SPN_MARK_LABEL; i++) {
        const SpnMark *area = figure->marks->pdata[i];
        if (area->kind == SPN_MARK_AREA && spn_marks_are_alike(area, mark))
            return area;
    }
    return NULL;
}

/* An open marker lies on a mean, whose error bar it shares. */
static SpnDatum with_error(const SpnFigure *figure, const SpnMark *mark, SpnDatum datum)
{
    for (guint i = figure->marks->len; i-- > 0 && mark->pen.hollow && isnan(datum.low);) {
        const SpnMark *means = figure->marks->pdata[i];
        for (guint j = 0; j < means->data->len && means->kind == SPN_MARK_SERIES; j++) {
            const SpnDatum mean = spn_mark_datum(means, j);
            if (mean.x == datum.x && mean.y == datum.y && means->pen.ink == mark->pen.ink)
                datum = mean;
        }
    }
    return datum;
}

static bool shows_text(const SpnCaption *caption, const char *markup)
{
    g_autofree char *plain = NULL;
    return markup && pango_parse_markup(markup, -1, 0, NULL, &plain, NULL, NULL) &&
           g_str_equal(plain, pango_layout_get_text(caption->text->layout));
}

/* A legend's entry, in the legend or beside its curve, or the text of a mark. */
static bool find_named(const SpnFigure *figure, const SpnCaption *caption, bool in_legend,
                       SpnPart *part)
{
    for (guint i = 0; i < figure->marks->len && !in_legend; i++) {
        const SpnMark *mark = figure->marks->pdata[i];
        const bool is_rule = mark->kind == SPN_MARK_X_RULE || mark->kind == SPN_MARK_Y_RULE;
        if ((is_rule || mark->kind == SPN_MARK_LABEL || mark->kind == SPN_MARK_WORDS) &&
            mark->pen.term && shows_text(caption, mark->text)) {
            part->term = mark->pen.term;
            part->name = strchr(mark->text, '\n') ? NULL : mark->text; /* broken to fit its place */
            const SpnMark *area = labelled_area(figure, mark);
            if (area && area->text)
                part->name = area->text;
            part->mark = mark;
            part->datum = is_rule ? spn_mark_datum(mark, 0) : NO_DATUM;
            return true;
        }
    }
    for (guint i = 0; i < figure->legend->len; i++) {
        const SpnLegendEntry *entry = &g_array_index(figure->legend, SpnLegendEntry, i);
        if (shows_text(caption, entry->text)) {
            part->term = entry->pen.term;
            part->name = entry->text;
            return true;
        }
    }
    return false;
}

/* In the legend, the sample to the left of a name counts with it. */
static bool find_text(const SpnFigure *figure, const SpnLayout *layout, SpnPart *part)
{
    for (guint i = 0; i < layout->captions->len; i++) {
        const SpnCaption *caption = &g_array_index(layout->captions, SpnCaption, i);
        SpnBox box = spn_box_grown(caption->box, 1);
        const bool in_legend = !spn_box_is_empty(layout->legend.box) &&
                               spn_box_contains(layout->legend.box, spn_box_centre(box));
        if (in_legend)
            box.left -= layout->legend.sample_width + caption->text->size;
        if (spn_box_contains(box, part->place) && find_named(figure, caption, in_legend, part)) {
            part->box = box;
            return true;
        }
    }
    return false;
}

/* With its numbers and its title. */
static SpnPart axis_part(const SpnFigure *figure, const SpnLayout *layout, bool upright)
{
    const SpnAxis *axis = upright ? &figure->y : &figure->x;
    const SpnBox frame = spn_frame_box(&layout->axes.frame);
    SpnBox box = upright ? (SpnBox){frame.left, frame.top, frame.left, frame.bottom}
                         : (SpnBox){frame.left, frame.bottom, frame.right, layout->axes.bottom};
    for (guint i = 0; i < layout->captions->len && upright; i++) {
        const SpnCaption *caption = &g_array_index(layout->captions, SpnCaption, i);
        if (caption->box.top < frame.bottom && caption->box.bottom > frame.top)
            box.left = fmin(box.left, caption->box.left);
    }
    return (SpnPart){axis->term, axis->label, NULL, NO_DATUM, spn_box_centre(box), box};
}

static SpnPart part_of_hit(const SpnFigure *figure, const SpnHit *hit, SpnPoint place)
{
    return (SpnPart){hit->on_error_bar ? "error bar" : hit->mark->pen.term,
                     hit->on_error_bar ? NULL : hit->mark->text, hit->mark,
                     figure->diagram ? NO_DATUM : with_error(figure, hit->mark, hit->datum),
                     .place = place};
}

SpnPart spn_part_at(const SpnFigure *figure, const SpnLayout *layout, SpnPoint place)
{
    const double reach = figure->diagram ? 4 : 9; /* pixels */
    const SpnFrame *frame = &layout->axes.frame;
    SpnPart part = {.datum = NO_DATUM, .place = place};
    SpnHit hit;
    if (find_text(figure, layout, &part))
        return part;
    if (spn_frame_pick(frame, figure, place.x, place.y, reach, &hit))
        return part_of_hit(figure, &hit, place);
    if (spn_frame_contains(frame, place.x, place.y)) {
        part.datum.x = spn_scale_to_value(&frame->x, place.x);
        part.datum.y = spn_scale_to_value(&frame->y, place.y);
        return part;
    }
    for (int upright = 0; upright <= 1 && frame->has_axes; upright++) {
        SpnPart axis = axis_part(figure, layout, upright);
        axis.place = place;
        if (spn_box_contains(axis.box, place))
            return axis;
    }
    for (guint i = 0; i < figure->marks->len && layout->axes.has_cells; i++) {
        const SpnMark *mark = figure->marks->pdata[i];
        if (mark->kind == SPN_MARK_CELLS && spn_box_contains(layout->axes.colour_bar, place))
            part.term = mark->pen.term;
    }
    return part;
}

static bool locate_text(const SpnLayout *layout, SpnPart *part)
{
    for (guint i = 0; i < layout->captions->len; i++) {
        const SpnCaption *caption = &g_array_index(layout->captions, SpnCaption, i);
        if (shows_text(caption, part->name)) {
            part->box = caption->box;
            part->place = spn_box_centre(caption->box);
            return true;
        }
    }
    return false;
}

/* Of the visible points of a mark, or the middles of a curve's pieces, the one nearest to halfway
 * between the first and the last. */
static bool locate_points(const SpnFrame *frame, const SpnMark *mark, SpnPart *part)
{
    g_autoptr(GArray) visible = g_array_new(false, false, sizeof(SpnDatum));
    for (guint i = 0; i < mark->data->len; i++) {
        SpnDatum datum = spn_mark_datum(mark, i);
        if (mark->kind == SPN_MARK_SERIES && !spn_mark_joins_points(mark) && i > 0) {
            const SpnDatum before = spn_mark_datum(mark, i - 1);
            datum = (SpnDatum){(before.x + datum.x) / 2, (before.y + datum.y) / 2, NAN, NAN};
        }
        if (spn_frame_shows(frame, spn_frame_locate(frame, datum.x, datum.y)))
            g_array_append_val(visible, datum);
    }
    if (visible->len == 0)
        return false;
    const SpnDatum *data = &g_array_index(visible, SpnDatum, 0);
    const double halfway = (data[0].x + data[visible->len - 1].x) / 2;
    part->datum = data[visible->len / 2];
    for (guint i = 0; i < visible->len; i++)
        if (fabs(data[i].x - halfway) < fabs(part->datum.x - halfway))
            part->datum = data[i];
    part->place = spn_frame_locate(frame, part->datum.x, part->datum.y);
    return true;
}

static bool locate_area(const SpnFrame *frame, const SpnMark *mark, SpnPart *part)
{
    SpnBox box = SPN_NO_BOX;
    for (guint i = 0; i < mark->data->len; i++) {
        const SpnDatum corner = spn_mark_datum(mark, i);
        const SpnPoint at = spn_frame_locate(frame, corner.x, corner.y);
        if (!isnan(at.x + at.y))
            box = spn_box_union(box, spn_box_between(at, at));
    }
    box = spn_box_intersection(box, spn_frame_box(frame));
    part->place = spn_box_centre(box);
    return !spn_box_is_empty(box);
}

/* Some error bars are marks of their own, and a short one hides behind its marker. */
static bool is_hidden_bar(const SpnFrame *frame, const SpnMark *mark)
{
    const double shortest = 20; /* pixels */
    const SpnDatum first = spn_mark_datum(mark, 0),
                   last = spn_mark_datum(mark, mark->data->len - 1);
    const SpnPoint a = spn_frame_locate(frame, first.x, first.y),
                   b = spn_frame_locate(frame, last.x, last.y);
    return g_str_equal(mark->pen.term, "error bar") && hypot(b.x - a.x, b.y - a.y) < shortest;
}

/* False if the mark is out of sight. */
static bool locate(const SpnLayout *layout, const SpnMark *mark, SpnPart *part)
{
    const SpnFrame *frame = &layout->axes.frame;
    *part = (SpnPart){mark->pen.term, mark->text, mark, .datum = NO_DATUM};
    SpnBox rule;
    switch (mark->kind) {
    case SPN_MARK_LABEL:
    case SPN_MARK_WORDS:
        return locate_text(layout, part);
    case SPN_MARK_AREA:
        return locate_area(frame, mark, part);
    case SPN_MARK_X_RULE:
    case SPN_MARK_Y_RULE:
        part->datum = spn_mark_datum(mark, 0);
        if (!spn_frame_rule(frame, mark->kind, part->datum, &rule))
            return false;
        part->place = spn_box_centre(rule);
        return true;
    default:
        return !is_hidden_bar(frame, mark) && locate_points(frame, mark, part);
    }
}

static bool is_listed(const GArray *parts, const SpnMark *mark)
{
    for (guint i = 0; i < parts->len; i++) {
        const SpnMark *listed = g_array_index(parts, SpnPart, i).mark;
        if (listed && spn_marks_are_alike(listed, mark))
            return true;
    }
    return false;
}

static bool find_error_bar(const SpnFrame *frame, const SpnMark *mark, SpnPart *part)
{
    const double shortest = 12; /* pixels; a shorter one hides behind its marker */
    SpnBox bar;
    for (guint i = 0; i < mark->data->len && mark->kind == SPN_MARK_SERIES; i++) {
        const SpnDatum datum = spn_mark_datum(mark, i);
        if (spn_frame_error_bar(frame, datum, &bar) && spn_box_height(bar) > shortest) {
            *part = (SpnPart){"error bar",          NULL, mark, datum, spn_box_centre(bar),
                              spn_box_grown(bar, 3)};
            return true;
        }
    }
    return false;
}

/* With a term, only a mark of that term is added. A plot's marks are taken from the front to the
 * back, so that the data precede their background. */
static void list_marks(GArray *parts, const SpnFigure *figure, const SpnLayout *layout,
                       const char *term)
{
    const guint count = figure->marks->len;
    for (guint i = 0; i < count; i++) {
        const SpnMark *mark = figure->marks->pdata[figure->diagram ? i : count - 1 - i];
        SpnPart part;
        if (spn_mark_is_named(mark) && mark->pen.term &&
            (!term || g_str_equal(term, mark->pen.term)) && !is_listed(parts, mark) &&
            !labelled_area(figure, mark) && locate(layout, mark, &part)) {
            part.datum = figure->diagram ? NO_DATUM : with_error(figure, mark, part.datum);
            g_array_append_val(parts, part);
        }
    }
}

GArray *spn_parts_list(const SpnFigure *figure, const SpnLayout *layout)
{
    GArray *parts = g_array_new(false, false, sizeof(SpnPart));
    const SpnFrame *frame = &layout->axes.frame;
    if (!frame->has_axes && !(layout->unit > 0))
        return parts;
    SpnPart part;
    for (int upright = 1; upright >= 0 && frame->has_axes; upright--) {
        part = axis_part(figure, layout, upright);
        if (part.term)
            g_array_append_val(parts, part);
    }
    for (guint i = 0; i < figure->legend->len; i++) {
        const SpnLegendEntry *entry = &g_array_index(figure->legend, SpnLegendEntry, i);
        const guint before = parts->len;
        if (entry->pen.term)
            list_marks(parts, figure, layout, entry->pen.term);
        part = (SpnPart){entry->pen.term, entry->text, .datum = NO_DATUM};
        if (part.term && parts->len == before && locate_text(layout, &part))
            g_array_append_val(parts, part);
    }
    list_marks(parts, figure, layout, NULL);
    for (guint i = 0; i < figure->marks->len && frame->has_axes; i++)
        if (spn_mark_is_named(figure->marks->pdata[i]) &&
            find_error_bar(frame, figure->marks->pdata[i], &part))
            return g_array_append_val(parts, part);
    return parts;
}
