/* Keeps a composed widget in step with the lab, without a GObject class of its own. */
#pragma once

#include "ui/lab/lab.h"

#include <gtk/gtk.h>

/* Calls `show` with `parts` now, and on each such signal of the lab for as long as the widget
 * lives. The widget takes `parts`, and is returned. */
static inline GtkWidget *spn_widget_follow(void *widget, SpnLab *lab, const char *signal,
                                           void (*show)(void *parts), void *parts)
{
    GClosure *closure = g_cclosure_new_swap(G_CALLBACK(show), parts, NULL);
    g_object_set_data_full(widget, "spn-parts", parts, g_free);
    g_object_watch_closure(widget, closure);
    g_signal_connect_closure(lab, signal, closure, false);
    show(parts);
    return widget;
}
