#include "app/cli/progress.h"

#include "app/console.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, LINE_WIDTH = 60 };

SpnProgress spn_progress_begin(void)
{
    return (SpnProgress){
        .started = g_get_monotonic_time(), .terminal = isatty(STDERR_FILENO), .next_line = 5};
}

static void draw_bar(double fraction, const char *estimate)
{
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i + 1 <= fraction * BAR_WIDTH ? '#' : '.';
    g_autofree char *line =
        g_strdup_printf("[%s] %3.0f%%  %s", bar, floor(100 * fraction), estimate);
    fprintf(stderr, "\r%-*s", LINE_WIDTH, line);
}

void spn_progress_show(SpnProgress *progress, double fraction)
{
    double elapsed = (double)(g_get_monotonic_time() - progress->started) / G_USEC_PER_SEC;
    spn_forecast_update(&progress->forecast, elapsed, fraction);
    g_autofree char *estimate = spn_forecast_words(&progress->forecast);

    if (progress->terminal) {
        draw_bar(fraction, estimate);
        progress->shown = true;
    } else if (elapsed >= progress->next_line && progress->forecast.left >= 60) {
        spn_tell("%.0f%% done, %s", floor(100 * fraction), estimate);
        progress->next_line = 4 * elapsed;
    }
}

void spn_progress_end(const SpnProgress *progress)
{
    if (progress->terminal && progress->shown)
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
}
