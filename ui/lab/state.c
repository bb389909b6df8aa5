#include "ui/lab/state.h"

SpnDesk *spn_desk_copy(const SpnDesk *desk)
{
    SpnDesk *copy = g_memdup2(desk, sizeof *desk);
    copy->session = spn_session_copy(desk->session);
    copy->scene = g_strdup(desk->scene);
    copy->path = g_strdup(desk->path);
    copy->lesson = desk->lesson ? g_atomic_rc_box_acquire(desk->lesson) : NULL;
    return copy;
}

void spn_desk_free(SpnDesk *desk)
{
    spn_session_free(desk->session);
    g_free(desk->scene);
    g_free(desk->path);
    g_clear_pointer(&desk->lesson, spn_lesson_unref);
    g_free(desk);
}

int spn_desk_kept_count(const SpnDesk *desk)
{
    return (int)desk->session->curves->len - !desk->current_kept - desk->companions;
}

int spn_desk_listed_count(const SpnDesk *desk)
{
    return spn_desk_kept_count(desk) + (int)desk->session->data->len;
}

SpnKept spn_desk_listed(const SpnDesk *desk, int index)
{
    const SpnSession *session = desk->session;
    const int beyond = index - spn_desk_kept_count(desk);
    if (beyond < 0) {
        SpnCurve *curve = session->curves->pdata[index];
        return (SpnKept){&curve->label, &curve->hidden, index};
    }
    SpnData *data = session->data->pdata[beyond];
    return (SpnKept){&data->label, &data->hidden, (int)session->curves->len + beyond};
}

const SpnLessonStep *spn_desk_step(const SpnDesk *desk)
{
    return desk->lesson ? spn_lesson_step(desk->lesson, desk->step) : NULL;
}
