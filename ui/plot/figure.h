/* A figure is plain data: two axes and marks, drawn in order. Text is Pango markup, so whoever
 * puts a user's words in a figure escapes them. Non-finite data break a line. */
#pragma once

#include <glib.h>
#include <math.h>
#include <stdbool.h>

/* The style turns these into colours: Okabe-Ito, and greys that follow light and dark. */
typedef enum {
    SPN_INK_TEXT,
    SPN_INK_MUTED,
    SPN_INK_BLUE,
    SPN_INK_VERMILLION,
    SPN_INK_GREEN,
    SPN_INK_PURPLE,
    SPN_INK_ORANGE,
    SPN_INK_SKY,
    SPN_INK_COUNT,
    SPN_INK_RGB = 1 << 24 /* plus 0xRRGGBB: that very colour */
} SpnInk;

typedef enum { SPN_SOLID, SPN_DASHED, SPN_DOTTED, SPN_DASH_DOT, SPN_DASH_DOT_DOT } SpnDash;

typedef enum {
    SPN_MARKER_NONE,
    SPN_MARKER_CIRCLE,
    SPN_MARKER_RIGHT, /* triangles that point along the way up and the way down */
    SPN_MARKER_LEFT,
    SPN_MARKER_SQUARE,
    SPN_MARKER_DIAMOND,
    SPN_MARKER_CROSS,
    SPN_MARKER_STAR,
    SPN_MARKER_UP, /* triangles that stand for no direction */
    SPN_MARKER_DOWN,
} SpnMarker;

typedef struct {
    SpnInk ink;
    SpnDash dash;
    SpnMarker marker;
    bool hollow;
    double fade;         /* 0 is opaque; 1 is invisible, but keeps the legend and labels away */
    double width;        /* in the style's line widths; 0 draws no line */
    double marker_scale; /* in the style's marker sizes; 0 means 1 */
    const char *term;    /* what it draws, as a name in the glossary; static, or NULL */
} SpnPen;

/* What `low` and `high` mean depends on the kind of mark. NAN means none. */
typedef struct {
    double x, y;
    double low, high;
} SpnDatum;

typedef enum {
    SPN_MARK_SERIES, /* a line and markers, with error bars from low to high */
    SPN_MARK_AREA,   /* a filled polygon */
    SPN_MARK_BARS,   /* bars of height y, reaching from x = low to x = high */
    SPN_MARK_CELLS,  /* unit squares about (x, y), coloured by low, in -1 to 1; with a colour bar */
    SPN_MARK_X_RULE, /* a vertical line at x, with its text above the frame */
    SPN_MARK_Y_RULE, /* a horizontal line at y, with its text beside it */
    SPN_MARK_LABEL,  /* text at the first of its data where it covers nothing; else left out */
    SPN_MARK_TILES,  /* of a diagram: squares about (x, y) of side high, from pale at low = 0 to the
                        ink at 1 */
    SPN_MARK_WORDS,  /* of a diagram: text centred at (x, y), in type of the size low */
} SpnMarkKind;

typedef struct {
    SpnMarkKind kind;
    SpnPen pen;
    GArray *data; /* SpnDatum */
    char *text;   /* of a rule or label; for other marks their name in the read-out; or NULL */
    bool sliding; /* an upright rule that moves so often that a screen may lay it over the rest */
    bool background; /* the legend and labels may cover it, and the axes do not grow for it */
} SpnMark;

typedef struct {
    char *label;
    char *symbol;    /* a short name for the read-out; NULL means the label */
    double min, max; /* NAN fits the data. Zero on a logarithmic axis is marked at its floor */
    bool log;
    bool integer; /* ticks at whole numbers only */
    bool reversed;
    const char *term; /* its name in the glossary; static, or NULL */
} SpnAxis;

typedef struct {
    SpnPen pen;
    bool filled; /* a swatch, as for an area or bars */
    char *text;
    bool is_note; /* it has no sample, and follows all that have one */
} SpnLegendEntry;

typedef enum {
    SPN_LEGEND_ANYWHERE,
    SPN_LEGEND_TOP_LEFT,
    SPN_LEGEND_TOP_RIGHT,
    SPN_LEGEND_BOTTOM_LEFT,
    SPN_LEGEND_BOTTOM_RIGHT,
    SPN_LEGEND_OUTSIDE,
    SPN_LEGEND_DIRECT, /* names beside the curves, and a legend for the rest */
    SPN_LEGEND_NONE,
    SPN_LEGEND_INSIDE, /* or left out, if it would cover data */
    SPN_LEGEND_BELOW,  /* in rows under the axes, whatever the data do */
} SpnLegendPlace;

typedef struct {
    char *title;    /* or NULL */
    char *notice;   /* wrapped and centred in place of axes and marks; or NULL */
    char *subtitle; /* in small type; or NULL */
    char letter;    /* of a panel: 'a' gives "(a)"; or 0 */
    bool diagram;   /* no axes are drawn, both have one scale, and all sizes follow it */
    SpnAxis x, y;
    bool square;      /* keep the frame square */
    GPtrArray *marks; /* SpnMark */
    GArray *legend;   /* SpnLegendEntry; placed where it covers no data, or outside the frame */
    SpnLegendPlace legend_place;
    GPtrArray *losses; /* sentences that say what had to be left out of the figure */
} SpnFigure;

/* The figure owns and frees all its strings. Its axes start out automatic. */
SpnFigure *spn_figure_new(void);
void spn_figure_free(SpnFigure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnFigure, spn_figure_free)

/* Adds an empty mark, which the figure owns. `text` is copied and may be NULL. */
SpnMark *spn_figure_add(SpnFigure *figure, SpnMarkKind kind, SpnPen pen, const char *text);

/* Adds a line to the legend, unless it has one with this text. */
void spn_figure_add_legend(SpnFigure *figure, SpnPen pen, bool filled, const char *text);
void spn_figure_add_legend_note(SpnFigure *figure, const char *term, const char *text);

void spn_mark_add_point(SpnMark *mark, double x, double y);
void spn_mark_add_datum(SpnMark *mark, SpnDatum datum);

/* Adds a mark of one point. */
void spn_figure_add_at(SpnFigure *figure, SpnMarkKind kind, SpnPen pen, const char *text, double x,
                       double y);

static inline SpnDatum spn_mark_datum(const SpnMark *mark, guint index)
{
    return ((const SpnDatum *)(const void *)mark->data->data)[index];
}
