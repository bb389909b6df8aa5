/* What the buttons and the menu of the lesson editor do. */
#include "ui/views/network/moves.h"
#include "ui/widgets/dialogs/dialogs.h"
#include "ui/widgets/lesson/editor_private.h"
#include "ui/widgets/window/window_files.h"

#include <math.h>

void spn_editor_move_selected(SpnLessonEditor *self, guint to)
{
    spn_draft_move(&self->edits, to);
    spn_editor_commit(self);
}

static void move_earlier(SpnLessonEditor *self)
{
    spn_editor_move_selected(self, self->edits.selected - 1);
}

static void move_later(SpnLessonEditor *self)
{
    spn_editor_move_selected(self, self->edits.selected + 1);
}

/* The plot follows the selected step, unless it is a new picture that is not in the lesson yet. */
static void change_steps(SpnLessonEditor *self, void (*change)(SpnDraftEdits *edits))
{
    change(&self->edits);
    spn_editor_commit(self);
    const SpnLessonStep *step = spn_draft_selected(&self->edits);
    const SpnSession *shown = spn_lab_state(self->window->lab)->session;
    const bool same =
        step && step->session->curves->len == shown->curves->len &&
        spn_session_current(step->session)->results == spn_session_current(shown)->results &&
        step->session->display.panels.views[0] == shown->display.panels.views[0];
    if (self->on_screen && !same)
        spn_editor_open_selected(self);
    else
        spn_editor_set_on_screen(self, self->on_screen);
}

static void delete_step(SpnLessonEditor *self)
{
    change_steps(self, spn_draft_delete);
}

static void undo(SpnLessonEditor *self)
{
    change_steps(self, spn_draft_undo);
}

static void redo(SpnLessonEditor *self)
{
    change_steps(self, spn_draft_redo);
}

static void close_editor(SpnLessonEditor *self)
{
    spn_editor_set_open(self, false);
}

/* The plot and its small views. A text slide that is being previewed would hide them. */
static SpnSession *capture_screen(SpnLessonEditor *self)
{
    if (self->on_screen && spn_draft_selected(&self->edits)->words_only)
        spn_editor_set_on_screen(self, false);
    SpnSession *session = spn_lab_snapshot_at_cursor(self->window->lab);
    const SpnLabProgress progress = spn_lab_progress(self->window->lab);
    /* A cursor that is still following the runs marks no place that the author has chosen. */
    if (progress.playing && progress.revealed < progress.length && !spn_shows_moves(session) &&
        !spn_lab_state(self->window->lab)->settings.hands_on)
        session->display.at_x = NAN;
    session->display.panels = spn_plot_pane_views(self->window->pane);
    return session;
}

static void refuse(SpnLessonEditor *self, GError *error)
{
    *error->message = g_ascii_toupper(*error->message);
    spn_window_tell(self->window, error->message);
    g_error_free(error);
}

/* The selected step is new, or has a new picture. */
static void take_picture(SpnLessonEditor *self)
{
    SpnLessonStep *step = spn_draft_selected(&self->edits);
    const SpnLabState *state = spn_lab_state(self->window->lab);
    if (state->settings.hands_on && !step->words_only)
        step->slider = SPN_HANDLE_STUDENT;
    else if (step->slider == SPN_HANDLE_STUDENT)
        step->slider = SPN_HANDLE_NONE;
    if (state->lesson)
        spn_editor_open_selected(self);
    spn_editor_set_open(self, true);
    spn_editor_commit(self);
    spn_editor_set_on_screen(self, true);
}

static void insert(SpnLessonEditor *self, SpnSession *session, bool words_only)
{
    GError *error = NULL;
    if (!spn_draft_insert(&self->edits, session, &error)) {
        refuse(self, error);
        return;
    }
    spn_draft_selected(&self->edits)->words_only = words_only;
    take_picture(self);
    spn_step_form_focus_heading(self->form);
}

void spn_editor_add_step(SpnLessonEditor *self)
{
    insert(self, capture_screen(self), false);
}

/* Every session has a curve. This one has no runs to compute. */
static void add_text_slide(SpnLessonEditor *self)
{
    SpnExperiment experiment = spn_experiment_default();
    experiment.runs = 0;
    SpnSession *session = spn_session_new();
    g_ptr_array_add(session->curves, spn_curve_new(&experiment));
    insert(self, session, true);
}

static void replace_picture(SpnLessonEditor *self)
{
    GError *error = NULL;
    if (spn_draft_replace_picture(&self->edits, capture_screen(self), &error))
        take_picture(self);
    else
        refuse(self, error);
}

static void present_lesson(SpnLessonEditor *self)
{
    spn_window_give_lesson(self->window, self->edits.lesson, self->edits.selected);
    self->was_presented = true;
    spn_window_set_presenting(self->window, true);
}

static void save(SpnLessonEditor *self)
{
    spn_files_save(self->window);
}

static void on_new_answer(void *window, const char *answer)
{
    g_autoptr(SpnLesson) empty = spn_lesson_new("");
    if (g_str_equal(answer, "save"))
        spn_files_save(window);
    if (g_str_equal(answer, "discard"))
        spn_lab_set_draft(SPN_WINDOW(window)->lab, empty);
}

static void new_lesson(SpnLessonEditor *self)
{
    if (spn_lab_draft_is_unsaved(self->window->lab))
        spn_dialog_unsaved(GTK_WINDOW(self->window), "Save Your Lesson?", on_new_answer);
    else
        on_new_answer(self->window, "discard");
}

static const struct {
    const char *name;
    void (*run)(SpnLessonEditor *self);
} ACTIONS[] = {
    {"editor.add", spn_editor_add_step},
    {"editor.add-text", add_text_slide},
    {"editor.replace", replace_picture},
    {"editor.earlier", move_earlier},
    {"editor.later", move_later},
    {"editor.delete", delete_step},
    {"editor.undo", undo},
    {"editor.redo", redo},
    {"editor.present", present_lesson},
    {"editor.save", save},
    {"editor.new", new_lesson},
    {"editor.close", close_editor},
};

static void on_action(GtkWidget *widget, const char *name, G_GNUC_UNUSED GVariant *target)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
        if (g_str_equal(name, ACTIONS[i].name))
            ACTIONS[i].run((SpnLessonEditor *)widget);
}

void spn_editor_install_actions(SpnLessonEditorClass *class)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
        gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), ACTIONS[i].name, NULL, on_action);
}
