/* What the name of a column says about it. */
#pragma once

#include <stdbool.h>

typedef enum {
    SPN_NAME_UNKNOWN,
    SPN_NAME_X,
    SPN_NAME_Y,
    SPN_NAME_ALPHA,
    SPN_NAME_ALPHA_C,
    SPN_NAME_T,
    SPN_NAME_N,
    SPN_NAME_TIME,
    SPN_NAME_EPS_G,
    SPN_NAME_EPS_T,
    SPN_NAME_R,
    SPN_NAME_PASSES,
    SPN_NAME_FREE_ENERGY,
    SPN_NAME_INDEX, /* the number of the row */
} SpnColumnName;

typedef struct {
    SpnColumnName name;
    bool is_error; /* of the quantity `name` or, if that is unknown, of any */
    bool is_plain; /* it is nothing but a word for an error, such as "std" */
} SpnColumnMeaning;

/* Letter case, blanks, underscores, TeX's signs and a unit in brackets make no difference. */
SpnColumnMeaning spn_column_meaning(const char *name);

/* Whether the first name is that of the second's error, as "loss_std" is for "loss". */
bool spn_column_is_error_of(const char *error, const char *name);

/* Whether it belongs to a sentence, as "versus" and "=" do. */
bool spn_column_is_prose(const char *word);
