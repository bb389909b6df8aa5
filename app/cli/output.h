/* The files of -o, or standard output. */
#pragma once

#include "app/arguments.h"
#include "core/io/csv/csv.h"

/* Before the work starts: whether every output can be written. */
bool spn_output_check(const SpnArguments *arguments, const SpnSession *session, GError **error);

/* Solves the theory, remarks on the results and writes every output, even after one has failed. CSV
 * holds `table`, or the single runs with --per-run. */
bool spn_output_write(const SpnArguments *arguments, SpnSession *session, SpnTable table,
                      GError **error);
