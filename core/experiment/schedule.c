#include "core/experiment/schedule.h"

#include "core/base/number.h"

#include <math.h>

bool spn_schedule_returns(const SpnExperiment *experiment)
{
    return experiment->protocol == SPN_PROTOCOL_LOOP ||
           experiment->protocol == SPN_PROTOCOL_BRANCHES;
}

int spn_schedule_length(const SpnExperiment *experiment)
{
    return experiment->alpha.points * (spn_schedule_returns(experiment) ? 2 : 1);
}

double spn_schedule_alpha(const SpnExperiment *experiment, int point)
{
    SpnAlphaRange range = experiment->alpha;
    if (point == 0)
        return range.from;
    if (point == range.points - 1)
        return range.to;

    double along = (double)point / (range.points - 1);
    double alpha = experiment->spacing == SPN_SPACING_LOG
                       ? pow(range.from, 1 - along) * pow(range.to, along)
                       : range.from + (range.to - range.from) * along;

    /* 0.3 rather than 0.30000000000000004. */
    alpha = spn_number_round(alpha, 12);
    return CLAMP(alpha, range.from, range.to);
}

SpnStep spn_schedule_step(const SpnExperiment *experiment, int step)
{
    if (experiment->protocol == SPN_PROTOCOL_DOWN || step >= experiment->alpha.points) {
        int point = spn_schedule_length(experiment) - 1 - step;
        return (SpnStep){SPN_DOWN, spn_schedule_alpha(experiment, point)};
    }
    return (SpnStep){experiment->protocol == SPN_PROTOCOL_FRESH ? SPN_FRESH : SPN_UP,
                     spn_schedule_alpha(experiment, step)};
}

int spn_schedule_nearest(const SpnExperiment *experiment, int steps, SpnDirection direction,
                         double alpha)
{
    int nearest = -1;
    double least = INFINITY;
    bool on_course = false;

    for (int i = 0; i < MIN(steps, spn_schedule_length(experiment)); i++) {
        SpnStep step = spn_schedule_step(experiment, i);
        bool matches = step.direction == direction;
        double distance = fabs(step.alpha - alpha);
        if (nearest < 0 || matches > on_course || (matches == on_course && distance < least)) {
            nearest = i;
            least = distance;
            on_course = matches;
        }
    }
    return nearest;
}

int spn_schedule_reached(const SpnExperiment *experiment, int steps, SpnDirection direction,
                         double alpha)
{
    int step = spn_schedule_nearest(experiment, G_MAXINT, direction, alpha);
    if (step >= steps)
        step = spn_schedule_nearest(experiment, G_MAXINT, SPN_UP, alpha);
    return step < steps ? step : -1;
}

const char *spn_direction_name(SpnDirection direction)
{
    static const char *const names[] = {
        [SPN_UP] = "up", [SPN_DOWN] = "down", [SPN_FRESH] = "fresh"};
    return names[direction];
}
