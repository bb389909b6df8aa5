#include "ui/widgets/dialogs/scene_picker.h"

#include "core/io/presets.h"
#include "ui/widgets/accessible.h"
#include "ui/widgets/dialogs/recent_files.h"
#include "ui/widgets/explain/explain.h"
#include "ui/widgets/window/transfer.h"

#include <string.h>

enum { COLUMNS = 4, WIDTH = 176, HEIGHT = 112 };

typedef struct {
    GtkWidget *popover;
    GtkGrid *grid;
    int cell;
} Picker;

static const char PATH[] = "spn-path";

static GtkGrid *grid_new(void)
{
    return g_object_new(GTK_TYPE_GRID, "name", "scenes", "column-homogeneous", true, NULL);
}

static void add_heading(Picker *picker, const char *text)
{
    const int row = (picker->cell + COLUMNS - 1) / COLUMNS;
    gtk_grid_attach(picker->grid, spn_heading_new(text), 0, row, COLUMNS, 1);
    picker->cell = (row + 1) * COLUMNS;
}

static void add_tile(Picker *picker, const char *action, const char *name, const char *picture,
                     const char *title)
{
    g_autofree char *path = g_strconcat("/org/spinodal/docs/gallery/", picture, name, ".png", NULL);
    g_autoptr(GdkPixbuf) small =
        gdk_pixbuf_new_from_resource_at_scale(path, 2 * WIDTH, 2 * HEIGHT, true, NULL);
    g_autoptr(GdkTexture) texture = small ? gdk_texture_new_for_pixbuf(small) : NULL;
    /* An overlay takes its size from its main child alone. */
    GtkWidget *frame = g_object_new(GTK_TYPE_OVERLAY, "name", "thumbnail", "width-request", WIDTH,
                                    "height-request", HEIGHT, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(frame),
                            gtk_picture_new_for_paintable(GDK_PAINTABLE(texture)));
    GtkBox *tile = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
    gtk_box_append(tile, frame);
    gtk_box_append(tile, g_object_new(GTK_TYPE_LABEL, "label", title, "wrap", true,
                                      "max-width-chars", 18, "justify", GTK_JUSTIFY_CENTER, NULL));
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "name", name, "child", tile, "has-frame", false, NULL);
    spn_name_widget(button, title, NULL);
    spn_explain(button, *picture ? "lesson" : "scene");
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", name);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(gtk_popover_popdown), picker->popover);
    gtk_grid_attach(picker->grid, button, picker->cell % COLUMNS, picker->cell / COLUMNS, 1, 1);
    picker->cell++;
}

static GtkWidget *new_tiles(GtkWidget *popover)
{
    Picker picker = {popover, .grid = grid_new()};
    g_auto(GStrv) lessons = spn_lesson_names();
    add_heading(&picker, "Lessons, step by step");
    for (char **name = lessons; *name; name++) {
        g_autoptr(SpnLesson) lesson = spn_lesson_load(*name, NULL);
        add_tile(&picker, "win.lesson", *name, "lesson-", lesson->title);
    }
    g_auto(GStrv) lines = spn_preset_index();
    for (char **line = lines; *line; line++) {
        g_autoptr(SpnSession) scene = **line == '#' ? NULL : spn_preset_load(*line, NULL);
        if (scene)
            add_tile(&picker, "win.scene", *line, "", scene->title);
        else
            add_heading(&picker, *line + strlen("# "));
    }
    return GTK_WIDGET(picker.grid);
}

static void on_recent(GtkWidget *button, GtkPopover *popover)
{
    gtk_popover_popdown(popover);
    spn_transfer_open(SPN_WINDOW(gtk_widget_get_root(button)),
                      g_object_get_data(G_OBJECT(button), PATH));
}

static GtkWidget *new_recent_files(GtkWidget *popover)
{
    Picker picker = {popover, .grid = grid_new()};
    g_auto(GStrv) paths = spn_recent_files();
    if (*paths)
        add_heading(&picker, "Your recent files");
    for (char **path = paths; *path; path++, picker.cell++) {
        g_autofree char *name = g_filename_display_basename(*path),
                        *whole = g_filename_display_name(*path);
        GtkWidget *label =
            g_object_new(GTK_TYPE_LABEL, "label", name, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                         "max-width-chars", 12, "single-line-mode", true, NULL);
        GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "name", "recent-file", "child", label,
                                         "margin-start", 6, "margin-end", 6, NULL);
        spn_name_widget(button, name, NULL);
        spn_explain_with_note(button, "recent files", whole);
        g_object_set_data_full(G_OBJECT(button), PATH, g_strdup(*path), g_free);
        g_signal_connect(button, "clicked", G_CALLBACK(on_recent), popover);
        gtk_grid_attach(picker.grid, button, picker.cell % COLUMNS, picker.cell / COLUMNS, 1, 1);
    }
    gtk_widget_set_visible(GTK_WIDGET(picker.grid), *paths != NULL);
    return GTK_WIDGET(picker.grid);
}

/* The tiles are made once, and the recent files each time. */
static void fill(GtkMenuButton *button, void *data)
{
    GtkBox *column = data;
    GtkWidget *popover = GTK_WIDGET(gtk_menu_button_get_popover(button));
    GtkWidget *recent = gtk_widget_get_first_child(GTK_WIDGET(column));
    if (recent)
        gtk_box_remove(column, recent);
    else
        gtk_box_append(column, new_tiles(popover));
    gtk_box_prepend(column, new_recent_files(popover));
}

void spn_scene_picker_attach(GtkMenuButton *button)
{
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *frame = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                    "max-content-height", 620, "propagate-natural-height", true,
                                    "child", column, NULL);
    gtk_menu_button_set_popover(button, g_object_new(GTK_TYPE_POPOVER, "child", frame, NULL));
    gtk_menu_button_set_create_popup_func(button, fill, column, NULL);
}
