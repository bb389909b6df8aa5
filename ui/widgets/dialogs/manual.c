#include "ui/widgets/dialogs/manual.h"

#include "ui/widgets/accessible.h"
#include "ui/widgets/dialogs/escape_key.h"
#include "ui/widgets/explain/screen_reader.h"

#include <md4c.h>
#include <string.h>

#define FOLDER "/org/spinodal/docs/"

static const char PAGES[] = "spn-manual-pages", PAGE[] = "spn-manual-page";

static char *read_resource(const char *name)
{
    g_autofree char *path = g_strconcat(FOLDER, name, NULL);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, NULL);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static gboolean on_link(GtkStack *pages, const char *target)
{
    g_autofree char *name = g_strndup(target, strcspn(target, "#"));
    if (gtk_stack_get_child_by_name(pages, name))
        gtk_stack_set_visible_child_name(pages, name);
    return !g_uri_peek_scheme(target);
}

typedef struct {
    GtkBox *page;
    GtkStack *pages;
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
    g_signal_connect_swapped(label, "activate-link", G_CALLBACK(on_link), reader->pages);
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
    g_autofree char *path = g_strconcat(FOLDER, name, NULL);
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

/* Shows the Markdown that the manual is written in: headings, paragraphs, lists, tables, fenced
 * code and images, with code, bold, italic and links inside them. */
static GtkWidget *page_new(const char *text, GtkStack *pages)
{
    static const MD_PARSER parser = {.flags = MD_FLAG_TABLES | MD_FLAG_NOHTML,
                                     enter_block,
                                     leave_block,
                                     enter_span,
                                     leave_span,
                                     add_text};
    g_autoptr(GString) markup = g_string_new(NULL);
    Reader reader = {GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 10)), pages, .markup = markup};
    md_parse(text, strlen(text), &parser, &reader);
    return GTK_WIDGET(reader.page);
}

/* A page is laid out when it is first shown. */
static void on_turned(GtkStack *pages)
{
    GtkWidget *frame = gtk_stack_get_visible_child(pages);
    if (!frame || gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(frame)))
        return;
    g_autofree char *text = read_resource(gtk_stack_get_visible_child_name(pages));
    GtkWidget *page = page_new(text, pages);
    gtk_widget_add_css_class(page, "manual");
    g_object_set_data(G_OBJECT(frame), PAGE, page);
    gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(frame),
                                  g_object_new(ADW_TYPE_CLAMP, "child", page, "maximum-size", 900,
                                               "tightening-threshold", 900, NULL));
}

/* The pages come in the order of the resource list, each under its first heading. */
static void add_pages(GtkStack *pages)
{
    g_autofree char *list = read_resource("manual.gresource.xml");
    g_auto(GStrv) parts = g_regex_split_simple("<file>([^<]+\\.md)</file>", list, 0, 0);
    for (guint i = 1; i < g_strv_length(parts); i += 2) {
        g_autofree char *text = read_resource(parts[i]);
        g_autofree char *title = g_strndup(text + strlen("# "), strcspn(text + strlen("# "), "\n"));
        gtk_stack_add_titled(
            pages,
            g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, NULL),
            parts[i], title);
    }
}

/* GTK 4.8 leaves the rows without names. */
static void name_rows(GtkWidget *widget)
{
    if (GTK_IS_LABEL(widget))
        spn_name_widget(gtk_widget_get_parent(widget), gtk_label_get_text(GTK_LABEL(widget)), NULL);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        name_rows(child);
}

static GtkStack *manual_new(GtkWindow *parent)
{
    GtkStack *pages =
        g_object_new(GTK_TYPE_STACK, "name", "pages", "hexpand", true, "hhomogeneous", false, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(pages), "view");
    add_pages(pages);
    on_turned(pages);
    g_signal_connect(pages, "notify::visible-child", G_CALLBACK(on_turned), NULL);

    GtkBox *body = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    GtkWidget *contents = g_object_new(GTK_TYPE_STACK_SIDEBAR, "stack", pages, NULL);
    name_rows(contents);
    gtk_box_append(body, contents);
    gtk_box_append(body, GTK_WIDGET(pages));
    GtkWidget *manual =
        g_object_new(GTK_TYPE_WINDOW, "title", "Spinodal Manual", "transient-for", parent,
                     "destroy-with-parent", true, "default-width", 1000, "default-height", 700,
                     "titlebar", gtk_header_bar_new(), "child", body, NULL);
    g_object_set_data(G_OBJECT(manual), PAGES, pages);
    spn_close_on_escape(manual);
    return pages;
}

/* A window has at most one manual. */
static GtkStack *present_manual(GtkWindow *parent)
{
    GtkStack *pages = NULL;
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (const GList *item = windows; item && !pages; item = item->next)
        if (gtk_window_get_transient_for(item->data) == parent)
            pages = g_object_get_data(item->data, PAGES);
    if (!pages)
        pages = manual_new(parent);
    gtk_window_present(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(pages))));
    return pages;
}

/* Waits for the frame in which the text has its place. */
static gboolean scroll_to(GtkWidget *text, G_GNUC_UNUSED GdkFrameClock *clock, void *frame)
{
    graphene_rect_t box;
    if (gtk_widget_get_height(text) == 0 || !gtk_widget_compute_bounds(text, frame, &box))
        return G_SOURCE_CONTINUE;
    GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(frame);
    gtk_adjustment_set_value(scroll, gtk_adjustment_get_value(scroll) + box.origin.y -
                                         gtk_adjustment_get_page_size(scroll) / 3);
    spn_announce(text, gtk_label_get_text(GTK_LABEL(text)));
    return G_SOURCE_REMOVE;
}

void spn_manual_present_entry(GtkWindow *parent, const SpnGlossaryEntry *entry)
{
    GtkStack *pages = present_manual(parent);
    gtk_stack_set_visible_child_name(pages, "glossary.md");
    GtkWidget *frame = gtk_stack_get_visible_child(pages);
    int index = 0;
    for (GtkWidget *row = gtk_widget_get_first_child(g_object_get_data(G_OBJECT(frame), PAGE)); row;
         row = gtk_widget_get_next_sibling(row)) {
        if (!g_str_equal(gtk_widget_get_css_name(row), "item"))
            continue;
        const bool wanted = index++ == entry->index;
        GtkWidget *text = gtk_widget_get_last_child(row);
        (wanted ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(text, "accent");
        if (wanted)
            gtk_widget_add_tick_callback(text, scroll_to, frame, NULL);
    }
}

void spn_manual_present(SpnWindow *window)
{
    present_manual(GTK_WINDOW(window));
}
