/* The curve that a class draws on empty axes. It is a set of outside data, and so is saved and
 * exported like any other. */
#include "core/base/number.h"
#include "ui/lab/lab_private.h"

#include <math.h>

static bool find_guess(const SpnSession *session, SpnView view, guint *index)
{
    for (*index = 0; *index < session->data->len; ++*index) {
        const SpnData *data = session->data->pdata[*index];
        if (data->guess && data->view == view)
            return true;
    }
    return false;
}

static const SpnData *guess_of(SpnLab *lab)
{
    const SpnSession *session = lab->state->session;
    guint index;
    return find_guess(session, session->display.panels.views[0], &index)
               ? session->data->pdata[index]
               : NULL;
}

bool spn_lab_has_guess(SpnLab *lab)
{
    return guess_of(lab) != NULL;
}

bool spn_lab_takes_guess(SpnLab *lab)
{
    const SpnDisplay *display = spn_lab_display(lab);
    return spn_views[display->panels.views[0]].traits & SPN_ALONG_AXIS &&
           !(display->layers & (SPN_LAYER_THEORY | SPN_LAYER_UP | SPN_LAYER_DOWN)) &&
           !lab->state->settings.hands_on;
}

/* A NULL guess removes the old one. */
static void put_guess(SpnSession *session, SpnView view, const SpnData *guess)
{
    guint index;
    if (find_guess(session, view, &index))
        g_ptr_array_remove_index(session->data, index);
    if (guess && session->data->len < SPN_MAX_DATA_SETS)
        g_ptr_array_add(session->data, spn_data_copy(guess));
}

static bool same_axes(const SpnSession *a, const SpnSession *b)
{
    return a->display.panels.views[0] == b->display.panels.views[0] &&
           spn_schedule_axis(&spn_session_current(a)->experiment) ==
               spn_schedule_axis(&spn_session_current(b)->experiment);
}

/* In a lesson it also goes to the step with the empty axes, and to the result that follows. */
static void set_guess(SpnLab *lab, const SpnData *guess)
{
    SpnLabState *state = lab->state;
    const SpnView view = state->session->display.panels.views[0];
    put_guess(state->session, view, guess);
    if (!state->lesson) {
        state->unsaved = spn_state_listed_count(state) > 0 && (guess || state->unsaved);
        return;
    }
    const guint asked = state->step - (state->step > 0 && !spn_lab_takes_guess(lab));
    for (guint i = asked; i < MIN(asked + 2, state->lesson->steps->len); i++) {
        SpnSession *session = spn_lesson_step(state->lesson, i)->session;
        if (same_axes(session, state->session))
            put_guess(session, view, guess);
    }
}

/* The old points outside the segment from `a` to `b`, and those two, in the order of x. */
static void redraw(GArray *points, const GArray *old, SpnDataPoint a, SpnDataPoint b)
{
    const SpnDataPoint ends[] = {a.x < b.x ? a : b, a.x < b.x ? b : a};
    guint i = 0;
    for (; old && i < old->len && g_array_index(old, SpnDataPoint, i).x < ends[0].x; i++)
        g_array_append_val(points, g_array_index(old, SpnDataPoint, i));
    g_array_append_vals(points, ends, 2);
    for (; old && i < old->len; i++)
        if (g_array_index(old, SpnDataPoint, i).x > ends[1].x)
            g_array_append_val(points, g_array_index(old, SpnDataPoint, i));
}

void spn_lab_draw_guess(SpnLab *lab, double x, double y)
{
    const SpnDataPoint from = lab->stroke.end,
                       to = {
                           spn_number_round(x, 4), spn_number_round(y, 4), NAN, NAN, NAN, NAN, NAN};
    const bool begun = lab->stroke.points++ > 0;
    lab->stroke.end = to;
    if (!begun)
        return;
    const SpnData *old = guess_of(lab);
    if (from.x == to.x && !lab->stroke.recorded)
        return;
    if (!old && lab->state->session->data->len >= SPN_MAX_DATA_SETS) {
        spn_lab_refuse(lab, "There is no room for a guess: remove a set of data first");
        return;
    }
    if (!lab->stroke.recorded && !lab->state->lesson)
        spn_lab_record_undo(lab, NULL);
    lab->stroke.recorded = true;
    g_autoptr(SpnData) guess = spn_data_new(old ? old->label : "your guess");
    guess->guess = true;
    spn_session_place_data(lab->state->session, guess);
    redraw(guess->points, old ? old->points : NULL, from, to);
    if (guess->points->len <= SPN_MAX_DATA_POINTS)
        set_guess(lab, guess);
    g_signal_emit_by_name(lab, "moved");
}

void spn_lab_end_stroke(SpnLab *lab)
{
    lab->stroke = (SpnStroke){0};
}

void spn_lab_clear_guess(SpnLab *lab)
{
    if (!guess_of(lab))
        return;
    if (!lab->state->lesson)
        spn_lab_record_undo(lab, NULL);
    set_guess(lab, NULL);
    spn_lab_commit(lab);
}
