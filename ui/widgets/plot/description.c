#include "ui/widgets/plot/description.h"

#include "ui/views/text/words.h"
#include "ui/widgets/explain/glossary.h"
#include "ui/widgets/plot/parts.h"

#include <string.h>

enum { MOST_GROUPS = 20, MOST_ALIKE = 4 };

/* The marks of one name and kind, such as the pieces of a curve. */
typedef struct {
    const SpnMark *mark; /* the first */
    char *name;          /* markup */
    GArray *data;        /* SpnDatum, within the axes; NAN parts the pieces */
    int alike;           /* the number of groups for which it stands */
} Group;

typedef struct {
    const SpnFigure *figure;
    const char *x, *y; /* the axes' symbols */
    GString *text;     /* markup */
    const char *last_name;
} Writer;

#define NUMBER(value) spn_rounded(value, 3).text

static bool is_within(const SpnAxis *axis, double value)
{
    return !(value < axis->min && !(axis->log && value == 0)) && !(value > axis->max);
}

static bool is_line(const SpnMark *mark)
{
    return mark->kind == SPN_MARK_SERIES && mark->pen.marker == SPN_MARKER_NONE;
}

/* Open markers that no line joins, which flag some points of another series. */
static bool is_overlay(const SpnMark *mark)
{
    return mark->pen.hollow && mark->pen.width <= 0;
}

static void add_data(Group *group, const SpnFigure *figure, const SpnMark *mark)
{
    const SpnDatum gap = {NAN, NAN, NAN, NAN};
    for (guint i = 0; i < mark->data->len; i++) {
        SpnDatum datum = spn_mark_datum(mark, i);
        if (mark->kind == SPN_MARK_AREA) {
            datum.x = CLAMP(datum.x, figure->x.min, figure->x.max);
            datum.y = CLAMP(datum.y, figure->y.min, figure->y.max);
        }
        const bool whole = (isfinite(datum.x) || mark->kind == SPN_MARK_Y_RULE) &&
                           (isfinite(datum.y) || mark->kind == SPN_MARK_X_RULE);
        if (whole && is_within(&figure->x, datum.x) && is_within(&figure->y, datum.y))
            g_array_append_val(group->data, datum);
        else if (group->data->len > 0)
            g_array_append_val(group->data, gap);
    }
    if (group->data->len > 0)
        g_array_append_val(group->data, gap);
}

static void clear_group(void *data)
{
    Group *group = data;
    g_free(group->name);
    g_array_unref(group->data);
}

static char *name_of(const SpnMark *mark)
{
    const SpnGlossaryEntry *entry = spn_glossary_find(mark->pen.term);
    g_autofree char *term = g_markup_escape_text(entry ? entry->names[0] : "", -1);
    const bool is_rule = mark->kind == SPN_MARK_X_RULE || mark->kind == SPN_MARK_Y_RULE;
    if (mark->text && is_rule && !strstr(mark->text, term))
        return g_strjoin(" ", term, mark->text, NULL);
    return g_strdup(mark->text ? mark->text : term);
}

static Group *group_at(const GArray *groups, guint index)
{
    return &g_array_index(groups, Group, index);
}

/* Of many curves in one pen, such as single runs, the last stands for all. */
static void drop_repeats(GArray *groups)
{
    for (guint i = groups->len; i-- > 0;) {
        const SpnMark *mark = group_at(groups, i)->mark;
        g_autoptr(GArray) others = g_array_new(false, false, sizeof(guint));
        for (guint j = i; j-- > 0;) {
            const SpnMark *other = group_at(groups, j)->mark;
            if (spn_marks_are_alike(mark, other) && mark->kind == other->kind &&
                mark->pen.ink == other->pen.ink && mark->pen.dash == other->pen.dash)
                g_array_append_val(others, j);
        }
        if (others->len < MOST_ALIKE)
            continue;
        group_at(groups, i)->alike = (int)others->len + 1;
        for (guint j = 0; j < others->len; j++)
            g_array_remove_index(groups, g_array_index(others, guint, j));
        i -= others->len;
    }
}

