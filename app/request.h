/* The session that a command line asks for: defaults, then FILE or --preset, then options. */
#pragma once

#include "app/arguments.h"
#include "core/session/lesson.h"

typedef enum {
    SPN_AS_GIVEN,
    SPN_THEORY_ONLY,
    SPN_TO_MEASURE, /* each curve measures alpha_c */
    SPN_FOR_WINDOW, /* with no FILE or preset, as if with --alpha auto --protocol branches */
} SpnRequestKind;

/* Adds a curve for each value of the lists, with the runs of `source` that it can keep. */
bool spn_variants_add(SpnSession *session, const SpnCurve *source, const SpnArguments *arguments,
                      SpnRequestKind kind, GError **error);

/* Options apply to every curve, and a list gives one curve for each of its values. Finished runs
 * are kept if their simulation is unchanged and they are in the shard. */
SpnSession *spn_request_session(const SpnArguments *arguments, SpnRequestKind kind, GError **error);

/* FILE, or the value of --lesson if it is no name but a path; NULL if there is neither. */
const char *spn_request_file(const SpnArguments *arguments);

/* A session as above or a lesson, for the commands that take lessons. One result is set. */
bool spn_request(const SpnArguments *arguments, SpnRequestKind kind, SpnSession **session,
                 SpnLesson **lesson, GError **error);

/* Applies the figure options, and adds the tables of --data. */
bool spn_request_display(const SpnArguments *arguments, SpnSession *session, GError **error);

/* Removes and adds the sets, and says which columns it took. Points whose header names no quantity
 * belong to the session's first view, so the display must be set. */
bool spn_request_data(const SpnArguments *arguments, SpnSession *session, GError **error);
