#include "core/io/csv/csv.h"

#include "core/io/csv/cells.h"

static const struct {
    const char *header;
    void (*head)(GString *csv); /* writes a header that lists the quantities; or NULL */
    void (*write)(const SpnCsvWriter *writer);
    bool simulation;
} tables[] = {
    [SPN_TABLE_MEANS] = {"", spn_csv_head_means, spn_csv_write_means, true},
    [SPN_TABLE_RUNS] = {"", spn_csv_head_runs, spn_csv_write_runs, true},
    [SPN_TABLE_TRAIL] = {"", spn_csv_head_trail, NULL, true},
    [SPN_TABLE_THEORY] = {spn_csv_theory_header, NULL, spn_csv_write_theory, false},
    [SPN_TABLE_TRANSITIONS] = {spn_csv_transitions_header, NULL, spn_csv_write_transitions, false},
    [SPN_TABLE_LANDSCAPE] = {spn_csv_landscape_header, NULL, spn_csv_write_landscape, true},
    [SPN_TABLE_MEASURED] = {spn_csv_measured_header, NULL, spn_csv_write_measured, false},
};

SpnTable spn_session_main_table(const SpnSession *session)
{
    if (spn_session_trail(session)->len > 0)
        return SPN_TABLE_TRAIL;
    SpnTable table = SPN_TABLE_THEORY;
    for (guint i = 0; i < session->curves->len && table != SPN_TABLE_MEANS; i++) {
        const SpnCurve *curve = session->curves->pdata[i];
        if (!curve->hidden && curve->experiment.runs > 0)
            table = curve->experiment.protocol->method->measures_landscape ? SPN_TABLE_LANDSCAPE
                                                                           : SPN_TABLE_MEANS;
    }
    return table;
}

static void put_parameter(GString *csv, const SpnSolvedCurve *curve, const char *name)
{
    const SpnParameter *parameter = spn_parameter_find(spn_experiment_parameters, name);
    g_autofree char *value = spn_parameter_format(parameter, &curve->experiment);
    spn_csv_word(csv, value);
}

static char *make_identity(const SpnSolvedCurve *curve, guint index, bool simulation)
{
    GString *cells = g_string_new("");
    spn_csv_number(cells, index + 1);
    put_parameter(cells, curve, "architecture");
    put_parameter(cells, curve, "weights");
    if (simulation) {
        put_parameter(cells, curve, "hidden-units");
        put_parameter(cells, curve, "inputs");
    }

    return g_string_free(cells, FALSE);
}

static char *make_settings(const SpnSolvedCurve *curve, const char *program)
{
    static const char *const names[] = {"seed",     "sweeps",    "start",
                                        "protocol", "algorithm", "cool-from"};
    GString *cells = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        put_parameter(cells, curve, names[i]);
    spn_csv_label(cells, program);
    spn_csv_number(cells, curve->outdated != NULL);
    return g_string_free(cells, FALSE);
}

char *spn_session_to_csv(const SpnSession *session, SpnSolutionCache *solutions, SpnTable table)
{
    GString *csv = g_string_new(tables[table].header);
    if (tables[table].head)
        tables[table].head(csv);
    spn_csv_end_row(csv);
    if (table == SPN_TABLE_TRAIL)
        spn_csv_write_trail(csv, spn_session_trail(session));

    SpnSolvedCurve curves[SPN_MAX_CURVES];
    SpnCsvWriter writer = {csv, curves, .curves = curves,
                           .count = spn_solved_curves_shown(solutions, session, curves)};
    for (guint i = 0; i < session->curves->len && tables[table].write; i++) {
        const SpnCurve *saved = session->curves->pdata[i];
        if (saved->hidden)
            continue;
        g_autofree char *machine = make_identity(writer.curve, i, tables[table].simulation);
        g_autofree char *settings = make_settings(writer.curve, saved->program);
        g_autoptr(GString) label = g_string_new("");
        spn_csv_label(label, saved->label);
        writer.machine = machine;
        writer.label = label->str;
        writer.settings = settings;
        tables[table].write(&writer);
        writer.curve++;
    }
    return g_string_free(csv, FALSE);
}
