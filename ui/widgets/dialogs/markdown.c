#include "ui/widgets/dialogs/markdown.h"

#include <md4c.h>
#include <stdbool.h>
#include <string.h>

typedef struct {
    GtkBox *page;
    const char *folder;
    GCallback on_link;
    void *owner;
    GString *markup; /* of the block that is being read */
    GtkGrid *table;
    int row, column;
    unsigned number; /* of the next item of a list; 0 for bullets */
} Reader;

/* Takes the markup that has gathered. */
static GtkWidget *label_new(Reader *reader, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "wrap", true, "xalign", 0.0, "yalign", 0.0,
                                    "selectable", true, "focusable", false, NULL);
    gtk_label_set_markup(GTK_LABEL(label), g_strchomp(reader->markup->str));
    g_string_truncate(reader->markup, 0);
    if (style)
        gtk_widget_add_css_class(label, style);
    g_signal_connect_swapped(label, "activate-link", reader->on_link, reader->owner);
    return label;
}

/* Wide code scrolls by itself, so that the text around it keeps to the window. */
static void add_code(Reader *reader)
{
    GtkWidget *label = label_new(reader, "code");
    gtk_label_set_wrap(GTK_LABEL(label), false);
    GtkWidget *frame = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "vscrollbar-policy", GTK_POLICY_NEVER,
                                    "child", label, NULL);
    gtk_widget_add_css_class(frame, "code-frame");
    gtk_box_append(reader->page, frame);
}

static void add_item(Reader *reader)
{
    g_autofree char *mark =
        reader->number ? g_strdup_printf("%u.", reader->number++) : g_strdup("•");
    GtkWidget *text = label_new(reader, NULL);
    gtk_widget_set_hexpand(text, true);
    /* In a box, GTK 4.22 lets the text run past the edge. */
    GtkGrid *row = g_object_new(GTK_TYPE_GRID, "css-name", "item", "column-spacing", 8, NULL);
    gtk_grid_attach(row, g_object_new(GTK_TYPE_LABEL, "label", mark, "yalign", 0.0, NULL), 0, 0, 1,
                    1);
    gtk_grid_attach(row, text, 1, 0, 1, 1);
    gtk_box_append(reader->page, GTK_WIDGET(row));
}

static void add_image(Reader *reader, const char *name)
{
    enum { WIDEST = 620 };
    g_autofree char *path = g_strconcat(reader->folder, name, NULL);
    if (!g_resources_get_info(path, 0, NULL, NULL, NULL))
        return;
    g_autoptr(GdkTexture) image = gdk_texture_new_from_resource(path);
    const int width = MIN(gdk_texture_get_width(image), WIDEST);
    gtk_box_append(
        reader->page,
        g_object_new(GTK_TYPE_PICTURE, "paintable", image, "alternative-text", reader->markup->str,
                     "height-request",
                     width * gdk_texture_get_height(image) / gdk_texture_get_width(image), NULL));
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *data)
{
    Reader *reader = data;
    if (type == MD_BLOCK_OL || type == MD_BLOCK_UL)
        reader->number = type == MD_BLOCK_OL ? ((MD_BLOCK_OL_DETAIL *)detail)->start : 0;
    if (type == MD_BLOCK_TABLE)
        gtk_box_append(reader->page, GTK_WIDGET(reader->table = GTK_GRID(gtk_grid_new())));
    reader->row += type == MD_BLOCK_TR;
    reader->column = type == MD_BLOCK_TR ? 0 : reader->column;
    return 0;
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *data)
{
    static const char *const headings[] = {"title-1", "title-3", "heading"};
    Reader *reader = data;
    if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
        const int width = MIN(8, (int)reader->markup->len + 2);
        GtkWidget *cell = label_new(reader, type == MD_BLOCK_TH ? "heading" : NULL);
        g_object_set(cell, "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", width, NULL);
        gtk_grid_attach(reader->table, cell, reader->column++, reader->row, 1, 1);
    } else if (type == MD_BLOCK_H) {
        GtkWidget *label =
            label_new(reader, headings[MIN(((MD_BLOCK_H_DETAIL *)detail)->level, 3) - 1]);
        gtk_widget_set_margin_top(label, 10);
        gtk_box_append(reader->page, label);
    } else if (reader->markup->len > 0 && type == MD_BLOCK_P) {
        gtk_box_append(reader->page, label_new(reader, NULL));
    } else if (reader->markup->len > 0) {
        (type == MD_BLOCK_CODE ? add_code : add_item)(reader);
    }
    return 0;
}

static const char *const tags[] = {
    [MD_SPAN_EM] = "i", [MD_SPAN_STRONG] = "b", [MD_SPAN_A] = "a", [MD_SPAN_CODE] = "tt"};

static int enter_span(MD_SPANTYPE type, void *detail, void *data)
{
    Reader *reader = data;
    const MD_SPAN_A_DETAIL *link = type == MD_SPAN_A ? detail : NULL;
    g_autofree char *target = link ? g_markup_escape_text(link->href.text, link->href.size) : NULL;
    if (link)
        g_string_append_printf(reader->markup, "<a href='%s'>", target);
    else if (type != MD_SPAN_IMG)
        g_string_append_printf(reader->markup, "<%s>", tags[type]);
    return 0;
}

static int leave_span(MD_SPANTYPE type, void *detail, void *data)
{
    Reader *reader = data;
    const MD_SPAN_IMG_DETAIL *image = type == MD_SPAN_IMG ? detail : NULL;
    g_autofree char *name = image ? g_strndup(image->src.text, image->src.size) : NULL;
    if (image) {
        add_image(reader, name);
        g_string_truncate(reader->markup, 0);
    } else {
        g_string_append_printf(reader->markup, "</%s>", tags[type]);
    }
    return 0;
}

static int add_text(MD_TEXTTYPE type, const char *text, MD_SIZE size, void *data)
{
    Reader *reader = data;
    g_autoptr(GRegex) index = g_regex_new("(?<=α|ε)_([a-zA-Z]+)", 0, 0, NULL);
    g_autofree char *escaped =
        type == MD_TEXT_SOFTBR ? g_strdup(" ") : g_markup_escape_text(text, size);
    g_autofree char *lowered = g_regex_replace(index, escaped, -1, 0, "<sub>\\1</sub>", 0, NULL);
    g_string_append(reader->markup, type == MD_TEXT_CODE ? escaped : lowered);
    return 0;
}

GtkWidget *spn_markdown_new(const char *text, const char *folder, GCallback on_link, void *owner)
{
    static const MD_PARSER parser = {.flags = MD_FLAG_TABLES | MD_FLAG_NOHTML,
                                     enter_block,
                                     leave_block,
                                     enter_span,
                                     leave_span,
                                     add_text};
    g_autoptr(GString) markup = g_string_new(NULL);
    Reader reader = {GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 10)), folder, on_link, owner,
                     .markup = markup};
    md_parse(text, strlen(text), &parser, &reader);
    return GTK_WIDGET(reader.page);
}
