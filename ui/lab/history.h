/* Undo and redo. Desks share their results, so a long history is cheap. */
#pragma once

#include "ui/lab/state.h"

typedef struct {
    GQueue past, future; /* SpnLabState, the nearest first */
    GQueue put_away; /* SpnLabState with unsaved curves, the latest first. No limit drops them */
    const void *last_control;
    gint64 last_time;
} SpnHistory;

void spn_history_clear(SpnHistory *history);

/* Takes the state as it was before a change. Changes by one `control` in quick succession are one
 * drag, and one step back; NULL always makes a step. */
void spn_history_record(SpnHistory *history, SpnLabState *before, const void *control);

/* Notes that a file was written over, so that the other states' kept curves are no longer in it. */
void spn_history_forget_file(SpnHistory *history, const char *path);

/* Call when one state takes the place of another. If they are of different scenes or files, unsaved
 * curves on the one that is left are put away, and those of the other no longer are. */
void spn_history_switch_document(SpnHistory *history, const SpnLabState *left,
                                 const SpnLabState *reached);

/* Exchanges the present state for its neighbour, which must exist. */
SpnLabState *spn_history_move(SpnHistory *history, SpnLabState *present, bool forwards);
