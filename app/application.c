#include "app/application.h"

#include "ui/widgets/window.h"

static void on_activate(GtkApplication *application, SpnLaunch *launch)
{
    if (!launch->session)
        return;
    gtk_window_set_default_icon_name(SPN_APP_ID);
    g_autoptr(SpnLab) lab = spn_lab_new(launch->threads, g_steal_pointer(&launch->session),
                                        launch->preset, launch->path);
    if (launch->framed)
        spn_lab_keep_framing(lab);
    SpnWindow *window = spn_window_new(application, lab);
    gtk_window_present(GTK_WINDOW(window));
    spn_window_set_presenting(window, launch->present);
}

AdwApplication *spn_application_new(SpnLaunch *launch)
{
    AdwApplication *application = adw_application_new(SPN_APP_ID, G_APPLICATION_NON_UNIQUE);
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), launch);
    return application;
}
