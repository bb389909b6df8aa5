#include "ui/widgets/controls/field.h"

#include "ui/widgets/accessible.h"
#include "ui/widgets/controls/entry.h"
#include "ui/widgets/controls/terms.h"
#include "ui/widgets/explain/explain.h"

struct _SpnField {
    GtkBox parent_instance;
    const SpnParameter *parameter;
    SpnFieldKind kind;
    GtkWidget *control;       /* the entry, the list, or a box with a child for each choice */
    GtkLabel *label;          /* or NULL */
    unsigned offered, listed; /* a bit for each choice; `listed` are the rows of the list */
    bool showing, explained;
};

G_DEFINE_FINAL_TYPE(SpnField, spn_field, GTK_TYPE_BOX)

static void submit(void *data, const char *text)
{
    SpnField *self = data;
    if (!self->showing)
        g_signal_emit_by_name(self, "submitted", text);
}

static bool is_list(const SpnField *self)
{
    return self->kind == SPN_FIELD_LIST || self->kind == SPN_FIELD_WIDE_LIST;
}

static const SpnChoice *choice_in_row(const SpnField *self, guint row)
{
    int index = g_bit_nth_lsf(self->listed, -1);
    for (; index >= 0 && row > 0; row--)
        index = g_bit_nth_lsf(self->listed, index);
    return index < 0 ? NULL : spn_parameter_choice(self->parameter, index);
}

static void on_selected(SpnField *self)
{
    const SpnChoice *choice =
        choice_in_row(self, gtk_drop_down_get_selected(GTK_DROP_DOWN(self->control)));
    if (choice)
        submit(self, choice->name);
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

static void list_choices(SpnField *self, unsigned choices)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    const SpnChoice *choice;
    for (int i = 0; (choice = spn_parameter_choice(self->parameter, i)); i++)
        if (choices & 1U << i)
            g_strv_builder_add(builder, spn_choice_words(self->parameter, choice));
    g_auto(GStrv) labels = g_strv_builder_end(builder);
    GListModel *rows = gtk_drop_down_get_model(GTK_DROP_DOWN(self->control));
    self->listed = choices;
    gtk_string_list_splice(GTK_STRING_LIST(rows), 0, g_list_model_get_n_items(rows),
                           (const char *const *)labels);
}

static GtkWidget *list_new(SpnField *self)
{
    self->control = gtk_drop_down_new(G_LIST_MODEL(gtk_string_list_new(NULL)), NULL);
    list_choices(self, self->offered);
    g_signal_connect_swapped(self->control, "notify::selected", G_CALLBACK(on_selected), self);
    return self->control;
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
                         spn_choice_words(self->parameter, choice), "name", choice->name, "hexpand",
                         true, "focus-on-click", false, "group",
                         checks ? NULL : gtk_widget_get_first_child(box), NULL);
        g_signal_connect_swapped(button, "toggled", G_CALLBACK(on_toggled), self);
        gtk_box_append(GTK_BOX(box), button);
    }
    return box;
}

static void spn_field_init(SpnField *self)
{
    gtk_box_set_spacing(GTK_BOX(self), 6);
    self->offered = ~0U;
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
        self->control = spn_entry_new(submit, self);
        g_object_set(self->control, "width-chars", 9, "max-width-chars", 9, NULL);
    } else {
        self->control = is_list(self) ? list_new(self) : choices_new(self);
    }
    spn_name_widget(self->control, parameter->label, NULL);

    if (kind == SPN_FIELD_CHECKS)
        gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    if (kind == SPN_FIELD_BUTTONS || kind == SPN_FIELD_WIDE_LIST) {
        gtk_widget_set_hexpand(self->control, true);
    } else {
        self->label = g_object_new(GTK_TYPE_LABEL, "label", parameter->label, "xalign", 0.0,
                                   "hexpand", true, "wrap", true, NULL);
        gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->label));
    }
    gtk_box_append(GTK_BOX(self), self->control);
    return GTK_WIDGET(self);
}

static void set_up_row(void *ellipsis, GtkListItem *item)
{
    gtk_list_item_set_child(item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", true,
                                               "ellipsize", GPOINTER_TO_INT(ellipsis), NULL));
}

