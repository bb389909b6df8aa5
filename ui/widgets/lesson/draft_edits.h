/* Changes to the steps of a lesson that is being written, and their undo. */
#pragma once

#include "core/session/lesson.h"

typedef struct {
    SpnLesson *lesson; /* changed in place */
    guint selected;    /* the step that the changes apply to, if there is any */
    GQueue past, future;
} SpnDraftEdits;

/* Takes a reference to the lesson, which may be NULL, and forgets all earlier changes. */
void spn_draft_edits_reset(SpnDraftEdits *edits, SpnLesson *lesson);

/* NULL if the lesson has no steps. */
SpnLessonStep *spn_draft_selected(const SpnDraftEdits *edits);

/* Call before changing the lesson directly. The functions below do so themselves. */
void spn_draft_record(SpnDraftEdits *edits);
void spn_draft_undo(SpnDraftEdits *edits);
void spn_draft_redo(SpnDraftEdits *edits);

/* These two take the session, and fail if the lesson would pass its limits. A new step comes after
 * the selected one. A replaced one keeps its words. */
bool spn_draft_insert(SpnDraftEdits *edits, SpnSession *session, GError **error);
bool spn_draft_replace_picture(SpnDraftEdits *edits, SpnSession *session, GError **error);

/* The place must exist. */
void spn_draft_move(SpnDraftEdits *edits, guint to);
void spn_draft_delete(SpnDraftEdits *edits);
