#include "ui/widgets/window/slide_type.h"

#include <stdbool.h>

/* The words take at most this share of the window's height, beside a picture and without one. */
static const double SHARE = 0.42, SHARE_ALONE = 0.8;
static const double SMALLEST = 0.4, SHRINKING = 0.92;

typedef struct {
    GPtrArray *labels;
    GtkWidget *picture;
    int fitted_room, fitted_height; /* what the words had and took at the last fit */
} SlideType;

static void gather(SlideType *self, GtkWidget *widget)
{
    static const char *const names[] = {"heading", "caption", "asked", "answer", NULL};
    if (GTK_IS_LABEL(widget) && g_strv_contains(names, gtk_widget_get_name(widget)))
        g_ptr_array_add(self->labels, widget);
    if (g_str_equal(gtk_widget_get_name(widget), "large"))
        self->picture = widget;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        gather(self, child);
}

static int measure_words(const SlideType *self)
{
    int sum = 0;
    for (guint i = 0; i < self->labels->len; i++) {
        GtkWidget *label = self->labels->pdata[i];
        int least_width = 0, height = 0;
        if (!gtk_widget_get_mapped(label) || gtk_widget_get_width(label) == 0)
            continue;
        gtk_widget_measure(label, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
        gtk_widget_measure(label, GTK_ORIENTATION_VERTICAL,
                           MAX(gtk_widget_get_width(label), least_width), &height, NULL, NULL,
                           NULL);
        sum += height;
    }
    return sum;
}

static void set_scale(const SlideType *self, double scale)
{
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_scale_new(scale));
    for (guint i = 0; i < self->labels->len; i++)
        gtk_label_set_attributes(self->labels->pdata[i], scale < 1 ? attributes : NULL);
}

/* After a layout, since only then are the widths and the fonts known. */
static void on_layout(GtkWidget *pane)
{
    SlideType *self = g_object_get_data(G_OBJECT(pane), "slide-type");
    const int room = (int)((gtk_widget_get_mapped(self->picture) ? SHARE : SHARE_ALONE) *
                           gtk_widget_get_height(GTK_WIDGET(gtk_widget_get_root(pane))));
    const int height = measure_words(self);
    const bool scaled = gtk_label_get_attributes(self->labels->pdata[0]) != NULL;
    if (scaled ? room == self->fitted_room && height == self->fitted_height : height <= room)
        return;
    double scale = 1;
    for (set_scale(self, scale); scale > SMALLEST && measure_words(self) > room;)
        set_scale(self, scale *= SHRINKING);
    self->fitted_room = room;
    self->fitted_height = measure_words(self);
}

static void on_map(GtkWidget *pane)
{
    g_signal_connect_object(gtk_widget_get_frame_clock(pane), "layout", G_CALLBACK(on_layout), pane,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void on_unmap(GtkWidget *pane)
{
    g_signal_handlers_disconnect_by_func(gtk_widget_get_frame_clock(pane), on_layout, pane);
}

static void free_slide_type(void *data)
{
    SlideType *self = data;
    g_ptr_array_unref(self->labels);
    g_free(self);
}

void spn_slide_type_install(GtkWidget *pane)
{
    SlideType *self = g_new0(SlideType, 1);
    self->labels = g_ptr_array_new();
    gather(self, pane);
    g_object_set_data_full(G_OBJECT(pane), "slide-type", self, free_slide_type);
    g_signal_connect(pane, "map", G_CALLBACK(on_map), NULL);
    g_signal_connect(pane, "unmap", G_CALLBACK(on_unmap), NULL);
}
