/* The values that the user has set. They outlast a change of machine, learner or kind of
 * experiment. */
#pragma once

#include "core/experiment/experiment.h"

typedef struct {
    unsigned parameters; /* a bit for each row of spn_experiment_parameters */
    SpnExperiment values;
} SpnChosen;

bool spn_chosen_has(const SpnChosen *chosen, const char *name);

/* Records that parameter's value. An automatic range or number of sweeps is forgotten instead. */
void spn_chosen_set(SpnChosen *chosen, const char *name, const SpnExperiment *from);
void spn_chosen_forget(SpnChosen *chosen, const char *name);

/* What a file or a command line has set: its sweeps, and each part of the task, the size, T and
 * the learner that is not the machine's default. */
SpnChosen spn_chosen_in(const SpnExperiment *experiment);

/* Gives the request each value with one of these roles, unless no experiment could then be run. */
void spn_chosen_impose(const SpnChosen *chosen, SpnRole roles, SpnExperiment *requested);
