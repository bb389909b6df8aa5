/* What escapes, walks and measured transitions have found, and advice, as Pango markup. */
#pragma once

#include "core/analysis/advice.h"
#include "ui/views/drawing.h"

/* "8 of 20 have escaped", after so many sweeps. */
char *spn_escape_words(const SpnSolvedCurve *curve, int step, double sweeps);

/* The sentence for the session's curve at `index`; NULL if it has no such finding yet. */
char *spn_finding(const SpnViewContext *context, int index);

/* Why the measured barrier of this machine is not the theory's; NULL if it should be. */
const char *spn_barrier_caveat(const SpnMachine *machine);

/* The same in short, for the legend. */
void spn_note_lower_barrier(SpnDrawing *drawing);

/* What is wrong, in one short line. */
const char *spn_advice_reason(const SpnAdvice *advice);

/* The label of the button that mends it. */
char *spn_advice_remedy(const SpnAdvice *advice);
