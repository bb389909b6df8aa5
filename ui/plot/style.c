#include "ui/plot/style.h"

static const guint32 inks_on_white[SPN_INK_COUNT] = {
    [SPN_INK_TEXT] = 0x1a1a1a,       [SPN_INK_MUTED] = 0x707070, [SPN_INK_BLUE] = 0x0072b2,
    [SPN_INK_VERMILLION] = 0xd55e00, [SPN_INK_GREEN] = 0x009e73, [SPN_INK_PURPLE] = 0xcc79a7,
    [SPN_INK_ORANGE] = 0xe69f00,     [SPN_INK_SKY] = 0x56b4e9,
};

/* The same hues, lightened to a contrast of at least 4.5 on the dark background. */
static const guint32 inks_on_dark[SPN_INK_COUNT] = {
    [SPN_INK_TEXT] = 0xececec,       [SPN_INK_MUTED] = 0xa0a0a0, [SPN_INK_BLUE] = 0x3d9fe0,
    [SPN_INK_VERMILLION] = 0xf5803a, [SPN_INK_GREEN] = 0x2cc298, [SPN_INK_PURPLE] = 0xe094bf,
    [SPN_INK_ORANGE] = 0xf2c14a,     [SPN_INK_SKY] = 0xa3dbfa,
};

static SpnColour from_hex(guint32 rgb)
{
    return (SpnColour){(rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0};
}

SpnColour spn_colour_mix(SpnColour from, SpnColour to, double fraction)
{
    return (SpnColour){from.red + fraction * (to.red - from.red),
                       from.green + fraction * (to.green - from.green),
                       from.blue + fraction * (to.blue - from.blue)};
}

/* A colour that was chosen for white paper is lightened on a dark ground, a dark one most. */
SpnColour spn_style_ink(const SpnStyle *style, SpnInk ink)
{
    if (ink < SPN_INK_COUNT)
        return style->inks[ink];
    const SpnColour colour = from_hex(ink & ~SPN_INK_RGB);
    const double white = style->background.green < 0.5 ? MAX(0.3, 0.6 - 0.5 * colour.green) : 0;
    return spn_colour_mix(colour, (SpnColour){1, 1, 1}, white);
}

static SpnStyle coloured(SpnStyle style, bool dark)
{
    style.font_family = "DejaVu Sans";
    style.background = from_hex(dark ? 0x1e1e1e : 0xffffff);
    for (int ink = 0; ink < SPN_INK_COUNT; ink++)
        style.inks[ink] = from_hex(dark ? inks_on_dark[ink] : inks_on_white[ink]);
    return style;
}

SpnStyle spn_style_paper(void)
{
    return coloured((SpnStyle){.font_size = 8, .line_width = 0.9, .marker_size = 4}, false);
}

SpnStyle spn_style_slide(void)
{
    return coloured((SpnStyle){.font_size = 16, .line_width = 2.4, .marker_size = 9, .grid = true},
                    false);
}

SpnStyle spn_style_screen(bool dark)
{
    return coloured((SpnStyle){.font_size = 13, .line_width = 1.8, .marker_size = 8, .grid = true},
                    dark);
}

/* Relative luminance, and the contrast (L1 + 0.05)/(L2 + 0.05), as WCAG 2 defines them. */
static double luminance(SpnColour colour)
{
    const double parts[] = {colour.red, colour.green, colour.blue};
    const double weights[] = {0.2126, 0.7152, 0.0722};
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += weights[i] *
               (parts[i] <= 0.04045 ? parts[i] / 12.92 : pow((parts[i] + 0.055) / 1.055, 2.4));
    return sum;
}

static double contrast(SpnColour a, SpnColour b)
{
    const double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
    return fmax(ratio, 1 / ratio);
}

/* Each ink keeps its hue, and moves towards the text's until its contrast is 5. */
SpnStyle spn_style_high_contrast(SpnStyle style)
{
    const SpnColour text = from_hex(style.background.green < 0.5 ? 0xffffff : 0);
    style.high_contrast = true;
    style.line_width *= 1.25;
    style.inks[SPN_INK_TEXT] = text;
    style.inks[SPN_INK_MUTED] = spn_colour_mix(style.inks[SPN_INK_MUTED], text, 0.3);
    for (int ink = 0; ink < SPN_INK_COUNT; ink++)
        while (contrast(style.inks[ink], style.background) < 5)
            style.inks[ink] = spn_colour_mix(style.inks[ink], text, 0.05);
    return style;
}

double spn_style_fade(const SpnStyle *style, double fade)
{
    return style->high_contrast && fade < 1 ? 0.35 * fade : fade;
}

SpnStyle spn_style_scaled(SpnStyle style, double factor)
{
    style.font_size *= factor;
    style.line_width *= factor;
    style.marker_size *= factor;
    return style;
}

static bool same_colour(SpnColour a, SpnColour b)
{
    return a.red == b.red && a.green == b.green && a.blue == b.blue;
}

bool spn_style_equal(const SpnStyle *a, const SpnStyle *b)
{
    bool same = g_str_equal(a->font_family, b->font_family) && a->font_size == b->font_size &&
                a->line_width == b->line_width && a->marker_size == b->marker_size &&
                a->grid == b->grid && a->high_contrast == b->high_contrast &&
                a->skips_sliding == b->skips_sliding && same_colour(a->background, b->background);
    for (int ink = 0; same && ink < SPN_INK_COUNT; ink++)
        same = same_colour(a->inks[ink], b->inks[ink]);
    return same;
}
