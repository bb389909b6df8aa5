#include "core/sim/move.h"

#include "core/model/weights.h"

typedef struct {
    const int32_t *weights; /* the chain's */
    size_t bytes;
    SpnMove *move;
    int seen, wanted;
} Search;

static void observe(const SpnTrial *trial, void *data)
{
    Search *search = data;
    SpnMove *move = search->move;
    if (search->seen == search->wanted)
        return;
    move->energies[++search->seen] = trial->energy;
    if (search->seen < search->wanted)
        return;
    move->trial = *trial;
    move->student = g_memdup2(search->weights, search->bytes);
    move->student[trial->weight] = trial->from;
}

/* Returns their number. */
static int find_wrong(const SpnExamples *examples, int32_t *weights, int count, bool *wrong)
{
    const SpnNetwork *teacher = &examples->teacher;
    const int blocks = spn_blocks_for(count);
    SpnNetwork network =
        spn_network_make(&teacher->machine, teacher->kernel, weights, blocks, SPN_KEEP_OUTPUTS);
    spn_network_respond(&network, examples->inputs, 0, blocks, NULL);
    int mistakes = 0;
    for (int i = 0; i < count; i++) {
        wrong[i] =
            spn_blocks_bit(spn_network_outputs(&network), i) != spn_blocks_bit(examples->labels, i);
        mistakes += wrong[i];
    }
    spn_network_clear(&network);
    return mistakes;
}

static bool is_too_long(const SpnMachine *machine, const int32_t *weights, int index)
{
    const int fan_in = spn_machine_fan_in(machine);
    const int32_t *unit = weights + index - index % fan_in;
    const int64_t scale = spn_weights_scale(machine);
    return spn_weights_dot(unit, unit, fan_in) > fan_in * scale * scale;
}

/* The chain knows only dE. Which examples make it up is counted here. */
static void compare_examples(SpnMove *move, const SpnExamples *examples, int count)
{
    const SpnTrial *trial = &move->trial;
    int32_t *weights = move->student;
    move->mistakes[0] = find_wrong(examples, weights, count, move->wrong[0]);
    weights[trial->weight] = trial->to;
    if (is_too_long(&examples->teacher.machine, weights, trial->weight)) {
        move->bar = SPN_MOVE_TOO_LONG;
        weights[trial->weight] = trial->from;
    }
    move->mistakes[1] = find_wrong(examples, weights, count, move->wrong[1]);
    weights[trial->weight] = trial->from;
    if (!move->bar && !trial->accepted && examples->task.examples == SPN_ONE_UNIT_EXAMPLES &&
        move->mistakes[1] - move->mistakes[0] <= trial->threshold)
        move->bar = SPN_MOVE_FIRST_EXAMPLE;
}

/* An SpnDriver that measures nothing, and so ends the chain as a cancelled one would. */
static bool sweep_until_found(const SpnLearner *learner, void *student, const SpnExamples *examples,
                              SpnProbe *probe)
{
    Search *search = probe->training->observer_data;
    const int count = probe->training->examples;
    search->weights = probe->student;
    g_autofree int32_t *start = g_memdup2(probe->student, search->bytes);
    search->move->energies[0] = spn_examples_count_errors(examples, start, count, NULL);
    for (SpnSweep sweep; search->seen < search->wanted;)
        learner->sweep(student, probe, &sweep);
    search->move->teacher = g_memdup2(examples->teacher.weights, search->bytes);
    compare_examples(search->move, examples, count);
    return false;
}

SpnMove *spn_move_find(const SpnChainSetup *setup, SpnStart start, double temperature, int number)
{
    g_return_val_if_fail(setup->learner->sweep && setup->capacity > 0, NULL);
    g_return_val_if_fail(number >= 1 && number <= SPN_MAX_MOVE, NULL);
    SpnMove *move = g_new0(SpnMove, 1);
    move->energies = g_new(int, number + 1);
    for (int i = 0; i < 2; i++)
        move->wrong[i] = g_new(bool, setup->capacity);
    Search search = {.bytes = spn_machine_weight_count(&setup->task.machine) * sizeof(int32_t),
                     .move = move,
                     .wanted = number};
    const SpnTraining training = {setup->capacity, G_MAXINT, temperature, .observer = observe,
                                  .observer_data = &search};
    g_autoptr(SpnChain) chain = spn_chain_new(setup, NULL);
    spn_chain_start(chain, start, 0);
    spn_chain_drive(chain, sweep_until_found, &training, NULL, &(SpnMeasurement){0});
    return move;
}

void spn_move_free(SpnMove *move)
{
    g_free(move->teacher);
    g_free(move->student);
    g_free(move->wrong[0]);
    g_free(move->wrong[1]);
    g_free(move->energies);
    g_free(move);
}
