/* The manual's glossary, from which every explanation in the window comes. */
#pragma once

typedef struct {
    char **names;   /* the first is the usual one */
    char *sentence; /* the first sentence, as plain text */
    char *markup;   /* the same with subscripts, as Pango markup */
    int index;      /* among the entries of the page */
} SpnGlossaryEntry;

/* The entry with this name, if need be in another letter case. NULL for NULL, or if there is none.
 */
const SpnGlossaryEntry *spn_glossary_find(const char *name);
