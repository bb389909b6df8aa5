/* The automatic range of alpha in the window, which changes as seldom as it can. */
#pragma once

#include "core/experiment/automatic_range.h"

/* Until the theory has been solved, an automatic range keeps the numbers of the last. */
SpnRange spn_provisional_range(const SpnExperiment *requested, SpnRange last);

/* The axis stays, so that one sees the transitions move, until they would leave it or crowd into
 * its first quarter. */
SpnRange spn_steady_range(SpnRange held, SpnRange wanted, const SpnSolution *solution);
