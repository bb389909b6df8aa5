/* Lets a widget say what it is, in the first sentence of its entry in the glossary. The sentence is
 * its tooltip and its description for screen readers. Shift+F1 shows it for the control that has
 * the focus, and F1 then opens the manual at the entry. */
#pragma once

#include "ui/widgets/explain/glossary.h"
#include "ui/widgets/explain/screen_reader.h"

#include <stdbool.h>

/* `term` is a name in the glossary, or NULL for none. It also covers the controls inside the widget
 * that have no term of their own. A call that changes nothing is cheap. */
void spn_explain(GtkWidget *widget, const char *term);

/* The same with a line of plain text under the sentence, such as the control's key; or NULL. */
void spn_explain_with_note(GtkWidget *widget, const char *term, const char *note);

/* The entry that covers a widget, or NULL. */
const SpnGlossaryEntry *spn_explanation_of(GtkWidget *widget);

/* For a widget that shows explanations itself: says which it shows now, or NULL. */
void spn_explanation_set_shown(GtkWidget *widget, const SpnGlossaryEntry *entry);

/* In presentation mode nothing is explained but by the key. */
bool spn_widget_is_presented(GtkWidget *widget);

static inline bool spn_is_explain_key(guint key, GdkModifierType held)
{
    return key == GDK_KEY_F1 && held & GDK_SHIFT_MASK;
}

#define SPN_MANUAL_HINT "<span size='smaller' alpha='70%'>F1 opens the manual here.</span>"
