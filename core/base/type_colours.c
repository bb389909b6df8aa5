/* The parameter whose value is a colour for each curve. */
#include "core/base/parameter_type.h"

#include <string.h>

/* The first six are Okabe and Ito's, which the figures use by themselves. */
static const struct {
    const char *name;
    unsigned rgb;
} named[] = {
    {"vermillion", 0xd55e00}, {"blue", 0x0072b2}, {"green", 0x009e73}, {"purple", 0xcc79a7},
    {"orange", 0xe69f00},     {"sky", 0x56b4e9},  {"red", 0xc00000},   {"black", 0x000000},
    {"grey", 0x808080},       {"gray", 0x808080},
};

static bool parse_colour(const char *text, unsigned *colour)
{
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        if (spn_is_word(text, named[i].name))
            return (*colour = SPN_COLOUR_GIVEN | named[i].rgb);
    guint64 rgb = 0;
    const char *digits = text + (*text == '#');
    const bool given =
        strlen(digits) == 6 && g_ascii_string_to_unsigned(digits, 16, 0, 0xffffff, &rgb, NULL);
    *colour = given ? SPN_COLOUR_GIVEN | rgb : 0;
    return given || !*text || spn_is_word(text, "auto");
}

static bool parse(G_GNUC_UNUSED const SpnParameter *parameter, const char *text, void *field)
{
    g_auto(GStrv) names = g_strsplit(text, ",", SPN_MAX_CURVES);
    SpnColours colours = {{0}};
    for (int i = 0; names[i]; i++)
        if (!parse_colour(g_strstrip(names[i]), &colours.of[i]))
            return false;
    *(SpnColours *)field = colours;
    return true;
}

static char *format(G_GNUC_UNUSED const SpnParameter *parameter, const void *field)
{
    const unsigned *colours = ((const SpnColours *)field)->of;
    int count = SPN_MAX_CURVES;
    while (count > 1 && colours[count - 1] == 0)
        count--;
    GString *list = g_string_new("");
    for (int i = 0; i < count; i++)
        g_string_append_printf(list, colours[i] ? "%s#%06x" : "%sauto", i > 0 ? "," : "",
                               colours[i] & ~SPN_COLOUR_GIVEN);
    return g_string_free(list, FALSE);
}

static char *allowed(G_GNUC_UNUSED const SpnParameter *parameter)
{
    return g_strdup("for each curve, with commas: #RRGGBB, vermillion, blue, green, purple, "
                    "orange, sky, red, black, grey or auto");
}

const SpnParameterType spn_type_colours = {"COLOURS", false,  sizeof(SpnColours),
                                           parse,     format, allowed};
