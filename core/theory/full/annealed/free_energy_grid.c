#include "core/theory/full/annealed/free_energy_grid.h"

#include "core/theory/full/annealed/entropy.h"
#include "core/theory/full/annealed/flip_counts.h"
#include "core/theory/solver/newton.h"

#include <glib.h>
#include <math.h>

enum { MAX_STEPS = 10, MAX_HALVINGS = 3 };

/* The first two unknowns are the coordinates of entropy.h. The third is asinh(delta_hat) while it
 * is positive; below 0 it is the Lagrange multiplier of the bound Delta = 0. */
enum { DELTA_HAT = 2, UNKNOWNS };

static const double FIRST_A = 0.1;
static const double LONGEST_STEP = 1.5;
static const double TOLERANCE = 3e-3; /* the free energy feels only its square */

typedef struct {
    const SpnMedianTable *medians;
    SpnFullEntropy *entropy;
    int units;
    const SpnCancel *cancel;
    double overlap, reduced_alpha;
} Search;

typedef struct {
    double unknowns[UNKNOWNS];
    SpnGridCell cell;
} Trial;

static SpnFullStudents students_at(const Search *search, const double *unknowns)
{
    return spn_full_entropy_students(search->entropy, sinh(fmax(unknowns[DELTA_HAT], 0)), unknowns);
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
    SpnFullStudents students = students_at(search, unknowns);
    double slopes[SPN_SHAPE_SIZE], normal[SPN_SHAPE_SIZE];
    find_overlap_gradient(search->units, students.shape, normal);
    spn_full_error_gradient(search->medians, SPN_WITH_TEACHER, students.shape, slopes);
    for (int i = 0; i < SPN_SHAPE_SIZE; i++)
        slopes[i] = search->reduced_alpha * slopes[i] - students.gradient[i];
    double multiplier = slopes[SPN_MEAN_ANGLE] / normal[SPN_MEAN_ANGLE];
    residuals[0] = students.overlap - search->overlap;
    residuals[1] = slopes[SPN_LOG_SPREAD] - multiplier * normal[SPN_LOG_SPREAD];
    residuals[2] = slopes[SPN_UNIT_ANGLE] / normal[SPN_UNIT_ANGLE] - multiplier +
                   fmin(unknowns[DELTA_HAT], 0) * (1 + search->reduced_alpha);
}

static double free_energy(const Search *search, const SpnGridCell *cell)
{
    return search->reduced_alpha * cell->eps_g - cell->entropy;
}

static void measure(const Search *search, Trial *trial)
{
    SpnFullStudents students = students_at(search, trial->unknowns);
    trial->cell = (SpnGridCell){spn_full_error(search->medians, SPN_WITH_TEACHER, students.shape),
                                students.entropy};
}

/* Replaces `best` if the guess leads to better students. */
static bool improve(const Search *search, Trial guess, Trial *best)
{
    SpnEquations equations = {find_residuals, search,    UNKNOWNS,      TOLERANCE,
                              LONGEST_STEP,   MAX_STEPS, search->cancel};
    if (!spn_newton_solve(&equations, guess.unknowns))
        return false;
    measure(search, &guess);
    if (!(free_energy(search, &guess.cell) < free_energy(search, &best->cell)))
        return false;
    *best = guess;
    return true;
}

/* Continuation in A along one row. */
typedef struct {
    Trial best;
    double log_a;           /* at which `best` was found */
    double drift[UNKNOWNS]; /* the derivative of its unknowns by ln A */
} Continuation;

static bool step_to(Search *search, Continuation *row_state, double log_a)
{
    Trial guess = row_state->best, last = row_state->best;
    double step = log_a - row_state->log_a;
    search->reduced_alpha = exp(log_a);
    for (int i = 0; i < UNKNOWNS; i++)
        guess.unknowns[i] += step * row_state->drift[i];
    if (!improve(search, guess, &row_state->best))
        return false;
    for (int i = 0; i < UNKNOWNS; i++)
        row_state->drift[i] = (row_state->best.unknowns[i] - last.unknowns[i]) / step;
    row_state->log_a = log_a;
    return true;
}

static bool continue_to(Search *search, Continuation *row_state, double log_a, int halvings)
{
    double middle = (row_state->log_a + log_a) / 2;
    return step_to(search, row_state, log_a) ||
           (halvings > 0 && continue_to(search, row_state, middle, halvings - 1) &&
            continue_to(search, row_state, log_a, halvings - 1));
}

/* Reaches FIRST_A from the row above, or else by small steps: the mean of the units responds to A
 * K times as strongly as the deviations do. */
