#include "core/experiment/schedule.h"

#include "core/base/number.h"

#include <math.h>

int spn_schedule_length(const SpnExperiment *experiment)
{
    return spn_schedule_range(experiment)->points * (experiment->protocol->route.returns ? 2 : 1);
}

double spn_schedule_point(const SpnExperiment *experiment, int point)
{
    const SpnRange *range = spn_schedule_range(experiment);
    if (range->listed)
        return range->values[point];
    if (point == 0)
        return range->from;
    if (point == range->points - 1)
        return range->to;

    double along = (double)point / (range->points - 1);
    double x = experiment->spacing == SPN_SPACING_LOG
                   ? pow(range->from, 1 - along) * pow(range->to, along)
                   : range->from + (range->to - range->from) * along;

    /* 0.3 rather than 0.30000000000000004. */
    x = spn_number_round(x, 12);
    return CLAMP(x, range->from, range->to);
}

SpnStep spn_schedule_step(const SpnExperiment *experiment, int step)
{
    const int points = spn_schedule_range(experiment)->points;
    SpnDirection direction = experiment->protocol->route.direction;
    if (experiment->protocol->route.returns)
        direction = (step >= points) != spn_schedule_axis(experiment)->falling ? SPN_DOWN : SPN_UP;
    const double x = spn_schedule_point(
        experiment, direction == SPN_DOWN ? points - 1 - step % points : step % points);
    return (SpnStep){direction, x, spn_schedule_condition(experiment, x)};
}

int spn_schedule_nearest(const SpnExperiment *experiment, int steps, SpnDirection direction,
                         double x)
{
    int nearest = -1;
    double least = INFINITY;
    bool on_course = false;

    for (int i = 0; i < MIN(steps, spn_schedule_length(experiment)); i++) {
        SpnStep step = spn_schedule_step(experiment, i);
        bool matches = step.direction == direction;
        double distance = fabs(step.x - x);
        if (nearest < 0 || matches > on_course || (matches == on_course && distance < least)) {
            nearest = i;
            least = distance;
            on_course = matches;
        }
    }
    return nearest;
}

int spn_schedule_reached(const SpnExperiment *experiment, int steps, SpnDirection direction,
                         double x)
{
    int step = spn_schedule_nearest(experiment, G_MAXINT, direction, x);
    if (step >= steps)
        step = spn_schedule_nearest(experiment, G_MAXINT,
                                    spn_schedule_step(experiment, 0).direction, x);
    return step < steps ? step : -1;
}

const char *spn_direction_name(SpnDirection direction)
{
    static const char *const names[] = {
        [SPN_UP] = "up", [SPN_DOWN] = "down", [SPN_FRESH] = "fresh"};
    return names[direction];
}
