#include "core/session/lesson.h"

#include "core/base/error.h"
#include "core/base/parameter_type.h"

#include <math.h>

static const SpnChoice handles[] = {{"none", "None"},
                                    {"cursor", "The cursor"},
                                    {"hands-on", "The hands-on student"},
                                    {"temperature", "Temperature"},
                                    {"inputs", "Input size"},
                                    {"hidden-units", "Hidden units"},
                                    {"noise", "Label noise"},
                                    {0}};

const SpnParameter spn_slider_parameter = {
    "slider",           .type = &spn_type_choice, offsetof(SpnLessonStep, slider),
    .choices = handles, .label = "Slider",        .help = "What this step hands to the class."};

static void free_step(void *data)
{
    SpnLessonStep *step = data;
    spn_session_free(step->session);
    g_free(step->question);
    g_free(step->answer);
    g_free(step->command);
    g_free(step);
}

SpnLesson *spn_lesson_new(const char *title)
{
    SpnLesson *lesson = g_atomic_rc_box_new(SpnLesson);
    *lesson = (SpnLesson){g_strdup(title), g_ptr_array_new_with_free_func(free_step)};
    return lesson;
}

static void clear_lesson(void *data)
{
    SpnLesson *lesson = data;
    g_free(lesson->title);
    g_ptr_array_unref(lesson->steps);
}

void spn_lesson_unref(SpnLesson *lesson)
{
    g_atomic_rc_box_release_full(lesson, clear_lesson);
}

static SpnLessonStep *append(SpnLesson *lesson, SpnSession *session, const SpnLessonStep *model)
{
    const SpnLessonStep step = {session,
                                g_strdup(model ? model->question : ""),
                                g_strdup(model ? model->answer : ""),
                                g_strdup(model ? model->command : ""),
                                model ? model->slider : SPN_HANDLE_NONE,
                                model && model->replay,
                                model && model->words_only};
    g_ptr_array_add(lesson->steps, g_memdup2(&step, sizeof step));
    return spn_lesson_step(lesson, lesson->steps->len - 1);
}

SpnLesson *spn_lesson_copy(const SpnLesson *lesson)
{
    SpnLesson *copy = spn_lesson_new(lesson->title);
    for (guint i = 0; i < lesson->steps->len; i++)
        append(copy, spn_session_copy(spn_lesson_step(lesson, i)->session),
               spn_lesson_step(lesson, i));
    return copy;
}

static const SpnCurve *find_twin(const GPtrArray *simulations, const SpnCurve *curve)
{
    for (guint i = 0; i < simulations->len; i++) {
        const SpnCurve *other = spn_session_current(simulations->pdata[i]);
        if (spn_experiment_same(&other->experiment, &curve->experiment, SPN_SIMULATION) &&
            (spn_results_begun(curve->results) == 0 || curve->outdated == other->outdated))
            return other;
    }
    return NULL;
}

GPtrArray *spn_lesson_simulations(const SpnLesson *lesson)
{
    GPtrArray *simulations = g_ptr_array_new_with_free_func((GDestroyNotify)spn_session_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < lesson->steps->len; i++) {
        const GPtrArray *curves = spn_lesson_step(lesson, i)->session->curves;
        for (guint j = 0; j < curves->len; j++) {
            if (!g_hash_table_add(seen, ((SpnCurve *)curves->pdata[j])->results))
                continue;
            SpnSession *alone = spn_session_new();
            g_ptr_array_add(alone->curves, spn_curve_copy(curves->pdata[j]));
            g_ptr_array_add(simulations, alone);
        }
    }
    return simulations;
}

static double count_measurements(const SpnCurve *curve)
{
    return (double)curve->experiment.runs * spn_schedule_length(&curve->experiment);
}

SpnLessonStep *spn_lesson_add(SpnLesson *lesson, SpnSession *session, GError **error)
{
    g_autoptr(GPtrArray) simulations = spn_lesson_simulations(lesson);
    double measurements = 0;
    for (guint i = 0; i < simulations->len; i++)
        measurements += count_measurements(spn_session_current(simulations->pdata[i]));
    for (guint i = 0; i < session->curves->len; i++) {
        SpnCurve *curve = session->curves->pdata[i];
        const SpnCurve *twin = find_twin(simulations, curve);
        if (!twin || spn_results_progress(twin->results) < spn_results_progress(curve->results)) {
            measurements += count_measurements(curve);
            continue;
        }
        spn_results_unref(curve->results);
        curve->results = g_atomic_rc_box_acquire(twin->results);
        spn_curve_inherit_version(curve, twin);
    }
    if (lesson->steps->len < SPN_MAX_LESSON_STEPS && measurements <= SPN_MAX_MEASUREMENTS)
        return append(lesson, session, NULL);
    spn_session_free(session);
    spn_refuse(error, "a lesson holds at most %d steps, and %d measurements in all",
               SPN_MAX_LESSON_STEPS, SPN_MAX_MEASUREMENTS);
    return NULL;
}

bool spn_session_is_computed(const SpnSession *session)
{
    for (guint i = 0; i < session->curves->len; i++) {
        const SpnCurve *curve = spn_session_curve(session, i);
        if (curve->experiment.runs > 0 && !curve->outdated &&
            spn_results_progress(curve->results) < 1)
            return false;
    }
    return true;
}

/* A hidden way back is not played, and a view of one place plays until it is there. */
static int extent_of(const SpnSession *session)
{
    const SpnExperiment *experiment = &spn_session_current(session)->experiment;
    const SpnDisplay *display = &session->display;
    const int points = spn_schedule_range(experiment)->points;
    if (!(display->layers & (SPN_LAYER_UP | SPN_LAYER_DOWN)))
        return 0;
    if (spn_views[display->panels.views[0]].traits & SPN_AT_CURSOR && !isnan(display->at_x) &&
        points > 1)
        return 1 + spn_schedule_nearest(experiment, G_MAXINT, display->at_direction, display->at_x);
    const SpnLayer back = spn_schedule_axis(experiment)->falling ? SPN_LAYER_UP : SPN_LAYER_DOWN;
    return experiment->protocol->route.returns && !(display->layers & back) ? points : G_MAXINT;
}

static int count_shared_curves(const SpnSession *a, const SpnSession *b)
{
    guint count = 0;
    while (count < MIN(a->curves->len, b->curves->len) &&
           spn_experiment_same(&spn_session_curve(a, count)->experiment,
                               &spn_session_curve(b, count)->experiment, SPN_SIMULATION))
        count++;
    return (int)count;
}

SpnCue spn_lesson_cue(const SpnLesson *lesson, guint index)
{
    const SpnLessonStep *step = spn_lesson_step(lesson, index);
    const int curves = (int)step->session->curves->len, extent = extent_of(step->session);
    if (index == 0 || step->replay)
        return (SpnCue){0, 0, extent};
    const int shared =
        count_shared_curves(spn_lesson_step(lesson, index - 1)->session, step->session);
    const SpnCue before = spn_lesson_cue(lesson, index - 1);
    if (shared < curves)
        return (SpnCue){shared, 0, extent};
    return (SpnCue){MIN(before.first, curves - 1), before.until, MAX(extent, before.until)};
}
