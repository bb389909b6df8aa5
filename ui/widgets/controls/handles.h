/* The parameters that have both a slider and keys: T, N, K and the noise. They are the values of
 * SpnHandle from SPN_HANDLE_TEMPERATURE on. */
#pragma once

#include "ui/lab/lab.h"
#include "ui/widgets/controls/slider.h"

/* Shows the experiment's value. With a noisy teacher, T has a mark at the Nishimori temperature. */
void spn_handle_show(SpnHandle handle, const SpnExperiment *experiment, SpnSlider *slider);

/* Moves the parameter by so many stops of its slider. */
void spn_handle_nudge(SpnHandle handle, SpnLab *lab, int stops);
