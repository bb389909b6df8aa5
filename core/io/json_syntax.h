/* JSON-GLib's parser, behind the checks that it lacks. */
#pragma once

#include <json-glib/json-glib.h>

/* The top-level object, or an error that names the line and the cause. */
JsonObject *spn_json_parse(GBytes *text, GError **error);
