/* The rows of a figure's settings that take a choice, a text or numbers. */
#include "core/base/number.h"
#include "ui/widgets/accessible.h"
#include "ui/widgets/controls/entry.h"
#include "ui/widgets/dialogs/figure_row.h"

#include <math.h>

G_GNUC_PRINTF(2, 3) static void refuse(SpnFigureRow *row, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *reason = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *sentence =
        g_strdup_printf("%s: %s.", gtk_label_get_text(GTK_LABEL(row->label)), reason);
    g_signal_emit_by_name(row->owner, "refused", sentence);
}

static void *field_of(const SpnFigureRow *row, SpnDisplay *display)
{
    return G_STRUCT_MEMBER_P(display, row->parameter->offset);
}

static GtkWidget *add_control(SpnFigureRow *row, int index, GtkWidget *control, const char *name)
{
    row->controls[index] = control;
    spn_name_widget(control, name, NULL);
    gtk_box_append(row->box, control);
    return control;
}

static void add_entry(SpnFigureRow *row, int index, SpnEntryFunc typed, int width, const char *name)
{
    g_object_set(add_control(row, index, spn_entry_new(typed, row), name), "name", name,
                 "width-chars", width, "max-width-chars", width, NULL);
}

/* An empty text is NAN. The key for a decimal mark types a comma in many locales. */
static bool read_number(SpnFigureRow *row, const char *text, double *value)
{
    g_autofree char *plain = g_strdelimit(g_strstrip(g_strdup(text)), ",", '.');
    *value = NAN;
    if (!*plain || spn_number_parse(plain, value))
        return true;
    refuse(row, "type a number, or leave the field empty");
    return false;
}

/* `automatic` is the value that an empty field stands for, or NAN if that is not known. */
static void show_value(GtkWidget *entry, double value, double automatic)
{
    spn_entry_show(entry, isnan(value) ? "" : spn_number_text(spn_number_round(value, 6)).chars);
    const SpnNumberText hint =
        spn_number_text(spn_number_round(isnan(automatic) ? 0 : automatic, 4));
    gtk_entry_set_placeholder_text(GTK_ENTRY(entry), isnan(automatic) ? "Automatic" : hint.chars);
}

/* One choice from a list. */

static void on_choice(GtkDropDown *list, G_GNUC_UNUSED GParamSpec *property, SpnFigureRow *row)
{
    SpnDisplay display = row->owner->display;
    *(unsigned *)field_of(row, &display) = gtk_drop_down_get_selected(list);
    spn_figure_row_submit(row, &display);
}

static void build_choice(SpnFigureRow *row)
{
    GtkStringList *labels = gtk_string_list_new(NULL);
    for (const SpnChoice *choice = row->parameter->choices; choice->name; choice++)
        gtk_string_list_append(labels, choice->label);
    g_signal_connect(
        add_control(row, 0, gtk_drop_down_new(G_LIST_MODEL(labels), NULL), row->spec->label),
        "notify::selected", G_CALLBACK(on_choice), row);
}

static void show_choice(SpnFigureRow *row, G_GNUC_UNUSED const SpnViewContext *context)
{
    gtk_drop_down_set_selected(GTK_DROP_DOWN(row->controls[0]),
                               *(unsigned *)field_of(row, &row->owner->suited));
}

static void show_direction(SpnFigureRow *row, const SpnViewContext *context)
{
    show_choice(row, context);
    if (!(spn_display_traits(&row->owner->display) & SPN_AT_CURSOR) ||
        !spn_session_current(context->session)->experiment.protocol->route.returns)
        gtk_widget_set_visible(GTK_WIDGET(row->box), false);
}

/* The user's own text. */

static void on_text(void *data, const char *text)
{
    SpnFigureRow *row = data;
    SpnDisplay display = row->owner->display;
    if (spn_parameter_parse(row->parameter, &display, text, NULL))
        spn_figure_row_submit(row, &display);
    else
        refuse(row, "this text is too long, or is not a single line");
}

static void build_text(SpnFigureRow *row)
{
    add_entry(row, 0, on_text, 18, row->spec->label);
    if (!g_str_equal(row->parameter->name, "title"))
        gtk_entry_set_placeholder_text(GTK_ENTRY(row->controls[0]), "Automatic");
}

static void show_text(SpnFigureRow *row, G_GNUC_UNUSED const SpnViewContext *context)
{
    spn_entry_show(row->controls[0], field_of(row, &row->owner->display));
}

