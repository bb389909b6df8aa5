/* The error domain of the whole program. Messages are one line, for the user to read. They
 * name a parameter as `its-name`, which each front end spells in its own way. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SPN_ERROR (g_quark_from_static_string("spinodal-error"))

typedef enum {
    SPN_ERROR_INPUT,    /* a bad option, value or file: exit status 2 */
    SPN_ERROR_FAILED,   /* anything else, such as a full disk: exit status 1 */
    SPN_ERROR_CANCELLED /* the caller asked to stop */
} SpnError;

/* Sets SPN_ERROR_INPUT and returns false. */
bool spn_refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Any bytes from a user, in quotes and short enough for a message. */
char *spn_error_quote(const char *text);

/* Any bytes as one line of valid UTF-8, free of terminal codes. */
char *spn_error_line(const char *text);

/* The message with its names spelt by `spell`, which returns NULL for a word that is none. */
char *spn_error_spell(const char *message, char *(*spell)(const char *name));
