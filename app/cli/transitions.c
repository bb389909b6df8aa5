/* The commands theory and transitions. */
#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/signals.h"
#include "app/cli/simulate.h"
#include "app/console.h"
#include "app/request.h"
#include "core/base/error.h"
#include "core/protocols/transition/critical.h"
#include "core/protocols/transition/plan.h"

#include <math.h>

/* Without --measure, the two differ only in their table. */
#define THEORY_TAKES                                                                  \
    (SPN_TAKES_PRESET | SPN_TAKES_EXPERIMENT | SPN_TAKES_THREADS | SPN_TAKES_OUTPUT | \
     SPN_TAKES_DISPLAY)

static bool write_theory(const SpnArguments *arguments, SpnTable table, GError **error)
{
    g_autoptr(SpnSession) session = spn_request_session(arguments, SPN_THEORY_ONLY, error);
    return session && spn_output_check(arguments, session, error) &&
           spn_output_write(arguments, session, table, error);
}

static bool theory(const SpnArguments *arguments, GError **error)
{
    return write_theory(arguments, SPN_TABLE_THEORY, error);
}

static const SpnExample theory_examples[] = {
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
     THEORY_TAKES, SPN_OPTIONAL_FILE, theory_examples},
    theory,
};

static void warn_of_unsound(const SpnSession *session)
{
    static const char *const remedies[] = {
        [SPN_CRITICAL_SOUND] = "give more --runs",
        [SPN_CRITICAL_UNCONVERGED] = "give more --sweeps or a higher -T",
        [SPN_CRITICAL_LOW_BARRIER] = "two minima need a larger -N, and an --alpha near alpha_c",
        [SPN_CRITICAL_FAR_OFF] = "give an --alpha nearer to the result"};
    g_autoptr(SpnSolutionCache) solutions = spn_solution_cache_new();
    spn_solution_cache_solve(solutions, session, NULL);
    SpnSolvedCurve curves[SPN_MAX_CURVES];
    for (int i = 0, count = spn_solved_curves_shown(solutions, session, curves); i < count; i++) {
        const SpnCritical critical = spn_measure_critical(&curves[i]);
        if (!spn_critical_is_sound(&critical))
            spn_tell("warning: alpha_c for N = %d is not valid (%s); %s",
                     curves[i].experiment.machine.inputs, spn_critical_flaw(&critical),
                     remedies[critical.status]);
    }
}

static bool measure(const SpnArguments *arguments, GError **error)
{
    g_autoptr(SpnSession) session = spn_request_session(arguments, SPN_TO_MEASURE, error);
    if (!session || !spn_simulate_check(arguments, session, error))
        return false;
    /* Shards and saved runs must stay one experiment. */
    const bool free = !arguments->files[0] && !spn_arguments_all(arguments, "alpha") &&
                      !spn_arguments_all(arguments, "shard");
    int tries = 1 + (free ? SPN_MAX_RECENTRINGS : 0);
    g_auto(SpnCheckpoint) checkpoint = spn_checkpoint_begin(arguments, session, NULL);
    do {
        if (!spn_simulate(session, arguments->settings.threads, &checkpoint, error))
            return false;
    } while (--tries > 0 && !spn_signals_exit_status() && spn_measurement_recentre(session));
    if (!spn_signals_exit_status() && !spn_arguments_all(arguments, "shard"))
        warn_of_unsound(session);
    return spn_simulate_write(arguments, session, SPN_TABLE_MEASURED, &checkpoint, error);
}

static bool transitions(const SpnArguments *arguments, GError **error)
{
    if (spn_arguments_have(arguments, SPN_TAKES_MEASURE))
        return measure(arguments, error);
    if (spn_arguments_have(arguments, SPN_TAKES_SHARD))
        return spn_refuse(error, "`shard`: only with `measure` are there runs to share");
    return write_theory(arguments, SPN_TABLE_TRANSITIONS, error);
}

static const SpnExample examples[] = {
    {"Where the large binary tree learns", SPN_CLI " transitions -K inf -T 1"},
    {"The same at three temperatures", SPN_CLI " transitions -K inf -T 0.5,1,2"},
    {"Measure alpha_c for three sizes, and extrapolate",
     SPN_CLI " transitions --measure -K 1 -N 51,71,91 -T 3 --runs 50"},
    {0},
};

const SpnCommand spn_transitions_command = {
    {SPN_CLI, "transitions", "[FILE] [options]",
     "find the transitions, from theory or by measurement",
     "Writes a row, starting with name,alpha, for each transition that exists: alpha_onset, "
     "alpha_c, alpha_s, alpha_zero_entropy, alpha_capacity and alpha_glass_end. "
     "--alpha does not limit the search. "
     "With a range of T and one alpha the rows are T_c, T_s and so on, with the value in the "
     "column T. Without --measure, the options of a simulation have no effect.",
     THEORY_TAKES | SPN_TAKES_MEASURE | SPN_TAKES_SHARD, SPN_OPTIONAL_FILE, examples},
    transitions,
};
