/* The curves that stay when the sliders move. */
#include "ui/lab/lab_private.h"

void spn_lab_keep_curve(SpnLab *lab)
{
    SpnDesk *desk = lab->desk;
    if (desk->current_kept || desk->hands_on)
        return;
    if (desk->session->curves->len >= SPN_MAX_CURVES) {
        spn_lab_refuse(lab, "There is no room for another curve: remove one first");
        return;
    }
    spn_lab_remember(lab, NULL);
    desk->current_kept = desk->unsaved = true;
    desk->companions = 0;
    spn_lab_commit(lab);
}

static SpnCurve *kept_curve(SpnLab *lab, int index)
{
    g_assert(index >= 0 && index < spn_desk_kept_count(lab->desk));
    return lab->desk->session->curves->pdata[index];
}

void spn_lab_rename_curve(SpnLab *lab, int index, const char *label)
{
    SpnCurve *curve = kept_curve(lab, index);
    if (g_str_equal(curve->label, label))
        return;
    spn_lab_remember(lab, curve);
    g_free(curve->label);
    curve->label = g_strdup(label);
    lab->desk->unsaved = true;
    spn_lab_commit(lab);
}

void spn_lab_hide_curve(SpnLab *lab, int index, bool hidden)
{
    kept_curve(lab, index)->hidden = hidden;
    spn_lab_commit(lab);
}

void spn_lab_remove_curve(SpnLab *lab, int index)
{
    SpnDesk *desk = lab->desk;
    SpnCurve *curve = kept_curve(lab, index);
    spn_lab_remember(lab, NULL);
    if (curve == spn_session_current(desk->session)) {
        /* The sliders always have a curve: it merely stops being kept. */
        desk->current_kept = curve->hidden = false;
        curve->label[0] = '\0';
    } else {
        g_ptr_array_remove_index(desk->session->curves, index);
        desk->playback.first_paced -= index < desk->playback.first_paced;
        desk->altered = true;
    }
    desk->unsaved &= spn_desk_kept_count(desk) > 0;
    spn_lab_commit(lab);
}
