/* The state of a session in plain words. All text is Pango markup. */
#pragma once

#include "ui/views/view.h"

/* What is happening to the students of the last visible curve at the cursor, and why. It gives away
 * nothing that a hidden layer holds, so that a class can still guess. */
char *spn_status_sentence(const SpnViewContext *context);

/* Why that curve's theory is doubtful or absent; empty if it is neither, or hidden. */
char *spn_status_caveat(const SpnViewContext *context);

/* The short name of the theory in a small view, which has no legend; empty if it draws none, or the
 * one that the large view's legend names. */
const char *spn_status_theory(const SpnViewContext *context, SpnView view);
