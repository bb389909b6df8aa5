/* A cache of statistics over the runs. An entry holds until another run finishes. For any thread.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct SpnMemo SpnMemo;

/* Two questions are the same if their topics and their numbers are. */
typedef struct {
    const char *topic;
    const double *numbers;
    int count;
    int evidence; /* the number of finished runs or steps, which never falls */
} SpnQuestion;

SpnMemo *spn_memo_new(void);
void spn_memo_free(SpnMemo *memo);

bool spn_memo_recall(SpnMemo *memo, SpnQuestion question, void *answer, size_t size);
void spn_memo_keep(SpnMemo *memo, SpnQuestion question, const void *answer, size_t size);