/* Some marks only support the eye: those of these terms, the dot or the step where a marked line
 * meets a curve, and the label of a region. */
static bool says_nothing(const SpnFigure *figure, const SpnMark *mark)
{
    static const char *const terms[] = {"ground of the landscape", "error bar", NULL};
    const bool is_short = mark->kind == SPN_MARK_SERIES && mark->data->len <= 2;
    for (guint i = 0; i < figure->marks->len && (is_short || mark->kind == SPN_MARK_LABEL); i++) {
        const SpnMark *other = figure->marks->pdata[i];
        if (other->kind == (is_short ? SPN_MARK_X_RULE : SPN_MARK_AREA) &&
            spn_marks_are_alike(other, mark))
            return true;
    }
    return !spn_mark_is_named(mark) || spn_mark_is_faint(mark) || mark->sliding ||
           (mark->pen.term && g_strv_contains(terms, mark->pen.term));
}

static GArray *gather(const SpnFigure *figure)
{
    GArray *groups = g_array_new(false, false, sizeof(Group));
    g_array_set_clear_func(groups, clear_group);
    for (guint i = 0; i < figure->marks->len; i++) {
        const SpnMark *mark = figure->marks->pdata[i];
        if (says_nothing(figure, mark))
            continue;
        g_autofree char *name = name_of(mark);
        Group *group = NULL;
        for (guint j = 0; j < groups->len; j++) {
            Group *other = group_at(groups, j);
            if (other->mark->kind == mark->kind && g_str_equal(other->name, name))
                group = other;
        }
        if (!group) {
            const Group added = {mark, g_steal_pointer(&name),
                                 g_array_new(false, false, sizeof(SpnDatum)), 1};
            g_array_append_val(groups, added);
            group = group_at(groups, groups->len - 1);
        }
        if (is_line(group->mark) && !is_line(mark)) { /* points replace the line that joins them */
            group->mark = mark;
            g_array_set_size(group->data, 0);
        }
        if (is_line(group->mark) == is_line(mark))
            add_data(group, figure, mark);
    }
    for (guint i = groups->len; i-- > 0;)
        if (group_at(groups, i)->data->len == 0)
            g_array_remove_index(groups, i);
    drop_repeats(groups);
    return groups;
}

static SpnDatum datum_of(const Group *group, guint index)
{
    return g_array_index(group->data, SpnDatum, index);
}

/* The data that lie furthest to each side. */
typedef struct {
    SpnDatum left, right, lowest, highest;
    int count;
} Extremes;

static Extremes extremes_of(const Group *group)
{
    const SpnDatum first = datum_of(group, 0);
    Extremes ends = {first, first, first, first, 0};
    for (guint i = 0; i < group->data->len; i++) {
        const SpnDatum datum = datum_of(group, i);
        ends.left = datum.x < ends.left.x ? datum : ends.left;
        ends.right = datum.x > ends.right.x ? datum : ends.right;
        ends.lowest = datum.y < ends.lowest.y ? datum : ends.lowest;
        ends.highest = datum.y > ends.highest.y ? datum : ends.highest;
        ends.count += !isnan(datum.x);
    }
    return ends;
}

/* A line is read between its points. Of markers the nearest is read, if x lies among them. */
static SpnDatum read_at(const Group *group, double x)
{
    SpnDatum found = {NAN, NAN, NAN, NAN};
    const Extremes ends = extremes_of(group);
    const double spacing = (ends.right.x - ends.left.x) / MAX(ends.count - 1, 1);
    double distance = fmax(spacing / 2, 1e-3 * x) * 1.001;
    for (guint i = 0; i + 1 < group->data->len; i++) {
        const SpnDatum a = datum_of(group, i), b = datum_of(group, i + 1);
        if (is_line(group->mark) && (a.x - x) * (b.x - x) <= 0 && a.x != b.x)
            return (SpnDatum){x, a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x), NAN, NAN};
        if (!is_line(group->mark) && fabs(a.x - x) <= distance) {
            distance = fabs(a.x - x);
            found = a;
        }
    }
    return found;
}

