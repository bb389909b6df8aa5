#include "ui/lab/desk.h"

SpnDesk *spn_desk_copy(const SpnDesk *desk)
{
    SpnDesk *copy = g_memdup2(desk, sizeof *desk);
    copy->session = spn_session_copy(desk->session);
    copy->scene = g_strdup(desk->scene);
    copy->path = g_strdup(desk->path);
    return copy;
}

void spn_desk_free(SpnDesk *desk)
{
    spn_session_free(desk->session);
    g_free(desk->scene);
    g_free(desk->path);
    g_free(desk);
}

int spn_desk_kept_count(const SpnDesk *desk)
{
    return (int)desk->session->curves->len - !desk->current_kept - desk->companions;
}
