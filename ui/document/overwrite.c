#include "ui/document/overwrite.h"

#include "core/base/error.h"
#include "ui/document/document.h"

SpnTarget *spn_target_new(const char *path, SpnProtection protection)
{
    const SpnTarget target = {g_strdup(path), protection, spn_file_stamp(path), false};
    return g_memdup2(&target, sizeof target);
}

void spn_target_free(SpnTarget *target)
{
    g_free(target->path);
    g_free(target);
}

/* These lists hold SpnSession, and own them. */
static GPtrArray *new_sessions(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)spn_session_free);
}

static void add_contents(GPtrArray *sessions, const SpnContents *contents)
{
    if (contents->session)
        g_ptr_array_add(sessions, spn_session_copy(contents->session));
    for (guint i = 0; contents->lesson && i < contents->lesson->steps->len; i++)
        g_ptr_array_add(sessions, spn_session_copy(spn_lesson_step(contents->lesson, i)->session));
}

static bool is_in_shard(int run, SpnShard shard)
{
    return run % shard.count == shard.index - 1;
}

/* The file's results set against those that will exist after the write. */
typedef struct {
    const GPtrArray *after; /* SpnSession */
    guint written;          /* so many of those are the new contents; the rest are in other files */
    SpnRole identity;       /* what makes two curves the same simulation */
    bool will_finish;
    bool may_correct; /* runs from before a correction may give way to their corrected ones */
} Comparison;

typedef struct {
    int runs;                        /* that would be dropped, or cut short */
    int runs_of_staying_curves;      /* among those */
    const SpnCorrection *correction; /* that some of them lack */
    bool trail;
    bool same_experiment; /* the new contents have no curve that the file has not */
    bool unfinished;
} Loss;

static void compare_curve(const Comparison *comparison, const SpnCurve *old, SpnShard shard,
                          Loss *loss)
{
    const int runs = spn_results_runs(old->results);
    const SpnCorrection *correction = old->outdated;
    g_autofree bool *held = g_new0(bool, runs);
    bool stays = false;
    for (guint i = 0; i < comparison->after->len; i++) {
        const SpnSession *session = comparison->after->pdata[i];
        const bool written = i < comparison->written;
        for (guint j = 0; j < session->curves->len; j++) {
            const SpnCurve *curve = session->curves->pdata[j];
            if (!spn_experiment_same(&curve->experiment, &old->experiment, comparison->identity))
                continue;
            stays |= written;
            const SpnCorrection *lacking = curve->outdated;
            if (lacking != correction && (lacking || !comparison->may_correct))
                continue;
            const bool will_compute = written && comparison->will_finish && !lacking;
            for (int run = 0; run < runs; run++)
                held[run] |= spn_results_count(curve->results, run) >=
                                 spn_results_count(old->results, run) ||
                             (will_compute && run < curve->experiment.runs &&
                              is_in_shard(run, session->shard));
        }
    }

    int dropped = 0;
    for (int run = 0; run < runs; run++) {
        const int steps = spn_results_count(old->results, run);
        dropped += steps > 0 && !held[run];
        loss->unfinished |=
            is_in_shard(run, shard) && steps < spn_schedule_length(&old->experiment);
    }
    loss->runs += dropped;
    loss->runs_of_staying_curves += stays ? dropped : 0;
    if (dropped > 0 && stays && correction && !comparison->may_correct)
        loss->correction = correction;
}

/* A trail grows at its end, so one that starts alike and lasts as long is the same. */
static bool holds_trail(const GPtrArray *sessions, const GArray *old)
{
    const SpnTrailPoint *before = (const void *)old->data;
    for (guint i = 0; i < sessions->len; i++) {
        const GArray *trail = spn_session_trail(sessions->pdata[i]);
        const SpnTrailPoint *after = (const void *)trail->data;
        if (trail->len > 0 && after->measurement.eps_g == before->measurement.eps_g &&
            after[trail->len - 1].sweeps >= before[old->len - 1].sweeps)
            return true;
    }
    return false;
}

