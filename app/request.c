#include "app/request.h"

#include "app/console.h"
#include "core/base/error.h"
#include "core/io/presets.h"
#include "ui/document/document.h"
#include "ui/views/text/tex.h"

#include <langinfo.h>
#include <locale.h>
#include <string.h>

static SpnSession *new_source(SpnRequestKind kind)
{
    SpnSession *session = spn_session_new();
    SpnExperiment experiment = spn_experiment_default();
    if (kind == SPN_FOR_WINDOW) {
        experiment.protocol = &spn_branches_protocol;
        experiment.alpha.automatic = true;
        experiment.sweeps = SPN_AUTOMATIC_SWEEPS;
    }
    g_ptr_array_add(session->curves, spn_curve_new(&experiment));
    return session;
}

static bool user_writes_decimal_commas(void)
{
    locale_t locale = newlocale(LC_NUMERIC_MASK, "", NULL);
    bool comma = locale && *nl_langinfo_l(RADIXCHAR, locale) == ',';
    if (locale)
        freelocale(locale);
    return comma;
}

/* A comma makes a list in every locale, which may not be what was meant. */
static void warn_of_decimal_comma(const SpnArguments *arguments, const char *name, const char *flag,
                                  const char *things)
{
    const char *list = spn_arguments_last(arguments, name);
    if (!list || !g_regex_match_simple("^[0-9]+,[0-9]+$", list, G_REGEX_RAW, 0))
        return;
    g_autofree char *decimal = g_strdelimit(g_strdup(list), ",", '.');
    if (*list == '0' || user_writes_decimal_commas())
        spn_tell("warning: %s %s is a list, which gives two %s; a decimal is written %s", flag,
                 list, things, decimal);
}

static void tell_if_runs_are_unused(const SpnArguments *arguments, const SpnSession *session)
{
    SpnExperiment asked = {0};
    if (spn_session_runs(session) == 0 &&
        spn_arguments_apply(arguments, SPN_SETS_EXPERIMENT, &asked, NULL) && asked.runs > 0)
        spn_tell(
            "note: these curves are theory alone; to simulate them, give -K and -N with --runs");
}

/* The usual view has nothing to show of random labels, an escape, a landscape or a measured
 * transition. */
static void suit_view(SpnSession *session, SpnRequestKind kind)
{
    const SpnExperiment *first = &spn_session_curve(session, 0)->experiment,
                        *last = &spn_session_current(session)->experiment;
    const bool sizes = first->machine.inputs != last->machine.inputs;
    const SpnMethod *method = last->protocol->method;
    unsigned *view = session->display.panels.views;
    if (session->display.panels.count > 1 || *view != SPN_VIEW_EPS_G)
        return;
    if (spn_labels_are_random(first->noise))
        *view = spn_view_suited(*view, last);
    if (*view != SPN_VIEW_EPS_G || last->runs == 0)
        return;
    if (kind == SPN_TO_MEASURE)
        *view = sizes ? SPN_VIEW_FINITE_SIZE : SPN_VIEW_PHASE;
    else
        spn_parameter_parse(spn_parameter_find(spn_display_parameters, "view"), &session->display,
                            sizes ? method->view_of_sizes : method->view, NULL);
}

static void warn_of_formula(const char *text)
{
    g_autofree char *fault = spn_tex_fault(text);
    if (fault)
        spn_tell("warning: %s", fault);
}

/* The texts around a figure. Those in it are checked when it is drawn. */
static void warn_of_formulas(const SpnSession *session)
{
    warn_of_formula(session->title);
    warn_of_formula(session->caption);
    warn_of_formula(session->source);
}

static void remark_on_lesson(const SpnLesson *lesson, const char *path)
{
    warn_of_formula(lesson->title);
    for (guint i = 0; i < lesson->steps->len; i++) {
        const SpnLessonStep *step = spn_lesson_step(lesson, i);
        spn_tell_remarks(step->session, path);
        warn_of_formulas(step->session);
        warn_of_formula(step->question);
        warn_of_formula(step->answer);
    }
}

bool spn_request_display(const SpnArguments *arguments, SpnSession *session, GError **error)
{
    warn_of_formulas(session);
    return spn_arguments_apply(arguments, SPN_SETS_DISPLAY, &session->display, error) &&
           spn_request_data(arguments, session, error) && spn_session_validate(session, error);
}

static SpnSession *apply_options(const SpnArguments *arguments, SpnRequestKind kind,
                                 const SpnSession *source, GError **error)
{
    spn_tell_remarks(source, arguments->files[0]);

    g_autoptr(SpnSession) session = spn_session_copy(source);
    g_ptr_array_set_size(session->curves, 0);
    session->shard = arguments->settings.shard;
    for (guint i = 0; i < source->curves->len; i++)
        if (!spn_variants_add(session, source->curves->pdata[i], arguments, kind, error))
            return NULL;

    if (spn_machine_equal(&spn_session_current(source)->experiment.machine,
                          &spn_session_current(session)->experiment.machine))
        spn_curve_set_trail(spn_session_current(session),
                            spn_trail_new(spn_session_current(source)->trail));
    suit_view(session, kind);
    if (!spn_request_display(arguments, session, error))
        return NULL;
    warn_of_decimal_comma(arguments, "temperature", "-T", "curves");
    warn_of_decimal_comma(arguments, "alpha", "--alpha", "points");
    if (kind != SPN_THEORY_ONLY)
        tell_if_runs_are_unused(arguments, session);
    return g_steal_pointer(&session);
}

SpnSession *spn_request_session(const SpnArguments *arguments, SpnRequestKind kind, GError **error)
{
    const char *preset = spn_arguments_last(arguments, "preset"), *path = arguments->files[0];
    g_autoptr(SpnSession) source = preset ? spn_preset_load(preset, error)
                                   : path ? spn_document_open(path, true, error)
                                          : new_source(kind);
    return source ? apply_options(arguments, kind, source, error) : NULL;
}

const char *spn_request_file(const SpnArguments *arguments)
{
    const char *name = spn_arguments_last(arguments, "lesson");
    return name && strpbrk(name, "./") ? name : arguments->files[0];
}

bool spn_request(const SpnArguments *arguments, SpnRequestKind kind, SpnSession **session,
                 SpnLesson **lesson, GError **error)
{
    const char *name = spn_arguments_last(arguments, "lesson"), *path = spn_request_file(arguments);
    g_autoptr(SpnSession) source = NULL;
    *session = NULL;
    *lesson = NULL;
    if (name && arguments->files[0])
        return spn_refuse(error, "`lesson`: give a lesson or a FILE, not both");
    if (path)
        spn_document_load(path, true, &source, lesson, error);
    else if (name)
        *lesson = spn_lesson_load(name, error);
    else
        *session = spn_request_session(arguments, kind, error);
    if (source && name)
        return spn_refuse(error, "`lesson`: this file is a session, not a lesson");
    if (source)
        *session = apply_options(arguments, kind, source, error);
    if (*lesson)
        remark_on_lesson(*lesson, path);
    if (*lesson &&
        spn_arguments_have(arguments, SPN_TAKES_PRESET | SPN_TAKES_EXPERIMENT | SPN_TAKES_DISPLAY |
                                          SPN_TAKES_SHARD | SPN_TAKES_PER_RUN))
        return spn_refuse(
            error, "a lesson sets its own experiments and figures, and takes no options for them");
    return *session || *lesson;
}
