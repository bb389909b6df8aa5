#include "ui/widgets/window/lesson_file.h"

#include "ui/widgets/window/window_private.h"

static const char DRAFT_PATH[] = "spn-lesson-path", OPENED[] = "spn-opened-lesson",
                  OPENED_PATH[] = "spn-opened-lesson-path";

const char *spn_lesson_file_of_draft(SpnWindow *window)
{
    return g_object_get_data(G_OBJECT(window), DRAFT_PATH);
}

void spn_lesson_file_set_draft(SpnWindow *window, const char *path)
{
    g_object_set_data_full(G_OBJECT(window), DRAFT_PATH, g_strdup(path), g_free);
}

static bool forget(SpnWindow *window, const char *key, const char *path)
{
    const char *known = g_object_get_data(G_OBJECT(window), key);
    if (!known)
        return false;
    g_autofree char *one = g_canonicalize_filename(known, NULL),
                    *other = g_canonicalize_filename(path, NULL);
    const bool same = g_str_equal(one, other);
    if (same)
        g_object_set_data(G_OBJECT(window), key, NULL);
    return same;
}

bool spn_lesson_file_forget(SpnWindow *window, const char *path)
{
    forget(window, OPENED_PATH, path);
    return forget(window, DRAFT_PATH, path);
}

void spn_lesson_file_give(SpnWindow *window, const SpnLesson *lesson, const char *path)
{
    spn_window_give_lesson(window, lesson, 0);
    g_object_set_data_full(G_OBJECT(window), OPENED,
                           g_atomic_rc_box_acquire(spn_lab_state(window->lab)->lesson),
                           (GDestroyNotify)spn_lesson_unref);
    g_object_set_data_full(G_OBJECT(window), OPENED_PATH, g_strdup(path), g_free);
}

const char *spn_lesson_file_of(SpnWindow *window, const SpnLesson *given)
{
    return given == g_object_get_data(G_OBJECT(window), OPENED)
               ? g_object_get_data(G_OBJECT(window), OPENED_PATH)
               : NULL;
}
