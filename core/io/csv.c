#include "core/io/csv.h"

#include "core/analysis/equilibrium.h"
#include "core/analysis/statistics.h"
#include "core/base/number.h"
#include "core/experiment/schedule.h"

#include <math.h>
#include <string.h>

/* Each cell is followed by a comma; the end of the row replaces the last. */
static void put_word(GString *csv, const char *word)
{
    g_string_append(csv, word);
    g_string_append_c(csv, ',');
}

static void put_number(GString *csv, double value)
{
    put_word(csv, isfinite(value) ? spn_number_text(value).chars : "");
}

static void put_units(GString *csv, const SpnMachine *machine)
{
    int units = machine->hidden_units;
    put_word(csv, units == SPN_K_INFINITE ? "inf" : spn_number_text(units).chars);
}

static void put_parameter(GString *csv, const SpnSolvedCurve *curve, const char *name)
{
    const SpnParameter *parameter = spn_parameter_find(spn_experiment_parameters, name);
    g_autofree char *value = spn_parameter_format(parameter, &curve->experiment);
    put_word(csv, value);
}

/* A spreadsheet runs a cell that starts like a formula, even in quotes; an apostrophe stops it.
 * Where its separator is a semicolon or a tab, one of those starts a cell too. */
static void put_label(GString *csv, const char *label)
{
    if (*label == '\0') {
        put_word(csv, "");
        return;
    }
    g_string_append_c(csv, '"');
    bool at_start = true;
    for (const char *c = label; *c; c++) {
        if (at_start && strchr("=+-@", c[strspn(c, " \"")]) && c[strspn(c, " \"")] != '\0')
            g_string_append_c(csv, '\'');
        if (*c == '"')
            g_string_append_c(csv, '"');
        g_string_append_c(csv, g_ascii_iscntrl(*c) ? ' ' : *c);
        at_start = *c == ';' || g_ascii_iscntrl(*c);
    }
    put_word(csv, "\"");
}

/* The cells that tell the curves apart are the same in every row, so they are made once. Later
 * columns follow them, since the released ones keep their places. */
typedef struct {
    GString *csv;
    const SpnSolvedCurve *curve;
    const char *identity, *settings;
} Writer;

#define THEORY_IDENTITY "curve,architecture,weights,T,label,"
#define SIMULATION_IDENTITY "curve,architecture,weights,K,N,T,label,"
#define SETTINGS "seed,sweeps,start,protocol,algorithm,cool_from,program,outdated,examples"

static char *make_identity(const SpnSolvedCurve *curve, guint index, bool simulation)
{
    GString *cells = g_string_new("");
    put_number(cells, index + 1);
    put_parameter(cells, curve, "architecture");
    put_parameter(cells, curve, "weights");
    if (simulation) {
        put_parameter(cells, curve, "hidden-units");
        put_parameter(cells, curve, "inputs");
    }
    put_number(cells, spn_experiment_theory_query(&curve->experiment).temperature);
    put_label(cells, curve->label);
    return g_string_free(cells, FALSE);
}

static char *make_settings(const SpnSolvedCurve *curve, const char *program)
{
    static const char *const names[] = {"seed",     "sweeps",    "start",
                                        "protocol", "algorithm", "cool-from"};
    GString *cells = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        put_parameter(cells, curve, names[i]);
    put_label(cells, program);
    put_number(cells, curve->outdated != NULL);
    return g_string_free(cells, FALSE);
}

static void end_row(GString *csv)
{
    csv->str[csv->len - 1] = '\n';
}

static void put_settings(const Writer *writer, int step)
{
    const SpnExperiment *experiment = &writer->curve->experiment;
    g_string_append(writer->csv, writer->identity);
    g_string_append(writer->csv, writer->settings);
    put_number(writer->csv,
               (double)spn_machine_example_count(&experiment->machine,
                                                 spn_schedule_step(experiment, step).at.alpha));
}

static void put_step(const Writer *writer, int step)
{
    SpnStep place = spn_schedule_step(&writer->curve->experiment, step);
    put_word(writer->csv, spn_direction_name(place.direction));
    put_number(writer->csv, place.at.alpha);
}

