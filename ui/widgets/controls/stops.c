#include "ui/widgets/controls/stops.h"

#include "core/experiment/axes.h"

#include <math.h>

static GArray *stops_new(void)
{
    return g_array_new(false, false, sizeof(double));
}

static void add(GArray *stops, double value)
{
    if (stops->len == 0 || value > g_array_index(stops, double, stops->len - 1))
        g_array_append_val(stops, value);
}

/* Dividing whole numbers gives the double that the same decimal would be read as. */
static void add_hundredths(GArray *stops, int from, int to, int step)
{
    for (int value = from; value <= to; value += step)
        add(stops, value / 100.0);
}

GArray *spn_stops_hidden_units(const SpnMachine *machine)
{
    GArray *stops = stops_new();
    if (machine->architecture == SPN_PARITY) {
        add_hundredths(stops, 100, 900, 100);
        return stops;
    }
    add_hundredths(stops, 100, 1500, 200);
    add_hundredths(stops, 1900, 3100, 400);
    if (machine->architecture == SPN_TREE)
        add_hundredths(stops, 4100, 10100, 2000);
    add(stops, INFINITY);
    return stops;
}

GArray *spn_stops_inputs(const SpnMachine *machine)
{
    enum { STOPS_PER_DOUBLING = 6, DOUBLINGS = 8 };
    const double most = machine->architecture == SPN_FULL ? 1001 : 4095;
    GArray *stops = stops_new();
    for (int i = -DOUBLINGS * STOPS_PER_DOUBLING; i <= 0; i++)
        add(stops,
            spn_machine_nearest_inputs(machine, most * exp2((double)i / STOPS_PER_DOUBLING)));
    return stops;
}

GArray *spn_stops_temperature(void)
{
    GArray *stops = stops_new();
    add_hundredths(stops, 0, 100, 5);
    add_hundredths(stops, 100, 300, 10);
    add_hundredths(stops, 300, 600, 25);
    add_hundredths(stops, 600, 1000, 50);
    add_hundredths(stops, 1000, 2000, 100);
    return stops;
}

GArray *spn_stops_noise(void)
{
    GArray *stops = stops_new();
    add_hundredths(stops, 0, 50, 1);
    return stops;
}

GArray *spn_stops_single_alpha(void)
{
    GArray *stops = stops_new();
    add_hundredths(stops, 50, 600, 10);
    add_hundredths(stops, 600, 1600, 25);
    add_hundredths(stops, 1600, 3000, 100);
    add_hundredths(stops, 3000, 6000, 500);
    add_hundredths(stops, 6000, 12000, 1000);
    add_hundredths(stops, 12000, 20000, 2000);
    add_hundredths(stops, 20000, 60000, 10000);
    return stops;
}

GArray *spn_stops_alpha(const SpnExperiment *experiment)
{
    const SpnRange *range = spn_schedule_range(experiment);
    GArray *stops = stops_new();
    const double top = fmax(range->to, 1e-3);
    /* Steps of 1, 2 or 5 times a power of ten: from 100 to 250 of them. */
    const double decade = pow(10, 2 - floor(log10(top)));
    const double digits = top * decade;
    const int step = digits < 200 ? 1 : digits < 500 ? 2 : 5;
    for (int i = 0; i < digits; i += step)
        add(stops, i / decade);
    add(stops, top);
    return stops;
}

double spn_stops_nearest(const GArray *stops, double value, int *index)
{
    const double *stop = &g_array_index(stops, double, 0);
    int i = 0;
    while (i + 1 < (int)stops->len && value >= (stop[i] + stop[i + 1]) / 2)
        i++;
    if (index)
        *index = i;
    return stop[i];
}

double spn_stops_next(GArray *stops, double value, int steps)
{
    int index;
    spn_stops_nearest(stops, value, &index);
    value = g_array_index(stops, double, CLAMP(index + steps, 0, (int)stops->len - 1));
    g_array_unref(stops);
    return value;
}
