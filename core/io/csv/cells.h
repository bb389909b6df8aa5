/* What the tables share. Each cell is followed by a comma; the end of the row replaces the last. */
#pragma once

#include "core/session/solution_cache.h"

#define SPN_THEORY_IDENTITY "curve,architecture,weights,T,label,"
#define SPN_TRANSITION_COLUMNS \
    "name,alpha,approximation,K," SPN_THEORY_IDENTITY "valid,noise,queries,"
#define SPN_SIMULATION_IDENTITY "curve,architecture,weights,K,N,T,label,"
#define SPN_SETTINGS_COLUMNS \
    "seed,sweeps,start,protocol,algorithm,cool_from,program,outdated,examples,noise,queries"

/* The cells that tell the curves apart are the same in every row, so they are made once. Later
 * columns follow them, since the released ones keep their places. */
typedef struct {
    GString *csv;
    const SpnSolvedCurve *curve;
    const char *machine, *label, *settings; /* cells: before T, after it, and of the runs */
    const SpnSolvedCurve *curves;           /* all that are written */
    int count;
} SpnCsvWriter;

void spn_csv_word(GString *csv, const char *word);
void spn_csv_number(GString *csv, double value);
void spn_csv_units(GString *csv, const SpnMachine *machine);
/* A user's text. */
void spn_csv_label(GString *csv, const char *label);
void spn_csv_end_row(GString *csv);

void spn_csv_identity(const SpnCsvWriter *writer, double temperature);
/* The noise and the choice of examples. */
void spn_csv_task(const SpnCsvWriter *writer);

/* The identity and the settings of a simulation. */
void spn_csv_settings(const SpnCsvWriter *writer, int step);

/* Each table has a header, which ends with a comma, and rows for one curve. */
void spn_csv_head_means(GString *csv);
void spn_csv_write_means(const SpnCsvWriter *writer);
void spn_csv_head_runs(GString *csv);
void spn_csv_write_runs(const SpnCsvWriter *writer);
void spn_csv_head_trail(GString *csv);
void spn_csv_write_trail(GString *csv, const GArray *trail);
extern const char spn_csv_theory_header[];
void spn_csv_write_theory(const SpnCsvWriter *writer);
extern const char spn_csv_transitions_header[];
void spn_csv_write_transitions(const SpnCsvWriter *writer);
extern const char spn_csv_landscape_header[];
void spn_csv_write_landscape(const SpnCsvWriter *writer);
extern const char spn_csv_measured_header[];
void spn_csv_write_measured(const SpnCsvWriter *writer);
