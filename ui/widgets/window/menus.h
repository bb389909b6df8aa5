/* The menus that are built from tables. */
#pragma once

#include <gio/gio.h>

GMenuModel *spn_menu_views(void);
GMenuModel *spn_menu_layers(void);
