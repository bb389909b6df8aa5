/* The kept curves, each of which can be renamed, hidden or removed. Hidden while there are none. */
#pragma once

#include "ui/lab/lab.h"

#include <gtk/gtk.h>

#define SPN_TYPE_CURVE_LIST (spn_curve_list_get_type())
G_DECLARE_FINAL_TYPE(SpnCurveList, spn_curve_list, SPN, CURVE_LIST, GtkBox)

GtkWidget *spn_curve_list_new(SpnLab *lab);
