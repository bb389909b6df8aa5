/* What a command accepts. Parsing, --help, the man pages and the manual all read this. */
#pragma once

#include "core/experiment/run/results.h"

typedef enum {
    SPN_TAKES_PRESET = 1 << 0,
    SPN_TAKES_EXPERIMENT = 1 << 1,
    SPN_TAKES_THREADS = 1 << 2,
    SPN_TAKES_SHARD = 1 << 3,
    SPN_TAKES_OUTPUT = 1 << 4,
    SPN_TAKES_PER_RUN = 1 << 5,
    SPN_TAKES_DISPLAY = 1 << 6,
    SPN_TAKES_PRESENT = 1 << 7,
    SPN_TAKES_MEASURE = 1 << 8,
    SPN_TAKES_LESSON = 1 << 9,
    SPN_TAKES_HELP = 1 << 10, /* every command does */
} SpnTakes;

typedef enum { SPN_NO_FILE, SPN_OPTIONAL_FILE, SPN_SOME_FILES } SpnFiles;

typedef struct {
    const char *what, *command;
} SpnExample;

typedef struct {
    const char *program, *command; /* the window has no command */
    const char *arguments;
    const char *summary; /* one line */
    const char *details;
    unsigned takes; /* SpnTakes flags */
    SpnFiles files;
    const SpnExample *examples; /* ends with a NULL command */
} SpnUsage;

/* The options that belong to neither an experiment nor a display. */
typedef struct {
    char label[1024];
    int threads;
    SpnShard shard;
} SpnSettings;

typedef enum {
    SPN_SETS_EXPERIMENT,
    SPN_SETS_DISPLAY,
    SPN_SETS_SETTINGS,
    SPN_SETS_NOTHING /* a switch, whose type is NULL, or a name that is used as it was typed */
} SpnOwner;

typedef struct {
    const SpnParameter *parameter;
    const char *heading; /* of its group in the help */
    SpnTakes flag;
    SpnOwner owner;
    const char *placeholder; /* NULL for a switch */
} SpnOption;

/* An array of SpnOption: those of `takes`, and the help, in the order of the help. */
GArray *spn_options_of(unsigned takes);

/* Whether a list with commas gives one curve for each value. */
bool spn_option_takes_list(const SpnOption *option);

/* "spinodal-cli run", or "spinodal". */
char *spn_usage_name(const SpnUsage *usage);

extern const SpnUsage spn_window_usage;
