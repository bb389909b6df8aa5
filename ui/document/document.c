#include "ui/document/document.h"

#include "core/base/error.h"
#include "core/io/file.h"
#include "core/io/session_json.h"
#include "ui/document/animation.h"
#include "ui/views/view.h"

#include <math.h>
#include <string.h>

/* XML readers refuse a text of 10 MB, and escaping adds to it. */
enum { MAX_CARRIED_BYTES = 6000000 };

SpnDocumentKind spn_document_kind(const char *path)
{
    static const char *const endings[] = {
        [SPN_DOCUMENT_PNG] = ".png",   [SPN_DOCUMENT_SVG] = ".svg", [SPN_DOCUMENT_PDF] = ".pdf",
        [SPN_DOCUMENT_JSON] = ".json", [SPN_DOCUMENT_CSV] = ".csv", [SPN_DOCUMENT_GIF] = ".gif",
        [SPN_DOCUMENT_HTML] = ".html",
    };
    const char *ending = strrchr(path, '.');
    for (SpnDocumentKind kind = 0; ending && kind < SPN_DOCUMENT_UNKNOWN; kind++)
        if (g_ascii_strcasecmp(ending, endings[kind]) == 0)
            return kind;
    return SPN_DOCUMENT_UNKNOWN;
}

static bool check_page(const SpnDisplay *display, SpnDocumentKind kind, GError **error)
{
    const bool moving = kind == SPN_DOCUMENT_GIF;
    const SpnDisplay suited = moving ? spn_animation_display(display) : *display;
    const SpnPage page = spn_document_page(&suited);
    return (kind > SPN_DOCUMENT_PDF && !moving) ||
           spn_page_check(&page,
                          moving                     ? SPN_MAX_ANIMATION_SIDE
                          : kind == SPN_DOCUMENT_PNG ? SPN_MAX_PIXELS_PER_SIDE
                                                     : 0,
                          error);
}

static bool check_ending(const char *path, GError **error)
{
    g_autofree char *name = spn_error_line(path);
    return spn_document_kind(path) != SPN_DOCUMENT_UNKNOWN ||
           spn_refuse(error, "'%s' must end in .csv, .json, .png, .svg, .pdf, .gif or .html", name);
}

bool spn_document_check(const char *path, const SpnDisplay *display, GError **error)
{
    return check_ending(path, error) && check_page(display, spn_document_kind(path), error) &&
           spn_file_check_writable(path, error);
}

static void adopt_error(GError **error)
{
    if (!error || !*error || (*error)->domain == SPN_ERROR)
        return;
    bool input = g_error_matches(*error, SPN_EXPORT_ERROR, SPN_EXPORT_ERROR_INPUT);
    (*error)->domain = SPN_ERROR;
    (*error)->code = input ? SPN_ERROR_INPUT : SPN_ERROR_FAILED;
}

/* A number with more than eight decimals takes twelve bytes or more, with its comma. */
static double least_bytes(const SpnSession *session)
{
    double bytes = 0;
    for (guint i = 0; i < session->curves->len; i++) {
        const SpnResults *results = spn_session_curve(session, i)->results;
        for (int run = 0; run < spn_results_runs(results) && bytes <= MAX_CARRIED_BYTES; run++) {
            const SpnMeasurement *measurement;
            for (int step = 0; (measurement = spn_results_get(results, run, step)); step++) {
                for (SpnQuantity quantity = 0; quantity < SPN_QUANTITY_COUNT; quantity++) {
                    const double scaled = 1e8 * measurement->values[quantity];
                    bytes += fabs(scaled - round(scaled)) > 0.01 ? 12 : 0;
                }
            }
        }
    }
    return bytes;
}

/* NULL if it is too large to embed in a figure. */
static char *whole_session(const SpnSession *session)
{
    g_autofree char *json = least_bytes(session) <= MAX_CARRIED_BYTES
                                ? spn_session_to_json(session, SPN_WITH_RUNS)
                                : NULL;
    return json && strlen(json) <= MAX_CARRIED_BYTES ? g_steal_pointer(&json) : NULL;
}

