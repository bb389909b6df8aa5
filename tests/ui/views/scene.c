#include "tests/ui/views/scene.h"

#include <math.h>
#include <pango/pango.h>
#include <string.h>

SpnCurve *scene_add(SpnSession *session, const char *settings)
{
    SpnExperiment experiment = spn_experiment_default();
    sample_set(spn_experiment_parameters, &experiment,
               "architecture=tree weights=binary hidden-units=9 inputs=405 temperature=2 "
               "alpha=0.5:10:20 protocol=loop runs=4");
    sample_set(spn_experiment_parameters, &experiment, settings);
    SpnCurve *curve = spn_curve_new(&experiment);

    g_ptr_array_add(session->curves, curve);
    return curve;
}

SpnSession *scene_new(const char *settings)
{
    SpnSession *session = spn_session_new();
    scene_add(session, settings);
    return session;
}

SpnMeasurement scene_loop(const SpnExperiment *experiment, int run, int step)
{
    bool down = spn_schedule_step(experiment, step).direction == SPN_DOWN;
    double overlap = (down ? 0.99 : 0.4) + 0.002 * (run % 4);
    return (SpnMeasurement){.eps_g = (down ? 0.01 : 0.4) + 0.01 * (run % 4),
                            .eps_t = NAN, /* or made-up runs would never be judged as settled */
                            .overlap = overlap,
                            .signed_overlap = overlap,
                            .acceptance = 0.1,
                            .passes = NAN,
                            .frozen = down};
}

void scene_fill(SpnCurve *curve, int steps, SceneOracle oracle)
{
    const SpnExperiment *experiment = &curve->experiment;
    for (int run = 0; run < experiment->runs; run++) {
        int count = spn_overlaps_count(&experiment->machine);
        g_autofree float *overlaps = g_new(float, count);
        for (int i = 0; i < count; i++)
            overlaps[i] = 0.1F * (float)(run % 10);
        const int length = spn_details[SPN_TIME_SERIES].length(experiment) +
                           spn_details[SPN_LANDSCAPE].length(experiment);
        g_autofree float *wave = g_new(float, length);
        for (int i = 0; i < length; i++)
            wave[i] = 0.25F + 0.2F * sinf(0.5F * (float)(i + run));
        const int codes = spn_details[SPN_SNAPSHOT].length(experiment);
        g_autofree float *snapshot = g_new(float, codes);
        for (int i = 0; i < codes; i++)
            snapshot[i] = i % 3 ? 99 : -19;
        for (int step = spn_results_count(curve->results, run);
             step < MIN(steps, spn_schedule_length(experiment)); step++) {
            SpnMeasurement measurement = oracle(experiment, run, step);
            spn_results_append(curve->results, run, &measurement,
                               (const float *[SPN_DETAIL_COUNT]){overlaps, wave, wave, snapshot});
        }
    }
}

SpnSession *scene_filled(const char *settings, SceneOracle oracle)
{
    SpnSession *session = scene_new(settings);
    scene_fill(spn_session_current(session), G_MAXINT, oracle);
    return session;
}

void scene_compute(SpnSession *session)
{
    for (guint i = 0; i < session->curves->len; i++)
        sample_simulate(session->curves->pdata[i], 0, SPN_ALL_SHARDS);
}

SpnFigure *scene_view(const SpnSession *session, SpnView view)
{
    SpnViewContext context = spn_view_context(session, solutions_for(session));
    SpnFigure *figure = spn_view_build(view, &context);
    assert_explained(figure);
    return figure;
}

char *scene_plain(const char *markup)
{
    char *plain = NULL;
    g_autoptr(GError) error = NULL;
    pango_parse_markup(markup ? markup : "", -1, 0, NULL, &plain, NULL, &error);
    g_assert_no_error(error);
    return plain;
}

const SpnMark *scene_find(const SpnFigure *figure, SpnMarkKind kind, const char *words)
{
    for (guint i = 0; i < figure->marks->len; i++) {
        const SpnMark *mark = figure->marks->pdata[i];
        g_autofree char *text = scene_plain(mark->text);
        if (mark->kind == kind && mark->pen.fade < 1 && strstr(text, words))
            return mark;
    }
    return NULL;
}

char *scene_legend(const SpnFigure *figure)
{
    GString *all = g_string_new(NULL);
    for (guint i = 0; i < figure->legend->len; i++) {
        g_autofree char *text = scene_plain(g_array_index(figure->legend, SpnLegendEntry, i).text);
        g_string_append_printf(all, "%s%s", i ? "|" : "", text);
    }
    return g_string_free(all, FALSE);
}

void assert_legend_has(const SpnFigure *figure, const char *words)
{
    g_autofree char *legend = scene_legend(figure);
    if (!strstr(legend, words))
        g_error("“%s” lacks “%s”", legend, words);
}

static void assert_in_glossary(const char *term, const char *of)
{
    static char *glossary;
    if (!glossary) {
        g_autofree char *text = NULL;
        g_autofree char *path =
            g_test_build_filename(G_TEST_DIST, "..", "data", "docs", "glossary.md", NULL);
        g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
        glossary = g_utf8_casefold(text, -1);
    }
    if (!term)
        g_error("“%s” has no term", of);
    g_autofree char *folded = g_utf8_casefold(term, -1), *bold = g_strdup_printf("**%s**", folded);
    if (!strstr(glossary, bold))
        g_error("the glossary lacks “%s”, the term of “%s”", term, of);
}

void assert_explained(const SpnFigure *figure)
{
    if (figure->notice || figure->diagram)
        return;
    assert_in_glossary(figure->x.term, figure->x.label);
    assert_in_glossary(figure->y.term, figure->y.label);
    for (guint i = 0; i < figure->marks->len; i++) {
        const SpnMark *mark = figure->marks->pdata[i];
        if (mark->pen.fade < 1 && mark->data->len > 0)
            assert_in_glossary(mark->pen.term, mark->text ? mark->text : figure->y.label);
    }
    for (guint i = 0; i < figure->legend->len; i++) {
        const SpnLegendEntry *entry = &g_array_index(figure->legend, SpnLegendEntry, i);
        assert_in_glossary(entry->pen.term, entry->text);
    }
}

SpnDatum scene_datum(const SpnMark *mark, guint index)
{
    g_assert_nonnull(mark);
    g_assert_cmpuint(index, <, mark->data->len);
    return g_array_index(mark->data, SpnDatum, index);
}
