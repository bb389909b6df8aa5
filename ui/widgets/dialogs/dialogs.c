#include "ui/widgets/dialogs/dialogs.h"

#include "ui/document/document.h"
#include "ui/widgets/accessible.h"
#include "ui/widgets/dialogs/escape_key.h"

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
    spn_close_on_escape(GTK_WIDGET(window));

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
        spn_name_widget(
            button, gtk_label_get_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button)))), NULL);
        if (answer->style)
            gtk_widget_add_css_class(button, answer->style);
        g_signal_connect(button, "clicked", G_CALLBACK(on_clicked), question);
        gtk_box_append(row, button);
        gtk_window_set_focus(window, button);
    }
    gtk_window_present(window);
}

typedef struct {
    GtkWindow *parent;
    SpnPathFunc chosen;
    char *ending; /* NULL when opening */
    char *path;
} Choice;

static void free_choice(Choice *choice)
{
    g_object_unref(choice->parent);
    g_free(choice->ending);
    g_free(choice->path);
    g_free(choice);
}

static void on_replace_answer(void *data, const char *answer)
{
    Choice *choice = data;
    if (g_str_equal(answer, "replace"))
        choice->chosen(choice->parent, choice->path);
    free_choice(choice);
}

/* The chooser has asked only about the name as it was typed. */
static void ask_to_replace(Choice *choice)
{
    g_autofree char *name = g_filename_display_basename(choice->path);
    g_autofree char *body = g_strdup_printf("“%s” already exists.", name);
    static const SpnAnswer answers[] = {
        {"cancel", "_Cancel", NULL}, {"replace", "_Replace", "destructive-action"}, {0}};
    spn_question_ask(choice->parent, "Replace the File?", body, answers, on_replace_answer, choice);
}

/* `file` is NULL if the user has cancelled. */
static void take_choice(Choice *choice, GFile *file)
{
    g_autofree char *typed = file ? g_file_get_path(file) : NULL;
    if (file && !typed)
        spn_dialog_error(choice->parent, "Could Not Use This Place",
                         "It has no path on this computer. Choose a local or a mounted folder.");
    if (!typed) {
        free_choice(choice);
        return;
    }
    const bool bare = choice->ending && spn_document_kind(typed) == SPN_DOCUMENT_UNKNOWN;
    choice->path = g_strconcat(typed, bare ? choice->ending : NULL, NULL);
    if (bare && g_file_test(choice->path, G_FILE_TEST_EXISTS))
        ask_to_replace(choice);
    else
        on_replace_answer(choice, "replace");
}

/* With a filter the chooser opens a file, and with a suggested name it saves one. */
#if GTK_CHECK_VERSION(4, 10, 0)
static void on_chooser_answer(GObject *source, GAsyncResult *result, void *data)
{
    Choice *choice = data;
    GtkFileDialog *chooser = GTK_FILE_DIALOG(source);
    g_autoptr(GError) error = NULL;
    g_autoptr(GFile) file = gtk_file_dialog_get_initial_name(chooser)
                                ? gtk_file_dialog_save_finish(chooser, result, &error)
                                : gtk_file_dialog_open_finish(chooser, result, &error);
    if (g_error_matches(error, GTK_DIALOG_ERROR, GTK_DIALOG_ERROR_FAILED))
        spn_dialog_error(choice->parent, "Could Not Choose a File", error->message);
    take_choice(choice, file);
}

static void show_chooser(Choice *choice, const char *title, GFile *folder, GtkFileFilter *filter,
                         const char *suggestion)
{
    g_autoptr(GtkFileDialog) chooser = gtk_file_dialog_new();
    gtk_file_dialog_set_title(chooser, title);
    gtk_file_dialog_set_initial_folder(chooser, folder);
    gtk_file_dialog_set_default_filter(chooser, filter);
    gtk_file_dialog_set_initial_name(chooser, suggestion);
    if (suggestion)
        gtk_file_dialog_save(chooser, choice->parent, NULL, on_chooser_answer, choice);
    else
        gtk_file_dialog_open(chooser, choice->parent, NULL, on_chooser_answer, choice);
}
#else
static void on_chooser_answer(GtkFileChooser *chooser, int answer, Choice *choice)
{
    g_autoptr(GFile) file =
        answer == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    g_object_unref(chooser);
    take_choice(choice, file);
}