bool spn_document_fits_figure(const SpnSession *session)
{
    g_autofree char *json = whole_session(session);
    return json != NULL;
}

/* Other programs keep the text of an image only if it is ASCII. Takes the JSON. */
static char *in_ascii(char *json)
{
    GString *plain = g_string_new(NULL);
    for (const char *next = json; *next; next = g_utf8_next_char(next)) {
        const gunichar letter = g_utf8_get_char(next);
        if (letter < 0x80)
            g_string_append_c(plain, *next);
        else
            spn_json_write_escape(plain, letter);
    }
    g_free(json);
    return g_string_free(plain, FALSE);
}

/* Without its runs a session still says how to compute them again. A PDF is never reopened. */
static char *carried_session(const SpnSession *session, SpnFormat format)
{
    char *json = format == SPN_PDF ? NULL : whole_session(session);
    if (!json && format != SPN_PDF)
        g_ptr_array_add(session->remarks,
                        g_strdup("the runs do not fit in it, so opening it computes them again; a "
                                 ".json file keeps them"));
    json = json ? json : spn_session_to_json(session, SPN_WITHOUT_RUNS);
    return format == SPN_PNG ? in_ascii(json) : json;
}

GBytes *spn_document_render(const SpnSession *session, SpnSolutionCache *solutions,
                            SpnFormat format, GError **error)
{
    if (!check_page(&session->display, (SpnDocumentKind)format, error))
        return NULL;

    spn_solution_cache_solve(solutions, session, NULL);
    SpnViewContext context = spn_view_context(session, solutions);
    g_autoptr(GPtrArray) panels = spn_view_build_panels(&context);
    SpnPage page = spn_document_page(&session->display);
    page.losses = session->remarks;
    if (*session->display.font && !spn_page_has_font(&page))
        g_ptr_array_add(
            page.losses,
            g_strdup_printf("the font “%s” is not installed, so another takes its place",
                            page.style.font_family));
    g_autofree char *metadata = carried_session(session, format);
    GBytes *figure = spn_export_render(panels, &page, format, metadata, error);
    adopt_error(error);
    return figure;
}

static GBytes *hand_out(const SpnSession *session, GError **error)
{
    g_autoptr(SpnLesson) lesson = spn_lesson_new(session->title);
    const SpnLessonStep *step = spn_lesson_add(lesson, spn_session_copy(session), error);
    GBytes *handout = step ? spn_handout_render(lesson, error) : NULL;
    while (step && step->session->remarks->len > 0)
        g_ptr_array_add(session->remarks, g_ptr_array_steal_index(step->session->remarks, 0));
    return handout;
}

GBytes *spn_document_encode(const SpnSession *session, SpnSolutionCache *solutions,
                            SpnDocumentKind kind, SpnTable table, GError **error)
{
    if (kind != SPN_DOCUMENT_CSV && !spn_session_validate(session, error))
        return NULL;
    if (kind <= SPN_DOCUMENT_PDF)
        return spn_document_render(session, solutions, (SpnFormat)kind, error);
    if (kind == SPN_DOCUMENT_HTML)
        return hand_out(session, error);
    if (!check_page(&session->display, kind, error))
        return NULL;
    if (kind != SPN_DOCUMENT_JSON)
        spn_solution_cache_solve(solutions, session, NULL);
    if (kind == SPN_DOCUMENT_GIF) {
        GBytes *animation = spn_animation_render(session, solutions, error);
        adopt_error(error);
        return animation;
    }

    char *text = kind == SPN_DOCUMENT_CSV ? spn_session_to_csv(session, solutions, table)
                                          : spn_session_to_json(session, SPN_WITH_RUNS);
    return g_bytes_new_take(text, strlen(text));
}

GBytes *spn_document_bytes(const SpnSession *session, const char *path, GError **error)
{
    if (!check_ending(path, error))
        return NULL;
    g_autoptr(SpnSolutionCache) solutions = spn_solution_cache_new();
    return spn_document_encode(session, solutions, spn_document_kind(path),
                               spn_session_main_table(session), error);
}

