#include "ui/views/network/diagram.h"

#include <stdlib.h>

enum { MOST_BANDS = 31 };

bool spn_weight_grid_has_bands(const SpnMachine *machine)
{
    return !spn_architectures[machine->architecture].shares_inputs &&
           machine->hidden_units <= MOST_BANDS;
}

SpnWeightGrid spn_weight_grid(const SpnMachine *machine, int units, int shown, SpnPoint centre,
                              double side)
{
    const bool bands = spn_weight_grid_has_bands(machine),
               shared = spn_architectures[machine->architecture].shares_inputs;
    const int blocks = bands || shared ? units : 1;
    SpnWeightGrid grid = {shared, units * shown / blocks,
                          .blocks_across = bands ? blocks : (int)ceil(sqrt(blocks))};
    grid.columns = (int)fmax(round(sqrt((double)grid.per_block / (bands ? blocks : 1))), 1);
    grid.rows = (grid.per_block + grid.columns - 1) / grid.columns;
    grid.gap = grid.rows / (bands ? 28.0 + 6 * blocks : 10.0);
    grid.width = grid.blocks_across * (grid.columns + grid.gap) - grid.gap;
    grid.height = ceil((double)blocks / grid.blocks_across) * (grid.rows + grid.gap) - grid.gap;
    grid.pixel = side / fmax(grid.width, grid.height);
    const SpnPoint half = {grid.pixel * grid.width / 2, grid.pixel * grid.height / 2};
    grid.box = (SpnBox){centre.x - half.x, centre.y - half.y, centre.x + half.x, centre.y + half.y};
    return grid;
}

static SpnPoint place_of(const SpnWeightGrid *grid, int index)
{
    const div_t block = div(index, grid->per_block), outer = div(block.quot, grid->blocks_across),
                inner = div(block.rem, grid->columns);
    return (SpnPoint){outer.rem * (grid->columns + grid->gap) + inner.rem + 0.5,
                      outer.quot * (grid->rows + grid->gap) + inner.quot + 0.5};
}

SpnDatum spn_weight_grid_tile(const SpnWeightGrid *grid, int index, double value)
{
    const SpnPoint at = place_of(grid, index);
    return (SpnDatum){grid->box.left + grid->pixel * at.x, grid->box.top + grid->pixel * at.y,
                      0.5 + copysign(0.2 + 0.3 * fabs(value), value),
                      grid->rows < 16 ? 0.94 * grid->pixel : grid->pixel};
}

/* +1 for ink, on the square from -1 to 1: a face or, with too few pixels for one, a cross. */
static int picture(double x, double y, double rows)
{
    if (rows < 9)
        return fmin(fabs(x), fabs(y)) < fmax(0.25, 1.1 / rows) ? 1 : -1;
    const bool eye = hypot(fabs(x) - 0.37, (y + 0.3) / 1.2) < 0.18;
    const bool mouth = y > 0.18 && fabs(hypot(x, y) - 0.56) < 0.115;
    return eye || mouth || hypot(x, y) > 0.98 ? 1 : -1;
}

int spn_gauge_index(const SpnWeightGrid *grid, int index)
{
    return grid->shared ? index % grid->per_block : index;
}

int spn_gauge_sign(const SpnWeightGrid *grid, int gauge_index, int teacher_weight)
{
    const SpnPoint at = place_of(grid, gauge_index);
    const int wanted = picture(2 * at.x / (grid->shared ? grid->columns : grid->width) - 1,
                               2 * at.y / grid->rows - 1, grid->rows);
    return teacher_weight > 0 ? wanted : -wanted;
}

void spn_diagram_write(SpnFigure *figure, SpnPoint at, double size, SpnPen pen, const char *format,
                       ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    spn_mark_add_datum(spn_figure_add(figure, SPN_MARK_WORDS, pen, text),
                       (SpnDatum){at.x, at.y, size, NAN});
}

void spn_diagram_join(SpnFigure *figure, SpnPoint from, SpnPoint to, SpnPen pen)
{
    SpnMark *line = spn_figure_add(figure, SPN_MARK_SERIES, pen, NULL);
    spn_mark_add_point(line, from.x, from.y);
    spn_mark_add_point(line, to.x, to.y);
}

char *spn_count_words(gint64 count)
{
    GString *digits = g_string_new(NULL);
    g_string_printf(digits, "%" G_GINT64_FORMAT, count);
    for (gssize at = (gssize)digits->len - 3; at > 0; at -= 3)
        g_string_insert_c(digits, at, ',');
    return g_string_free(digits, FALSE);
}
