#include "ui/document/page.h"

#include "core/base/error.h"

#include <math.h>
#include <pango/pangocairo.h>

/* A column of 86 mm for each panel; a 16:9 slide of 1920 x 1080 pixels; a window. */
static SpnPage own_page(const SpnDisplay *display)
{
    double millimetre = spn_unit_points(SPN_UNIT_MM, NAN);
    const int panels = display->panels.count, rows = panels == 4 ? 2 : 1, columns = panels / rows;
    switch (display->look) {
    case SPN_LOOK_PAPER:
        return (SpnPage){86 * millimetre * columns, 66 * millimetre * rows, 300,
                         .style = spn_style_paper()};
    case SPN_LOOK_SLIDE:
        return panels == 1 ? (SpnPage){720, 405, 192, .style = spn_style_slide()}
                           : (SpnPage){960, 540, 144, .style = spn_style_slide()};
    default:
        return (SpnPage){240 + 400 * columns, 440 * rows, 144, .style = spn_style_screen(false)};
    }
}

/* On a page too small for its type the words would crowd out the data, so they shrink, down to the
 * smallest size that journals take. */
static double shrinkage(const SpnPage *page)
{
    const double ems_across = 22, ems_down = 12, least_points = 5;
    double fitting = fmin(page->width / ems_across, page->height / ems_down);
    return fmin(1, fmax(fitting, least_points) / page->style.font_size);
}

SpnPage spn_document_page(const SpnDisplay *display)
{
    SpnPage own = own_page(display), page = own;
    SpnSize size = display->size;
    bool sized = !isnan(size.width) && !isnan(size.height);
    bool only_pixels = sized && size.unit == SPN_UNIT_PX && isnan(display->dpi);

    if (!isnan(display->dpi) || only_pixels)
        page.dpi = only_pixels ? 96 : display->dpi;
    if (sized) {
        page.width = size.width * spn_unit_points(size.unit, page.dpi);
        page.height = size.height * spn_unit_points(size.unit, page.dpi);
    }

    /* Pixels alone have no physical size, so the type grows with the picture. */
    if (only_pixels)
        page.style = spn_style_scaled(
            own.style, fmax(1, fmin(page.width / own.width, page.height / own.height)));
    page.style = spn_style_scaled(page.style, isnan(display->font_size)
                                                  ? shrinkage(&page)
                                                  : display->font_size / page.style.font_size);
    page.style.font_family = *display->font ? display->font : page.style.font_family;
    page.real_text = display->real_text;
    return page;
}

bool spn_page_check(const SpnPage *page, int most_pixels, GError **error)
{
    const double least_points = 36, most_points = 14400; /* PDF readers stop at 200 inches */
    const double shorter = fmin(page->width, page->height),
                 longer = fmax(page->width, page->height);
    if (shorter < least_points || longer > most_points)
        return spn_refuse(error,
                          "`size`: each side must be from %.0f to %.0f points, not %.6g x %.6g; "
                          "other units are written as in 86mmx60mm",
                          least_points, most_points, round(page->width), round(page->height));
    if (most_pixels > 0 && round(longer * page->dpi / 72) > most_pixels)
        return spn_refuse(error,
                          "`size` and `dpi`: such an image has at most %d pixels a side, not %.7g",
                          most_pixels, round(longer * page->dpi / 72));
    return true;
}

bool spn_page_has_font(const SpnPage *page)
{
    g_autofree PangoFontFamily **families = NULL;
    int count;
    pango_font_map_list_families(pango_cairo_font_map_get_default(), &families, &count);
    while (count > 0 && g_ascii_strcasecmp(pango_font_family_get_name(families[count - 1]),
                                           page->style.font_family) != 0)
        count--;
    return count > 0;
}
