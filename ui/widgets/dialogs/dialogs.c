#include "ui/widgets/dialogs/dialogs.h"

#include "ui/document/document.h"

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

static void on_chooser_answer(GtkNativeDialog *chooser, int answer, Choice *choice)
{
    g_autoptr(GFile) file =
        answer == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser)) : NULL;
    g_autofree char *typed = file ? g_file_get_path(file) : NULL;
    g_object_unref(chooser);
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

static void choose(GtkFileChooserNative *chooser, GtkWindow *parent, const char *ending,
                   SpnPathFunc chosen)
{
    Choice *choice = g_new(Choice, 1);
    *choice = (Choice){g_object_ref(parent), chosen, g_strdup(ending), NULL};
    g_signal_connect(chooser, "response", G_CALLBACK(on_chooser_answer), choice);
    GtkWindow *main = SPN_IS_WINDOW(parent) ? parent : gtk_window_get_transient_for(parent);
    const char *open = spn_lab_state(spn_window_lab(SPN_WINDOW(main)))->path;
    g_autoptr(GFile) file = open ? g_file_new_for_path(open) : NULL;
    g_autoptr(GFile) folder = file ? g_file_get_parent(file) : NULL;
    if (folder)
        gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(chooser), folder, NULL);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), true);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void spn_dialog_open(GtkWindow *parent, SpnPathFunc chosen)
{
    GtkFileChooserNative *chooser =
        gtk_file_chooser_native_new("Open", parent, GTK_FILE_CHOOSER_ACTION_OPEN, "_Open", NULL);
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, "Sessions, lessons, figures and tables");
    for (const char *const *ending =
             (const char *[]){"json", "png", "svg", "csv", "tsv", "txt", "dat", NULL};
         *ending; ending++)
        gtk_file_filter_add_suffix(filter, *ending);
    gtk_file_chooser_add_filter(GTK_FILE_CHOOSER(chooser), filter);
    choose(chooser, parent, NULL, chosen);
}

void spn_dialog_save(GtkWindow *parent, const char *title, const char *suggestion,
                     SpnPathFunc chosen)
{
    GtkFileChooserNative *chooser =
        gtk_file_chooser_native_new(title, parent, GTK_FILE_CHOOSER_ACTION_SAVE, "_Save", NULL);
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(chooser), suggestion);
    choose(chooser, parent, strrchr(suggestion, '.'), chosen);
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
    adw_show_about_window(
        GTK_WINDOW(window), "application-name", "Spinodal", "application-icon", SPN_APP_ID,
        "version", SPN_VERSION, "license-type", GTK_LICENSE_GPL_3_0, "comments",
        "A laboratory for the phase transitions of learning, after H. Schwarze and J. Hertz, "
        "“Statistical Mechanics of Learning in a Large Committee Machine”, and D. Hansel, G. Mato "
        "and C. Meunier, “Memorization without Generalization in a Multilayered Neural Network”.",
        NULL);
}
