/* Carries out the user's edits of the settings and of the display. The rules are in settings.c. */
#include "core/base/number.h"
#include "ui/lab/lab_private.h"

#include <math.h>

/* Limits and logarithmic axes belong to the large view, and are reset with it. */
static void show_view(SpnDisplay *display, SpnView view, bool reset_axes)
{
    display->panels = (SpnPanels){{view}, 1};
    if (reset_axes) {
        display->x_limits = display->y_limits = (SpnLimits){NAN, NAN};
        display->log_axes = 0;
    }
}

static void apply(SpnLab *lab, SpnEdit edit)
{
    SpnLabState *state = lab->state;
    const SpnSettings before = spn_lab_settings(lab);
    SpnSettings after;
    g_autoptr(GError) error = NULL;
    if (!spn_lab_try_edit(lab, &edit, &after, &error)) {
        spn_lab_refuse(lab, error->message);
        return;
    }
    const bool new_vary = spn_settings_vary(&after) != spn_settings_vary(&before);
    const bool new_mode = after.hands_on != before.hands_on;
    const bool changed =
        new_vary || new_mode ||
        !spn_experiment_same(&after.experiment, &before.experiment, SPN_EVERYTHING);
    if (changed || (after.requested.alpha.automatic && !before.requested.alpha.automatic))
        spn_lab_record_undo(lab, edit.parameter);
    state->settings = after;
    if (new_vary || after.view != before.view)
        show_view(&state->session->display, after.view, true);
    if (new_mode)
        spn_lab_end_student(lab);
    if (changed)
        spn_lab_replace_current(
            lab, new_mode ||
                     !spn_experiment_same(&after.experiment, &before.experiment, SPN_SIMULATION));
    if (new_vary) /* another kind of experiment is no comparison */
        g_clear_pointer(&lab->previous, spn_curve_free);
    if (new_mode && after.hands_on) {
        lab->cursor.x = after.experiment.alpha.from;
        lab->cursor.direction = SPN_UP;
    }
    spn_lab_commit(lab);
    if (*after.notice)
        g_signal_emit_by_name(lab, "adjusted", after.notice);
}

void spn_lab_set(SpnLab *lab, const char *name, const char *text)
{
    const SpnParameter *parameter = spn_parameter_find(spn_experiment_parameters, name);
    g_return_if_fail(parameter);
    apply(lab, (SpnEdit){SPN_EDIT_PARAMETER, .parameter = parameter, .text = text});
}

void spn_lab_set_number(SpnLab *lab, const char *name, double value)
{
    spn_lab_set(lab, name, spn_number_text(value).chars);
}

const SpnVary *spn_lab_vary(SpnLab *lab)
{
    return spn_vary_of(spn_lab_experiment(lab), spn_lab_display(lab)->panels.views[0]);
}

void spn_lab_set_vary(SpnLab *lab, const SpnVary *vary)
{
    if (vary != spn_lab_vary(lab))
        apply(lab, (SpnEdit){SPN_EDIT_VARY, .vary = vary});
}

void spn_lab_toggle_hands_on(SpnLab *lab)
{
    apply(lab, (SpnEdit){.kind = SPN_EDIT_HANDS_ON});
}

void spn_lab_keep_automatic(SpnLab *lab, bool range, bool sweeps)
{
    lab->state->settings.requested.alpha.automatic |= range;
    if (sweeps)
        spn_chosen_forget(&lab->state->settings.chosen, "sweeps");
}

void spn_lab_hold_axes(SpnLab *lab, bool held)
{
    lab->axes_held = held;
    if (!held)
        spn_lab_commit(lab);
}

SpnAdvice spn_lab_advice(SpnLab *lab)
{
    const SpnLabState *state = lab->state;
    const SpnSolvedCurve curve = spn_lab_curve(lab);
    if (state->settings.hands_on || state->settings.range == SPN_RANGE_PENDING ||
        !lab->theory->up_to_date || ((state->scene || state->lesson) && !state->altered))
        return (SpnAdvice){.kind = SPN_NO_ADVICE};
    return spn_advise(&curve);
}

void spn_lab_follow_advice(SpnLab *lab)
{
    const SpnAdvice advice = spn_lab_advice(lab);
    if (advice.kind == SPN_OUTDATED) {
        spn_lab_record_undo(lab, NULL);
        lab->state->settings.experiment = advice.advised;
        spn_lab_replace_current(lab, true);
        spn_lab_commit(lab);
    } else if (advice.kind != SPN_NO_ADVICE) {
        const bool was_kept = lab->state->current_kept;
        if (advice.kind == SPN_BINARY_GLASS)
            spn_lab_keep_curve(lab);
        const bool kept_now = lab->state->current_kept && !was_kept;
        apply(lab, (SpnEdit){SPN_EDIT_ADVICE, .advised = &advice.advised});
        if (kept_now && !lab->state->current_kept)
            spn_history_join_last_two(&lab->history);
    }
}

void spn_lab_set_display(SpnLab *lab, const SpnDisplay *display)
{
    lab->state->session->display = *display;
    spn_lab_commit(lab);
}

void spn_lab_set_view(SpnLab *lab, SpnView view)
{
    if (spn_views[view].traits & SPN_OF_REPLICAS)
        apply(lab, (SpnEdit){SPN_EDIT_VIEW, .view = view});
    SpnDisplay *display = &lab->state->session->display;
    show_view(display, view, view != display->panels.views[0]);
    spn_lab_commit(lab);
}
