/* A labelled control for one row of a parameter table. It changes nothing itself: it emits
 * "submitted" (text), and is then shown the value in force. The widget's name is the row's. */
#pragma once

#include "core/base/parameter.h"

#include <gtk/gtk.h>

#define SPN_TYPE_FIELD (spn_field_get_type())
G_DECLARE_FINAL_TYPE(SpnField, spn_field, SPN, FIELD, GtkBox)

typedef enum {
    SPN_FIELD_ENTRY,     /* typed */
    SPN_FIELD_LIST,      /* one choice, from a drop-down list */
    SPN_FIELD_WIDE_LIST, /* the same with no label, for choices that speak for themselves */
    SPN_FIELD_BUTTONS,   /* one choice, all in sight */
    SPN_FIELD_CHECKS,    /* any of the choices */
} SpnFieldKind;

GtkWidget *spn_field_new(const SpnParameter *parameter, SpnFieldKind kind);

/* The same, with its label and each choice explained by the entries that terms.h names. */
GtkWidget *spn_setting_field_new(const SpnParameter *parameter, SpnFieldKind kind);

void spn_field_rename(SpnField *field, const char *words);

/* `owner` is the struct that the parameter's table describes. */
void spn_field_show(SpnField *field, const void *owner);

/* Puts a picture above the words of one of the buttons. */
void spn_field_illustrate(SpnField *field, int choice, GtkWidget *picture);

/* From the next spn_field_show on, only the choices whose bit is set are offered, and those in
 * force. */
void spn_field_offer(SpnField *field, unsigned choices);

const SpnParameter *spn_field_parameter(SpnField *field);
