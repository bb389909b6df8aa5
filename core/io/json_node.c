#include "core/io/json_node.h"

#include "core/base/error.h"
#include "core/base/number.h"

bool spn_json_fail_at(GError **error, const char *key, int index)
{
    if (index < 0)
        g_prefix_error(error, "%s: ", key);
    else
        g_prefix_error(error, "%s[%d]: ", key, index);
    return false;
}

json_t *spn_json_member(json_t *object, const char *key)
{
    const char *name;
    json_t *node;
    json_object_foreach (object, name, node)
        if (((*name ^ *key) & ~0x20) == 0 && g_ascii_strcasecmp(name, key) == 0)
            return json_is_null(node) ? NULL : node;
    return NULL;
}

static char *scalar_text(json_t *node)
{
    if (json_is_number(node))
        return g_strdup(spn_number_text(json_number_value(node)).chars);
    return g_strdup(json_is_true(node)    ? "true"
                    : json_is_false(node) ? "false"
                                          : json_string_value(node));
}

char *spn_json_text(json_t *node)
{
    if (!json_is_array(node))
        return scalar_text(node);

    g_autoptr(GString) list = g_string_new("");
    for (size_t i = 0; i < json_array_size(node); i++) {
        g_autofree char *item = scalar_text(json_array_get(node, i));
        if (!item)
            return NULL;
        g_string_append_printf(list, "%s%s", i > 0 ? "," : "", item);
    }
    return g_strdup(list->str);
}

bool spn_json_number(json_t *node, double *value)
{
    const char *text = json_string_value(node);
    *value = json_number_value(node) +
             (json_is_true(node) || (text && !g_ascii_strcasecmp(text, "true")));
    if (!text)
        return json_is_number(node) || json_is_boolean(node);
    return *value == 1 || !g_ascii_strcasecmp(text, "false") || spn_number_parse(text, value);
}

bool spn_json_as_object(json_t *node, json_t **object, GError **error)
{
    if (!json_is_object(node))
        return spn_refuse(error, "it must be an object in { }");

    *object = node;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *key;
    json_object_foreach (*object, key, node) {
        if (!g_hash_table_add(seen, g_ascii_strdown(key, -1))) {
            g_autofree char *quoted = spn_error_quote(key);
            return spn_refuse(error, "the key %s is given twice", quoted);
        }
    }
    return true;
}

bool spn_json_get_object(json_t *object, const char *key, json_t **member, GError **error)
{
    json_t *node = spn_json_member(object, key);
    return !node || spn_json_as_object(node, member, error) || spn_json_fail_at(error, key, -1);
}

bool spn_json_get_array(json_t *object, const char *key, json_t **member, GError **error)
{
    json_t *node = spn_json_member(object, key);
    if (node && !json_is_array(node))
        return spn_refuse(error, "%s: it must be a list in [ ]", key);
    if (node)
        *member = node;
    return true;
}

bool spn_json_get_text(json_t *object, const char *key, char **text, GError **error)
{
    json_t *node = spn_json_member(object, key);
    if (json_is_array(node) || json_is_object(node))
        return spn_refuse(error, "%s: it must be a text in quotes", key);
    if (node) {
        g_free(*text);
        *text = scalar_text(node);
    }
    return true;
}

bool spn_json_get_flag(json_t *object, const char *key, bool *flag, GError **error)
{
    json_t *node = spn_json_member(object, key);
    double value = *flag;
    if (node && !(spn_json_number(node, &value) && (value == 0 || value == 1)))
        return spn_refuse(error, "%s: it must be true or false", key);
    *flag = value == 1;
    return true;
}
