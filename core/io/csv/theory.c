/* The tables of states and of transitions. */
#include "core/io/csv/cells.h"

#include <math.h>

const char spn_csv_theory_header[] =
    "branch,state,alpha,eps_g,R,approximation,K,valid,eps_t,free_energy," SPN_THEORY_IDENTITY
    "eps_t_valid,eps_bayes,noise,queries,q,";

static void write_states(const SpnCsvWriter *writer, const SpnSolution *solution)
{
    const SpnExperiment *experiment = &writer->curve->experiment;
    const SpnSolutionInfo *info = spn_solution_info(solution);
    GString *csv = writer->csv;

    for (int point = 0; point < spn_schedule_range(experiment)->points; point++) {
        const double x = spn_schedule_point(experiment, point);
        const SpnCondition at = spn_schedule_condition(experiment, x);
        SpnState states[SPN_MAX_STATES];
        int count = spn_solution_solve_states(solution, x, states);
        for (const SpnState *state = states; state < states + count; state++) {
            spn_csv_word(csv, spn_branch_name(state->branch));
            spn_csv_word(csv, spn_stability_name(state->stability));
            spn_csv_number(csv, at.alpha);
            spn_csv_number(csv, state->eps_g);
            spn_csv_number(csv, state->overlap);
            spn_csv_word(csv, info->query.theory->choice.name);
            spn_csv_units(csv, &info->query.task.machine);
            spn_csv_number(csv, state->valid);
            spn_csv_number(csv, state->eps_t);
            spn_csv_number(csv, state->free_energy);
            spn_csv_identity(writer, at.temperature);
            spn_csv_number(
                csv, state->valid && !isnan(state->eps_t) &&
                         (!info->rough_training_error || state->branch == SPN_BRANCH_PERFECT));
            spn_csv_number(csv, state->eps_bayes);
            spn_csv_task(writer);
            spn_csv_number(csv, state->q);
            spn_csv_end_row(csv);
        }
    }
}

void spn_csv_write_theory(const SpnCsvWriter *writer)
{
    if (writer->curve->solution)
        write_states(writer, writer->curve->solution);
    for (SpnSolution *const *other = writer->curve->comparisons; *other; other++)
        write_states(writer, *other);
}

const char spn_csv_transitions_header[] = SPN_TRANSITION_COLUMNS;

void spn_csv_write_transitions(const SpnCsvWriter *writer)
{
    if (!writer->curve->solution)
        return;
    const SpnSolutionInfo *info = spn_solution_info(writer->curve->solution);
    for (SpnTransition transition = 0; transition < SPN_TRANSITION_COUNT; transition++) {
        if (isnan(info->transitions[transition]))
            continue;
        const SpnExperiment *experiment = &writer->curve->experiment;
        const SpnCondition at = spn_schedule_condition(experiment, info->transitions[transition]);
        g_string_append_printf(writer->csv, "%s_%s,", spn_schedule_axis(experiment)->key,
                               spn_transition_name(transition));
        spn_csv_number(writer->csv, at.alpha);
        spn_csv_word(writer->csv, info->query.theory->choice.name);
        spn_csv_units(writer->csv, &info->query.task.machine);
        spn_csv_identity(writer, at.temperature);
        spn_csv_number(writer->csv, info->transition_valid[transition]);
        spn_csv_task(writer);
        spn_csv_end_row(writer->csv);
    }
}
