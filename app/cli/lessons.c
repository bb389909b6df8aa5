#include "app/cli/command.h"

#include "app/console.h"
#include "core/io/presets.h"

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

static const SpnExample examples[] = {{"The built-in lessons", SPN_CLI " lessons"}, {0}};

const SpnCommand spn_lessons_command = {
    {SPN_CLI, "lessons", "", "list the built-in lessons",
     "Lists the lessons that --lesson takes, one to a line: the name, then the title.", 0,
     SPN_NO_FILE, examples},
    lessons,
};
