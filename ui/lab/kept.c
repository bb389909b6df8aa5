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

void spn_lab_add_data(SpnLab *lab, SpnData *data)
{
    g_autoptr(SpnSession) trial = spn_session_copy(lab->desk->session);
    g_autoptr(GError) error = NULL;
    spn_session_add_data(trial, data);
    if (!spn_session_validate(trial, &error)) {
        spn_lab_refuse(lab, error->message);
        return;
    }
    spn_lab_remember(lab, NULL);
    spn_session_add_data(lab->desk->session, spn_data_copy(data));
    lab->desk->unsaved = true;
    spn_lab_commit(lab);
}

void spn_lab_rename_curve(SpnLab *lab, int index, const char *label)
{
    char **own = spn_desk_listed(lab->desk, index).label;
    if (g_str_equal(*own, label))
        return;
    spn_lab_remember(lab, own);
    g_free(*own);
    *own = g_strdup(label);
    lab->desk->unsaved = true;
    spn_lab_commit(lab);
}

void spn_lab_hide_curve(SpnLab *lab, int index, bool hidden)
{
    *spn_desk_listed(lab->desk, index).hidden = hidden;
    spn_lab_commit(lab);
}

void spn_lab_remove_curve(SpnLab *lab, int index)
{
    SpnDesk *desk = lab->desk;
    const int beyond = index - spn_desk_kept_count(desk);
    SpnCurve *curve = spn_session_current(desk->session);
    spn_lab_remember(lab, NULL);
    if (beyond >= 0) {
        g_ptr_array_remove_index(desk->session->data, beyond);
    } else if (desk->session->curves->pdata[index] == spn_session_current(desk->session)) {
        /* The sliders always have a curve: it merely stops being kept. */
        desk->current_kept = curve->hidden = false;
        curve->label[0] = '\0';
    } else {
        g_ptr_array_remove_index(desk->session->curves, index);
        desk->playback.first_paced -= index < desk->playback.first_paced;
        desk->altered = true;
    }
    desk->unsaved &= spn_desk_listed_count(desk) > 0;
    spn_lab_commit(lab);
}
