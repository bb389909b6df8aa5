/* Undo and redo. States share their results, so a long history is cheap. */
#pragma once

#include "ui/lab/state.h"

typedef struct {
    GQueue past, future; /* SpnLabState, the nearest first */
    GQueue put_away; /* SpnLabState with unsaved curves, the latest first. No limit drops them */
    const void *last_control;
    gint64 last_time;
} SpnHistory;

void spn_history_clear(SpnHistory *history);

/* Takes the state as it was before a change. Quick changes by one `control`, as in a drag, make one
 * undo step. With NULL, every change makes a step. */
void spn_history_record(SpnHistory *history, SpnLabState *before, const void *control);

/* One undo will take back both of the last two recorded changes. */
void spn_history_join_last_two(SpnHistory *history);

/* Notes that a file was overwritten, so that other states' curves in it are unsaved again. */
void spn_history_forget_file(SpnHistory *history, const char *path);

/* Call when `reached` replaces `left`. If they come from different scenes or files, `left` is put
 * away if it has unsaved curves, and `reached` no longer counts as put away. */
void spn_history_switch_document(SpnHistory *history, const SpnLabState *left,
                                 const SpnLabState *reached);

/* Exchanges the present state for its neighbour, which must exist. */
SpnLabState *spn_history_move(SpnHistory *history, SpnLabState *present, bool forwards);
