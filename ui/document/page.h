/* The page on which a display is exported. */
#pragma once

#include "core/session/display.h"
#include "ui/plot/export/export.h"

/* Its size, resolution and style. It borrows the name of the display's font. */
SpnPage spn_document_page(const SpnDisplay *display);

/* Whether the page is within the limits. `most_pixels` a side is 0 for a vector file. */
bool spn_page_check(const SpnPage *page, int most_pixels, GError **error);

/* Whether its font is installed. If not, another takes its place. */
bool spn_page_has_font(const SpnPage *page);