/* Of "theory: state", the first half is said once for a row of names that share it. */
static void tell_name(Writer *writer, const char *name)
{
    const char *colon = strstr(name, ": ");
    const size_t shared = colon ? (size_t)(colon + 2 - name) : 0;
    const bool repeated = writer->last_name && strncmp(name, writer->last_name, shared) == 0 &&
                          pango_parse_markup(name + shared, -1, 0, NULL, NULL, NULL, NULL);
    g_string_append(writer->text, repeated ? name + shared : name);
    writer->last_name = name;
}

static void tell_cursor(Writer *writer, const GArray *groups, double x)
{
    g_string_append_printf(writer->text, "At the cursor, %s = %s", writer->x, NUMBER(x));
    for (guint i = 0; i < MIN(groups->len, MOST_GROUPS); i++) {
        const Group *group = group_at(groups, i);
        const SpnDatum datum = read_at(group, x);
        if (group->mark->kind != SPN_MARK_SERIES || isnan(datum.y) ||
            (is_overlay(group->mark) && fabs(datum.x - x) > 2e-3 * x))
            continue;
        g_string_append(writer->text, "; ");
        tell_name(writer, group->name);
        g_string_append_printf(writer->text, ", %s = %s", writer->y, NUMBER(datum.y));
        if (fabs(datum.x - x) > 2e-3 * x)
            g_string_append_printf(writer->text, " at %s", NUMBER(datum.x));
    }
    g_string_append(writer->text, ". ");
}

static void tell_point(Writer *writer, const char *before, SpnDatum datum)
{
    g_string_append_printf(writer->text, "%s%s at %s = %s", before, NUMBER(datum.y), writer->x,
                           NUMBER(datum.x));
}

static int compare_x(const void *first, const void *second)
{
    const SpnDatum *a = first, *b = second;
    return (a->x > b->x) - (a->x < b->x);
}

/* The largest step between neighbouring markers, if it stands out from the rest. */
static void tell_jump(Writer *writer, const Group *group, const Extremes *ends)
{
    g_autoptr(GArray) sorted = g_array_new(false, false, sizeof(SpnDatum));
    for (guint i = 0; i < group->data->len; i++)
        if (!isnan(datum_of(group, i).x))
            g_array_append_vals(sorted, &g_array_index(group->data, SpnDatum, i), 1);
    g_array_sort(sorted, compare_x);
    const SpnDatum *points = &g_array_index(sorted, SpnDatum, 0), *steepest = points;
    for (const SpnDatum *point = points; point + 1 < points + sorted->len; point++)
        if (fabs(point[1].y - point->y) > fabs(steepest[1].y - steepest->y))
            steepest = point;
    const double mean_step = (ends->highest.y - ends->lowest.y) / (ends->count - 1);
    if (fabs(steepest[1].y - steepest->y) > 3 * mean_step) {
        tell_point(writer, ", with its largest step between ", steepest[0]);
        tell_point(writer, " and ", steepest[1]);
    }
}

/* The wells and barriers of a smooth line. False if it has so many that they are noise. */
static bool tell_turns(Writer *writer, const Group *group)
{
    guint turns[5], count = 0;
    for (guint i = 1; i + 1 < group->data->len && count < G_N_ELEMENTS(turns); i++) {
        const double y = datum_of(group, i).y;
        if ((y - datum_of(group, i - 1).y) * (y - datum_of(group, i + 1).y) > 0)
            turns[count++] = i;
    }
    for (guint i = 0; i < count && count < G_N_ELEMENTS(turns); i++) {
        const SpnDatum turn = datum_of(group, turns[i]);
        tell_point(writer,
                   turn.y < datum_of(group, turns[i] - 1).y ? ", a minimum of " : ", a maximum of ",
                   turn);
    }
    return count < G_N_ELEMENTS(turns);
}

