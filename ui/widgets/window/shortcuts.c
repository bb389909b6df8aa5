#include "ui/widgets/window/shortcuts.h"

#include "ui/widgets/dialogs/escape_key.h"

typedef struct {
    const char *title;  /* NULL: not listed */
    const char *keys;   /* alternatives, parted by spaces; NULL: this row heads a group */
    const char *action; /* NULL: the key is handled elsewhere */
    bool urgent;        /* taken before the focused control can, as a clicker needs */
} Shortcut;

static const Shortcut SHORTCUTS[] = {
    {.title = "Lecture"},
    {"Play or pause", "space", "win.play", false},
    {"Show the next point", "period", "win.step", false},
    {"Replay", "r", "win.replay", false},
    {"Slower", "bracketleft", "win.slower", false},
    {"Faster", "bracketright", "win.faster", false},
    {"Next step or scene", "Page_Down", "win.next-scene", true},
    {"Previous step or scene", "Page_Up", "win.previous-scene", true},
    {"Turn the steps of a lesson", "Left Right", NULL, false},
    {"Move a step’s slider", "Up Down", NULL, false},
    {"Blank the screen", "b", NULL, false},
    {"Clear the guess", "Delete", NULL, false},
    {"Add to your lesson", "<Control>l", "win.add-step", true},
    {"Presentation mode", "F11", "win.present", true},
    {NULL, "F5", "win.present", true},
    {NULL, "Escape", "win.stop-presenting", false},
    {"Show the controls", "F9", "win.sidebar", true},
    {"Show the small views", "F8", "win.linked", true},

    {.title = "Layers"},
    {"Theory", "t", "win.layers-theory", false},
    {"More examples", "u", "win.layers-up", false},
    {"Fewer examples", "d", "win.layers-down", false},
    {"Single runs", "s", "win.layers-runs", false},
    {"Error bars", "e", "win.layers-errors", false},
    {"Transitions", "c", "win.layers-transitions", false},

    {.title = "Experiment"},
    {"Keep the curve", "k", "win.keep", false},
    {"Next seed: new examples", "n", "win.new-teacher", false},
    {"Raise T", "<Alt>Up", "win.nudge::T-up", true},
    {"Lower T", "<Alt>Down", "win.nudge::T-down", true},
    {"Raise N", "<Alt>Right", "win.nudge::N-up", true},
    {"Lower N", "<Alt>Left", "win.nudge::N-down", true},
    {"Hands-on mode", "h", "win.hands-on", false},
    {"Copy the teacher", "a", "win.place::teacher", false},
    {"Random weights", "z", "win.place::random", false},
    {"Undo", "<Control>z", "win.undo", true},
    {"Redo", "<Control><Shift>z", "win.redo", true},

    {.title = "Files and Help"},
    {"Open", "<Control>o", "win.open", true},
    {"Save", "<Control>s", "win.save", true},
    {"Save as", "<Control><Shift>s", "win.save-as", true},
    {"Export", "<Control>e", "win.export", true},
    {"Copy the figure", "<Control>c", "win.copy-figure", false},
    {"Copy as command", "<Control><Shift>c", "win.copy-command", true},
    {"Help", "F1", "win.help", true},
    {"Explain this control", "<Shift>F1", NULL, false},
    {"Shortcuts", "<Control>question", "win.shortcuts", true},
    {"Quit", "<Control>q", "win.close", true},
    {NULL, "<Control>w", "win.close", true},

    {.title = "Large View"},
    {"Choose the view", "1...9", NULL, false},
    {"The network", "v", NULL, false},
    {"Move by move", "i", NULL, false},
    {"Runs that fit every example", "m", NULL, false},
    {"Overlap of two students", "q", NULL, false},
    {"Time series", "w", NULL, false},
    {"Against N or K", "l f g", NULL, false},
    {"Move the cursor", "Left Right", NULL, false},
    {"Change direction, or T", "Up Down", NULL, false},
    {"Show the next run", "o", "win.next-run", false},
    {"Zoom in", "plus", "win.zoom-in", false},
    {NULL, "equal KP_Add", "win.zoom-in", false},
    {"Zoom out", "minus", "win.zoom-out", false},
    {NULL, "KP_Subtract", "win.zoom-out", false},
    {"Pan, with any arrow", "<Shift>Right", NULL, false},
    {"Show everything", "0", "win.zoom-reset", false},
    {NULL, "KP_0", "win.zoom-reset", false},
    {"Logarithmic x axis", "x", "win.log-x", false},
    {"Logarithmic y axis", "y", "win.log-y", false},
};

