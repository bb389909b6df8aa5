/* What both programs write to a terminal. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "core/session/session.h"

enum { SPN_EXIT_FAILURE = 1, SPN_EXIT_BAD_INPUT = 2 };

/* Fails if standard output is closed or full. */
bool spn_print(const char *text, GError **error);

/* One line on standard error, after the program's name. */
void spn_tell(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Tells the error, and returns the exit status that it stands for. */
int spn_report(const GError *error);

/* Warns of the session's remarks, which are about the file `path` unless that is NULL, and clears
 * them. */
void spn_tell_remarks(const SpnSession *session, const char *path);
