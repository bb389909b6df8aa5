#include "ui/plot/layout/legend.h"

#include "ui/plot/paint/marker.h"
#include "ui/plot/paint/marks.h"

#include <math.h>

static const double scales[] = {1, 0.875, 0.75};

/* In the legend's own type size. */
static const double sample_gap = 0.45, column_gap = 1.1, shortest_text = 7;

static const SpnLegendEntry *entry_at(const GArray *entries, int index)
{
    return &g_array_index(entries, SpnLegendEntry, index);
}

static double type_size(const SpnLegend *legend, const SpnCanvas *canvas)
{
    return legend->scale * canvas->style->font_size;
}

static double column_pitch(const SpnLegend *legend, const SpnCanvas *canvas, int column)
{
    return legend->sample_width + legend->text_widths[column] +
           (sample_gap + column_gap) * type_size(legend, canvas);
}

static void update_size(SpnLegend *legend, const SpnCanvas *canvas)
{
    double width = -column_gap * type_size(legend, canvas);
    for (int column = 0; column < legend->columns; column++)
        width += column_pitch(legend, canvas, column);
    legend->box = (SpnBox){0, 0, width, legend->rows * legend->row_height};
}

static void move_to(SpnLegend *legend, double left, double top)
{
    SpnBox box = legend->box;
    legend->box = (SpnBox){left, top, left + spn_box_width(box), top + spn_box_height(box)};
}

/* On one line, and no longer than any legend could use. */
static SpnText *name_of(const SpnCanvas *canvas, const char *markup, double scale)
{
    return spn_text_fit(canvas, markup, scale, 60 * scale * canvas->style->font_size, 1);
}

/* The table at its natural size, with at most `most_rows` rows. */
static SpnLegend table(const SpnCanvas *canvas, const GArray *entries, double scale, int columns,
                       int most_rows)
{
    int count = (int)entries->len, rows = CLAMP((count + columns - 1) / columns, 1, most_rows);
    g_assert(rows > 0);
    double em = scale * canvas->style->font_size;
    SpnLegend legend = {.rows = rows,
                        .columns = MIN(columns, (count + rows - 1) / rows),
                        .scale = scale,
                        .sample_width = 1.2 * em,
                        .row_height = (scale < 1 ? 1.3 : 1.4) * em};
    for (int i = 0; i < MIN(count, rows * columns); i++) {
        const SpnLegendEntry *entry = entry_at(entries, i);
        double width = name_of(canvas, entry->text, scale)->width;
        legend.text_widths[i / rows] = fmax(legend.text_widths[i / rows], width);
        if (!entry->filled && entry->pen.width > 0)
            legend.sample_width = 2.1 * em;
    }
    update_size(&legend, canvas);
    return legend;
}

/* Narrows the widest columns until the table fits. Returns the share of the text that is left. */
static double squeeze(SpnLegend *legend, const SpnCanvas *canvas, double width)
{
    double total = 0, excess = spn_box_width(legend->box) - width;
    for (int column = 0; column < legend->columns; column++)
        total += legend->text_widths[column];
    if (excess <= 0)
        return 1;
    double room = total - excess, cap = room / legend->columns;
    for (int round = 0; round < legend->columns; round++) {
        double unused = room;
        for (int column = 0; column < legend->columns; column++)
            unused -= fmin(legend->text_widths[column], cap);
        cap += unused / legend->columns;
    }
    if (cap < shortest_text * type_size(legend, canvas) && (legend->columns > 1 || cap <= 0))
        return 0;
    for (int column = 0; column < legend->columns; column++)
        legend->text_widths[column] = fmin(legend->text_widths[column], cap);
    update_size(legend, canvas);
    return room / total;
}

static bool is_corner(SpnLegendPlace place)
{
    return place >= SPN_LEGEND_TOP_LEFT && place <= SPN_LEGEND_BOTTOM_RIGHT;
}

static bool try_spot(SpnLegend *legend, SpnBox inner, SpnPoint spot, const SpnSpace *space,
                     SpnCover allowed)
{
    double spare_x = spn_box_width(inner) - spn_box_width(legend->box);
    double spare_y = spn_box_height(inner) - spn_box_height(legend->box);
    move_to(legend, inner.left + spot.x * spare_x, inner.top + spot.y * spare_y);
    return spare_x >= 0 && spare_y >= 0 &&
           spn_space_is_free(space, spn_box_grown(legend->box, legend->row_height / 6), allowed);
}

