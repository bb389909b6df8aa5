/* spinodal: the window. */
#include "app/application.h"
#include "app/console.h"
#include "core/base/system.h"

#include <locale.h>

int main(G_GNUC_UNUSED int argc, char **argv)
{
    spn_system_init();
    g_set_prgname("spinodal");
    setlocale(LC_ALL, "");

    g_auto(SpnLaunch) launch = {0};
    g_autoptr(GError) error = NULL;
    if (!spn_launch_parse(&launch, argv, &error))
        return spn_report(error);
    if (!launch.session && !launch.lesson)
        return 0;
    if (!gtk_init_check()) {
        spn_tell("cannot open a display; spinodal-cli works without one");
        return SPN_EXIT_FAILURE;
    }
    g_autoptr(AdwApplication) application = spn_application_new(&launch);
    return g_application_run(G_APPLICATION(application), 1, argv);
}
