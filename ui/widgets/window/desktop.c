#include "ui/widgets/window/desktop.h"

#include <adwaita.h>

bool spn_widget_is_dark(GtkWidget *widget)
{
    GdkRGBA text;
    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &text);
    return text.green > 0.5;
}

SpnStyle spn_widget_style(GtkWidget *widget)
{
    const SpnStyle style = spn_style_screen(spn_widget_is_dark(widget));
    return adw_style_manager_get_high_contrast(adw_style_manager_get_default())
               ? spn_style_high_contrast(style)
               : style;
}

double spn_widget_text_scale(GtkWidget *widget)
{
    int dpi;
    g_object_get(gtk_widget_get_settings(widget), "gtk-xft-dpi", &dpi, NULL);
    return dpi > 0 ? CLAMP(dpi / 1024.0 / 96, 1, 3) : 1;
}

double spn_widget_density(GtkWidget *widget)
{
    GdkSurface *surface = gtk_native_get_surface(gtk_widget_get_native(widget));
    double density = gtk_widget_get_scale_factor(widget);
    if (g_object_class_find_property(G_OBJECT_GET_CLASS(surface), "scale"))
        g_object_get(surface, "scale", &density, NULL);
    return density;
}

char *spn_user_state_path(const char *name)
{
    return g_build_filename(g_get_user_state_dir(), "spinodal", name, NULL);
}

static void store_size(GtkWindow *window)
{
    int width, height;
    gtk_window_get_default_size(window, &width, &height);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_integer(file, "window", "width", width);
    g_key_file_set_integer(file, "window", "height", height);
    g_key_file_set_boolean(file, "window", "maximised", gtk_window_is_maximized(window));
    g_autofree char *folder = spn_user_state_path(NULL), *path = spn_user_state_path("window.ini");
    g_mkdir_with_parents(folder, 0700);
    g_key_file_save_to_file(file, path, NULL);
}

static void restore_size(GtkWindow *window)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autofree char *path = spn_user_state_path("window.ini");
    g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL);
    const int width = g_key_file_get_integer(file, "window", "width", NULL),
              height = g_key_file_get_integer(file, "window", "height", NULL);
    if (MIN(width, height) > 0 && MAX(width, height) < 16000)
        gtk_window_set_default_size(window, width, height);
    if (g_key_file_get_boolean(file, "window", "maximised", NULL))
        gtk_window_maximize(window);
}

void spn_window_size_install(GtkWindow *window)
{
    restore_size(window);
    g_signal_connect(window, "unmap", G_CALLBACK(store_size), NULL);
}
