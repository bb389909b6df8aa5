/* A flag that one thread raises and long computations poll, at least every 20 ms. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
    atomic_bool raised;
} SpnCancel;

/* Safe in a signal handler. */
static inline void spn_cancel_raise(SpnCancel *cancel)
{
    atomic_store(&cancel->raised, true);
}

/* NULL is a flag that is never raised. */
static inline bool spn_cancelled(const SpnCancel *cancel)
{
    return cancel && atomic_load_explicit(&cancel->raised, memory_order_relaxed);
}
