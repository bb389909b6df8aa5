/* The manual in a window of its own. Its pages are built in, so Help works before installing. */
#pragma once

#include "ui/widgets/explain/glossary.h"
#include "ui/widgets/window/window.h"

void spn_manual_present(SpnWindow *window);

void spn_manual_present_entry(GtkWindow *parent, const SpnGlossaryEntry *entry);
