/* A row of a parameter table. The tables drive the flags, the JSON keys, the controls, the
 * validation and the manual. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *name;  /* in flags and files */
    const char *label; /* in the window */
} SpnChoice;

/* How values of one kind are read, written and described. */
typedef struct SpnParameterType SpnParameterType;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that a row is read in */
typedef struct {
    const char *name; /* the long option and the JSON key */
    char letter;      /* the short option, or 0 */
    const SpnParameterType *type;
    size_t offset; /* of the field in its struct */
    double min, max;
    const SpnChoice *choices; /* in the order of the enum or its flags; ends with a NULL name */
    const char *fallback;     /* the default, as it would be typed */
    const char *label;        /* a few plain words, for a control */
    const char *help;         /* a sentence, for --help and tooltips */
    unsigned role;            /* what it decides, as one flag of its table's own */
    const void *const *rows;  /* in place of choices: structs that start with one; ends with NULL */
} SpnParameter;

/* A table ends with a NULL name. Returns NULL for an unknown name. */
const SpnParameter *spn_parameter_find(const SpnParameter *table, const char *name);

/* NULL past the last, or if the values are not names. */
const SpnChoice *spn_parameter_choice(const SpnParameter *parameter, int index);

/* Sets the field of `owner` from text, or leaves it and names the allowed values in `error`. */
bool spn_parameter_parse(const SpnParameter *parameter, void *owner, const char *text,
                         GError **error);

/* Text that parses back to exactly the same value, in any locale. */
char *spn_parameter_format(const SpnParameter *parameter, const void *owner);

/* Whether both owners have the same value, which is to say the same text. */
bool spn_parameter_same(const SpnParameter *parameter, const void *a, const void *b);

/* What may be typed, as a phrase: "a whole number from 1 to 1001, or inf". */
char *spn_parameter_allowed(const SpnParameter *parameter);

/* Sets every field of `owner` to its default. */
void spn_parameters_reset(const SpnParameter *table, void *owner);

/* False for free text, even if it happens to hold digits alone. */
bool spn_parameter_is_numeric(const SpnParameter *parameter);
