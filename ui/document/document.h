/* Sessions and lessons as files of every kind, chosen by the ending. What a figure could not show
 * is added to the session's remarks. */
#pragma once

#include "core/io/csv/csv.h"
#include "core/session/lesson.h"
#include "ui/document/page.h"
#include "ui/plot/export/export.h"

/* Whether the ending is known, the folder writable and the page within the limits. */
bool spn_document_check(const char *path, const SpnDisplay *display, GError **error);

/* The contents of a file of this name, for spn_overwrite. A figure shows the session's panels and
 * carries the session. The CSV holds the table of spn_session_main_table. */
GBytes *spn_document_bytes(const SpnSession *session, const char *path, GError **error);

/* Whether a PNG or SVG has room to carry the session's runs and trail. */
bool spn_document_fits_figure(const SpnSession *session);

/* The contents of a figure. It solves what the solution cache lacks. */
GBytes *spn_document_render(const SpnSession *session, SpnSolutionCache *solutions,
                            SpnFormat format, GError **error);

/* Opens a session, or an exported PNG or SVG. `draft` is as for spn_session_from_json. */
SpnSession *spn_document_open(const char *path, bool draft, GError **error);

typedef enum {
    SPN_DOCUMENT_PNG = SPN_PNG,
    SPN_DOCUMENT_SVG = SPN_SVG,
    SPN_DOCUMENT_PDF = SPN_PDF,
    SPN_DOCUMENT_JSON,
    SPN_DOCUMENT_CSV,
    SPN_DOCUMENT_GIF,
    SPN_DOCUMENT_HTML,
    SPN_DOCUMENT_UNKNOWN
} SpnDocumentKind;

/* By the ending, in any letter case. */
SpnDocumentKind spn_document_kind(const char *path);

/* The contents of a file of a known kind, with `table` as its CSV. */
GBytes *spn_document_encode(const SpnSession *session, SpnSolutionCache *solutions,
                            SpnDocumentKind kind, SpnTable table, GError **error);

/* As spn_document_open, but the file may be a lesson. One of the two results is set. */
bool spn_document_load(const char *path, bool draft, SpnSession **session, SpnLesson **lesson,
                       GError **error);

/* Appends the session of a regular file, or those of its steps if it is a lesson. */
bool spn_document_add_sessions(GPtrArray *sessions, const char *path, GError **error);

/* Whether the path is one for a lesson: .json, or .html for a handout. */
bool spn_document_check_lesson(const char *path, GError **error);
GBytes *spn_document_lesson_bytes(const SpnLesson *lesson, const char *path, GError **error);

enum { SPN_MAX_HANDOUT_BYTES = 10000000 };

/* It solves the theory, and draws the runs that are there. To stay within the limit it takes fewer
 * frames, and fails if even one for each step is too many. What a figure leaves out goes to
 * the remarks of its step's session. */
GBytes *spn_handout_render(const SpnLesson *lesson, GError **error);
