/* Parameters whose values are names, lists of names, or free text. */
#include "core/base/parameter_type.h"

#include <string.h>

static const char *name_at(const SpnParameter *parameter, int index)
{
    const SpnChoice *choice = spn_parameter_choice(parameter, index);
    return choice ? choice->name : NULL;
}

static int find_choice(const SpnParameter *parameter, const char *text)
{
    for (int i = 0; name_at(parameter, i); i++)
        if (spn_is_word(text, name_at(parameter, i)))
            return i;
    return -1;
}

static void append_listed(GString *list, const char *name)
{
    g_string_append_printf(list, "%s%s", list->len ? "," : "", name);
}

static bool parse_choice(const SpnParameter *parameter, const char *text, void *field)
{
    int choice = find_choice(parameter, text);
    if (choice >= 0)
        *(unsigned *)field = choice;
    return choice >= 0;
}

static char *format_choice(const SpnParameter *parameter, const void *field)
{
    return g_strdup(name_at(parameter, *(const int *)field));
}

static char *allowed_choice(const SpnParameter *parameter)
{
    GString *names = g_string_new(name_at(parameter, 0));
    for (int i = 1; name_at(parameter, i); i++)
        g_string_append_printf(names, "%s%s", name_at(parameter, i + 1) ? ", " : " or ",
                               name_at(parameter, i));
    return g_string_free(names, FALSE);
}

const SpnParameterType spn_type_choice = {"NAME",       false,         sizeof(int),
                                          parse_choice, format_choice, allowed_choice};

static bool parse_row(const SpnParameter *parameter, const char *text, void *field)
{
    int choice = find_choice(parameter, text);
    if (choice >= 0)
        *(const void **)field = parameter->rows[choice];
    return choice >= 0;
}

static char *format_row(const SpnParameter *parameter G_GNUC_UNUSED, const void *field)
{
    return g_strdup((*(const SpnChoice *const *)field)->name);
}

const SpnParameterType spn_type_row = {"NAME",    false,      sizeof(void *),
                                       parse_row, format_row, allowed_choice};

static bool parse_flags(const SpnParameter *parameter, const char *text, void *field)
{
    g_auto(GStrv) names = g_strsplit(spn_is_word(text, "none") ? "" : text, ",", -1);
    unsigned flags = 0;
    for (char **name = names; *name; name++) {
        int choice = find_choice(parameter, g_strstrip(*name));
        if (choice < 0)
            return false;
        flags |= 1U << choice;
    }
    *(unsigned *)field = flags;
    return true;
}

static char *format_flags(const SpnParameter *parameter, const void *field)
{
    unsigned flags = *(const unsigned *)field;
    GString *list = g_string_new(flags ? "" : "none");
    for (int i = 0; name_at(parameter, i); i++)
        if (flags & 1U << i)
            append_listed(list, name_at(parameter, i));
    return g_string_free(list, FALSE);
}

static char *allowed_flags(const SpnParameter *parameter)
{
    g_autofree char *names = allowed_choice(parameter);
    return g_strdup_printf("%s, several of them with commas, or none", names);
}

const SpnParameterType spn_type_flags = {"NAMES",     false,        sizeof(unsigned),
                                         parse_flags, format_flags, allowed_flags};

static bool parse_panels(const SpnParameter *parameter, const char *text, void *field)
{
    g_auto(GStrv) names = g_strsplit(text, ",", SPN_MAX_PANELS);
    SpnPanels panels = {0};
    for (char **name = names; *name; name++) {
        int view = find_choice(parameter, g_strstrip(*name));
        if (view < 0)
            return false;
        panels.views[panels.count++] = view;
    }
    if (panels.count > 0)
        *(SpnPanels *)field = panels;
    return panels.count > 0;
}

static char *format_panels(const SpnParameter *parameter, const void *field)
{
    const SpnPanels *panels = field;
    GString *list = g_string_new("");
    for (int i = 0; i < panels->count; i++)
        append_listed(list, name_at(parameter, (int)panels->views[i]));
    return g_string_free(list, FALSE);
}

static char *allowed_panels(const SpnParameter *parameter)
{
    g_autofree char *names = allowed_choice(parameter);
    return g_strdup_printf("%s, or up to %d of them with commas", names, SPN_MAX_PANELS);
}

const SpnParameterType spn_type_panels = {"NAMES",      false,         sizeof(SpnPanels),
                                          parse_panels, format_panels, allowed_panels};

static bool parse_text(const SpnParameter *parameter, const char *text, void *field)
{
    size_t room = (size_t)parameter->max + 1;
    if (strlen(text) >= room || !g_utf8_validate(text, -1, NULL))
        return false;
    g_strlcpy(field, text, room);
    return true;
}

static char *format_text(const SpnParameter *parameter G_GNUC_UNUSED, const void *field)
{
    return g_strdup(field);
}

static char *allowed_text(const SpnParameter *parameter)
{
    return g_strdup_printf("UTF-8 text of up to %.0f bytes", parameter->max);
}

const SpnParameterType spn_type_text = {"TEXT", true, 0, parse_text, format_text, allowed_text};