static SpnSession *decode(GBytes *file, SpnDocumentKind kind, bool draft, GError **error)
{
    if (kind >= SPN_DOCUMENT_PDF && kind != SPN_DOCUMENT_JSON && kind != SPN_DOCUMENT_UNKNOWN) {
        spn_refuse(error, "only a session (.json) or an exported .png or .svg can be opened");
        return NULL;
    }
    if (kind != SPN_DOCUMENT_PNG && kind != SPN_DOCUMENT_SVG)
        return spn_session_from_json(file, draft, error);

    char *metadata = spn_export_read_metadata(file, (SpnFormat)kind, error);
    adopt_error(error);
    if (!metadata)
        return NULL;
    g_autoptr(GBytes) json = g_bytes_new_take(metadata, strlen(metadata));
    return spn_session_from_json(json, draft, error);
}

bool spn_document_load(const char *path, bool draft, SpnSession **session, SpnLesson **lesson,
                       GError **error)
{
    g_autoptr(GBytes) file = spn_file_read(path, SPN_MAX_FILE_BYTES, error);
    if (!file)
        return false;
    const SpnDocumentKind kind = spn_document_kind(path);
    const bool is_lesson =
        (kind == SPN_DOCUMENT_JSON || kind == SPN_DOCUMENT_UNKNOWN) && spn_json_is_lesson(file);
    *session = is_lesson ? NULL : decode(file, kind, draft, error);
    *lesson = is_lesson ? spn_lesson_from_json(file, error) : NULL;
    g_autofree char *name = spn_error_line(path);
    if (!*session && !*lesson)
        g_prefix_error(error, "%s: ", name);
    return *session || *lesson;
}

SpnSession *spn_document_open(const char *path, bool draft, GError **error)
{
    SpnSession *session = NULL;
    g_autoptr(SpnLesson) lesson = NULL;
    g_autofree char *name = spn_error_line(path);
    if (spn_document_load(path, draft, &session, &lesson, error) && lesson)
        spn_refuse(error, "%s: this is a lesson; give it to the window, or to run with `lesson`",
                   name);
    return session;
}

bool spn_document_add_sessions(GPtrArray *sessions, const char *path, GError **error)
{
    SpnSession *session = NULL;
    g_autoptr(SpnLesson) lesson = NULL;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return spn_refuse(error, "it is not a regular file");
    if (!spn_document_load(path, true, &session, &lesson, error))
        return false;
    if (session)
        g_ptr_array_add(sessions, session);
    for (guint i = 0; lesson && i < lesson->steps->len; i++)
        g_ptr_array_add(sessions, spn_session_copy(spn_lesson_step(lesson, i)->session));
    return true;
}

bool spn_document_check_lesson(const char *path, GError **error)
{
    const SpnDocumentKind kind = spn_document_kind(path);
    return kind == SPN_DOCUMENT_JSON || kind == SPN_DOCUMENT_HTML
               ? spn_file_check_writable(path, error)
               : spn_refuse(error, "a lesson is written as FILE.json, or as the handout FILE.html");
}

/* The limits of a lesson are on its parts, so only reading it shows that the whole will open. */
static GBytes *lesson_that_opens(const SpnLesson *lesson, GError **error)
{
    char *json = spn_lesson_to_json(lesson);
    g_autoptr(GBytes) text = g_bytes_new_take(json, strlen(json));
    if (g_bytes_get_size(text) > SPN_MAX_FILE_BYTES) {
        spn_refuse(
            error,
            "the lesson would be larger than the limit of %d MB; remove steps or outside data",
            SPN_MAX_FILE_BYTES / 1000000);
        return NULL;
    }
    g_autoptr(SpnLesson) reread = spn_lesson_from_json(text, error);
    if (!reread)
        g_prefix_error(error, "the lesson would not open again: ");
    return reread ? g_steal_pointer(&text) : NULL;
}

GBytes *spn_document_lesson_bytes(const SpnLesson *lesson, const char *path, GError **error)
{
    if (!spn_document_check_lesson(path, error))
        return NULL;
    return spn_document_kind(path) == SPN_DOCUMENT_JSON ? lesson_that_opens(lesson, error)
                                                        : spn_handout_render(lesson, error);
}
