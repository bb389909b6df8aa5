#include "core/experiment/session/display.h"

#include "core/base/parameter_type.h"
#include "core/experiment/run/results.h"

static const SpnChoice views[] = {{"eps-g", "Generalisation error"},
                                  {"eps-t", "Training error"},
                                  {"overlap", "Overlap with the teacher"},
                                  {"passes", "Passes to learn"},
                                  {"landscape", "Free energy"},
                                  {"phase", "Phase diagram"},
                                  {"units", "Hidden units"},
                                  {"histogram", "Histogram of overlaps"},
                                  {"variance", "Variance of overlaps"},
                                  {0}};
static const SpnChoice layers[] = {{"theory", "Theory"},
                                   {"up", "The way up"},
                                   {"down", "The way down"},
                                   {"runs", "Single runs"},
                                   {"errors", "Error bars"},
                                   {"transitions", "Transitions"},
                                   {"unfrozen", "Mean of unfrozen runs"},
                                   {"solved", "Solved samples only"},
                                   {0}};
static const SpnChoice legs[] = {{"up", "Up"}, {"down", "Down"}, {0}};
static const SpnChoice axes[] = {{"x", "Horizontal"}, {"y", "Vertical"}, {0}};
static const SpnChoice looks[] = {
    {"paper", "Paper"}, {"slide", "Slide"}, {"screen", "Screen"}, {0}};

#define FIELD(member) offsetof(SpnDisplay, member)

const SpnParameter spn_display_parameters[] = {
    {"view", 0, &spn_type_panels, FIELD(panels), 0, 0, views, "eps-g", "View",
     "What the figure shows. Several views stand side by side, or are stacked on a page at least "
     "as tall as it is wide."},
    {"layers", 0, &spn_type_flags, FIELD(layers), 0, 0, layers,
     "theory,up,down,runs,errors,transitions", "Layers", "The parts of the figure that are drawn."},
    {"log", 0, &spn_type_flags, FIELD(log_axes), 0, 0, axes, "none", "Logarithmic axes",
     "The axes of the first view that are logarithmic."},
    {"x-range", 0, &spn_type_limits, FIELD(x_limits), 0, 1e15, NULL, "auto", "Horizontal range",
     "The ends of the first view's horizontal axis."},
    {"y-range", 0, &spn_type_limits, FIELD(y_limits), 0, 1e15, NULL, "auto", "Vertical range",
     "The ends of the first view's vertical axis."},
    {"at", 0, &spn_type_auto, FIELD(at_alpha), 0, SPN_MAX_ALPHA, NULL, "auto", "At alpha",
     "The alpha at which the landscape, units, histogram and variance views are drawn."},
    {"at-direction", 0, &spn_type_choice, FIELD(at_direction), 0, 0, legs, "up", "On the way",
     "The leg of a loop that those views show."},
    {"at-run", 0, &spn_type_integer, FIELD(at_run), 0, SPN_RUNS_WITH_OVERLAPS - 1, NULL, "0", "Run",
     "The run, counted from 0, whose hidden units are drawn."},
    {"title", 0, &spn_type_text, FIELD(title), 0, SPN_TITLE_BYTES - 1, NULL, "", "Title",
     "A line of plain text above the figure."},
    {"style", 0, &spn_type_choice, FIELD(look), 0, 0, looks, "paper", "Style",
     "The sizes of type, lines and markers."},
    {"size", 0, &spn_type_size, FIELD(size), 0, 16000, NULL, "auto", "Size",
     "The width and height of the figure. Each style has its own default."},
    {"dpi", 0, &spn_type_auto, FIELD(dpi), 10, 4800, NULL, "auto", "Resolution",
     "Pixels per inch, for PNG and for sizes in px. Each style has its own default."},
    {0},
};

SpnDisplay spn_display_default(void)
{
    SpnDisplay display = {0};
    spn_parameters_reset(spn_display_parameters, &display);
    return display;
}

double spn_unit_points(SpnLengthUnit unit, double dpi)
{
    const double per_inch[] = {
        [SPN_UNIT_PT] = 72, [SPN_UNIT_MM] = 25.4, [SPN_UNIT_IN] = 1, [SPN_UNIT_PX] = dpi};
    return 72 / per_inch[unit];
}

bool spn_display_shows(const SpnDisplay *display, SpnView view)
{
    for (int i = 0; i < display->panels.count; i++)
        if (display->panels.views[i] == view)
            return true;
    return false;
}
