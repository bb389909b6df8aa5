/* The lessons, and the scenes in their groups, each with its picture from the manual's gallery. */
#pragma once

#include <gtk/gtk.h>

/* Gives the button a popover, which is filled when it is first opened. */
void spn_scene_picker_attach(GtkMenuButton *button);
