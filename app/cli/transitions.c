#include "app/cli/command.h"
#include "app/cli/theory.h"

static bool transitions(const SpnArguments *arguments, GError **error)
{
    return spn_cli_write_theory(arguments, SPN_TABLE_TRANSITIONS, error);
}

static const SpnExample examples[] = {
    {"Where the large binary tree learns", SPN_CLI " transitions -K inf -T 1"},
    {"The same at three temperatures", SPN_CLI " transitions -K inf -T 0.5,1,2"},
    {0},
};

const SpnCommand spn_transitions_command = {
    {SPN_CLI, "transitions", "[FILE] [options]", "find the values of alpha at the transitions",
     "Writes a row, starting with name,alpha, for each transition that exists: alpha_onset, "
     "alpha_c, alpha_s, alpha_zero_entropy and alpha_capacity. --alpha does not limit the search. "
     "The options of a simulation are accepted and have no effect.",
     SPN_THEORY_TAKES, SPN_OPTIONAL_FILE, examples},
    transitions,
};
