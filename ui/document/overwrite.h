/* The one place that decides whether writing a file would drop results. Every file that a user
 * names is written through it. */
#pragma once

#include "core/io/file.h"
#include "core/session/lesson.h"

/* Which of a file's results the new contents must hold too. Each includes those before it. */
typedef enum {
    SPN_PROTECT_NOTHING,    /* the writer's own checkpoint, or the user has agreed */
    SPN_PROTECT_CURVES,     /* all runs of each curve that stays */
    SPN_PROTECT_EXPERIMENT, /* all runs, if no curve is new or the file is unfinished */
    SPN_PROTECT_ALL,        /* all runs and trails, as of a file that they were read from */
} SpnProtection;

/* A file as its writer last knew it. If it has changed since, all its results are protected. */
typedef struct {
    char *path;
    SpnProtection protection;
    SpnFileStamp stamp;
    bool is_open; /* in a window, where any change of a .json file by another program counts */
} SpnTarget;

/* The file as it is now. */
SpnTarget *spn_target_new(const char *path, SpnProtection protection);
void spn_target_free(SpnTarget *target);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnTarget, spn_target_free)

/* What is to be written. It owns nothing. */
typedef struct {
    const SpnSession *session; /* one of these two */
    const SpnLesson *lesson;
    enum {
        SPN_AS_IT_IS,
        SPN_WHEN_FINISHED, /* the runs that it lacks will be computed first */
        SPN_INTERRUPTED,
    } state;
    bool alpha_is_free;   /* a measurement that chooses its own alpha, and may move it */
    char *const *sources; /* the files that it was read from, where their runs stay; or NULL */
    char *const *tables;  /* likewise of its outside data */
} SpnContents;

/* The domain of a refusal. Its message names the file and the loss, and the front end adds the way
 * forward. */
#define SPN_LOSS (g_quark_from_static_string("spinodal-loss"))

typedef enum {
    SPN_LOSS_OF_RESULTS,
    SPN_LOSS_OF_CHECKPOINT, /* the file is an unfinished, different experiment */
    SPN_LOSS_OF_CHANGES,    /* another program has written the file meanwhile */
} SpnLoss;

bool spn_overwrite_check(const SpnTarget *target, const SpnContents *contents, GError **error);

/* Checks, and replaces the file by `bytes`, which encode the contents. */
bool spn_overwrite(SpnTarget *target, const SpnContents *contents, GBytes *bytes, GError **error);

/* The same, with the format chosen by the ending. */
bool spn_overwrite_save(SpnTarget *target, const SpnContents *contents, GError **error);
