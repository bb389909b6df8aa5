#include "core/theory/full/annealed/free_energy_grid.h"

#include "core/theory/full/annealed/flip_counts.h"
#include "core/theory/full/annealed/entropy.h"
#include "core/theory/solver/newton.h"

#include <glib.h>
#include <math.h>

enum { MAX_STEPS = 10, MAX_HALVINGS = 3 };

/* The first two unknowns are the coordinates of the students. The third is asinh of the pull while
 * positive; below 0 it is the force with which the students press on the bound Delta = 0. */
enum { PULL = 2 };

static const double FIRST_LOAD = 0.1;
static const double LONGEST_STEP = 1.5;
static const double TOLERANCE = 3e-3; /* the free energy feels only its square */

typedef struct {
    const SpnMedianTable *medians;
    SpnFullEntropy *entropy;
    int units;
    const SpnCancel *cancel;
    double overlap, load;
} Search;

typedef struct {
    double unknowns[SPN_MAX_EQUATIONS];
    SpnReliefCell cell;
} Trial;

static SpnStudents students_at(const Search *search, const double *unknowns)
{
    return spn_full_entropy_students(search->entropy, sinh(fmax(unknowns[PULL], 0)), unknowns);
}

/* Of R = ((K - 1) sqrt(d) cos(unit angle) + sqrt(c) cos(mean angle))/K, by the shape. */
static void find_overlap_gradient(int units, const double *shape, double *gradient)
{
    double spread2 = exp(2 * shape[SPN_LOG_SPREAD]), others = (units - 1.0) / units;
    double c = units / (1 + (units - 1) * spread2), d = c * spread2;
    double deviations = others * sqrt(d), mean = sqrt(c) / units;
    gradient[SPN_UNIT_ANGLE] = -deviations * sin(shape[SPN_UNIT_ANGLE]);
    gradient[SPN_MEAN_ANGLE] = -mean * sin(shape[SPN_MEAN_ANGLE]);
    gradient[SPN_LOG_SPREAD] = deviations * cos(shape[SPN_UNIT_ANGLE]) * c / units -
                               mean * cos(shape[SPN_MEAN_ANGLE]) * others * d;
}

/* Lagrange's condition: the gradient of the free energy is a multiple of that of R. */
static void find_residuals(const void *data, const double *unknowns, double *residuals)
{
    const Search *search = data;
    SpnStudents students = students_at(search, unknowns);
    double slopes[SPN_SHAPE_SIZE], normal[SPN_SHAPE_SIZE];
    find_overlap_gradient(search->units, students.shape, normal);
    spn_full_error_gradient(search->medians, students.shape, slopes);
    for (int i = 0; i < SPN_SHAPE_SIZE; i++)
        slopes[i] = search->load * slopes[i] - students.gradient[i];
    double multiplier = slopes[SPN_MEAN_ANGLE] / normal[SPN_MEAN_ANGLE];
    residuals[0] = students.overlap - search->overlap;
    residuals[1] = slopes[SPN_LOG_SPREAD] - multiplier * normal[SPN_LOG_SPREAD];
    residuals[2] = slopes[SPN_UNIT_ANGLE] / normal[SPN_UNIT_ANGLE] - multiplier +
                   fmin(unknowns[PULL], 0) * (1 + search->load);
}

static double free_energy(const Search *search, const SpnReliefCell *cell)
{
    return search->load * cell->eps_g - cell->entropy;
}

static void measure(const Search *search, Trial *trial)
{
    SpnStudents students = students_at(search, trial->unknowns);
    trial->cell =
        (SpnReliefCell){spn_full_error(search->medians, students.shape), students.entropy};
}

/* Replaces `best` if the guess leads to better students. */
static bool improve(const Search *search, Trial guess, Trial *best)
{
    SpnEquations equations = {find_residuals, search,    SPN_MAX_EQUATIONS, TOLERANCE,
                              LONGEST_STEP,   MAX_STEPS, search->cancel};
    if (!spn_newton_solve(&equations, guess.unknowns))
        return false;
    measure(search, &guess);
    if (!(free_energy(search, &guess.cell) < free_energy(search, &best->cell)))
        return false;
    *best = guess;
    return true;
}

/* Continuation in the load along one row. */
typedef struct {
    Trial best;
    double log_load;                 /* at which `best` was found */
    double drift[SPN_MAX_EQUATIONS]; /* of its unknowns, by ln load */
} Walk;

static bool step_to(Search *search, Walk *walk, double log_load)
{
    Trial guess = walk->best, last = walk->best;
    double step = log_load - walk->log_load;
    search->load = exp(log_load);
    for (int i = 0; i < SPN_MAX_EQUATIONS; i++)
        guess.unknowns[i] += step * walk->drift[i];
    if (!improve(search, guess, &walk->best))
        return false;
    for (int i = 0; i < SPN_MAX_EQUATIONS; i++)
        walk->drift[i] = (walk->best.unknowns[i] - last.unknowns[i]) / step;
    walk->log_load = log_load;
    return true;
}

static bool walk_to(Search *search, Walk *walk, double log_load, int halvings)
{
    double middle = (walk->log_load + log_load) / 2;
    return step_to(search, walk, log_load) ||
           (halvings > 0 && walk_to(search, walk, middle, halvings - 1) &&
            walk_to(search, walk, log_load, halvings - 1));
}

