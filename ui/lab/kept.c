/* Kept curves and outside data, which stay as they are when the settings change. */
#include "ui/lab/lab_private.h"

#include "ui/views/marks/colours.h"

void spn_lab_keep_curve(SpnLab *lab)
{
    SpnLabState *state = lab->state;
    if (state->current_kept || state->settings.hands_on)
        return;
    if (state->session->curves->len >= SPN_MAX_CURVES) {
        spn_lab_refuse(lab, "There is no room for another curve: remove one first");
        return;
    }
    spn_lab_record_undo(lab, NULL);
    state->current_kept = state->unsaved = true;
    state->smaller_sizes = 0;
    spn_lab_commit(lab);
}

void spn_lab_add_data(SpnLab *lab, SpnData *data)
{
    g_autoptr(SpnSession) trial = spn_session_copy(lab->state->session);
    g_autoptr(GError) error = NULL;
    spn_session_add_data(trial, data);
    if (!spn_session_validate(trial, &error)) {
        spn_lab_refuse(lab, error->message);
        return;
    }
    spn_lab_record_undo(lab, NULL);
    spn_session_add_data(lab->state->session, spn_data_copy(data));
    lab->state->unsaved = true;
    spn_lab_commit(lab);
}

void spn_lab_rename_curve(SpnLab *lab, int index, const char *label)
{
    char **own = spn_state_listed(lab->state, index).label;
    if (g_str_equal(*own, label))
        return;
    spn_lab_record_undo(lab, own);
    g_free(*own);
    *own = g_strdup(label);
    lab->state->unsaved = true;
    spn_lab_commit(lab);
}

void spn_lab_hide_curve(SpnLab *lab, int index, bool hidden)
{
    *spn_state_listed(lab->state, index).hidden = hidden;
    spn_lab_commit(lab);
}

void spn_lab_remove_curve(SpnLab *lab, int index)
{
    SpnLabState *state = lab->state;
    const int beyond = index - spn_state_kept_count(state);
    SpnCurve *curve = spn_session_current(state->session);
    spn_lab_record_undo(lab, NULL);
    if (beyond >= 0) {
        g_ptr_array_remove_index(state->session->data, beyond);
    } else if (state->session->curves->pdata[index] == spn_session_current(state->session)) {
        /* There must always be a current curve, so this one only stops being kept. */
        state->current_kept = curve->hidden = false;
        curve->label[0] = '\0';
    } else {
        spn_view_remove_curve(state->session, index);
        state->playback.first_paced -= index < state->playback.first_paced;
        state->altered = true;
    }
    state->unsaved &= spn_state_listed_count(state) > 0;
    spn_lab_commit(lab);
}
