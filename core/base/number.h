/* Numbers as text, with a decimal point in every locale. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Reads a finite decimal number at *cursor, with any blanks around it, and moves past it. */
bool spn_number_scan(const char **cursor, double *value);

/* The same for a text that holds nothing else. */
bool spn_number_parse(const char *text, double *value);

/* A value, so that `spn_number_text(x).chars` can be an argument. */
typedef struct {
    char chars[G_ASCII_DTOSTR_BUF_SIZE];
} SpnNumberText;

/* The fewest digits that read back as exactly `value`. */
SpnNumberText spn_number_text(double value);

/* The double nearest to the first `digits` decimal digits of `value`. */
double spn_number_round(double value, int digits);