static void show_font(SpnFigureRow *row, const SpnViewContext *context)
{
    show_text(row, context);
    gtk_entry_set_placeholder_text(GTK_ENTRY(row->controls[0]), spn_style_paper().font_family);
}

/* A number, which may be left automatic. */

static void on_number(void *data, const char *text)
{
    SpnFigureRow *row = data;
    SpnDisplay display = row->owner->display;
    double *value = field_of(row, &display);
    if (!read_number(row, text, value))
        return;
    if (*value < row->parameter->min || *value > row->parameter->max)
        refuse(row, "type a number from %g to %g", row->parameter->min, row->parameter->max);
    else
        spn_figure_row_submit(row, &display);
}

static void build_number(SpnFigureRow *row)
{
    add_entry(row, 0, on_number, 9, row->spec->label);
}

static void show_resolution(SpnFigureRow *row, G_GNUC_UNUSED const SpnViewContext *context)
{
    show_value(row->controls[0], row->owner->display.dpi, row->owner->page.dpi);
}

static void show_font_size(SpnFigureRow *row, G_GNUC_UNUSED const SpnViewContext *context)
{
    show_value(row->controls[0], row->owner->display.font_size,
               spn_number_round(row->owner->page.style.font_size, 3));
}

static void show_place(SpnFigureRow *row, const SpnViewContext *context)
{
    const SpnExperiment *experiment = &spn_session_current(context->session)->experiment;
    g_autofree char *label = g_strconcat("At ", spn_schedule_axis(experiment)->symbol, NULL);
    gtk_label_set_markup(GTK_LABEL(row->label), label);
    spn_name_widget(row->controls[0], gtk_label_get_text(GTK_LABEL(row->label)), NULL);
    show_value(row->controls[0], row->owner->display.at_x, NAN);
    if (!(spn_display_traits(&row->owner->display) & SPN_AT_CURSOR))
        gtk_widget_set_visible(GTK_WIDGET(row->box), false);
}

/* The two ends of an axis. */

static void set_limit(SpnFigureRow *row, const char *text, bool high)
{
    SpnDisplay display = row->owner->display;
    SpnLimits *limits = field_of(row, &display);
    double *end = high ? &limits->high : &limits->low;
    if (!read_number(row, text, end))
        return;
    if (fabs(*end) > row->parameter->max)
        refuse(row, "this number is too large");
    else if (limits->low >= limits->high)
        refuse(row, "the first number must be below the second");
    else
        spn_figure_row_submit(row, &display);
}

static void on_low(void *row, const char *text)
{
    set_limit(row, text, false);
}

static void on_high(void *row, const char *text)
{
    set_limit(row, text, true);
}

static void build_limits(SpnFigureRow *row)
{
    g_autofree char *from = g_strconcat(row->spec->label, ", from", NULL),
                    *to = g_strconcat(row->spec->label, ", to", NULL);
    add_entry(row, 0, on_low, 9, from);
    gtk_box_append(row->box, gtk_label_new("to"));
    add_entry(row, 1, on_high, 9, to);
}

static void show_limits(SpnFigureRow *row, G_GNUC_UNUSED const SpnViewContext *context)
{
    const SpnLimits *limits = field_of(row, &row->owner->display);
    show_value(row->controls[0], limits->low, NAN);
    show_value(row->controls[1], limits->high, NAN);
}

/* A width, a height and their unit. */

static SpnSize size_of_page(const SpnFigureRow *row)
{
    const SpnPage *page = &row->owner->page;
    const SpnLengthUnit unit = gtk_drop_down_get_selected(GTK_DROP_DOWN(row->controls[2]));
    const double points = spn_unit_points(unit, page->dpi);
    const double width = page->width / points, height = page->height / points;
    return unit == SPN_UNIT_PX
               ? (SpnSize){round(width), round(height), unit}
               : (SpnSize){spn_number_round(width, 4), spn_number_round(height, 4), unit};
}

static void set_side(SpnFigureRow *row, const char *text, bool height)
{
    SpnDisplay display = row->owner->display;
    if (isnan(display.size.width)) {
        display.size = size_of_page(row);
        display.look = row->owner->suited.look;
    }
    double *side = height ? &display.size.height : &display.size.width;
    if (!read_number(row, text, side))
        return;
    if (isnan(*side))
        display.size = spn_display_default().size;
    const SpnPage page = spn_document_page(&display);
    if (*side <= 0 || *side > row->parameter->max || !spn_page_check(&page, 0, NULL))
        refuse(row, "this is too %s for a figure",
               fmin(page.width, page.height) < 72 ? "small" : "large");
    else
        spn_figure_row_submit(row, &display);
}

