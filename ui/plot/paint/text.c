#include "ui/plot/paint/text.h"

/* More than any figure has room for; laying out the rest would only take time. */
enum { MAX_CHARACTERS = 1000 };

static void free_text(void *data)
{
    SpnText *text = data;
    g_object_unref(text->layout);
    cairo_path_destroy(text->outline);
    cairo_surface_destroy(text->stamp);
    g_free(text);
}

typedef struct {
    const char *family, *markup;
    int size, width, lines;
    char *copies[2]; /* of the two strings, once the key is in the cache */
} Key;

static guint hash_key(const void *data)
{
    const Key *key = data;
    return g_str_hash(key->markup) + 31U * key->size + key->width;
}

static gboolean same_key(const void *first, const void *second)
{
    const Key *a = first, *b = second;
    return a->size == b->size && a->width == b->width && a->lines == b->lines &&
           g_str_equal(a->markup, b->markup) && g_str_equal(a->family, b->family);
}

static void free_key(void *data)
{
    Key *key = data;
    g_free(key->copies[0]);
    g_free(key->copies[1]);
    g_free(key);
}

GHashTable *spn_text_new_cache(void)
{
    return g_hash_table_new_full(hash_key, same_key, free_key, free_text);
}

/* The context is never updated from a cairo_t: Pango would scale subscripts twice. */
PangoContext *spn_text_new_context(void)
{
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_cairo_context_set_resolution(context, 72);
    pango_context_set_round_glyph_positions(context, false);
    pango_context_set_language(context, pango_language_from_string("en"));
    return context;
}

/* Pango's own tags warn when text is wrapped or shortened at them, and are too small for print. */
static char *spell_scripts(const char *markup, double size)
{
    GString *spelt = g_string_new(markup);
    for (int raised = 0; raised <= 1; raised++) {
        g_autofree char *span =
            g_strdup_printf("<span size='%d' rise='%d'>", pango_units_from_double(0.75 * size),
                            pango_units_from_double((raised ? 0.38 : -0.16) * size));
        g_string_replace(spelt, raised ? "<sup>" : "<sub>", span, 0);
        g_string_replace(spelt, raised ? "</sup>" : "</sub>", "</span>", 0);
    }
    return g_string_free(spelt, false);
}

/* Cairo fails on a whole PDF if the text holds a Unicode noncharacter. */
static char *make_drawable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *drawable = g_string_new("");
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar code = g_utf8_get_char(at);
        bool barred = (code & 0xfffe) == 0xfffe || (code >= 0xfdd0 && code <= 0xfdef);
        g_string_append_unichar(drawable, barred ? 0xfffd : code);
    }
    return g_string_free(drawable, false);
}

static void set_markup(PangoLayout *layout, const char *markup, double size)
{
    g_autofree char *valid = make_drawable(markup);
    g_autofree char *plain = NULL;
    PangoAttrList *attributes = NULL;
    g_autofree char *spelt = spell_scripts(valid, size);
    bool is_markup = pango_parse_markup(spelt, -1, 0, &attributes, &plain, NULL, NULL);
    const char *shown = is_markup ? plain : valid;
    const char *end =
        g_utf8_offset_to_pointer(shown, MIN(g_utf8_strlen(shown, -1), MAX_CHARACTERS));
    pango_layout_set_text(layout, shown, (int)(end - shown));
    pango_layout_set_attributes(layout, attributes);
    pango_attr_list_unref(attributes);
}

static void confine(PangoLayout *layout, int width, int lines)
{
    pango_layout_set_width(layout, width * PANGO_SCALE);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_height(layout, -lines);
    pango_layout_set_ellipsize(layout, lines > 1 ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_MIDDLE);
    if (pango_layout_get_line_count(layout) <= lines)
        return;
    /* Pango's limit is for each paragraph, so they are joined. */
    g_autofree char *joined = g_strdelimit(g_strdup(pango_layout_get_text(layout)), "\r\n", ' ');
    pango_layout_set_text(layout, joined, -1);
    pango_layout_set_single_paragraph_mode(layout, true);
}

static SpnText *lay_out(const SpnCanvas *canvas, const char *markup, double size, int width,
                        int lines)
{
    PangoLayout *layout = pango_layout_new(canvas->fonts);
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family(font, canvas->style->font_family);
    pango_font_description_set_size(font, pango_units_from_double(size));
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
    set_markup(layout, markup, size);
    if (lines > 0)
        confine(layout, width, lines);
    PangoRectangle extent;
    pango_layout_get_extents(layout, NULL, &extent);
    SpnText *text = g_new(SpnText, 1);
    *text = (SpnText){.size = size,
                      .width = pango_units_to_double(extent.width),
                      .height = pango_units_to_double(extent.height),
                      .baseline = pango_units_to_double(pango_layout_get_baseline(layout)),

                      .layout = layout,
                      .indent = pango_units_to_double(extent.x)};
    return text;
}

