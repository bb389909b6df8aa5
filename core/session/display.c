#include "core/session/display.h"

#include "core/base/parameter_type.h"
#include "core/experiment/run/results.h"
#include "core/sim/move.h"

const SpnViewRow spn_views[] = {
#define VIEW(NAME, draw, name, label, ...) {{name, label}, __VA_ARGS__},
#include "core/session/views.def"
#undef VIEW
};
static const void *const views[] = {
#define VIEW(NAME, ...) &spn_views[SPN_VIEW_##NAME],
#include "core/session/views.def"
    NULL};
static const SpnChoice layers[] = {{"theory", "Theory"},
                                   {"up", "More examples, or heating"},
                                   {"down", "Fewer examples, or cooling"},
                                   {"runs", "Single runs"},
                                   {"errors", "Error bars"},
                                   {"transitions", "Transitions"},
                                   {"unfrozen", "Mean of unfrozen runs"},
                                   {"solved", "Solved runs only"},
                                   {"bayes", "Bayes error"},
                                   {"first", "First run alone"},
                                   {"parts", "Energy and entropy"},
                                   {"unlocked", "Mean of runs with no locked unit"},
                                   {0}};
static const SpnChoice omissions[] = {{"cursor", "Cursor"},
                                      {"verdicts", "Open markers"},
                                      {"notes", "Notes"},
                                      {"unstable", "Unstable states"},
                                      {"metastable", "Metastable states"},
                                      {"invalid", "Invalid theory"},
                                      {0}};
static const SpnChoice legs[] = {{"up", "Up"}, {"down", "Down"}, {0}};
static const SpnChoice axes[] = {{"x", "Horizontal"}, {"y", "Vertical"}, {0}};
static const SpnChoice looks[] = {
    {"paper", "Paper"}, {"slide", "Slide"}, {"screen", "Screen"}, {0}};

static const SpnChoice legends[] = {{"auto", "Automatic"},
                                    {"top-left", "Top left"},
                                    {"top-right", "Top right"},
                                    {"bottom-left", "Bottom left"},
                                    {"bottom-right", "Bottom right"},
                                    {"outside", "Outside"},
                                    {"direct", "On the curves"},
                                    {"none", "None"},
                                    {0}};
static const SpnChoice whethers[] = {{"auto", "On slides"}, {"yes", "Yes"}, {"no", "No"}, {0}};
static const SpnChoice texts[] = {{"outlines", "Outlines"}, {"text", "Editable"}, {0}};

#define FIELD(member) offsetof(SpnDisplay, member)

