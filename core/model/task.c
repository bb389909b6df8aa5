#include "core/model/task.h"

#include <math.h>

const SpnChoice spn_example_choices[] = {{"random", "At random"},
                                         {"committee", "By committee"},
                                         {"uncertain", "Most uncertain"},
                                         {"one-unit", "One unit at a time"},
                                         {0}};

bool spn_task_filters(const SpnTask *task)
{
    return task->examples == SPN_COMMITTEE_EXAMPLES || task->examples == SPN_UNCERTAIN_EXAMPLES;
}

const char *spn_task_uncovered(const SpnTask *task, unsigned covers)
{
    if (spn_labels_are_random(task->noise) && !(covers & SPN_COVERS_RANDOM_LABELS))
        return "a rule to learn";
    if (task->noise > 0 && !(covers & SPN_COVERS_NOISE))
        return "a teacher without noise";
    const unsigned needed = spn_task_filters(task) ? SPN_COVERS_FILTERS : SPN_COVERS_ONE_UNIT;
    return task->examples == SPN_RANDOM_EXAMPLES || covers & needed ? NULL : "other examples";
}

double spn_nishimori_temperature(double noise)
{
    if (spn_labels_are_random(noise))
        return INFINITY;
    return noise > 0 ? 1 / log((1 - noise) / noise) : 0;
}
