
#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/request.h"

bool spn_cli_write_theory(const SpnArguments *arguments, SpnTable table, GError **error)
{
    g_autoptr(SpnSession) session = spn_request_session(arguments, SPN_THEORY_ONLY, error);
    return session && spn_output_check(arguments, session, error) &&
           spn_output_write(arguments, session, table, error);
}

static bool theory(const SpnArguments *arguments, GError **error)
{
    return spn_cli_write_theory(arguments, SPN_TABLE_THEORY, error);
}

static const SpnExample examples[] = {
    {"The branches of a parity machine",
     SPN_CLI " theory --architecture parity --weights spherical -K 2 -T 0"},
    {"The phase diagram of the large tree", SPN_CLI " theory -K inf --view phase -o phases.pdf"},
    {"The plateau of a fully connected committee",
     SPN_CLI " theory --architecture full --weights spherical -K 100 -T 0.5 --approximation "
             "expansion"},
    {0},
};

const SpnCommand spn_theory_command = {
    {SPN_CLI, "theory", "[FILE] [options]", "solve the theory: every branch at each alpha",
     "Writes a row for every branch that exists at each alpha, starting with the columns "
     "branch,state,alpha,eps_g,R,approximation,K,valid. Nothing is simulated: the options of a "
     "simulation are accepted and have no effect.",
     SPN_THEORY_TAKES, SPN_OPTIONAL_FILE, examples},
    theory,
};
