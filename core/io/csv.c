#include "core/io/csv.h"

#include "core/analysis/equilibrium.h"
#include "core/analysis/statistics.h"
#include "core/base/number.h"
#include "core/experiment/schedule.h"
#include "core/experiment/session/corrections.h"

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

static void put_parameter(GString *csv, const SpnCurve *curve, const char *name)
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
    const SpnCurve *curve;
    const char *identity, *settings;
} Writer;

#define THEORY_IDENTITY "curve,architecture,weights,T,label,"
#define SIMULATION_IDENTITY "curve,architecture,weights,K,N,T,label,"
#define SETTINGS "seed,sweeps,start,protocol,algorithm,cool_from,program,outdated,examples,"

static char *make_identity(const SpnCurve *curve, guint index, bool simulation)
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

static char *make_settings(const SpnCurve *curve)
{
    static const char *const names[] = {"seed",     "sweeps",    "start",
                                        "protocol", "algorithm", "cool-from"};
    GString *cells = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        put_parameter(cells, curve, names[i]);
    put_label(cells, curve->program);
    put_number(cells, spn_curve_outdated(curve) != NULL);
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
    put_number(writer->csv, (double)spn_machine_example_count(
                                &experiment->machine, spn_schedule_step(experiment, step).alpha));
}

static void put_step(const Writer *writer, int step)
{
    SpnStep place = spn_schedule_step(&writer->curve->experiment, step);
    put_word(writer->csv, spn_direction_name(place.direction));
    put_number(writer->csv, place.alpha);
}

static void put_means(GString *csv, const SpnResults *results, int step, SpnCensus census)
{
    SpnSummary of[SPN_PASSES + 1];
    for (SpnQuantity quantity = 0; quantity <= SPN_PASSES; quantity++)
        of[quantity] = spn_results_summarise(results, step, quantity, SPN_ALL_RUNS);

    const double cells[] = {
        of[SPN_EPS_G].mean,
        of[SPN_EPS_G].error,
        of[SPN_EPS_T].mean,
        of[SPN_OVERLAP].mean,
        census.finished,
        of[SPN_EPS_T].error,
        of[SPN_OVERLAP].error,
        of[SPN_SIGNED_OVERLAP].mean,
        of[SPN_SIGNED_OVERLAP].variance,
        of[SPN_ACCEPTANCE].mean,
        of[SPN_PASSES].mean,
        spn_results_median(results, step, SPN_PASSES),
        of[SPN_PASSES].count > 0 ? (double)census.unsolved : NAN,
        census.frozen,
        spn_results_summarise(results, step, SPN_EPS_G, SPN_UNFROZEN_RUNS).mean,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++)
        put_number(csv, cells[i]);
}

static void put_later_means(GString *csv, const SpnCurve *curve, int step, SpnCensus census)
{
    const SpnResults *results = curve->results;
    const SpnSettling settling = spn_judge_step(curve, step, NULL);
    const SpnSummary locked = spn_results_summarise(results, step, SPN_LOCKED_UNITS, SPN_ALL_RUNS);
    const SpnSummary unlocked = spn_results_summarise(results, step, SPN_EPS_G, SPN_UNLOCKED_RUNS);
    const SpnSummary solved = spn_results_summarise(results, step, SPN_OVERLAP, SPN_SOLVED_RUNS);
    const bool locks = locked.count > 0, solves = curve->experiment.algorithm == SPN_LEAST_ACTION;
    const double cells[] = {
        settling.judged > 0 ? (double)settling.unsettled : NAN,
        census.placed,
        spn_results_summarise(results, step, SPN_DRIFT, SPN_ALL_RUNS).mean,
        locked.mean,
        locks ? (double)unlocked.count : NAN,
        locks ? unlocked.mean : NAN,
        locks ? unlocked.error : NAN,
        solves ? solved.mean : NAN,
        solves ? solved.error : NAN,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++)
        put_number(csv, cells[i]);
}

static void write_means(const Writer *writer)
{
    for (int step = 0; step < spn_schedule_length(&writer->curve->experiment); step++) {
        SpnCensus census = spn_results_census(writer->curve->results, step);
        if (census.finished == 0)
            break;
        put_step(writer, step);
        put_means(writer->csv, writer->curve->results, step, census);
        put_settings(writer, step);
        put_later_means(writer->csv, writer->curve, step, census);
        end_row(writer->csv);
    }
}

