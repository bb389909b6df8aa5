/* The application: one window for each launch. */
#pragma once

#include "app/launch.h"

#include <adwaita.h>

/* Activating it opens the window, which takes the session of `launch`. */
AdwApplication *spn_application_new(SpnLaunch *launch);
