#include "core/experiment/experiment.h"

#include "core/base/parameter_type.h"
#include "core/learners/table.h"

static const void *const architectures[] = {&spn_architectures[SPN_TREE],
                                            &spn_architectures[SPN_FULL],
                                            &spn_architectures[SPN_PARITY], NULL};
G_STATIC_ASSERT(G_N_ELEMENTS(architectures) == SPN_ARCHITECTURE_COUNT + 1);
static const SpnChoice spacings[] = {{"linear", "Linear"}, {"log", "Logarithmic"}, {0}};
static const SpnChoice starts[] = {
    {"random", "Random weights"}, {"teacher", "Teacher’s weights"}, {0}};
#define FIELD(member) offsetof(SpnExperiment, member)

const SpnParameter spn_experiment_parameters[] = {
    {"architecture", 0, &spn_type_choice, FIELD(machine.architecture), 0, 0, NULL, "tree",
     "Architecture",
     "How the hidden units see the inputs and decide. The perceptron is the tree with K = 1.",
     SPN_SHAPE, architectures},
    {"weights", 0, &spn_type_choice, FIELD(machine.weights), 0, 0, spn_weight_types, "binary",
     "Weights", "Weights of +1 and -1, or real weights of fixed length.", .role = SPN_SHAPE},
    {"hidden-units", 'K', &spn_type_units, FIELD(machine.hidden_units), 1, SPN_MAX_K, NULL, "9",
     "Hidden units", "The number of hidden units. A committee needs an odd number.",
     .role = SPN_SHAPE | SPN_LISTED},
    {"inputs", 'N', &spn_type_integer, FIELD(machine.inputs), 1, SPN_MAX_N, NULL, "405",
     "Input size",
     "The number of inputs in all. The tree and the parity machine need a multiple of K.",
     .role = SPN_SIZE | SPN_LISTED},
    {"temperature", 'T', &spn_type_span, FIELD(temperature), 0, SPN_MAX_TEMPERATURE, NULL, "2",
     "Temperature",
     "The noise of training. The energy is the number of wrong examples. A range, with one alpha, "
     "cools and heats one student.",
     .role = SPN_HEAT | SPN_LISTED},
    {"alpha", 0, &spn_type_range, FIELD(alpha), 0, SPN_MAX_ALPHA, NULL, "0.5:10:20",
     "Examples per weight",
     "The values of alpha, the examples per weight. Both ends are included. With auto, the range "
     "covers the transitions, or else the fall of the error.",
     .role = SPN_ROUTE},
    {"spacing", 0, &spn_type_choice, FIELD(spacing), 0, 0, spacings, "linear", "Spacing",
     "Whether the steps are equal in alpha or T, or in its logarithm.", .role = SPN_ROUTE},
    {"protocol", 0, &spn_type_row, FIELD(protocol), 0, 0, NULL, "loop", "Protocol",
     "What is done with the student. With loop it goes up in alpha, or down in T, and back; with "
     "branches it is also set to the teacher at the turn if it has not found the rule. With fresh "
     "it restarts at each step, the default for a learner that stops once it fits. With escape it "
     "is trained "
     "until it finds the rule, and landscape measures its free energy.",
     SPN_ROUTE, spn_protocols},
    {"start", 0, &spn_type_choice, FIELD(start), 0, 0, starts, "random", "Start",
     "Where the student begins.", .role = SPN_TRAINING},
    {"algorithm", 0, &spn_type_row, FIELD(learner), 0, 0, NULL, SPN_DEFAULT_LEARNER, "Learner",
     "The learner that trains the student. Not all have a temperature, or take every machine.",
     SPN_LEARNER | SPN_LISTED, spn_learners},
    {"sweeps", 0, &spn_type_count, FIELD(sweeps), 1, SPN_MAX_SWEEPS, NULL, "2000", "Sweeps",
     "Proposals per weight at each step, of which half or more are thermalisation. It is an upper "
     "limit for an escape or a learner without a temperature, and a lower limit for a landscape. "
     "With auto, the machine, T and the range decide.",
     .role = SPN_TRAINING | SPN_LISTED},
    {"runs", 0, &spn_type_integer, FIELD(runs), 0, SPN_MAX_RUNS, NULL, "10", "Runs",
     "Independent runs, each with its own teacher and examples. 0 gives theory only.",
     .role = SPN_COUNT},
    {"seed", 0, &spn_type_seed, FIELD(seed), 0, 0x1p53 - 1, NULL, "1", "Seed",
     "The same seed gives the same teachers, examples and moves.", .role = SPN_SEED},
    {"cool-from", 0, &spn_type_cooling, FIELD(cool_from), 0, SPN_MAX_TEMPERATURE, NULL, "auto",
     "Cool from",
     "The temperature from which thermalisation cools to T. With auto, spherical weights are "
     "thermalised by Langevin dynamics in the cold, and else cooled after a random start. With "
     "off, there are only Metropolis sweeps at T.",
     .role = SPN_TRAINING},
    {"approximation", 0, &spn_type_row, FIELD(theory), 0, 0, NULL, "auto", "Theory",
     "The theory of the main curve. By default, the best that applies.", SPN_THEORIES,
     spn_theories},
    {"compare", 0, &spn_type_flags, FIELD(compare), 0, 0, NULL, "none", "Compare with",
     "Further theory curves beside the main one, where they apply.", SPN_THEORIES, spn_comparisons},
    {"noise", 0, &spn_type_real, FIELD(noise), 0, SPN_MAX_NOISE, NULL, "0", "Label noise",
     "The chance that a training label is flipped. The generalisation error is still that against "
     "the true rule. At 0.5 the labels are random, and there is no rule.",
     .role = SPN_SHAPE | SPN_LISTED},
    {"examples", 0, &spn_type_choice, FIELD(examples), 0, 0, spn_example_choices, "random",
     "Queries",
     "Who chooses the examples. With committee the student keeps the inputs that it has doubts "
     "about, and with uncertain the most doubtful of ten. With one-unit it asks a parity machine "
     "about one hidden unit at a time.",
     .role = SPN_SHAPE | SPN_LISTED},
    {"replicas", 0, &spn_type_integer, FIELD(replicas), 1, SPN_MAX_REPLICAS, NULL, "1", "Replicas",
     "The students that each run trains on its examples, each with its own start and moves. Two or "
     "more give their overlap q. All other results are those of the first.",
     .role = SPN_TRAINING},
    {0},
};

