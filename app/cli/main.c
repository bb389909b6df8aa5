#include "app/cli/command.h"
#include "app/cli/signals.h"
#include "app/console.h"
#include "core/base/system.h"

int main(int argc G_GNUC_UNUSED, char **argv)
{
    spn_system_init();
    g_set_prgname(SPN_CLI);
    spn_signals_install();

    g_autoptr(GError) error = NULL;
    if (!spn_cli_dispatch(argv, &error))
        return spn_report(error);
    spn_signals_obey();
    return 0;
}
