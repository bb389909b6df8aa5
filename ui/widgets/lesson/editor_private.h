/* Shared by the files of the lesson editor. */
#pragma once

#include "ui/widgets/lesson/lesson_editor.h"
#include "ui/widgets/lesson/step_form.h"
#include "ui/widgets/lesson/step_list.h"
#include "ui/widgets/window/window_private.h"

struct _SpnLessonEditor {
    AdwBin parent_instance;
    SpnWindow *window;
    SpnDraftEdits edits;
    SpnStepList *list;
    SpnStepForm *form;
    GtkWidget *title;

    /* The window shows the selected step, until the state has another revision or view. */
    bool on_screen;
    int revision;
    SpnView view;

    int computed;       /* quarters of the present runs, when the thumbnails were last asked for */
    bool was_presented; /* the editor comes back when the presentation ends */
    bool hid_sidebar;
};

/* editor_display.c */
void spn_editor_set_open(SpnLessonEditor *self, bool open);
void spn_editor_set_on_screen(SpnLessonEditor *self, bool on_screen);
void spn_editor_open_selected(SpnLessonEditor *self);
void spn_editor_enable_actions(SpnLessonEditor *self);
void spn_editor_show_draft(SpnLessonEditor *self);

/* Shows the draft, and notes that it has changed. */
void spn_editor_commit(SpnLessonEditor *self);

/* editor_actions.c */
void spn_editor_install_actions(SpnLessonEditorClass *class);
void spn_editor_add_step(SpnLessonEditor *self);
void spn_editor_move_selected(SpnLessonEditor *self, guint to);
