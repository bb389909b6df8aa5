/* The parts of a session's JSON that its readers and writers share. */
#pragma once

#include "core/io/json_node.h"
#include "core/session/session.h"

typedef struct {
    GBytes *text; /* that was parsed */
    bool draft;   /* as for spn_session_from_json */
} SpnJsonSource;

/* Checks the keys format and version. */
bool spn_json_read_format(json_t *root, const char *format, int version, GError **error);

/* Fills in a session. If that already has curves, the object may go without. `others` are further
 * keys that the object may have, each followed by a space. */
bool spn_json_read_session(json_t *object, SpnJsonSource source, const char *others,
                           SpnSession *session, GError **error);

/* In a file, a parameter is spelt as its key. */
void spn_json_spell_error(GError **error);

/* Members of the object that is open, at this depth. */
void spn_json_write_key(GString *json, int depth, const char *key, const char *then);
void spn_json_write_text(GString *json, int depth, const char *key, const char *text);

/* `written` is NULL to leave out all runs. Else the results that it holds are left out, and the
 * others added to it. */
void spn_json_write_session(GString *json, int depth, const SpnSession *session,
                            GHashTable *written);

/* The length of the first column, which all the others must share. */
bool spn_json_read_row_count(json_t *object, const char *key, int most, int *count, GError **error);

/* `rows` has room for `count` records of doubles, `stride` apart, which start with these columns.
 */
bool spn_json_read_columns(json_t *object, const SpnQuantityRow *columns, int width, double *rows,
                           size_t stride, int count, GError **error);

/* Fills in the curve's empty results from its list "runs", as spn_json_parse left it in `text`. */
bool spn_json_read_runs(json_t *runs, GBytes *text, SpnCurve *curve, GError **error);
