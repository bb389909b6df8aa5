/* Lessons as JSON. */
#include "core/io/session_json.h"

#include "core/base/error.h"
#include "core/base/number.h"
#include "core/io/json_parse.h"
#include "core/io/session_parts.h"

static const char FORMAT[] = "spinodal-lesson";

char *spn_lesson_to_json(const SpnLesson *lesson)
{
    GString *json = g_string_new("{");
    spn_json_write_text(json, 1, "format", FORMAT);
    spn_json_write_key(json, 1, "version", spn_number_text(SPN_LESSON_VERSION).chars);
    spn_json_write_text(json, 1, "title", lesson->title);
    spn_json_write_key(json, 1, "steps", "[");
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < lesson->steps->len; i++) {
        const SpnLessonStep *step = spn_lesson_step(lesson, i);
        g_string_append(json, i > 0 ? ",\n    {" : "\n    {");
        spn_json_write_text(json, 3, "question", step->question);
        spn_json_write_text(json, 3, "answer", step->answer);
        spn_json_write_text(json, 3, "command", step->command);
        spn_json_write_text(json, 3, "slider", spn_slider_parameter.choices[step->slider].name);
        spn_json_write_key(json, 3, "replay", step->replay ? "true" : "false");
        if (step->words_only)
            spn_json_write_key(json, 3, "words-only", "true");
        spn_json_write_session(json, 3, step->session, written);
        g_string_append(json, "\n    }");
    }
    g_string_append(json, "\n  ]\n}\n");
    return g_string_free(json, FALSE);
}

/* Inside a text the quotes would be escaped. */
bool spn_json_is_lesson(GBytes *text)
{
    g_autoptr(GRegex) claim = g_regex_new("\"format\"\\s*:\\s*\"\\s*spinodal-lesson",
                                          G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    return g_bytes_get_size(text) > 0 &&
           g_regex_match_full(claim, g_bytes_get_data(text, NULL), (gssize)g_bytes_get_size(text),
                              0, 0, NULL, NULL);
}

/* A step without curves has those of the one before. */
static bool read_step(json_t *object, GBytes *text, SpnLesson *lesson, GError **error)
{
    g_autoptr(SpnSession) session = spn_session_new();
    const GPtrArray *before = lesson->steps->len > 0
                                  ? spn_lesson_step(lesson, lesson->steps->len - 1)->session->curves
                                  : NULL;
    for (guint i = 0; before && i < before->len; i++)
        g_ptr_array_add(session->curves, spn_curve_copy(before->pdata[i]));
    if (!spn_json_read_session(object, (SpnJsonSource){text, false},
                               "question answer command slider replay words-only ", session, error))
        return false;
    SpnLessonStep *step = spn_lesson_add(lesson, g_steal_pointer(&session), error);
    g_autofree char *slider = g_strdup("none");
    return step && spn_json_get_text(object, "question", &step->question, error) &&
           spn_json_get_text(object, "answer", &step->answer, error) &&
           spn_json_get_text(object, "command", &step->command, error) &&
           spn_json_get_flag(object, "replay", &step->replay, error) &&
           spn_json_get_flag(object, "words-only", &step->words_only, error) &&
           spn_json_get_text(object, "slider", &slider, error) &&
           spn_parameter_parse(&spn_slider_parameter, step, slider, error);
}

static bool read_lesson(json_t *root, GBytes *text, SpnLesson *lesson, GError **error)
{
    json_t *steps = NULL;
    if (!spn_json_read_format(root, FORMAT, SPN_LESSON_VERSION, error) ||
        !spn_json_get_text(root, "title", &lesson->title, error) ||
        !spn_json_get_array(root, "steps", &steps, error))
        return false;
    for (size_t i = 0; i < json_array_size(steps); i++)
        if (!read_step(json_array_get(steps, i), text, lesson, error))
            return spn_json_fail_at(error, "steps", (int)i);
    return lesson->steps->len > 0 || spn_refuse(error, "steps: a lesson needs at least one");
}

SpnLesson *spn_lesson_from_json(GBytes *text, GError **error)
{
    g_autoptr(json_t) root = spn_json_parse(text, error);
    g_autoptr(SpnLesson) lesson = spn_lesson_new("");
    if (root && read_lesson(root, text, lesson, error))
        return g_steal_pointer(&lesson);
    spn_json_spell_error(error);
    return NULL;
}
