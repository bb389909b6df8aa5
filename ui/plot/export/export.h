/* Figures as PNG, SVG and PDF. The same input gives the same bytes. */
#pragma once

#include "ui/plot/layout/panels.h"

#include <cairo.h>

#define SPN_EXPORT_ERROR (g_quark_from_static_string("spinodal-export-error"))

typedef enum {
    SPN_EXPORT_ERROR_INPUT, /* a page past the limits, or a file that is not one of ours */
    SPN_EXPORT_ERROR_FAILED,
} SpnExportError;

typedef enum { SPN_PNG, SPN_SVG, SPN_PDF } SpnFormat;

enum { SPN_MAX_PIXELS_PER_SIDE = 16000 };

typedef struct {
    double width, height; /* points */
    double dpi;
    SpnStyle style;
    bool real_text;              /* an SVG keeps its text as text, and not as outlines */
    GPtrArray *losses;           /* as in SpnCanvas */
    const SpnFixedLayout *fixed; /* for each panel of an animation; else NULL */
} SpnPage;

/* `panels` holds SpnFigure. `metadata` is UTF-8 text that travels inside the file. */
GBytes *spn_export_render(const GPtrArray *panels, const SpnPage *page, SpnFormat format,
                          const char *metadata, GError **error);

/* The panels as pixels, on an image of Cairo's; NULL if that is too large. */
cairo_surface_t *spn_export_paint(const GPtrArray *panels, const SpnPage *page, GError **error);

/* As spn_panels_measure, on this page. */
bool spn_export_measure(const GPtrArray *panels, const SpnPage *page, SpnFixedLayout *fixed);

/* The metadata of an exported PNG or SVG, or an error that says why there is none. */
char *spn_export_read_metadata(GBytes *file, SpnFormat format, GError **error);

/* The <metadata> element of an SVG. */
char *spn_metadata_to_svg(const char *metadata);

/* Gives a new RGB24 image, or NULL with an error. All frames have one size. */
typedef cairo_surface_t *(*SpnFramePainter)(int frame, void *data, GError **error);

/* It plays in `seconds`, rests on its last frame, and starts again. */
GBytes *spn_gif_render(SpnFramePainter paint, void *data, int frames, double seconds,
                       GError **error);