static Continuation start_row(Search *search, const double *reduced_alphas, const Trial *untrained,
                              const Trial *above)
{
    Continuation row_state = {*untrained, log(FIRST_A), {0}};
    search->reduced_alpha = FIRST_A;
    if (above) {
        Trial guess = above[1];
        guess.unknowns[DELTA_HAT] += untrained->unknowns[DELTA_HAT] - above[0].unknowns[DELTA_HAT];
        for (int i = 0; i < UNKNOWNS; i++)
            row_state.drift[i] = (above[2].unknowns[i] - above[1].unknowns[i]) /
                                 log(reduced_alphas[2] / reduced_alphas[1]);
        if (improve(search, guess, &row_state.best))
            return row_state;
    }
    int steps = (int)ceil(2 * log(search->units));
    row_state = (Continuation){*untrained, log(FIRST_A) - steps - 1, {0}};
    while (steps >= 0 && continue_to(search, &row_state, log(FIRST_A) - steps, MAX_HALVINGS))
        steps--;
    return row_state;
}

/* A binary row can end in a fold (see continuation.c). It then restarts from the solution of the
 * row above, and failing that its last solution stands for the rest. */
static void solve_row(Search *search, const SpnFreeEnergyGrid *grid, Trial *row, const Trial *above)
{
    Continuation row_state = start_row(search, grid->reduced_alphas, &row[0], above);
    row[1] = row_state.best;
    bool converged = true;
    for (int j = 2; j < grid->columns; j++) {
        converged = converged &&
                    continue_to(search, &row_state, log(grid->reduced_alphas[j]), MAX_HALVINGS);
        search->reduced_alpha = grid->reduced_alphas[j];
        if (!converged && above && improve(search, above[j], &row_state.best)) {
            row_state.log_a = log(search->reduced_alpha);
            converged = true;
        }
        row[j] = row_state.best;
    }
}

/* Binary students hardly change beyond A = 100. A large committee of them is slow to count
 * and has a plain landscape, so it gets a coarser grid. */
static void choose_grid(SpnFreeEnergyGrid *grid, SpnWeights weights, int units)
{
    bool binary = weights == SPN_BINARY, slow = binary && units > 31 && units <= SPN_MAX_COUNTED_K;
    grid->rows = binary ? 35 : SPN_GRID_ROWS;
    grid->columns = binary ? 17 : SPN_GRID_COLUMNS;
    if (slow) {
        grid->rows = units > 127 ? 11 : 17;
        grid->columns = 9;
    }
    for (int i = 0; i < grid->rows; i++)
        grid->overlaps[i] = pow(sin(M_PI_2 * (i + 1) / (grid->rows + 1)), 2);
    for (int j = 0; j < grid->columns; j++)
        grid->reduced_alphas[j] = j ? FIRST_A * pow(slow ? 2.2 : 1.6, j - 1) : 0;
}

void spn_free_energy_grid_solve(SpnFreeEnergyGrid *grid, const SpnMedianTable *medians,
                                SpnWeights weights, int units, const SpnCancel *cancel)
{
    Search search = {medians, spn_full_entropy_new(weights, units), units, cancel, 0, 0};
    Trial rows[SPN_GRID_ROWS][SPN_GRID_COLUMNS];
    choose_grid(grid, weights, units);
    for (int i = grid->rows - 1; i >= 0 && !spn_cancelled(cancel); i--) {
        /* At A = 0 the units are independent of each other. */
        search.overlap = grid->overlaps[i];
        double delta_hat =
            weights == SPN_BINARY ? atanh(search.overlap) : tan(asin(search.overlap));
        rows[i][0] = (Trial){.unknowns = {[DELTA_HAT] = asinh(delta_hat)}};
        measure(&search, &rows[i][0]);
        solve_row(&search, grid, rows[i], i + 1 < grid->rows ? rows[i + 1] : NULL);
        for (int j = 0; j < grid->columns; j++)
            grid->cells[i][j] = rows[i][j].cell;
    }
    spn_full_entropy_free(search.entropy);
}

static SpnTheoryPoint cell_point(const SpnFreeEnergyGrid *grid, int row, int column,
                                 const SpnAnnealedTerm *term)
{
    const SpnGridCell *cell = &grid->cells[row][column];
    return spn_annealed_point(term, NAN, grid->reduced_alphas[column], cell->eps_g,
                              grid->overlaps[row], cell->entropy);
}

/* The slope of ln Z against alpha is the energetic term, so two cells give a cubic. It is taken in
 * the root of alpha, which suits a logarithm too. */
SpnTheoryPoint spn_free_energy_grid_point(const SpnFreeEnergyGrid *grid, int row,
                                          const SpnAnnealedTerm *term, double alpha)
{
    SpnTheoryPoint a = cell_point(grid, row, 0, term);
    for (int column = 1; column < grid->columns; column++) {
        SpnTheoryPoint b = cell_point(grid, row, column, term);
        if (b.alpha > alpha) {
            double width = sqrt(b.alpha) - sqrt(a.alpha), s = (sqrt(alpha) - sqrt(a.alpha)) / width;
            double lead = spn_point_log_z(&a, a.alpha) - spn_point_log_z(&b, a.alpha);
            double slope = 2 * sqrt(a.alpha) * width * (a.energetic_term - b.energetic_term);
            b.entropic_term += (1 - s) * (1 - s) * ((1 + 2 * s) * lead + s * slope);
            return b;
        }
        a = b;
    }
    return a;
}
