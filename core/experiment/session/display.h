/* How a session is drawn and exported. A plain value that changes no number. */
#pragma once

#include "core/experiment/schedule.h"

typedef enum {
    SPN_VIEW_EPS_G,     /* eps-g */
    SPN_VIEW_EPS_T,     /* eps-t */
    SPN_VIEW_OVERLAP,   /* overlap: R against alpha */
    SPN_VIEW_PASSES,    /* passes */
    SPN_VIEW_LANDSCAPE, /* landscape */
    SPN_VIEW_PHASE,     /* phase */
    SPN_VIEW_UNITS,     /* units: the K x K overlaps */
    SPN_VIEW_HISTOGRAM, /* histogram: of R over the runs */
    SPN_VIEW_VARIANCE,  /* variance: of R against 1/N */
    SPN_VIEW_COUNT
} SpnView;

typedef enum {
    SPN_LAYER_THEORY = 1 << 0,      /* theory */
    SPN_LAYER_UP = 1 << 1,          /* up, and the points of a fresh protocol */
    SPN_LAYER_DOWN = 1 << 2,        /* down */
    SPN_LAYER_RUNS = 1 << 3,        /* runs: each single run */
    SPN_LAYER_ERRORS = 1 << 4,      /* errors */
    SPN_LAYER_TRANSITIONS = 1 << 5, /* transitions */
    SPN_LAYER_UNFROZEN = 1 << 6,    /* unfrozen: the mean over unfrozen runs; off by default */
    SPN_LAYER_SOLVED = 1 << 7, /* solved: means leave out the unsolved samples; off by default */
} SpnLayer;

typedef enum { SPN_LOG_X = 1 << 0, SPN_LOG_Y = 1 << 1 } SpnLogAxes;
typedef enum { SPN_LOOK_PAPER, SPN_LOOK_SLIDE, SPN_LOOK_SCREEN } SpnLook;

enum { SPN_MAX_PANELS = 3, SPN_TITLE_BYTES = 512 };

typedef struct {
    SpnView views[SPN_MAX_PANELS];
    int count;
} SpnPanels;

typedef struct {
    double low, high; /* NAN is automatic */
} SpnLimits;

/* Pixels become points only when the resolution is known. */
typedef enum { SPN_UNIT_PT, SPN_UNIT_MM, SPN_UNIT_IN, SPN_UNIT_PX } SpnLengthUnit;

typedef struct {
    double width, height; /* NAN is the style's own size */
    SpnLengthUnit unit;
} SpnSize;

/* Limits and logarithmic axes belong to the first panel. */
typedef struct {
    SpnPanels panels;            /* view: one name, or several with commas */
    unsigned layers;             /* layers: SpnLayer flags */
    unsigned log_axes;           /* log: SpnLogAxes flags */
    SpnLimits x_limits;          /* x-range */
    SpnLimits y_limits;          /* y-range */
    double at_alpha;             /* at: where the views of one alpha are drawn; NAN is automatic */
    SpnDirection at_direction;   /* at-direction: their leg of a loop */
    int at_run;                  /* at-run: whose hidden units are drawn */
    char title[SPN_TITLE_BYTES]; /* title: plain text */
    SpnLook look;                /* style */
    SpnSize size;                /* size */
    double dpi;                  /* dpi; NAN is the style's own */
} SpnDisplay;

extern const SpnParameter spn_display_parameters[];

SpnDisplay spn_display_default(void);

/* The length of a unit in points. Only pixels need `dpi`. */
double spn_unit_points(SpnLengthUnit unit, double dpi);

bool spn_display_shows(const SpnDisplay *display, SpnView view);
