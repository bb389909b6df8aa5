/* Computing the runs that a session lacks, for the commands that simulate. */
#pragma once

#include "app/arguments.h"
#include "app/cli/checkpoint.h"
#include "core/io/csv/csv.h"
#include "core/session/lesson.h"

/* Before the work starts: whether the runs can be added to, and the outputs written. */
bool spn_simulate_check(const SpnArguments *arguments, SpnSession *session, GError **error);

/* Returns when every curve is finished, or soon after a signal. */
bool spn_simulate(SpnSession *session, int threads, SpnCheckpoint *checkpoint, GError **error);

/* Writes the outputs. After a signal or a failure it writes the checkpoint too. */
bool spn_simulate_write(const SpnArguments *arguments, SpnSession *session, SpnTable table,
                        SpnCheckpoint *checkpoint, GError **error);

/* Computes the runs of a lesson, and writes it. */
bool spn_simulate_lesson(const SpnArguments *arguments, const SpnLesson *lesson, GError **error);
