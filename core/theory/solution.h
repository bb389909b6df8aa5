/* One theory, solved for one machine at one temperature. Immutable, in an atomic GLib box. */
#pragma once

#include "core/model/task.h"

typedef struct SpnTheory SpnTheory;

typedef enum { SPN_STABLE, SPN_METASTABLE, SPN_UNSTABLE } SpnStability;

typedef enum {
    SPN_BRANCH_POOR,        /* binary tree and parity: what a random start finds */
    SPN_BRANCH_UNLEARNED,   /* parity, and random labels: R = 0 and eps_g = 1/2 */
    SPN_BRANCH_SYMMETRIC,   /* fully connected: the plateau */
    SPN_BRANCH_BARRIER,     /* the maximum of f between two minima */
    SPN_BRANCH_LEARNING,    /* spherical tree and parity: rises to R = 1 */
    SPN_BRANCH_SPECIALISED, /* fully connected: one student unit per teacher unit */
    SPN_BRANCH_PERFECT,     /* binary weights: the teacher itself */
    SPN_BRANCH_MEMORISING,  /* parity: eps_g = 1/2 with broken replica symmetry */
    SPN_BRANCH_GLASS,       /* binary weights: the poor state, frozen at zero entropy */
} SpnBranch;

typedef enum {
    SPN_ALPHA_ONSET,        /* a branch with 0 < R < 1 first leaves guessing or the plateau */
    SPN_ALPHA_C,            /* the free energies cross */
    SPN_ALPHA_S,            /* the poor branch ends */
    SPN_ALPHA_ZERO_ENTROPY, /* its entropy reaches 0 */
    SPN_ALPHA_CAPACITY,     /* memorising ends: the Gardner capacity */
    SPN_ALPHA_GLASS_END,    /* the frozen poor state ends */
    SPN_TRANSITION_COUNT
} SpnTransition;

/* A stationary point of the free energy. NAN marks what a theory does not give. */
typedef struct {
    SpnBranch branch;
    SpnStability stability;
    bool valid; /* false where the theory is known to be wrong, as at negative entropy */
    double x;   /* the place on the swept axis: alpha, or T in a solution along T */
    double eps_g;
    double eps_t;
    double overlap;     /* R, as the simulation reports it */
    double free_energy; /* beta f per weight, on the scale of the landscape */
    double eps_bayes;   /* of the majority vote of the posterior's students */
    double q; /* the overlap of two students on the same examples, with units matched as for R */
} SpnState;

/* A segment of states with one branch, stability and validity, by rising alpha. Segments end
 * exactly at the transitions, and are dense enough to draw on linear or logarithmic axes. */
typedef struct {
    SpnState *states;
    int count;
} SpnSegment;

/* A point of the landscape: beta f = offset + alpha x slope, at the alpha that was asked for. */
typedef struct {
    double overlap; /* R, as the simulation reports it */
    double offset;
    double slope;
    double eps_t; /* which gives the energy; NAN where that is not known */
} SpnLandscapePoint;

enum { SPN_MAX_STATES = 8 };

typedef struct SpnSolution SpnSolution;

/* What a theory is asked. N plays no part. */
typedef struct {
    SpnTask task;
    double temperature;
    const SpnTheory *theory;
    SpnLearning learning; /* what the best theory is to describe */
} SpnTheoryQuery;

typedef struct {
    SpnTheoryQuery query; /* with no inputs, and with the theory that was chosen */
    double fixed_alpha;   /* NAN, unless the solution is along T: see along.h */
    const char *title;    /* for a legend: "replica theory" */
    const char *source;
    const char *caveat; /* a doubt about all of it, or NULL; see spn_solution_caveat */
    bool valid; /* false if the approximation is known to fail at this T: only the teacher stands */
    bool has_bayes;            /* its students sample the posterior */
    bool rough_training_error; /* eps_t is known to be off, even where eps_g is right */
    double transitions[SPN_TRANSITION_COUNT];    /* NAN where there is none */
    bool transition_valid[SPN_TRANSITION_COUNT]; /* false if it rests on a state that is not */
    const SpnSegment *segments;                  /* together they span 0 to SPN_MAX_ALPHA */
    int segment_count;
} SpnSolutionInfo;

void spn_solution_unref(SpnSolution *solution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnSolution, spn_solution_unref)

const SpnSolutionInfo *spn_solution_info(const SpnSolution *solution);

/* A number that no other solution has, as a key for what is derived from it; 0 for NULL. */
int spn_solution_serial(const SpnSolution *solution);

/* Every state at `alpha`, to the theory's full accuracy. Returns their number. */
int spn_solution_solve_states(const SpnSolution *solution, double alpha,
                              SpnState states[SPN_MAX_STATES]);

/* The same, read off the segments in microseconds: for drawing. */
int spn_solution_read_states(const SpnSolution *solution, double alpha,
                             SpnState states[SPN_MAX_STATES]);

/* eps_g of the stable state, read likewise; NAN if there is none. */
double spn_solution_stable_error(const SpnSolution *solution, double alpha);

/* The least error that any rule can reach with the same examples: eps_bayes of the minimum of
 * lowest free energy, read likewise. In a hard phase that is not the state of message passing. NAN
 * unless the solution has_bayes. */
double spn_solution_bayes_error(const SpnSolution *solution, double alpha);

/* beta f of the barrier, less that of the poorest minimum, read likewise; NAN if either is lacking.
 */
double spn_solution_barrier(const SpnSolution *solution, double alpha);

/* One sentence on what is doubtful between two values of alpha, or NULL. */
const char *spn_solution_caveat(const SpnSolution *solution, double from, double to);

/* The landscape at `alpha` by rising R, in microseconds: an array of SpnLandscapePoint, empty if
 * the theory has none. Its extrema are the states. */
GArray *spn_solution_landscape(const SpnSolution *solution, double alpha);

/* Where the stable state jumps: alpha_c, or alpha_s for a learner that crosses no barrier. */
SpnTransition spn_solution_jump(const SpnSolutionInfo *info);

/* The names in CSV files. That of a transition follows the axis's: alpha_c, T_c. */

const char *spn_branch_name(SpnBranch branch);
const char *spn_stability_name(SpnStability stability);
const char *spn_transition_name(SpnTransition transition);
