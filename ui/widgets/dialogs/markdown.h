/* Shows the Markdown that the manual is written in: headings, paragraphs, lists, tables, fenced
 * code and images, with code, bold, italic and links inside them. */
#pragma once

#include <gtk/gtk.h>

/* Images are resources under `folder`. `on_link` is a swapped handler of a label's
 * "activate-link", with `owner` as its first argument. */
GtkWidget *spn_markdown_new(const char *text, const char *folder, GCallback on_link, void *owner);
