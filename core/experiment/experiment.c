#include "core/experiment/experiment.h"

#include "core/base/parameter_type.h"

#include <math.h>

static const SpnChoice architectures[] = {
    {"tree", "Tree"}, {"full", "Fully connected"}, {"parity", "Parity"}, {0}};
static const SpnChoice weights[] = {{"binary", "Binary"}, {"spherical", "Spherical"}, {0}};
static const SpnChoice spacings[] = {{"linear", "Linear"}, {"log", "Logarithmic"}, {0}};
static const SpnChoice protocols[] = {
    {"loop", "Up, then down"},     {"up", "Up"}, {"down", "Down"}, {"fresh", "Fresh start"},
    {"branches", "Both branches"}, {0}};
static const SpnChoice starts[] = {{"random", "At random"}, {"teacher", "At the teacher"}, {0}};
static const SpnChoice algorithms[] = {
    {"metropolis", "Metropolis"}, {"least-action", "Least Action"}, {0}};

#define THEORIES                                                                      \
    {"replica", "Replica"}, {"annealed", "Annealed"}, {"high-t", "High temperature"}, \
        {"expansion", "Large-K expansion"},                                           \
    {                                                                                 \
        "small-alpha", "Small alpha"                                                  \
    }

static const SpnChoice approximations[] = {{"auto", "Best available"}, THEORIES, {0}};
static const SpnChoice comparisons[] = {
    THEORIES, {"large-k", "Infinite K"}, {"perceptron", "Perceptron"}, {0}};

#define FIELD(member) offsetof(SpnExperiment, member)

const SpnParameter spn_experiment_parameters[] = {
    {"architecture", 0, &spn_type_choice, FIELD(machine.architecture), 0, 0, architectures, "tree",
     "Architecture",
     "How the hidden units see the inputs and decide. The perceptron is the tree with K = 1."},
    {"weights", 0, &spn_type_choice, FIELD(machine.weights), 0, 0, weights, "binary", "Weights",
     "Weights of +1 and -1, or real weights of fixed length."},
    {"hidden-units", 'K', &spn_type_units, FIELD(machine.hidden_units), 1, SPN_MAX_K, NULL, "9",
     "Hidden units", "The number of hidden units. A committee needs an odd number."},
    {"inputs", 'N', &spn_type_integer, FIELD(machine.inputs), 1, SPN_MAX_N, NULL, "405", "Inputs",
     "The number of inputs in all. The tree and the parity machine need a multiple of K."},
    {"temperature", 'T', &spn_type_real, FIELD(temperature), 0, SPN_MAX_TEMPERATURE, NULL, "2",
     "Temperature", "The noise of training. The energy is the number of wrong examples."},
    {"alpha", 0, &spn_type_alpha, FIELD(alpha), 0, SPN_MAX_ALPHA, NULL, "0.5:10:20",
     "Examples per weight",
     "The values of alpha, the examples per weight. Both ends are included. The range auto frames "
     "the "
     "transitions, or else the fall of the error."},
    {"spacing", 0, &spn_type_choice, FIELD(spacing), 0, 0, spacings, "linear", "Spacing",
     "Equal steps in alpha, or in its logarithm."},
    {"protocol", 0, &spn_type_choice, FIELD(protocol), 0, 0, protocols, "loop", "Protocol",
     "The order of the values of alpha. A loop goes up, then down; fresh restarts the student at "
     "each; branches is a loop that first places a student at the teacher if it has not found "
     "the rule at the top."},
    {"start", 0, &spn_type_choice, FIELD(start), 0, 0, starts, "random", "Start",
     "Where the student begins."},
    {"algorithm", 0, &spn_type_choice, FIELD(algorithm), 0, 0, algorithms, "metropolis",
     "Algorithm",
     "The training rule. Least Action needs spherical weights and has no temperature."},
    {"sweeps", 0, &spn_type_integer, FIELD(sweeps), 1, SPN_MAX_SWEEPS, NULL, "2000", "Sweeps",
     "Proposals per weight at each alpha; the first half is discarded. For Least Action, the most "
     "passes over the examples."},
    {"runs", 0, &spn_type_integer, FIELD(runs), 0, SPN_MAX_RUNS, NULL, "10", "Runs",
     "Independent runs, each with its own teacher and examples. 0 gives theory only."},
    {"seed", 0, &spn_type_seed, FIELD(seed), 0, 0x1p53 - 1, NULL, "1", "Seed",
     "The same seed gives the same teachers, examples and moves."},
    {"cool-from", 0, &spn_type_cooling, FIELD(cool_from), 0, SPN_MAX_TEMPERATURE, NULL, "auto",
     "Cool from",
     "The temperature from which the discarded sweeps cool to T. Automatic cooling is for "
     "spherical weights: from a random start, and where new examples leave them stuck at low T."},
    {"approximation", 0, &spn_type_choice, FIELD(approximation), 0, 0, approximations, "auto",
     "Theory", "The theory of the main curve. By default, the best that applies."},
    {"compare", 0, &spn_type_flags, FIELD(compare), 0, 0, comparisons, "none", "Compare with",
     "Further theory curves beside the main one, where they apply."},
    {0},
};

SpnExperiment spn_experiment_default(void)
{
    SpnExperiment experiment = {0};
    spn_parameters_reset(spn_experiment_parameters, &experiment);
    return experiment;
}

const SpnParameter *spn_experiment_difference(const SpnExperiment *a, const SpnExperiment *b)
{
    for (const SpnParameter *parameter = spn_experiment_parameters; parameter->name; parameter++) {
        g_autofree char *first = spn_parameter_format(parameter, a);
        g_autofree char *second = spn_parameter_format(parameter, b);
        if (!g_str_equal(first, second))
            return parameter;
    }
    return NULL;
}

bool spn_experiment_equal(const SpnExperiment *a, const SpnExperiment *b)
{
    return spn_experiment_difference(a, b) == NULL;
}

bool spn_experiment_same_simulation(const SpnExperiment *a, const SpnExperiment *b)
{
    SpnExperiment with_theories_of_b = *a;
    with_theories_of_b.approximation = b->approximation;
    with_theories_of_b.compare = b->compare;
    return spn_experiment_equal(&with_theories_of_b, b);
}

SpnTheoryQuery spn_experiment_theory_query(const SpnExperiment *experiment)
{
    return (SpnTheoryQuery){
        .machine = experiment->machine,
        .temperature = experiment->algorithm == SPN_LEAST_ACTION ? 0 : experiment->temperature,
        .approximation = experiment->approximation,
    };
}

SpnChainSetup spn_experiment_chain_setup(const SpnExperiment *experiment, int run)
{
    return (SpnChainSetup){
        .machine = experiment->machine,
        .algorithm = experiment->algorithm,
        .seed = experiment->seed,
        .run = run,
        .capacity = (int)spn_machine_example_count(&experiment->machine, experiment->alpha.to),
    };
}

SpnTraining spn_experiment_training(const SpnExperiment *experiment, double alpha)
{
    const SpnMachine *machine = &experiment->machine;
    return (SpnTraining){
        .examples = (int)spn_machine_example_count(machine, alpha),
        .sweeps = experiment->sweeps,
        .temperature = experiment->temperature,
        .cool_from = experiment->cool_from,
    };
}
