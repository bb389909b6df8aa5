/* What is saved, opened and drawn: curves, and how to show them. For one thread at a time. */
#pragma once

#include "core/experiment/run/results.h"
#include "core/session/corrections.h"
#include "core/session/display.h"
#include "core/session/points.h"

enum { SPN_MAX_TEXT_BYTES = 65536 };

typedef struct {
    char *label;   /* the user's plain text; empty if the legend is to name the curve */
    char *program; /* the version that computed the runs; empty if the file does not say */
    const SpnCorrection *outdated; /* what those runs lack, decided on opening them; or NULL */
    bool hidden;
    SpnExperiment experiment;
    SpnResults *results; /* of the runs; never NULL */
    SpnResults *trail; /* of the hands-on student; never NULL, and read only on the current curve */
} SpnCurve;

typedef struct {
    char *title, *caption, *source; /* of a scene; plain text, never NULL */
    GPtrArray *curves;              /* SpnCurve, owned; the last is the current one */
    GPtrArray *data;                /* SpnData, owned */
    GPtrArray *remarks;             /* warnings from reading or drawing it; not copied or saved */
    SpnDisplay display;
    SpnShard shard; /* the share of the runs that was asked for; it lets merge name a lost one */
} SpnSession;

extern const SpnParameter spn_shard_parameter; /* of an SpnShard */

/* With empty results. */
SpnCurve *spn_curve_new(const SpnExperiment *experiment);

/* Shares the results of the runs, and copies the trail. */
SpnCurve *spn_curve_copy(const SpnCurve *curve);
void spn_curve_free(SpnCurve *curve);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnCurve, spn_curve_free)

/* A curve for another valid experiment, with the label of `curve` and those of its runs in `shard`
 * that the experiment would compute again. */
SpnCurve *spn_curve_vary(const SpnCurve *curve, const SpnExperiment *experiment, SpnShard shard);

/* Records that the curve's runs were computed by the same version as those of `source`. */
void spn_curve_inherit_version(SpnCurve *curve, const SpnCurve *source);

/* Gives the curve empty results of its own. */
void spn_curve_forget_runs(SpnCurve *curve);

/* Takes the trail. */
void spn_curve_set_trail(SpnCurve *curve, SpnResults *trail);

/* With no curves and the default display. */
SpnSession *spn_session_new(void);
SpnSession *spn_session_copy(const SpnSession *session);
void spn_session_free(SpnSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnSession, spn_session_free)

static inline SpnCurve *spn_session_curve(const SpnSession *session, guint index)
{
    return session->curves->pdata[index];
}

SpnCurve *spn_session_current(const SpnSession *session);

/* The SpnTrailPoint of the current curve, which must exist. */
GArray *spn_session_trail(const SpnSession *session);

/* Data that do not say what they are belong to the first view, and to the axis that it sweeps. */
void spn_session_place_data(const SpnSession *session, SpnData *data);

/* Takes and places the data. They replace a set that is the same, and are numbered if another one
 * has their label. */
void spn_session_add_data(SpnSession *session, SpnData *data);

/* Gives the curves the runs of `other` that they would compute again, unless those are outdated. */
void spn_session_adopt_runs(SpnSession *session, const SpnSession *other);

/* Checks the limits on curves, measurements, trail and texts, within which a saved session can be
 * opened again. */
bool spn_session_validate(const SpnSession *session, GError **error);

/* Adds the runs of `shard` to `session`. Refuses other experiments and runs that both have, and
 * then leaves `session` as it was. */
bool spn_session_merge(SpnSession *session, const SpnSession *shard, GError **error);

/* Whether any curve that has this run has not finished it. */
bool spn_session_lacks_run(const SpnSession *session, int run);

/* The most runs that one of the curves asks for. */
int spn_session_runs(const SpnSession *session);
