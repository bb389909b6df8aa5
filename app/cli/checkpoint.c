#include "app/cli/checkpoint.h"

#include "app/cli/output.h"
#include "app/console.h"
#include "core/base/number.h"
#include "ui/document/document.h"

#include <glib/gstdio.h>
#include <math.h>

static double now(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static double next_due(void)
{
    const char *given = g_getenv("SPINODAL_CHECKPOINT_SECONDS");
    double seconds;
    return now() + (given && spn_number_parse(given, &seconds) ? seconds : 60);
}

static bool is_plain_file(const char *path)
{
    return !g_str_equal(path, "-") &&
           (g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_test(path, G_FILE_TEST_EXISTS));
}

/* `number` counts from 1. NULL if no output is a file. */
static char *partial_path(const SpnCheckpoint *checkpoint, int number)
{
    for (guint i = 0; i < checkpoint->outputs->len; i++) {
        const char *path = ((const SpnTarget *)checkpoint->outputs->pdata[i])->path;
        if (is_plain_file(path))
            return number == 1 ? g_strconcat(path, ".partial.json", NULL)
                               : g_strdup_printf("%s.partial-%d.json", path, number);
    }
    return NULL;
}

/* Finished commands leave gaps in the numbers. */
static GPtrArray *list_partial_files(const SpnCheckpoint *checkpoint)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    enum { LONGEST_GAP = 30 };
    for (int number = 1, last = 0; number <= last + LONGEST_GAP; number++) {
        g_autofree char *path = partial_path(checkpoint, number);
        if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            g_ptr_array_add(paths, g_steal_pointer(&path));
            last = number;
        }
    }
    return paths;
}

static SpnContents unfinished(const SpnCheckpoint *checkpoint)
{
    SpnContents contents = checkpoint->contents;
    contents.state = SPN_INTERRUPTED;
    return contents;
}

static bool holds_nothing_else(const SpnCheckpoint *checkpoint, const SpnTarget *target)
{
    const SpnContents contents = unfinished(checkpoint);
    return is_plain_file(target->path) && spn_overwrite_check(target, &contents, NULL);
}

static void move_to_partial_file(SpnCheckpoint *checkpoint)
{
    g_clear_pointer(&checkpoint->partial, spn_target_free);
    for (int number = 1; !checkpoint->partial; number++) {
        g_autofree char *path = partial_path(checkpoint, number);
        if (!path)
            break;
        g_autoptr(SpnTarget) target = spn_target_new(path, SPN_PROTECT_ALL);
        if (holds_nothing_else(checkpoint, target))
            checkpoint->partial = g_steal_pointer(&target);
    }
    checkpoint->target = checkpoint->partial;
}

static double sum_progress(const GPtrArray *sessions)
{
    double sum = 0;
    for (guint i = 0; i < sessions->len; i++) {
        const GPtrArray *curves = ((const SpnSession *)sessions->pdata[i])->curves;
        for (guint j = 0; j < curves->len; j++)
            sum += spn_results_progress(((const SpnCurve *)curves->pdata[j])->results);
    }
    return sum;
}

static void go_on_from(SpnCheckpoint *checkpoint, const GPtrArray *sessions, const char *path)
{
    const double before = sum_progress(sessions);
    if (!spn_document_add_sessions(checkpoint->found, path, NULL))
        return;
    for (guint i = 0; i < sessions->len; i++)
        spn_checkpoint_adopt(checkpoint, sessions->pdata[i]);
    if (sum_progress(sessions) > before)
        spn_tell("note: going on from the runs in %s", path);
}

SpnCheckpoint spn_checkpoint_begin(const SpnArguments *arguments, SpnSession *session,
                                   const SpnLesson *lesson)
{
    /* These share their results with the contents. */
    g_autoptr(GPtrArray) sessions = lesson ? spn_lesson_simulations(lesson) : g_ptr_array_new();
    if (session)
        g_ptr_array_add(sessions, session);
    SpnCheckpoint checkpoint = {
        spn_output_contents(arguments, session, lesson), spn_output_targets(arguments),
        .due = next_due(),
        .found = g_ptr_array_new_with_free_func((GDestroyNotify)spn_session_free)};
    g_autoptr(GPtrArray) partial_files = list_partial_files(&checkpoint);
    for (guint i = 0; i < partial_files->len; i++)
        go_on_from(&checkpoint, sessions, partial_files->pdata[i]);
    for (guint i = 0; i < checkpoint.outputs->len; i++) {
        SpnTarget *output = checkpoint.outputs->pdata[i];
        if (spn_document_kind(output->path) != SPN_DOCUMENT_JSON)
            continue;
        go_on_from(&checkpoint, sessions, output->path);
        if (!checkpoint.target && holds_nothing_else(&checkpoint, output))
            checkpoint.target = output;
    }
    if (!checkpoint.target)
        move_to_partial_file(&checkpoint);
    return checkpoint;
}

void spn_checkpoint_adopt(const SpnCheckpoint *checkpoint, SpnSession *session)
{
    for (guint i = 0; i < checkpoint->found->len; i++)
        spn_session_adopt_runs(session, checkpoint->found->pdata[i]);
}

bool spn_checkpoint_write(SpnCheckpoint *checkpoint)
{
    const SpnContents contents = unfinished(checkpoint);
    while (checkpoint->target) {
        g_autoptr(GError) error = NULL;
        if (spn_overwrite_save(checkpoint->target, &contents, &error)) {
            checkpoint->target->protection = SPN_PROTECT_NOTHING;
            return true;
        }
        if (error->domain != SPN_LOSS) {
            spn_tell("warning: %s", error->message);
            break;
        }
        move_to_partial_file(checkpoint);
    }
    return false;
}

void spn_checkpoint_write_if_due(SpnCheckpoint *checkpoint)
{
    if (now() < checkpoint->due)
        return;
    if (!checkpoint->target)
        spn_tell("note: with -o FILE, a long run is saved every minute");
    spn_checkpoint_write(checkpoint);
    checkpoint->due = checkpoint->target ? next_due() : INFINITY;
}

static bool is_named_by_user(const SpnCheckpoint *checkpoint, const char *path)
{
    bool named = spn_file_among(path, checkpoint->contents.sources);
    for (guint i = 0; i < checkpoint->outputs->len; i++)
        named |= spn_file_same(path, ((const SpnTarget *)checkpoint->outputs->pdata[i])->path);
    return named;
}

void spn_checkpoint_remove(const SpnCheckpoint *checkpoint)
{
    g_autoptr(GPtrArray) paths = list_partial_files(checkpoint);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (is_named_by_user(checkpoint, path))
            continue;
        const bool own = checkpoint->partial && g_str_equal(path, checkpoint->partial->path);
        g_autoptr(SpnTarget) other = spn_target_new(path, SPN_PROTECT_ALL);
        if (holds_nothing_else(checkpoint, own ? checkpoint->partial : other))
            g_unlink(path);
        else
            spn_tell("note: %s is kept, since it holds other runs", path);
    }
}

void spn_checkpoint_clear(SpnCheckpoint *checkpoint)
{
    g_clear_pointer(&checkpoint->partial, spn_target_free);
    g_clear_pointer(&checkpoint->outputs, g_ptr_array_unref);
    g_clear_pointer(&checkpoint->found, g_ptr_array_unref);
}
