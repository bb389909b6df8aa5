#include "ui/lab/rough.h"

#include "core/base/number.h"
#include "core/experiment/run/run.h"

#include <math.h>

static const double WORK = 4e11; /* in the units of spn_run_work: two seconds or so */
enum { LEAST_SWEEPS = 20, LEAST_GAIN = 20 };

SpnSession *spn_rough_session(const SpnCurve *curve)
{
    SpnExperiment rough = curve->experiment;
    if (!rough.learner->thermal || !rough.protocol->method->averages || rough.runs == 0 ||
        spn_results_begun(curve->results) > 0)
        return NULL;
    const double share = WORK / spn_run_work(&rough);
    if (LEAST_GAIN * share > rough.runs || share * rough.sweeps < LEAST_SWEEPS)
        return NULL;
    rough.sweeps = (int)spn_number_round(fmin(share, 1) * rough.sweeps, 1);
    rough.runs = 1;
    /* So hasty a student would not find the rule, and have no way back to show. */
    rough.protocol = spn_protocol_with_both_branches(rough.protocol);
    SpnSession *session = spn_session_new();
    g_ptr_array_add(session->curves, spn_curve_new(&rough));
    return session;
}
