#include "core/experiment/run/runner.h"

#include "core/base/system.h"
#include "core/experiment/run/run.h"
#include "core/experiment/schedule.h"

#include <math.h>
#include <pthread.h>

/* Runs are kept alive side by side, so that they advance together, up to this much per thread. */
static const double budget_per_thread = 48e6;

/* The lock and conditions are POSIX ones because ThreadSanitizer cannot see through GLib's. */
struct SpnRunner {
    pthread_mutex_t lock; /* guards the runner and all of its jobs */
    pthread_cond_t work_arrived, job_finished;
    GPtrArray *threads;
    GPtrArray *jobs;
    double memory;  /* of all live runs */
    double budget;  /* for runs that only wait their turn */
    double ceiling; /* for runs that keep a worker or a job from standing still */
    bool stopping;
    bool for_window;
};

struct SpnJob {
    SpnRunner *runner;
    SpnExperiment experiment;
    SpnResults *results;
    int steps;
    int next_run, stride; /* the runs that have not begun */
    SpnRun *first, *last; /* the live runs that wait for a worker */
    GPtrArray *in_hand;   /* SpnRun: those that a worker is advancing */
    int live;             /* the runs of both kinds */
    double run_memory;
    double work, work_done;
    bool paused;
    SpnCancel cancel; /* raised when the owner lets go; a worker then frees the job */
};

static bool has_runs_to_begin(const SpnJob *job)
{
    return job->next_run < job->experiment.runs;
}

static bool is_finished(const SpnJob *job)
{
    return job->live == 0 && !has_runs_to_begin(job);
}

static void skip_finished_runs(SpnJob *job)
{
    while (has_runs_to_begin(job) && spn_results_count(job->results, job->next_run) == job->steps)
        job->next_run += job->stride;
}

static bool may_begin_run(const SpnJob *job, bool worker_idle)
{
    const SpnRunner *runner = job->runner;
    double limit = worker_idle || job->live == 0 ? runner->ceiling : runner->budget;
    return has_runs_to_begin(job) &&
           (runner->memory == 0 || runner->memory + job->run_memory <= limit);
}

static void count_live(SpnJob *job, int change)
{
    job->live += change;
    job->runner->memory += change * job->run_memory;
}

static SpnRun *begin_run(SpnJob *job)
{
    SpnRun *run = spn_run_new(job->next_run);
    job->next_run += job->stride;
    skip_finished_runs(job);
    count_live(job, 1);
    return run;
}

static void enqueue(SpnJob *job, SpnRun *run)
{
    run->next = NULL;
    *(job->first ? &job->last->next : &job->first) = run;
    job->last = run;
}

static SpnRun *dequeue(SpnJob *job)
{
    SpnRun *run = job->first;
    job->first = run->next;
    return run;
}

/* Of the jobs that can take a step, the one that is furthest behind. */
static SpnJob *choose_job(const SpnRunner *runner, bool worker_idle)
{
    SpnJob *chosen = NULL;
    for (guint i = 0; i < runner->jobs->len; i++) {
        SpnJob *job = runner->jobs->pdata[i];
        if (job->paused || spn_cancelled(&job->cancel) ||
            !(job->first || may_begin_run(job, worker_idle)))
            continue;
        if (!chosen || job->work_done / job->work < chosen->work_done / chosen->work)
            chosen = job;
    }
    return chosen;
}

/* Publishing under the lock keeps one writer per run, even if an abandoned job and its successor
 * share their results. A repeated step is already there. */
static void publish(SpnJob *job, const SpnRun *run)
{
    int step = run->steps_done - 1;
    if (spn_results_count(job->results, run->index) == step)
        spn_results_append(job->results, run->index, &run->measurement,
                           (const float *const *)run->details);
    job->work_done += run->cost;
}

/* Waking another while it holds the lock may cost a worker its processor. With its low priority it
 * would get that back only after many time slices, for which the window's thread would wait. */