static void tell_series(Writer *writer, const Group *group)
{
    const Extremes ends = extremes_of(group);
    const bool upright = ends.left.x == ends.right.x, joined = group->mark->pen.width > 0;
    if (!joined && ends.count > 1)
        g_string_append_printf(writer->text, "%d points, ", ends.count);
    if (ends.lowest.y == ends.highest.y) {
        tell_point(writer, "", ends.left);
        if (!upright)
            g_string_append_printf(writer->text, " to %s", NUMBER(ends.right.x));
        return;
    }
    tell_point(writer, "from ", upright ? ends.lowest : ends.left);
    tell_point(writer, " to ", upright ? ends.highest : ends.right);
    if (upright || is_overlay(group->mark) || (is_line(group->mark) && tell_turns(writer, group)))
        return;
    const double notable = 0.1 * (ends.highest.y - ends.lowest.y);
    if (ends.lowest.y < fmin(ends.left.y, ends.right.y) - notable)
        tell_point(writer, ", lowest ", ends.lowest);
    if (ends.highest.y > fmax(ends.left.y, ends.right.y) + notable)
        tell_point(writer, ", highest ", ends.highest);
    if (!is_line(group->mark) && joined && ends.count > 4)
        tell_jump(writer, group, &ends);
}

/* The height of an area at x, from the crossings of its outline. */
static double height_at(const Group *group, double x)
{
    double low = INFINITY, high = -INFINITY;
    for (guint i = 0; i + 1 < group->data->len; i++) {
        const SpnDatum a = datum_of(group, i), b = datum_of(group, i + 1);
        if (!((a.x - x) * (b.x - x) <= 0))
            continue;
        const double y = a.x == b.x ? a.y : a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x);
        low = fmin(low, y);
        high = fmax(high, y);
    }
    return high - low;
}

/* A loop's shading runs on where its two sides almost touch. Only the open part counts. */
static void tell_area(Writer *writer, const Group *group)
{
    const Extremes ends = extremes_of(group);
    if (group->mark->background) {
        g_string_append_printf(writer->text, "a region within %s = %s to %s and %s = %s to %s",
                               writer->x, NUMBER(ends.left.x), NUMBER(ends.right.x), writer->y,
                               NUMBER(ends.lowest.y), NUMBER(ends.highest.y));
        return;
    }
    double tallest = 0, from = INFINITY, to = -INFINITY;
    for (guint i = 0; i < group->data->len; i++)
        tallest = fmax(tallest, height_at(group, datum_of(group, i).x));
    for (guint i = 0; i < group->data->len; i++) {
        const double x = datum_of(group, i).x;
        if (height_at(group, x) >= 0.2 * tallest) {
            from = fmin(from, x);
            to = fmax(to, x);
        }
    }
    g_string_append_printf(writer->text, "from %s = %s to %s, and up to %s high", writer->x,
                           NUMBER(from), NUMBER(to), NUMBER(tallest));
}

static void tell_cells(Writer *writer, const Group *group)
{
    double least = INFINITY, most = -INFINITY;
    int near_one = 0;
    for (guint i = 0; i < group->data->len; i++) {
        const double value = datum_of(group, i).low;
        least = fmin(least, value);
        most = fmax(most, value);
        near_one += fabs(value) > 0.9;
    }
    g_string_append_printf(writer->text,
                           "%d squares with values from %s to %s, of which %d exceed 0.9 in size",
                           extremes_of(group).count, NUMBER(least), NUMBER(most), near_one);
}

