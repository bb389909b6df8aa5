/* What is done with a student: a route along the swept axis, and a method of measuring at each of
 * its steps. Code outside this folder asks a protocol what it does, and never which one it is. */
#pragma once

#include "core/sim/chain.h"
#include "core/theory/solution.h"

typedef enum { SPN_UP, SPN_DOWN, SPN_FRESH /* the student restarts at each step */ } SpnDirection;

typedef struct {
    SpnDirection direction; /* a route that returns sets out towards the rule, along any axis */
    bool returns;
    bool places_teacher; /* at the turn, in place of a student that has not found the rule */
} SpnRoute;

typedef struct {
    /* What a step gives. Only time averages are points of a learning curve. */
    bool averages, measures_lifetime, measures_landscape;
    const char *view, *view_of_sizes; /* that show it for one N, and for several */
    bool (*measure)(SpnChain *chain, const SpnTraining *training, const SpnCancel *cancel,
                    SpnMeasurement *measurement);

    /* These may be NULL. */
    /* Refuses what cannot be measured so many times in all, at this lowest temperature. */
    bool (*check)(const SpnTask *task, double temperature, int runs, int steps, GError **error);
    /* The sweeps that a step takes, if they are not those asked for. */
    double (*sweeps)(const SpnMachine *machine, int sweeps);
    /* The automatic alpha of a machine with a jump, if it is not alpha_c. */
    double (*choose_alpha)(const SpnMachine *machine, const SpnSolution *theory);
} SpnMethod;

typedef struct {
    SpnChoice choice;
    const char *words; /* for a legend */
    SpnRoute route;
    const SpnMethod *method;
} SpnProtocol;

extern const SpnMethod spn_escape_method, spn_wang_landau_method;
extern const SpnProtocol spn_loop_protocol, spn_up_protocol, spn_fresh_protocol,
    spn_branches_protocol, spn_escape_protocol, spn_landscape_protocol;
extern const void *const spn_protocols[]; /* ends with NULL */

bool spn_protocols_measure_alike(const SpnProtocol *a, const SpnProtocol *b);

/* The protocol that does the same, and shows both branches if it is a loop. */
const SpnProtocol *spn_protocol_with_both_branches(const SpnProtocol *protocol);
