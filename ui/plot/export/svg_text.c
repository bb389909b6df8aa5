#include "ui/plot/export/svg_text.h"

static void append_number(GString *svg, const char *before, double value, const char *after)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(svg, "%s%s%s", before,
                           g_ascii_formatd(digits, sizeof digits, "%.2f", value), after);
}

static double rise_of(const PangoItem *item)
{
    for (const GSList *extra = item->analysis.extra_attrs; extra; extra = extra->next)
        if (((const PangoAttribute *)extra->data)->klass->type == PANGO_ATTR_RISE)
            return pango_units_to_double(((const PangoAttrInt *)extra->data)->value);
    return 0;
}

/* Returns its rise. */
static double append_run(GString *svg, PangoLayout *layout, const PangoItem *item, double last_rise)
{
    PangoFontDescription *font = pango_font_describe(item->analysis.font);
    append_number(svg, "<tspan font-size=\"",
                  pango_units_to_double(pango_font_description_get_size(font)), "\"");
    if (pango_font_description_get_style(font) != PANGO_STYLE_NORMAL)
        g_string_append(svg, " font-style=\"italic\"");
    if (pango_font_description_get_weight(font) >= PANGO_WEIGHT_BOLD)
        g_string_append(svg, " font-weight=\"bold\"");
    if (rise_of(item) != last_rise)
        append_number(svg, " dy=\"", last_rise - rise_of(item), "\"");
    pango_font_description_free(font);

    const bool ellipsis = item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS;
    g_autofree char *words =
        g_markup_escape_text(pango_layout_get_text(layout) + item->offset, item->length);
    g_string_append_printf(svg, ">%s</tspan>", ellipsis ? "…" : words);
    return rise_of(item);
}

void spn_svg_text_append(GString *svg, cairo_t *cr, PangoLayout *layout, SpnPoint at,
                         SpnPoint origin, bool turned)
{
    double red = 0, green = 0, blue = 0;
    cairo_pattern_get_rgba(cairo_get_source(cr), &red, &green, &blue, NULL);
    g_autofree char *opening = g_markup_printf_escaped(
        "<text xml:space=\"preserve\" font-family=\"%s\" fill=\"#%02lx%02lx%02lx\" "
        "transform=\"translate(",
        pango_font_description_get_family(pango_layout_get_font_description(layout)),
        lround(255 * red), lround(255 * green), lround(255 * blue));
    PangoLayoutIter *lines = pango_layout_get_iter(layout);
    do {
        PangoRectangle extent;
        pango_layout_iter_get_line_extents(lines, NULL, &extent);
        append_number(svg, opening, at.x, " ");
        append_number(svg, "", at.y, turned ? ") rotate(-90)\"" : ")\"");
        append_number(svg, " x=\"", pango_units_to_double(extent.x) - origin.x, "\"");
        append_number(svg, " y=\"",
                      pango_units_to_double(pango_layout_iter_get_baseline(lines)) - origin.y,
                      "\">");
        double rise = 0;
        for (const GSList *run = pango_layout_iter_get_line_readonly(lines)->runs; run;
             run = run->next)
            rise = append_run(svg, layout, ((const PangoLayoutRun *)run->data)->item, rise);
        g_string_append(svg, "</text>\n");
    } while (pango_layout_iter_next_line(lines));
    pango_layout_iter_free(lines);
}
