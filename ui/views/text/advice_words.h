/* Advice in plain words, as Pango markup. */
#pragma once

#include "core/analysis/advice.h"

/* What is wrong, in one short line. */
const char *spn_advice_reason(const SpnAdvice *advice);

/* The label of the button that mends it. */
char *spn_advice_remedy(const SpnAdvice *advice);
