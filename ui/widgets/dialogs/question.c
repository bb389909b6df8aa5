#include "ui/widgets/dialogs/question.h"

#include "ui/widgets/window/shortcuts.h"

typedef struct {
    GtkWindow *window;
    const char *first_answer;
    SpnAnswerFunc answered;
    void *data;
} Question;

static void finish(Question *question, const char *answer)
{
    const Question asked = *question;
    g_autofree char *given = g_strdup(answer);
    /* The click keeps this window alive, and GTK 4.8 would let it point at a parent that the answer
     * has freed. */
    g_autoptr(GtkWindow) window = g_object_ref(asked.window);
    gtk_window_destroy(window);
    gtk_window_set_transient_for(window, NULL);
    if (asked.answered)
        asked.answered(asked.data, given);
}

static void on_clicked(GtkWidget *button, Question *question)
{
    finish(question, gtk_widget_get_name(button));
}

static gboolean on_close_request(Question *question)
{
    finish(question, question->first_answer);
    return true;
}

void spn_question_ask(GtkWindow *parent, const char *heading, const char *message,
                      const SpnAnswer *answers, SpnAnswerFunc answered, void *data)
{
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 14));
    gtk_widget_add_css_class(GTK_WIDGET(box), "question");
    GtkWindow *window = g_object_new(ADW_TYPE_WINDOW, "name", "question", "title", heading,
                                     "transient-for", parent, "modal", true, "resizable", false,
                                     "destroy-with-parent", true, "content", box, NULL);
    Question *question = g_new(Question, 1);
    *question = (Question){window, answers->name, answered, data};
    g_object_set_data_full(G_OBJECT(window), "spn-question", question, g_free);
    g_signal_connect_swapped(window, "close-request", G_CALLBACK(on_close_request), question);
    spn_shortcuts_close_on_escape(GTK_WIDGET(window));

    GtkWidget *title = gtk_label_new(heading);
    gtk_widget_add_css_class(title, "title-3");
    gtk_box_append(box, title);
    g_autofree char *text = g_utf8_make_valid(message, -1);
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", true, "wrap-mode",
                                     PANGO_WRAP_WORD_CHAR, "width-chars", 44, "max-width-chars", 44,
                                     "justify", GTK_JUSTIFY_CENTER, "vexpand", true, NULL));

    GtkBox *row = g_object_new(GTK_TYPE_BOX, "spacing", 8, "homogeneous", true, NULL);
    gtk_box_append(box, GTK_WIDGET(row));
    for (const SpnAnswer *answer = answers; answer->name; answer++) {
        GtkWidget *button = gtk_button_new_with_mnemonic(answer->label);
        gtk_widget_set_name(button, answer->name);
        if (answer->style)
            gtk_widget_add_css_class(button, answer->style);
        g_signal_connect(button, "clicked", G_CALLBACK(on_clicked), question);
        gtk_box_append(row, button);
        gtk_window_set_focus(window, button);
    }
    gtk_window_present(window);
}
