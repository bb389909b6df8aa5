/* A small wiring diagram of a machine, in the colour of the text around it. */
#pragma once

#include "core/model/machine.h"

#include <gtk/gtk.h>

GtkWidget *spn_wiring_new(SpnArchitecture architecture);
