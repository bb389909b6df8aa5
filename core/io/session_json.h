/* Sessions as JSON. Equal sessions give equal bytes, and reading them gives the same numbers. */
#pragma once

#include "core/session/session.h"

enum { SPN_SESSION_VERSION = 1 };

typedef enum { SPN_WITH_RUNS, SPN_WITHOUT_RUNS } SpnJsonDetail;

/* The runs may still be going on: it takes the steps that are finished. */
char *spn_session_to_json(const SpnSession *session, SpnJsonDetail detail);

/* Appends the character as \uXXXX, or as a pair of those. */
void spn_json_write_escape(GString *json, gunichar letter);

/* The session has at least one curve. An error names the key and the cause. A `draft` is one
 * that options are still to change: the experiment of a curve without runs need not be valid yet,
 * and such a curve is good only for spn_curve_vary. */
SpnSession *spn_session_from_json(GBytes *text, bool draft, GError **error);