static void unlock_and_wake(SpnRunner *runner, int (*wake)(pthread_cond_t *))
{
    pthread_mutex_unlock(&runner->lock);
    wake(&runner->work_arrived);
}

/* Called with the lock held, which it gives up while it computes. False if nothing can be done. */
static bool take_step(SpnRunner *runner)
{
    SpnJob *job = choose_job(runner, false);
    if (!job && !(job = choose_job(runner, true)))
        return false;
    SpnRun *run = !job->first || may_begin_run(job, false) ? begin_run(job) : dequeue(job);
    run->cost = spn_run_step_cost(&job->experiment, run->steps_done);
    atomic_store(&run->sweeps_done, 0);
    g_ptr_array_add(job->in_hand, run);

    unlock_and_wake(runner, pthread_cond_signal); /* there may be more to do */
    bool advanced = spn_run_advance(run, &job->experiment, &job->cancel);
    pthread_mutex_lock(&runner->lock);

    g_ptr_array_remove_fast(job->in_hand, run);
    if (advanced && !spn_cancelled(&job->cancel))
        publish(job, run);
    if (run->steps_done < job->steps) {
        enqueue(job, run);
    } else {
        spn_run_free(run);
        count_live(job, -1);
    }

    if (is_finished(job))
        pthread_cond_broadcast(&runner->job_finished);
    return true;
}

static void free_job(SpnJob *job)
{
    while (job->first)
        spn_run_free(dequeue(job));
    g_ptr_array_unref(job->in_hand);
    spn_results_unref(job->results);
    g_free(job);
}

/* Like take_step, for freeing a cancelled job that no worker has in hand. */
static bool clear_away(SpnRunner *runner)
{
    for (guint i = 0; i < runner->jobs->len; i++) {
        SpnJob *job = runner->jobs->pdata[i];
        if (!spn_cancelled(&job->cancel) || job->in_hand->len > 0)
            continue;

        g_ptr_array_remove_index(runner->jobs, i);
        count_live(job, -job->live);
        unlock_and_wake(runner, pthread_cond_broadcast);
        free_job(job);
        pthread_mutex_lock(&runner->lock);
        return true;
    }
    return false;
}

static void *work(void *data)
{
    SpnRunner *runner = data;
    if (runner->for_window)
        spn_system_defer_thread();
    pthread_mutex_lock(&runner->lock);
    while (!runner->stopping || runner->jobs->len > 0)
        if (!clear_away(runner) && !take_step(runner))
            pthread_cond_wait(&runner->work_arrived, &runner->lock);
    pthread_mutex_unlock(&runner->lock);
    return NULL;
}

SpnRunner *spn_runner_new(int threads, bool for_window)
{
    threads = spn_system_prepare_threads(threads > 0 ? threads : spn_system_processors());

    if (for_window)
        spn_system_keep_freed_memory();

    SpnRunner *runner = g_new0(SpnRunner, 1);
    runner->for_window = for_window;
    runner->jobs = g_ptr_array_new();
    runner->threads = g_ptr_array_new();

    pthread_cond_init(&runner->job_finished, NULL);
    pthread_cond_init(&runner->work_arrived, NULL);
    pthread_mutex_init(&runner->lock, NULL);

    /* If the system refuses some threads, fewer give the same numbers. */
    for (GThread *thread; (int)runner->threads->len < threads &&
                          (thread = g_thread_try_new("runner", work, runner, NULL));)
        g_ptr_array_add(runner->threads, thread);
    runner->ceiling = spn_system_memory() / 2;
    runner->budget = for_window ? fmin(threads * budget_per_thread, runner->ceiling) : 0;
    return runner;
}

int spn_runner_threads(const SpnRunner *runner)
{
    return (int)runner->threads->len;
}

