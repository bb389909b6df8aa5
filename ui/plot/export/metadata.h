/* How an exported file carries its metadata. */
#pragma once

#include <glib.h>

/* The <metadata> element of an SVG. */
char *spn_metadata_to_svg(const char *metadata);
