#include "ui/views/marks/weight_grid.h"

#include "core/sim/snapshot.h"

#include <math.h>

enum { MOST_BANDS = 31 };

/* Blocks of pixels with gaps between them, measured in pixels. */
typedef struct {
    int per_block, columns, rows, blocks_across;
    double gap, width, height;
} Grid;

bool spn_grid_has_bands(const SpnMachine *machine)
{
    return machine->architecture != SPN_FULL && machine->hidden_units <= MOST_BANDS;
}

static Grid lay_out(const SpnSnapshot *snapshot, int units)
{
    const bool bands = spn_grid_has_bands(snapshot->machine);
    const int blocks = bands || snapshot->machine->architecture == SPN_FULL ? units : 1;
    Grid grid = {units * snapshot->shown / blocks,
                 .blocks_across = bands ? blocks : (int)ceil(sqrt(blocks))};
    grid.columns = (int)fmax(round(sqrt((double)grid.per_block / (bands ? blocks : 1))), 1);
    grid.rows = (grid.per_block + grid.columns - 1) / grid.columns;
    grid.gap = grid.rows / (bands ? 28.0 + 6 * blocks : 10.0);
    grid.width = grid.blocks_across * (grid.columns + grid.gap) - grid.gap;
    grid.height = ceil((double)blocks / grid.blocks_across) * (grid.rows + grid.gap) - grid.gap;
    return grid;
}

static SpnPoint place_of(const Grid *grid, int index)
{
    const div_t block = div(index, grid->per_block), outer = div(block.quot, grid->blocks_across),
                inner = div(block.rem, grid->columns);
    return (SpnPoint){outer.rem * (grid->columns + grid->gap) + inner.rem + 0.5,
                      outer.quot * (grid->rows + grid->gap) + inner.quot + 0.5};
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

/* Fully connected units share their inputs, and so their gauge signs: only the first has the
 * picture. */
static int gauge_sign(const SpnSnapshot *snapshot, const Grid *grid, int index)
{
    const bool full = snapshot->machine->architecture == SPN_FULL;
    index = full ? index % snapshot->shown : index;
    const SpnPoint at = place_of(grid, index);
    const int wanted = picture(2 * at.x / (full ? grid->columns : grid->width) - 1,
                               2 * at.y / grid->rows - 1, grid->rows);
    return spn_snapshot_weight(snapshot->codes[index]).teacher > 0 ? wanted : -wanted;
}

SpnBox spn_grid_draw(SpnFigure *figure, const SpnSnapshot *snapshot, SpnGridSubject subject,
                     SpnPoint centre, double side)
{
    const bool shared = subject == SPN_OF_INPUT && snapshot->machine->architecture == SPN_FULL;
    const int units = shared ? 1 : snapshot->machine->hidden_units;
    const Grid grid = lay_out(snapshot, units);
    const double pixel = side / fmax(grid.width, grid.height);
    const SpnPoint corner = {centre.x - pixel * grid.width / 2, centre.y - pixel * grid.height / 2};
    SpnMark *tiles = spn_figure_add(
        figure, SPN_MARK_TILES,
        (SpnPen){.ink = subject == SPN_OF_INPUT ? SPN_INK_MUTED : SPN_INK_BLUE}, NULL);
    SpnMark *wrong =
        spn_figure_add(figure, SPN_MARK_TILES, (SpnPen){.ink = SPN_INK_VERMILLION}, NULL);
    for (int i = 0; i < units * snapshot->shown; i++) {
        const SpnSnapshotWeight weight = spn_snapshot_weight(snapshot->codes[i]);
        const int levels[] = {weight.teacher, weight.student, weight.input * SPN_SNAPSHOT_LEVELS};
        const double level =
            (double)gauge_sign(snapshot, &grid, i) * levels[subject] / SPN_SNAPSHOT_LEVELS;
        const SpnPoint at = place_of(&grid, i);
        const SpnDatum tile = {corner.x + pixel * at.x, corner.y + pixel * at.y,
                               0.5 + copysign(0.2 + 0.3 * fabs(level), level),
                               grid.rows < 16 ? 0.94 * pixel : pixel};
        spn_mark_add_datum(tiles, tile);
        if (subject == SPN_OF_STUDENT && weight.teacher * weight.student < 0)
            spn_mark_add_datum(wrong, (SpnDatum){tile.x, tile.y, 1, 0.5 * pixel});
    }
    return (SpnBox){corner.x, corner.y, 2 * centre.x - corner.x, 2 * centre.y - corner.y};
}
