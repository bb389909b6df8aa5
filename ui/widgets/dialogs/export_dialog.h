/* The export dialog: a preview, and the settings of the figure. They are the session's display, so
 * they are saved with it and the next export starts from them. */
#pragma once

#include "ui/widgets/window/window.h"

#define SPN_TYPE_EXPORT_DIALOG (spn_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(SpnExportDialog, spn_export_dialog, SPN, EXPORT_DIALOG, AdwWindow)

void spn_export_dialog_present(SpnWindow *window);
