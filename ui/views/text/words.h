/* The symbols, numbers and names that appear in figures, as Pango markup. */
#pragma once

#include "core/analysis/verdict.h"
#include "core/experiment/schedule.h"

#define SPN_TEXT_ALPHA "<i>α</i>"
#define SPN_TEXT_ALPHA_C SPN_TEXT_ALPHA "<sub>c</sub>"
#define SPN_TEXT_K "<i>K</i>"
#define SPN_TEXT_N "<i>N</i>"
#define SPN_TEXT_R "<i>R</i>"
#define SPN_TEXT_T "<i>T</i>"

/* A value, so that `spn_rounded(x, 3).text` can be an argument. */
typedef struct {
    char text[64];
} SpnRounded;

/* To so many significant digits, with a decimal point in any locale. */
SpnRounded spn_rounded(double value, int digits);

/* To three significant digits, trailing zeros included. */
SpnRounded spn_number_padded(double value);

/* "3.1 ± 0.2", to the error's first digit, or two if that is a 1. */
SpnRounded spn_rounded_with_error(double value, double error);

/* "first, second", or whichever of the two is not empty. */
char *spn_join(const char *first, const char *second);

/* The text with a capital and a full stop, which the core's messages lack. Empty stays empty. */
char *spn_as_sentence(const char *text);

/* A theory's plain title, with its symbols in italics, and a warning unless it is valid. */
char *spn_theory_words(const char *title, bool valid);

SpnRounded spn_transition_symbol(const SpnSweptAxis *axis, SpnTransition transition);
const char *spn_transition_words(SpnTransition transition);
const char *spn_branch_words(SpnBranch branch);
const char *spn_verdict_words(SpnVerdict verdict);
const char *spn_direction_words(const SpnExperiment *experiment, SpnDirection direction);

/* "α = 3.5". */
SpnRounded spn_place_words(const SpnExperiment *experiment, double x);

/* "α = 3.5", and in a loop which way. */
char *spn_step_words(const SpnExperiment *experiment, int step);

/* Appends `before`, and the value rounded to so many digits. */
void spn_append_number(GString *text, const char *before, int digits, double value);