/* Reaches the first load from the row above, or else by small steps: the mean of the units feels a
 * load K times as strongly as the rest. */
static Walk set_out(Search *search, const double *loads, const Trial *unloaded, const Trial *above)
{
    Walk walk = {*unloaded, log(FIRST_LOAD), {0}};
    search->load = FIRST_LOAD;
    if (above) {
        Trial guess = above[1];
        guess.unknowns[PULL] += unloaded->unknowns[PULL] - above[0].unknowns[PULL];
        for (int i = 0; i < SPN_MAX_EQUATIONS; i++)
            walk.drift[i] =
                (above[2].unknowns[i] - above[1].unknowns[i]) / log(loads[2] / loads[1]);
        if (improve(search, guess, &walk.best))
            return walk;
    }
    int steps = (int)ceil(2 * log(search->units));
    walk = (Walk){*unloaded, log(FIRST_LOAD) - steps - 1, {0}};
    while (steps >= 0 && walk_to(search, &walk, log(FIRST_LOAD) - steps, MAX_HALVINGS))
        steps--;
    return walk;
}

/* A binary row can end in a fold, where one lock of the weights' sum gives way to another. It then
 * takes up the lock of the row above, and failing that its last students stand for the rest. */
static void solve_row(Search *search, const SpnRelief *relief, Trial *row, const Trial *above)
{
    Walk walk = set_out(search, relief->loads, &row[0], above);
    row[1] = walk.best;
    bool walking = true;
    for (int j = 2; j < relief->columns; j++) {
        walking = walking && walk_to(search, &walk, log(relief->loads[j]), MAX_HALVINGS);
        search->load = relief->loads[j];
        if (!walking && above && improve(search, above[j], &walk.best)) {
            walk.log_load = log(search->load);
            walking = true;
        }
        row[j] = walk.best;
    }
}

/* Binary students hardly change past a load of 100. A large committee of them is slow to count
 * and has a plain landscape, so it gets a coarser grid. */
static void lay_out(SpnRelief *relief, SpnWeights weights, int units)
{
    bool binary = weights == SPN_BINARY, slow = binary && units > 31 && units <= SPN_MAX_COUNTED_K;
    relief->rows = binary ? 35 : SPN_RELIEF_ROWS;
    relief->columns = binary ? 17 : SPN_RELIEF_COLUMNS;
    if (slow) {
        relief->rows = units > 127 ? 11 : 17;
        relief->columns = 9;
    }
    for (int i = 0; i < relief->rows; i++)
        relief->overlaps[i] = pow(sin(M_PI_2 * (i + 1) / (relief->rows + 1)), 2);
    for (int j = 0; j < relief->columns; j++)
        relief->loads[j] = j ? FIRST_LOAD * pow(slow ? 2.2 : 1.6, j - 1) : 0;
}

void spn_relief_solve(SpnRelief *relief, const SpnMedianTable *medians, SpnWeights weights,
                      int units, const SpnCancel *cancel)
{
    Search search = {medians, spn_full_entropy_new(weights, units), units, cancel, 0, 0};
    Trial rows[SPN_RELIEF_ROWS][SPN_RELIEF_COLUMNS];
    lay_out(relief, weights, units);
    for (int i = relief->rows - 1; i >= 0 && !spn_cancelled(cancel); i--) {
        /* With no load the units are independent of each other. */
        search.overlap = relief->overlaps[i];
        double pull = weights == SPN_BINARY ? atanh(search.overlap) : tan(asin(search.overlap));
        rows[i][0] = (Trial){.unknowns = {[PULL] = asinh(pull)}};
        measure(&search, &rows[i][0]);
        solve_row(&search, relief, rows[i], i + 1 < relief->rows ? rows[i + 1] : NULL);
        for (int j = 0; j < relief->columns; j++)
            relief->cells[i][j] = rows[i][j].cell;
    }
    spn_full_entropy_free(search.entropy);
}

static SpnTheoryPoint cell_point(const SpnRelief *relief, int row, int column, const SpnBath *bath)
{
    const SpnReliefCell *cell = &relief->cells[row][column];
    return spn_bath_point(bath, NAN, relief->loads[column], cell->eps_g, relief->overlaps[row],
                          cell->entropy);
}

/* The slope of ln Z against alpha is the example term, so two cells give a cubic. It is taken in
 * the root of alpha, which suits a logarithm too. */
SpnTheoryPoint spn_relief_point(const SpnRelief *relief, int row, const SpnBath *bath, double alpha)
{
    SpnTheoryPoint a = cell_point(relief, row, 0, bath);
    for (int column = 1; column < relief->columns; column++) {
        SpnTheoryPoint b = cell_point(relief, row, column, bath);
        if (b.alpha > alpha) {
            double width = sqrt(b.alpha) - sqrt(a.alpha), s = (sqrt(alpha) - sqrt(a.alpha)) / width;
            double lead = spn_point_log_z(&a, a.alpha) - spn_point_log_z(&b, a.alpha);
            double slope = 2 * sqrt(a.alpha) * width * (a.example_term - b.example_term);
            b.weight_term += (1 - s) * (1 - s) * ((1 + 2 * s) * lead + s * slope);
            return b;
        }
        a = b;
    }
    return a;
}
