/* A labelled slider with its value beside it, which can be typed. It changes nothing itself: it
 * emits "submitted" (text), and is then shown the value in force. */
#pragma once

#include <gtk/gtk.h>

#define SPN_TYPE_SLIDER (spn_slider_get_type())
G_DECLARE_FINAL_TYPE(SpnSlider, spn_slider, SPN, SLIDER, GtkBox)

/* Vertical puts the words and the value above the track; horizontal is one line. The widget's name
 * is `name`, the symbol is markup, and `term` is its name in the glossary. */
GtkWidget *spn_slider_new(const char *name, const char *symbol, const char *words, const char *term,
                          GtkOrientation orientation);

void spn_slider_rename(SpnSlider *slider, const char *symbol, const char *words);

/* Marks one value on the track, among the stops last shown. NAN takes the mark away. */
void spn_slider_mark(SpnSlider *slider, double value, const char *markup, const char *term);

/* Takes the stops. */
void spn_slider_show(SpnSlider *slider, GArray *stops, double value);
