/* The session that a command line asks for: defaults, then FILE or --preset, then options. */
#pragma once

#include "app/variants.h"
#include "core/session/lesson.h"

/* Options apply to every curve, and a list gives one curve for each of its values. Finished runs
 * are kept if their simulation is unchanged and they are in the shard. */
SpnSession *spn_request_session(const SpnArguments *arguments, SpnRequestKind kind, GError **error);

/* The same for the commands that take lessons: by --lesson, or as FILE. One result is set. */
bool spn_request(const SpnArguments *arguments, SpnRequestKind kind, SpnSession **session,
                 SpnLesson **lesson, GError **error);

/* Applies the figure options, and adds the tables of --data. */
bool spn_request_display(const SpnArguments *arguments, SpnSession *session, GError **error);

/* Removes and adds the sets, and says which columns it took. Points whose header names no quantity
 * belong to the session's first view, so the display must be set. */
bool spn_request_data(const SpnArguments *arguments, SpnSession *session, GError **error);
