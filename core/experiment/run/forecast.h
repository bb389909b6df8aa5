/* The time that a computation still needs, from its pace over the last seconds. Students speed up
 * as they freeze, so it is an upper bound. */
#pragma once

/* Starts out as zeros. */
typedef struct {
    double time, share; /* when the pace was last taken, and how much was then done */
    double pace;        /* share per second, up to then */
    double left;        /* seconds; 0 while the pace is not steady */
} SpnForecast;

/* Notes that `share` is done at the time `now`, in seconds above 0. */
void spn_forecast_update(SpnForecast *forecast, double now, double share);

/* "up to 3 min left", or "" if there is no forecast. */
char *spn_forecast_words(const SpnForecast *forecast);
