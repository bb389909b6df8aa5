#include "app/cli/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>

static atomic_bool deferring;
static atomic_int exit_status;

static void note_signal(int number)
{
    if (!deferring)
        _exit(128 + number);
    if (exit_status == 0)
        exit_status = 128 + number;
}

void spn_signals_install(void)
{
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* as it is under nohup */
        sigaction(SIGHUP, &action, NULL);

    /* These become errors of the write, which are reported. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void spn_signals_defer(void)
{
    deferring = true;
}

int spn_signals_exit_status(void)
{
    return exit_status;
}
