#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/progress.h"
#include "app/cli/signals.h"
#include "app/console.h"
#include "app/request.h"
#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/experiment/run/runner.h"
#include "core/experiment/session/corrections.h"
#include "core/experiment/session/merge.h"
#include "core/io/file.h"

static bool check_curve(const SpnCurve *curve, GError **error)
{
    if (spn_results_progress(curve->results) == 1)
        return true;
    if (!g_str_equal(curve->program, SPN_VERSION))
        spn_tell("warning: version %s is adding to runs of %s%s", SPN_VERSION,
                 *curve->program ? "version " : "unknown origin", curve->program);

    SpnChainSetup setup = spn_experiment_chain_setup(&curve->experiment, 0);
    double needed = spn_chain_memory(&setup), available = spn_memory_available();
    return needed <= available ||
           spn_refuse(error,
                      "-N/--inputs and --alpha: one run would need %.0f MB of memory, and this "
                      "computer or job has %.0f MB; lower either",
                      needed / 1e6, available / 1e6);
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

static bool check(const SpnArguments *arguments, SpnSession *session, GError **error)
{
    if (spn_session_runs(session) == 0 && spn_arguments_have(arguments, SPN_TAKES_PER_RUN))
        return spn_refuse(error, "--per-run: it needs --runs of 1 or more");
    for (guint i = 0; i < session->curves->len; i++)
        if (!renew(arguments, session, i, error) || !check_curve(session->curves->pdata[i], error))
            return false;
    return spn_output_check(arguments, session, error);
}

/* Weighted by work, since a curve may still be waiting for its first turn. */
static double overall_progress(const GPtrArray *jobs)
{
    double done = 0, work = 0;
    for (guint i = 0; i < jobs->len; i++) {
        work += spn_job_work(jobs->pdata[i]);
        done += spn_job_work(jobs->pdata[i]) * spn_job_progress(jobs->pdata[i]);
    }
    return work > 0 ? done / work : 1;
}

/* Returns when every curve is finished, or soon after a signal. */
static void simulate(const SpnSession *session, int threads)
{
    g_autoptr(SpnRunner) runner = spn_runner_new(threads);
    g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func((GDestroyNotify)spn_job_free);
    for (guint i = 0; i < session->curves->len; i++) {
        SpnCurve *curve = session->curves->pdata[i];
        g_ptr_array_add(
            jobs, spn_runner_start(runner, &curve->experiment, curve->results, session->shard));
    }

    SpnProgress progress = spn_progress_begin();
    for (guint i = 0; i < jobs->len; i++)
        while (!spn_signals_exit_status() && !spn_job_wait(jobs->pdata[i], 0.1))
            spn_progress_show(&progress, overall_progress(jobs));
    spn_progress_end(&progress);
}

static bool has_results(const SpnSession *session)
{
    for (guint i = 0; i < session->curves->len; i++)
        if (spn_results_begun(((const SpnCurve *)session->curves->pdata[i])->results) > 0)
            return true;
    return false;
}

static bool run(const SpnArguments *arguments, GError **error)
{
    g_autoptr(SpnSession) session = spn_request_session(arguments, SPN_AS_GIVEN, error);
    if (!session || !check(arguments, session, error))
        return false;
    if (spn_session_runs(session) == 0)
        return spn_output_write(arguments, session, SPN_TABLE_THEORY, error);

    spn_signals_defer();
    simulate(session, arguments->settings.threads);
    if (spn_signals_exit_status() && !has_results(session) && spn_output_exists(arguments)) {
        spn_tell("interrupted before the first point; the files are left as they were");
        return true;
    }
    if (spn_signals_exit_status())
        spn_tell("interrupted; writing what is finished");
    return spn_output_write(arguments, session, SPN_TABLE_MEANS, error);
}

static const SpnExample examples[] = {
    {"A hysteresis loop, as numbers and as a figure",
     SPN_CLI " run -K 9 -N 405 -T 2 --alpha 0.5:8:16 -o loop.csv -o loop.svg"},
    {"A quick look at a preset", SPN_CLI " run --preset tree-hysteresis --runs 2 --sweeps 100"},
    {"Three sizes, saved as a session", SPN_CLI " run -K 3 -N 99,201,399 -T 2 -o sizes.json"},
    {"Ten more runs for each of them", SPN_CLI " run sizes.json --runs 20 -o sizes.json"},
    {0},
};

const SpnCommand spn_run_command = {
    {SPN_CLI, "run", "[FILE] [options]", "simulate, and write the means over the runs",
     "Simulates every curve of FILE or of the preset, or else one curve; options apply to each. "
     "The finished runs of FILE are kept if their simulation is unchanged, and only what is "
     "lacking is computed. CSV starts with the columns direction,alpha,eps_g,eps_g_err,eps_t,R,"
     "runs. With --runs 0 it holds the theory.",
     SPN_TAKES_PRESET | SPN_TAKES_EXPERIMENT | SPN_TAKES_THREADS | SPN_TAKES_SHARD |
         SPN_TAKES_OUTPUT | SPN_TAKES_PER_RUN | SPN_TAKES_DISPLAY,
     SPN_OPTIONAL_FILE, examples},
    run,
};
