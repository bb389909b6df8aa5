#include "app/cli/checkpoint.h"

#include "app/console.h"
#include "core/base/number.h"
#include "core/io/file.h"
#include "ui/document/document.h"

static gint64 count_steps(const SpnSession *session)
{
    gint64 steps = 0;
    for (guint i = 0; i < session->curves->len; i++) {
        const SpnResults *results = ((const SpnCurve *)session->curves->pdata[i])->results;
        for (int run = 0; run < spn_results_runs(results); run++)
            steps += spn_results_count(results, run);
    }
    return steps;
}

/* Returns whether the session now has all that the file holds. */
static bool take_over(SpnCheckpoint *checkpoint, SpnSession *session, const char *path)
{
    SpnSession *earlier =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? spn_document_open(path, false, NULL) : NULL;
    if (!earlier)
        return !g_file_test(path, G_FILE_TEST_EXISTS);
    const gint64 before = count_steps(session);
    g_ptr_array_add(checkpoint->found, earlier);
    spn_session_adopt_runs(session, earlier);
    if (count_steps(session) > before)
        spn_tell("note: going on from the runs in %s", path);
    g_autoptr(SpnSession) kept = spn_session_copy(earlier);
    kept->shard = SPN_ALL_SHARDS;
    for (guint i = 0; i < kept->curves->len; i++)
        spn_curve_forget_runs(kept->curves->pdata[i]);
    spn_session_adopt_runs(kept, session);
    return count_steps(kept) >= count_steps(earlier);
}

SpnCheckpoint spn_checkpoint_begin(const SpnArguments *arguments, SpnSession *session)
{
    SpnCheckpoint checkpoint = {
        .found = g_ptr_array_new_with_free_func((GDestroyNotify)spn_session_free)};
    const char *first = NULL;
    bool carried_on = false;
    for (char *const *path = spn_arguments_all(arguments, "output"); path && *path; path++) {
        const bool exists = g_file_test(*path, G_FILE_TEST_EXISTS);
        if (g_str_equal(*path, "-") || (exists && !g_file_test(*path, G_FILE_TEST_IS_REGULAR)))
            continue;
        first = first ? first : *path;
        checkpoint.would_destroy |= exists;
        if (checkpoint.path || spn_document_kind(*path) != SPN_DOCUMENT_JSON)
            continue;
        if ((arguments->files[0] && spn_file_same(*path, arguments->files[0])) ||
            take_over(&checkpoint, session, *path)) {
            checkpoint.path = g_strdup(*path);
            carried_on = exists;
        }
    }
    checkpoint.would_destroy &= !carried_on;
    checkpoint.is_partial = first && !checkpoint.path;
    if (checkpoint.is_partial) {
        checkpoint.path = g_strconcat(first, ".partial.json", NULL);
        take_over(&checkpoint, session, checkpoint.path);
    }
    return checkpoint;
}

void spn_checkpoint_adopt(const SpnCheckpoint *checkpoint, SpnSession *session)
{
    for (guint i = 0; i < checkpoint->found->len; i++)
        spn_session_adopt_runs(session, checkpoint->found->pdata[i]);
}

void spn_checkpoint_write(const SpnCheckpoint *checkpoint, const SpnSession *session)
{
    g_autoptr(GError) error = NULL;
    if (checkpoint->path && !spn_document_save(session, checkpoint->path, &error))
        spn_tell("warning: %s", error->message);
}

double spn_checkpoint_seconds(void)
{
    const char *given = g_getenv("SPINODAL_CHECKPOINT_SECONDS");
    double seconds;
    return given && spn_number_parse(given, &seconds) ? seconds : 60;
}

void spn_checkpoint_clear(SpnCheckpoint *checkpoint)
{
    g_free(checkpoint->path);
    g_clear_pointer(&checkpoint->found, g_ptr_array_unref);
}