static SpnText *look_up(const SpnCanvas *canvas, const char *markup, double scale, int width,
                        int lines)
{
    double size = scale * canvas->style->font_size;
    Key key = {
        canvas->style->font_family, markup, pango_units_from_double(size), width, lines, {0}};
    SpnText *text = g_hash_table_lookup(canvas->texts, &key);
    if (!text) {
        text = lay_out(canvas, markup, size, width, lines);
        key.family = key.copies[0] = g_strdup(key.family);
        key.markup = key.copies[1] = g_strdup(key.markup);
        g_hash_table_insert(canvas->texts, g_memdup2(&key, sizeof key), text);
    }
    return text;
}

SpnText *spn_text_get(const SpnCanvas *canvas, const char *markup, double scale)
{
    return look_up(canvas, markup, scale, 0, 0);
}

SpnText *spn_text_fit(const SpnCanvas *canvas, const char *markup, double scale, double width,
                      int lines)
{
    SpnText *whole = spn_text_get(canvas, markup, scale);
    if (whole->width <= width + 1e-6 && pango_layout_get_line_count(whole->layout) <= lines)
        return whole;
    return look_up(canvas, markup, scale, (int)CLAMP(width, 1, 1e5), lines);
}

/* Taken at a large scale and on an unbounded surface, since Cairo rounds paths to 1/256 of a device
 * unit and drops glyphs that are off the page. The origin is where the first baseline begins. */
static const cairo_path_t *outline_of(SpnText *text)
{
    if (!text->outline) {
        cairo_surface_t *scratch = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
        cairo_t *cr = cairo_create(scratch);
        cairo_scale(cr, 16, 16);
        cairo_move_to(cr, -text->indent, -text->baseline);
        pango_cairo_layout_path(cr, text->layout);
        text->outline = cairo_copy_path(cr);
        cairo_destroy(cr);
        cairo_surface_destroy(scratch);
    }
    return text->outline;
}

static void fill_outline(cairo_t *cr, SpnText *text)
{
    if (outline_of(text)->status == CAIRO_STATUS_SUCCESS)
        cairo_append_path(cr, text->outline);
    cairo_fill(cr);
}

/* Cairo 1.16 puts each glyph on a whole pixel, which spaces small type unevenly; a stamp of the
 * outlines does not. */
static cairo_surface_t *stamp_of(const SpnCanvas *canvas, SpnText *text, bool turned)
{
    if (text->stamp && text->stamp_density == canvas->density && text->stamp_is_turned == turned)
        return text->stamp;
    SpnBox upright = {0, -text->baseline, text->width, text->height - text->baseline};
    SpnBox extent = turned ? (SpnBox){upright.top, -upright.right, upright.bottom, 0} : upright;
    cairo_surface_destroy(text->stamp);
    text->stamp =
        spn_canvas_new_stamp(canvas, CAIRO_FORMAT_A8, spn_box_grown(extent, text->size / 5));
    text->stamp_density = canvas->density;
    text->stamp_is_turned = turned;
    cairo_t *cr = cairo_create(text->stamp);
    cairo_rotate(cr, turned ? -G_PI_2 : 0);
    fill_outline(cr, text);
    cairo_destroy(cr);
    return text->stamp;
}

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

/* Text as SVG elements that an editor can change, where Cairo would write outlines: a <text> for
 * each line, in the colour of `cr`. The layout's point `origin` is at `at`. */
static void append_svg_text(GString *svg, cairo_t *cr, PangoLayout *layout, SpnPoint at,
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

void spn_text_draw(const SpnCanvas *canvas, SpnText *text, SpnBox box, bool turned)
{
    SpnPoint at = turned ? (SpnPoint){box.left + text->baseline, box.bottom}
                         : (SpnPoint){box.left, box.top + text->baseline};
    cairo_t *cr = canvas->cr;
    if (canvas->svg_text) {
        append_svg_text(canvas->svg_text, cr, text->layout, at,
                        (SpnPoint){text->indent, text->baseline}, turned);
        return;
    }
    if (canvas->density > 0 && text->size * canvas->density < 100) {
        at = spn_canvas_snap(canvas, at);
        cairo_mask_surface(cr, stamp_of(canvas, text, turned), at.x, at.y);
        return;
    }
    cairo_save(cr);
    cairo_translate(cr, at.x, at.y);
    if (turned)
        cairo_transform(cr, &(cairo_matrix_t){.xy = 1, .yx = -1});
    if (cairo_surface_get_type(cairo_get_target(cr)) == CAIRO_SURFACE_TYPE_PDF) {
        cairo_move_to(cr, -text->indent, -text->baseline);
        pango_cairo_show_layout(cr, text->layout);
        cairo_new_path(cr);
    } else {
        fill_outline(cr, text);
    }
    cairo_restore(cr);
}

double spn_text_top_for_middle(const SpnText *text, double y)
{
    return y + 0.36 * text->size - text->baseline;
}

void spn_text_report(const SpnCanvas *canvas, const char *markup, const char *fate)
{
    g_autofree char *plain = NULL;
    if (canvas->losses && pango_parse_markup(markup, -1, 0, NULL, &plain, NULL, NULL))
        g_ptr_array_add(canvas->losses,
                        g_strdup_printf("“%s” is %s", g_strdelimit(plain, "\n", ' '), fate));
}
