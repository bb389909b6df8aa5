/* The tables of measured landscapes, and of the transitions that are read off them. */
#include "core/analysis/measured_landscape.h"
#include "core/base/number.h"
#include "core/io/csv/cells.h"
#include "core/protocols/transition/critical.h"

#include <math.h>

const char spn_csv_landscape_header[] =
    "alpha,R,free_energy,free_energy_err,wrong_weights,F,eps_t,runs,unconverged,"
    "barrier,barrier_err," SPN_SIMULATION_IDENTITY SPN_SETTINGS_COLUMNS ",";

void spn_csv_write_landscape(const SpnCsvWriter *writer)
{
    const SpnExperiment *experiment = &writer->curve->experiment;
    for (int step = 0; step < spn_schedule_length(experiment); step++) {
        g_autofree SpnMeasuredLandscape *measured = spn_measure_landscape(writer->curve, step);
        for (int d = 0; measured && d < measured->count; d++) {
            const SpnLandscapeBin *bin = &measured->bins[d];
            const double cells[] = {spn_schedule_step(experiment, step).at.alpha,
                                    bin->overlap,
                                    bin->height,
                                    bin->error,
                                    d,
                                    bin->raw,
                                    bin->eps_t,
                                    measured->samples,
                                    measured->unconverged,
                                    measured->barrier,
                                    measured->barrier_error};
            for (size_t i = 0; i < G_N_ELEMENTS(cells); i++)
                spn_csv_number(writer->csv, cells[i]);
            spn_csv_settings(writer, step);
            spn_csv_end_row(writer->csv);
        }
    }
}

const char spn_csv_measured_header[] =
    SPN_TRANSITION_COLUMNS "N,alpha_err,barrier,barrier_err,barrier_per_weight,barrier_per_weight_"
                           "err,barrier_alpha,runs,theory_alpha,method,";

static void write_critical(const SpnCsvWriter *writer, const char *inputs,
                           const SpnCritical *critical, const SpnLine *growth, const char *method)
{
    GString *csv = writer->csv;
    const SpnSolvedCurve *curve = writer->curve;
    spn_csv_word(csv, "alpha_c");
    spn_csv_number(csv, critical->alpha);
    spn_csv_word(csv, "measured");
    spn_csv_units(csv, &curve->experiment.machine);
    spn_csv_identity(writer, curve->experiment.temperature.to);
    spn_csv_number(csv, spn_critical_is_sound(critical));
    spn_csv_task(writer);
    spn_csv_word(csv, inputs);
    const double cells[] = {
        critical->error,
        critical->barrier,
        critical->barrier_error,
        growth->slope,
        growth->slope_error,
        critical->landscape_alpha,
        critical->runs,
        curve->solution ? spn_solution_info(curve->solution)->transitions[SPN_ALPHA_C] : NAN};
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++)
        spn_csv_number(csv, cells[i]);
    spn_csv_word(csv, method);
    spn_csv_end_row(csv);
}

/* The limit follows the last curve of its family. */
void spn_csv_write_measured(const SpnCsvWriter *writer)
{
    const SpnExperiment *experiment = &writer->curve->experiment;
    if (!spn_measures_critical(experiment))
        return;
    const SpnCritical critical = spn_measure_critical(writer->curve);
    const double weights = spn_machine_weight_count(&experiment->machine);
    write_critical(writer, spn_number_text(experiment->machine.inputs).chars, &critical,
                   &(SpnLine){.slope = critical.barrier / weights,
                              .slope_error = critical.barrier_error / weights},
                   isnan(critical.landscape_alpha) ? "integral" : "landscape");

    for (const SpnSolvedCurve *later = writer->curve + 1; later < writer->curves + writer->count;
         later++)
        if (spn_critical_family_has(experiment, &later->experiment))
            return;
    const SpnCriticalLimit limit =
        spn_extrapolate_critical(writer->curves, writer->count, experiment);
    if (limit.has_alpha)
        write_critical(writer, "inf", &limit.critical,
                       limit.has_barrier ? &limit.barrier : &(SpnLine){NAN, NAN, NAN, NAN},
                       "extrapolation");
}
