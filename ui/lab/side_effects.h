/* The message that names what else an edit had to change. */
#pragma once

#include "ui/lab/settings.h"

/* Writes it to the notice of `after`, which must be empty. */
void spn_name_side_effects(const SpnSettings *before, const SpnEdit *edit, SpnSettings *after);

/* Whether it is the architecture or the kind of weights, which bring defaults for the others. */
bool spn_parameter_names_machine(const SpnParameter *parameter);
