#include "ui/widgets/controls/panels.h"

unsigned spn_panels_shown(const SpnPanels *panels)
{
    unsigned shown = 0;
    for (int i = 0; i < panels->count; i++)
        shown |= 1U << panels->views[i];
    return shown;
}

void spn_panels_toggle(SpnPanels *panels, SpnView view)
{
    const SpnPanels before = *panels;
    *panels = (SpnPanels){0};
    for (int i = 0; i < before.count; i++)
        if (before.views[i] != view)
            panels->views[panels->count++] = before.views[i];
    if (panels->count == before.count && panels->count < SPN_MAX_PANELS)
        panels->views[panels->count++] = view;
}