static void bind(GtkEventController *controller, const char *key, const char *detailed_action)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_action_parse_detailed_name(detailed_action, &name, &target, NULL);
    GtkShortcut *shortcut =
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(key), gtk_named_action_new(name));
    gtk_shortcut_set_arguments(shortcut, target);
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(controller), shortcut);
}

static GtkEventController *add_controller(GtkWidget *window, GtkPropagationPhase phase)
{
    GtkEventController *controller = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(controller, phase);
    gtk_widget_add_controller(window, controller);
    return controller;
}

/* Plain keys come last, so that they can still be typed into an entry. */
void spn_shortcuts_install(GtkWidget *window)
{
    GtkEventController *first = add_controller(window, GTK_PHASE_CAPTURE);
    GtkEventController *last = add_controller(window, GTK_PHASE_BUBBLE);
    /* Backwards, because a menu shows the last key that was bound to its action. */
    for (int i = G_N_ELEMENTS(SHORTCUTS) - 1; i >= 0; i--) {
        const Shortcut *row = &SHORTCUTS[i];
        g_auto(GStrv) keys = g_strsplit(row->action ? row->keys : "", " ", 0);
        for (char **key = keys; *key; key++)
            bind(row->urgent ? first : last, *key, row->action);
    }
    for (SpnView view = 0; view < SPN_VIEW_COUNT; view++) {
        g_autofree char *action = g_strconcat("win.view::", spn_views[view].choice.name, NULL);
        bind(last, spn_views[view].key, action);
        g_autofree char *keypad = g_strconcat("KP_", spn_views[view].key, NULL);
        if (g_ascii_isdigit(*spn_views[view].key))
            bind(last, keypad, action);
    }
}

static GtkWidget *list_shortcuts(bool has_teacher)
{
    enum { GROUPS_PER_COLUMN = 2 };
    GtkBox *columns = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 30));
    GtkGrid *grid = NULL;
    for (int i = 0, line = 0, groups = 0; i < (int)G_N_ELEMENTS(SHORTCUTS); i++) {
        const Shortcut *row = &SHORTCUTS[i];
        if (!row->title || (!has_teacher && g_strcmp0(row->action, "win.place::teacher") == 0))
            continue;
        if (!row->keys && groups++ % GROUPS_PER_COLUMN == 0) {
            grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 10, NULL);
            gtk_box_append(columns, GTK_WIDGET(grid));
        }
        GtkWidget *title = g_object_new(GTK_TYPE_LABEL, "label", row->title, "xalign", 0.0, NULL);
        gtk_grid_attach(grid, title, 0, ++line, 1, 1);
        if (row->keys)
            gtk_grid_attach(grid, gtk_shortcut_label_new(row->keys), 1, line, 1, 1);
        else
            gtk_widget_add_css_class(title, "heading");
    }
    gtk_widget_add_css_class(GTK_WIDGET(columns), "keys");
    return GTK_WIDGET(columns);
}

/* GtkShortcutsWindow would spread these over pages, and GTK 4.8 warns when it does. */
void spn_shortcuts_present(SpnWindow *window)
{
    const bool has_teacher =
        !spn_labels_are_random(spn_lab_experiment(spn_window_lab(window))->noise);
    GtkWidget *frame =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "propagate-natural-width", true,
                     "propagate-natural-height", true, "child", list_shortcuts(has_teacher), NULL);
    GtkWidget *keys = g_object_new(GTK_TYPE_WINDOW, "title", "Keyboard Shortcuts", "transient-for",
                                   window, "modal", true, "destroy-with-parent", true, "titlebar",
                                   gtk_header_bar_new(), "child", frame, NULL);
    spn_close_on_escape(keys);
    gtk_window_present(GTK_WINDOW(keys));
}
