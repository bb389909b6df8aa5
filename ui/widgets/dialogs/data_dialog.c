#include "ui/widgets/dialogs/data_dialog.h"

#include "core/io/csv/data.h"
#include "ui/views/offers.h"
#include "ui/widgets/accessible.h"
#include "ui/widgets/dialogs/escape_key.h"
#include "ui/widgets/explain/explain.h"

#include <string.h>

enum { X, Y, ERROR, ROLES, PREVIEW_ROWS = 5 };

typedef struct {
    SpnWindow *window;
    GtkWindow *dialog;
    SpnDataTable *table;
    GtkGrid *preview;
    GtkDropDown *roles[ROLES], *view;
    SpnView views[SPN_VIEW_COUNT]; /* in the order of that list */
    GtkLabel *outcome;
    GtkWidget *add;
} Choice;

static void free_choice(void *data)
{
    Choice *choice = data;
    spn_data_table_free(choice->table);
    g_free(choice);
}

/* Takes the data, and switches to the view that draws them, so that the user sees them appear. */
static void add_points(SpnWindow *window, const SpnDataTable *table, const SpnColumns *columns,
                       SpnData *data)
{
    SpnLab *lab = spn_window_lab(window);
    const SpnSession *session = spn_lab_state(lab)->session;
    spn_session_place_data(session, data);
    const SpnView view = data->view, shown = session->display.panels.views[0];
    const bool seen = view == shown || (data->learning_curve &&
                                        (shown == SPN_VIEW_EPS_T || shown == SPN_VIEW_OVERLAP));
    const SpnSweptAxis *swept = spn_schedule_axis(spn_lab_experiment(lab));
    g_autofree char *taken = spn_columns_describe(table, columns);
    g_autoptr(GString) message = g_string_new(NULL);
    if (data->axis && data->axis != swept)
        g_string_printf(message, "The points appear when %s is varied. ", data->axis->key);
    g_string_append_printf(message, "Added the points, with %s", taken);
    const bool full = session->data->len >= SPN_MAX_DATA_SETS;
    spn_lab_add_data(lab, data);
    if (full)
        return;
    if (!seen)
        spn_lab_set_view(lab, view);
    spn_window_tell(window, message->str);
}

static SpnColumns chosen_columns(const Choice *choice)
{
    int at[ROLES];
    for (int role = 0; role < ROLES; role++)
        at[role] = (int)gtk_drop_down_get_selected(choice->roles[role]) - (role == ERROR);
    /* A column that the header names may imply further columns. */
    SpnColumns named;
    return spn_columns_find(choice->table, &named, NULL) && memcmp(named.at, at, sizeof at) == 0
               ? named
               : spn_columns_at(choice->table, at[X], at[Y], at[ERROR]);
}

static SpnData *read_chosen(const Choice *choice, SpnColumns *columns, GPtrArray *warnings,
                            GError **error)
{
    *columns = chosen_columns(choice);
    columns->view = choice->views[gtk_drop_down_get_selected(choice->view)];
    for (int i = ROLES; i < SPN_DATA_COLUMNS && columns->view != SPN_VIEW_EPS_G; i++)
        columns->at[i] = SPN_NO_COLUMN;
    columns->inverse &= columns->view == SPN_VIEW_FINITE_SIZE;
    return spn_data_from_table(choice->table, columns, warnings, error);
}

static void mark_columns(const Choice *choice, const SpnColumns *columns)
{
    static const char *const roles[] = {"x", "y", "error"};
    for (int column = 0; column < choice->table->width; column++) {
        const char *role = "";
        for (int i = ROLES - 1; i >= 0; i--)
            role = columns->at[i] == column ? roles[i] : role;
        gtk_label_set_text(GTK_LABEL(gtk_grid_get_child_at(choice->preview, column, 0)), role);
        GtkWidget *cell;
        for (int row = 1; (cell = gtk_grid_get_child_at(choice->preview, column, row)); row++)
            gtk_widget_set_opacity(cell, *role ? 1 : 0.55);
    }
}

static void show_outcome(Choice *choice)
{
    SpnColumns columns;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    g_autoptr(SpnData) data = read_chosen(choice, &columns, warnings, &error);
    g_autoptr(GString) text = g_string_new(NULL);
    if (data)
        g_string_printf(text, "%u point%s", data->points->len, data->points->len == 1 ? "" : "s");
    else
        g_string_assign(text, error->message + strlen(choice->table->file) + strlen(": "));
    for (guint i = 0; i < warnings->len; i++)
        g_string_append_printf(text, "; %s", (const char *)warnings->pdata[i]);
    text->str[0] = g_ascii_toupper(text->str[0]);
    gtk_label_set_text(choice->outcome, g_string_append_c(text, '.')->str);
    gtk_widget_set_css_classes(GTK_WIDGET(choice->outcome),
                               (const char *[]){data ? "caveat" : "error", NULL});
    gtk_widget_set_sensitive(choice->add, data != NULL);
    mark_columns(choice, &columns);
}

