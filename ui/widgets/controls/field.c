#include "ui/widgets/controls/field.h"

#include "ui/widgets/accessible.h"
#include "ui/widgets/controls/entry.h"

struct _SpnField {
    GtkBox parent_instance;
    const SpnParameter *parameter;
    SpnFieldKind kind;
    GtkWidget *control; /* the entry, the list, or a box with a child for each choice */
    bool showing;
};

G_DEFINE_FINAL_TYPE(SpnField, spn_field, GTK_TYPE_BOX)

static void submit(void *data, const char *text)
{
    SpnField *self = data;
    if (!self->showing)
        g_signal_emit_by_name(self, "submitted", text);
}

static void on_selected(SpnField *self)
{
    const guint selected = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->control));
    if (selected != GTK_INVALID_LIST_POSITION)
        submit(self, spn_parameter_choice(self->parameter, (int)selected)->name);
}

static void on_toggled(SpnField *self, GtkWidget *toggled)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (GtkWidget *child = gtk_widget_get_first_child(self->control); child;
         child = gtk_widget_get_next_sibling(child)) {
        gboolean active;
        g_object_get(child, "active", &active, NULL);
        if (active && (self->kind == SPN_FIELD_CHECKS || child == toggled))
            g_string_append_printf(names, "%s%s", names->len ? "," : "",
                                   gtk_widget_get_name(child));
    }
    if (names->len > 0 || self->kind == SPN_FIELD_CHECKS)
        submit(self, names->len > 0 ? names->str : "none");
}

static GtkWidget *list_new(SpnField *self)
{
    GtkStringList *labels = gtk_string_list_new(NULL);
    const SpnChoice *choice;
    for (int i = 0; (choice = spn_parameter_choice(self->parameter, i)); i++)
        gtk_string_list_append(labels, choice->label);
    GtkWidget *list = gtk_drop_down_new(G_LIST_MODEL(labels), NULL);
    g_signal_connect_swapped(list, "notify::selected", G_CALLBACK(on_selected), self);
    return list;
}

static GtkWidget *choices_new(SpnField *self)
{
    const bool checks = self->kind == SPN_FIELD_CHECKS;
    GtkWidget *box = gtk_box_new(checks ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL, 0);
    if (!checks)
        gtk_widget_add_css_class(box, "linked");
    const SpnChoice *choice;
    for (int i = 0; (choice = spn_parameter_choice(self->parameter, i)); i++) {
        GtkWidget *button =
            g_object_new(checks ? GTK_TYPE_CHECK_BUTTON : GTK_TYPE_TOGGLE_BUTTON, "label",
                         choice->label, "name", choice->name, "hexpand", true, "focus-on-click",
                         false, "group", checks ? NULL : gtk_widget_get_first_child(box), NULL);
        g_signal_connect_swapped(button, "toggled", G_CALLBACK(on_toggled), self);
        gtk_box_append(GTK_BOX(box), button);
    }
    return box;
}

static void spn_field_init(SpnField *self)
{
    gtk_box_set_spacing(GTK_BOX(self), 6);
}

static void spn_field_class_init(G_GNUC_UNUSED SpnFieldClass *class)
{
    g_signal_new("submitted", SPN_TYPE_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 1, G_TYPE_STRING);
}

GtkWidget *spn_field_new(const SpnParameter *parameter, SpnFieldKind kind)
{
    SpnField *self = g_object_new(SPN_TYPE_FIELD, "name", parameter->name, "tooltip-text",
                                  parameter->help, NULL);
    self->parameter = parameter;
    self->kind = kind;
    if (kind == SPN_FIELD_ENTRY) {
        g_autofree char *allowed = spn_parameter_allowed(parameter);
        g_autofree char *help = g_strdup_printf("%s\nType %s.", parameter->help, allowed);
        gtk_widget_set_tooltip_text(GTK_WIDGET(self), help);
        self->control = spn_entry_new(submit, self);
        g_object_set(self->control, "width-chars", 9, "max-width-chars", 12, NULL);
    } else {
        self->control = kind == SPN_FIELD_LIST ? list_new(self) : choices_new(self);
    }
    spn_name_widget(self->control, parameter->label, NULL);

    if (kind == SPN_FIELD_CHECKS)
        gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    if (kind != SPN_FIELD_BUTTONS)
        gtk_box_append(GTK_BOX(self),
                       g_object_new(GTK_TYPE_LABEL, "label", parameter->label, "xalign", 0.0,
                                    "hexpand", true, "wrap", true, NULL));
    gtk_box_append(GTK_BOX(self), self->control);
    return GTK_WIDGET(self);
}

void spn_field_show(SpnField *field, const void *owner)
{
    g_autofree char *text = spn_parameter_format(field->parameter, owner);
    if (field->kind == SPN_FIELD_ENTRY) {
        spn_entry_show(field->control, text);
        return;
    }
    g_auto(GStrv) chosen = g_strsplit(text, ",", 0);
    GtkWidget *child = gtk_widget_get_first_child(field->control);
    field->showing = true;
    for (int i = 0; spn_parameter_choice(field->parameter, i); i++) {
        const char *name = spn_parameter_choice(field->parameter, i)->name;
        if (field->kind != SPN_FIELD_LIST) {
            g_object_set(child, "active", g_strv_contains((const char *const *)chosen, name), NULL);
            child = gtk_widget_get_next_sibling(child);
        } else if (g_strcmp0(chosen[0], name) == 0) {
            gtk_drop_down_set_selected(GTK_DROP_DOWN(field->control), i);
        }
    }
    field->showing = false;
}

void spn_field_illustrate(SpnField *field, int choice, GtkWidget *picture)
{
    GtkWidget *button = gtk_widget_get_first_child(field->control);
    for (int i = 0; i < choice; i++)
        button = gtk_widget_get_next_sibling(button);
    const char *words = spn_parameter_choice(field->parameter, choice)->label;
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gtk_box_append(GTK_BOX(column), picture);
    gtk_box_append(GTK_BOX(column), gtk_label_new(words));
    gtk_button_set_child(GTK_BUTTON(button), column);
    gtk_accessible_reset_relation(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
    spn_name_widget(button, words, NULL);
}

void spn_field_set_possible(SpnField *field, unsigned possible)
{
    for (GtkWidget *child = gtk_widget_get_first_child(field->control); child;
         child = gtk_widget_get_next_sibling(child), possible >>= 1)
        gtk_widget_set_sensitive(child, possible & 1);
}
