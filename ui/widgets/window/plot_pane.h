/* The main part of the window: the caption, the large view, the status and the linked views. */
#pragma once

#include "ui/lab/lab.h"
#include "ui/widgets/plot/plot_area.h"

#define SPN_TYPE_PLOT_PANE (spn_plot_pane_get_type())
G_DECLARE_FINAL_TYPE(SpnPlotPane, spn_plot_pane, SPN, PLOT_PANE, GtkGrid)

GtkWidget *spn_plot_pane_new(SpnLab *lab);

SpnPlotArea *spn_plot_pane_large_area(SpnPlotPane *pane);
void spn_plot_pane_set_presenting(SpnPlotPane *pane, bool presenting);
void spn_plot_pane_show_linked(SpnPlotPane *pane, bool shown);
bool spn_plot_pane_shows_linked(SpnPlotPane *pane);

/* The large view, and then the small ones that are in sight, as far as a figure has room. */
SpnPanels spn_plot_pane_views(SpnPlotPane *pane);

/* Shows the words and the views of a step that is being written, in place of the session's; NULL
 * ends that. The step is borrowed until the next call. */
void spn_plot_pane_preview(SpnPlotPane *pane, const SpnLessonStep *step);
