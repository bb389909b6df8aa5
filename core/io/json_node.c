#include "core/io/json_node.h"

#include "core/base/error.h"
#include "core/base/number.h"

#include <math.h>

bool spn_json_check_keys(JsonObject *object, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GList) keys = json_object_get_members(object);
    for (const GList *key = keys; key; key = key->next) {
        if (!g_hash_table_add(seen, g_ascii_strdown(key->data, -1))) {
            g_autofree char *quoted = spn_error_quote(key->data);
            return spn_refuse(error, "the key %s is given twice", quoted);
        }
    }
    return true;
}

JsonNode *spn_json_member(JsonObject *object, const char *key)
{
    JsonObjectIter members;
    const char *name;
    JsonNode *node;
    json_object_iter_init(&members, object);
    while (json_object_iter_next(&members, &name, &node))
        if (g_ascii_strcasecmp(name, key) == 0)
            return JSON_NODE_HOLDS_NULL(node) ? NULL : node;
    return NULL;
}

static char *scalar_text(JsonNode *node)
{
    switch (json_node_get_value_type(node)) {
    case G_TYPE_STRING:
        return g_utf8_make_valid(json_node_get_string(node), -1);
    case G_TYPE_INT64:
        return g_strdup_printf("%" G_GINT64_FORMAT, json_node_get_int(node));
    case G_TYPE_DOUBLE:
        if (isinf(json_node_get_double(node)))
            return g_strdup("overflow");
        return g_strdup(spn_number_text(json_node_get_double(node)).chars);
    case G_TYPE_BOOLEAN:
        return g_strdup(json_node_get_boolean(node) ? "true" : "false");
    default:
        return NULL;
    }
}

char *spn_json_text(JsonNode *node)
{
    if (!JSON_NODE_HOLDS_ARRAY(node))
        return scalar_text(node);

    JsonArray *array = json_node_get_array(node);
    g_autoptr(GString) list = g_string_new("");
    for (guint i = 0; i < json_array_get_length(array); i++) {
        g_autofree char *item = scalar_text(json_array_get_element(array, i));
        if (!item)
            return NULL;
        g_string_append_printf(list, "%s%s", i > 0 ? "," : "", item);
    }
    return g_strdup(list->str);
}

bool spn_json_number(JsonNode *node, double *value)
{
    if (!JSON_NODE_HOLDS_VALUE(node))
        return false;
    if (json_node_get_value_type(node) != G_TYPE_STRING) {
        *value = json_node_get_double(node);
        return isfinite(*value);
    }

    const char *text = json_node_get_string(node);
    *value = g_ascii_strcasecmp(text, "true") == 0;
    return *value == 1 || g_ascii_strcasecmp(text, "false") == 0 || spn_number_parse(text, value);
}

bool spn_json_as_object(JsonNode *node, JsonObject **object, GError **error)
{
    if (!JSON_NODE_HOLDS_OBJECT(node))
        return spn_refuse(error, "it must be an object in { }");
    *object = json_node_get_object(node);
    return spn_json_check_keys(*object, error);
}

bool spn_json_get_object(JsonObject *object, const char *key, JsonObject **member, GError **error)
{
    JsonNode *node = spn_json_member(object, key);
    if (!node || spn_json_as_object(node, member, error))
        return true;
    g_prefix_error(error, "%s: ", key);
    return false;
}

bool spn_json_get_array(JsonObject *object, const char *key, JsonArray **member, GError **error)
{
    JsonNode *node = spn_json_member(object, key);
    if (node && !JSON_NODE_HOLDS_ARRAY(node))
        return spn_refuse(error, "%s: it must be a list in [ ]", key);
    if (node)
        *member = json_node_get_array(node);
    return true;
}

bool spn_json_get_text(JsonObject *object, const char *key, char **text, GError **error)
{
    JsonNode *node = spn_json_member(object, key);
    if (node && !JSON_NODE_HOLDS_VALUE(node))
        return spn_refuse(error, "%s: it must be a text in quotes", key);
    if (node) {
        g_free(*text);
        *text = scalar_text(node);
    }
    return true;
}

bool spn_json_get_flag(JsonObject *object, const char *key, bool *flag, GError **error)
{
    JsonNode *node = spn_json_member(object, key);
    double value = *flag;
    if (node && !(spn_json_number(node, &value) && (value == 0 || value == 1)))
        return spn_refuse(error, "%s: it must be true or false", key);
    *flag = value == 1;
    return true;
}
