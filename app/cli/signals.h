/* Ctrl-C, and all else that asks a program to stop. They end the program at once, until it has work
 * to save. */
#pragma once

void spn_signals_install(void);

/* From now on the first signal is only noted. A SIGINT, SIGTERM or SIGQUIT after it still ends the
 * program. */
void spn_signals_defer(void);

/* 128 plus the number of the signal that was noted, or 0. */
int spn_signals_exit_status(void);

/* Dies of the signal that was noted, if any: only then does a shell leave its loop. */
void spn_signals_obey(void);
