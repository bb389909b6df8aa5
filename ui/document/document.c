#include "ui/document/document.h"

#include "core/base/error.h"
#include "core/io/file.h"
#include "core/io/session_json.h"
#include "ui/views/view.h"

#include <math.h>
#include <string.h>

/* XML readers refuse a text of 10 MB, and escaping adds to it. */
enum { MAX_CARRIED_BYTES = 6000000 };

SpnDocumentKind spn_document_kind(const char *path)
{
    static const char *const endings[] = {
        [SPN_DOCUMENT_PNG] = ".png",   [SPN_DOCUMENT_SVG] = ".svg", [SPN_DOCUMENT_PDF] = ".pdf",
        [SPN_DOCUMENT_JSON] = ".json", [SPN_DOCUMENT_CSV] = ".csv",
    };
    const char *ending = strrchr(path, '.');
    for (SpnDocumentKind kind = 0; ending && kind < SPN_DOCUMENT_UNKNOWN; kind++)
        if (g_ascii_strcasecmp(ending, endings[kind]) == 0)
            return kind;
    return SPN_DOCUMENT_UNKNOWN;
}

/* A column of 86 mm for each panel; a 16:9 slide of 1920 x 1080 pixels; a window. */
static SpnPage own_page(const SpnDisplay *display)
{
    double millimetre = spn_unit_points(SPN_UNIT_MM, NAN);
    int panels = display->panels.count;
    switch (display->look) {
    case SPN_LOOK_PAPER:
        return (SpnPage){86 * millimetre * panels, 66 * millimetre, 300, spn_style_paper()};
    case SPN_LOOK_SLIDE:
        return panels == 1 ? (SpnPage){720, 405, 192, spn_style_slide()}
                           : (SpnPage){960, 540, 144, spn_style_slide()};
    default:
        return (SpnPage){240 + 400 * panels, 440, 144, spn_style_screen(false)};
    }
}

/* On a page too small for its type the words would crowd out the data, so they shrink, down to the
 * smallest size that journals take. */
static double shrinkage(const SpnPage *page)
{
    const double ems_across = 22, ems_down = 12, least_points = 5;
    double fitting = fmin(page->width / ems_across, page->height / ems_down);
    return fmin(1, fmax(fitting, least_points) / page->style.font_size);
}

SpnPage spn_document_page(const SpnDisplay *display)
{
    SpnPage own = own_page(display), page = own;
    SpnSize size = display->size;
    bool sized = !isnan(size.width) && !isnan(size.height);
    bool only_pixels = sized && size.unit == SPN_UNIT_PX && isnan(display->dpi);

    if (!isnan(display->dpi) || only_pixels)
        page.dpi = only_pixels ? 96 : display->dpi;
    if (sized) {
        page.width = size.width * spn_unit_points(size.unit, page.dpi);
        page.height = size.height * spn_unit_points(size.unit, page.dpi);
    }

    /* Pixels alone have no physical size, so the type grows with the picture. */
    if (only_pixels)
        page.style = spn_style_scaled(
            own.style, fmax(1, fmin(page.width / own.width, page.height / own.height)));
    page.style = spn_style_scaled(page.style, shrinkage(&page));
    return page;
}

static bool check_page(const SpnDisplay *display, SpnDocumentKind kind, GError **error)
{
    const double least_points = 36, most_points = 14400; /* PDF readers stop at 200 inches */
    SpnPage page = spn_document_page(display);
    double shorter = fmin(page.width, page.height), longer = fmax(page.width, page.height);

    if (shorter < least_points || longer > most_points)
        return spn_refuse(error,
                          "`size`: each side must be from %.0f to %.0f points, not %.0f x %.0f; "
                          "other units are written as in 86mmx60mm",
                          least_points, most_points, page.width, page.height);
    if (kind == SPN_DOCUMENT_PNG && round(longer * page.dpi / 72) > SPN_MAX_PIXELS_PER_SIDE)
        return spn_refuse(error, "`size` and `dpi`: a PNG has at most %d pixels a side, not %.0f",
                          SPN_MAX_PIXELS_PER_SIDE, longer * page.dpi / 72);
    return true;
}

