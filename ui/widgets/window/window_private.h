/* Shared by the files of the window. */
#pragma once

#include "ui/widgets/window/plot_pane.h"
#include "ui/widgets/window/window.h"

struct _SpnWindow {
    AdwApplicationWindow parent_instance;
    SpnLab *lab;
    GPtrArray *files; /* those that it has opened or written, as transfer.c knows them */
    SpnPlotPane *pane;
    AdwToast *toast;  /* the one in sight, or NULL */
    int undo_offered; /* the revision that the toast offers to undo, or 0 */
    bool presenting;
    bool sidebar_before_presenting;
    guint inhibitor;

    GtkWidget *editor; /* of the lesson; NULL until it is first wanted */
    GtkWidget *header;
    AdwWindowTitle *title;
    GtkMenuButton *scenes_button;
    GtkWidget *play_button, *sidebar;
    GtkScrolledWindow *pane_frame;
    GtkProgressBar *progress;
    AdwToastOverlay *toasts;
};

/* Opens a session, which it takes, and offers to bring back unsaved curves that this puts away. */
void spn_window_open_session(SpnWindow *window, SpnSession *session, const char *scene,
                             const char *path);

/* Shows a message with a button that undoes the last edit. */
void spn_window_offer_undo(SpnWindow *window, const char *message);

/* Actions keep no state of their own: this reads it from the lab and the widgets. */
void spn_window_update_actions(SpnWindow *window);

/* window_actions.c */
void spn_window_add_actions(SpnWindow *window);