/* Another scene is another experiment, even if all its curves are among those of the old one. */
static bool has_curve(const GPtrArray *sessions, const char *scene, const SpnCurve *curve,
                      SpnRole identity)
{
    for (guint i = 0; i < sessions->len; i++) {
        const SpnSession *session = sessions->pdata[i];
        for (guint j = 0; j < session->curves->len; j++)
            if ((!*scene || g_str_equal(scene, session->title)) &&
                spn_experiment_same(&spn_session_curve(session, j)->experiment, &curve->experiment,
                                    identity))
                return true;
    }
    return false;
}

static bool is_part_of(const Comparison *comparison, const GPtrArray *before)
{
    for (guint i = 0; i < comparison->written; i++) {
        const SpnSession *session = comparison->after->pdata[i];
        for (guint j = 0; j < session->curves->len; j++)
            if (!has_curve(before, session->title, session->curves->pdata[j], comparison->identity))
                return false;
    }
    return true;
}

static Loss compare(const Comparison *comparison, const GPtrArray *before)
{
    Loss loss = {.same_experiment = is_part_of(comparison, before)};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL); /* steps of a lesson share runs */
    for (guint i = 0; i < before->len; i++) {
        const SpnSession *session = before->pdata[i];
        for (guint j = 0; j < session->curves->len; j++) {
            const SpnCurve *curve = session->curves->pdata[j];
            if (g_hash_table_add(seen, curve->results))
                compare_curve(comparison, curve, session->shard, &loss);
        }
        loss.trail |= spn_session_trail(session)->len > 0 &&
                      !holds_trail(comparison->after, spn_session_trail(session));
    }
    return loss;
}

static Loss find_loss(const GPtrArray *before, const char *path, SpnProtection protection,
                      const SpnContents *contents)
{
    const bool strict = protection == SPN_PROTECT_ALL;
    g_autoptr(GPtrArray) after = new_sessions();
    /* A figure that is too large for its runs keeps none of them. */
    if (!strict || spn_document_kind(path) == SPN_DOCUMENT_JSON || !contents->session ||
        spn_document_fits_figure(contents->session))
        add_contents(after, contents);
    const Comparison comparison = {
        after,
        after->len,
        SPN_ONE_RUN & ~(contents->alpha_is_free && !strict ? SPN_ROUTE : 0),
        contents->state == SPN_WHEN_FINISHED,
        !strict,
    };
    const Loss loss = compare(&comparison, before);
    if ((loss.runs == 0 && !loss.trail) || strict)
        return loss;
    for (char *const *source = contents->sources; source && *source; source++)
        spn_document_add_sessions(after, *source, NULL);
    return compare(&comparison, before);
}

/* Such as a session with a typing error in it, or one of a later version. */
static bool seems_to_hold_runs(const char *path)
{
    g_autoptr(GBytes) file = spn_file_read(path, SPN_MAX_FILE_BYTES, NULL);
    gsize size = 0;
    const char *text = file ? g_bytes_get_data(file, &size) : NULL;
    return size > 0 && g_strstr_len(text, (gssize)size, "\"spinodal") &&
           g_strstr_len(text, (gssize)size, "\"eps_g\"");
}

G_GNUC_PRINTF(4, 5)
static bool refuse(GError **error, SpnLoss loss, const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments), *name = spn_error_line(path);
    va_end(arguments);
    g_set_error(error, SPN_LOSS, loss, "%s %s", name, cause);
    return false;
}