static bool check_ending(const char *path, GError **error)
{
    g_autofree char *name = spn_error_line(path);
    return spn_document_kind(path) != SPN_DOCUMENT_UNKNOWN ||
           spn_refuse(error, "'%s' must end in .csv, .json, .png, .svg or .pdf", name);
}

bool spn_document_check(const char *path, const SpnDisplay *display, GError **error)
{
    SpnDocumentKind kind = spn_document_kind(path);
    return check_ending(path, error) &&
           (kind > SPN_DOCUMENT_PDF || check_page(display, kind, error)) &&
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

/* NULL if it is too large to ride in a figure. */
static char *whole_session(const SpnSession *session)
{
    g_autofree char *json = spn_session_to_json(session, SPN_WITH_RUNS);
    return strlen(json) <= MAX_CARRIED_BYTES ? g_steal_pointer(&json) : NULL;
}

bool spn_document_carries_runs(const SpnSession *session)
{
    g_autofree char *json = whole_session(session);
    return json != NULL;
}

/* Without its runs a session still says how to compute them again. A PDF is never reopened. */
static char *carried_session(const SpnSession *session, SpnFormat format)
{
    char *json = format == SPN_PDF ? NULL : whole_session(session);
    return json ? json : spn_session_to_json(session, SPN_WITHOUT_RUNS);
}

GBytes *spn_document_render(const SpnSession *session, SpnShelf *shelf, SpnFormat format,
                            GError **error)
{
    if (!check_page(&session->display, (SpnDocumentKind)format, error))
        return NULL;

    spn_shelf_solve(shelf, session, NULL);
    SpnViewContext context = spn_view_context(session, shelf);
    g_autoptr(GPtrArray) panels = g_ptr_array_new_with_free_func((GDestroyNotify)spn_figure_free);
    for (int i = 0; i < session->display.panels.count; i++)
        g_ptr_array_add(panels, spn_view_build(session->display.panels.views[i], &context));

    SpnPage page = spn_document_page(&session->display);
    g_autofree char *metadata = carried_session(session, format);
    GBytes *figure = spn_export_render(panels, &page, format, metadata, error);
    adopt_error(error);
    return figure;
}

GBytes *spn_document_encode(const SpnSession *session, SpnShelf *shelf, SpnDocumentKind kind,
                            SpnTable table, GError **error)
{
    if (kind != SPN_DOCUMENT_CSV && !spn_session_validate(session, error))
        return NULL;
    if (kind <= SPN_DOCUMENT_PDF)
        return spn_document_render(session, shelf, (SpnFormat)kind, error);
    if (kind == SPN_DOCUMENT_CSV)
        spn_shelf_solve(shelf, session, NULL);

    char *text = kind == SPN_DOCUMENT_CSV ? spn_session_to_csv(session, shelf, table)
                                          : spn_session_to_json(session, SPN_WITH_RUNS);
    return g_bytes_new_take(text, strlen(text));
}

bool spn_document_save(const SpnSession *session, const char *path, GError **error)
{
    if (!check_ending(path, error))
        return false;
    g_autoptr(SpnShelf) shelf = spn_shelf_new();
    g_autoptr(GBytes) contents = spn_document_encode(session, shelf, spn_document_kind(path),
                                                     spn_session_main_table(session), error);
    return contents && spn_file_replace(path, contents, error);
}

static SpnSession *decode(GBytes *file, SpnDocumentKind kind, bool draft, GError **error)
{
    if (kind == SPN_DOCUMENT_PDF || kind == SPN_DOCUMENT_CSV) {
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

SpnSession *spn_document_open(const char *path, bool draft, GError **error)
{
    g_autoptr(GBytes) file = spn_file_read(path, error);
    if (!file)
        return NULL;

    SpnSession *session = decode(file, spn_document_kind(path), draft, error);
    if (!session) {
        g_autofree char *name = spn_error_line(path);
        g_prefix_error(error, "%s: ", name);
    }
    return session;
}
