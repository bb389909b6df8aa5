#include "app/cli/output.h"

#include "app/cli/remarks.h"
#include "app/cli/signals.h"
#include "app/console.h"
#include "core/base/error.h"
#include "core/io/file.h"
#include "ui/document/document.h"

#include <fcntl.h>
#include <unistd.h>

static const char *const *outputs(const SpnArguments *arguments)
{
    static const char *const standard[] = {"-", NULL};
    char *const *given = spn_arguments_all(arguments, "output");
    return given ? (const char *const *)given : standard;
}

static bool is_standard(const char *path)
{
    return g_str_equal(path, "-");
}

static SpnDocumentKind kind_of(const char *path)
{
    return is_standard(path) ? SPN_DOCUMENT_CSV : spn_document_kind(path);
}

enum {
    FIGURES = 1U << SPN_DOCUMENT_PNG | 1U << SPN_DOCUMENT_SVG | 1U << SPN_DOCUMENT_PDF |
              1U << SPN_DOCUMENT_GIF | 1U << SPN_DOCUMENT_HTML,
    SESSIONS = 1U << SPN_DOCUMENT_JSON,
    TABLES = 1U << SPN_DOCUMENT_CSV,
};

static bool writes(const SpnArguments *arguments, unsigned kinds)
{
    for (const char *const *path = outputs(arguments); *path; path++)
        if (kinds & 1U << kind_of(*path))
            return true;
    return false;
}

static void warn_of_idle_options(const SpnArguments *arguments)
{
    if (spn_arguments_have(arguments, SPN_TAKES_DISPLAY) && !writes(arguments, FIGURES | SESSIONS))
        spn_tell(
            "warning: the figure options have no effect on CSV; add -o FILE.png, .svg or .pdf");
    if (spn_arguments_have(arguments, SPN_TAKES_PER_RUN) && !writes(arguments, TABLES))
        spn_tell("warning: --per-run has no effect without CSV; add -o FILE.csv");
}

bool spn_output_check(const SpnArguments *arguments, const SpnSession *session, GError **error)
{
    for (const char *const *path = outputs(arguments); *path; path++) {
        if (is_standard(*path) && fcntl(STDOUT_FILENO, F_GETFL) < 0) {
            g_set_error(error, SPN_ERROR, SPN_ERROR_FAILED, "standard output is closed");
            return false;
        }
        if (!is_standard(*path) && !spn_document_check(*path, &session->display, error)) {
            if (error && !g_str_has_prefix((*error)->message, "`size`"))
                g_prefix_error(error, "-o/--output: ");
            return false;
        }
    }
    warn_of_idle_options(arguments);
    return true;
}

/* The theory also judges the runs of a table, but that table does not show it. */
static bool shows_theory(SpnDocumentKind kind, SpnTable table)
{
    if (kind == SPN_DOCUMENT_CSV)
        return table == SPN_TABLE_THEORY || table == SPN_TABLE_TRANSITIONS;
    return kind != SPN_DOCUMENT_JSON;
}

static bool write_one(const char *path, const SpnSession *session, SpnShelf *shelf, SpnTable table,
                      GError **error)
{
    if (is_standard(path)) {
        g_autofree char *csv = spn_session_to_csv(session, shelf, table);
        return spn_print(csv, error);
    }
    g_autoptr(GBytes) contents = spn_document_encode(session, shelf, kind_of(path), table, error);
    spn_tell_remarks(session, path);
    spn_signals_defer();
    return contents && spn_file_replace(path, contents, error);
}

/* A session needs nothing solved and comes first; standard output, which may block, comes last. */
static int rank(const char *path)
{
    return is_standard(path)                    ? 3
           : kind_of(path) == SPN_DOCUMENT_JSON ? 0
           : kind_of(path) == SPN_DOCUMENT_CSV  ? 1
                                                : 2;
}

static void solve_and_remark(const SpnArguments *arguments, const SpnSession *session,
                             SpnShelf *shelf, SpnTable table)
{
    spn_shelf_solve(shelf, session, NULL);
    spn_remark_on_runs(session, shelf);
    bool shown = false;
    for (const char *const *path = outputs(arguments); *path; path++)
        shown |= shows_theory(kind_of(*path), table);
    if (shown)
        spn_remark_on_theory(session, shelf);
}

bool spn_output_write(const SpnArguments *arguments, SpnSession *session, SpnTable table,
                      GError **error)
{
    if (spn_arguments_have(arguments, SPN_TAKES_PER_RUN))
        table = SPN_TABLE_RUNS;
    g_autoptr(SpnShelf) shelf = spn_shelf_new();
    GError *failure = NULL;
    for (int turn = 0; turn <= 3; turn++) {
        if (turn == 1)
            solve_and_remark(arguments, session, shelf, table);
        for (const char *const *path = outputs(arguments); *path; path++) {
            GError *fault = NULL;
            if (rank(*path) != turn || write_one(*path, session, shelf, table, &fault))
                continue;
            if (failure)
                spn_report(failure);
            g_clear_error(&failure);
            failure = fault;
        }
    }
    if (failure)
        g_propagate_error(error, failure);
    else if (writes(arguments, FIGURES))
        spn_remark_on_views(session, shelf);
    return failure == NULL;
}
