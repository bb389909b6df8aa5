#include "ui/views/tex.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static const char SYMBOLS[] =
    " alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι"
    " kappa κ lambda λ mu μ nu ν xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ"
    " omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω infty ∞ pm ±"
    " times × cdot · approx ≈ sim ∼ simeq ≃ propto ∝ le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ ll ≪ gg ≫ to "
    "→"
    " rightarrow → langle ⟨ rangle ⟩ partial ∂ sqrt √ ell ℓ ast ∗ star ⋆ prime ′ ln ln log log"
    " exp exp min min max max ";
enum { DEEPEST = 8 };

static void append_escaped(GString *markup, const char *text, gssize length)
{
    g_autofree char *escaped = g_markup_escape_text(text, length);
    g_string_append(markup, escaped);
}

static void append_symbol(GString *markup, const char *symbol, gssize length, bool upright)
{
    const gunichar letter = g_utf8_get_char(symbol);
    const bool slanted = !upright && g_utf8_strlen(symbol, length) == 1 &&
                         (g_unichar_islower(letter) || g_ascii_isalpha(*symbol));
    g_string_append(markup, slanted ? "<i>" : "");
    append_escaped(markup, letter == '-' ? "−" : symbol, letter == '-' ? -1 : length);
    g_string_append(markup, slanted ? "</i>" : "");
}

static const char *append_atom(GString *markup, const char *at, bool upright, int depth);

/* `at` is past the backslash. An unknown command is shown as it was typed. */
static const char *append_command(GString *markup, const char *at, bool upright, int depth)
{
    const int length = (int)strspn(at, G_CSET_a_2_z G_CSET_A_2_Z);
    g_autofree char *key = g_strdup_printf(" %.*s ", length, at);
    const char *found = strstr(SYMBOLS, key);
    if (length == 0 && *at && strchr(",; ", *at)) {
        g_string_append_c(markup, ' ');
        return at + 1;
    }
    if (length > 0 && strstr(" mathrm text textrm rm ", key))
        return append_atom(markup, at + length + strspn(at + length, " "), true, depth + 1);
    if (length > 0 && found)
        append_symbol(markup, found + length + 2, (gssize)strcspn(found + length + 2, " "),
                      upright);
    else
        append_escaped(markup, at - 1, length + 1);
    return at + length;
}

/* A character, a command or a group. Indices are upright, as those of our own symbols. */
static const char *append_atom(GString *markup, const char *at, bool upright, int depth)
{
    if (!*at)
        return at;
    if (depth < DEEPEST && *at == '\\')
        return append_command(markup, at + 1, upright, depth);
    if (depth < DEEPEST && (*at == '_' || *at == '^')) {
        g_string_append(markup, *at == '_' ? "<sub>" : "<sup>");
        const char *end = append_atom(markup, at + 1, upright || *at == '_', depth + 1);
        g_string_append(markup, *at == '_' ? "</sub>" : "</sup>");
        return end;
    }
    if (depth < DEEPEST && *at == '{') {
        for (at++; *at && *at != '}';)
            at = append_atom(markup, at, upright, depth + 1);
        return at + (*at != '\0');
    }
    append_symbol(markup, at, g_utf8_next_char(at) - at, upright);
    return g_utf8_next_char(at);
}

static char *one_line(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *line = g_string_new(NULL);
    for (const char *next = valid; *next; next = g_utf8_next_char(next)) {
        const gunichar letter = g_utf8_get_char(next);
        const bool blank = g_unichar_iscntrl(letter) || g_unichar_isspace(letter);
        g_string_append_unichar(line, blank ? ' ' : g_unichar_isdefined(letter) ? letter : '?');
    }
    return g_string_free(line, FALSE);
}

/* As in Pandoc, "$5 or $6" is no formula: none begins or ends with a blank, or precedes a digit. */
char *spn_tex_markup(const char *text)
{
    g_autofree char *line = one_line(text);
    g_auto(GStrv) parts =
        strchr(line, '$') ? g_regex_split_simple("\\$(?! )([^$]+)(?<! )\\$(?![0-9])", line, 0, 0)
                          : g_strsplit(line, "$", 0);
    GString *markup = g_string_new(NULL);
    for (int i = 0; parts[i]; i++) {
        if (i % 2 == 0)
            append_escaped(markup, parts[i], -1);
        for (const char *at = parts[i]; i % 2 == 1 && *at;)
            at = append_atom(markup, at, false, 0);
    }
    return g_string_free(markup, FALSE);
}

char *spn_tex_markup_within(const char *text, int limit)
{
    g_autofree char *line = one_line(text);
    const bool cut = g_utf8_strlen(line, -1) > limit;
    if (cut)
        *g_utf8_offset_to_pointer(line, limit) = '\0';
    g_autofree char *markup = spn_tex_markup(line);
    return g_strconcat(markup, cut ? "…" : "", NULL);
}
