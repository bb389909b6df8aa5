#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/simulate.h"
#include "app/request.h"

static bool run(const SpnArguments *arguments, GError **error)
{
    g_autoptr(SpnSession) session = NULL;
    g_autoptr(SpnLesson) lesson = NULL;
    if (!spn_request(arguments, SPN_AS_GIVEN, &session, &lesson, error))
        return false;
    if (lesson)
        return spn_simulate_lesson(arguments, lesson, error);
    if (!spn_simulate_check(arguments, session, error))
        return false;
    if (spn_session_runs(session) == 0)
        return spn_output_write(arguments, session, SPN_TABLE_THEORY, error);

    const bool walked = spn_session_main_table(session) == SPN_TABLE_LANDSCAPE;
    g_auto(SpnCheckpoint) checkpoint = spn_checkpoint_begin(arguments, session, NULL);
    return spn_simulate(session, arguments->settings.threads, &checkpoint, error) &&
           spn_simulate_write(arguments, session, walked ? SPN_TABLE_LANDSCAPE : SPN_TABLE_MEANS,
                              &checkpoint, error);
}

static const SpnExample examples[] = {
    {"A hysteresis loop, as numbers and as a figure",
     SPN_CLI " run -K 9 -N 405 -T 2 --alpha 0.5:8:16 -o loop.csv -o loop.svg"},
    {"A quick look at a preset", SPN_CLI " run --preset tree-hysteresis --runs 2 --sweeps 100"},
    {"Cool one student and heat it again",
     SPN_CLI " run -K 1 -N 201 --alpha 5 -T 1.5:8:25 --spacing log --sweeps 1000"},
    {"How long a student stays trapped, for three sizes",
     SPN_CLI " run -K 1 -N 51,101,151 -T 3 --alpha 6.2 --protocol escape --sweeps 50000 --runs 40"},
    {"A handout for a class", SPN_CLI " run --lesson learning -o learning.html"},
    {"Three sizes, saved as a session", SPN_CLI " run -K 3 -N 99,201,399 -T 2 -o sizes.json"},
    {"Ten more runs for each of them", SPN_CLI " run sizes.json --runs 20 -o sizes.json"},
    {0},
};

const SpnCommand spn_run_command = {
    {SPN_CLI, "run", "[FILE] [options]", "simulate, and write the means over the runs",
     "Simulates every curve of FILE or of the preset, or else one curve; options apply to each. "
     "The finished runs of FILE are kept if their simulation is unchanged, and only what is "
     "lacking is computed. CSV starts with the columns direction,alpha,eps_g,eps_g_err,eps_t,R,"
     "runs. With --runs 0 it holds the theory. A long run is saved every minute, and the same "
     "command goes on from there.",
     SPN_TAKES_PRESET | SPN_TAKES_EXPERIMENT | SPN_TAKES_THREADS | SPN_TAKES_SHARD |
         SPN_TAKES_OUTPUT | SPN_TAKES_PER_RUN | SPN_TAKES_DISPLAY | SPN_TAKES_LESSON,
     SPN_OPTIONAL_FILE, examples},
    run,
};
