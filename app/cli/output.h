/* The files of -o, or standard output. */
#pragma once

#include "app/arguments.h"
#include "core/io/csv/csv.h"
#include "ui/document/overwrite.h"

/* An SpnTarget for each output, as it is now. Standard output is "-". */
GPtrArray *spn_output_targets(const SpnArguments *arguments);

/* What this command writes: the session, or else the lesson. */
SpnContents spn_output_contents(const SpnArguments *arguments, const SpnSession *session,
                                const SpnLesson *lesson);

/* Before the work starts: whether every output can be written, and would drop no results. */
bool spn_output_check(const SpnArguments *arguments, const SpnSession *session, GError **error);

bool spn_output_check_contents(const SpnArguments *arguments, const SpnContents *contents,
                               GError **error);

/* Solves the theory, remarks on the results and writes every output, even after one has failed. CSV
 * holds `table`, or the single runs with --per-run. */
bool spn_output_write(const SpnArguments *arguments, SpnSession *session, SpnTable table,
                      GError **error);

/* The same for the targets of spn_output_targets. Interrupted contents pass over each file that
 * they may not replace. */
bool spn_output_write_contents(const SpnArguments *arguments, const GPtrArray *targets,
                               const SpnContents *contents, SpnTable table, GError **error);
