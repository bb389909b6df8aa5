/* The options --data, --columns, --data-label and --remove-data. */
#pragma once

#include "app/arguments.h"
#include "core/session/session.h"

/* Removes and adds the sets, and says which columns it took. Points whose header names no quantity
 * belong to the session's first view, so the display must be set. */
bool spn_request_data(const SpnArguments *arguments, SpnSession *session, GError **error);
