#include "core/analysis/statistics.h"
#include "tests/core/experiment/samples.h"

static const char *const variety[] = {
    "runs=12",
    "architecture=full weights=spherical inputs=7 protocol=down temperature=0",
    "architecture=parity weights=spherical algorithm=least-action protocol=fresh",
};

static void test_threads(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(variety); i++) {
        g_autoptr(SpnSession) alone = sample_session(variety[i]);
        g_assert_cmpfloat(spn_results_progress(spn_session_current(alone)->results), ==, 1);
        for (int threads = 1; threads <= 7; threads += 3) {
            g_autoptr(SpnSession) replay = sample_empty_session(variety[i]);
            sample_simulate(spn_session_current(replay), threads, SPN_ALL_SHARDS);
            assert_same_session(replay, alone);
        }
    }
}

static void test_new_temperature(void)
{
    g_autoptr(SpnSession) cold = sample_session("alpha=2 sweeps=1 temperature=900000");
    g_autoptr(SpnSession) hot = sample_session("alpha=2 sweeps=1 temperature=1000000");
    g_autoptr(SpnSession) other = sample_session("alpha=2 sweeps=1 temperature=1000000 seed=2");

    /* So hot that every move is accepted, the runs are equal only if all else is. */
    spn_session_current(cold)->experiment = spn_session_current(hot)->experiment;
    assert_same_session(cold, hot);
    g_autofree char *first = csv_of(hot, SPN_TABLE_RUNS);
    g_autofree char *second = csv_of(other, SPN_TABLE_RUNS);
    g_assert_cmpstr(first, !=, second);
}

static SpnSession *simulate_shard(const char *changes, SpnShard shard)
{
    SpnSession *session = sample_empty_session(changes);
    session->shard = shard;
    sample_simulate(spn_session_current(session), 2, shard);
    return session;
}

static void test_shards(void)
{
    g_autoptr(SpnSession) whole = sample_session("runs=5");
    for (int count = 2; count <= 6; count += 2) {
        g_autoptr(SpnSession) merged = simulate_shard("runs=5", (SpnShard){count, count});
        g_assert_true(spn_session_lacks_run(merged, 0));
        for (int index = 1; index < count; index++) {
            g_autoptr(SpnSession) shard = simulate_shard("runs=5", (SpnShard){index, count});
            g_assert_true(spn_session_merge(merged, shard, NULL));
        }
        assert_same_session(merged, whole);
    }

    GError *error = NULL;
    g_autoptr(SpnSession) repeated = simulate_shard("runs=5", (SpnShard){2, 2});
    g_assert_false(spn_session_merge(whole, repeated, &error));
    assert_refusal(&error, "run 1 is repeated");
    g_autoptr(SpnSession) foreign = sample_empty_session("runs=5 seed=7");
    g_assert_false(spn_session_merge(whole, foreign, &error));
    assert_refusal(&error, "seed is 7, not 1");
}

/* Jobs on one set of results overlap with their predecessors, while this thread reads. */
static void test_restarts(void)
{
    const char *changes = "runs=6 alpha=1:4:20 sweeps=40";
    g_autoptr(SpnSession) unbroken = sample_session(changes);
    g_autoptr(SpnSession) session = sample_empty_session(changes);
    SpnCurve *curve = spn_session_current(session);
    g_autoptr(SpnRunner) runner = spn_runner_new(3, false);

    bool finished = false;
    for (double patience = 1e-5; !finished; patience *= 1.2) {
        g_autoptr(SpnJob) job =
            spn_runner_start(runner, &curve->experiment, curve->results, SPN_ALL_SHARDS);
        spn_job_set_paused(job, true);
        spn_job_set_paused(job, false);
        finished = spn_job_wait(job, patience);
        spn_results_summarise(curve->results, 0, SPN_EPS_G, SPN_ALL_RUNS);
    }
    assert_same_session(session, unbroken);
}

