/* Text to JSON values. An error names the line and the cause. */
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* The top-level value. The objects in a list "runs" are nearly all of a large file, so each is left
 * as its place in the text, for spn_json_fetch. */
json_t *spn_json_parse(GBytes *text, GError **error);
json_t *spn_json_fetch(GBytes *text, json_t *place, GError **error);

/* The steps of a lesson that holds more than one session can are left out likewise. Returns a new
 * reference to the step, whether it was left out or not. */
json_t *spn_json_fetch_step(GBytes *text, json_t *step, GError **error);
