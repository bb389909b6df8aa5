#include "app/cli/simulate.h"

#include "app/cli/output.h"
#include "app/cli/signals.h"
#include "app/console.h"
#include "core/base/error.h"
#include "core/experiment/run/forecast.h"
#include "core/session/jobs.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

static void tell_of_version(const SpnCurve *curve)
{
    if (spn_results_progress(curve->results) < 1 && !g_str_equal(curve->program, SPN_VERSION))
        spn_tell("warning: version %s is adding to runs of %s%s", SPN_VERSION,
                 *curve->program ? "version " : "unknown origin", curve->program);
}

/* Runs from before a correction cannot be added to: the whole curve is computed again. Returns that
 * correction, or NULL if the runs stay. */
static const SpnCorrection *renew(SpnCurve *curve, SpnShard shard)
{
    const SpnCorrection *lacking = curve->outdated;
    bool complete = true;
    for (int run = shard.index - 1; run < curve->experiment.runs; run += shard.count)
        complete &=
            spn_results_count(curve->results, run) == spn_schedule_length(&curve->experiment);
    if (!lacking || complete)
        return NULL;
    spn_curve_forget_runs(curve);
    return lacking;
}

bool spn_simulate_check(const SpnArguments *arguments, SpnSession *session, GError **error)
{
    if (spn_session_runs(session) == 0 && spn_arguments_have(arguments, SPN_TAKES_PER_RUN))
        return spn_refuse(error, "--per-run: it needs --runs of 1 or more");
    const SpnCorrection *lacked[SPN_MAX_CURVES] = {0};
    for (guint i = 0; i < session->curves->len; i++)
        lacked[i] = renew(session->curves->pdata[i], session->shard);
    SpnContents contents = spn_output_contents(arguments, session, NULL);
    contents.state = SPN_WHEN_FINISHED;
    if (!spn_output_check_contents(arguments, &contents, error))
        return false;

    for (guint i = 0; i < session->curves->len; i++) {
        if (lacked[i])
            spn_tell(
                "warning: the runs of curve %u are from before the correction of %s in version "
                "%s; computing them all again",
                i + 1, lacked[i]->subject, lacked[i]->version);
        tell_of_version(session->curves->pdata[i]);
    }
    return true;
}

/* On standard error: a bar on a terminal, and elsewhere ever rarer estimates of a long run. */
typedef struct {
    gint64 started;
    SpnForecast forecast;
    bool terminal;
    bool shown;       /* the bar */
    double next_line; /* seconds from the start; the earliest time for a line in a log */
} Progress;

enum { BAR_WIDTH = 30, LINE_WIDTH = 60 };

static void draw_bar(double fraction, const char *estimate)
{
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i + 1 <= fraction * BAR_WIDTH ? '#' : '.';
    g_autofree char *line =
        g_strdup_printf("[%s] %3.0f%%  %s", bar, floor(100 * fraction), estimate);
    fprintf(stderr, "\r%-*s", LINE_WIDTH, line);
}

static void show_progress(Progress *progress, double fraction)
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

bool spn_simulate(SpnSession *session, int threads, SpnCheckpoint *checkpoint, GError **error)
{
    spn_checkpoint_adopt(checkpoint, session);
    g_autoptr(SpnJobs) jobs = spn_jobs_new(threads, false);
    if (!spn_jobs_check(jobs, session, error))
        return false;

    spn_signals_defer();
    spn_jobs_serve(jobs, session, (int)session->curves->len);
    Progress progress = {
        .started = g_get_monotonic_time(), .terminal = isatty(STDERR_FILENO), .next_line = 5};
    while (!spn_signals_exit_status() && !spn_jobs_wait(jobs, 0.1)) {
        show_progress(&progress, spn_jobs_progress(jobs));
        spn_checkpoint_write_if_due(checkpoint);
    }
    if (progress.shown)
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
    return true;
}

static bool has_results(const SpnSession *session)
{
    for (guint i = 0; i < session->curves->len; i++)
        if (spn_results_begun(spn_session_curve(session, i)->results) > 0)
            return true;
    return false;
}

/* After a signal time may be short, so the checkpoint comes first. */
static bool write_outputs(const SpnArguments *arguments, SpnCheckpoint *checkpoint, bool begun,
                          SpnTable table, GError **error)
{
    const bool interrupted = spn_signals_exit_status();
    const bool saved = interrupted && begun && spn_checkpoint_write(checkpoint);
    if (saved)
        spn_tell("interrupted; the runs are in %s, and the same command goes on from there",
                 checkpoint->target->path);
    else if (interrupted)
        spn_tell("interrupted; writing what is finished");

    g_autoptr(GPtrArray) targets = g_ptr_array_new();
    for (guint i = 0; i < checkpoint->outputs->len; i++)
        if (!saved || checkpoint->outputs->pdata[i] != checkpoint->target)
            g_ptr_array_add(targets, checkpoint->outputs->pdata[i]);
    SpnContents contents = checkpoint->contents;
    contents.state = interrupted ? SPN_INTERRUPTED : SPN_AS_IT_IS;
    const bool written = spn_output_write_contents(arguments, targets, &contents, table, error);
    if (!interrupted && written)
        spn_checkpoint_remove(checkpoint);
    else if (!interrupted && begun && spn_checkpoint_write(checkpoint))
        spn_tell("note: the runs are safe in %s", checkpoint->target->path);
    return written;
}

bool spn_simulate_write(const SpnArguments *arguments, SpnSession *session, SpnTable table,
                        SpnCheckpoint *checkpoint, GError **error)
{
    return write_outputs(arguments, checkpoint, has_results(session), table, error);
}

bool spn_simulate_lesson(const SpnArguments *arguments, const SpnLesson *lesson, GError **error)
{
    SpnContents contents = spn_output_contents(arguments, NULL, lesson);
    contents.state = SPN_WHEN_FINISHED;
    if (!spn_output_check_contents(arguments, &contents, error))
        return false;
    g_auto(SpnCheckpoint) checkpoint = spn_checkpoint_begin(arguments, NULL, lesson);
    g_autoptr(GPtrArray) simulations = spn_lesson_simulations(lesson);
    bool begun = false;
    for (guint i = 0; i < simulations->len && !spn_signals_exit_status(); i++) {
        if (!spn_simulate(simulations->pdata[i], arguments->settings.threads, &checkpoint, error))
            return false;
        begun |= has_results(simulations->pdata[i]);
    }
    return write_outputs(arguments, &checkpoint, begun, SPN_TABLE_MEANS, error);
}
