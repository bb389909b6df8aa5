/* A lesson as one HTML file. */
#include "ui/document/document.h"

#include "core/base/error.h"
#include "ui/document/animation.h"
#include "ui/views/text/settings_line.h"
#include "ui/views/text/status.h"
#include "ui/views/text/tex.h"

#include <gio/gio.h>

enum { WIDTH = 560, HEIGHT = 400, MOST_FRAMES = 48 };

/* Generated. */
GResource *spn_handout_get_resource(void);

/* Frames have most of their shapes in common, so each shape is defined once, under a number. */
typedef struct {
    GString *body, *shapes;
    GHashTable *numbers;
    SpnSolutionCache *solutions;
    int most_frames;
} Handout;

static void append_resource(GString *page, const char *path)
{
    g_autoptr(GBytes) text = g_resource_lookup_data(spn_handout_get_resource(), path, 0, NULL);
    g_string_append(page, g_bytes_get_data(text, NULL));
}

static void append_text(GString *page, const char *before, const char *text, const char *after)
{
    g_autofree char *markup = spn_tex_markup_within(text, G_MAXINT, G_MAXINT);
    g_autoptr(GString) html = g_string_new(markup);
    g_string_replace(html, "\n", "<br>\n", 0);
    if (*text)
        g_string_append_printf(page, "%s%s%s", before, html->str, after);
}

static void append_escaped(GString *page, const char *before, const char *text, const char *after)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append_printf(page, "%s%s%s", before, escaped, after);
}

static SpnPage new_page(void)
{
    return (SpnPage){WIDTH, HEIGHT, 96, .style = spn_style_scaled(spn_style_screen(false), 1.1)};
}

/* Our own SVG has one shape to a line, and no groups that matter. */
static void append_shapes(Handout *handout, SpnFigure *figure, const SpnFixedLayout *fixed,
                          const char *before, const char *after)
{
    const GPtrArray alone = {(void *[]){figure}, 1};
    SpnPage page = new_page();
    page.fixed = fixed;
    g_autoptr(GBytes) svg = spn_export_render(&alone, &page, SPN_SVG, NULL, NULL);
    g_autofree char *text = g_strndup(g_bytes_get_data(svg, NULL), g_bytes_get_size(svg));
    g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (!g_str_has_prefix(*line, "<path ") && !g_str_has_prefix(*line, "<rect "))
            continue;
        guint number = GPOINTER_TO_UINT(g_hash_table_lookup(handout->numbers, *line));
        if (number == 0) {
            number = g_hash_table_size(handout->numbers) + 1;
            g_hash_table_insert(handout->numbers, g_strdup(*line), GUINT_TO_POINTER(number));
            g_string_append_printf(handout->shapes, "%.5s id=\"s%x\"%s\n", *line, number,
                                   *line + 5);
        }
        g_string_append_printf(handout->body, "%s%x%s", before, number, after);
    }
}

static bool is_full(const Handout *handout)
{
    return handout->body->len + handout->shapes->len > SPN_MAX_HANDOUT_BYTES - 20000;
}

/* The finished picture is plain SVG, which shows even where scripts are off. */
static void append_film(Handout *handout, const SpnFilm *film, GPtrArray *remarks)
{
    GString *body = handout->body;
    const SpnSession *session = film->still.session;
    const SpnPage page = new_page();
    g_auto(SpnFilmLayout) layout = {0};
    spn_film_layout_init(&layout, film, &page, true);
    const GPtrArray *still = layout.finished;
    for (guint i = 0; i < still->len && handout->most_frames == 1; i++)
        for (GPtrArray *losses = ((SpnFigure *)still->pdata[i])->losses; losses->len > 0;)
            g_ptr_array_add(remarks, g_ptr_array_steal_index(losses, 0));
    g_string_append_printf(body, "<figure%s><div>\n", film->slow ? " data-pause=\"1200\"" : "");
    for (guint i = 0; i < still->len && !is_full(handout); i++) {
        g_string_append_printf(body, "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%s\">",
                               WIDTH, HEIGHT,
                               spn_views[session->display.panels.views[i]].choice.label);
        append_shapes(handout, still->pdata[i], &layout.panels[i], "<use href=\"#s", "\"/>");
        g_string_append(body, "</svg>\n");
    }
    g_string_append(body, "</div>\n");
    for (int frame = 0; frame < film->frames && film->frames > 1 && !is_full(handout); frame++) {
        const SpnViewContext context = spn_film_frame(film, frame);
        g_autoptr(GPtrArray) panels = spn_view_build_panels(&context);
        g_string_append(body, "<template data-shapes=\"");
        for (guint i = 0; i < panels->len; i++) {
            append_shapes(handout, panels->pdata[i], &layout.panels[i], "", " ");
            g_string_append_c(body, ';');
        }
        g_autofree char *sentence = spn_status_sentence(&context);
        g_string_append_printf(body, "\">%s</template>\n", sentence);
    }
    const SpnCurve *curve = spn_session_current(session);
    g_autofree char *settings =
        spn_settings_line(&curve->experiment, false, curve->outdated != NULL);
    g_string_append_printf(body, "<figcaption>%s</figcaption></figure>\n", settings);
}

