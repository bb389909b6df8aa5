/* Computing the runs that a session lacks, for the commands that simulate. */
#pragma once

#include "app/arguments.h"
#include "core/io/csv/csv.h"

/* Before the work starts: whether the runs can be added to, and the outputs written. */
bool spn_simulate_check(const SpnArguments *arguments, SpnSession *session, GError **error);

/* Returns when every curve is finished, or soon after a signal. */
bool spn_simulate(const SpnSession *session, int threads, GError **error);

/* Writes the outputs, unless a signal came before there was anything to write. */
bool spn_simulate_write(const SpnArguments *arguments, SpnSession *session, SpnTable table,
                        GError **error);
