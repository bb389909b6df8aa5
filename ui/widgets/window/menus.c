#include "ui/widgets/window/menus.h"

#include "core/io/presets.h"

static void add_item(GMenu *menu, const char *label, const char *action, const char *name)
{
    g_autofree char *detailed = g_strconcat(action, name, NULL);
    g_menu_append(menu, label, detailed);
}

static GMenu *choices_menu(const char *parameter, const char *action)
{
    GMenu *menu = g_menu_new();
    const SpnParameter *row = spn_parameter_find(spn_display_parameters, parameter);
    const SpnChoice *choice;
    for (int i = 0; (choice = spn_parameter_choice(row, i)); i++)
        add_item(menu, choice->label, action, choice->name);
    return menu;
}

GMenuModel *spn_menu_views(void)
{
    GMenu *menu = choices_menu("view", "win.view::");
    g_autoptr(GMenu) more = g_menu_new();
    g_menu_append(more, "Units of the Next Run", "win.next-run");
    g_menu_append(more, "Show Linked Views", "win.linked");
    g_menu_append_section(menu, NULL, G_MENU_MODEL(more));
    return G_MENU_MODEL(menu);
}

GMenuModel *spn_menu_layers(void)
{
    GMenu *menu = choices_menu("layers", "win.layers-");
    g_autoptr(GMenu) axes = g_menu_new();
    g_menu_append(axes, "Logarithmic Horizontal Axis", "win.log-x");
    g_menu_append(axes, "Logarithmic Vertical Axis", "win.log-y");
    g_menu_append(axes, "Zoom In", "win.zoom-in");
    g_menu_append(axes, "Zoom Out", "win.zoom-out");
    g_menu_append(axes, "Reset Zoom", "win.zoom-reset");
    g_menu_append_section(menu, NULL, G_MENU_MODEL(axes));
    return G_MENU_MODEL(menu);
}