static bool judge(Loss loss, const char *path, SpnProtection protection, bool changed,
                  GError **error)
{
    const bool whole = protection == SPN_PROTECT_ALL ||
                       (protection == SPN_PROTECT_EXPERIMENT && loss.same_experiment);
    const bool checkpoint = !whole && protection == SPN_PROTECT_EXPERIMENT && loss.unfinished;
    const int runs = whole || checkpoint ? loss.runs : loss.runs_of_staying_curves;
    if (runs == 0 && !(whole && loss.trail))
        return true;

    g_autofree char *what = runs == 0   ? g_strdup("a hands-on trail")
                            : runs == 1 ? g_strdup("1 run")
                                        : g_strdup_printf("%d runs", runs);
    if (changed)
        return refuse(error, SPN_LOSS_OF_CHANGES, path,
                      "has been changed by another program, and now holds %s that would be lost",
                      what);
    if (checkpoint)
        return refuse(error, SPN_LOSS_OF_CHECKPOINT, path,
                      "holds %s of another experiment, which is unfinished", what);
    if (loss.correction)
        return refuse(error, SPN_LOSS_OF_RESULTS, path,
                      "holds %s from before the correction of %s in version %s, which must all be "
                      "computed again",
                      what, loss.correction->subject, loss.correction->version);
    return refuse(error, SPN_LOSS_OF_RESULTS, path, "holds %s that this would drop", what);
}

static bool check(const SpnTarget *target, SpnFileStamp now, const SpnContents *contents,
                  GError **error)
{
    const char *path = target->path;
    const SpnDocumentKind kind = spn_document_kind(path);
    const bool is_json = kind == SPN_DOCUMENT_JSON,
               changed = !spn_file_stamp_equal(now, target->stamp);
    if (now.size == 0 || (!changed && target->protection == SPN_PROTECT_NOTHING))
        return true;
    if (changed && target->is_open && is_json)
        return refuse(error, SPN_LOSS_OF_CHANGES, path,
                      "has been changed by another program since it was opened or saved here");
    if (contents->state == SPN_INTERRUPTED && !is_json)
        return refuse(error, SPN_LOSS_OF_RESULTS, path, "may hold finished results");
    if (!is_json && kind != SPN_DOCUMENT_PNG && kind != SPN_DOCUMENT_SVG)
        return !spn_file_among(path, contents->tables) ||
               refuse(error, SPN_LOSS_OF_RESULTS, path, "holds the outside data that this reads");

    g_autoptr(GPtrArray) before = new_sessions();
    g_autoptr(GError) fault = NULL;
    if (!spn_document_add_sessions(before, path, &fault))
        return !is_json || (contents->state != SPN_INTERRUPTED && !seems_to_hold_runs(path)) ||
               refuse(error, SPN_LOSS_OF_RESULTS, path,
                      "seems to hold runs, but cannot be read (%s)", fault->message);

    /* A figure is no checkpoint, and is redrawn with other curves all the time. */
    const SpnProtection protection =
        changed || contents->state == SPN_INTERRUPTED || spn_file_among(path, contents->sources)
            ? SPN_PROTECT_ALL
        : !is_json && target->protection == SPN_PROTECT_EXPERIMENT ? SPN_PROTECT_CURVES
                                                                   : target->protection;
    return judge(find_loss(before, path, protection, contents), path, protection, changed, error);
}

bool spn_overwrite_check(const SpnTarget *target, const SpnContents *contents, GError **error)
{
    return check(target, spn_file_stamp(target->path), contents, error);
}

/* Another program may write the file between the check and the renaming. */
bool spn_overwrite(SpnTarget *target, const SpnContents *contents, GBytes *bytes, GError **error)
{
    enum { MOST_TRIES = 10 };
    for (int tries = 1;; tries++) {
        g_autoptr(GError) fault = NULL;
        SpnFileStamp stamp = spn_file_stamp(target->path);
        if (check(target, stamp, contents, &fault) &&
            spn_file_replace(target->path, bytes, &stamp, &fault)) {
            target->stamp = stamp;
            return true;
        }
        if (tries == MOST_TRIES || !g_error_matches(fault, G_FILE_ERROR, G_FILE_ERROR_AGAIN)) {
            g_propagate_error(error, g_steal_pointer(&fault));
            return false;
        }
    }
}

bool spn_overwrite_save(SpnTarget *target, const SpnContents *contents, GError **error)
{
    g_autoptr(GBytes) bytes = contents->lesson
                                  ? spn_document_lesson_bytes(contents->lesson, target->path, error)
                                  : spn_document_bytes(contents->session, target->path, error);
    return bytes && spn_overwrite(target, contents, bytes, error);
}
