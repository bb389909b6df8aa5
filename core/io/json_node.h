/* JSON values as people write them: keys in any letter case, numbers and flags in quotes. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* NULL if the member is missing or null. */
json_t *spn_json_member(json_t *object, const char *key);

/* A text, number or flag as it would be typed, or a list of them with commas; else NULL. */
char *spn_json_text(json_t *node);

/* A finite number. Flags count as 0 and 1. */
bool spn_json_number(json_t *node, double *value);

/* These leave the result as it is if the member is missing. Errors name the key. */
bool spn_json_get_object(json_t *object, const char *key, json_t **member, GError **error);
bool spn_json_get_array(json_t *object, const char *key, json_t **member, GError **error);
bool spn_json_get_text(json_t *object, const char *key, char **text, GError **error);
bool spn_json_get_flag(json_t *object, const char *key, bool *flag, GError **error);

/* The node as an object whose keys differ in more than letter case. */
bool spn_json_as_object(json_t *node, json_t **object, GError **error);

/* Adds to an error the key where it arose, and the index in its list unless that is -1. Returns
 * false. */
bool spn_json_fail_at(GError **error, const char *key, int index);
