#include "app/launch.h"

#include "app/help.h"
#include "app/request.h"
#include "core/io/presets.h"

static const char first_scene[] = "loop";

static SpnSession *open_first_scene(const SpnArguments *arguments, GError **error)
{
    g_autoptr(SpnSession) session = spn_preset_load(first_scene, error);
    if (!session || !spn_request_display(arguments, session, error))
        return NULL;
    return g_steal_pointer(&session);
}

bool spn_launch_parse(SpnLaunch *launch, char *const *argv, GError **error)
{
    *launch = (SpnLaunch){0};
    g_autoptr(SpnArguments) arguments = spn_arguments_parse(&spn_window_usage, argv, error);
    if (!arguments)
        return false;
    if (spn_arguments_have(arguments, SPN_TAKES_HELP))
        return spn_help_print(&spn_window_usage, arguments, error);

    const char *preset = spn_arguments_last(arguments, "preset");
    bool changed = spn_arguments_have(arguments, SPN_TAKES_EXPERIMENT);
    if (preset || changed || arguments->files[0] ||
        spn_arguments_have(arguments, SPN_TAKES_LESSON)) {
        g_autoptr(GError) fault = NULL;
        const bool shown = spn_arguments_all(arguments, "desktop");
        if (!spn_request(arguments, SPN_FOR_WINDOW, &launch->session, &launch->lesson,
                         shown ? &fault : error) &&
            !shown)
            return false;
        launch->fault = fault ? g_strdup(fault->message) : NULL;
    }
    if (!launch->session && !launch->lesson) {
        launch->session = open_first_scene(arguments, error);
        preset = first_scene;
        launch->unasked = !launch->fault;
    }
    if (!launch->session && !launch->lesson)
        return false;

    launch->preset = preset && !changed ? g_strstrip(g_ascii_strdown(preset, -1)) : NULL;
    launch->path = launch->fault ? NULL : g_strdup(spn_request_file(arguments));
    const char *range = spn_arguments_last(arguments, "alpha");
    const char *sweeps = spn_arguments_last(arguments, "sweeps");
    launch->automatic_sweeps = sweeps ? g_ascii_strcasecmp(sweeps, "auto") == 0 : !launch->path;
    launch->automatic_range =
        range ? g_ascii_strcasecmp(range, "auto") == 0 : !preset && !launch->path;
    launch->threads = arguments->settings.threads;
    launch->present = spn_arguments_all(arguments, "present");
    return true;
}

void spn_launch_clear(SpnLaunch *launch)
{
    g_clear_pointer(&launch->session, spn_session_free);
    g_clear_pointer(&launch->lesson, spn_lesson_unref);
    g_clear_pointer(&launch->preset, g_free);
    g_clear_pointer(&launch->path, g_free);
    g_clear_pointer(&launch->fault, g_free);
}
