/* The Hungarian method: rows join one by one, each along a shortest augmenting path. Potentials
 * keep the reduced costs, -score - row potential - column potential, from going negative. */
#include "core/model/matching.h"

#include "core/model/machine.h"

#include <math.h>

enum { NONE = -1, COLUMNS = SPN_MAX_SIMULATED_K + 1 };

/* The extra column at [count] is the root of each search, and holds the row that is joining. */
typedef struct {
    const double *scores;
    int count;
    int row_of[COLUMNS];
    double row_potential[COLUMNS], column_potential[COLUMNS];
    double distance[COLUMNS];
    int previous[COLUMNS];
    bool reached[COLUMNS];
} Search;

/* One step of Dijkstra's search, from `column`. Returns the nearest column not yet reached. */
static int reach_next(Search *search, int column)
{
    const int row = search->row_of[column];
    int nearest = NONE;
    search->reached[column] = true;
    for (int l = 0; l < search->count; l++) {
        if (search->reached[l])
            continue;
        const double cost = -search->scores[row * search->count + l] - search->row_potential[row] -
                            search->column_potential[l];
        if (cost < search->distance[l]) {
            search->distance[l] = cost;
            search->previous[l] = column;
        }
        if (nearest == NONE || search->distance[l] < search->distance[nearest])
            nearest = l;
    }

    const double step = search->distance[nearest];
    for (int l = 0; l <= search->count; l++) {
        if (search->reached[l]) {
            search->row_potential[search->row_of[l]] += step;
            search->column_potential[l] -= step;
        } else {
            search->distance[l] -= step;
        }
    }
    return nearest;
}

static void add_row(Search *search, int row)
{
    const int root = search->count;
    for (int l = 0; l <= root; l++) {
        search->distance[l] = INFINITY;
        search->reached[l] = false;
    }
    search->row_of[root] = row;

    int column = root;
    while (search->row_of[column] != NONE)
        column = reach_next(search, column);
    for (; column != root; column = search->previous[column])
        search->row_of[column] = search->row_of[search->previous[column]];
}

void spn_best_matching(const double *scores, int count, int *row_of)
{
    Search search = {.scores = scores, .count = count};
    for (int l = 0; l < count; l++)
        search.row_of[l] = NONE;
    for (int row = 0; row < count; row++)
        add_row(&search, row);
    for (int l = 0; l < count; l++)
        row_of[l] = search.row_of[l];
}
