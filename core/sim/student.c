#include "core/sim/student.h"

#include <glib.h>

enum { BLOCKS_PER_POLL = 1 << 16 }; /* about a millisecond of accepted moves */

double spn_student_memory(const SpnMachine *machine, int capacity)
{
    const int blocks = spn_blocks_for(capacity);
    return spn_network_memory(machine, blocks, SPN_KEEP_FIELDS) +
           (double)blocks * SPN_VISIT_PLANES * sizeof(SpnBlock);
}

SpnStudent spn_student_make(const SpnExamples *examples, int32_t *weights, int capacity)
{
    const SpnNetwork *teacher = &examples->teacher;
    const int blocks = spn_kernel_room(teacher->kernel, spn_blocks_for(capacity));
    return (SpnStudent){
        .network =
            spn_network_make(&teacher->machine, teacher->kernel, weights, blocks, SPN_KEEP_FIELDS),
        .examples = examples,
        .visit = {.labels = examples->labels,
                  .scratch = spn_blocks_new((size_t)blocks * SPN_VISIT_PLANES),
                  .binary = teacher->machine.weights == SPN_BINARY},
    };
}

void spn_student_clear(SpnStudent *student)
{
    spn_network_clear(&student->network);
    free(student->visit.scratch);
}

void spn_student_forget(SpnStudent *student)
{
    student->known = 0;
    student->revision++;
}

static SpnBlock first_bits(int count)
{
    SpnBlock block = {0};
    for (int word = 0; count > 0; word++, count -= 64)
        block.words[word] = UINT64_MAX >> MAX(64 - count, 0);
    return block;
}

/* The system maps memory when it is first written, which a visit would do without polling. */
static bool claim_scratch(SpnStudent *student, int first, int end, const SpnCancel *cancel)
{
    for (size_t block = first; block < (size_t)end; block++) {
        if (spn_cancelled(cancel))
            return false;
        student->visit.scratch[block * SPN_VISIT_PLANES].words[0] = 0;
    }
    return true;
}

bool spn_student_use_examples(SpnStudent *student, int count, const SpnCancel *cancel)
{
    SpnNetwork *network = &student->network;
    const int blocks = spn_blocks_for(count);
    if (!spn_network_respond(network, student->examples->inputs, student->known, blocks, cancel) ||
        !claim_scratch(student, student->known, blocks, cancel))
        return false;

    student->count = count;
    student->known = blocks; /* fields beyond these go out of date with the next move */
    student->energy = network->kernel->count_differences(spn_network_outputs(network),
                                                         student->visit.labels, count);
    student->batch = CLAMP(BLOCKS_PER_POLL / (blocks + 1), 1, SPN_MAX_MOVES);
    student->visit.ending[0] = first_bits(SPN_BLOCK);
    student->visit.ending[1] = first_bits(count - (blocks - 1) * SPN_BLOCK);
    return true;
}

static bool keeps_first_example(const SpnStudent *student)
{
    return student->examples->task.examples == SPN_ONE_UNIT_EXAMPLES && student->count > 0;
}

/* What weight i is multiplied by in the unit's field on the first example. */
static int64_t first_input(const SpnUnit *unit, int i)
{
    const int64_t size = unit->casting_vote && i == 0 ? 2 : 1;
    return spn_blocks_bit(spn_rows_from(unit->inputs, i, 0).first, 0) ? -size : size;
}

void spn_student_open(SpnStudent *student, int k, int shift)
{
    student->visit.unit =
        spn_network_unit(&student->network, k, student->examples->inputs, 0, student->known);
    student->visit.shift = shift;
    student->network.kernel->open_visit(&student->visit);

    const SpnUnit *unit = &student->visit.unit;
    student->first_field = 0;
    for (int i = 0; i < unit->fan_in && keeps_first_example(student); i++)
        student->first_field += first_input(unit, i) * unit->weights[i];
}

int spn_student_close(SpnStudent *student)
{
    student->network.kernel->close_visit(&student->visit);
    const int accepted = student->visit.accepted - student->extra_steps;
    student->extra_steps = 0;
    student->revision += accepted;
    student->energy += student->visit.energy_change;
    return accepted;
}

/* The casting weight moves the fields twice as far as the kernel does, so it flips in two steps.
 * This takes one, away from the sign `from`, if it costs no more than `threshold`. */
static bool step_casting(SpnStudent *student, int32_t from, int32_t threshold)
{
    SpnMoves move;
    move.input[0] = 0;
    move.threshold[0] = threshold;
    *student->visit.unit.weights = from;
    student->network.kernel->try_moves(&student->visit, &move, 0, 1);
    return *student->visit.unit.weights != from;
}

static void try_casting(SpnStudent *student, int32_t threshold)
{
    const int32_t weight = *student->visit.unit.weights;
    const int before = student->visit.energy_change;
    step_casting(student, weight, INT32_MAX);
    const int64_t left = (int64_t)threshold - (student->visit.energy_change - before);
    const bool flipped = step_casting(student, weight, (int32_t)MIN(left, INT32_MAX));
    if (!flipped)
        step_casting(student, -weight, INT32_MAX);
    student->extra_steps += flipped ? 1 : 2;
}

static void try_freely(SpnStudent *student, const SpnMoves *moves, int first, int end)
{
    const SpnKernel *kernel = student->network.kernel;
    for (int j = first; student->network.casting_vote && j < end; j++) {
        if (moves->input[j] == 0 && moves->threshold[j] != INT32_MIN) {
            kernel->try_moves(&student->visit, moves, first, j);
            try_casting(student, moves->threshold[j]);
            first = j + 1;
        }
    }
    kernel->try_moves(&student->visit, moves, first, end);
}

/* Tries only the moves that keep the open unit's sign on the first example. A move and its reverse
 * are barred together, so detailed balance holds among the students that have that example right.
 */
static void try_keeping_first_example(SpnStudent *student, const SpnMoves *moves, int first,
                                      int end)
{
    const SpnVisit *visit = &student->visit;
    const int32_t *weights = visit->unit.weights, step = 2 << visit->shift;
    for (int j = first; j < end; j++) {
        if (moves->threshold[j] == INT32_MIN)
            continue;
        const uint32_t i = moves->input[j];
        const int32_t before = weights[i];
        const bool down = visit->binary ? before > 0 : moves->down[j];
        const int64_t moved =
            student->first_field + first_input(&visit->unit, (int)i) * (down ? -step : step);
        if ((moved < 0) != (student->first_field < 0))
            continue;
        try_freely(student, moves, j, j + 1);
        student->first_field = weights[i] == before ? student->first_field : moved;
    }
}

void spn_student_try(SpnStudent *student, const SpnMoves *moves, int first, int end)
{
    (keeps_first_example(student) ? try_keeping_first_example : try_freely)(student, moves, first,
                                                                            end);
}

int spn_student_casting_cost(SpnStudent *student)
{
    SpnVisit *visit = &student->visit;
    const int32_t weight = *visit->unit.weights;
    const int before = visit->energy_change;
    step_casting(student, weight, INT32_MAX);
    *visit->unit.weights = weight;
    int32_t cost;
    student->network.kernel->flip_costs(visit, 0, 1, &cost);
    cost += visit->energy_change - before;
    step_casting(student, -weight, INT32_MAX);
    student->extra_steps += 2;
    return cost;
}