static void bind_row(SpnField *self, GtkListItem *item)
{
    GtkWidget *label = gtk_list_item_get_child(item);
    const char *words = gtk_string_object_get_string(gtk_list_item_get_item(item));
    gtk_label_set_text(GTK_LABEL(label), words);
    const SpnChoice *choice;
    for (int i = 0; (choice = spn_parameter_choice(self->parameter, i)); i++)
        if (g_str_equal(spn_choice_words(self->parameter, choice), words))
            spn_explain(label, spn_choice_term(self->parameter, choice));
}

static void set_factory(SpnField *self, const char *property, PangoEllipsizeMode ellipsis)
{
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_signal_connect_swapped(factory, "setup", G_CALLBACK(set_up_row), GINT_TO_POINTER(ellipsis));
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(bind_row), self);
    g_object_set(self->control, property, factory, NULL);
}

GtkWidget *spn_setting_field_new(const SpnParameter *parameter, SpnFieldKind kind)
{
    SpnField *self = SPN_FIELD(spn_field_new(parameter, kind));
    self->explained = true;
    spn_explain(GTK_WIDGET(self), spn_setting_term(parameter));
    if (is_list(self)) {
        set_factory(self, "list-factory", PANGO_ELLIPSIZE_NONE);
        /* On the button a long choice is cut short, so that it cannot widen the sidebar. */
        set_factory(self, "factory", PANGO_ELLIPSIZE_END);
    } else if (kind != SPN_FIELD_ENTRY) {
        GtkWidget *child = gtk_widget_get_first_child(self->control);
        for (int i = 0; child; i++, child = gtk_widget_get_next_sibling(child))
            spn_explain(child, spn_choice_term(parameter, spn_parameter_choice(parameter, i)));
    }
    return GTK_WIDGET(self);
}

void spn_field_rename(SpnField *field, const char *words)
{
    if (g_str_equal(gtk_label_get_text(field->label), words))
        return;
    gtk_label_set_text(field->label, words);
    spn_name_widget(field->control, words, NULL);
}

/* Some versions of GTK read out only a list's name, and others only its value. The focus goes to
 * the button inside it. */
static void name_list(SpnField *self, const SpnChoice *choice)
{
    g_autofree char *name =
        g_strconcat(self->parameter->label, ": ", spn_choice_words(self->parameter, choice), NULL);
    GtkWidget *named[] = {self->control, gtk_widget_get_first_child(self->control)};
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++) {
        gtk_accessible_reset_relation(GTK_ACCESSIBLE(named[i]),
                                      GTK_ACCESSIBLE_RELATION_LABELLED_BY);
        spn_name_widget(named[i], name, NULL);
    }
}

static void show_in_list(SpnField *self, int index)
{
    const SpnChoice *choice = spn_parameter_choice(self->parameter, index);
    const unsigned wanted = self->offered | 1U << index;
    if (wanted != self->listed)
        list_choices(self, wanted);
    guint row = 0;
    while (choice_in_row(self, row) != choice)
        row++;
    gtk_drop_down_set_selected(GTK_DROP_DOWN(self->control), row);
    name_list(self, choice);
    if (self->explained)
        spn_explain(self->control, spn_choice_term(self->parameter, choice));
}

void spn_field_show(SpnField *field, const void *owner)
{
    g_autofree char *text = spn_parameter_format(field->parameter, owner);
    if (field->kind == SPN_FIELD_ENTRY) {
        spn_entry_show(field->control, text);
        /* Through GTK 4.8 a screen reader finds every entry empty. */
        g_autofree char *name =
            g_strconcat(gtk_label_get_text(field->label), *text ? ": " : "", text, NULL);
        spn_name_widget(field->control, name, NULL);
        return;
    }
    g_auto(GStrv) chosen = g_strsplit(text, ",", 0);
    GtkWidget *child = gtk_widget_get_first_child(field->control);
    field->showing = true;
    for (int i = 0; spn_parameter_choice(field->parameter, i); i++) {
        const char *name = spn_parameter_choice(field->parameter, i)->name;
        if (!is_list(field)) {
            const bool active = g_strv_contains((const char *const *)chosen, name);
            g_object_set(child, "active", active, "visible", active || field->offered & 1U << i,
                         NULL);
            child = gtk_widget_get_next_sibling(child);
        } else if (g_strcmp0(chosen[0], name) == 0) {
            show_in_list(field, i);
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

void spn_field_offer(SpnField *field, unsigned choices)
{
    field->offered = choices;
}

const SpnParameter *spn_field_parameter(SpnField *field)
{
    return field->parameter;
}