SpnExperiment spn_experiment_default(void)
{
    SpnExperiment experiment = {0};
    spn_parameters_reset(spn_experiment_parameters, &experiment);
    return experiment;
}

SpnExperiment spn_machine_defaults(SpnArchitecture architecture, SpnWeights weights,
                                   const SpnExperiment *from)
{
    const struct SpnMachineDefaults *defaults = &spn_architectures[architecture].defaults[weights];
    SpnExperiment experiment = spn_experiment_default();
    experiment.machine =
        (SpnMachine){architecture, weights, defaults->hidden_units, defaults->inputs};
    experiment.temperature = spn_range_at(defaults->temperature);
    experiment.sweeps = SPN_AUTOMATIC_SWEEPS;
    experiment.runs = defaults->runs;
    experiment.protocol = &spn_branches_protocol;
    experiment.alpha.automatic = true;
    experiment.seed = from->seed;
    experiment.compare = from->compare;
    return experiment;
}

const SpnParameter *spn_experiment_difference(const SpnExperiment *a, const SpnExperiment *b,
                                              SpnRole roles)
{
    for (const SpnParameter *parameter = spn_experiment_parameters; parameter->name; parameter++)
        if (parameter->role & roles && !spn_parameter_same(parameter, a, b))
            return parameter;
    return NULL;
}

SpnTask spn_experiment_task(const SpnExperiment *experiment)
{
    return (SpnTask){experiment->machine, experiment->noise, experiment->examples};
}

bool spn_experiment_uses_langevin(const SpnExperiment *experiment, double temperature)
{
    const SpnTask task = spn_experiment_task(experiment);
    return experiment->protocol->method->averages && experiment->learner->uses_langevin &&
           experiment->learner->uses_langevin(&task, temperature, experiment->cool_from);
}

SpnTheoryQuery spn_experiment_theory_query(const SpnExperiment *experiment)
{
    const SpnTask task = spn_experiment_task(experiment);
    const SpnLearning learning =
        spn_task_filters(&task) ? SPN_POSTERIOR : experiment->learner->learning;
    const double temperature = learning == SPN_POSTERIOR ? spn_nishimori_temperature(task.noise)
                               : experiment->learner->thermal ? experiment->temperature.to
                                                              : 0;
    return (SpnTheoryQuery){task, temperature, experiment->theory, learning};
}

SpnExperiment spn_experiment_of_query(const SpnTheoryQuery *query)
{
    const void *const *row = spn_learners;
    while (((const SpnLearner *)*row)->learning != query->learning)
        row++;
    return (SpnExperiment){query->task.machine,
                           spn_range_at(query->temperature),
                           .learner = *row,
                           .theory = query->theory,
                           .noise = query->task.noise,
                           .examples = query->task.examples};
}

SpnChainSetup spn_experiment_chain_setup(const SpnExperiment *experiment, int run)
{
    return (SpnChainSetup){
        .task = spn_experiment_task(experiment),
        .learner = experiment->learner,
        .seed = experiment->seed,
        .run = run,
        .capacity = (int)spn_machine_example_count(&experiment->machine, experiment->alpha.to),
    };
}

double spn_experiment_run_memory(const SpnExperiment *experiment)
{
    const SpnChainSetup setup = spn_experiment_chain_setup(experiment, 0);
    return spn_chain_memory(&setup) + spn_chain_replica_memory(&setup, experiment->replicas);
}