/* A view that is not in the list yet is added. */
static guint list_view(Choice *choice, SpnView view)
{
    GListModel *labels = gtk_drop_down_get_model(choice->view);
    const guint count = g_list_model_get_n_items(labels);
    for (guint i = 0; i < count; i++)
        if (choice->views[i] == view)
            return i;
    choice->views[count] = view;
    gtk_string_list_append(GTK_STRING_LIST(labels), spn_views[view].choice.label);
    return count;
}

static bool has_axes(SpnView view)
{
    return view < SPN_VIEW_COUNT && view != SPN_VIEW_UNITS && view != SPN_VIEW_NETWORK &&
           view != SPN_VIEW_MOVES;
}

static void select_view(Choice *choice, SpnView view)
{
    if (has_axes(view))
        gtk_drop_down_set_selected(choice->view, list_view(choice, view));
}

static void on_columns(Choice *choice)
{
    select_view(choice, chosen_columns(choice).view);
    show_outcome(choice);
}

static void on_add(Choice *choice)
{
    SpnColumns columns;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    SpnData *data = read_chosen(choice, &columns, warnings, NULL);
    if (data)
        add_points(choice->window, choice->table, &columns, data);
    gtk_window_destroy(choice->dialog);
}

static void attach_cell(GtkGrid *grid, int column, int row, const char *text, const char *style)
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 1.0, "single-line-mode", true,
                     "ellipsize", PANGO_ELLIPSIZE_END, "width-chars",
                     (int)CLAMP(g_utf8_strlen(text, -1), 5, 14), "max-width-chars", 14, NULL);
    gtk_widget_add_css_class(label, style);
    gtk_grid_attach(grid, label, column, row, 1, 1);
}

static char *column_name(const SpnDataTable *table, int column)
{
    g_autofree char *name =
        g_utf8_substring(table->names[column], 0, MIN(g_utf8_strlen(table->names[column], -1), 24));
    return *name ? g_strdup_printf("%d: %s", column + 1, name)
                 : g_strdup_printf("Column %d", column + 1);
}

static GtkWidget *new_preview(Choice *choice)
{
    const SpnDataTable *table = choice->table;
    const int rows = (int)MIN(table->rows->rows->len - table->first, PREVIEW_ROWS);
    choice->preview = g_object_new(GTK_TYPE_GRID, "name", "table", "column-spacing", 18,
                                   "row-spacing", 3, "halign", GTK_ALIGN_CENTER, NULL);
    for (int column = 0; column < table->width; column++) {
        g_autofree char *name = column_name(table, column);
        attach_cell(choice->preview, column, 0, "", "accent");
        attach_cell(choice->preview, column, 1, name, "heading");
        for (int row = 0; row < rows; row++)
            attach_cell(choice->preview, column, row + 2,
                        spn_row_cell(spn_rows_at(table->rows, table->first + row), column),
                        "numeric");
    }
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", choice->preview, "vscrollbar-policy",
                     GTK_POLICY_NEVER, "overlay-scrolling", false, NULL);
    gtk_widget_add_css_class(scroller, "preview");
    return scroller;
}

/* Takes the list. */
static GtkDropDown *attach_list(GtkGrid *form, int row, const char *name, const char *words,
                                GtkStringList *items)
{
    GtkWidget *list = gtk_drop_down_new(G_LIST_MODEL(items), NULL);
    g_object_set(list, "name", name, "hexpand", true, NULL);
    g_autoptr(GString) spoken = g_string_new(words);
    g_string_replace(spoken, "_", "", 0);
    spn_name_widget(list, spoken->str, NULL);
    spn_explain(list, "columns of a table");
    gtk_grid_attach(form,
                    g_object_new(GTK_TYPE_LABEL, "label", words, "use-underline", true,
                                 "mnemonic-widget", list, "xalign", 0.0, NULL),
                    0, row, 1, 1);
    gtk_grid_attach(form, list, 1, row, 1, 1);
    return GTK_DROP_DOWN(list);
}

