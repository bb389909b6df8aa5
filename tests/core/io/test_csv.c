#include "tests/core/experiment/samples.h"

#include <math.h>
#include <string.h>

static void assert_table(const SpnSession *session, SpnTable table, const char *expected)
{
    g_autofree char *csv = csv_of(session, table);
    g_assert_cmpstr(csv, ==, expected);
}

static const SpnMeasurement measurement = {
    {0.25, 0.125, 0.5, -0.5, 0.75, NAN, .placed = 1, .drift = 0.5, .locked_units = 2, .lifetime = 7,
     .escaped = 1, .passages = 4, .eps_bayes = 0.2, .iterations = 9, .langevin_steps = 3, .q = 0.3,
     .q_self = 0.4, .eps_g_spread = 0.01}};

/* Released columns keep their names and places for ever. */
static void test_columns(void)
{
    g_autoptr(SpnSession) session = sample_empty_session("");
    spn_results_append(spn_session_current(session)->results, 2, &measurement, NULL);
    g_assert_cmpint(spn_session_main_table(session), ==, SPN_TABLE_MEANS);
    assert_table(
        session, SPN_TABLE_MEANS,
        "direction,alpha,eps_g,eps_g_err,eps_t,R,runs,eps_t_err,R_err,signed_R,"
        "signed_R_var,acceptance,passes,passes_median,unsolved,frozen,eps_g_unfrozen,"
        "curve,architecture,weights,K,N,T,label,"
        "seed,sweeps,start,protocol,algorithm,cool_from,program,outdated,examples,noise,queries,"
        "unsettled,placed,"
        "drift,locked_units,unlocked,eps_g_unlocked,eps_g_unlocked_err,R_solved,R_solved_err,"
        "lifetime,lifetime_err,escaped,passages,eps_bayes,iterations,trapped,glass,langevin_steps,"
        "q,q_err,q_self,q_self_err,eps_g_spread,replicas\n"
        "up,1,0.25,,0.125,0.5,1,,,-0.5,,0.75,,,,0,0.25,1,tree,binary,3,15,1,,"
        "1,10,random,loop,metropolis,auto,\"" SPN_VERSION
        "\",0,15,0,random,0,1,0.5,2,0,,,,,7,,1,4,0.2,9,0,0,3,0.3,,0.4,,0.01,1\n");
    assert_table(session, SPN_TABLE_RUNS,
                 "run,direction,alpha,eps_g,eps_t,R,signed_R,acceptance,passes,unsolved,frozen,"
                 "curve,architecture,weights,K,N,T,label,"
                 "seed,sweeps,start,protocol,algorithm,cool_from,program,outdated,examples,noise,"
                 "queries,unsettled,placed,"
                 "drift,locked_units,lifetime,escaped,passages,eps_bayes,iterations,langevin_steps,"
                 "trapped,glass,replicas,q,q_self,eps_g_spread\n"
                 "2,up,1,0.25,0.125,0.5,-0.5,0.75,,,0,1,tree,binary,3,15,1,,"
                 "1,10,random,loop,metropolis,auto,\"" SPN_VERSION
                 "\",0,15,0,random,0,1,0.5,2,7,1,4,0.2,9,3,0,0,1,0.3,0.4,0.01\n");

    SpnTrailPoint point = {3, 2, 40, measurement};
    g_array_append_val(spn_session_trail(session), point);
    assert_table(session, spn_session_main_table(session),
                 "sweeps,alpha,T,eps_g,eps_t,R,signed_R,acceptance,passes,unsolved,frozen,placed,"
                 "drift,locked_units,lifetime,escaped,passages,eps_bayes,iterations,langevin_steps,"
                 "q,q_self,eps_g_spread\n"
                 "40,3,2,0.25,0.125,0.5,-0.5,0.75,,,0,1,0.5,2,7,1,4,0.2,9,3,0.3,0.4,0.01\n");
}

static void test_theory_columns(void)
{
    g_autoptr(SpnSession) session = sample_empty_session(
        "architecture=parity weights=spherical hidden-units=2 temperature=0 alpha=1 runs=0");
    g_autofree char *states = csv_of(session, spn_session_main_table(session));
    g_assert_true(g_str_has_prefix(
        states,
        "branch,state,alpha,eps_g,R,approximation,K,valid,eps_t,"
        "free_energy,curve,architecture,weights,T,label,eps_t_valid,eps_bayes,noise,queries,q\n"
        "unlearned,stable,1,0.5,0,replica,2,1,"));
    g_autofree char *transitions = csv_of(session, SPN_TABLE_TRANSITIONS);
    g_assert_true(g_str_has_prefix(
        transitions,
        "name,alpha,approximation,K,curve,architecture,weights,T,label,valid,noise,queries\n"
        "alpha_onset,1.2337"));
}

static void test_labels(void)
{
    static const char *const cases[][2] = {
        {"N = 100, \"cold\"", ",\"N = 100, \"\"cold\"\"\",1,10,"},
        {"=1+1", ",\"'=1+1\",1,10,"},
        {" @SUM(A1)", ",\"' @SUM(A1)\",1,10,"},
        {"\t-2", ",\" '-2\",1,10,"},
        {"a;+1\nb", ",\"a;'+1 b\",1,10,"},
    };
    g_autoptr(SpnSession) session = sample_session("runs=1 alpha=1");
    SpnCurve *curve = spn_session_current(session);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_free(curve->label);
        curve->label = g_strdup(cases[i][0]);
        g_autofree char *csv = csv_of(session, SPN_TABLE_MEANS);
        g_assert_nonnull(strstr(csv, cases[i][1]));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/csv/columns-of-a-simulation", test_columns);
    g_test_add_func("/csv/columns-of-a-theory", test_theory_columns);
    g_test_add_func("/csv/labels-never-become-formulas", test_labels);
    return g_test_run();
}
