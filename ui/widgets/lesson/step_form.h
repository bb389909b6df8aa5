/* The fields of the selected step. It changes the draft, and then emits "typed" after a change of
 * words, or "changed" after any other. */
#pragma once

#include "ui/widgets/lesson/draft_edits.h"

#include <gtk/gtk.h>

#define SPN_TYPE_STEP_FORM (spn_step_form_get_type())
G_DECLARE_FINAL_TYPE(SpnStepForm, spn_step_form, SPN, STEP_FORM, GtkBox)

/* `title` is the entry for the title of the whole lesson, which stands elsewhere. */
SpnStepForm *spn_step_form_new(SpnDraftEdits *edits, GtkEditable *title);

void spn_step_form_show(SpnStepForm *form);
void spn_step_form_focus_heading(SpnStepForm *form);
