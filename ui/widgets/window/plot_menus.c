#include "ui/widgets/window/plot_menus.h"

#include "core/experiment/schedule.h"
#include "ui/views/offers.h"
#include "ui/widgets/controls/terms.h"
#include "ui/widgets/explain/explain.h"
#include "ui/widgets/plot/panel.h"

#include <math.h>

/* A menu model has no room for explanations, so they go to the widgets that GTK makes from it. */
static void explain_item(GtkWidget *widget, const char *label, const char *term)
{
    g_autofree char *text = NULL;
    if (g_str_equal(gtk_widget_get_css_name(widget), "modelbutton"))
        g_object_get(widget, "text", &text, NULL);
    if (g_strcmp0(text, label) == 0)
        spn_explain(widget, term);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        explain_item(child, label, term);
}

typedef struct {
    GtkMenuButton *button;
    GMenu *section; /* the last, which the button's menu owns */
} Menu;

static void add_section(Menu *menu)
{
    g_autoptr(GMenu) section = g_menu_new();
    g_menu_append_section(G_MENU(gtk_menu_button_get_menu_model(menu->button)), NULL,
                          G_MENU_MODEL(section));
    menu->section = section;
}

/* The menu itself stays, and with it the popover. */
static Menu empty_menu(GtkMenuButton *button)
{
    Menu menu = {button, NULL};
    g_menu_remove_all(G_MENU(gtk_menu_button_get_menu_model(button)));
    add_section(&menu);
    return menu;
}

/* Without `key` GTK finds one among the shortcuts. */
static void add_item(const Menu *menu, const char *label, const char *action, const char *term,
                     const char *key)
{
    g_autoptr(GMenuItem) item = g_menu_item_new(label, action);
    if (key)
        g_menu_item_set_attribute(item, "accel", "s", key);
    g_menu_append_item(menu->section, item);
    explain_item(GTK_WIDGET(gtk_menu_button_get_popover(menu->button)), label, term);
}

static void list_views(GtkMenuButton *button, void *lab)
{
    const SpnViewContext context = spn_lab_context(lab);
    const unsigned offered = spn_offered_views(&context);
    Menu menu = empty_menu(button);
    for (SpnView view = 0; view < SPN_VIEW_COUNT; view++) {
        const SpnViewRow *row = &spn_views[view];
        g_autofree char *action = g_strconcat("win.view::", row->choice.name, NULL);
        if (offered & 1U << view)
            add_item(&menu, row->choice.label, action, spn_view_term(view), row->key);
    }
    add_section(&menu);
    if (spn_lab_display(lab)->panels.views[0] == SPN_VIEW_UNITS &&
        spn_lab_experiment(lab)->runs > 1)
        add_item(&menu, "Show the next run", "win.next-run", "run", NULL);
    add_item(&menu, "Small views", "win.linked", "small views", NULL);
}

/* The layers up and down are named as in the legend. */
static void add_layer(const Menu *menu, const SpnExperiment *experiment, int row)
{
    const SpnParameter *layers = spn_parameter_find(spn_display_parameters, "layers");
    const SpnChoice *choice = spn_parameter_choice(layers, row);
    const char *words = choice->label, *term = spn_choice_term(layers, choice);
    const SpnLayer layer = 1U << row;
    if (layer == SPN_LAYER_UP && experiment->protocol->route.direction == SPN_FRESH) {
        words = "mean of the runs";
        term = "fresh start";
    } else if (layer == SPN_LAYER_UP || layer == SPN_LAYER_DOWN) {
        words = term = spn_schedule_axis(experiment)->ways[layer == SPN_LAYER_DOWN];
    }
    g_autofree char *label = g_strdup(words),
                    *action = g_strconcat("win.layers-", choice->name, NULL);
    *label = g_ascii_toupper(*label);
    add_item(menu, label, action, term, NULL);
}

static void list_layers(GtkMenuButton *button, void *lab)
{
    const SpnViewContext context = spn_lab_context(lab);
    const SpnDisplay *display = spn_lab_display(lab);
    const unsigned offered = spn_offered_layers(&context);
    Menu menu = empty_menu(button);
    for (int row = g_bit_nth_lsf(offered, -1); row >= 0; row = g_bit_nth_lsf(offered, row))
        add_layer(&menu, spn_lab_experiment(lab), row);
    if (!spn_view_has_scales(display->panels.views[0]))
        return;
    add_section(&menu);
    add_item(&menu, "Logarithmic horizontal axis", "win.log-x", "logarithmic axis", NULL);
    add_item(&menu, "Logarithmic vertical axis", "win.log-y", "logarithmic axis", NULL);
    add_item(&menu, "Zoom in", "win.zoom-in", "zoom", NULL);
    add_item(&menu, "Zoom out", "win.zoom-out", "zoom", NULL);
    const SpnLimits *x = &display->x_limits, *y = &display->y_limits;
    if (!isnan(x->low) || !isnan(x->high) || !isnan(y->low) || !isnan(y->high))
        add_item(&menu, "Show everything", "win.zoom-reset", "zoom", NULL);
}

static void attach(GtkMenuButton *button, GtkMenuButtonCreatePopupFunc fill, SpnLab *lab)
{
    g_autoptr(GMenu) menu = g_menu_new();
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
    gtk_menu_button_set_create_popup_func(button, fill, lab, NULL);
}

void spn_plot_menus_attach(GtkMenuButton *views, GtkMenuButton *layers, SpnLab *lab)
{
    attach(views, list_views, lab);
    attach(layers, list_layers, lab);
    spn_explain(GTK_WIDGET(layers), "layers");
}
