/* Text to JSON values. An error names the line and the cause. */
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* The top-level value. Most runs are left in it as their places in the text. */
json_t *spn_json_parse(GBytes *bytes, GError **error);

/* A new reference to an element of a list "runs", whether it was left in the text or not. */
json_t *spn_json_fetch(GBytes *bytes, json_t *run, GError **error);
