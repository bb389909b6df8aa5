#include "ui/widgets/lesson/draft_edits.h"

enum { MOST_UNDOS = 500 };

typedef struct {
    SpnLesson *lesson;
    guint selected;
} Version;

static Version *copy_version(const SpnDraftEdits *edits)
{
    return g_memdup2(&(Version){spn_lesson_copy(edits->lesson), edits->selected}, sizeof(Version));
}

static void free_version(void *data)
{
    Version *version = data;
    spn_lesson_unref(version->lesson);
    g_free(version);
}

void spn_draft_edits_reset(SpnDraftEdits *edits, SpnLesson *lesson)
{
    g_queue_clear_full(&edits->past, free_version);
    g_queue_clear_full(&edits->future, free_version);
    g_clear_pointer(&edits->lesson, spn_lesson_unref);
    edits->lesson = lesson ? g_atomic_rc_box_acquire(lesson) : NULL;
    edits->selected = 0;
}

SpnLessonStep *spn_draft_selected(const SpnDraftEdits *edits)
{
    return edits->lesson->steps->len > 0 ? spn_lesson_step(edits->lesson, edits->selected) : NULL;
}

static void remember(SpnDraftEdits *edits, Version *before)
{
    g_queue_clear_full(&edits->future, free_version);
    g_queue_push_head(&edits->past, before);
    if (edits->past.length > MOST_UNDOS)
        free_version(g_queue_pop_tail(&edits->past));
}

void spn_draft_record(SpnDraftEdits *edits)
{
    remember(edits, copy_version(edits));
}

static void exchange(SpnDraftEdits *edits, GQueue *from, GQueue *to)
{
    Version *version = g_queue_pop_head(from);
    if (!version)
        return;
    const SpnLesson present = *edits->lesson;
    const guint selected = edits->selected;
    *edits->lesson = *version->lesson;
    edits->selected = version->selected;
    *version->lesson = present;
    version->selected = selected;
    g_queue_push_head(to, version);
}

void spn_draft_undo(SpnDraftEdits *edits)
{
    exchange(edits, &edits->past, &edits->future);
}

void spn_draft_redo(SpnDraftEdits *edits)
{
    exchange(edits, &edits->future, &edits->past);
}

static void move_step(SpnDraftEdits *edits, guint from, guint to)
{
    GPtrArray *steps = edits->lesson->steps;
    g_ptr_array_insert(steps, (int)to, g_ptr_array_steal_index(steps, from));
    edits->selected = to;
}

bool spn_draft_insert(SpnDraftEdits *edits, SpnSession *session, GError **error)
{
    const guint count = edits->lesson->steps->len;
    Version *before = copy_version(edits);
    if (!spn_lesson_add(edits->lesson, session, error)) {
        free_version(before);
        return false;
    }
    remember(edits, before);
    move_step(edits, count, MIN(edits->selected + 1, count));
    return true;
}

/* The session goes through a lesson without the old picture, which checks the limits and lets it
 * share the runs of the other steps. */
bool spn_draft_replace_picture(SpnDraftEdits *edits, SpnSession *session, GError **error)
{
    g_autoptr(SpnLesson) others = spn_lesson_copy(edits->lesson);
    g_ptr_array_remove_index(others->steps, edits->selected);
    if (!spn_lesson_add(others, session, error))
        return false;
    spn_draft_record(edits);
    SpnLessonStep *step = spn_draft_selected(edits);
    SpnSession *old = step->session;
    g_free(session->title);
    g_free(session->caption);
    session->title = g_strdup(old->title);
    session->caption = g_strdup(old->caption);
    step->session = spn_session_copy(session);
    step->words_only = false;
    *step->command = '\0'; /* it computed the old picture */
    spn_session_free(old);
    return true;
}

void spn_draft_move(SpnDraftEdits *edits, guint to)
{
    spn_draft_record(edits);
    move_step(edits, edits->selected, to);
}

void spn_draft_delete(SpnDraftEdits *edits)
{
    spn_draft_record(edits);
    g_ptr_array_remove_index(edits->lesson->steps, edits->selected);
    if (edits->selected > 0 && edits->selected == edits->lesson->steps->len)
        edits->selected--;
}
