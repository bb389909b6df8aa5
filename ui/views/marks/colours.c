#include "ui/views/marks/colours.h"

#include "core/experiment/family.h"
#include "ui/plot/style.h"

#include <math.h>

static SpnInk ink_of(SpnColour colour)
{
    return (SpnInk)(SPN_INK_RGB | lround(255 * colour.red) << 16 | lround(255 * colour.green) << 8 |
                    lround(255 * colour.blue));
}

/* None is the orange or the blue of the two directions. Light and dark alternate, for grey print.
 * After the first five come hues a golden angle apart. */
static SpnInk distinct_ink(int index)
{
    static const guint32 colours[] = {0x2bb38a, 0x6a3d9a, 0x9a7b1c, 0xe88bb4, 0x1c5c66};
    if (index < (int)G_N_ELEMENTS(colours))
        return (SpnInk)(SPN_INK_RGB | colours[index]);
    const double hue = 2.4 * index, grey = 0.3 + 0.08 * (index % 3), third = 2 * G_PI / 3;
    return ink_of((SpnColour){grey + 0.28 * cos(hue), grey + 0.28 * cos(hue - third),
                              grey + 0.28 * cos(hue + third)});
}

/* From light green to dark purple: the lightness falls all the way, so it also reads in grey. */
static SpnInk ordered_ink(double share)
{
    static const SpnColour stops[] = {
        {0.6, 0.8, 0.25}, {0.13, 0.63, 0.53}, {0.27, 0.35, 0.55}, {0.27, 0.02, 0.33}};
    const int stop = MIN((int)(3 * share), 2);
    return ink_of(spn_colour_mix(stops[stop], stops[stop + 1], 3 * share - stop));
}

static SpnInk shade_of(SpnInk ink, double share)
{
    const SpnStyle paper = spn_style_paper();
    const SpnColour ground = share < 0.5 ? paper.background : (SpnColour){0};
    return ink_of(spn_colour_mix(spn_style_ink(&paper, ink), ground, 0.9 * fabs(share - 0.5)));
}

typedef enum { INPUTS, TEMPERATURE, UNITS, SWEEPS, NOISE, ORDERED_COUNT } Ordered;

static double value_of(Ordered varied, const SpnExperiment *of)
{
    const double values[] = {of->machine.inputs, of->temperature.to, of->machine.hidden_units,
                             of->sweeps, of->noise};
    return values[varied];
}

typedef struct {
    int size, rank, first;
    bool has_twins;
} Place;

static Place place_in_family(const SpnSession *session, Ordered varied, int index)
{
    static const char *const names[] = {"inputs", "temperature", "hidden-units", "sweeps", "noise"};
    const SpnExperiment *own = &spn_session_curve(session, index)->experiment;
    const double value = value_of(varied, own);
    Place place = {.first = index};
    for (int i = 0; i < (int)session->curves->len; i++) {
        const double other = value_of(varied, &spn_session_curve(session, i)->experiment);
        if (i != index &&
            !spn_family_has(own, names[varied], &spn_session_curve(session, i)->experiment))
            continue;
        place = (Place){place.size + 1, place.rank + (other < value), MIN(place.first, i),
                        place.has_twins || (i != index && other == value)};
    }
    return place;
}

bool spn_view_curve_ink_is_given(const SpnSession *session, int index)
{
    return index < SPN_MAX_CURVES && session->display.colours.of[index];
}

static SpnInk given_ink(const SpnSession *session, int index)
{
    return (SpnInk)(SPN_INK_RGB | (session->display.colours.of[index] & ~SPN_COLOUR_GIVEN));
}

static bool is_among_first(const SpnSession *session, SpnInk ink, int curves)
{
    for (int i = 0; i < curves; i++)
        if (spn_view_curve_ink_is_given(session, i) && given_ink(session, i) == ink)
            return true;
    return false;
}

/* The next colour of the sequence that no earlier curve has, whether given or automatic. */
static SpnInk free_ink(const SpnSession *session, int index)
{
    int place = index;
    for (int i = 0; i < SPN_MAX_CURVES; i++)
        place -= is_among_first(session, distinct_ink(i), index);
    for (int i = 0;; i++)
        if (!is_among_first(session, distinct_ink(i), index) && place-- <= 0)
            return distinct_ink(i);
}

SpnInk spn_view_curve_ink(const SpnSession *session, int index)
{
    const int count = (int)session->curves->len;
    if (spn_view_curve_ink_is_given(session, index))
        return given_ink(session, index);
    return index == count ? SPN_INK_TEXT : free_ink(session, index - (index > count));
}

void spn_view_remove_curve(SpnSession *session, int index)
{
    const int last = (int)session->curves->len - 1;
    SpnColours after = {0};
    for (int i = 0; i < SPN_MAX_CURVES; i++) {
        const bool fixed = index < last - 1 && i < last;
        if (i != index)
            after.of[i - (i > index)] =
                fixed ? SPN_COLOUR_GIVEN | (spn_view_curve_ink(session, i) & 0xffffff)
                      : session->display.colours.of[i];
    }
    session->display.colours = after;
    g_ptr_array_remove_index(session->curves, index);
}

bool spn_view_family_ink(const SpnSession *session, int index, SpnInk *ink)
{
    const int count = (int)session->curves->len;
    for (Ordered varied = 0; varied < ORDERED_COUNT && count > 2; varied++) {
        const Place place = place_in_family(session, varied, index);
        const double share = place.rank / fmax(place.size - 1, 1);
        if (place.size < 3 || place.has_twins || count % place.size != 0)
            continue;
        /* Where two parameters vary, one sets the hue and the other the shade. */
        const int hue = place.first % place.size == 0 ? place.first / place.size : place.first;
        *ink = place.size == count ? ordered_ink(share) : shade_of(distinct_ink(hue), share);
        return true;
    }
    return false;
}
