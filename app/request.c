#include "app/request.h"

#include "app/console.h"
#include "core/analysis/critical.h"
#include "core/base/error.h"
#include "core/experiment/family.h"
#include "core/experiment/framing.h"
#include "core/experiment/rules.h"
#include "core/experiment/session/corrections.h"
#include "core/experiment/session/merge.h"
#include "core/io/csv/data.h"
#include "core/io/file.h"
#include "core/io/presets.h"
#include "ui/document/document.h"

#include <langinfo.h>
#include <locale.h>
#include <string.h>

static SpnSession *new_source(SpnRequestKind kind)
{
    SpnSession *session = spn_session_new();
    SpnExperiment experiment = spn_experiment_default();
    if (kind == SPN_FOR_WINDOW) {
        experiment.protocol = SPN_PROTOCOL_BRANCHES;
        experiment.alpha.automatic = true;
    }
    g_ptr_array_add(session->curves, spn_curve_new(&experiment));
    return session;
}

/* --runs passes by a curve that is there for its theory: one with a K such as inf, or a preset's,
 * whose N was never chosen for a simulation. Giving that K or N asks for the simulation. */
static bool stays_theory(const SpnArguments *arguments, const SpnExperiment *experiment)
{
    if (experiment->runs > 0)
        return false;
    if (spn_arguments_all(arguments, "preset") && !spn_arguments_all(arguments, "inputs"))
        return true;
    const SpnMachine *machine = &experiment->machine;
    return (machine->hidden_units > SPN_MAX_SIMULATED_K || spn_machine_lacks_majority(machine)) &&
           !spn_arguments_all(arguments, "hidden-units");
}

/* What the user gave overrides the plan. A saved measurement goes on as it was planned. */
static bool plan(const SpnArguments *arguments, const SpnExperiment *source,
                 SpnExperiment *experiment, GError **error)
{
    const SpnExperiment asked = *experiment;
    if (spn_measures_critical(&asked) && spn_measures_critical(source) &&
        spn_experiment_same(source, &asked, SPN_PHYSICS | SPN_SIZE))
        return true;
    const bool placed = spn_arguments_all(arguments, "alpha") && !asked.alpha.automatic;
    if (!spn_experiment_plan_measurement(experiment,
                                         placed || asked.protocol == SPN_PROTOCOL_LANDSCAPE, error))
        return false;
    experiment->alpha = placed ? asked.alpha : experiment->alpha;
    experiment->runs = spn_arguments_all(arguments, "runs") ? asked.runs : experiment->runs;
    experiment->sweeps = spn_arguments_all(arguments, "sweeps") ? asked.sweeps : experiment->sweeps;
    return experiment->runs > 0 || spn_refuse(error, "`measure`: it needs `runs` of 1 or more");
}

/* What the options make of one experiment: an array of valid SpnExperiment. */
static GArray *vary(const SpnArguments *arguments, SpnRequestKind kind, SpnExperiment experiment,
                    GError **error)
{
    const SpnExperiment source = experiment;
    const bool only_theory =
        kind == SPN_THEORY_ONLY || (kind != SPN_TO_MEASURE && stays_theory(arguments, &experiment));
    if (!spn_arguments_apply(arguments, SPN_SETS_EXPERIMENT, &experiment, error))
        return NULL;
    if (only_theory)
        experiment.runs = 0;

    g_autoptr(GArray) experiments = g_array_new(FALSE, FALSE, sizeof experiment);
    g_array_append_val(experiments, experiment);
    for (guint i = 0; i < arguments->options->len; i++) {
        const SpnOption *option = &g_array_index(arguments->options, SpnOption, i);
        const char *list = spn_arguments_last(arguments, option->parameter->name);
        if (list && spn_option_takes_list(option) &&
            !spn_family_expand(experiments, option->parameter, list, SPN_MAX_CURVES, error))
            return NULL;
    }

    for (guint i = 0; i < experiments->len; i++) {
        SpnExperiment *varied = &g_array_index(experiments, SpnExperiment, i);
        if ((kind != SPN_TO_MEASURE || plan(arguments, &source, varied, error)) &&
            spn_experiment_frame(varied, error) && spn_experiment_validate(varied, error))
            continue;
        if (arguments->files[0])
            g_prefix_error(error, "%s: ", arguments->files[0]);
        return NULL;
    }
    return g_steal_pointer(&experiments);
}

static char *make_tag(const SpnParameter *parameter, const SpnExperiment *experiment)
{
    g_autofree char *value = spn_parameter_format(parameter, experiment);
    return parameter->letter ? g_strdup_printf(", %c = %s", parameter->letter, value)
                             : g_strdup_printf(", %s = %s", parameter->name, value);
}

/* Curves that share a label are told apart by the values from the lists, as in "cold, N = 100". */
static char *make_label(const SpnArguments *arguments, const SpnCurve *source,
                        const SpnExperiment *experiment)
{
    bool given = spn_arguments_all(arguments, "label");
    GString *label = g_string_new(given ? arguments->settings.label : source->label);
    for (const SpnParameter *parameter = spn_experiment_parameters; parameter->name; parameter++) {
        const char *list = spn_arguments_last(arguments, parameter->name);
        if (label->len == 0 || !(parameter->role & SPN_LISTED) || !list)
            continue;
        g_autofree char *before = make_tag(parameter, &source->experiment);
        g_autofree char *after = make_tag(parameter, experiment);
        if (g_string_replace(label, before, after, 1) == 0 && strchr(list, ','))
            g_string_append(label, after);
    }
    return g_string_free(label, FALSE);
}

