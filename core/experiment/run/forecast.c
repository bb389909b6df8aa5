#include "core/experiment/run/forecast.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>

static const double INTERVAL = 1; /* seconds */
static const double STEADY = 1.5; /* the most that two paces in a row may differ by */

void spn_forecast_update(SpnForecast *forecast, double now, double share)
{
    if (forecast->time == 0 || share < forecast->share)
        *forecast = (SpnForecast){.time = now, .share = share};
    if (now - forecast->time < INTERVAL || share == forecast->share)
        return;
    const double pace = (share - forecast->share) / (now - forecast->time);
    const double faster = fmax(pace, forecast->pace);
    const bool steady = faster < STEADY * fmin(pace, forecast->pace);
    /* Once there is a forecast, a change of pace may lower it, but only a steady one raises it. */
    const double left = (1 - share) / faster;
    *forecast = (SpnForecast){now, share, pace, steady ? left : fmin(left, forecast->left)};
}

char *spn_forecast_words(const SpnForecast *forecast)
{
    const double left = forecast->left;
    if (left < 5)
        return g_strdup("");
    if (left < 90)
        return g_strdup_printf("up to %.0f s left", 5 * ceil(left / 5));
    if (left < 90 * 60)
        return g_strdup_printf("up to %.0f min left", ceil(left / 60));
    return left < 48 * 3600 ? g_strdup_printf("up to %.0f h left", ceil(left / 3600))
                            : g_strdup("days left");
}