/* The order is fixed, so the legend moves only when data arrive under it. */
static bool find_spot(SpnLegend *legend, SpnBox inner, const SpnSpace *space, SpnCover allowed,
                      SpnLegendPlace place)
{
    if (is_corner(place)) {
        const bool right = place == SPN_LEGEND_TOP_RIGHT || place == SPN_LEGEND_BOTTOM_RIGHT;
        return try_spot(legend, inner, (SpnPoint){right, place >= SPN_LEGEND_BOTTOM_LEFT}, space,
                        allowed);
    }
    static const SpnPoint corners[] = {{1, 0}, {0, 1}, {0, 0}, {1, 1}};
    static const double stops[] = {0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
        if (try_spot(legend, inner, corners[i], space, allowed))
            return true;
    for (int side = 0; side < 4; side++)
        for (size_t i = 0; i < G_N_ELEMENTS(stops); i++) {
            SpnPoint spot =
                side < 2 ? (SpnPoint){1 - side, stops[i]} : (SpnPoint){stops[i], side - 2};
            if (try_spot(legend, inner, spot, space, allowed))
                return true;
        }
    return false;
}

bool spn_legend_place_inside(SpnLegend *legend, const SpnCanvas *canvas, const GArray *entries,
                             SpnBox frame, SpnSpace *space, SpnLegendPlace place)
{
    static const struct {
        double scale;
        int columns;
        SpnCover allowed;
    } tries[] = {{1, 1, SPN_COVER_NONE},      {0.875, 1, SPN_COVER_NONE},
                 {1, 1, SPN_COVER_LEVEL},     {0.875, 1, SPN_COVER_LEVEL},
                 {0.875, 2, SPN_COVER_LEVEL}, {0.875, 1, SPN_COVER_DATA}};
    enum { MOST_ENTRIES = 40 };
    SpnBox inner = spn_box_grown(frame, -0.7 * canvas->style->font_size);
    for (size_t t = 0; t < G_N_ELEMENTS(tries) - !is_corner(place) && entries->len <= MOST_ENTRIES;
         t++) {
        *legend = table(canvas, entries, tries[t].scale, tries[t].columns, MOST_ENTRIES);
        legend->is_inside = true;
        if (find_spot(legend, inner, space, tries[t].allowed, place)) {
            legend->covers_data = tries[t].allowed == SPN_COVER_DATA;
            spn_space_take(space, spn_box_grown(legend->box, legend->row_height / 4));
            return true;
        }
    }
    return false;
}

/* Showing every entry matters most, then showing whole names, then leaving room to the data. */
static double cost_of(SpnLegend *legend, const SpnCanvas *canvas, const GArray *entries,
                      double width, SpnBox area, bool beside)
{
    double text_shown = squeeze(legend, canvas, width);
    if (text_shown == 0)
        return INFINITY;
    double entries_shown = fmin((double)legend->rows * legend->columns / entries->len, 1);
    double share = beside ? spn_box_width(legend->box) / spn_box_width(area)
                          : spn_box_height(legend->box) / spn_box_height(area);
    /* A wide figure can spare width more easily than height. */
    if (beside && spn_box_width(area) > 1.6 * spn_box_height(area))
        share *= 0.6;
    return (entries_shown < 1 ? 20 - 10 * entries_shown : 0) +
           (text_shown < 1 ? 3.3 - 3 * text_shown : 0) + 0.8 * (1 - legend->scale) + share;
}

void spn_legend_place_outside(SpnLegend *legend, const SpnCanvas *canvas, const GArray *entries,
                              SpnBox *area)
{
    double em = canvas->style->font_size, least = INFINITY;
    bool best_is_beside = false;
    *legend = (SpnLegend){0};
    for (int beside = 0; beside <= 1; beside++) {
        double width = spn_box_width(*area) * (beside ? 0.4 : 1);
        double height = beside ? spn_box_height(*area)
                               : fmin(0.5 * spn_box_height(*area), spn_box_height(*area) - 7 * em);
        for (size_t s = 0; s < G_N_ELEMENTS(scales); s++) {
            int most_rows = (int)(height / table(canvas, entries, scales[s], 1, 1).row_height);
            int most_columns = MIN(beside ? 2 : SPN_MAX_LEGEND_COLUMNS, (int)entries->len);
            for (int columns = 1; columns <= most_columns && most_rows > 0; columns++) {
                SpnLegend candidate = table(canvas, entries, scales[s], columns, most_rows);
                double cost = cost_of(&candidate, canvas, entries, width, *area, beside);
                if (cost < least) {
                    least = cost;
                    *legend = candidate;
                    best_is_beside = beside;
                }
                if (isinf(cost))
                    break;
            }
        }
    }
    if (best_is_beside) {
        move_to(legend, area->right - spn_box_width(legend->box), area->top);
        area->right = legend->box.left - 0.5 * em;
    } else if (legend->rows > 0) {
        move_to(legend, area->left, area->bottom - spn_box_height(legend->box));
        area->bottom = legend->box.top - 0.4 * em;
    }
}

/* In a strip, each sample is only as wide as it needs, with its gap. */
static double sample_room(const SpnLegendEntry *entry, double em)
{
    if (!entry->filled && entry->pen.width > 0)
        return (1.7 + sample_gap) * em;
    return entry->filled       ? (1.2 + sample_gap) * em
           : entry->pen.marker ? (0.7 + sample_gap) * em
                               : 0;
}

static double strip_entry_width(const SpnCanvas *canvas, const SpnLegendEntry *entry, double scale)
{
    return sample_room(entry, scale * canvas->style->font_size) +
           name_of(canvas, entry->text, scale)->width;
}

/* With `by_headings`, a name that ends in a colon begins a row. */
static SpnLegend strip(const SpnCanvas *canvas, const GArray *entries, double scale, double width,
                       bool by_headings)
{
    const double em = scale * canvas->style->font_size;
    SpnLegend legend = {.rows = 1,
                        .columns = 1,
                        .scale = scale,
                        .row_height = 1.45 * em,
                        .strip_count = (int)entries->len};
    double x = 0;
    for (int i = 0; i < legend.strip_count; i++) {
        const SpnLegendEntry *entry = entry_at(entries, i);
        const double own = strip_entry_width(canvas, entry, scale);
        const bool heading = g_str_has_suffix(entry->text, ":");
        x += heading && x > 0 ? column_gap * em : 0;
        /* A heading stays with its first entry. */
        const double needed =
            heading && i + 1 < legend.strip_count
                ? own + sample_gap * em + strip_entry_width(canvas, entry + 1, scale)
                : own;
        if (x > 0 && (x + needed > width || (heading && by_headings))) {
            legend.rows++;
            x = 0;
        }
        legend.starts[i] = (SpnPoint){x, (legend.rows - 0.5) * legend.row_height};
        legend.box.right = fmax(legend.box.right, x + own);
        x += own + (heading ? sample_gap : column_gap) * em;
    }
    legend.box.bottom = legend.rows * legend.row_height;
    return legend;
}

bool spn_legend_place_strip(SpnLegend *legend, const SpnCanvas *canvas, const GArray *entries,
                            double most_height, SpnBox *area)
{
    const double width = spn_box_width(*area);
    if (entries->len > SPN_MAX_STRIP_ENTRIES)
        return false;
    SpnLegend best = strip(canvas, entries, scales[0], width, false);
    if (best.rows > 1)
        best = strip(canvas, entries, scales[1], width, false);
    if (best.rows > 3)
        best = strip(canvas, entries, scales[2], width, false);
    const SpnLegend headed = best.rows > 1 ? strip(canvas, entries, best.scale, width, true) : best;
    if (headed.rows == best.rows)
        best = headed;
    if (spn_box_width(best.box) > width || spn_box_height(best.box) > most_height)
        return false;
    move_to(&best, spn_box_centre(*area).x - spn_box_width(best.box) / 2,
            area->bottom - spn_box_height(best.box));
    area->bottom = best.box.top - 0.3 * canvas->style->font_size;
    *legend = best;
    return true;
}

void spn_legend_align(SpnLegend *legend, SpnBox frame, double axes_bottom, SpnBox page)
{
    SpnBox box = legend->box;
    double width = spn_box_width(box), centred = spn_box_centre(frame).x - width / 2;
    if (box.left > frame.right)
        move_to(legend, box.left, fmin(frame.top, page.bottom - spn_box_height(box)));
    else
        move_to(legend, fmax(fmin(centred, page.right - width), page.left),
                fmin(box.top, axes_bottom + legend->row_height / 2));
}

/* If not all entries fit, the last place counts the others. */
static int entries_shown(const SpnLegend *legend, const GArray *entries)
{
    int places = MAX(legend->rows * legend->columns, legend->strip_count);
    return (int)entries->len <= places ? (int)entries->len : places - 1;
}

/* The middle of the left end of an entry's sample. */
static SpnPoint place_of(const SpnLegend *legend, const SpnCanvas *canvas, int index)
{
    if (legend->strip_count > 0)
        return (SpnPoint){legend->box.left + legend->starts[index].x,
                          legend->box.top + legend->starts[index].y};
    SpnPoint at = {legend->box.left,
                   legend->box.top + (index % legend->rows + 0.5) * legend->row_height};
    for (int column = 0; column < index / legend->rows; column++)
        at.x += column_pitch(legend, canvas, column);
    return at;
}

/* From that end to the name. */
static double indent_of(const SpnLegend *legend, const SpnCanvas *canvas,
                        const SpnLegendEntry *entry)
{
    const double em = type_size(legend, canvas);
    return legend->strip_count > 0 ? sample_room(entry, em)
                                   : legend->sample_width + sample_gap * em;
}

static double room_for_name(const SpnLegend *legend, int index)
{
    return legend->strip_count > 0 ? INFINITY : legend->text_widths[index / legend->rows];
}

void spn_legend_add_captions(const SpnLegend *legend, const SpnCanvas *canvas,
                             const GArray *entries, GArray *captions)
{
    int shown = entries_shown(legend, entries);
    for (int i = MAX(shown, 0); i < (int)entries->len; i++)
        spn_text_report(canvas, entry_at(entries, i)->text, "left out of the legend");
    if (legend->covers_data && canvas->losses)
        g_ptr_array_add(canvas->losses, g_strdup("the legend covers data in that corner"));
    char others[32];
    g_snprintf(others, sizeof others, "%d more", (int)entries->len - shown);
    for (int i = 0; i <= shown && i < (int)entries->len; i++) {
        const char *markup = i < shown ? entry_at(entries, i)->text : others;
        double room = room_for_name(legend, i);
        SpnText *text = name_of(canvas, markup, legend->scale);
        if (text->width > room)
            text = spn_text_fit(canvas, markup, legend->scale, room, 1);
        if (i < shown && text->width > room + 1)
            spn_text_report(canvas, markup, "left out of the legend");
        if (text->width > room + 1)
            continue;
        SpnPoint at = place_of(legend, canvas, i);
        spn_caption_add(captions, text, at.x + indent_of(legend, canvas, entry_at(entries, i)),
                        spn_text_top_for_middle(text, at.y),
                        i < shown ? SPN_INK_TEXT : SPN_INK_MUTED);
    }
}

void spn_legend_draw_samples(const SpnLegend *legend, const SpnCanvas *canvas,
                             const GArray *entries)
{
    double em = type_size(legend, canvas);
    if (legend->is_inside) {
        spn_canvas_set_colour(canvas, canvas->style->background, 0.9);
        spn_canvas_fill_box(canvas, spn_box_grown(legend->box, legend->row_height / 8));
    }
    for (int i = 0; i < entries_shown(legend, entries); i++) {
        const SpnLegendEntry *entry = entry_at(entries, i);
        SpnPoint from = spn_canvas_snap(canvas, place_of(legend, canvas, i));
        SpnPoint to = {from.x + indent_of(legend, canvas, entry) - sample_gap * em, from.y};
        if (entry->filled) {
            SpnBox swatch = {from.x, from.y - 0.38 * em, to.x, from.y + 0.38 * em};
            spn_mark_draw_block(canvas, swatch, &entry->pen);
            continue;
        }
        if (entry->pen.width > 0)
            spn_canvas_stroke(canvas, (SpnPoint[]){from, to}, 2, &entry->pen);
        spn_marker_draw(canvas, &entry->pen, (SpnPoint){(from.x + to.x) / 2, from.y});
    }
}
