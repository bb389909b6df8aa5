/* The tables of means, of single runs and of a trail. */
#include "core/analysis/lifetime.h"
#include "core/analysis/statistics.h"
#include "core/analysis/verdict.h"
#include "core/io/csv/cells.h"

#include <math.h>

static void put_step(const SpnCsvWriter *writer, int step)
{
    SpnStep place = spn_schedule_step(&writer->curve->experiment, step);
    spn_csv_word(writer->csv, spn_direction_name(place.direction));
    spn_csv_number(writer->csv, place.at.alpha);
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
        VERDICT,
        LIFETIME,
        LIFETIME_ERROR,
        IDENTITY,
        REPLICAS
    } statistic;
    SpnQuantity quantity;
    SpnRunFilter filter;
    SpnQuantity needs;
    SpnVerdict verdict;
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
    {SPN_SIMULATION_IDENTITY SPN_SETTINGS_COLUMNS, .statistic = IDENTITY},
    {"unsettled", VERDICT, .verdict = SPN_UNSETTLED},
    {"placed", .statistic = SUM, SPN_PLACED},
    {"drift", .statistic = MEAN, SPN_DRIFT},
    {"locked_units", .statistic = MEAN, SPN_LOCKED_UNITS},
    {"unlocked", COUNT, SPN_EPS_G, SPN_UNLOCKED_RUNS, .needs = SPN_LOCKED_UNITS},
    {"eps_g_unlocked", MEAN, SPN_EPS_G, SPN_UNLOCKED_RUNS, .needs = SPN_LOCKED_UNITS},
    {"eps_g_unlocked_err", ERROR, SPN_EPS_G, SPN_UNLOCKED_RUNS, .needs = SPN_LOCKED_UNITS},
    {"R_solved", MEAN, SPN_OVERLAP, SPN_SOLVED_RUNS, .needs = SPN_PASSES},
    {"R_solved_err", ERROR, SPN_OVERLAP, SPN_SOLVED_RUNS, .needs = SPN_PASSES},
    {"lifetime", .statistic = LIFETIME, SPN_LIFETIME},
    {"lifetime_err", .statistic = LIFETIME_ERROR, SPN_LIFETIME},
    {"escaped", SUM, SPN_ESCAPED, .needs = SPN_ESCAPED},
    {"passages", .statistic = MEAN, SPN_PASSAGES},
    {"eps_bayes", .statistic = MEAN, SPN_EPS_BAYES},
    {"iterations", .statistic = MEAN, SPN_ITERATIONS},
    {"trapped", VERDICT, .verdict = SPN_TRAPPED},
    {"glass", VERDICT, .verdict = SPN_GLASS},
    {"langevin_steps", .statistic = MEAN, SPN_LANGEVIN_STEPS},
    {"q", .statistic = MEAN, SPN_Q},
    {"q_err", .statistic = ERROR, SPN_Q},
    {"q_self", .statistic = MEAN, SPN_Q_SELF},
    {"q_self_err", .statistic = ERROR, SPN_Q_SELF},
    {"eps_g_spread", .statistic = MEAN, SPN_EPS_G_SPREAD},
    {"replicas", .statistic = REPLICAS},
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
    if (column->statistic == REPLICAS)
        return curve->experiment.replicas;
    if (column->statistic == MEDIAN)
        return spn_results_median(results, step, column->quantity);
    if (column->statistic == LIFETIME || column->statistic == LIFETIME_ERROR) {
        const SpnLifetime lifetime = spn_lifetime_at(results, step);
        return lifetime.median * (column->statistic == LIFETIME ? 1 : lifetime.log_error);
    }
    if (column->statistic == VERDICT)
        return spn_curve_is_judged(curve)
                   ? (double)spn_count_verdicts(curve, step, false).verdicts[column->verdict]
                   : NAN;
    if (column->statistic == FINISHED || column->statistic == UNSOLVED) {
        const SpnRunCounts counts = spn_results_count_runs(results, step);
        return column->statistic == FINISHED ? counts.finished : counts.unsolved;
    }
    const SpnSummary of = spn_results_summarise(results, step, column->quantity, column->filter);
    const double values[] = {[MEAN] = of.mean,
                             [ERROR] = of.error,
                             [VARIANCE] = of.variance,
                             [COUNT] = of.count,
                             [SUM] = round(of.mean * of.count)};
    return values[column->statistic];
}

void spn_csv_head_means(GString *csv)
{
    g_string_append(csv, "direction,alpha,");
    g_autoptr(GArray) columns = list_means();
    for (guint i = 0; i < columns->len; i++)
        spn_csv_word(csv, g_array_index(columns, Column, i).name);
}

