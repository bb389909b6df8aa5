/* What the commands theory and transitions share: they differ only in their table. */
#pragma once

#include "app/arguments.h"
#include "core/io/csv/csv.h"

#define SPN_THEORY_TAKES                                                              \
    (SPN_TAKES_PRESET | SPN_TAKES_EXPERIMENT | SPN_TAKES_THREADS | SPN_TAKES_OUTPUT | \
     SPN_TAKES_DISPLAY)

bool spn_cli_write_theory(const SpnArguments *arguments, SpnTable table, GError **error);
