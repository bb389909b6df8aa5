/* JSON values as people write them: keys in any letter case, numbers and flags in quotes. */
#pragma once

#include <json-glib/json-glib.h>
#include <stdbool.h>

/* Refuses two keys that differ in letter case alone. */
bool spn_json_check_keys(JsonObject *object, GError **error);

/* NULL if the member is missing or null. */
JsonNode *spn_json_member(JsonObject *object, const char *key);

/* A text, number or flag as it would be typed, or a list of them with commas; else NULL. */
char *spn_json_text(JsonNode *node);

/* A finite number. Flags count as 0 and 1. */
bool spn_json_number(JsonNode *node, double *value);

/* These leave the result as it is if the member is missing. Errors name the key. */
bool spn_json_get_object(JsonObject *object, const char *key, JsonObject **member, GError **error);
bool spn_json_get_array(JsonObject *object, const char *key, JsonArray **member, GError **error);
bool spn_json_get_text(JsonObject *object, const char *key, char **text, GError **error);
bool spn_json_get_flag(JsonObject *object, const char *key, bool *flag, GError **error);

/* The node as an object whose keys are distinct. */
bool spn_json_as_object(JsonNode *node, JsonObject **object, GError **error);
