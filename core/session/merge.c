/* Joining the shards of a session. */
#include "core/session/session.h"

#include "core/base/error.h"
#include "core/experiment/schedule.h"

static bool check_curve(const SpnCurve *curve, const SpnCurve *other, GError **error)
{
    const SpnParameter *differs =
        spn_experiment_difference(&curve->experiment, &other->experiment, SPN_EVERYTHING);
    if (differs) {
        g_autofree char *wanted = spn_parameter_format(differs, &curve->experiment);
        g_autofree char *found = spn_parameter_format(differs, &other->experiment);
        return spn_refuse(error, "this is a different experiment: %s is %s, not %s", differs->name,
                          found, wanted);
    }
    const SpnCorrection *ours = curve->outdated, *theirs = other->outdated;
    if (ours != theirs && spn_results_begun(curve->results) && spn_results_begun(other->results))
        return spn_refuse(error,
                          "the runs of one are from before the correction of %s in version %s; "
                          "compute that shard again",
                          (ours ? ours : theirs)->subject, (ours ? ours : theirs)->version);
    for (int run = 0; run < curve->experiment.runs; run++)
        if (spn_results_count(curve->results, run) && spn_results_count(other->results, run))
            return spn_refuse(error, "run %d is repeated: an earlier file has it too", run);
    return true;
}

bool spn_session_merge(SpnSession *session, const SpnSession *shard, GError **error)
{
    if (shard->curves->len != session->curves->len)
        return spn_refuse(error, "this is a different experiment: it has %u curves, not %u",
                          shard->curves->len, session->curves->len);
    for (guint i = 0; i < session->curves->len; i++)
        if (!check_curve(session->curves->pdata[i], shard->curves->pdata[i], error))
            return false;

    for (guint i = 0; i < session->curves->len; i++) {
        SpnCurve *curve = session->curves->pdata[i];
        const SpnCurve *other = shard->curves->pdata[i];
        if (spn_results_begun(curve->results) == 0)
            spn_curve_inherit_version(curve, other);
        for (int run = 0; run < curve->experiment.runs; run++)
            spn_results_copy_run(curve->results, other->results, run);
    }
    session->shard = SPN_ALL_SHARDS;
    return true;
}

bool spn_session_lacks_run(const SpnSession *session, int run)
{
    for (guint i = 0; i < session->curves->len; i++) {
        const SpnCurve *curve = session->curves->pdata[i];
        if (run < curve->experiment.runs &&
            spn_results_count(curve->results, run) < spn_schedule_length(&curve->experiment))
            return true;
    }
    return false;
}

int spn_session_runs(const SpnSession *session)
{
    int runs = 0;
    for (guint i = 0; i < session->curves->len; i++)
        runs = MAX(runs, spn_session_curve(session, i)->experiment.runs);
    return runs;
}
