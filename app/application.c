#include "app/application.h"

#include "ui/widgets/dialogs/dialogs.h"
#include "ui/widgets/window/desktop.h"
#include "ui/widgets/window/lesson_offer.h"
#include "ui/widgets/window/recovery.h"
#include "ui/widgets/window/transfer.h"
#include "ui/widgets/window/window.h"

static void on_activate(GtkApplication *application, SpnLaunch *launch)
{
    if (launch->lesson)
        launch->session = spn_session_copy(spn_lesson_step(launch->lesson, 0)->session);
    if (!launch->session)
        return;
    gtk_window_set_default_icon_name(SPN_APP_ID);
    g_autoptr(SpnLab) lab = spn_lab_new(launch->threads, g_steal_pointer(&launch->session),
                                        launch->preset, launch->lesson ? NULL : launch->path);
    spn_lab_keep_automatic(lab, launch->automatic_range, launch->automatic_sweeps);
    SpnWindow *window = spn_window_new(application, lab);
    if (launch->lesson && launch->path)
        spn_transfer_start_with_lesson(window, launch->lesson, launch->path);
    else if (launch->lesson)
        spn_window_give_lesson(window, launch->lesson, 0);
    spn_lesson_offer_install(window, launch->unasked && !launch->present);
    spn_window_size_install(GTK_WINDOW(window));
    gtk_window_present(GTK_WINDOW(window));
    spn_recovery_install(window);
    if (launch->fault)
        spn_dialog_error(GTK_WINDOW(window), "Could Not Open the File", launch->fault);
    spn_window_set_presenting(window, launch->present);
}

AdwApplication *spn_application_new(SpnLaunch *launch)
{
    AdwApplication *application = adw_application_new(SPN_APP_ID, G_APPLICATION_NON_UNIQUE);
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), launch);
    return application;
}
