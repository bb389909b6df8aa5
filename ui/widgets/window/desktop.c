#include "ui/widgets/window/desktop.h"

bool spn_widget_is_dark(GtkWidget *widget)
{
    GdkRGBA text;
    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &text);
    return text.green > 0.5;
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
