/* The kept curves, each of which can be renamed, hidden or removed. Hidden while there are none. */
#pragma once

#include "ui/widgets/follow.h"

GtkWidget *spn_curve_list_new(SpnLab *lab);