/* Options can make two curves equal, as -N 100,200,400 does to a file with 100 and 200. */
static void add_or_join(SpnSession *session, SpnCurve *curve)
{
    for (guint i = 0; i < session->curves->len; i++) {
        SpnCurve *twin = session->curves->pdata[i];
        if (g_str_equal(twin->label, curve->label) && twin->hidden == curve->hidden &&
            spn_curve_outdated(twin) == spn_curve_outdated(curve) &&
            spn_experiment_same(&twin->experiment, &curve->experiment, SPN_EVERYTHING)) {
            for (int run = 0; run < curve->experiment.runs; run++)
                spn_results_copy_run(twin->results, curve->results, run);
            spn_curve_free(curve);
            return;
        }
    }
    g_ptr_array_add(session->curves, curve);
}

static bool add_variants(SpnSession *session, const SpnCurve *source, const SpnArguments *arguments,
                         SpnRequestKind kind, GError **error)
{
    g_autoptr(GArray) experiments = vary(arguments, kind, source->experiment, error);
    for (guint i = 0; experiments && i < experiments->len; i++) {
        SpnCurve *curve = spn_curve_vary(source, &g_array_index(experiments, SpnExperiment, i),
                                         arguments->settings.shard);
        char *label = make_label(arguments, source, &curve->experiment);
        g_free(curve->label);
        curve->label = label;

        if (spn_arguments_have(arguments, SPN_TAKES_EXPERIMENT))
            add_or_join(session, curve);
        else
            g_ptr_array_add(session->curves, curve);
        if (!spn_session_validate(session, error))
            return false;
    }
    return experiments != NULL;
}

static int count_begun_runs(const SpnSession *session)
{
    int runs = 0;
    for (guint i = 0; i < session->curves->len; i++)
        runs += spn_results_begun(((const SpnCurve *)session->curves->pdata[i])->results);
    return runs;
}

static bool check_nothing_lost(const SpnArguments *arguments, const SpnSession *source,
                               const SpnSession *session, GError **error)
{
    int dropped = count_begun_runs(source) - count_begun_runs(session);
    for (char *const *output = spn_arguments_all(arguments, "output"); output && *output; output++)
        if (dropped > 0 && spn_file_same(*output, arguments->files[0]))
            return spn_refuse(error,
                              "-o/--output: %s holds %d runs that these options would drop; write "
                              "to another file",
                              *output, dropped);
    return true;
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

/* The usual view has nothing to show of an escape, a landscape or a measured transition. */
static void suit_view(SpnSession *session, SpnRequestKind kind)
{
    const SpnExperiment *first = &((const SpnCurve *)session->curves->pdata[0])->experiment,
                        *last = &spn_session_current(session)->experiment;
    const bool sizes = first->machine.inputs != last->machine.inputs;
    unsigned *view = session->display.panels.views;
    if (session->display.panels.count > 1 || *view != SPN_VIEW_EPS_G || last->runs == 0)
        return;
    if (kind == SPN_TO_MEASURE)
        *view = sizes ? SPN_VIEW_FINITE_SIZE : SPN_VIEW_PHASE;
    else if (last->protocol == SPN_PROTOCOL_ESCAPE)
        *view = sizes ? SPN_VIEW_LIFETIME : SPN_VIEW_TIME;
    else if (last->protocol == SPN_PROTOCOL_LANDSCAPE)
        *view = SPN_VIEW_LANDSCAPE;
}

bool spn_request_display(const SpnArguments *arguments, SpnSession *session, GError **error)
{
    for (char *const *path = spn_arguments_all(arguments, "data"); path && *path; path++) {
        SpnData *data = spn_data_open(*path, error);
        if (!data)
            return false;
        spn_session_add_data(session, data);
    }
    return spn_session_validate(session, error) &&
           spn_arguments_apply(arguments, SPN_SETS_DISPLAY, &session->display, error);
}

static SpnSession *apply_options(const SpnArguments *arguments, SpnRequestKind kind,
                                 const SpnSession *source, GError **error)
{
    spn_tell_remarks(source, arguments->files[0]);

    g_autoptr(SpnSession) session = spn_session_copy(source);
    g_ptr_array_set_size(session->curves, 0);
    session->shard = arguments->settings.shard;
    for (guint i = 0; i < source->curves->len; i++)
        if (!add_variants(session, source->curves->pdata[i], arguments, kind, error))
            return NULL;

    if (!spn_machine_equal(&spn_session_current(source)->experiment.machine,
                           &spn_session_current(session)->experiment.machine))
        g_array_set_size(session->trail, 0);
    suit_view(session, kind);
    if (!spn_request_display(arguments, session, error) ||
        !check_nothing_lost(arguments, source, session, error))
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

bool spn_request(const SpnArguments *arguments, SpnRequestKind kind, SpnSession **session,
                 SpnLesson **lesson, GError **error)
{
    const char *name = spn_arguments_last(arguments, "lesson");
    const char *path = name && strpbrk(name, "./") ? name : arguments->files[0];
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
    for (guint i = 0; *lesson && i < (*lesson)->steps->len; i++)
        spn_tell_remarks(spn_lesson_step(*lesson, i)->session, path);
    if (*lesson &&
        spn_arguments_have(arguments, SPN_TAKES_PRESET | SPN_TAKES_EXPERIMENT | SPN_TAKES_DISPLAY |
                                          SPN_TAKES_SHARD | SPN_TAKES_PER_RUN))
        return spn_refuse(
            error, "a lesson sets its own experiments and figures, and takes no options for them");
    return *session || *lesson;
}
