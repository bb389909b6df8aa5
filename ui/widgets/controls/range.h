/* The ends and the number of steps of the range that is swept, each typed as one number. */
#pragma once

#include "ui/widgets/follow.h"

GtkWidget *spn_range_fields_new(SpnLab *lab);
