#include "ui/views/text/advice_words.h"

#include "ui/views/text/words.h"

static const struct {
    const char *reason, *remedy;
} words[] = {
    [SPN_NO_ADVICE] = {"", ""},
    [SPN_OUTDATED] = {"These runs are from before a correction to the simulation.",
                      "Compute Again"},
    [SPN_MISSES_TRANSITION] = {"This range misses the transition.", "Automatic Range"},
    [SPN_TOO_SMALL] = {SPN_TEXT_N " is too small to follow the theory of large machines.",
                       "Raise " SPN_TEXT_N},
    [SPN_BINARY_GLASS] = {"Cold binary students really are a glass. Message passing finds the "
                          "teacher from the same examples.",
                          "Add Message Passing"},
    [SPN_TOO_COLD] = {"At this " SPN_TEXT_T " the students really are a glass. Heat melts it.",
                      "Warm to " SPN_TEXT_T " = "},
    [SPN_TOO_SHORT] = {"Too few sweeps: the students have no time to thermalise.", "Sweep Longer"},
    [SPN_SMOOTH] = {"This machine learns smoothly, so it has no jump and no loop.",
                    "Try Binary Weights"},
    [SPN_NOT_FOUND] = {"The students never find the rule, so they have none to keep.",
                       "Come Down from the Teacher"},
    [SPN_NOT_ESCAPED] =
        {"Most students are still trapped at the cap, so their lifetime is unknown.",
         "Lower the Barrier"},
    [SPN_NOT_CONVERGED] = {"The walks hardly cross this landscape, so it may be far off.",
                           "Lower the Barrier"},
};

const char *spn_advice_reason(const SpnAdvice *advice)
{
    return words[advice->kind].reason;
}

char *spn_advice_remedy(const SpnAdvice *advice)
{
    return g_strconcat(
        words[advice->kind].remedy,
        advice->kind == SPN_TOO_COLD ? spn_rounded(advice->advised.temperature.from, 3).text : NULL,
        NULL);
}
