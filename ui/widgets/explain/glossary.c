#include "ui/widgets/explain/glossary.h"

#include <gio/gio.h>

static SpnGlossaryEntry *entry_new(const GMatchInfo *match, int index)
{
    g_autofree char *names = g_match_info_fetch(match, 1);
    SpnGlossaryEntry *entry = g_new(SpnGlossaryEntry, 1);
    *entry = (SpnGlossaryEntry){g_strsplit(names, "**, **", 0), g_match_info_fetch(match, 2),
                                .index = index};
    g_autofree char *escaped = g_markup_escape_text(entry->sentence, -1);
    g_autoptr(GRegex) subscript = g_regex_new("_([a-zA-Z]+)", 0, 0, NULL);
    entry->markup = g_regex_replace(subscript, escaped, -1, 0, "<sub>\\1</sub>", 0, NULL);
    return entry;
}

/* Each entry stands under its names, and under their lower case unless that is another's name. */
static void *read_glossary(G_GNUC_UNUSED void *unused)
{
    g_autoptr(GBytes) page = g_resources_lookup_data("/org/spinodal/docs/glossary.md", 0, NULL);
    g_autoptr(GRegex) line =
        g_regex_new("^- \\*\\*(.+?)\\*\\*: (.+?\\.)(?: |$)", G_REGEX_MULTILINE, 0, NULL);
    GHashTable *entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(line, g_bytes_get_data(page, NULL), 0, &match);
    for (int index = 0; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        SpnGlossaryEntry *entry = entry_new(match, index++);
        for (char **name = entry->names; *name; name++) {
            g_autofree char *lower = g_utf8_strdown(*name, -1);
            if (!g_hash_table_contains(entries, lower))
                g_hash_table_insert(entries, g_steal_pointer(&lower), entry);
            g_hash_table_insert(entries, g_strdup(*name), entry);
        }
    }
    return entries;
}

const SpnGlossaryEntry *spn_glossary_find(const char *name)
{
    static GOnce once = G_ONCE_INIT;
    if (!name)
        return NULL;
    GHashTable *entries = g_once(&once, read_glossary, NULL);
    const SpnGlossaryEntry *entry = g_hash_table_lookup(entries, name);
    g_autofree char *lower = entry ? NULL : g_utf8_strdown(name, -1);
    return entry ? entry : g_hash_table_lookup(entries, lower);
}
