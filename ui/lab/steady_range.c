#include "ui/lab/steady_range.h"

#include "core/base/number.h"
#include "core/experiment/schedule.h"

#include <math.h>

SpnRange spn_provisional_range(const SpnExperiment *requested, SpnRange last)
{
    /* Cooling starts hot whatever T was, and there alpha_c is about 2 T. */
    if (requested->temperature.points > 1 && last.points > 1)
        last = spn_range_at(
            fmin(spn_number_round(2 * spn_middle_temperature(requested), 2), SPN_MAX_ALPHA));
    else if (spn_takes_single_alpha(requested))
        last = spn_range_at(last.points > 1 ? last.to / 2 : last.to);
    else if (last.points == 1 && last.to > 0)
        last = (SpnRange){last.to / 10, fmin(2 * last.to, SPN_MAX_ALPHA), SPN_AUTOMATIC_POINTS,
                          .automatic = true};
    else if (last.from == 0)
        last = requested->alpha;
    last.automatic = true;
    return last;
}

SpnRange spn_steady_range(SpnRange held, SpnRange wanted, const SpnSolution *solution)
{
    const double *transitions = spn_solution_info(solution)->transitions;
    const double last = fmax(fmax(transitions[SPN_ALPHA_C], transitions[SPN_ALPHA_S]),
                             transitions[SPN_ALPHA_GLASS_END]);
    const double critical = transitions[SPN_ALPHA_C];
    const bool inside = held.to >= 0.85 * wanted.to || held.to >= 1.1 * last;
    const bool spread = isnan(critical) ? held.to <= 2 * wanted.to
                                        : held.to > 1.1 * critical && held.to < 4 * critical;
    if (!inside || !spread)
        return wanted;
    return (SpnRange){spn_number_round(held.to / wanted.points, 6), held.to, wanted.points,
                      .automatic = false};
}
