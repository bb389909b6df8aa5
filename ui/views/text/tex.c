#include "ui/views/text/tex.h"

#include "core/base/error.h"

#include <pango/pango.h>
#include <string.h>

/* Each command is followed by what it stands for. */
static const char SYMBOLS[] =
    " alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι"
    " kappa κ lambda λ mu μ nu ν xi ξ pi π rho ρ varrho ϱ sigma σ tau τ upsilon υ phi ϕ varphi φ"
    " chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω"
    " infty ∞ pm ± mp ∓ times × cdot · approx ≈ sim ∼ simeq ≃ equiv ≡ propto ∝ le ≤ leq ≤ ge ≥"
    " geq ≥ ne ≠ neq ≠ ll ≪ gg ≫ lesssim ≲ gtrsim ≳ to → rightarrow → leftarrow ← uparrow ↑"
    " downarrow ↓ langle ⟨ rangle ⟩ partial ∂ nabla ∇ sum ∑ prod ∏ int ∫ in ∈ ell ℓ ast ∗ star ⋆"
    " prime ′ circ ∘ dots … ldots … cdots ⋯ perp ⊥ mid | ";
static const char FUNCTIONS[] = " ln log exp min max lim sin cos tan sinh cosh tanh arccos arcsin"
                                " arctan det erf erfc sgn ";
/* Unicode's combining marks, which follow their letter. */
static const char ACCENTS[] = " hat \u0302 widehat \u0302 tilde \u0303 widetilde \u0303 bar \u0304"
                              " overline \u0305 dot \u0307 ddot \u0308 check \u030c vec \u20d7 ";
enum { DEEPEST = 12 };

typedef struct {
    GString *markup;
    char **fault; /* receives the first */
    bool upright;
    int depth;
} Setter;

static void note_fault(const Setter *setter, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void note_fault(const Setter *setter, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!*setter->fault)
        *setter->fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

static void append_escaped(GString *markup, const char *text, gssize length)
{
    g_autofree char *escaped = g_markup_escape_text(text, length);
    g_string_append(markup, escaped);
}

static void append_symbol(const Setter *setter, const char *symbol)
{
    const gunichar letter = g_utf8_get_char(symbol);
    const bool slanted =
        !setter->upright && (g_unichar_islower(letter) || g_ascii_isalpha(*symbol));
    g_string_append(setter->markup, slanted ? "<i>" : "");
    append_escaped(setter->markup, letter == '-' ? "−" : symbol,
                   letter == '-' ? -1 : g_utf8_next_char(symbol) - symbol);
    g_string_append(setter->markup, slanted ? "</i>" : "");
}

static const char *append_atom(Setter setter, const char *at);

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, " ");
}

/* The markup of the argument at `*at`, which moves past it. */
static char *take_argument(Setter setter, const char **at)
{
    setter.markup = g_string_new(NULL);
    *at = skip_blanks(*at);
    if (!**at || **at == '}')
        note_fault(&setter, "a command or an index lacks its argument");
    else
        *at = append_atom(setter, *at);
    return g_strstrip(g_string_free(setter.markup, FALSE));
}

/* Whether it is one number or one symbol, whatever its indices, and so needs no brackets. */
static bool is_single(const char *markup)
{
    int letters = 0, digits = 0, others = 0, index = 0;
    for (const char *at = markup; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        if (letter == '<') {
            index += (at[1] == 's') - (at[1] == '/' && at[2] == 's');
            at = strchr(at, '>');
        } else if (index == 0 && !g_unichar_ismark(letter) && !g_str_has_prefix(at, "√")) {
            const bool digit = g_unichar_isdigit(letter) || letter == '.';
            digits += digit;
            letters += g_unichar_isalpha(letter);
            others += !digit && !g_unichar_isalpha(letter);
        }
    }
    return others == 0 && letters + (digits > 0) <= 1;
}

static void append_bracketed(GString *markup, const char *part, bool needed)
{
    g_string_append_printf(markup, needed ? "(%s)" : "%s", part);
}

/* Whether a factor or an index follows, which would seem to belong to a denominator or radicand. */
static bool is_followed(const char *at)
{
    at = skip_blanks(at);
    if (*at == '\\')
        return !g_regex_match_simple(
            "^\\\\(right|rangle|pm|mp|approx|sim|simeq|equiv|propto|[lgn]eq?|ll|gg|to|q?quad)\\b",
            at, G_REGEX_RAW, 0);
    return *at && (g_unichar_isalnum(g_utf8_get_char(at)) || strchr("({^_", *at));
}

