#include "ui/lab/jobs.h"

#include "core/experiment/run/runner.h"
#include "core/experiment/session/corrections.h"

struct SpnJobs {
    SpnRunner *runner;
    GHashTable *by_results; /* SpnResults -> SpnJob */
};

SpnJobs *spn_jobs_new(int threads)
{
    SpnJobs *jobs = g_new(SpnJobs, 1);
    jobs->runner = spn_runner_new_deferential(threads);
    jobs->by_results = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)spn_results_unref,
                                             (GDestroyNotify)spn_job_free);
    return jobs;
}

void spn_jobs_free(SpnJobs *jobs)
{
    g_hash_table_unref(jobs->by_results);
    spn_runner_free(jobs->runner);
    g_free(jobs);
}

static void start(SpnJobs *jobs, const SpnCurve *curve)
{
    g_hash_table_insert(
        jobs->by_results, spn_results_ref(curve->results),
        spn_runner_start(jobs->runner, &curve->experiment, curve->results, SPN_ALL_SHARDS));
}

static gboolean is_unwanted(void *results, void *job, void *wanted)
{
    return !g_ptr_array_find(wanted, results, NULL) || spn_job_wait(job, 0);
}

void spn_jobs_serve(SpnJobs *jobs, const SpnSession *session, int count)
{
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    for (int i = 0; i < count; i++)
        g_ptr_array_add(wanted, ((SpnCurve *)session->curves->pdata[i])->results);
    g_hash_table_foreach_remove(jobs->by_results, is_unwanted, wanted);

    for (int i = count - 1; i >= 0; i--) {
        const SpnCurve *curve = session->curves->pdata[i];
        if (!g_hash_table_contains(jobs->by_results, curve->results) &&
            spn_results_progress(curve->results) < 1 && !spn_curve_outdated(curve))
            start(jobs, curve);
    }
}

void spn_jobs_set_paused(SpnJobs *jobs, bool paused)
{
    g_autoptr(GList) all = g_hash_table_get_values(jobs->by_results);
    for (const GList *job = all; job; job = job->next)
        spn_job_set_paused(job->data, paused);
}

bool spn_jobs_are_running(const SpnJobs *jobs)
{
    return g_hash_table_size(jobs->by_results) > 0;
}

double spn_jobs_progress(const SpnJobs *jobs)
{
    g_autoptr(GList) all = g_hash_table_get_values(jobs->by_results);
    double least = 1;
    for (const GList *job = all; job; job = job->next)
        least = MIN(least, spn_job_progress(job->data));
    return least;
}