static void show_chooser(Choice *choice, const char *title, GFile *folder, GtkFileFilter *filter,
                         const char *suggestion)
{
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(gtk_file_chooser_native_new(
        title, choice->parent,
        suggestion ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN,
        suggestion ? "_Save" : "_Open", NULL));
    if (filter)
        gtk_file_chooser_add_filter(chooser, filter);
    if (suggestion)
        gtk_file_chooser_set_current_name(chooser, suggestion);
    if (folder)
        gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    g_signal_connect(chooser, "response", G_CALLBACK(on_chooser_answer), choice);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), true);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}
#endif

static void choose(GtkWindow *parent, const char *title, GtkFileFilter *filter,
                   const char *suggestion, SpnPathFunc chosen)
{
    const char *ending = suggestion ? strrchr(suggestion, '.') : NULL;
    Choice *choice = g_new(Choice, 1);
    *choice = (Choice){g_object_ref(parent), chosen, g_strdup(ending), NULL};
    GtkWindow *main = SPN_IS_WINDOW(parent) ? parent : gtk_window_get_transient_for(parent);
    const char *open = spn_lab_state(spn_window_lab(SPN_WINDOW(main)))->path;
    g_autoptr(GFile) file = open ? g_file_new_for_path(open) : NULL;
    g_autoptr(GFile) folder = file ? g_file_get_parent(file) : NULL;
    show_chooser(choice, title, folder, filter, suggestion);
}

void spn_dialog_open(GtkWindow *parent, SpnPathFunc chosen)
{
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, "Sessions, lessons, figures and tables");
    for (const char *const *ending =
             (const char *[]){"json", "png", "svg", "csv", "tsv", "txt", "dat", NULL};
         *ending; ending++)
        gtk_file_filter_add_suffix(filter, *ending);
    choose(parent, "Open", filter, NULL, chosen);
}

void spn_dialog_save(GtkWindow *parent, const char *title, const char *suggestion,
                     SpnPathFunc chosen)
{
    choose(parent, title, NULL, suggestion, chosen);
}

void spn_dialog_unsaved(GtkWindow *parent, const char *heading, SpnAnswerFunc answered)
{
    static const SpnAnswer answers[] = {{"cancel", "_Cancel", NULL},
                                        {"discard", "_Discard", "destructive-action"},
                                        {"save", "_Save", "suggested-action"},
                                        {0}};
    spn_question_ask(parent, heading, "What is not saved will be lost.", answers, answered, parent);
}

void spn_dialog_error(GtkWindow *parent, const char *heading, const char *message)
{
    static const SpnAnswer answers[] = {{"close", "_Close", NULL}, {0}};
    spn_question_ask(parent, heading, message, answers, NULL, NULL);
}

void spn_dialog_about(SpnWindow *window)
{
#if ADW_CHECK_VERSION(1, 5, 0)
    void (*show)(GtkWidget *, const char *, ...) = adw_show_about_dialog;
#else
    void (*show)(GtkWindow *, const char *, ...) = adw_show_about_window;
#endif
    show((void *)window, "application-name", "Spinodal", "application-icon", SPN_APP_ID, "version",
         SPN_VERSION, "license-type", GTK_LICENSE_GPL_3_0, "comments",
         "Spinodal shows how neural networks learn from examples, in simulation and in "
         "theory.\n\nIt follows two papers: H. Schwarze and J. Hertz, "
         "“Statistical Mechanics of Learning in a Large Committee Machine”, and D. Hansel, G. Mato "
         "and C. Meunier, “Memorization without Generalization in a Multilayered Neural Network”.",
         NULL);
}
