#include "core/session/jobs.h"

#include "core/base/error.h"
#include "core/base/system.h"
#include "core/experiment/rules.h"
#include "core/experiment/run/runner.h"

struct SpnJobs {
    SpnRunner *runner;
    GHashTable *by_results; /* SpnResults -> SpnJob */
    double memory;
};

SpnJobs *spn_jobs_new(int threads, bool for_window)
{
    SpnJobs *jobs = g_new(SpnJobs, 1);
    jobs->runner = spn_runner_new(threads, for_window);
    jobs->by_results = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)spn_results_unref,
                                             (GDestroyNotify)spn_job_free);
    jobs->memory = spn_system_memory(); /* that the threads have left */
    return jobs;
}

void spn_jobs_free(SpnJobs *jobs)
{
    g_hash_table_unref(jobs->by_results);
    spn_runner_free(jobs->runner);
    g_free(jobs);
}

static bool fits(const SpnJobs *jobs, const SpnCurve *curve, GError **error)
{
    if (spn_runner_threads(jobs->runner) == 0) {
        g_set_error(error, SPN_ERROR, SPN_ERROR_FAILED,
                    "cannot start a thread; raise the limit on processes (ulimit -u) or on memory "
                    "(ulimit -v)");
        return false;
    }
    return spn_experiment_fits(&curve->experiment, jobs->memory, "this computer or job has", error);
}

bool spn_jobs_check(const SpnJobs *jobs, const SpnSession *session, GError **error)
{
    for (guint i = 0; i < session->curves->len; i++) {
        const SpnCurve *curve = session->curves->pdata[i];
        if (curve->experiment.runs > 0 && spn_results_progress(curve->results) < 1 &&
            !fits(jobs, curve, error))
            return false;
    }
    return true;
}

static gboolean is_unwanted(void *results, void *job, void *wanted)
{
    return wanted ? !g_ptr_array_find(wanted, results, NULL) : spn_job_wait(job, 0);
}

void spn_jobs_serve(SpnJobs *jobs, const SpnSession *session, int count)
{
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    for (int i = 0; i < count; i++)
        g_ptr_array_add(wanted, spn_session_curve(session, i)->results);
    g_hash_table_foreach_remove(jobs->by_results, is_unwanted, wanted);

    for (int i = count - 1; i >= 0; i--) {
        const SpnCurve *curve = session->curves->pdata[i];
        if (g_hash_table_contains(jobs->by_results, curve->results) ||
            spn_results_progress(curve->results) == 1 || curve->outdated ||
            !fits(jobs, curve, NULL))
            continue;
        /* Finished jobs count towards the progress only until new work comes. */
        g_hash_table_foreach_remove(jobs->by_results, is_unwanted, NULL);
        g_hash_table_insert(
            jobs->by_results, g_atomic_rc_box_acquire(curve->results),
            spn_runner_start(jobs->runner, &curve->experiment, curve->results, session->shard));
    }
}

void spn_jobs_set_paused(SpnJobs *jobs, bool paused)
{
    g_autoptr(GList) all = g_hash_table_get_values(jobs->by_results);
    for (const GList *job = all; job; job = job->next)
        spn_job_set_paused(job->data, paused);
}

bool spn_jobs_wait(const SpnJobs *jobs, double seconds)
{
    g_autoptr(GList) all = g_hash_table_get_values(jobs->by_results);
    const GList *job = all;
    while (job && spn_job_wait(job->data, seconds))
        job = job->next;
    return !job;
}

double spn_jobs_progress(const SpnJobs *jobs)
{
    g_autoptr(GList) all = g_hash_table_get_values(jobs->by_results);
    double done = 0, work = 0;
    for (const GList *job = all; job; job = job->next) {
        work += spn_job_work(job->data);
        done += spn_job_work(job->data) * spn_job_progress(job->data);
    }
    return work > 0 ? done / work : 1;
}