/* A column of the means. One with `needs` is empty unless some run has that quantity. */
typedef struct {
    const char *name;
    enum {
        MEAN,
        ERROR,
        VARIANCE,
        MEDIAN,
        COUNT,
        SUM,
        FINISHED,
        UNSOLVED,
        UNSETTLED,
        IDENTITY
    } statistic;
    SpnQuantity quantity;
    SpnRunFilter filter;
    SpnQuantity needs;
} Column;

/* Any quantity that is not listed follows these, as its mean. */
static const Column means[] = {
    {"eps_g", .statistic = MEAN, SPN_EPS_G},
    {"eps_g_err", .statistic = ERROR, SPN_EPS_G},
    {"eps_t", .statistic = MEAN, SPN_EPS_T},
    {"R", .statistic = MEAN, SPN_OVERLAP},
    {"runs", .statistic = FINISHED},
    {"eps_t_err", .statistic = ERROR, SPN_EPS_T},
    {"R_err", .statistic = ERROR, SPN_OVERLAP},
    {"signed_R", .statistic = MEAN, SPN_SIGNED_OVERLAP},
    {"signed_R_var", .statistic = VARIANCE, SPN_SIGNED_OVERLAP},
    {"acceptance", .statistic = MEAN, SPN_ACCEPTANCE},
    {"passes", .statistic = MEAN, SPN_PASSES},
    {"passes_median", .statistic = MEDIAN, SPN_PASSES},
    {"unsolved", UNSOLVED, .needs = SPN_PASSES},
    {"frozen", .statistic = SUM, SPN_FROZEN},
    {"eps_g_unfrozen", MEAN, .filter = SPN_UNFROZEN_RUNS},
    {SIMULATION_IDENTITY SETTINGS, .statistic = IDENTITY},
    {"unsettled", .statistic = UNSETTLED},
    {"placed", .statistic = SUM, SPN_PLACED},
    {"drift", .statistic = MEAN, SPN_DRIFT},
    {"locked_units", .statistic = MEAN, SPN_LOCKED_UNITS},
    {"unlocked", COUNT, SPN_EPS_G, SPN_UNLOCKED_RUNS, SPN_LOCKED_UNITS},
    {"eps_g_unlocked", MEAN, SPN_EPS_G, SPN_UNLOCKED_RUNS, SPN_LOCKED_UNITS},
    {"eps_g_unlocked_err", ERROR, SPN_EPS_G, SPN_UNLOCKED_RUNS, SPN_LOCKED_UNITS},
    {"R_solved", MEAN, SPN_OVERLAP, SPN_SOLVED_RUNS, SPN_PASSES},
    {"R_solved_err", ERROR, SPN_OVERLAP, SPN_SOLVED_RUNS, SPN_PASSES},
};

static GArray *list_means(void)
{
    GArray *columns =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Column)), means, G_N_ELEMENTS(means));
    for (SpnQuantity quantity = 0; quantity < SPN_QUANTITY_COUNT; quantity++) {
        bool listed = false;
        for (size_t i = 0; i < G_N_ELEMENTS(means); i++)
            listed |= means[i].quantity == quantity;
        if (!listed)
            g_array_append_vals(columns,
                                &(Column){spn_quantities[quantity].key, .quantity = quantity}, 1);
    }
    return columns;
}

static double statistic_of(const Column *column, const SpnSolvedCurve *curve, int step)
{
    const SpnResults *results = curve->results;
    if (column->needs &&
        spn_results_summarise(results, step, column->needs, SPN_ALL_RUNS).count == 0)
        return NAN;
    if (column->statistic == MEDIAN)
        return spn_results_median(results, step, column->quantity);
    if (column->statistic == UNSETTLED) {
        const SpnSettling settling = spn_judge_step(curve, step, NULL);
        return settling.judged > 0 ? (double)settling.unsettled : NAN;
    }
    const SpnSummary of = spn_results_summarise(results, step, column->quantity, column->filter);
    const SpnCensus census = spn_results_census(results, step);
    const double values[] = {[MEAN] = of.mean,
                             [ERROR] = of.error,
                             [VARIANCE] = of.variance,
                             [COUNT] = of.count,
                             [SUM] = round(of.mean * of.count),
                             [FINISHED] = census.finished,
                             [UNSOLVED] = census.unsolved};
    return values[column->statistic];
}

