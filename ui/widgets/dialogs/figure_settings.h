/* The settings of a figure, as the export dialog offers them. They change nothing themselves: they
 * emit "submitted" (a pointer to an SpnDisplay) or "refused" (a sentence), and are then shown the
 * values in force. */
#pragma once

#include "ui/document/document.h"
#include "ui/views/view.h"

#include <gtk/gtk.h>

#define SPN_TYPE_FIGURE_SETTINGS (spn_figure_settings_get_type())
G_DECLARE_FINAL_TYPE(SpnFigureSettings, spn_figure_settings, SPN, FIGURE_SETTINGS, GtkBox)

/* Shows those that apply to the session and to this kind of file. */
void spn_figure_settings_show(SpnFigureSettings *settings, const SpnViewContext *context,
                              SpnDocumentKind kind);