static void on_width(void *row, const char *text)
{
    set_side(row, text, false);
}

static void on_height(void *row, const char *text)
{
    set_side(row, text, true);
}

/* The figure stays as it is. Pixels need the resolution for that. */
static void on_unit(SpnFigureRow *row)
{
    SpnDisplay display = row->owner->display;
    if (!isnan(display.size.width)) {
        const SpnSize size = size_of_page(row);
        if (size.unit == SPN_UNIT_PX || display.size.unit == SPN_UNIT_PX)
            display.dpi = row->owner->page.dpi;
        if (fmax(size.width, size.height) <= row->parameter->max)
            display.size = size;
    }
    spn_figure_row_submit(row, &display);
}

static void build_size(SpnFigureRow *row)
{
    static const char *const units[] = {[SPN_UNIT_PT] = "points",
                                        [SPN_UNIT_MM] = "mm",
                                        [SPN_UNIT_IN] = "inches",
                                        [SPN_UNIT_PX] = "pixels",
                                        NULL};
    add_entry(row, 0, on_width, 5, "Width");
    gtk_box_append(row->box, gtk_label_new("×"));
    add_entry(row, 1, on_height, 5, "Height");
    GtkWidget *unit =
        add_control(row, 2, gtk_drop_down_new_from_strings(units), "Unit of the size");
    gtk_widget_set_name(unit, "unit");
    gtk_drop_down_set_selected(GTK_DROP_DOWN(unit), SPN_UNIT_MM);
    g_signal_connect_swapped(unit, "notify::selected", G_CALLBACK(on_unit), row);
}

static void show_size(SpnFigureRow *row, G_GNUC_UNUSED const SpnViewContext *context)
{
    const SpnSize size = row->owner->display.size;
    if (!isnan(size.width))
        gtk_drop_down_set_selected(GTK_DROP_DOWN(row->controls[2]), size.unit);
    else if (row->owner->new_kind)
        gtk_drop_down_set_selected(GTK_DROP_DOWN(row->controls[2]),
                                   row->owner->kind == SPN_DOCUMENT_GIF ? SPN_UNIT_PX
                                                                        : SPN_UNIT_MM);
    const SpnSize own = size_of_page(row);
    show_value(row->controls[0], size.width, own.width);
    show_value(row->controls[1], size.height, own.height);
}

/* The logarithmic axes. */

static void on_log(SpnFigureRow *row)
{
    SpnDisplay display = row->owner->display;
    display.log_axes = 0;
    for (int i = 0; i < 2; i++)
        display.log_axes |= gtk_check_button_get_active(GTK_CHECK_BUTTON(row->controls[i])) << i;
    spn_figure_row_submit(row, &display);
}

static void build_log(SpnFigureRow *row)
{
    for (int i = 0; i < 2; i++) {
        const char *label = row->parameter->choices[i].label;
        g_autofree char *name = g_strconcat(row->spec->label, ": ", label, NULL);
        g_signal_connect_swapped(add_control(row, i, gtk_check_button_new_with_label(label), name),
                                 "toggled", G_CALLBACK(on_log), row);
    }
}

static void show_log(SpnFigureRow *row, G_GNUC_UNUSED const SpnViewContext *context)
{
    for (int i = 0; i < 2; i++)
        gtk_check_button_set_active(GTK_CHECK_BUTTON(row->controls[i]),
                                    row->owner->display.log_axes >> i & 1);
}

const SpnFigureRowKind spn_row_choice = {build_choice, show_choice};
const SpnFigureRowKind spn_row_direction = {build_choice, show_direction};
const SpnFigureRowKind spn_row_text = {build_text, show_text};
const SpnFigureRowKind spn_row_font = {build_text, show_font};
const SpnFigureRowKind spn_row_resolution = {build_number, show_resolution};
const SpnFigureRowKind spn_row_font_size = {build_number, show_font_size};
const SpnFigureRowKind spn_row_place = {build_number, show_place};
const SpnFigureRowKind spn_row_limits = {build_limits, show_limits};
const SpnFigureRowKind spn_row_size = {build_size, show_size};
const SpnFigureRowKind spn_row_log = {build_log, show_log};