void spn_csv_write_means(const SpnCsvWriter *writer)
{
    g_autoptr(GArray) columns = list_means();
    for (int step = 0; spn_results_count_runs(writer->curve->results, step).finished > 0; step++) {
        put_step(writer, step);
        for (guint i = 0; i < columns->len; i++) {
            const Column *column = &g_array_index(columns, Column, i);
            if (column->statistic == IDENTITY)
                spn_csv_settings(writer, step);
            else
                spn_csv_number(writer->csv, statistic_of(column, writer->curve, step));
        }
        spn_csv_end_row(writer->csv);
    }
}

#define MEASUREMENT_COLUMNS "eps_g,eps_t,R,signed_R,acceptance,passes,unsolved,frozen,"

static void put_measurement(GString *csv, const SpnMeasurement *measurement)
{
    for (SpnQuantity quantity = 0; quantity <= SPN_PASSES; quantity++)
        spn_csv_number(csv, measurement->values[quantity]);
    spn_csv_number(csv, isnan(measurement->passes) ? NAN
                                                   : (double)spn_measurement_unsolved(measurement));
    spn_csv_number(csv, measurement->frozen);
}

/* The quantities first <= quantity < end. */
static void put_quantities(GString *csv, const SpnMeasurement *measurement, SpnQuantity first,
                           SpnQuantity end)
{
    for (SpnQuantity quantity = first; quantity < end; quantity++)
        spn_csv_number(csv, measurement->values[quantity]);
}

static void head_quantities(GString *csv, SpnQuantity first, SpnQuantity end)
{
    for (SpnQuantity quantity = first; quantity < end; quantity++)
        spn_csv_word(csv, spn_quantities[quantity].key);
}

void spn_csv_head_runs(GString *csv)
{
    g_string_append(
        csv, "run,direction,alpha," MEASUREMENT_COLUMNS SPN_SIMULATION_IDENTITY SPN_SETTINGS_COLUMNS
             ",unsettled,");
    head_quantities(csv, SPN_PLACED, SPN_Q);
    g_string_append(csv, "trapped,glass,replicas,");
    head_quantities(csv, SPN_Q, SPN_QUANTITY_COUNT);
}

static void put_verdict(const SpnCsvWriter *writer, SpnJudgement judgement, SpnVerdict verdict)
{
    spn_csv_number(writer->csv, spn_curve_is_judged(writer->curve)
                                    ? (double)(judgement.verdict == verdict)
                                    : NAN);
}

void spn_csv_write_runs(const SpnCsvWriter *writer)
{
    const SpnSolvedCurve *curve = writer->curve;
    const int runs = spn_results_runs(curve->results),
              steps = spn_schedule_length(&curve->experiment);
    g_autofree SpnJudgement *judgements = g_new(SpnJudgement, (size_t)runs * steps);
    for (int step = 0; step < steps && runs > 0; step++)
        spn_judge_runs(curve, step, judgements + (size_t)step * runs);
    for (int run = 0; run < runs; run++) {
        for (int step = 0; step < steps; step++) {
            const SpnJudgement judgement = judgements[step * runs + run];
            if (judgement.verdict == SPN_VERDICT_COUNT)
                break;
            const SpnMeasurement *measurement = spn_results_get(curve->results, run, step);
            spn_csv_number(writer->csv, run);
            put_step(writer, step);
            put_measurement(writer->csv, measurement);
            spn_csv_settings(writer, step);
            put_verdict(writer, judgement, SPN_UNSETTLED);
            put_quantities(writer->csv, measurement, SPN_PLACED, SPN_Q);
            put_verdict(writer, judgement, SPN_TRAPPED);
            put_verdict(writer, judgement, SPN_GLASS);
            spn_csv_number(writer->csv, curve->experiment.replicas);
            put_quantities(writer->csv, measurement, SPN_Q, SPN_QUANTITY_COUNT);
            spn_csv_end_row(writer->csv);
        }
    }
}

void spn_csv_head_trail(GString *csv)
{
    g_string_append(csv, "sweeps,alpha,T," MEASUREMENT_COLUMNS);
    head_quantities(csv, SPN_PLACED, SPN_QUANTITY_COUNT);
}

void spn_csv_write_trail(GString *csv, const GArray *trail)
{
    for (guint i = 0; i < trail->len; i++) {
        const SpnTrailPoint *point = &g_array_index(trail, SpnTrailPoint, i);
        spn_csv_number(csv, point->sweeps);
        spn_csv_number(csv, point->alpha);
        spn_csv_number(csv, point->temperature);
        put_measurement(csv, &point->measurement);
        put_quantities(csv, &point->measurement, SPN_PLACED, SPN_QUANTITY_COUNT);
        spn_csv_end_row(csv);
    }
}
