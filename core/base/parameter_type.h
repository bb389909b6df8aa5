/* The kinds of value that a parameter table can hold. Only the tables need this header. */
#pragma once

#include "core/base/parameter.h"
#include "core/base/values.h"

struct SpnParameterType {
    const char *placeholder; /* in a synopsis: "FROM:TO:POINTS" */
    bool verbatim;           /* blanks around the text belong to it */
    size_t size;             /* of the field; 0 if that is up to the parameter */

    /* Leaves the field as it was if the text is not allowed. */
    bool (*parse)(const SpnParameter *parameter, const char *text, void *field);
    char *(*format)(const SpnParameter *parameter, const void *field);
    char *(*allowed)(const SpnParameter *parameter);
};

extern const SpnParameterType spn_type_choice;  /* an enum */
extern const SpnParameterType spn_type_row;     /* a pointer to one of the rows */
extern const SpnParameterType spn_type_flags;   /* unsigned: names with commas, or none */
extern const SpnParameterType spn_type_integer; /* int */
extern const SpnParameterType spn_type_count;   /* int; 0 is "auto" */
extern const SpnParameterType spn_type_units;   /* int, or inf for INT_MAX */
extern const SpnParameterType spn_type_seed;    /* uint64_t */
extern const SpnParameterType spn_type_real;    /* double */
extern const SpnParameterType spn_type_auto;    /* double, or auto for NAN */
extern const SpnParameterType spn_type_cooling; /* the same, or off for 0 */
extern const SpnParameterType spn_type_range;   /* SpnRange */
extern const SpnParameterType spn_type_span;    /* the same, in either order and never automatic */
extern const SpnParameterType spn_type_shard;   /* SpnShard */
extern const SpnParameterType spn_type_panels;  /* SpnPanels */
extern const SpnParameterType spn_type_colours; /* SpnColours */
extern const SpnParameterType spn_type_limits;  /* SpnLimits */
extern const SpnParameterType spn_type_size;    /* SpnSize */
extern const SpnParameterType spn_type_text;    /* char[max + 1] */

/* Whether `text` is `word`, in any letter case. */
static inline bool spn_is_word(const char *text, const char *word)
{
    return g_ascii_strcasecmp(text, word) == 0;
}
