/* The error domain of the whole program. Messages are one line, for the user to read. */
#pragma once

#include <glib.h>

#define SPN_ERROR (spn_error_quark())

typedef enum {
    SPN_ERROR_INPUT,    /* a bad option, value or file: exit status 2 */
    SPN_ERROR_FAILED,   /* anything else, such as a full disk: exit status 1 */
    SPN_ERROR_CANCELLED /* the caller asked to stop */
} SpnError;

GQuark spn_error_quark(void);