static void write_means(const Writer *writer)
{
    g_autoptr(GArray) columns = list_means();
    for (int step = 0; spn_results_census(writer->curve->results, step).finished > 0; step++) {
        put_step(writer, step);
        for (guint i = 0; i < columns->len; i++) {
            const Column *column = &g_array_index(columns, Column, i);
            if (column->statistic == IDENTITY)
                put_settings(writer, step);
            else
                put_number(writer->csv, statistic_of(column, writer->curve, step));
        }
        end_row(writer->csv);
    }
}

#define MEASUREMENT_COLUMNS "eps_g,eps_t,R,signed_R,acceptance,passes,unsolved,frozen,"

static void put_measurement(GString *csv, const SpnMeasurement *measurement)
{
    for (SpnQuantity quantity = 0; quantity <= SPN_PASSES; quantity++)
        put_number(csv, measurement->values[quantity]);
    put_number(csv,
               isnan(measurement->passes) ? NAN : (double)spn_measurement_unsolved(measurement));
    put_number(csv, measurement->frozen);
}

static void put_later_measurement(GString *csv, const SpnMeasurement *measurement)
{
    for (SpnQuantity quantity = SPN_FROZEN + 1; quantity < SPN_QUANTITY_COUNT; quantity++)
        put_number(csv, measurement->values[quantity]);
}

static void write_runs(const Writer *writer)
{
    const SpnSolvedCurve *curve = writer->curve;
    const int runs = spn_results_runs(curve->results),
              steps = spn_schedule_length(&curve->experiment);
    g_autofree SpnVerdict *verdicts = g_new(SpnVerdict, (size_t)runs * steps);
    int judged = 0;
    for (int step = 0; step < steps && runs > 0; step++)
        judged += spn_judge_step(curve, step, verdicts + (size_t)step * runs).judged;
    for (int run = 0; run < runs; run++) {
        for (int step = 0; step < spn_results_count(curve->results, run); step++) {
            const SpnMeasurement *measurement = spn_results_get(curve->results, run, step);
            put_number(writer->csv, run);
            put_step(writer, step);
            put_measurement(writer->csv, measurement);
            put_settings(writer, step);
            put_number(writer->csv,
                       judged ? (double)(verdicts[step * runs + run] != SPN_SETTLED) : NAN);
            put_later_measurement(writer->csv, measurement);
            end_row(writer->csv);
        }
    }
}

static void write_states(const Writer *writer, const SpnSolution *solution)
{
    const SpnExperiment *experiment = &writer->curve->experiment;
    const SpnSolutionInfo *info = spn_solution_info(solution);
    GString *csv = writer->csv;

    for (int point = 0; point < experiment->alpha.points; point++) {
        double alpha = spn_schedule_point(experiment, point);
        SpnState states[SPN_MAX_STATES];
        int count = spn_solution_solve_states(solution, alpha, states);
        for (const SpnState *state = states; state < states + count; state++) {
            put_word(csv, spn_branch_name(state->branch));
            put_word(csv, spn_stability_name(state->stability));
            put_number(csv, alpha);
            put_number(csv, state->eps_g);
            put_number(csv, state->overlap);
            put_word(csv, info->query.theory->choice.name);
            put_units(csv, &info->query.task.machine);
            put_number(csv, state->valid);
            put_number(csv, state->eps_t);
            put_number(csv, state->free_energy);
            g_string_append(csv, writer->identity);
            put_number(csv, state->valid && (!info->rough_training_error ||
                                             state->branch == SPN_BRANCH_PERFECT));
            end_row(csv);
        }
    }
}

