/* The command line of `spinodal`, the window. */
#pragma once

#include "core/session/lesson.h"
#include "core/session/session.h"

typedef struct {
    SpnSession *session; /* NULL for a lesson, or after --help or --version */
    SpnLesson *lesson;
    char *fault;  /* with --desktop, why FILE was not opened; else NULL */
    char *preset; /* the scene's name, if the session is one, unchanged; else NULL */
    char *path;   /* the file of the session or lesson, or NULL */
    int threads;
    bool present;
    bool unasked; /* nothing was named, so the session is the first scene */
    bool automatic_range, automatic_sweeps; /* and they are to stay so */
} SpnLaunch;

/* Defaults, then FILE or --preset, then options. With none of these it is the preset `loop`. */
bool spn_launch_parse(SpnLaunch *launch, char *const *argv, GError **error);
void spn_launch_clear(SpnLaunch *launch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpnLaunch, spn_launch_clear)