/* A line of text has no bar over a radicand, so brackets take its place: √(K−1). */
static const char *append_root(Setter setter, const char *at)
{
    g_autoptr(GString) root = g_string_new(NULL);
    if (*at == '[' && strchr(at, ']')) {
        g_string_append(root, "<sup>");
        append_escaped(root, at + 1, strchr(at, ']') - at - 1);
        g_string_append(root, "</sup>");
        at = strchr(at, ']') + 1;
    }
    g_autofree char *radicand = take_argument(setter, &at);
    append_bracketed(g_string_append(root, "√"), radicand, !is_single(radicand));
    append_bracketed(setter.markup, root->str, is_followed(at));
    return at;
}

/* On one line, with the brackets that keep its value: (a+b)/(2N), and (1/2)x. */
static const char *append_fraction(Setter setter, const char *at)
{
    g_autofree char *above = take_argument(setter, &at);
    g_autofree char *below = take_argument(setter, &at);
    g_autoptr(GString) fraction = g_string_new(NULL);
    append_bracketed(fraction, above, !is_single(above));
    append_bracketed(g_string_append_c(fraction, '/'), below, !is_single(below));
    const char *before = setter.markup->str + setter.markup->len;
    while (before > setter.markup->str && before[-1] == ' ')
        before--;
    const bool preceded = before > setter.markup->str && strchr("0123456789/", before[-1]);
    append_bracketed(setter.markup, fraction->str, preceded || is_followed(at));
    return at;
}

/* The mark goes on each letter that is no index, inside the tags so that it has the letter's font.
 */
static const char *append_accent(Setter setter, const char *at, const char *mark)
{
    g_autofree char *base = take_argument(setter, &at);
    const bool line = g_utf8_get_char(mark) == 0x305;
    if (!line && !is_single(base))
        note_fault(&setter, "an accent over several letters is put on each of them");
    int index = 0;
    for (const char *next = base, *end; *next; next = end) {
        end = *next == '<'   ? strchr(next, '>') + 1
              : *next == '&' ? strchr(next, ';') + 1
                             : g_utf8_next_char(next);
        g_string_append_len(setter.markup, next, end - next);
        if (*next == '<')
            index += (next[1] == 's') - (next[1] == '/' && next[2] == 's');
        else if (index == 0)
            g_string_append_unichar(setter.markup, g_utf8_get_char(mark));
    }
    return at;
}

/* Up to the brace that closes the group. */
static const char *append_rest(Setter setter, const char *at)
{
    while (*at && *at != '}')
        at = append_atom(setter, at);
    return at;
}

/* As it was typed, with its arguments. */
static const char *append_unknown(Setter setter, const char *name, int length)
{
    const char *end = name + length;
    note_fault(&setter, "\\%.*s is not known, and is shown as it was typed", MIN(length, 40), name);
    for (int open = 0; *end == '{' || (open > 0 && *end); end++)
        open += (*end == '{') - (*end == '}');
    append_escaped(setter.markup, name - 1, end - name + 1);
    return end;
}

/* `at` is past the backslash of a command that is no word. */
static const char *append_sign(Setter setter, const char *at)
{
    if (!*at || !strchr(",;: !{}%&#_|", *at))
        return append_unknown(setter, at, *at ? (int)(g_utf8_next_char(at) - at) : 0);
    if (*at != '!')
        append_symbol(&setter, strchr(",;:", *at) ? " " : *at == '|' ? "‖" : at);
    return at + 1;
}

/* `at` is past the backslash. */
static const char *append_command(Setter setter, const char *at)
{
    const int length = (int)strspn(at, G_CSET_a_2_z G_CSET_A_2_Z);
    if (length == 0)
        return append_sign(setter, at);
    g_autofree char *key = g_strdup_printf(" %.*s ", length, at);
    const char *end = at + length, *symbol = strstr(SYMBOLS, key), *accent = strstr(ACCENTS, key);
    if (accent)
        return append_accent(setter, end, accent + length + 2);
    if (g_str_equal(key, " sqrt "))
        return append_root(setter, end);
    if (strstr(" frac dfrac tfrac ", key))
        return append_fraction(setter, end);
    if (strstr(" left right big Big ", key))
        return end + (*end == '.');

    const bool bold = strstr(" mathbf boldsymbol bm ", key), roman = g_str_equal(key, " rm ");
    if (bold || roman || strstr(" mathrm text textrm operatorname mathit ", key)) {
        setter.upright = !strstr(" boldsymbol bm mathit ", key);
        if (roman)
            return append_rest(setter, skip_blanks(end));
        g_string_append(setter.markup, bold ? "<b>" : "");
        end = append_atom(setter, skip_blanks(end));
        g_string_append(setter.markup, bold ? "</b>" : "");
    } else if (symbol) {
        append_symbol(&setter, symbol + length + 2);
    } else if (strstr(" quad qquad ", key)) {
        g_string_append(setter.markup, "\u2003");
    } else if (strstr(FUNCTIONS, key)) {
        g_string_append_len(setter.markup, at, length);
    } else {
        return append_unknown(setter, at, length);
    }
    return end;
}

