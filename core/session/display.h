/* How a session is drawn and exported. A plain value that changes no number. */
#pragma once

#include "core/experiment/schedule.h"

typedef enum {
#define VIEW(NAME, ...) SPN_VIEW_##NAME,
#include "core/session/views.def"
#undef VIEW
    SPN_VIEW_COUNT
} SpnView;

typedef enum {
    SPN_ALONG_AXIS = 1 << 0,  /* a quantity against the swept axis */
    SPN_AT_CURSOR = 1 << 1,   /* it shows one place on that axis */
    SPN_OF_THEORY = 1 << 2,   /* it draws the curve's theory */
    SPN_OF_PHASES = 1 << 3,   /* it draws the phase diagram, with alpha across and T up */
    SPN_OF_UNITS = 1 << 4,    /* it draws the transitions against K */
    SPN_OF_REPLICAS = 1 << 5, /* its runs need two or more students */
    SPN_OF_RULE = 1 << 6,     /* it has nothing to show if the labels are random */
} SpnViewTrait;

typedef struct {
    SpnChoice choice;
    const char *key;
    unsigned traits;
    SpnQuantity quantity;
} SpnViewRow;

extern const SpnViewRow spn_views[SPN_VIEW_COUNT];

typedef enum {
    SPN_LAYER_THEORY = 1 << 0,      /* theory */
    SPN_LAYER_UP = 1 << 1,          /* up, and the points of a fresh protocol */
    SPN_LAYER_DOWN = 1 << 2,        /* down */
    SPN_LAYER_RUNS = 1 << 3,        /* runs: each single run */
    SPN_LAYER_ERRORS = 1 << 4,      /* errors */
    SPN_LAYER_TRANSITIONS = 1 << 5, /* transitions */
    SPN_LAYER_UNFROZEN = 1 << 6,    /* unfrozen: the mean over unfrozen runs; off by default */
    SPN_LAYER_SOLVED = 1 << 7, /* solved: means leave out the unsolved samples; off by default */
    SPN_LAYER_BAYES = 1 << 8,  /* bayes: the Bayes error beside eps_g; off by default */
    SPN_LAYER_FIRST =
        1 << 9, /* first: the first run in bold, in place of the means; off by default */
    SPN_LAYER_PARTS = 1 << 10, /* parts: the landscape's energy and entropy; off by default */
    SPN_LAYER_UNLOCKED =
        1 << 11, /* unlocked: the mean over runs with no locked unit; off by default */
} SpnLayer;

/* Marks that a figure has by default, and that a beginner's slide may do without. */
typedef enum {
    SPN_OMIT_CURSOR = 1 << 0,
    SPN_OMIT_VERDICTS = 1 << 1, /* the open markers */
    SPN_OMIT_NOTES = 1 << 2,    /* the remarks in small type */
    SPN_OMIT_UNSTABLE = 1 << 3,
    SPN_OMIT_METASTABLE = 1 << 4,
    SPN_OMIT_INVALID = 1 << 5,
} SpnOmission;

typedef enum { SPN_LOG_X = 1 << 0, SPN_LOG_Y = 1 << 1 } SpnLogAxes;
typedef enum { SPN_LOOK_PAPER, SPN_LOOK_SLIDE, SPN_LOOK_SCREEN } SpnLook;

typedef enum { SPN_AUTO, SPN_YES, SPN_NO } SpnWhether;

enum { SPN_TITLE_BYTES = 512, SPN_NAME_BYTES = 128 };

/* Limits, labels and logarithmic axes belong to the first panel. */
typedef struct {
    SpnPanels panels;            /* view: one name, or several with commas */
    unsigned layers;             /* layers: SpnLayer flags */
    unsigned omitted;            /* omit: SpnOmission flags */
    unsigned log_axes;           /* log: SpnLogAxes flags */
    SpnLimits x_limits;          /* x-range */
    SpnLimits y_limits;          /* y-range */
    double at_x;                 /* at: where the views of one place are drawn; NAN is automatic */
    SpnDirection at_direction;   /* at-direction: their leg of a loop */
    int at_run;                  /* at-run: whose hidden units are drawn */
    int from_move, at_move;      /* the first and last move of the view moves; 0 is automatic */
    char title[SPN_TITLE_BYTES]; /* title: plain text */
    SpnLook look;                /* style */
    SpnSize size;                /* size */
    double dpi;                  /* dpi; NAN is the style's own */
    unsigned legend;             /* legend: its place, in the order of SpnLegendPlace */
    char font[SPN_NAME_BYTES];   /* font: empty for the style's own */
    double font_size;            /* font-size, in points; NAN is the style's own */
    char x_label[SPN_NAME_BYTES], y_label[SPN_NAME_BYTES]; /* empty for the view's own */
    SpnColours colours;
    SpnWhether settings; /* show-settings */
    unsigned real_text;  /* svg-text: 0 for outlines */
} SpnDisplay;

extern const SpnParameter spn_display_parameters[];

SpnDisplay spn_display_default(void);

/* The view, or the training error in its place if the experiment has no rule for it to show. */
SpnView spn_view_suited(SpnView view, const SpnExperiment *experiment);

/* The traits of all its panels. */
unsigned spn_display_traits(const SpnDisplay *display);
