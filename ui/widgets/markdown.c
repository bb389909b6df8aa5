#include "ui/widgets/markdown.h"

#include <stdbool.h>

typedef struct {
    GtkBox *page;
    const char *folder;
    GCallback on_link;
    void *owner;
    GRegex *spans;
} Reader;

static const char SPANS[] = "`(?<tt>[^`]+)`|\\*\\*(?<b>.+?)\\*\\*|(?<!\\w)\\*(?<i>[^* ][^*]*)\\*|"
                            "\\[(?<a>[^]]+)\\]\\((?<href>[^) ]+)\\)|\\\\(?<plain>[|*_`])|"
                            "(?<=α|ε)_(?<sub>[a-zA-Z]+)";

static char *markup_of_escaped(const Reader *reader, const char *escaped);

static gboolean replace_span(const GMatchInfo *match, GString *out, void *reader)
{
    static const char *const tags[] = {"plain", "tt", "sub", "b", "i", "a"};
    for (size_t i = 0; i < G_N_ELEMENTS(tags); i++) {
        g_autofree char *inner = g_match_info_fetch_named(match, tags[i]);
        if (!inner || !*inner)
            continue;
        g_autofree char *href = g_match_info_fetch_named(match, "href");
        g_autofree char *markup = i > 1 ? markup_of_escaped(reader, inner) : g_strdup(inner);
        if (i == 0)
            g_string_append(out, markup);
        else if (href && *href)
            g_string_append_printf(out, "<a href='%s'>%s</a>", href, markup);
        else
            g_string_append_printf(out, "<%s>%s</%s>", tags[i], markup, tags[i]);
    }
    return false;
}

static char *markup_of_escaped(const Reader *reader, const char *escaped)
{
    Reader copy = *reader;
    return g_regex_replace_eval(reader->spans, escaped, -1, 0, 0, replace_span, &copy, NULL);
}

static GtkWidget *label_new(const Reader *reader, const char *text, const char *style)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_autofree char *markup = markup_of_escaped(reader, g_strstrip(escaped));
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "wrap", true, "xalign", 0.0, "yalign", 0.0,
                                    "selectable", true, "focusable", false, NULL);
    gtk_label_set_markup(GTK_LABEL(label), markup);
    if (style)
        gtk_widget_add_css_class(label, style);
    g_signal_connect_swapped(label, "activate-link", reader->on_link, reader->owner);
    return label;
}

/* Wide things scroll by themselves, so that the text around them keeps to the window. */
static GtkWidget *add_scrolling(const Reader *reader, GtkWidget *child)
{
    GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", child, NULL);
    GtkWidget *frame = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "vscrollbar-policy", GTK_POLICY_NEVER,
                                    "child", viewport, NULL);
    gtk_box_append(reader->page, frame);
    return frame;
}

/* Each reader takes the first line of its block, and returns the line after it. */

static char **read_code(const Reader *reader, char **line)
{
    g_autoptr(GString) code = g_string_new(NULL);
    for (line++; *line && !g_str_has_prefix(*line, "```"); line++)
        g_string_append_printf(code, "%s%s", code->len ? "\n" : "", *line);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", code->str, "xalign", 0.0, "selectable",
                                    true, "focusable", false, NULL);
    gtk_widget_add_css_class(label, "code");
    gtk_widget_add_css_class(add_scrolling(reader, label), "code-frame");
    return *line ? line + 1 : line;
}

static char **read_table(const Reader *reader, char **line)
{
    GtkGrid *grid = GTK_GRID(gtk_grid_new());
    for (int row = 0; *line && **line == '|'; line++, row++) {
        g_auto(GStrv) cells = g_regex_split_simple("(?<!\\\\)\\|", *line + 1, 0, 0);
        for (int column = 0; row != 1 && cells[column] && cells[column + 1]; column++) {
            GtkWidget *cell = label_new(reader, cells[column], row == 0 ? "heading" : NULL);
            gtk_label_set_wrap_mode(GTK_LABEL(cell), PANGO_WRAP_WORD_CHAR);
            gtk_label_set_width_chars(GTK_LABEL(cell), MIN(8, (int)strlen(cells[column])));
            gtk_grid_attach(grid, cell, column, row, 1, 1);
        }
    }
    gtk_box_append(reader->page, GTK_WIDGET(grid));
    return line;
}

static char **read_image(const Reader *reader, char **line)
{
    enum { WIDEST = 620 };
    g_auto(GStrv) parts = g_regex_split_simple("^!\\[(.*)\\]\\((.*)\\)", *line, 0, 0);
    g_autofree char *path = g_strconcat(reader->folder, parts[1] ? parts[2] : "", NULL);
    if (parts[1] && g_resources_get_info(path, 0, NULL, NULL, NULL)) {
        g_autoptr(GdkTexture) image = gdk_texture_new_from_resource(path);
        const int width = MIN(gdk_texture_get_width(image), WIDEST);
        const int height = width * gdk_texture_get_height(image) / gdk_texture_get_width(image);
        gtk_box_append(reader->page,
                       g_object_new(GTK_TYPE_PICTURE, "paintable", image, "alternative-text",
                                    parts[1], "height-request", height, NULL));
    }
    return line + 1;
}

static char **read_heading(const Reader *reader, char **line)
{
    const size_t level = strspn(*line, "#");
    GtkWidget *label = label_new(reader, *line + level,
                                 level == 1   ? "title-1"
                                 : level == 2 ? "title-3"
                                              : "heading");
    gtk_widget_set_margin_top(label, 10);
    gtk_box_append(reader->page, label);
    return line + 1;
}

/* The length of a list item's "- " or "1. "; 0 for other lines. */
static size_t bullet_length(const char *line)
{
    const size_t digits = strspn(line, "0123456789");
    return g_str_has_prefix(line + digits, digits ? ". " : "- ") ? digits + 2 : 0;
}

static char **read_paragraph(const Reader *reader, char **line)
{
    const size_t bullet = bullet_length(*line);
    g_autofree char *mark = **line == '-' ? g_strdup("•") : g_strndup(*line, bullet);
    g_autoptr(GString) text = g_string_new(*line + bullet);
    for (line++; *line && **line && !bullet_length(*line) && !g_str_has_prefix(*line, "```");
         line++)
        g_string_append_printf(text, " %s", g_strchug(*line));

    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    if (bullet)
        gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", mark, "yalign", 0.0, NULL));
    GtkWidget *label = label_new(reader, text->str, NULL);
    gtk_widget_set_hexpand(label, true);
    gtk_box_append(box, label);
    gtk_box_append(reader->page, GTK_WIDGET(box));
    return line;
}

GtkWidget *spn_markdown_new(const char *text, const char *folder, GCallback on_link, void *owner)
{
    g_autoptr(GRegex) spans = g_regex_new(SPANS, 0, 0, NULL);
    const Reader reader = {GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 10)), folder, on_link,
                           owner, spans};
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    for (char **line = lines; *line;) {
        if (!**line || g_str_has_prefix(*line, "<!--"))
            line++;
        else if (g_str_has_prefix(*line, "```"))
            line = read_code(&reader, line);
        else if (g_str_has_prefix(*line, "!["))
            line = read_image(&reader, line);
        else if (**line == '|')
            line = read_table(&reader, line);
        else if (**line == '#')
            line = read_heading(&reader, line);
        else
            line = read_paragraph(&reader, line);
    }
    return GTK_WIDGET(reader.page);
}
