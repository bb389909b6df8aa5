#include "core/experiment/family.h"

#include "core/base/error.h"
#include "core/experiment/schedule.h"

bool spn_family_has(const SpnExperiment *head, const char *varied, const SpnExperiment *other)
{
    for (const SpnParameter *parameter = spn_experiment_parameters; parameter->name; parameter++)
        if (parameter->role & (SPN_PHYSICS | SPN_SIZE | SPN_TRAINING) &&
            !spn_parameter_same(parameter, head, other) && !g_str_equal(parameter->name, varied))
            return false;
    return true;
}

int spn_family_step(const SpnExperiment *head, int step, const SpnExperiment *other)
{
    const SpnStep place = spn_schedule_step(head, step);
    const int own = spn_schedule_nearest(other, G_MAXINT, place.direction, place.x);
    const bool comparable = other->runs > 0 &&
                            spn_protocols_measure_alike(other->protocol, head->protocol) &&
                            spn_experiment_same(head, other, SPN_PHYSICS);
    return comparable && spn_schedule_step(other, own).at.alpha == place.at.alpha ? own : -1;
}

bool spn_family_expand(GArray *experiments, const SpnParameter *varied, const char *list,
                       guint most, GError **error)
{
    g_auto(GStrv) values = g_strsplit(list, ",", -1);
    const guint count = MAX(g_strv_length(values), 1), before = experiments->len;
    if (count > most / before)
        return spn_refuse(error, "`%s`: the lists give more than the limit of %u curves",
                          varied->name, most);

    for (guint i = 0; i < before; i++) {
        for (guint j = 0; j < count; j++) {
            /* What follows a comma in 0,05 or 1,000 is no value of its own. */
            const bool grouped = j > 0 && values[j][0] == '0' && g_ascii_isdigit(values[j][1]);
            SpnExperiment member = g_array_index(experiments, SpnExperiment, i);
            if (!spn_parameter_parse(varied, &member, count == 1 || grouped ? list : values[j],
                                     error))
                return false;
            g_array_append_val(experiments, member);
        }
    }
    g_array_remove_range(experiments, 0, before);
    return true;
}