/* A character, a command or a group. Indices are upright, as those of our own symbols. */
static const char *append_atom(Setter setter, const char *at)
{
    if (!*at)
        return at;
    const bool special = strchr("\\_^{", *at);
    if (special && ++setter.depth > DEEPEST) {
        note_fault(&setter, "it is nested too deeply to be set");
    } else if (*at == '\\') {
        return append_command(setter, at + 1);
    } else if (*at == '_' || *at == '^') {
        const char *tag = *at == '_' ? "sub" : "sup";
        setter.upright |= *at++ == '_';
        g_autofree char *index = take_argument(setter, &at);
        g_string_append_printf(setter.markup, "<%s>%s</%s>", tag, index, tag);
        return at;
    } else if (*at == '{') {
        at = append_rest(setter, at + 1);
        if (!*at)
            note_fault(&setter, "a brace does not close");
        return at + (*at != '\0');
    } else if (*at == '}') {
        note_fault(&setter, "a brace closes that did not open");
    }
    append_symbol(&setter, *at == '~' ? " " : at);
    return g_utf8_next_char(at);
}

/* With plain blanks, and a newline for each of the first `breaks` line breaks. */
static char *tidy(const char *text, int breaks, char **fault)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *tidied = g_string_new(NULL);
    for (const char *next = breaks > 0 ? g_strstrip(valid) : valid; *next;
         next = g_utf8_next_char(next)) {
        const gunichar letter = g_utf8_get_char(next);
        const bool blank = g_unichar_iscntrl(letter) || g_unichar_isspace(letter);
        const bool gap = tidied->len > 1 && g_str_equal(tidied->str + tidied->len - 2, "\n\n");
        if ((letter == '\r' && next[1] == '\n') || (letter == '\n' && gap))
            continue;
        if (!g_unichar_isdefined(letter) && !*fault)
            *fault = g_strdup_printf("U+%04X is no letter, and is shown as ?", letter);
        if (letter == '\n' && breaks-- > 0)
            g_string_append_c(tidied, '\n');
        else
            g_string_append_unichar(tidied, blank                         ? ' '
                                            : g_unichar_isdefined(letter) ? letter
                                                                          : '?');
    }
    return g_string_free(tidied, FALSE);
}

/* As in Pandoc, "$5 or $6" is no formula: none begins or ends with a blank, or precedes a digit. */
static char *set(const char *text, int lines, char **fault)
{
    g_autofree char *tidied = tidy(text, lines - 1, fault);
    g_auto(GStrv) parts =
        strchr(tidied, '$')
            ? g_regex_split_simple("\\$(?!\\s)([^$]+)(?<!\\s)\\$(?![0-9])", tidied, 0, 0)
            : g_strsplit(tidied, "$", 0);
    const Setter setter = {g_string_new(NULL), .fault = fault};
    for (int i = 0; parts[i]; i++) {
        if (i % 2 == 0 && strchr(parts[i], '$') && strchr(parts[i], '\\'))
            note_fault(&setter,
                       "a formula needs a dollar sign at each end, with no blank inside it");
        if (i % 2 == 0)
            append_escaped(setter.markup, parts[i], -1);
        for (const char *at = g_strdelimit(parts[i], "\n", ' '); i % 2 == 1 && *at;)
            at = append_atom(setter, at);
    }
    return g_string_free(setter.markup, FALSE);
}

char *spn_tex_markup(const char *text)
{
    g_autofree char *fault = NULL;
    return set(text, 1, &fault);
}

char *spn_tex_markup_within(const char *text, int limit, int lines)
{
    g_autofree char *part = g_utf8_make_valid(text, -1), *fault = NULL;
    const bool cut = g_utf8_strlen(part, -1) > limit;
    if (cut)
        *g_utf8_offset_to_pointer(part, limit) = '\0';
    g_autofree char *markup = set(part, lines, &fault);
    GString *paragraph = g_string_append(g_string_new(markup), cut ? "…" : "");
    g_string_replace(paragraph, " = ", "\u00a0=\u00a0", 0);
    return g_string_free(paragraph, FALSE);
}

char *spn_tex_plain(const char *text)
{
    g_autofree char *markup = spn_tex_markup(text);
    g_autoptr(GString) spelt = g_string_new(markup);
    g_string_replace(spelt, "<sup>", "<sup>^(", 0);
    g_string_replace(spelt, "</sup>", ")</sup>", 0);
    char *plain = NULL;
    pango_parse_markup(spelt->str, -1, 0, NULL, &plain, NULL, NULL);
    return plain;
}

char *spn_tex_fault(const char *text)
{
    g_autofree char *fault = NULL, *quoted = spn_error_quote(text);
    g_free(set(text, 1, &fault));
    return fault ? g_strdup_printf("in %s, %s", quoted, fault) : NULL;
}