static GtkWidget *new_form(Choice *choice, const int at[ROLES])
{
    static const char *const names[][2] = {{"x-column", "_Horizontal position, x"},
                                           {"y-column", "Vertical position, _y"},
                                           {"error-column", "_Error bar of y"}};
    GtkGrid *form = g_object_new(GTK_TYPE_GRID, "column-spacing", 18, "row-spacing", 8, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(form), "controls");
    for (int role = 0; role < ROLES; role++) {
        GtkStringList *items =
            gtk_string_list_new(role == ERROR ? (const char *[]){"None", NULL} : NULL);
        for (int column = 0; column < choice->table->width; column++)
            gtk_string_list_take(items, column_name(choice->table, column));
        choice->roles[role] = attach_list(form, role, names[role][0], names[role][1], items);
        gtk_drop_down_set_selected(choice->roles[role], at[role] + (role == ERROR));
        g_signal_connect_swapped(choice->roles[role], "notify::selected", G_CALLBACK(on_columns),
                                 choice);
    }
    choice->view =
        attach_list(form, ROLES, "data-view", "Show in the _view", gtk_string_list_new(NULL));
    spn_explain(GTK_WIDGET(choice->view), "view");
    const SpnViewContext context = spn_lab_context(spn_window_lab(choice->window));
    const unsigned offered = spn_offered_views(&context);
    for (SpnView view = 0; view < SPN_VIEW_COUNT; view++)
        if (offered & 1U << view && has_axes(view))
            list_view(choice, view);
    choice->outcome = g_object_new(GTK_TYPE_LABEL, "name", "outcome", "wrap", true, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "max-width-chars", 20, "xalign", 0.0,
                                   "yalign", 0.0, "height-request", 40, NULL);
    gtk_grid_attach(form, GTK_WIDGET(choice->outcome), 0, ROLES + 1, 2, 1);
    select_view(choice, spn_lab_display(spn_window_lab(choice->window))->panels.views[0]);
    g_signal_connect_swapped(choice->view, "notify::selected", G_CALLBACK(show_outcome), choice);
    return GTK_WIDGET(form);
}

static GtkWidget *new_header(Choice *choice)
{
    AdwHeaderBar *bar = g_object_new(
        ADW_TYPE_HEADER_BAR, "show-start-title-buttons", false, "show-end-title-buttons", false,
        "title-widget", adw_window_title_new("Choose Columns", choice->table->label), NULL);
    GtkWidget *cancel = g_object_new(GTK_TYPE_BUTTON, "label", "_Cancel", "use-underline", true,
                                     "action-name", "window.close", NULL);
    spn_name_widget(cancel, "Cancel", NULL);
    adw_header_bar_pack_start(bar, cancel);
    choice->add =
        g_object_new(GTK_TYPE_BUTTON, "name", "add", "label", "_Add", "use-underline", true, NULL);
    spn_name_widget(choice->add, "Add", NULL);
    spn_explain(choice->add, "outside data");
    gtk_widget_add_css_class(choice->add, "suggested-action");
    g_signal_connect_swapped(choice->add, "clicked", G_CALLBACK(on_add), choice);
    adw_header_bar_pack_end(bar, choice->add);
    return GTK_WIDGET(bar);
}

/* Without a usable header, the first two columns of numbers are proposed. */
static void propose(const SpnDataTable *table, int at[ROLES])
{
    const SpnRow *row = spn_rows_at(table->rows, table->first);
    at[X] = 0;
    at[Y] = 1;
    at[ERROR] = SPN_NO_COLUMN;
    for (int column = 0, role = X; column < table->width && role <= Y; column++) {
        double value;
        if (spn_cell_number(spn_row_cell(row, column), &value) &&
            (*table->names[column] || !table->has_header))
            at[role++] = column;
    }
}

static void ask(SpnWindow *window, SpnDataTable *table, const int at[ROLES])
{
    Choice *choice = g_new0(Choice, 1);
    choice->window = window;
    choice->table = table;
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_box_append(box, new_header(choice));
    gtk_box_append(box, new_preview(choice));
    gtk_box_append(box, new_form(choice, at));
    choice->dialog = g_object_new(ADW_TYPE_WINDOW, "name", "columns", "title", "Choose Columns",
                                  "transient-for", window, "modal", true, "destroy-with-parent",
                                  true, "default-width", 480, "content", box, NULL);
    g_object_set_data_full(G_OBJECT(choice->dialog), "spn-choice", choice, free_choice);
    spn_close_on_escape(GTK_WIDGET(choice->dialog));
    on_columns(choice);
    gtk_window_set_focus(choice->dialog, choice->add);
    gtk_window_present(choice->dialog);
}

void spn_data_dialog_offer(SpnWindow *window, SpnDataTable *table)
{
    SpnColumns columns;
    const bool found = spn_columns_find(table, &columns, NULL);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    /* Asking is the only way for the user to say that an unnamed third column is not an error bar.
     */
    SpnData *data = found && (table->has_header || table->width == 2)
                        ? spn_data_from_table(table, &columns, warnings, NULL)
                        : NULL;
    if (data && warnings->len == 0) {
        add_points(window, table, &columns, data);
        spn_data_table_free(table);
        return;
    }
    g_clear_pointer(&data, spn_data_free);
    if (!found)
        propose(table, columns.at);
    ask(window, table, columns.at);
}
