/* Users' labels, with formulas as physicists type them. */
#pragma once

/* One line of markup. Between dollar signs, Greek letters, indices, accents, roots, fractions and
 * some symbols are set as in TeX. All else stays as it was typed. */
char *spn_tex_markup(const char *text);

/* The same for the first `limit` characters, with an ellipsis if there are more. The line breaks
 * are kept up to `lines` lines, but no more than one empty line in a row. No line wraps at an
 * equals sign. */
char *spn_tex_markup_within(const char *text, int limit, int lines);

/* One line of plain text, for where there is no markup, as in the title of a window. */
char *spn_tex_plain(const char *text);

/* A sentence on the first thing in the text that cannot be set; NULL if there is none. */
char *spn_tex_fault(const char *text);
