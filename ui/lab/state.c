#include "ui/lab/state.h"

SpnLabState *spn_state_copy(const SpnLabState *state)
{
    SpnLabState *copy = g_memdup2(state, sizeof *state);
    copy->session = spn_session_copy(state->session);
    copy->scene = g_strdup(state->scene);
    copy->path = g_strdup(state->path);
    copy->lesson = state->lesson ? g_atomic_rc_box_acquire(state->lesson) : NULL;
    return copy;
}

void spn_state_free(SpnLabState *state)
{
    spn_session_free(state->session);
    g_free(state->scene);
    g_free(state->path);
    g_clear_pointer(&state->lesson, spn_lesson_unref);
    g_free(state);
}

int spn_state_kept_count(const SpnLabState *state)
{
    return (int)state->session->curves->len - !state->current_kept - state->smaller_sizes;
}

int spn_state_listed_count(const SpnLabState *state)
{
    return spn_state_kept_count(state) + (int)state->session->data->len;
}

SpnKept spn_state_listed(const SpnLabState *state, int index)
{
    const SpnSession *session = state->session;
    const int beyond = index - spn_state_kept_count(state);
    if (beyond < 0) {
        SpnCurve *curve = session->curves->pdata[index];
        return (SpnKept){&curve->label, &curve->hidden, index};
    }
    SpnData *data = session->data->pdata[beyond];
    return (SpnKept){&data->label, &data->hidden, (int)session->curves->len + beyond};
}

const SpnLessonStep *spn_state_step(const SpnLabState *state)
{
    return state->lesson ? spn_lesson_step(state->lesson, state->step) : NULL;
}

SpnStages spn_state_stages(const SpnLabState *state)
{
    return spn_player_stages(&state->session->display, state->lesson != NULL);
}