static void tell_group(Writer *writer, const Group *group)
{
    const Extremes ends = extremes_of(group);
    GString *text = writer->text;
    if (group->mark->kind != SPN_MARK_SERIES)
        writer->last_name = NULL;
    tell_name(writer, group->name);
    if (group->alike > 1)
        g_string_append_printf(text, ", one of %d", group->alike);
    const bool is_rule =
        group->mark->kind == SPN_MARK_X_RULE || group->mark->kind == SPN_MARK_Y_RULE;
    if (group->mark->kind == SPN_MARK_LABEL || (is_rule && strstr(group->name, " = "))) {
        g_string_append(text, ". ");
        return;
    }
    g_string_append(text, ": ");
    switch (group->mark->kind) {
    case SPN_MARK_X_RULE:
        g_string_append_printf(text, "a line at %s = %s", writer->x, NUMBER(ends.left.x));
        break;
    case SPN_MARK_Y_RULE:
        g_string_append_printf(text, "a line at %s = %s", writer->y, NUMBER(ends.left.y));
        break;
    case SPN_MARK_AREA:
        tell_area(writer, group);
        break;
    case SPN_MARK_BARS:
        g_string_append_printf(text, "bars from %s = %s to %s", writer->x, NUMBER(ends.left.x),
                               NUMBER(ends.right.x));
        tell_point(writer, ", highest ", ends.highest);
        break;
    case SPN_MARK_CELLS:
        tell_cells(writer, group);
        break;
    default:
        tell_series(writer, group);
    }
    g_string_append(text, ". ");
}

static void tell_plot(Writer *writer)
{
    static const SpnMarkKind order[] = {SPN_MARK_X_RULE, SPN_MARK_CELLS,  SPN_MARK_BARS,
                                        SPN_MARK_AREA,   SPN_MARK_SERIES, SPN_MARK_Y_RULE,
                                        SPN_MARK_LABEL};
    const SpnFigure *figure = writer->figure;
    g_autoptr(GArray) groups = gather(figure);
    for (guint i = 0; i < figure->marks->len; i++) {
        const SpnMark *mark = figure->marks->pdata[i];
        if (mark->sliding)
            tell_cursor(writer, groups, spn_mark_datum(mark, 0).x);
    }
    g_string_append_printf(writer->text, "A plot of %s against %s. ",
                           figure->y.label ? figure->y.label : writer->y,
                           figure->x.label ? figure->x.label : writer->x);
    writer->last_name = NULL;
    guint told = 0;
    for (size_t kind = 0; kind < G_N_ELEMENTS(order); kind++)
        for (guint i = 0; i < groups->len && told < MOST_GROUPS; i++)
            if (group_at(groups, i)->mark->kind == order[kind]) {
                tell_group(writer, group_at(groups, i));
                told++;
            }
    if (told < groups->len)
        g_string_append_printf(writer->text, "Further marks: %u.", groups->len - told);
}

static void tell_sentence(GString *text, const char *markup)
{
    if (markup && *markup)
        g_string_append_printf(text, g_str_has_suffix(markup, ".") ? "%s " : "%s. ", markup);
}

/* Its words and the names of its marks, each once. A lone sign means nothing when it is heard. */
static void tell_diagram(GString *text, const SpnFigure *figure)
{
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < figure->marks->len; i++) {
        const SpnMark *mark = figure->marks->pdata[i];
        g_autofree char *plain = spn_plain_text(mark->text ? mark->text : "");
        if (mark->pen.fade < 1 && g_utf8_strlen(plain, -1) > 2 &&
            g_hash_table_add(told, mark->text))
            tell_sentence(text, mark->text);
    }
}

static const char *symbol_of(const SpnAxis *axis, const char *unnamed)
{
    return axis->symbol ? axis->symbol : axis->label ? axis->label : unnamed;
}

char *spn_figure_describe(const SpnFigure *figure)
{
    g_autoptr(GString) text = g_string_new(NULL);
    tell_sentence(text, figure->title);
    tell_sentence(text, figure->subtitle);
    if (figure->notice)
        tell_sentence(text, figure->notice);
    else if (!figure->diagram)
        tell_plot(&(Writer){figure, symbol_of(&figure->x, "x"), symbol_of(&figure->y, "y"),
                            .text = text});
    else
        tell_diagram(text, figure);
    return g_strchomp(spn_plain_text(text->str));
}
