#include "app/cli/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <time.h>

static atomic_bool deferring;
static atomic_int noted;
static atomic_uint noted_at; /* milliseconds */

static void die_of(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}

/* The others can come again by themselves, as SIGXCPU does every second. */
static bool is_deliberate(int number)
{
    return number == SIGINT || number == SIGTERM || number == SIGQUIT;
}

/* `timeout` and schedulers signal both the program and its group, which counts as once. */
static void note_signal(int number)
{
    enum { REPEAT_MS = 100 };
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    const unsigned now = (unsigned)time.tv_sec * 1000 + (unsigned)(time.tv_nsec / 1000000);
    if (!deferring || (noted && is_deliberate(number) && now - noted_at > REPEAT_MS)) {
        die_of(number);
    } else if (!noted) {
        noted_at = now;
        noted = number;
    }
}

/* One that is ignored stays so, as a hang-up under nohup, or Ctrl-C in a script's background job.
 */
static void catch_if_fatal(int number, const struct sigaction *action)
{
    struct sigaction before;
    if (sigaction(number, NULL, &before) == 0 && before.sa_handler == SIG_DFL)
        sigaction(number, action, NULL);
}

void spn_signals_install(void)
{
    static const int fatal[] = {
        SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU, SIGVTALRM, SIGPROF,
#ifdef SIGPWR
        SIGPWR, SIGIO,
#endif
    };
    const struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
        catch_if_fatal(fatal[i], &action);
#ifdef SIGRTMIN
    for (int number = SIGRTMIN; number <= SIGRTMAX; number++)
        catch_if_fatal(number, &action);
#endif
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
    return noted ? 128 + noted : 0;
}

void spn_signals_obey(void)
{
    if (noted)
        die_of(noted);
}
