/* A switch for each flag of a display parameter, named after both: layers-theory, log-x. */
#pragma once

#include "ui/lab/lab.h"

enum { SPN_ALL_THEORY_LAYERS = SPN_LAYER_THEORY | SPN_LAYER_TRANSITIONS };

#include <gio/gio.h>

void spn_flag_actions_add(GActionMap *map, SpnLab *lab, const char *parameter);
