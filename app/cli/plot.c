#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/console.h"
#include "app/request.h"
#include "ui/document/document.h"

/* The display is the first file's. The trail belongs to the current curve, the last file's. */
static void append(SpnSession *session, const SpnSession *other)
{
    for (guint i = 0; i < other->curves->len; i++)
        g_ptr_array_add(session->curves, spn_curve_copy(other->curves->pdata[i]));
    for (guint i = 0; i < other->data->len; i++)
        spn_session_add_data(session, spn_data_copy(other->data->pdata[i]));
    session->shard = SPN_ALL_SHARDS;
}

static void warn_if_unfinished(const SpnSession *session, const char *path)
{
    int runs = spn_session_runs(session), lacking = 0;
    for (int run = 0; run < runs; run++)
        lacking += spn_session_lacks_run(session, run);
    if (lacking > 0 && spn_session_trail(session)->len == 0)
        spn_tell("warning: %s: %d of %d runs are missing or unfinished; the command run computes "
                 "them",
                 path, lacking, runs);
}

static bool plot(const SpnArguments *arguments, GError **error)
{
    g_autoptr(SpnSession) session = NULL;
    g_autoptr(GPtrArray) opened = g_ptr_array_new_with_free_func((GDestroyNotify)spn_session_free);
    for (char **path = arguments->files; *path; path++) {
        SpnSession *next = spn_document_open(*path, false, error);
        if (!next)
            return false;
        g_ptr_array_add(opened, next);
        spn_tell_remarks(next, *path);
        if (session)
            append(session, next);
        else
            session = spn_session_copy(next);
        if (!spn_session_validate(session, error))
            return false;
    }

    if (!session || !spn_request_display(arguments, session, error) ||
        !spn_output_check(arguments, session, error))
        return false;
    for (guint i = 0; i < opened->len; i++)
        warn_if_unfinished(opened->pdata[i], arguments->files[i]);
    return spn_output_write(arguments, session, spn_session_main_table(session), error);
}

static const SpnExample examples[] = {
    {"Two sessions in one figure, for a journal's column",
     SPN_CLI " plot a.json b.json --size 86mmx60mm --log y -o both.pdf"},
    {"The numbers inside an exported figure", SPN_CLI " plot loop.svg --per-run"},
    {0},
};

const SpnCommand spn_plot_command = {
    {SPN_CLI, "plot", "FILE... -o OUT [options]", "redraw saved sessions, or write their CSV",
     "Puts the curves of all the files in one figure, table or session, and never simulates. A "
     "FILE is a session, or an exported PNG or SVG. Options change the first file's figure "
     "settings.",
     SPN_TAKES_OUTPUT | SPN_TAKES_PER_RUN | SPN_TAKES_DISPLAY, SPN_SOME_FILES, examples},
    plot,
};
