/* The window's rules for settings, as a pure function from settings and an edit to new settings. */
#pragma once

#include "ui/lab/chosen.h"
#include "ui/lab/vary.h"

typedef enum {
    SPN_RANGE_READY,
    SPN_RANGE_OF_SCENE, /* range and protocol suit one scene, and go with a new machine, K or T */
    SPN_RANGE_PENDING,  /* the automatic range is provisional until the theory has been solved */
} SpnRangeStatus;

typedef struct {
    SpnExperiment experiment; /* of the current curve */
    SpnView view;             /* the large one */

    /* What the user asked for, before it was moved to the nearest valid experiment. Edits start
     * from this, so moving a slider away and back loses nothing. */
    SpnExperiment requested;
    SpnRangeStatus range;
    bool range_held; /* a pending range is the one in sight, and stays if it suits the theory */
    bool hands_on;
    bool with_smaller_sizes; /* the same experiment also runs at smaller N */

    /* Protocol, alpha, sweeps and runs come from core/protocols/transition/plan.h, until the user
     * sets one of them. The request is then a landscape at the theory's alpha_c. */
    bool planned;
    int recentrings_left;

    /* The steps and the training that were set for a kind of experiment last only as long as it. */
    SpnChosen chosen, chosen_for_vary;
    SpnExperiment last_sweep; /* of alpha, as requested; it has no inputs if there has been none */

    char notice[256]; /* names what else the last edit had to change; or empty */
} SpnSettings;

typedef enum {
    SPN_EDIT_PARAMETER, /* `parameter` is set to `text` */
    SPN_EDIT_VARY,      /* `vary` is chosen */
    SPN_EDIT_ADVICE,    /* the user accepts `advised` */
    SPN_EDIT_HANDS_ON,  /* hands-on mode is switched on or off */
    SPN_EDIT_VIEW,      /* `view` becomes the large one */
    SPN_EDIT_THEORY,    /* `solution` has arrived for a pending range */
} SpnEditKind;

typedef struct {
    SpnEditKind kind;
    const SpnParameter *parameter;
    const char *text;
    const SpnVary *vary;
    const SpnExperiment *advised;
    const SpnSolution *solution;
    SpnView view;
} SpnEdit;

/* If the edit is refused, `after` holds nothing of use. */
bool spn_settings_edit(const SpnSettings *before, const SpnEdit *edit, SpnSettings *after,
                       GError **error);

/* As spn_parameter_parse, but a number is refused in the window's words, which have no syntax. */
bool spn_parse_typed(const SpnParameter *parameter, void *owner, const char *text, GError **error);

const SpnVary *spn_settings_vary(const SpnSettings *settings);

/* The experiment with about this share of the inputs. False if there is no valid, smaller one. */
bool spn_settings_smaller(const SpnSettings *settings, double share, SpnExperiment *smaller);

bool spn_suits_hands_on(const SpnExperiment *experiment, GError **error);
