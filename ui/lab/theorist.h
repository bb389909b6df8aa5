/* Keeps the theory of a session's curves up to date, off the main thread. Curves and phase diagrams
 * have a worker each, so a curve never queues behind a diagram or a run. */
#pragma once

#include "core/experiment/session/session.h"

typedef struct SpnTheorist SpnTheorist;

/* `changed` is called on the main thread whenever a curve has received something. */
SpnTheorist *spn_theorist_new(void (*changed)(void *owner), void *owner);
void spn_theorist_free(SpnTheorist *theorist);

/* Solves what the session lacks. It must live until the next call. */
void spn_theorist_serve(SpnTheorist *theorist, SpnSession *session);

/* Lends the theory of `previous` to the current curve until its own arrives, so nothing blinks. */
void spn_theorist_lend(SpnTheorist *theorist, const SpnCurve *previous);

/* Strips what is only on loan from the current curve, or from a copy of it. */
void spn_theorist_strip_loan(const SpnTheorist *theorist, SpnCurve *curve);

/* Whether the current curve has the theory of its own settings. */
bool spn_theorist_is_up_to_date(const SpnTheorist *theorist);

/* While a pointer drags in the phase diagram, the one on the screen stays. */
void spn_theorist_hold_diagram(SpnTheorist *theorist, bool held);

bool spn_theorist_is_busy(const SpnTheorist *theorist);
