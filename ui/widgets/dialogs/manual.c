#include "ui/widgets/dialogs/manual.h"

#include "ui/widgets/dialogs/markdown.h"
#include "ui/widgets/window/shortcuts.h"

#define FOLDER "/org/spinodal/docs/"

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

/* A page is laid out when it is first shown. */
static void on_turned(GtkStack *pages)
{
    GtkWidget *frame = gtk_stack_get_visible_child(pages);
    if (!frame || gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(frame)))
        return;
    g_autofree char *text = read_resource(gtk_stack_get_visible_child_name(pages));
    GtkWidget *page = spn_markdown_new(text, FOLDER, G_CALLBACK(on_link), pages);
    gtk_widget_add_css_class(page, "manual");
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

void spn_manual_present(SpnWindow *window)
{
    GtkStack *pages =
        g_object_new(GTK_TYPE_STACK, "name", "pages", "hexpand", true, "hhomogeneous", false, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(pages), "view");
    add_pages(pages);
    on_turned(pages);
    g_signal_connect(pages, "notify::visible-child", G_CALLBACK(on_turned), NULL);

    GtkBox *body = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    gtk_box_append(body, g_object_new(GTK_TYPE_STACK_SIDEBAR, "stack", pages, NULL));
    gtk_box_append(body, GTK_WIDGET(pages));
    GtkWidget *manual =
        g_object_new(GTK_TYPE_WINDOW, "title", "Spinodal Manual", "transient-for", window,
                     "destroy-with-parent", true, "default-width", 1000, "default-height", 700,
                     "titlebar", gtk_header_bar_new(), "child", body, NULL);
    spn_shortcuts_close_on_escape(manual);
    gtk_window_present(GTK_WINDOW(manual));
}