#define MEASUREMENT_COLUMNS "eps_g,eps_t,R,signed_R,acceptance,passes,unsolved,frozen,"

static void put_measurement(GString *csv, const SpnMeasurement *measurement)
{
    for (SpnQuantity quantity = 0; quantity <= SPN_PASSES; quantity++)
        put_number(csv, spn_measurement_get(measurement, quantity));
    put_number(csv,
               isnan(measurement->passes) ? NAN : (double)spn_measurement_unsolved(measurement));
    put_number(csv, measurement->frozen);
}

#define LATER_MEASUREMENT_COLUMNS "placed,drift,locked_units"

static void put_later_measurement(GString *csv, const SpnMeasurement *measurement)
{
    put_number(csv, measurement->placed);
    put_number(csv, measurement->drift);
    put_number(csv, measurement->locked_units);
}

static void write_runs(const Writer *writer)
{
    const SpnCurve *curve = writer->curve;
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
        double alpha = spn_schedule_alpha(experiment, point);
        SpnState states[SPN_MAX_STATES];
        int count = spn_solution_solve_states(solution, alpha, states);
        for (const SpnState *state = states; state < states + count; state++) {
            put_word(csv, spn_branch_name(state->branch));
            put_word(csv, spn_stability_name(state->stability));
            put_number(csv, alpha);
            put_number(csv, state->eps_g);
            put_number(csv, state->overlap);
            put_word(csv, spn_approximation_name(info->approximation));
            put_units(csv, &info->machine);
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
    for (guint i = 0; i < writer->curve->comparisons->len; i++)
        write_states(writer, writer->curve->comparisons->pdata[i]);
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
        put_word(writer->csv, spn_approximation_name(info->approximation));
        put_units(writer->csv, &info->machine);
        g_string_append(writer->csv, writer->identity);
        put_number(writer->csv, info->valid);
        end_row(writer->csv);
    }
}

static char *trail_to_csv(const GArray *trail)
{
    GString *csv =
        g_string_new("sweeps,alpha,T," MEASUREMENT_COLUMNS LATER_MEASUREMENT_COLUMNS "\n");
    for (guint i = 0; i < trail->len; i++) {
        const SpnTrailPoint *point = &g_array_index(trail, SpnTrailPoint, i);
        put_number(csv, point->sweeps);
        put_number(csv, point->alpha);
        put_number(csv, point->temperature);
        put_measurement(csv, &point->measurement);
        put_later_measurement(csv, &point->measurement);
        end_row(csv);
    }
    return g_string_free(csv, FALSE);
}

static const struct {
    const char *header;
    void (*write)(const Writer *writer);
    bool simulation;
} tables[] = {
    [SPN_TABLE_MEANS] =
        {"direction,alpha,eps_g,eps_g_err,eps_t,R,runs,eps_t_err,R_err,signed_R,"
         "signed_R_var,acceptance,passes,passes_median,unsolved,frozen,"
         "eps_g_unfrozen," SIMULATION_IDENTITY SETTINGS
         "unsettled,placed,drift,locked_units,unlocked,eps_g_unlocked,eps_g_unlocked_err,"
         "R_solved,R_solved_err\n",
         write_means, true},
    [SPN_TABLE_RUNS] = {"run,direction,alpha," MEASUREMENT_COLUMNS SIMULATION_IDENTITY SETTINGS
                        "unsettled," LATER_MEASUREMENT_COLUMNS "\n",
                        write_runs, true},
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

char *spn_session_to_csv(const SpnSession *session, SpnTable table)
{
    if (table == SPN_TABLE_TRAIL)
        return trail_to_csv(session->trail);

    GString *csv = g_string_new(tables[table].header);
    for (guint i = 0; i < session->curves->len; i++) {
        const SpnCurve *curve = session->curves->pdata[i];
        g_autofree char *identity = make_identity(curve, i, tables[table].simulation);
        g_autofree char *settings = make_settings(curve);
        if (!curve->hidden)
            tables[table].write(&(Writer){csv, curve, identity, settings});
    }
    return g_string_free(csv, FALSE);
}