const SpnParameter spn_display_parameters[] = {
    {"view", .type = &spn_type_panels, FIELD(panels), 0, 0, NULL, "eps-g", "View",
     "What the figure shows. Several views stand side by side, or are stacked on a page at least "
     "as tall as it is wide.",
     .rows = views},
    {"layers", .type = &spn_type_flags, FIELD(layers), 0, 0, layers,
     "theory,up,down,runs,errors,transitions", "Layers", "The parts of the figure that are drawn."},
    {"omit", .type = &spn_type_flags, FIELD(omitted), 0, 0, omissions, "none", "Leave out",
     "Marks to leave out, for an audience that has not met them yet."},
    {"log", .type = &spn_type_flags, FIELD(log_axes), 0, 0, axes, "none", "Logarithmic axes",
     "The axes of the first view that are logarithmic."},
    {"x-range", .type = &spn_type_limits, FIELD(x_limits), 0, 1e15, NULL, "auto",
     "Horizontal range", "The ends of the first view's horizontal axis."},
    {"y-range", .type = &spn_type_limits, FIELD(y_limits), 0, 1e15, NULL, "auto", "Vertical range",
     "The ends of the first view's vertical axis."},
    {"at", .type = &spn_type_auto, FIELD(at_x), 0, SPN_MAX_ALPHA, NULL, "auto", "At",
     "The alpha, or the T if that is swept, at which the views of one place are drawn: landscape, "
     "network, moves, units, histogram, variance, time and lifetime."},
    {"at-direction", .type = &spn_type_choice, FIELD(at_direction), 0, 0, legs, "up", "On the way",
     "The leg of a loop that those views show."},
    {"at-run", .type = &spn_type_integer, FIELD(at_run), 0, SPN_RUNS_WITH_OVERLAPS - 1, NULL, "0",
     "Run", "The run, counted from 0, whose hidden units are drawn."},
    {"at-move", .type = &spn_type_count, FIELD(at_move), 1, SPN_MAX_MOVE, NULL, "auto", "Move",
     "The move that the view moves shows, and at which its animation ends."},
    {"from-move", .type = &spn_type_count, FIELD(from_move), 1, SPN_MAX_MOVE, NULL, "auto",
     "First move",
     "The move at which that animation begins. Up to 20 moves are shown stage by stage."},
    {"title", .type = &spn_type_text, FIELD(title), 0, SPN_TITLE_BYTES - 1, NULL, "", "Title",
     "A line of text above the figure. Here and in all labels, $\\alpha_c$ is set as in TeX."},
    {"style", .type = &spn_type_choice, FIELD(look), 0, 0, looks, "paper", "Style",
     "The sizes of type, lines and markers."},
    {"size", .type = &spn_type_size, FIELD(size), 0, 16000, NULL, "auto", "Size",
     "The width and height of the figure. Each style has its own default."},
    {"dpi", .type = &spn_type_auto, FIELD(dpi), 10, 4800, NULL, "auto", "Resolution",
     "Pixels per inch, for PNG and for sizes in px. Each style has its own default."},
    {"legend", .type = &spn_type_choice, FIELD(legend), 0, 0, legends, "auto", "Legend",
     "Where the legend goes. With direct, names stand beside their curves wherever there is room."},
    {"font", .type = &spn_type_text, FIELD(font), 0, SPN_NAME_BYTES - 1, NULL, "", "Font",
     "The family of an installed font, in place of DejaVu Sans."},
    {"font-size", .type = &spn_type_auto, FIELD(font_size), 3, 200, NULL, "auto", "Font size",
     "In points. Each style has its own default."},
    {"x-label", .type = &spn_type_text, FIELD(x_label), 0, SPN_NAME_BYTES - 1, NULL, "",
     "Horizontal label", "The label of the first view's horizontal axis."},
    {"y-label", .type = &spn_type_text, FIELD(y_label), 0, SPN_NAME_BYTES - 1, NULL, "",
     "Vertical label", "The label of the first view's vertical axis."},
    {"colours", .type = &spn_type_colours, FIELD(colours), 0, 0, NULL, "auto", "Colours",
     "The colours of the curves in their order, and then of the outside data."},
    {"show-settings", .type = &spn_type_choice, FIELD(settings), 0, 0, whethers, "auto",
     "Show K, N and T",
     "A line that names the machine, K, N and T. With auto, only slides have it."},
    {"svg-text", .type = &spn_type_choice, FIELD(real_text), 0, 0, texts, "outlines",
     "Text in an SVG",
     "Outlines look the same everywhere. Text can be edited, and needs its font."},
    {0},
};

SpnDisplay spn_display_default(void)
{
    SpnDisplay display = {0};
    spn_parameters_reset(spn_display_parameters, &display);
    return display;
}

unsigned spn_display_traits(const SpnDisplay *display)
{
    unsigned traits = 0;
    for (int i = 0; i < display->panels.count; i++)
        traits |= spn_views[display->panels.views[i]].traits;
    return traits;
}

SpnView spn_view_suited(SpnView view, const SpnExperiment *experiment)
{
    const bool of_rule = view == SPN_VIEW_EPS_G || spn_views[view].traits & SPN_OF_RULE;
    return of_rule && spn_labels_are_random(experiment->noise) ? SPN_VIEW_EPS_T : view;
}
