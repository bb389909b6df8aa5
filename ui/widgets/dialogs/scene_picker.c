#include "ui/widgets/dialogs/scene_picker.h"

#include "core/io/presets.h"
#include "ui/widgets/accessible.h"

#include <string.h>

enum { COLUMNS = 4, WIDTH = 176, HEIGHT = 112 };

typedef struct {
    GtkWidget *popover;
    GtkGrid *grid;
    int cell;
} Picker;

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
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", name);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(gtk_popover_popdown), picker->popover);
    gtk_grid_attach(picker->grid, button, picker->cell % COLUMNS, picker->cell / COLUMNS, 1, 1);
    picker->cell++;
}

static void fill(GtkMenuButton *button, G_GNUC_UNUSED void *data)
{
    GtkWidget *popover = GTK_WIDGET(gtk_menu_button_get_popover(button));
    if (gtk_popover_get_child(GTK_POPOVER(popover)))
        return;
    Picker picker = {popover, .grid = g_object_new(GTK_TYPE_GRID, "name", "scenes",
                                                   "column-homogeneous", true, NULL)};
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
    gtk_popover_set_child(GTK_POPOVER(popover),
                          g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                       GTK_POLICY_NEVER, "max-content-height", 620,
                                       "propagate-natural-height", true, "child", picker.grid,
                                       NULL));
}

void spn_scene_picker_attach(GtkMenuButton *button)
{
    gtk_menu_button_set_popover(button, gtk_popover_new());
    gtk_menu_button_set_create_popup_func(button, fill, NULL, NULL);
}
