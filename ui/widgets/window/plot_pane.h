/* What the audience looks at: the caption, the large view, the status and the linked views. */
#pragma once

#include "ui/lab/lab.h"
#include "ui/widgets/plot/plot_area.h"

#define SPN_TYPE_STAGE (spn_stage_get_type())
G_DECLARE_FINAL_TYPE(SpnStage, spn_stage, SPN, STAGE, GtkGrid)

GtkWidget *spn_stage_new(SpnLab *lab);

SpnPlotArea *spn_stage_large_area(SpnStage *stage);
void spn_stage_set_presenting(SpnStage *stage, bool presenting);
void spn_stage_show_linked(SpnStage *stage, bool shown);
bool spn_stage_shows_linked(SpnStage *stage);
