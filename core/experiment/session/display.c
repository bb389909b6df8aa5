#include "core/experiment/session/display.h"

#include "core/base/parameter_type.h"
#include "core/experiment/run/results.h"

const SpnViewRow spn_views[] = {
#define VIEW(NAME, draw, name, label, ...) {{name, label}, __VA_ARGS__},
#include "core/experiment/session/views.def"
#undef VIEW
};
static const void *const views[] = {
#define VIEW(NAME, ...) &spn_views[SPN_VIEW_##NAME],
#include "core/experiment/session/views.def"
    NULL};
static const SpnChoice layers[] = {{"theory", "Theory"},
                                   {"up", "The way up"},
                                   {"down", "The way down"},
                                   {"runs", "Single runs"},
                                   {"errors", "Error bars"},
                                   {"transitions", "Transitions"},
                                   {"unfrozen", "Mean of unfrozen runs"},
                                   {"solved", "Solved samples only"},
                                   {"bayes", "Bayes error"},
                                   {0}};
static const SpnChoice legs[] = {{"up", "Up"}, {"down", "Down"}, {0}};
static const SpnChoice axes[] = {{"x", "Horizontal"}, {"y", "Vertical"}, {0}};
static const SpnChoice looks[] = {
    {"paper", "Paper"}, {"slide", "Slide"}, {"screen", "Screen"}, {0}};

#define FIELD(member) offsetof(SpnDisplay, member)

const SpnParameter spn_display_parameters[] = {
    {"view", .type = &spn_type_panels, FIELD(panels), 0, 0, NULL, "eps-g", "View",
     "What the figure shows. Several views stand side by side, or are stacked on a page at least "
     "as tall as it is wide.",
     .rows = views},
    {"layers", .type = &spn_type_flags, FIELD(layers), 0, 0, layers,
     "theory,up,down,runs,errors,transitions", "Layers", "The parts of the figure that are drawn."},
    {"log", .type = &spn_type_flags, FIELD(log_axes), 0, 0, axes, "none", "Logarithmic axes",
     "The axes of the first view that are logarithmic."},
    {"x-range", .type = &spn_type_limits, FIELD(x_limits), 0, 1e15, NULL, "auto",
     "Horizontal range", "The ends of the first view's horizontal axis."},
    {"y-range", .type = &spn_type_limits, FIELD(y_limits), 0, 1e15, NULL, "auto", "Vertical range",
     "The ends of the first view's vertical axis."},
    {"at", .type = &spn_type_auto, FIELD(at_x), 0, SPN_MAX_ALPHA, NULL, "auto", "At",
     "The alpha, or the T if that is swept, at which the views of one place are drawn: landscape, "
     "units, histogram, variance, time and lifetime."},
    {"at-direction", .type = &spn_type_choice, FIELD(at_direction), 0, 0, legs, "up", "On the way",
     "The leg of a loop that those views show."},
    {"at-run", .type = &spn_type_integer, FIELD(at_run), 0, SPN_RUNS_WITH_OVERLAPS - 1, NULL, "0",
     "Run", "The run, counted from 0, whose hidden units are drawn."},
    {"title", .type = &spn_type_text, FIELD(title), 0, SPN_TITLE_BYTES - 1, NULL, "", "Title",
     "A line of plain text above the figure."},
    {"style", .type = &spn_type_choice, FIELD(look), 0, 0, looks, "paper", "Style",
     "The sizes of type, lines and markers."},
    {"size", .type = &spn_type_size, FIELD(size), 0, 16000, NULL, "auto", "Size",
     "The width and height of the figure. Each style has its own default."},
    {"dpi", .type = &spn_type_auto, FIELD(dpi), 10, 4800, NULL, "auto", "Resolution",
     "Pixels per inch, for PNG and for sizes in px. Each style has its own default."},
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
