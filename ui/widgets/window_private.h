/* Shared by the files of the window. */
#pragma once

#include "ui/widgets/stage.h"
#include "ui/widgets/window.h"

struct _SpnWindow {
    AdwApplicationWindow parent_instance;
    SpnLab *lab;
    SpnStage *stage;
    AdwToast *toast; /* the one in sight; weak */
    bool presenting;
    bool sidebar_before_presenting;
    guint inhibitor;
    gint64 work_began; /* for the estimate of the time left */
    double work_at_begin, work_done;

    AdwWindowTitle *title;
    GtkMenuButton *scenes_button;
    GtkWidget *play_button, *sidebar;
    GtkScrolledWindow *stage_frame;
    GtkProgressBar *progress;
    AdwToastOverlay *toasts;
};

/* Opens a session, which it takes, and offers to bring back unsaved curves that this puts away. */
void spn_window_open_session(SpnWindow *window, SpnSession *session, const char *scene,
                             const char *path);

/* window_actions.c */
void spn_window_add_actions(SpnWindow *window);
void spn_window_update_actions(SpnWindow *window);
