/* Users' labels, with formulas as physicists type them. */
#pragma once

/* One line of markup. Between dollar signs, Greek letters, indices and some symbols are set as in
 * TeX. All else stays as it was typed. */
char *spn_tex_markup(const char *text);

/* The same for the first `limit` characters, with an ellipsis if there are more. */
char *spn_tex_markup_within(const char *text, int limit);
