#include "core/experiment/run/memo.h"

#include <string.h>

enum {
    MOST_ANSWERS = 4096, /* past which all are forgotten */
    LEAST_EVIDENCE = 8,  /* with less, working it out is quicker than looking it up */
};

struct SpnMemo {
    GMutex lock;
    GHashTable *answers; /* GBytes -> Answer */
};

typedef struct {
    int evidence;
    char bytes[];
} Answer;

SpnMemo *spn_memo_new(void)
{
    SpnMemo *memo = g_new(SpnMemo, 1);
    g_mutex_init(&memo->lock);
    memo->answers =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free);
    return memo;
}

void spn_memo_free(SpnMemo *memo)
{
    g_hash_table_unref(memo->answers);
    g_mutex_clear(&memo->lock);
    g_free(memo);
}

static GBytes *key_of(SpnQuestion question)
{
    GString *key = g_string_new(question.topic);
    g_string_append_len(key, (const char *)question.numbers,
                        question.count * (gssize)sizeof(double));
    return g_string_free_to_bytes(key);
}

bool spn_memo_recall(SpnMemo *memo, SpnQuestion question, void *answer, size_t size)
{
    if (question.evidence < LEAST_EVIDENCE)
        return false;
    g_autoptr(GBytes) key = key_of(question);
    g_mutex_lock(&memo->lock);
    const Answer *kept = g_hash_table_lookup(memo->answers, key);
    const bool holds = kept && kept->evidence == question.evidence;
    if (holds)
        memcpy(answer, kept->bytes, size);
    g_mutex_unlock(&memo->lock);
    return holds;
}

void spn_memo_keep(SpnMemo *memo, SpnQuestion question, const void *answer, size_t size)
{
    if (question.evidence < LEAST_EVIDENCE)
        return;
    Answer *kept = g_malloc(sizeof *kept + size);
    kept->evidence = question.evidence;
    memcpy(kept->bytes, answer, size);
    g_mutex_lock(&memo->lock);
    if (g_hash_table_size(memo->answers) >= MOST_ANSWERS)
        g_hash_table_remove_all(memo->answers);
    g_hash_table_insert(memo->answers, key_of(question), kept);
    g_mutex_unlock(&memo->lock);
}
