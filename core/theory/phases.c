#include "core/theory/phases.h"

#include "core/theory/solver/solver.h"

#include <math.h>

enum { INTERVALS = 60, END_HALVINGS = 8 };

static const double LOWEST_TOP = 1.5;
static const double HEADROOM = 1.2;

typedef struct {
    SpnPhases phases; /* first, so that each pointer is the other */
    atomic_int references;
    double top;
} Diagram;

typedef struct {
    const SpnTheory *theory;
    SpnTheoryQuery query;
    SpnTheoryCache *cache;
    const SpnCancel *cancel;
    GError **error;
    const char *title;
} Survey;

double spn_phases_top_temperature(double temperature)
{
    double top = LOWEST_TOP;
    while (top < HEADROOM * temperature && top < SPN_MAX_TEMPERATURE)
        top *= 2;
    return fmin(top, SPN_MAX_TEMPERATURE);
}

/* The replica theory of the fully connected committee exists at T = 0 only, which is no diagram. */
static const SpnTheory *theory_for(const SpnTheoryQuery *query, GError **error)
{
    const SpnTheory *theory = spn_theory_choose(query, error);
    SpnTheoryQuery warm = {query->machine, 1, theory ? theory->approximation : SPN_AUTO};
    return !theory || spn_theory_applies(&warm, NULL) ? theory : &spn_annealed_theory;
}

static bool solve_row(Survey *survey, double temperature, SpnPhaseRow *row)
{
    survey->query.temperature = temperature;
    g_autoptr(SpnSolution) solution = spn_theory_run(survey->theory, &survey->query, true,
                                                     survey->cache, survey->cancel, survey->error);
    if (!solution)
        return false;
    survey->title = solution->info.title;
    row->temperature = temperature;
    row->valid = solution->info.valid;
    memcpy(row->transitions, solution->info.transitions, sizeof row->transitions);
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
static bool append_line_end(Survey *survey, GArray *rows, const SpnPhaseRow *above)
{
    SpnPhaseRow below = g_array_index(rows, SpnPhaseRow, rows->len - 1);
    if (isnan(below.transitions[SPN_ALPHA_ZERO_ENTROPY]) ||
        !isnan(above->transitions[SPN_ALPHA_ZERO_ENTROPY]))
        return true;
    SpnPhaseRow end = below;
    double ceiling = above->temperature;
    for (int i = 0; i < END_HALVINGS; i++) {
        SpnPhaseRow middle;
        if (!solve_row(survey, (end.temperature + ceiling) / 2, &middle))
            return false;
        if (isnan(middle.transitions[SPN_ALPHA_ZERO_ENTROPY]))
            ceiling = middle.temperature;
        else
            end = middle;
    }
    if (end.temperature == below.temperature)
        g_array_set_size(rows, rows->len - 1);
    end.transitions[SPN_ALPHA_ZERO_ENTROPY] = end.transitions[SPN_ALPHA_S];
    g_array_append_val(rows, end);
    return true;
}

static bool solve_rows(Survey *survey, double top, GArray *rows)
{
    for (int i = 0; i <= INTERVALS; i++) {
        /* The lines bend below T = 1 and are straight above, so the rows thin out upwards. */
        double temperature = i == INTERVALS ? top : 0.3 * sinh(asinh(top / 0.3) * i / INTERVALS);
        SpnPhaseRow row;
        if (!solve_row(survey, temperature, &row) ||
            (i > 0 && !append_line_end(survey, rows, &row)))
            return false;
        if (i == 0 && !has_transition(&row))
            break;
        g_array_append_val(rows, row);
    }
    return true;
}

SpnPhases *spn_phases_solve(const SpnTheoryQuery *query, SpnTheoryCache *cache,
                            const SpnCancel *cancel, GError **error)
{
    g_autoptr(SpnTheoryCache) own_cache = cache ? NULL : spn_theory_cache_new();
    Survey survey = {
        theory_for(query, error), *query, cache ? cache : own_cache, cancel, error, NULL};
    double top = spn_phases_top_temperature(query->temperature);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(SpnPhaseRow));
    if (!survey.theory || !solve_rows(&survey, top, rows))
        return NULL;

    Diagram *diagram = g_new(Diagram, 1);
    gsize count;
    SpnPhaseRow *data = g_array_steal(rows, &count);
    diagram->phases =
        (SpnPhases){query->machine, survey.theory->approximation, survey.title, data, (int)count};
    atomic_init(&diagram->references, 1);
    diagram->top = top;
    return &diagram->phases;
}

bool spn_phases_answer(const SpnPhases *phases, const SpnTheoryQuery *query)
{
    const SpnTheory *theory = theory_for(query, NULL);
    SpnMachine machine = query->machine;
    machine.inputs = phases->machine.inputs;
    return theory && theory->approximation == phases->approximation &&
           spn_machine_equal(&machine, &phases->machine) &&
           spn_phases_top_temperature(query->temperature) == ((const Diagram *)phases)->top;
}

SpnPhases *spn_phases_ref(SpnPhases *phases)
{
    atomic_fetch_add(&((Diagram *)phases)->references, 1);
    return phases;
}

void spn_phases_unref(SpnPhases *phases)
{
    if (!phases || atomic_fetch_sub(&((Diagram *)phases)->references, 1) > 1)
        return;
    g_free(phases->rows);
    g_free(phases);
}
