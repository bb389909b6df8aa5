#include "app/cli/output.h"

#include "app/cli/remarks.h"
#include "app/cli/signals.h"
#include "app/console.h"
#include "core/base/error.h"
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
    SESSIONS = 1U << SPN_DOCUMENT_JSON,
    TABLES = 1U << SPN_DOCUMENT_CSV,
    FIGURES = ((1U << SPN_DOCUMENT_UNKNOWN) - 1) & ~(SESSIONS | TABLES),
};

static bool writes(const SpnArguments *arguments, unsigned kinds)
{
    for (const char *const *path = outputs(arguments); *path; path++)
        if (kinds & 1U << kind_of(*path))
            return true;
    return false;
}

GPtrArray *spn_output_targets(const SpnArguments *arguments)
{
    GPtrArray *targets = g_ptr_array_new_with_free_func((GDestroyNotify)spn_target_free);
    for (const char *const *path = outputs(arguments); *path; path++)
        g_ptr_array_add(targets, spn_target_new(*path, SPN_PROTECT_EXPERIMENT));
    return targets;
}

SpnContents spn_output_contents(const SpnArguments *arguments, const SpnSession *session,
                                const SpnLesson *lesson)
{
    char *const *named_lesson = spn_arguments_all(arguments, "lesson");
    return (SpnContents){
        session,
        lesson,
        .alpha_is_free = spn_arguments_have(arguments, SPN_TAKES_MEASURE) &&
                         !spn_arguments_all(arguments, "alpha"),
        .sources = named_lesson ? named_lesson : arguments->files,
        .tables = spn_arguments_all(arguments, "data"),
    };
}

/* Adds the way forward to a refusal of spn_overwrite, and makes it an error of this kind. */
static void advise(GError **error, SpnError kind)
{
    if (!error || (*error)->domain != SPN_LOSS)
        return;
    g_autoptr(GError) loss = g_steal_pointer(error);
    g_set_error(error, SPN_ERROR, kind, "%s; %swrite to another file, or remove this one first",
                loss->message,
                loss->code == SPN_LOSS_OF_CHECKPOINT ? "give its command again to finish it, "
                                                     : "");
}

static void warn_of_idle_options(const SpnArguments *arguments)
{
    if (spn_arguments_have(arguments, SPN_TAKES_DISPLAY) && !writes(arguments, FIGURES | SESSIONS))
        spn_tell(
            "warning: the figure options have no effect on CSV; add -o FILE.png, .svg or .pdf");
    if (spn_arguments_have(arguments, SPN_TAKES_PER_RUN) && !writes(arguments, TABLES))
        spn_tell("warning: --per-run has no effect without CSV; add -o FILE.csv");
}

static bool check_one(const SpnTarget *target, const SpnContents *contents, GError **error)
{
    const char *path = target->path;
    if (contents->lesson && !spn_document_check_lesson(path, error))
        return false;
    if (is_standard(path) && fcntl(STDOUT_FILENO, F_GETFL) < 0) {
        g_set_error(error, SPN_ERROR, SPN_ERROR_FAILED, "standard output is closed");
        return false;
    }
    if (is_standard(path) ||
        ((contents->lesson || spn_document_check(path, &contents->session->display, error)) &&
         spn_overwrite_check(target, contents, error)))
        return true;
    advise(error, SPN_ERROR_INPUT);
    if (error && !g_str_has_prefix((*error)->message, "`size`"))
        g_prefix_error(error, "-o/--output: ");
    return false;
}

bool spn_output_check_contents(const SpnArguments *arguments, const SpnContents *contents,
                               GError **error)
{
    g_autoptr(GPtrArray) targets = spn_output_targets(arguments);
    for (guint i = 0; i < targets->len; i++)
        if (!check_one(targets->pdata[i], contents, error))
            return false;
    warn_of_idle_options(arguments);
    return true;
}

bool spn_output_check(const SpnArguments *arguments, const SpnSession *session, GError **error)
{
    const SpnContents contents = spn_output_contents(arguments, session, NULL);
    return spn_output_check_contents(arguments, &contents, error);
}

/* The theory also judges the runs of a table, but that table does not show it. */
static bool shows_theory(SpnDocumentKind kind, SpnTable table)
{
    if (kind == SPN_DOCUMENT_CSV)
        return table == SPN_TABLE_THEORY || table == SPN_TABLE_TRANSITIONS;
    return kind != SPN_DOCUMENT_JSON;
}

/* A handout with half of its figures is of no use. */
static bool passes_over(const SpnTarget *target, const SpnContents *contents)
{
    return contents->state == SPN_INTERRUPTED &&
           ((contents->lesson && kind_of(target->path) == SPN_DOCUMENT_HTML) ||
            !spn_overwrite_check(target, contents, NULL));
}

static bool write_one(SpnTarget *target, const SpnContents *contents, SpnSolutionCache *solutions,
                      SpnTable table, GError **error)
{
    const SpnSession *session = contents->session;
    const char *path = target->path;
    if (is_standard(path)) {
        g_autofree char *csv = spn_session_to_csv(session, solutions, table);
        return spn_print(csv, error);
    }
    if (passes_over(target, contents)) {
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            spn_tell("note: %s is left as it was", path);
        return true;
    }
    g_autoptr(GBytes) bytes =
        session ? spn_document_encode(session, solutions, kind_of(path), table, error)
                : spn_document_lesson_bytes(contents->lesson, path, error);
    if (session)
        spn_tell_remarks(session, path);
    for (guint i = 0; !session && contents->lesson && i < contents->lesson->steps->len; i++)
        spn_tell_remarks(spn_lesson_step(contents->lesson, i)->session, path);
    spn_signals_defer();
    if (bytes && spn_overwrite(target, contents, bytes, error))
        return true;
    advise(error, SPN_ERROR_FAILED);
    return false;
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
                             SpnSolutionCache *solutions, SpnTable table)
{
    spn_solution_cache_solve(solutions, session, NULL);
    spn_remark_on_runs(session, solutions);
    bool shown = false;
    for (const char *const *path = outputs(arguments); *path; path++)
        shown |= shows_theory(kind_of(*path), table);
    if (shown)
        spn_remark_on_theory(session, solutions, table);
}

bool spn_output_write_contents(const SpnArguments *arguments, const GPtrArray *targets,
                               const SpnContents *contents, SpnTable table, GError **error)
{
    const SpnSession *session = contents->session;
    if (spn_arguments_have(arguments, SPN_TAKES_PER_RUN))
        table = SPN_TABLE_RUNS;
    g_autoptr(SpnSolutionCache) solutions = spn_solution_cache_new();
    GError *failure = NULL;
    for (int turn = 0; turn <= 3; turn++) {
        if (turn == 1 && session)
            solve_and_remark(arguments, session, solutions, table);
        for (guint i = 0; i < targets->len; i++) {
            SpnTarget *target = targets->pdata[i];
            GError *fault = NULL;
            if (rank(target->path) != turn || write_one(target, contents, solutions, table, &fault))
                continue;
            if (failure)
                spn_report(failure);
            g_clear_error(&failure);
            failure = fault;
        }
    }
    if (failure)
        g_propagate_error(error, failure);
    else if (session && writes(arguments, FIGURES))
        spn_remark_on_views(session, solutions);
    return failure == NULL;
}

bool spn_output_write(const SpnArguments *arguments, SpnSession *session, SpnTable table,
                      GError **error)
{
    g_autoptr(GPtrArray) targets = spn_output_targets(arguments);
    const SpnContents contents = spn_output_contents(arguments, session, NULL);
    return spn_output_write_contents(arguments, targets, &contents, table, error);
}
