#include "core/theory/phases.h"

#include <math.h>
#include <string.h>

enum { INTERVALS = 60, END_HALVINGS = 8 };

static const double LOWEST_TOP = 1.5;
static const double HEADROOM = 1.2;

typedef struct {
    SpnTheoryQuery query;
    SpnTheoryCache *cache;
    const SpnCancel *cancel;
    GError **error;
    const char *title;
} Scan;

SpnTheoryQuery spn_phases_query(const SpnTheoryQuery *query)
{
    SpnTheoryQuery top = {query->task, LOWEST_TOP, spn_theory_choose(query, NULL), SPN_EQUILIBRIUM};
    if (top.theory && top.theory->describes != SPN_EQUILIBRIUM)
        top.theory = NULL;
    if (spn_task_filters(&top.task))
        top.task.examples = SPN_RANDOM_EXAMPLES;
    top.task.machine.inputs = 0;
    while (top.temperature < HEADROOM * query->temperature && top.temperature < SPN_MAX_TEMPERATURE)
        top.temperature = fmin(2 * top.temperature, SPN_MAX_TEMPERATURE);
    if (!top.theory) {
        top.theory = &spn_best_theory;
        const SpnTheory *best = spn_theory_choose(&top, NULL);
        top.theory = best ? best : top.theory;
    }
    return top;
}

static bool solve_row(Scan *scan, double temperature, SpnPhaseRow *row)
{
    /* Not every theory can be asked at T = 0 itself, and that of the fully connected committee
     * would change there to a slower method. */
    scan->query.temperature = temperature;
    if (!spn_theory_choose(&scan->query, NULL) ||
        (temperature == 0 && scan->query.task.machine.architecture == SPN_FULL))
        scan->query.temperature = fmax(DBL_MIN, spn_theory_coldest(&scan->query.task));
    g_autoptr(SpnSolution) solution =
        spn_theory_outline(&scan->query, scan->cache, scan->cancel, scan->error);
    if (!solution)
        return false;
    const SpnSolutionInfo *info = spn_solution_info(solution);
    scan->title = info->title;
    row->temperature = temperature;
    row->hidden_units = scan->query.task.machine.hidden_units;
    row->valid = info->valid;
    memcpy(row->transitions, info->transitions, sizeof row->transitions);
    memcpy(row->transition_valid, info->transition_valid, sizeof row->transition_valid);
    return true;
}

static bool has_transition(const SpnPhaseRow *row)
{
    for (int i = 0; i < SPN_TRANSITION_COUNT; i++)
        if (!isnan(row->transitions[i]))
            return true;
    return false;
}

/* If the line of zero entropy meets the spinodal between two rows, appends a row there. */
static bool append_line_end(Scan *scan, GArray *rows, const SpnPhaseRow *above)
{
    SpnPhaseRow below = g_array_index(rows, SpnPhaseRow, rows->len - 1);
    if (isnan(below.transitions[SPN_ALPHA_ZERO_ENTROPY]) ||
        !isnan(above->transitions[SPN_ALPHA_ZERO_ENTROPY]))
        return true;
    SpnPhaseRow end = below;
    double ceiling = above->temperature;
    for (int i = 0; i < END_HALVINGS; i++) {
        SpnPhaseRow middle;
        if (!solve_row(scan, (end.temperature + ceiling) / 2, &middle))
            return false;
        if (isnan(middle.transitions[SPN_ALPHA_ZERO_ENTROPY]))
            ceiling = middle.temperature;
        else
            end = middle;
    }
    if (end.temperature == below.temperature)
        g_array_set_size(rows, rows->len - 1);
    end.transitions[SPN_ALPHA_ZERO_ENTROPY] = end.transitions[SPN_ALPHA_S];
    end.transition_valid[SPN_ALPHA_S] = end.transition_valid[SPN_ALPHA_ZERO_ENTROPY];
    g_array_append_val(rows, end);
    return true;
}

static bool solve_rows(Scan *scan, double top, GArray *rows)
{
    for (int i = 0; i <= INTERVALS; i++) {
        /* The lines bend below T = 1 and are straight above, so the rows thin out upwards. */
        double temperature = i == INTERVALS ? top : 0.3 * sinh(asinh(top / 0.3) * i / INTERVALS);
        SpnPhaseRow row;
        if (!solve_row(scan, temperature, &row) || (i > 0 && !append_line_end(scan, rows, &row)))
            return false;
        if (i == 0 && !has_transition(&row))
            break;
        g_array_append_val(rows, row);
    }
    return true;
}

static SpnPhases *finish(const Scan *scan, const SpnTheoryQuery *query, GArray *rows)
{
    SpnPhases phases = {*query, scan->title, .row_count = (int)rows->len};
    phases.rows = g_array_steal(rows, NULL);
    return g_memdup2(&phases, sizeof phases);
}

SpnPhases *spn_phases_solve(const SpnTheoryQuery *query, SpnTheoryCache *cache,
                            const SpnCancel *cancel, GError **error)
{
    g_autoptr(SpnTheoryCache) own_cache = cache ? NULL : spn_theory_cache_new();
    const SpnTheoryQuery top = spn_phases_query(query);
    Scan scan = {top, cache ? cache : own_cache, cancel, error, NULL};
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(SpnPhaseRow));
    /* The diagram of the best theory may exist where the curve at this T has none. */
    const bool must_apply = query->theory != &spn_best_theory || isnan(query->temperature);
    if ((must_apply && !spn_theory_choose(query, error)) ||
        !solve_rows(&scan, top.temperature, rows))
        return NULL;

    return finish(&scan, &top, rows);
}

SpnPhases *spn_phases_solve_units(const SpnTheoryQuery *query, SpnTheoryCache *cache,
                                  const SpnCancel *cancel, GError **error)
{
    static const int committees[] = {1, 3, 5, 7, 9, 15, 25, 51, 101, 255, 1001, SPN_K_INFINITE};
    static const int parities[] = {1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20};
    G_STATIC_ASSERT(sizeof committees == sizeof parities);
    Scan scan = {*query, cache, cancel, error, NULL};
    SpnMachine *machine = &scan.query.task.machine;
    machine->hidden_units = 3; /* one theory for all K */
    scan.query = spn_phases_query(&scan.query);
    scan.query.temperature = query->temperature;
    const SpnTheoryQuery asked = scan.query;

    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(SpnPhaseRow));
    for (size_t i = machine->architecture == SPN_FULL; i < G_N_ELEMENTS(committees); i++) {
        machine->hidden_units = (machine->architecture == SPN_PARITY ? parities : committees)[i];
        SpnPhaseRow row;
        if (!solve_row(&scan, query->temperature, &row))
            return NULL;
        if (has_transition(&row))
            g_array_append_val(rows, row);
    }
    return finish(&scan, &asked, rows);
}

void spn_phases_free(SpnPhases *phases)
{
    if (phases)
        g_free(phases->rows);
    g_free(phases);
}
