#include "ui/views/text/terms.h"

#include "ui/views/text/words.h"

const char *spn_axis_term(const SpnSweptAxis *axis)
{
    return axis->counts_examples ? "examples" : axis->words;
}

const char *spn_quantity_term(SpnQuantity quantity)
{
    return quantity == SPN_OVERLAP ? "overlap" : spn_quantities[quantity].words;
}

const char *spn_direction_term(const SpnExperiment *experiment, SpnDirection direction)
{
    return direction == SPN_FRESH ? "fresh start" : spn_direction_words(experiment, direction);
}

const char *spn_transition_term(SpnTransition transition)
{
    return spn_transition_words(transition);
}

const char *spn_branch_term(SpnBranch branch)
{
    return branch == SPN_BRANCH_LEARNING ? "learning state"
           : branch == SPN_BRANCH_GLASS  ? "glass state"
                                         : spn_branch_words(branch);
}

const char *spn_verdict_term(SpnVerdict verdict)
{
    static const char *const terms[] = {[SPN_SETTLED] = "settled",
                                        [SPN_TRAPPED] = "trapped",
                                        [SPN_GLASS] = "glass",
                                        [SPN_UNSETTLED] = "unsettled"};
    return terms[verdict];
}

const char *spn_state_term(const SpnState *state)
{
    return state->branch == SPN_BRANCH_MEMORISING || state->branch == SPN_BRANCH_GLASS
               ? spn_branch_term(state->branch)
               : spn_stability_name(state->stability);
}
