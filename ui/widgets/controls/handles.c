#include "ui/widgets/controls/handles.h"

#include "ui/widgets/controls/stops.h"

#include <math.h>

static GArray *stops_of(SpnHandle handle, const SpnExperiment *experiment, double *value)
{
    const SpnMachine *machine = &experiment->machine;
    switch (handle) {
    case SPN_HANDLE_TEMPERATURE:
        *value = experiment->temperature.to;
        return spn_stops_temperature();
    case SPN_HANDLE_INPUTS:
        *value = machine->inputs;
        return spn_stops_inputs(machine);
    case SPN_HANDLE_UNITS:
        *value = machine->hidden_units == SPN_K_INFINITE ? INFINITY : (double)machine->hidden_units;
        return spn_stops_hidden_units(machine);
    default:
        *value = experiment->noise;
        return spn_stops_noise();
    }
}

void spn_handle_show(SpnHandle handle, const SpnExperiment *experiment, SpnSlider *slider)
{
    double value;
    GArray *stops = stops_of(handle, experiment, &value);
    spn_slider_show(slider, stops, value);
    if (handle == SPN_HANDLE_TEMPERATURE)
        spn_slider_mark(slider,
                        experiment->learner->thermal ? spn_nishimori_temperature(experiment->noise)
                                                     : NAN,
                        "<small>suits the noise</small>", "Nishimori temperature");
}

void spn_handle_nudge(SpnHandle handle, SpnLab *lab, int stops)
{
    double value;
    GArray *all = stops_of(handle, spn_lab_experiment(lab), &value);
    if (handle == SPN_HANDLE_TEMPERATURE && !spn_lab_experiment(lab)->learner->thermal)
        g_array_unref(all);
    else
        spn_lab_set_number(lab, spn_slider_parameter.choices[handle].name,
                           spn_stops_next(all, value, stops));
}