void spn_runner_free(SpnRunner *runner)
{
    if (!runner)
        return;
    pthread_mutex_lock(&runner->lock);
    runner->stopping = true;
    for (guint i = 0; i < runner->jobs->len; i++)
        spn_cancel_raise(&((SpnJob *)runner->jobs->pdata[i])->cancel);
    unlock_and_wake(runner, pthread_cond_broadcast);

    for (guint i = 0; i < runner->threads->len; i++)
        g_thread_join(runner->threads->pdata[i]);
    g_ptr_array_unref(runner->threads);
    g_ptr_array_unref(runner->jobs);
    pthread_cond_destroy(&runner->work_arrived);
    pthread_cond_destroy(&runner->job_finished);
    pthread_mutex_destroy(&runner->lock);
    g_free(runner);
}

static void estimate(SpnJob *job)
{
    /* Whole, so that sums return to 0. */
    job->run_memory = ceil(spn_experiment_run_memory(&job->experiment));

    double per_run = 0;
    for (int step = 0; step < job->steps; step++)
        per_run += spn_run_step_cost(&job->experiment, step);
    for (int run = job->next_run; run < job->experiment.runs; run += job->stride)
        if (spn_results_count(job->results, run) < job->steps)
            job->work += per_run;
}

SpnJob *spn_runner_start(SpnRunner *runner, const SpnExperiment *experiment, SpnResults *results,
                         SpnShard shard)
{
    SpnJob *job = g_new(SpnJob, 1);
    *job = (SpnJob){
        .runner = runner,
        .experiment = *experiment,
        .results = g_atomic_rc_box_acquire(results),
        .steps = spn_schedule_length(experiment),
        .next_run = shard.index - 1,
        .stride = shard.count,
        .in_hand = g_ptr_array_new(),
    };
    skip_finished_runs(job);
    if (has_runs_to_begin(job))
        estimate(job);

    pthread_mutex_lock(&runner->lock);
    g_ptr_array_add(runner->jobs, job);
    unlock_and_wake(runner, pthread_cond_broadcast);
    return job;
}

void spn_job_set_paused(SpnJob *job, bool paused)
{
    pthread_mutex_lock(&job->runner->lock);
    if (job->paused && !paused)
        pthread_cond_broadcast(&job->runner->work_arrived);
    job->paused = paused;
    pthread_mutex_unlock(&job->runner->lock);
}

bool spn_job_wait(SpnJob *job, double seconds)
{
    SpnRunner *runner = job->runner;
    gint64 end = g_get_real_time() + (gint64)(fmin(seconds, 1e9) * G_USEC_PER_SEC);
    struct timespec deadline = {end / G_USEC_PER_SEC, end % G_USEC_PER_SEC * 1000};

    pthread_mutex_lock(&runner->lock);
    bool waiting = seconds > 0;
    while (waiting && !is_finished(job))
        waiting = pthread_cond_timedwait(&runner->job_finished, &runner->lock, &deadline) == 0;
    bool finished = is_finished(job);
    pthread_mutex_unlock(&runner->lock);
    return finished;
}

static double work_under_way(const SpnJob *job)
{
    double work = 0;
    for (guint i = 0; i < job->in_hand->len; i++) {
        const SpnRun *run = job->in_hand->pdata[i];
        work += run->cost * atomic_load(&run->sweeps_done) / job->experiment.sweeps /
                job->experiment.replicas;
    }
    return work;
}

double spn_job_progress(const SpnJob *job)
{
    pthread_mutex_lock(&job->runner->lock);
    double progress =
        is_finished(job) ? 1 : fmin((job->work_done + work_under_way(job)) / job->work, 1);
    pthread_mutex_unlock(&job->runner->lock);
    return progress;
}

double spn_job_work(const SpnJob *job)
{
    return job->work * job->experiment.sweeps * spn_machine_weight_count(&job->experiment.machine);
}

void spn_job_free(SpnJob *job)
{
    if (!job)
        return;
    SpnRunner *runner = job->runner;
    pthread_mutex_lock(&runner->lock);
    spn_cancel_raise(&job->cancel);
    unlock_and_wake(runner, pthread_cond_signal);
}
