#include "core/session/session.h"

#include "core/base/error.h"
#include "core/base/parameter_type.h"
#include "core/experiment/schedule.h"

#include <string.h>

const SpnParameter spn_shard_parameter = {"shard", .type = &spn_type_shard, .max = SPN_MAX_RUNS};

SpnSession *spn_session_new(void)
{
    SpnSession *session = g_new(SpnSession, 1);
    *session = (SpnSession){
        .title = g_strdup(""),
        .caption = g_strdup(""),
        .source = g_strdup(""),
        .curves = g_ptr_array_new_with_free_func((GDestroyNotify)spn_curve_free),
        .data = g_ptr_array_new_with_free_func((GDestroyNotify)spn_data_free),
        .remarks = g_ptr_array_new_with_free_func(g_free),
        .display = spn_display_default(),
        .shard = SPN_ALL_SHARDS,
    };
    return session;
}

SpnSession *spn_session_copy(const SpnSession *session)
{
    SpnSession *copy = g_memdup2(session, sizeof *session);
    copy->title = g_strdup(session->title);
    copy->caption = g_strdup(session->caption);
    copy->source = g_strdup(session->source);
    copy->data = g_ptr_array_new_with_free_func((GDestroyNotify)spn_data_free);
    for (guint i = 0; i < session->data->len; i++)
        g_ptr_array_add(copy->data, spn_data_copy(session->data->pdata[i]));
    copy->remarks = g_ptr_array_new_with_free_func(g_free);
    copy->curves = g_ptr_array_new_with_free_func((GDestroyNotify)spn_curve_free);
    for (guint i = 0; i < session->curves->len; i++)
        g_ptr_array_add(copy->curves, spn_curve_copy(session->curves->pdata[i]));
    return copy;
}

void spn_session_free(SpnSession *session)
{
    if (!session)
        return;
    g_free(session->title);
    g_free(session->caption);
    g_free(session->source);
    g_ptr_array_unref(session->curves);
    g_ptr_array_unref(session->data);
    g_ptr_array_unref(session->remarks);
    g_free(session);
}

SpnCurve *spn_session_current(const SpnSession *session)
{
    return session->curves->len > 0 ? session->curves->pdata[session->curves->len - 1] : NULL;
}

GArray *spn_session_trail(const SpnSession *session)
{
    return spn_trail_points(spn_session_current(session)->trail);
}

void spn_session_place_data(const SpnSession *session, SpnData *data)
{
    if (data->view == SPN_NO_VIEW)
        data->view = data->learning_curve ? SPN_VIEW_EPS_G : session->display.panels.views[0];
    const SpnCurve *shown = spn_session_current(session);
    for (guint i = 0; i < session->curves->len; i++)
        if (!spn_session_curve(session, i)->hidden)
            shown = session->curves->pdata[i];
    if (!(spn_views[data->view].traits & SPN_ALONG_AXIS))
        data->axis = NULL;
    else if (!data->axis)
        data->axis = shown ? spn_schedule_axis(&shown->experiment) : SPN_ALPHA_AXIS;
}

static gboolean has_label(const void *data, const void *label)
{
    return g_str_equal(((const SpnData *)data)->label, label);
}

void spn_session_add_data(SpnSession *session, SpnData *data)
{
    spn_session_place_data(session, data);
    g_autofree char *name = g_strdup(data->label);
    guint index;
    for (int number = 2;
         g_ptr_array_find_with_equal_func(session->data, data->label, has_label, &index);
         number++) {
        SpnData *other = session->data->pdata[index];
        if (other->view == data->view && other->axis == data->axis &&
            spn_data_same_points(other, data)) {
            session->data->pdata[index] = data;
            spn_data_free(other);
            return;
        }
        g_free(data->label);
        data->label = g_strdup_printf("%s (%d)", name, number);
    }
    g_ptr_array_add(session->data, data);
}

void spn_session_adopt_runs(SpnSession *session, const SpnSession *other)
{
    for (guint pair = 0; pair < session->curves->len * other->curves->len; pair++) {
        SpnCurve *curve = session->curves->pdata[pair / other->curves->len];
        const SpnCurve *source = other->curves->pdata[pair % other->curves->len];
        if (source->outdated || curve->outdated || !*source->program ||
            !spn_experiment_same(&curve->experiment, &source->experiment, SPN_ONE_RUN))
            continue;
        for (int run = session->shard.index - 1; run < curve->experiment.runs;
             run += session->shard.count)
            spn_results_copy_run(curve->results, source->results, run);
    }
}

bool spn_session_validate(const SpnSession *session, GError **error)
{
    if (session->curves->len > SPN_MAX_CURVES)
        return spn_refuse(error, "a session holds at most %d curves", SPN_MAX_CURVES);
    if (session->data->len > SPN_MAX_DATA_SETS)
        return spn_refuse(error, "a session holds at most %d sets of outside data",
                          SPN_MAX_DATA_SETS);
    if (session->curves->len > 0 && spn_session_trail(session)->len > SPN_MAX_TRAIL)
        return spn_refuse(error, "a trail holds at most %d points", SPN_MAX_TRAIL);

    size_t longest = MAX(strlen(session->title), strlen(session->caption));
    longest = MAX(longest, strlen(session->source));
    int64_t measurements = 0;
    for (guint i = 0; i < session->curves->len; i++) {
        const SpnCurve *curve = session->curves->pdata[i];
        measurements += (int64_t)curve->experiment.runs * spn_schedule_length(&curve->experiment);
        longest = MAX(longest, MAX(strlen(curve->label), strlen(curve->program)));
    }

    if (longest > SPN_MAX_TEXT_BYTES)
        return spn_refuse(error, "a label, title, caption or source holds at most %d bytes",
                          SPN_MAX_TEXT_BYTES);
    return measurements <= SPN_MAX_MEASUREMENTS ||
           spn_refuse(error,
                      "`runs`: runs x steps come to %" G_GINT64_FORMAT " over all curves, and "
                      "the limit is %d",
                      measurements, SPN_MAX_MEASUREMENTS);
}
