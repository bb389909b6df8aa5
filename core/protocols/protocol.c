#include "core/protocols/protocol.h"

/* Thermalisation and then a time average or, for a learner without a temperature, its result. */
static const SpnMethod average = {
    .averages = true, .view = "eps-g", .view_of_sizes = "eps-g", .measure = spn_chain_train};

const SpnProtocol spn_loop_protocol = {
    {"loop", "Up, then down"}, "loop", {.returns = true}, &average};
const SpnProtocol spn_up_protocol = {{"up", "Up"}, "way up", {.direction = SPN_UP}, &average};
static const SpnProtocol down = {{"down", "Down"}, "way down", {.direction = SPN_DOWN}, &average};
const SpnProtocol spn_fresh_protocol = {
    {"fresh", "Fresh start"}, "fresh starts", {.direction = SPN_FRESH}, &average};
const SpnProtocol spn_branches_protocol = {{"branches", "Both branches"},
                                           "both branches",
                                           {.returns = true, .places_teacher = true},
                                           &average};
const SpnProtocol spn_escape_protocol = {
    {"escape", "Until it escapes"}, "escape", {.direction = SPN_FRESH}, &spn_escape_method};
const SpnProtocol spn_landscape_protocol = {
    {"landscape", "Free energy"}, "landscape", {.direction = SPN_FRESH}, &spn_wang_landau_method};

const void *const spn_protocols[] = {&spn_loop_protocol,
                                     &spn_up_protocol,
                                     &down,
                                     &spn_fresh_protocol,
                                     &spn_branches_protocol,
                                     &spn_escape_protocol,
                                     &spn_landscape_protocol,
                                     NULL};

bool spn_protocols_measure_alike(const SpnProtocol *a, const SpnProtocol *b)
{
    return a->method == b->method;
}

const SpnProtocol *spn_protocol_with_both_branches(const SpnProtocol *protocol)
{
    return protocol == &spn_loop_protocol ? &spn_branches_protocol : protocol;
}
