#include "core/io/csv/cells.h"

#include "core/base/number.h"

#include <math.h>
#include <string.h>

void spn_csv_identity(const SpnCsvWriter *writer, double temperature)
{
    g_string_append(writer->csv, writer->machine);
    spn_csv_number(writer->csv, temperature);
    g_string_append(writer->csv, writer->label);
}

void spn_csv_task(const SpnCsvWriter *writer)
{
    spn_csv_number(writer->csv, writer->curve->experiment.noise);
    spn_csv_word(writer->csv, spn_example_choices[writer->curve->experiment.examples].name);
}

void spn_csv_settings(const SpnCsvWriter *writer, int step)
{
    const SpnExperiment *experiment = &writer->curve->experiment;
    const SpnCondition at = spn_schedule_step(experiment, step).at;
    spn_csv_identity(writer, at.temperature);
    g_string_append(writer->csv, writer->settings);
    spn_csv_number(writer->csv, (double)spn_machine_example_count(&experiment->machine, at.alpha));
    spn_csv_task(writer);
}

void spn_csv_word(GString *csv, const char *word)
{
    g_string_append(csv, word);
    g_string_append_c(csv, ',');
}

void spn_csv_number(GString *csv, double value)
{
    spn_csv_word(csv, isfinite(value) ? spn_number_text(value).chars : "");
}

void spn_csv_units(GString *csv, const SpnMachine *machine)
{
    int units = machine->hidden_units;
    spn_csv_word(csv, units == SPN_K_INFINITE ? "inf" : spn_number_text(units).chars);
}

/* A spreadsheet runs a cell that starts like a formula, even in quotes; an apostrophe stops it.
 * Where its separator is a semicolon or a tab, one of those starts a cell too. */
void spn_csv_label(GString *csv, const char *label)
{
    if (*label == '\0') {
        spn_csv_word(csv, "");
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
    spn_csv_word(csv, "\"");
}

void spn_csv_end_row(GString *csv)
{
    csv->str[csv->len - 1] = '\n';
}