static void append_step(Handout *handout, const SpnLesson *lesson, guint index)
{
    const SpnLessonStep *step = spn_lesson_step(lesson, index);
    g_autoptr(SpnSession) session = spn_session_copy(step->session);
    session->display.look = SPN_LOOK_SCREEN;
    spn_solution_cache_solve(handout->solutions, session, NULL);
    GString *body = handout->body;
    g_string_append(body, "<section>\n");
    append_text(body, "<h2>", g_str_equal(session->title, lesson->title) ? "" : session->title,
                "</h2>\n");
    append_text(body, "<p>", session->caption, "</p>\n");
    append_text(body, "<p class=\"source\">", session->source, "</p>\n");
    if (!step->words_only) {
        const SpnFilm film = spn_film(session, handout->solutions, spn_lesson_cue(lesson, index),
                                      handout->most_frames);
        append_film(handout, &film, step->session->remarks);
    }
    if (!step->words_only && step->slider >= SPN_HANDLE_STUDENT)
        append_escaped(body, "<p class=\"source\">In Spinodal this step has a slider, “",
                       spn_slider_parameter.choices[step->slider].label,
                       "”. Here the settings are fixed.</p>\n");
    append_text(body, "<p class=\"question\">", step->question, "</p>\n");
    append_text(body, "<details><summary>Answer</summary><p>", step->answer, "</p>");
    if (*step->command)
        append_escaped(body, "<code>", step->command, "</code>");
    g_string_append(body, *step->answer ? "</details>\n</section>\n" : "</section>\n");
}

static GBytes *assemble(const Handout *handout, const char *title)
{
    GString *page = g_string_new(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
        "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n<link rel=\"icon\" "
        "href=\"data:,\">\n");
    g_autofree char *plain = spn_tex_plain(title);
    append_escaped(page, "<title>", plain, "</title>\n<style>\n");
    append_resource(page, "/org/spinodal/handout.css");
    append_text(page, "</style>\n<h1>", title, "</h1>\n");
    g_string_append_printf(page,
                           "<svg id=\"shapes\" aria-hidden=\"true\"><defs>\n%s</defs></svg>\n%s"
                           "<footer>Computed with Spinodal " SPN_VERSION ".</footer>\n<script>\n",
                           handout->shapes->str, handout->body->str);
    append_resource(page, "/org/spinodal/handout.js");
    return g_string_free_to_bytes(g_string_append(page, "</script>\n</html>\n"));
}

/* NULL if it is too large. */
static GBytes *render(const SpnLesson *lesson, SpnSolutionCache *solutions, int frames)
{
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) shapes = g_string_new(NULL);
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Handout handout = {body, shapes, numbers, solutions, frames};
    for (guint i = 0; i < lesson->steps->len && !is_full(&handout); i++)
        append_step(&handout, lesson, i);
    g_autoptr(GBytes) page = assemble(&handout, *lesson->title ? lesson->title : "Spinodal");
    return !is_full(&handout) && g_bytes_get_size(page) < SPN_MAX_HANDOUT_BYTES
               ? g_steal_pointer(&page)
               : NULL;
}

/* The finished pictures are tried first: if they alone are too large, no frames need be drawn. */
GBytes *spn_handout_render(const SpnLesson *lesson, GError **error)
{
    g_autoptr(SpnSolutionCache) solutions = spn_solution_cache_new();
    g_autoptr(GBytes) still = render(lesson, solutions, 1);
    for (int frames = MOST_FRAMES; still && frames > 1; frames /= 2) {
        GBytes *moving = render(lesson, solutions, frames);
        if (moving)
            return moving;
    }
    if (!still)
        spn_refuse(error, "a handout holds at most %d MB; divide the lesson, or show fewer points",
                   SPN_MAX_HANDOUT_BYTES / 1000000);
    return g_steal_pointer(&still);
}
