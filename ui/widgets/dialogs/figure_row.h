/* One row of the settings of a figure, and the kinds of row. */
#pragma once

#include "ui/widgets/dialogs/figure_settings.h"

typedef struct SpnFigureRow SpnFigureRow;

typedef struct {
    void (*build)(SpnFigureRow *row);
    void (*show)(SpnFigureRow *row, const SpnViewContext *context);
} SpnFigureRowKind;

typedef struct {
    const char *parameter, *label, *term;
    const SpnFigureRowKind *kind;
    unsigned documents;
    const char *fold; /* the title of an expander that begins with this row; or NULL */
} SpnFigureRowSpec;

struct SpnFigureRow {
    SpnFigureSettings *owner;
    const SpnFigureRowSpec *spec;
    const SpnParameter *parameter;
    GtkBox *box;
    GtkWidget *label, *controls[3];
};

struct _SpnFigureSettings {
    GtkBox parent_instance;
    GPtrArray *rows;
    SpnDisplay display; /* in force */
    SpnDisplay suited;  /* to the kind of file */
    SpnPage page;
    SpnDocumentKind kind;
    bool new_kind; /* while it is first shown */
    bool showing;
};

static inline void spn_figure_row_submit(SpnFigureRow *row, const SpnDisplay *display)
{
    if (!row->owner->showing)
        g_signal_emit_by_name(row->owner, "submitted", display);
}

/* figure_fields.c */
extern const SpnFigureRowKind spn_row_choice, spn_row_direction, spn_row_text, spn_row_font,
    spn_row_resolution, spn_row_font_size, spn_row_place, spn_row_limits, spn_row_size, spn_row_log;

/* figure_lists.c */
extern const SpnFigureRowKind spn_row_curve_colours, spn_row_views;
