/* What the experiment options make of one curve. */
#pragma once

#include "app/arguments.h"
#include "core/session/session.h"

typedef enum {
    SPN_AS_GIVEN,
    SPN_THEORY_ONLY,
    SPN_TO_MEASURE, /* each curve measures alpha_c */
    SPN_FOR_WINDOW, /* with no FILE or preset, as if with --alpha auto --protocol branches */
} SpnRequestKind;

/* Adds a curve for each value of the lists, with the runs of `source` that it can keep. */
bool spn_variants_add(SpnSession *session, const SpnCurve *source, const SpnArguments *arguments,
                      SpnRequestKind kind, GError **error);
