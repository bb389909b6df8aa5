/* A labelled control for one row of a parameter table. It changes nothing itself: it emits
 * "submitted" (text), and is then shown the value in force. The widget's name is the row's. */
#pragma once

#include "core/base/parameter.h"

#include <gtk/gtk.h>

#define SPN_TYPE_FIELD (spn_field_get_type())
G_DECLARE_FINAL_TYPE(SpnField, spn_field, SPN, FIELD, GtkBox)

typedef enum {
    SPN_FIELD_ENTRY,   /* typed */
    SPN_FIELD_LIST,    /* one choice, from a drop-down list */
    SPN_FIELD_BUTTONS, /* one choice, all in sight */
    SPN_FIELD_CHECKS,  /* any of the choices */
} SpnFieldKind;

GtkWidget *spn_field_new(const SpnParameter *parameter, SpnFieldKind kind);

/* `owner` is the struct that the parameter's table describes. */
void spn_field_show(SpnField *field, const void *owner);

/* Puts a picture above the words of one of the buttons. */
void spn_field_illustrate(SpnField *field, int choice, GtkWidget *picture);

/* Greys the buttons or checks whose bit in `possible` is clear. */
void spn_field_set_possible(SpnField *field, unsigned possible);
