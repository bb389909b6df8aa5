#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/console.h"
#include "app/request.h"
#include "ui/document/document.h"

enum { MOST_NAMED = 10 };

/* `shards` holds the SpnShard of each file. Returns their common count, or 1. */
static int common_count(const GArray *shards)
{
    int count = 1;
    for (guint i = 0; i < shards->len; i++) {
        int own = g_array_index(shards, SpnShard, i).count;
        if (own > 1 && count > 1 && own != count)
            return 1;
        count = MAX(count, own);
    }
    return count;
}

static bool lacks_shard(const SpnSession *session, SpnShard shard)
{
    for (int run = shard.index - 1; run < spn_session_runs(session); run += shard.count)
        if (spn_session_lacks_run(session, run))
            return true;
    return false;
}

/* Any shard's file holds the whole experiment, so it serves to start another beside it. */
static void tell_how_to_rerun(SpnShard lost, const GArray *shards, char *const *files)
{
    for (guint i = 0; i < shards->len; i++) {
        SpnShard shard = g_array_index(shards, SpnShard, i);
        if (shard.index == lost.index && shard.count == lost.count) {
            g_autofree char *file = g_shell_quote(files[i]);
            spn_tell("warning: shard %d/%d is unfinished; finish it with: " SPN_CLI
                     " run %s --shard %d/%d -o %s",
                     lost.index, lost.count, file, lost.index, lost.count, file);
            return;
        }
    }
    g_autofree char *folder = g_path_get_dirname(files[0]);
    g_autofree char *path = g_strdup_printf("%s/shard-%d.json", folder, lost.index);
    g_autofree char *file = g_shell_quote(files[0]), *beside = g_shell_quote(path);
    spn_tell("warning: shard %d/%d is missing; rerun it with: " SPN_CLI
             " run %s --shard %d/%d -o %s",
             lost.index, lost.count, file, lost.index, lost.count, beside);
}

static void warn_of_lost_shards(const SpnSession *session, const GArray *shards, char *const *files)
{
    int count = common_count(shards);
    if (count == 1) {
        spn_tell("warning: to compute them, give the merged session to " SPN_CLI " run");
        return;
    }

    g_autoptr(GString) further = g_string_new("");
    for (int index = 1, lost = 0; index <= count; index++) {
        if (!lacks_shard(session, (SpnShard){index, count}))
            continue;
        if (++lost <= MOST_NAMED)
            tell_how_to_rerun((SpnShard){index, count}, shards, files);
        else
            g_string_append_printf(further, "%s%d", further->len ? "," : "", index);
    }
    if (further->len > 0)
        spn_tell("warning: these of the %d shards are lacking too: %s", count, further->str);
}

/* Returns whether there are any. */
static bool warn_of_missing_runs(const SpnSession *session)
{
    g_autoptr(GString) names = g_string_new("");
    int runs = spn_session_runs(session), missing = 0;
    for (int run = 0; run < runs; run++)
        if (spn_session_lacks_run(session, run) && ++missing <= MOST_NAMED)
            g_string_append_printf(names, "%s%d", missing > 1 ? ", " : "", run);
    if (missing > 0)
        spn_tell("warning: %d of %d runs are missing or unfinished: %s%s", missing, runs,
                 names->str, missing > MOST_NAMED ? ", ..." : "");
    return missing > 0;
}

static SpnSession *join(char *const *files, GArray *shards, GError **error)
{
    g_autoptr(SpnSession) session = NULL;
    for (char *const *path = files; *path; path++) {
        g_autoptr(SpnSession) shard = spn_document_open(*path, false, error);
        if (!shard)
            return NULL;
        spn_tell_remarks(shard, *path);
        g_array_append_val(shards, shard->shard);

        if (!session) {
            session = g_steal_pointer(&shard);
        } else if (!spn_session_merge(session, shard, error)) {
            g_prefix_error(error, "%s cannot be merged with %s: ", *path, files[0]);
            return NULL;
        } else if (!g_str_equal(spn_session_current(session)->program,
                                spn_session_current(shard)->program)) {
            spn_tell("warning: %s and %s are from different versions of Spinodal", *path, files[0]);
        }
    }
    return g_steal_pointer(&session);
}

static bool merge(const SpnArguments *arguments, GError **error)
{
    g_autoptr(GArray) shards = g_array_new(FALSE, FALSE, sizeof(SpnShard));
    g_autoptr(SpnSession) session = join(arguments->files, shards, error);
    if (!session || !spn_request_display(arguments, session, error) ||
        !spn_output_check(arguments, session, error))
        return false;

    if (warn_of_missing_runs(session))
        warn_of_lost_shards(session, shards, arguments->files);
    else
        session->shard = SPN_ALL_SHARDS;
    return spn_output_write(arguments, session, spn_session_main_table(session), error);
}

static const SpnExample examples[] = {
    {"Join what run --shard 1/2 and --shard 2/2 wrote",
     SPN_CLI " merge shard-1.json shard-2.json -o all.json"},
    {0},
};

const SpnCommand spn_merge_command = {
    {SPN_CLI, "merge", "FILE... -o FILE [options]", "join the shards of one experiment",
     "Joins the shards of one experiment, which are files with some of its runs each, into "
     "exactly the session that one undivided job gives. It "
     "refuses different experiments and repeated runs. If runs are missing it warns, and prints "
     "the command that reruns each lost shard.",
     SPN_TAKES_OUTPUT | SPN_TAKES_PER_RUN | SPN_TAKES_DISPLAY, SPN_SOME_FILES, examples},
    merge,
};