static void write_theory(const Writer *writer)
{
    if (writer->curve->solution)
        write_states(writer, writer->curve->solution);
    for (SpnSolution *const *other = writer->curve->comparisons; *other; other++)
        write_states(writer, *other);
}

static void write_transitions(const Writer *writer)
{
    if (!writer->curve->solution)
        return;
    const SpnSolutionInfo *info = spn_solution_info(writer->curve->solution);
    for (SpnTransition transition = 0; transition < SPN_TRANSITION_COUNT; transition++) {
        if (isnan(info->transitions[transition]))
            continue;
        put_word(writer->csv, spn_transition_name(transition));
        put_number(writer->csv, info->transitions[transition]);
        put_word(writer->csv, info->query.theory->choice.name);
        put_units(writer->csv, &info->query.task.machine);
        g_string_append(writer->csv, writer->identity);
        put_number(writer->csv, info->valid);
        end_row(writer->csv);
    }
}

static void write_trail(GString *csv, const GArray *trail)
{
    for (guint i = 0; i < trail->len; i++) {
        const SpnTrailPoint *point = &g_array_index(trail, SpnTrailPoint, i);
        put_number(csv, point->sweeps);
        put_number(csv, point->alpha);
        put_number(csv, point->temperature);
        put_measurement(csv, &point->measurement);
        put_later_measurement(csv, &point->measurement);
        end_row(csv);
    }
}

static const struct {
    const char *header;
    void (*write)(const Writer *writer);
    bool simulation;
} tables[] = {
    [SPN_TABLE_MEANS] = {"direction,alpha,", write_means, true},
    [SPN_TABLE_RUNS] = {"run,direction,alpha," MEASUREMENT_COLUMNS SIMULATION_IDENTITY SETTINGS
                        ",unsettled,",
                        write_runs, true},
    [SPN_TABLE_TRAIL] = {"sweeps,alpha,T," MEASUREMENT_COLUMNS, NULL, true},
    [SPN_TABLE_THEORY] = {"branch,state,alpha,eps_g,R,approximation,K,valid,eps_t,"
                          "free_energy," THEORY_IDENTITY "eps_t_valid\n",
                          write_theory, false},
    [SPN_TABLE_TRANSITIONS] = {"name,alpha,approximation,K," THEORY_IDENTITY "valid\n",
                               write_transitions, false},
};

SpnTable spn_session_main_table(const SpnSession *session)
{
    if (session->trail->len > 0)
        return SPN_TABLE_TRAIL;
    for (guint i = 0; i < session->curves->len; i++) {
        const SpnCurve *curve = session->curves->pdata[i];
        if (!curve->hidden && curve->experiment.runs > 0)
            return SPN_TABLE_MEANS;
    }
    return SPN_TABLE_THEORY;
}

static GString *make_header(SpnTable table)
{
    GString *csv = g_string_new(tables[table].header);
    g_autoptr(GArray) columns = list_means();
    for (guint i = 0; i < columns->len && table == SPN_TABLE_MEANS; i++)
        put_word(csv, g_array_index(columns, Column, i).name);
    for (SpnQuantity later = SPN_FROZEN + 1; later < SPN_QUANTITY_COUNT; later++)
        if (table == SPN_TABLE_RUNS || table == SPN_TABLE_TRAIL)
            put_word(csv, spn_quantities[later].key);
    end_row(csv);
    return csv;
}

char *spn_session_to_csv(const SpnSession *session, SpnShelf *shelf, SpnTable table)
{
    GString *csv = make_header(table);
    if (table == SPN_TABLE_TRAIL)
        write_trail(csv, session->trail);
    for (guint i = 0; i < session->curves->len && tables[table].write; i++) {
        const SpnCurve *saved = session->curves->pdata[i];
        const SpnSolvedCurve curve = spn_shelf_consult(shelf, saved, NULL);
        g_autofree char *identity = make_identity(&curve, i, tables[table].simulation);
        g_autofree char *settings = make_settings(&curve, saved->program);
        if (!saved->hidden)
            tables[table].write(&(Writer){csv, &curve, identity, settings});
    }
    return g_string_free(csv, FALSE);
}
