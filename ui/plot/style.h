/* Sizes and colours. Lengths are in the units of the cairo_t: points in exports, else pixels. */
#pragma once

#include "ui/plot/figure.h"

typedef struct {
    double red, green, blue;
} SpnColour;

typedef struct {
    const char *font_family;
    double font_size;
    double line_width;
    double marker_size;
    bool grid;
    bool high_contrast;
    bool skips_sliding; /* marks, which the caller lays over the picture */
    SpnColour background;
    SpnColour inks[SPN_INK_COUNT];
} SpnStyle;

SpnColour spn_colour_mix(SpnColour from, SpnColour to, double fraction);
SpnColour spn_style_ink(const SpnStyle *style, SpnInk ink);

SpnStyle spn_style_paper(void);
SpnStyle spn_style_slide(void);
SpnStyle spn_style_screen(bool dark);

/* The same for the desktop's high-contrast setting. The background stays. */
SpnStyle spn_style_high_contrast(SpnStyle style);

/* The fade with which a line or a marker is drawn. */
double spn_style_fade(const SpnStyle *style, double fade);

/* A style with larger or smaller type, lines and markers. */
SpnStyle spn_style_scaled(SpnStyle style, double factor);

bool spn_style_equal(const SpnStyle *a, const SpnStyle *b);
