#include "ui/lab/history.h"

enum { MOST_STEPS = 50, DRAG_PAUSE_US = 800000 };

static void empty(GQueue *states)
{
    g_queue_clear_full(states, (GDestroyNotify)spn_state_free);
}

void spn_history_clear(SpnHistory *history)
{
    empty(&history->past);
    empty(&history->future);
    empty(&history->put_away);
}

void spn_history_record(SpnHistory *history, SpnLabState *before, const void *control)
{
    const gint64 now = g_get_monotonic_time();
    if (control && control == history->last_control && now - history->last_time < DRAG_PAUSE_US)
        spn_state_free(before);
    else
        g_queue_push_head(&history->past, before);
    if (history->past.length > MOST_STEPS)
        spn_state_free(g_queue_pop_tail(&history->past));
    empty(&history->future);
    history->last_control = control;
    history->last_time = now;
}

void spn_history_join_last_two(SpnHistory *history)
{
    spn_state_free(g_queue_pop_head(&history->past));
}

void spn_history_forget_file(SpnHistory *history, const char *path)
{
    const GList *const sides[] = {history->past.head, history->future.head};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        for (const GList *link = sides[i]; link; link = link->next) {
            SpnLabState *state = link->data;
            state->unsaved |=
                g_strcmp0(state->path, path) == 0 && spn_state_listed_count(state) > 0;
        }
}

void spn_history_switch_document(SpnHistory *history, const SpnLabState *left,
                                 const SpnLabState *reached)
{
    if (left->opened_at == reached->opened_at)
        return;
    for (GList *link = history->put_away.head; link; link = link->next)
        if (((const SpnLabState *)link->data)->opened_at == reached->opened_at) {
            spn_state_free(link->data);
            g_queue_delete_link(&history->put_away, link);
            break;
        }
    if (left->unsaved)
        g_queue_push_head(&history->put_away, spn_state_copy(left));
}

SpnLabState *spn_history_move(SpnHistory *history, SpnLabState *present, bool forwards)
{
    history->last_control = NULL;
    g_queue_push_head(forwards ? &history->past : &history->future, present);
    return g_queue_pop_head(forwards ? &history->future : &history->past);
}
