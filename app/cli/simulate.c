#include "app/cli/simulate.h"

#include "app/cli/output.h"
#include "app/cli/progress.h"
#include "app/cli/signals.h"
#include "app/console.h"
#include "core/base/error.h"
#include "core/experiment/session/jobs.h"
#include "core/experiment/session/merge.h"
#include "core/io/file.h"
#include "ui/document/document.h"

#include <glib/gstdio.h>

static void tell_of_version(const SpnCurve *curve)
{
    if (spn_results_progress(curve->results) < 1 && !g_str_equal(curve->program, SPN_VERSION))
        spn_tell("warning: version %s is adding to runs of %s%s", SPN_VERSION,
                 *curve->program ? "version " : "unknown origin", curve->program);
}

/* Runs from before a correction cannot be added to: the whole curve is computed again. */
static bool renew(const SpnArguments *arguments, SpnSession *session, guint index, GError **error)
{
    SpnCurve *curve = session->curves->pdata[index];
    const SpnCorrection *lacking = spn_curve_outdated(curve);
    bool complete = true;
    for (int run = session->shard.index - 1; run < curve->experiment.runs;
         run += session->shard.count)
        complete &=
            spn_results_count(curve->results, run) == spn_schedule_length(&curve->experiment);
    if (!lacking || complete)
        return true;
    for (char *const *output = spn_arguments_all(arguments, "output"); output && *output; output++)
        if (spn_file_same(*output, arguments->files[0]))
            return spn_refuse(
                error,
                "-o/--output: %s holds runs from before the correction of %s in version %s, which "
                "must all be computed again; write to another file",
                *output, lacking->subject, lacking->version);
    spn_tell("warning: the runs of curve %u are from before the correction of %s in version %s; "
             "computing them all again",
             index + 1, lacking->subject, lacking->version);
    spn_curve_forget_runs(curve);
    return true;
}

bool spn_simulate_check(const SpnArguments *arguments, SpnSession *session, GError **error)
{
    if (spn_session_runs(session) == 0 && spn_arguments_have(arguments, SPN_TAKES_PER_RUN))
        return spn_refuse(error, "--per-run: it needs --runs of 1 or more");
    for (guint i = 0; i < session->curves->len; i++) {
        if (!renew(arguments, session, i, error))
            return false;
        tell_of_version(session->curves->pdata[i]);
    }
    return spn_output_check(arguments, session, error);
}

bool spn_simulate(SpnSession *session, int threads, const SpnCheckpoint *checkpoint, GError **error)
{
    if (checkpoint)
        spn_checkpoint_adopt(checkpoint, session);
    g_autoptr(SpnJobs) jobs = spn_jobs_new(threads, false);
    if (!spn_jobs_check(jobs, session, error))
        return false;

    spn_signals_defer();
    spn_jobs_serve(jobs, session, (int)session->curves->len);
    SpnProgress progress = spn_progress_begin();
    g_autoptr(GTimer) unsaved = g_timer_new();
    while (!spn_signals_exit_status() && !spn_jobs_wait(jobs, 0.1)) {
        spn_progress_show(&progress, spn_jobs_progress(jobs));
        if (!checkpoint || g_timer_elapsed(unsaved, NULL) < spn_checkpoint_seconds())
            continue;
        spn_checkpoint_write(checkpoint, session);
        g_timer_start(unsaved);
        if (!checkpoint->path) {
            spn_tell("note: with -o FILE, a long run is saved every minute");
            checkpoint = NULL;
        }
    }
    spn_progress_end(&progress);
    return true;
}

static bool has_results(const SpnSession *session)
{
    for (guint i = 0; i < session->curves->len; i++)
        if (spn_results_begun(((const SpnCurve *)session->curves->pdata[i])->results) > 0)
            return true;
    return false;
}

bool spn_simulate_write(const SpnArguments *arguments, SpnSession *session, SpnTable table,
                        const SpnCheckpoint *checkpoint, GError **error)
{
    const bool interrupted = spn_signals_exit_status();
    if (interrupted && has_results(session) &&
        (checkpoint->is_partial || checkpoint->would_destroy))
        spn_checkpoint_write(checkpoint, session);
    if (interrupted && checkpoint->would_destroy) {
        spn_tell("interrupted; the files are left as they were, and the same command goes on");
        return true;
    }
    if (interrupted)
        spn_tell("interrupted; writing what is finished");
    const bool written = spn_output_write(arguments, session, table, error);
    if (written && !interrupted && checkpoint->is_partial)
        g_unlink(checkpoint->path);
    return written;
}

bool spn_simulate_lesson(const SpnArguments *arguments, const SpnLesson *lesson, GError **error)
{
    char *const *outputs = spn_arguments_all(arguments, "output");
    if (!outputs)
        return spn_document_check_lesson("-", error);
    for (char *const *path = outputs; *path; path++)
        if (!spn_document_check_lesson(*path, error))
            return false;
    g_autoptr(GPtrArray) simulations = spn_lesson_simulations(lesson);
    for (guint i = 0; i < simulations->len; i++)
        if (!spn_simulate(simulations->pdata[i], arguments->settings.threads, NULL, error))
            return false;
    /* A handout with half of its figures is of no use. */
    for (char *const *path = outputs; *path; path++)
        if ((!spn_signals_exit_status() || spn_document_kind(*path) == SPN_DOCUMENT_JSON) &&
            !spn_document_save_lesson(lesson, *path, error))
            return false;
    return true;
}