static void test_cancel(void)
{
    g_autoptr(SpnSession) endless = sample_empty_session("sweeps=1000000000 temperature=9");
    g_autoptr(SpnSession) brief = sample_empty_session("");
    SpnCurve *first = spn_session_current(endless), *second = spn_session_current(brief);
    g_autoptr(SpnRunner) runner = spn_runner_new(1, false);

    SpnJob *cancelled =
        spn_runner_start(runner, &first->experiment, first->results, SPN_ALL_SHARDS);
    while (spn_job_progress(cancelled) == 0) /* it grows within the first step */
        g_assert_false(spn_job_wait(cancelled, 0.001));
    spn_job_free(cancelled);
    g_autoptr(SpnJob) next =
        spn_runner_start(runner, &second->experiment, second->results, SPN_ALL_SHARDS);
    g_assert_true(spn_job_wait(next, 200));
    g_assert_cmpint(spn_results_begun(first->results), ==, 0);
}

static int total_steps(const SpnResults *results)
{
    int steps = 0;
    for (int run = 0; run < spn_results_runs(results); run++)
        steps += spn_results_count(results, run);
    return steps;
}

/* Stopped at any moment, the runs of two curves are at nearly the same step. */
static void test_together(void)
{
    g_autoptr(SpnSession) a = sample_empty_session("alpha=1:2:10000 sweeps=200 runs=4");
    g_autoptr(SpnSession) b = sample_empty_session("alpha=1:2:10000 sweeps=20 runs=40");
    SpnCurve *curves[] = {spn_session_current(a), spn_session_current(b)};
    g_autoptr(SpnRunner) runner = spn_runner_new(1, true);
    SpnJob *jobs[2];
    for (int i = 0; i < 2; i++)
        jobs[i] =
            spn_runner_start(runner, &curves[i]->experiment, curves[i]->results, SPN_ALL_SHARDS);

    /* The first job had a head start. */
    int lead = spn_results_count(curves[0]->results, 0);
    while (spn_results_front(curves[1]->results) < lead + 5)
        g_assert_false(spn_job_wait(jobs[1], 0.001));
    for (int i = 0; i < 2; i++)
        spn_job_set_paused(jobs[i], true);

    int paused_at = total_steps(curves[1]->results);
    g_assert_false(spn_job_wait(jobs[1], 0.02));
    g_assert_cmpint(total_steps(curves[1]->results), <=, paused_at + 1);
    for (int i = 0; i < 2; i++)
        spn_job_free(jobs[i]);

    int front = spn_results_front(curves[0]->results);
    for (int i = 0; i < 2; i++)
        for (int run = 0; run < curves[i]->experiment.runs; run++)
            g_assert_cmpint(ABS(spn_results_count(curves[i]->results, run) - front), <=, 2);
}

/* Side by side, no run would be whole until the very end. */
static void test_shard_in_turn(void)
{
    g_autoptr(SpnSession) session = sample_empty_session("alpha=1:2:200 sweeps=20 runs=2000");
    SpnCurve *curve = spn_session_current(session);
    g_autoptr(SpnRunner) runner = spn_runner_new(1, false);
    g_autoptr(SpnJob) job =
        spn_runner_start(runner, &curve->experiment, curve->results, (SpnShard){2, 2});
    while (spn_results_count(curve->results, 3) == 0)
        spn_job_wait(job, 0.001);
    g_assert_cmpint(spn_results_count(curve->results, 1), ==, 400);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/runner/replay-gives-the-same-bytes-on-any-threads", test_threads);
    g_test_add_func("/runner/a-new-temperature-keeps-teacher-examples-and-start",
                    test_new_temperature);
    g_test_add_func("/runner/merged-shards-equal-the-whole", test_shards);
    g_test_add_func("/runner/restarts-equal-an-unbroken-job", test_restarts);
    g_test_add_func("/runner/a-cancelled-step-leaves-no-point", test_cancel);
    g_test_add_func("/runner/runs-and-curves-advance-together", test_together);
    g_test_add_func("/runner/a-shard-finishes-its-runs-in-turn", test_shard_in_turn);
    return g_test_run();
}
