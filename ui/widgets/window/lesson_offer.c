#include "ui/widgets/window/lesson_offer.h"

#include "ui/widgets/accessible.h"
#include "ui/widgets/explain/explain.h"
#include "ui/widgets/follow.h"
#include "ui/widgets/window/desktop.h"
#include "ui/widgets/window/window_private.h"

/* An empty file in the user's state folder, which says that the offer has been answered. */
static const char ANSWERED[] = "lesson-offered";

typedef struct {
    SpnWindow *window;
    GtkWidget *card;
    bool answered;
} Offer;

/* A file or a presentation, which hides the header bar, ends the offer for this start only. */
static void withdraw(GtkWidget *card)
{
    gtk_widget_set_visible(card, false);
}

/* If the file cannot be written, the next start merely offers the lesson again. */
static void end_offer(Offer *self)
{
    g_autofree char *folder = spn_user_state_path(NULL), *path = spn_user_state_path(ANSWERED);
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents(path, "", 0, NULL);
    self->answered = true;
    withdraw(self->card);
}

static void follow_lab(void *parts)
{
    Offer *self = parts;
    const SpnLabState *state = spn_lab_state(self->window->lab);
    if (state->lesson && !self->answered)
        end_offer(self);
    if (state->path)
        withdraw(self->card);
}

static GtkWidget *take_button_new(void)
{
    GtkWidget *words =
        g_object_new(GTK_TYPE_LABEL, "label", "New here?\n<b>Take the first lesson</b>",
                     "use-markup", true, "xalign", 0.0, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "name", "take-lesson", "child", words,
                                     "has-frame", false, "hexpand", true, NULL);
    gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), "win.lesson::learning");
    spn_name_widget(button, "New here? Take the first lesson", NULL);
    return button;
}

void spn_lesson_offer_install(SpnWindow *window, bool shown)
{
    g_autofree char *path = spn_user_state_path(ANSWERED);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return;
    Offer *self = g_new0(Offer, 1);
    self->window = window;
    self->card = g_object_new(GTK_TYPE_BOX, "name", "lesson-offer", "visible", shown, "vexpand",
                              true, "valign", GTK_ALIGN_END, NULL);
    GtkWidget *decline =
        g_object_new(GTK_TYPE_BUTTON, "name", "decline-lesson", "icon-name",
                     "window-close-symbolic", "has-frame", false, "focus-on-click", false, NULL);
    spn_name_widget(decline, "Stop offering the lesson", NULL);
    spn_explain(self->card, "first lesson");
    spn_explain_with_note(decline, "first lesson",
                          "This ends the offer. The lesson stays under Lessons.");
    g_signal_connect_swapped(decline, "clicked", G_CALLBACK(end_offer), self);
    gtk_box_append(GTK_BOX(self->card), take_button_new());
    gtk_box_append(GTK_BOX(self->card), decline);

    GtkWidget *viewport = gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(window->sidebar));
    gtk_box_append(GTK_BOX(gtk_viewport_get_child(GTK_VIEWPORT(viewport))), self->card);
    g_signal_connect_object(window->header, "hide", G_CALLBACK(withdraw), self->card,
                            G_CONNECT_SWAPPED);
    spn_widget_follow(self->card, window->lab, "edited", follow_lab, self);
}
