#include "app/usage.h"

#include "core/base/parameter_type.h"
#include "core/session/display.h"

#define TABLE(...) ((const SpnParameter[]){{__VA_ARGS__}, {0}})

static const struct {
    const char *heading;
    SpnTakes flag;
    SpnOwner owner;
    const char *placeholder; /* for a row without a type */
    const SpnParameter *table;
} groups[] = {
    {"Experiment", SPN_TAKES_PRESET, SPN_SETS_NOTHING, "NAME",
     TABLE("preset", .help = "Start from a built-in session; spinodal-cli presets lists them.")},
    {"Experiment", SPN_TAKES_EXPERIMENT, SPN_SETS_EXPERIMENT, NULL, spn_experiment_parameters},
    {"Experiment", SPN_TAKES_EXPERIMENT, SPN_SETS_SETTINGS, NULL,
     TABLE("label", 0, &spn_type_text, offsetof(SpnSettings, label),
           .max = sizeof((SpnSettings *)0)->label - 1, .fallback = "",
           .help = "The curve's name in the legend and in CSV.")},
    {"Experiment", SPN_TAKES_LESSON, SPN_SETS_NOTHING, "NAME",
     TABLE("lesson", .help = "A lesson in place of an experiment: a file, or one that spinodal-cli "
                             "lessons lists.")},
    {"Computing", SPN_TAKES_MEASURE, SPN_SETS_NOTHING, NULL,
     TABLE("measure",
           .help = "Measure alpha_c of a machine with binary weights, choosing alpha and the runs "
                   "unless they are given. A list of N adds the limit of large N.")},
    {"Computing", SPN_TAKES_THREADS, SPN_SETS_SETTINGS, NULL,
     TABLE("threads", 0, &spn_type_integer, offsetof(SpnSettings, threads), .max = 1024,
           .fallback = "0",
           .help = "Worker threads; 0 gives one per processor. The numbers do not depend on it.")},
    {"Computing", SPN_TAKES_SHARD, SPN_SETS_SETTINGS, NULL,
     TABLE("shard", 0, &spn_type_shard, offsetof(SpnSettings, shard), .max = SPN_MAX_RUNS,
           .fallback = "1/1",
           .help = "Only the runs r, from 0, with r mod COUNT = I - 1; --runs is the total.")},
    {"Output", SPN_TAKES_OUTPUT, SPN_SETS_NOTHING, "FILE",
     TABLE("output", 'o',
           .help = "Write FILE, by its ending: .csv, .json, .png, .svg, .pdf, the animation .gif "
                   "or the handout .html. May be repeated. "
                   "Without it, or with -, CSV goes to standard output.")},
    {"Output", SPN_TAKES_PER_RUN, SPN_SETS_NOTHING, NULL,
     TABLE("per-run", .help = "CSV has a row for each run and step, in place of the means.")},
    {"Figure", SPN_TAKES_DISPLAY, SPN_SETS_DISPLAY, NULL, spn_display_parameters},
    {"Figure", SPN_TAKES_DISPLAY, SPN_SETS_NOTHING, "FILE",
     TABLE("data", .help = "Draw points from a table, in place of any set of the same name. May be "
                           "repeated.")},
    {"Figure", SPN_TAKES_DISPLAY, SPN_SETS_NOTHING, "X,Y[,ERROR]",
     TABLE("columns", .help = "The columns of the --data before it, by name or by number from 1. "
                              "Needed unless the header names them plainly, or there are just two "
                              "or three with no header.")},
    {"Figure", SPN_TAKES_DISPLAY, SPN_SETS_NOTHING, "TEXT",
     TABLE("data-label", .help = "The name of the --data before it, in place of its file's.")},
    {"Figure", SPN_TAKES_DISPLAY, SPN_SETS_NOTHING, "NAME",
     TABLE("remove-data",
           .help = "Take the set of this name out of the session, or all. May be repeated.")},
    {"Window", SPN_TAKES_PRESENT, SPN_SETS_NOTHING, NULL,
     TABLE("present", .help = "Open in presentation mode: full screen, with large type.")},
    {"Window", SPN_TAKES_PRESENT, SPN_SETS_NOTHING, NULL,
     TABLE("desktop",
           .help = "For file managers: if FILE cannot be opened, say why in the window.")},
    {"General", SPN_TAKES_HELP, SPN_SETS_NOTHING, NULL,
     TABLE("help", 'h', .help = "Show the options and examples.")},
    {"General", SPN_TAKES_HELP, SPN_SETS_NOTHING, NULL,
     TABLE("version", .help = "Show the version.")},
};

GArray *spn_options_of(unsigned takes)
{
    GArray *options = g_array_new(FALSE, FALSE, sizeof(SpnOption));
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        if (!(groups[i].flag & (takes | SPN_TAKES_HELP)))
            continue;
        for (const SpnParameter *parameter = groups[i].table; parameter->name; parameter++) {
            SpnOption option = {parameter, groups[i].heading, groups[i].flag, groups[i].owner,
                                parameter->type ? parameter->type->placeholder
                                                : groups[i].placeholder};
            g_array_append_val(options, option);
        }
    }
    return options;
}

bool spn_option_takes_list(const SpnOption *option)
{
    return option->owner == SPN_SETS_EXPERIMENT && option->parameter->role & SPN_LISTED;
}

char *spn_usage_name(const SpnUsage *usage)
{
    return g_strjoin(" ", usage->program, usage->command, NULL);
}

const SpnUsage spn_window_usage = {
    .program = "spinodal",
    .arguments = "[FILE] [options]",
    .summary = "watch the phase transitions of learning, live beside their theory",
    .details =
        "A student network learns a teacher's rule from examples, and the window plots its "
        "generalisation error against the examples per weight. FILE is a saved session or "
        "lesson, or an exported PNG or SVG. Defaults come first, then FILE or --preset, then "
        "options. With options alone, the window starts from --alpha auto --protocol branches.",
    .takes = SPN_TAKES_PRESET | SPN_TAKES_EXPERIMENT | SPN_TAKES_THREADS | SPN_TAKES_DISPLAY |
             SPN_TAKES_PRESENT | SPN_TAKES_LESSON,
    .files = SPN_OPTIONAL_FILE,
    .examples =
        (const SpnExample[]){
            {"Start a lecture on the projector", "spinodal --lesson learning --present"},
            {"Open on a machine of your own", "spinodal --architecture parity -K 2 -N 202 -T 5"},
            {"Reopen an exported figure", "spinodal figure.svg"},
            {0},
        },
};
