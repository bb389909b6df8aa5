#include "ui/widgets/window/window_size.h"

#include "ui/widgets/window/desktop.h"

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
