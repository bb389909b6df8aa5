/* What the views share while they fill in a figure. Private to ui/views. */
#pragma once

#include "ui/views/text/terms.h"
#include "ui/views/view.h"

/* A curve that is not hidden. */
typedef struct {
    const SpnSolvedCurve *curve;
    int steps;     /* that may be shown; the results may hold fewer */
    double sweeps; /* likewise, of a step's time series */
    int index;     /* in the session */
    bool coloured; /* all its marks have `ink`. Otherwise it is the focus, in the usual colours */
    SpnInk ink;
    const char *name; /* markup; empty for a lone curve without a label */
} SpnShown;

typedef struct {
    SpnView view;
    const SpnViewContext *context;
    SpnFigure *figure; /* arrives with the user's limits and logarithmic axes */
    bool first_panel;  /* so the user has a say in its axes */
    SpnShown shown[SPN_MAX_CURVES];
    SpnSolvedCurve curves[SPN_MAX_CURVES]; /* what those point to */
    const SpnSolvedCurve *previous;
    int count;
    int elsewhere;         /* curves that are left out, since they sweep another axis */
    const SpnShown *focus; /* the last one, which the views of a single curve show */
} SpnDrawing;

typedef struct {
    double low, high;
    double lowest_positive; /* for a logarithmic axis */
} SpnExtent;

/* The views. Each may assume that there is a curve to show. */
#define VIEW(NAME, draw, ...) SpnPainterOfView spn_draw_##draw;
typedef void SpnPainterOfView(SpnDrawing *drawing);
#include "core/analysis/doubts.h"
#include "core/session/views.def" /* NOLINT(readability-redundant-declaration) */
#undef VIEW

bool spn_drawing_shows(const SpnDrawing *drawing, SpnLayer layer);
bool spn_drawing_shows_direction(const SpnDrawing *drawing, SpnDirection direction);

/* Puts a plain sentence in place of the figure. */
void spn_drawing_explain(SpnDrawing *drawing, const char *sentence);

/* The same, on why the focus has no theory, or none yet. */
void spn_drawing_explain_no_theory(SpnDrawing *drawing);

/* A compact figure has no legend, and no title. The user's title wins. */
void spn_drawing_add_legend(SpnDrawing *drawing, SpnPen pen, const char *text);
void spn_drawing_add_swatch(SpnDrawing *drawing, SpnPen pen, const char *text);
void spn_drawing_set_title(SpnDrawing *drawing, const char *text);

/* The title of a view of the focus: which curve it is, unless that is clear, and then `place`. */
void spn_drawing_set_place(SpnDrawing *drawing, const char *place);

/* Names the theory that a view of one curve draws. */
void spn_drawing_name_theory(SpnDrawing *drawing, SpnPen pen, const char *title, bool valid);

/* "words symbol", or in a compact figure the symbol alone. */
void spn_drawing_name_axis(const SpnDrawing *drawing, SpnAxis *axis, const char *words,
                           const char *symbol, const char *term);

/* Fills in the limits that the user left automatic. On a logarithmic axis `min` is positive. */
void spn_axis_suggest(SpnAxis *axis, double min, double max);

/* The value that is drawn further along the axis than `value` by a share of its length. */
double spn_axis_shift(const SpnAxis *axis, double value, double share);

/* NAN changes nothing. */
void spn_extent_include(SpnExtent *extent, double value);

/* The smallest of 1, 2 and 5 times a power of ten that is at least `value`, which is positive. */
double spn_round_up(double value);

/* The place that the user points at: the hands-on student's, the cursor's or `at`. Else NAN. */
double spn_drawing_x(const SpnDrawing *drawing);

/* The focus's step at x, on the cursor's leg if it has one; -1 if the runs have not come there. */
int spn_drawing_step(const SpnDrawing *drawing, double x);

/* That at the place that the user points at, or else the finished step of the largest x. */
int spn_drawing_step_or_top(const SpnDrawing *drawing);

/* The focus's step at the place that the user points at, or else its most informative one. */
int spn_drawing_chosen_step(const SpnDrawing *drawing);

/* The students at one place: the runs at a step, or the hands-on student. */
typedef struct {
    const SpnMachine *machine;
    const SpnResults *results;
    int step;
    int arrival; /* the steps from this one to `step` were all measured at this place */
    SpnStep place;
    int shown; /* the weights of each unit in a snapshot */
    bool hands_on;
} SpnStudents;

/* The hands-on student, unless there is none or it lacks the details that the view needs. Otherwise
 * the focus's runs at `step`. If that is -1, or on a hidden layer, it explains so and returns
 * false. */
bool spn_drawing_find_students(SpnDrawing *drawing, int step, bool needs_details,
                               SpnStudents *students);

/* The unsolved samples of all the steps that are shown. */
SpnDoubt spn_drawing_unsolved(const SpnDrawing *drawing);

/* Whether the legend is the strip under the axes, which must not change as points arrive. */
bool spn_drawing_has_strip(const SpnDrawing *drawing);

/* Whether points may still arrive under that strip. */
bool spn_drawing_has_fixed_legend(const SpnDrawing *drawing);

/* An entry that depends on the runs. If the legend is fixed, it is a note in the pen's ink. */
void spn_drawing_add_result(SpnDrawing *drawing, SpnPen pen, const char *text);

/* A theory's title for the legend. A strip leaves out the detail in parentheses. */
char *spn_drawing_theory_words(const SpnDrawing *drawing, const char *title, bool valid);

/* A remark in small type: in the legend or, if that is a strip, at the edge of the plot. The axes
 * must be set. */
void spn_drawing_add_note(SpnDrawing *drawing, const char *term, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* An empty line, or set of markers. `name` may be NULL. */
SpnMark *spn_drawing_add_series(SpnDrawing *drawing, SpnPen pen, const char *name);

/* A straight line across the horizontal axis, which is already set. */
void spn_drawing_add_line(SpnDrawing *drawing, SpnPen pen, const char *name, double intercept,
                          double slope);

/* The same for a line that depends on the runs. */
void spn_drawing_add_fit(SpnDrawing *drawing, SpnPen pen, const char *name, double intercept,
                         double slope);

/* The steps that may be shown and that some run has finished. */
int spn_shown_finished_steps(const SpnShown *shown);

/* The curve's own ink if it has one, and else `usual`. */
SpnInk spn_shown_ink(const SpnShown *shown, SpnInk usual);

/* For an audience, kept curves stand back behind the focus. */
bool spn_drawing_is_quiet(const SpnDrawing *drawing, const SpnShown *shown);

/* Whether the runs that are shown all go one way, or all start afresh. */
bool spn_drawing_has_one_direction(const SpnDrawing *drawing);

/* A triangle that points along the direction, or a circle for fresh starts. */
SpnMarker spn_direction_marker(SpnDirection direction);

/* Filled markers for the runs of one curve in one direction. */
SpnPen spn_drawing_run_pen(const SpnDrawing *drawing, const SpnShown *shown,
                           SpnDirection direction);

/* The large dot of the hands-on student, or of the present point. */
SpnPen spn_drawing_student_pen(void);

/* The pen with another entry of the glossary. */
SpnPen spn_with_term(SpnPen pen, const char *term);

/* The pen in grey, for a theory that is known to be wrong. */
SpnPen spn_greyed(SpnPen pen);

/* A pen that paints nothing. Its marks keep their room, so revealing a layer moves nothing. */
SpnPen spn_reserving(SpnPen pen);

SpnDash spn_stability_dash(SpnStability stability);

SpnDash spn_transition_dash(SpnTransition transition);
