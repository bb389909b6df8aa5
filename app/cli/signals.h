/* Ctrl-C, SIGTERM and a hang-up. They end the program at once, until it has work to save. */
#pragma once

void spn_signals_install(void);

/* From now on a signal is only noted. Later ones change nothing: schedulers often send two. */
void spn_signals_defer(void);

/* 128 plus the number of the signal that was noted, or 0. */
int spn_signals_exit_status(void);
