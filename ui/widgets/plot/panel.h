/* Connects a plot area to one view of the lab, and handles the pointer and keys there. */
#pragma once

#include "ui/lab/lab.h"
#include "ui/widgets/plot/plot_area.h"

typedef struct {
    SpnLab *lab;
    SpnPlotArea *area;
    SpnView view;
    bool alone; /* a linked view that has its whole column */
    bool large; /* only the large view has a legend, and zooms */

    /* Private. */
    bool describing; /* a new description is due */
    bool asked;      /* a key was pressed, or the view has changed, since the last one */
    const char *term;
} SpnPanel;

/* The name in the glossary under which a view is explained. */
static inline const char *spn_view_term(SpnView view)
{
    return spn_views[view].choice.label;
}

/* The panel must live as long as its area, and not move. */
void spn_panel_connect(SpnPanel *panel);

/* Builds the figure anew. */
void spn_panel_refresh(SpnPanel *panel);
