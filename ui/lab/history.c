#include "ui/lab/history.h"

enum { MOST_STEPS = 50, DRAG_PAUSE_US = 800000 };

static void empty(GQueue *desks)
{
    g_queue_clear_full(desks, (GDestroyNotify)spn_desk_free);
}

void spn_history_clear(SpnHistory *history)
{
    empty(&history->past);
    empty(&history->future);
    empty(&history->put_away);
}

void spn_history_record(SpnHistory *history, SpnDesk *before, const void *control)
{
    const gint64 now = g_get_monotonic_time();
    if (control && control == history->last_control && now - history->last_time < DRAG_PAUSE_US)
        spn_desk_free(before);
    else
        g_queue_push_head(&history->past, before);
    if (history->past.length > MOST_STEPS)
        spn_desk_free(g_queue_pop_tail(&history->past));
    empty(&history->future);
    history->last_control = control;
    history->last_time = now;
}

void spn_history_forget_file(SpnHistory *history, const char *path)
{
    const GList *const sides[] = {history->past.head, history->future.head};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        for (const GList *link = sides[i]; link; link = link->next) {
            SpnDesk *desk = link->data;
            desk->unsaved |= g_strcmp0(desk->path, path) == 0 && spn_desk_listed_count(desk) > 0;
        }
}

void spn_history_change_opening(SpnHistory *history, const SpnDesk *left, const SpnDesk *reached)
{
    if (left->opening == reached->opening)
        return;
    for (GList *link = history->put_away.head; link; link = link->next)
        if (((const SpnDesk *)link->data)->opening == reached->opening) {
            spn_desk_free(link->data);
            g_queue_delete_link(&history->put_away, link);
            break;
        }
    if (left->unsaved)
        g_queue_push_head(&history->put_away, spn_desk_copy(left));
}

SpnDesk *spn_history_undo(SpnHistory *history, SpnDesk *present)
{
    history->last_control = NULL;
    g_queue_push_head(&history->future, present);
    return g_queue_pop_head(&history->past);
}

SpnDesk *spn_history_redo(SpnHistory *history, SpnDesk *present)
{
    history->last_control = NULL;
    g_queue_push_head(&history->past, present);
    return g_queue_pop_head(&history->future);
}
