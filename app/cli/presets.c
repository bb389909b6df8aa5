/* The commands that list what is built in: presets and lessons. */
#include "core/io/presets.h"
#include "app/cli/command.h"
#include "app/console.h"

static bool presets(const SpnArguments *arguments G_GNUC_UNUSED, GError **error)
{
    g_autoptr(GString) list = g_string_new("");
    g_auto(GStrv) names = spn_preset_names();
    for (char **name = names; *name; name++) {
        g_autoptr(SpnSession) session = spn_preset_load(*name, error);
        if (!session)
            return false;
        g_string_append_printf(list, "%-20s %s\n", *name, session->title);
    }
    return spn_print(list->str, error);
}

static const SpnExample preset_examples[] = {{"The built-in sessions", SPN_CLI " presets"}, {0}};

const SpnCommand spn_presets_command = {
    {SPN_CLI, "presets", "", "list the built-in sessions",
     "Lists the sessions that --preset takes, one to a line: the name, then the title.", 0,
     SPN_NO_FILE, preset_examples},
    presets,
};

static bool lessons(const SpnArguments *arguments G_GNUC_UNUSED, GError **error)
{
    g_autoptr(GString) list = g_string_new("");
    g_auto(GStrv) names = spn_lesson_names();
    for (char **name = names; *name; name++) {
        g_autoptr(SpnLesson) lesson = spn_lesson_load(*name, error);
        if (!lesson)
            return false;
        g_string_append_printf(list, "%-20s %s\n", *name, lesson->title);
    }
    return spn_print(list->str, error);
}

static const SpnExample lesson_examples[] = {{"The built-in lessons", SPN_CLI " lessons"}, {0}};

const SpnCommand spn_lessons_command = {
    {SPN_CLI, "lessons", "", "list the built-in lessons",
     "Lists the lessons that --lesson takes, one to a line: the name, then the title.", 0,
     SPN_NO_FILE, lesson_examples},
    lessons,
};
