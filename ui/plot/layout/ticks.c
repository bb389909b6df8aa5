#include "ui/plot/layout/ticks.h"

#include <math.h>
#include <string.h>

#define MINUS "−"

/* Steps are numbered ..., 0.5, 1, 2, 5, 10, ... with 1 as number 0. */
static int step_exponent(int number)
{
    return (int)floor(number / 3.0);
}

static int step_digit(int number)
{
    static const int digits[] = {1, 2, 5};
    return digits[number - 3 * step_exponent(number)];
}

/* digits x 10^exponent. Dividing by an exact power makes 3 x 10^-1 the same double as 0.3. */
static double decimal(double digits, int exponent)
{
    return exponent < 0 ? digits / pow(10, -exponent) : digits * pow(10, exponent);
}

static int exponent_of(double value)
{
    return (int)floor(log10(fabs(value)) + 1e-14);
}

static void write_fixed(char *text, int size, double value, int decimals)
{
    char format[16], digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(format, sizeof format, "%%.%df", MAX(decimals, 0));
    g_ascii_formatd(digits, sizeof digits, format, fabs(value));
    g_snprintf(text, size, "%s%s", value < 0 ? MINUS : "", digits);
}

/* As m×10^exponent, with the digits of m down to 10^precision. */
static void write_power(SpnTick *tick, int exponent, int precision, bool omit_one)
{
    char mantissa[24];
    write_fixed(mantissa, sizeof mantissa, decimal(tick->value, -exponent), exponent - precision);
    bool is_bare = omit_one && fabs(tick->value) == decimal(1, exponent);
    const char *sign = tick->value < 0 ? MINUS : "";
    g_snprintf(tick->label, sizeof tick->label, "%s%s10<sup>%s%d</sup>", is_bare ? sign : mantissa,
               is_bare ? "" : "×", exponent < 0 ? MINUS : "", ABS(exponent));
}

static bool is_in_range(const SpnScale *scale, double value)
{
    double slack = 1e-9 * fmin(fabs(value), scale->max - scale->min);
    return value >= scale->min - slack && value <= scale->max + slack;
}

static void add_minor(SpnTicks *ticks, const SpnScale *scale, double value)
{
    if (ticks->minor_count < SPN_MAX_MINOR_TICKS && is_in_range(scale, value))
        ticks->minor[ticks->minor_count++] = value;
}

/* One more than fits is counted, so that the caller can tell that there are too many. */
static SpnTick *add_major(SpnTicks *ticks, const SpnScale *scale, double value)
{
    if (!is_in_range(scale, value) || ticks->major_count++ >= SPN_MAX_TICKS)
        return NULL;
    SpnTick *tick = &ticks->major[ticks->major_count - 1];
    tick->value = value;
    return tick;
}

static void make_linear(SpnTicks *ticks, const SpnScale *scale, int number, bool integer)
{
    int exponent = step_exponent(number), digit = step_digit(number);
    double step = decimal(digit, exponent);
    int magnitude = exponent_of(fmax(fabs(scale->min), fabs(scale->max)));
    bool as_powers = magnitude >= 6 || magnitude < -4;
    int parts = digit == 5 ? 5 : 2;
    ticks->major_count = ticks->minor_count = 0;
    for (gint64 i = (gint64)floor(scale->min / step); i <= (gint64)ceil(scale->max / step); i++) {
        SpnTick *tick = add_major(ticks, scale, decimal((double)i * digit, exponent));
        if (tick && i == 0)
            g_strlcpy(tick->label, "0", sizeof tick->label);
        else if (tick && as_powers)
            write_power(tick, MAX(magnitude, exponent), exponent, false);
        else if (tick)
            write_fixed(tick->label, sizeof tick->label, tick->value, -exponent);
        for (int part = 1; part < parts && !integer; part++)
            add_minor(ticks, scale, (i + (double)part / parts) * step);
    }
}

static void add_decade_tick(SpnTicks *ticks, const SpnScale *scale, int digit, int exponent,
                            bool as_power)
{
    SpnTick *tick = add_major(ticks, scale, decimal(digit, exponent));
    if (tick && as_power)
        write_power(tick, exponent, exponent, true);
    else if (tick)
        write_fixed(tick->label, sizeof tick->label, tick->value, -exponent);
}

/* Labels the given leading digits of every `stride`th decade. */
static void make_log(SpnTicks *ticks, const SpnScale *scale, const char *digits, int stride,
                     const SpnTickRoom *room)
{
    bool as_powers = scale->min <= 1e-3 || scale->max >= 1e4;
    double decade = fabs(scale->end - scale->start) / log10(scale->max / scale->min);
    ticks->major_count = ticks->minor_count = 0;
    for (int exponent = exponent_of(scale->min); exponent <= exponent_of(scale->max); exponent++) {
        for (int digit = 1; digit <= 9; digit++) {
            if (exponent % stride == 0 && strchr(digits, '0' + digit))
                add_decade_tick(ticks, scale, digit, exponent, as_powers);
            else if (digit == 1 ? decade > 0.1 * room->spacing
                                : stride == 1 && decade > room->spacing)
                add_minor(ticks, scale, decimal(digit, exponent));
        }
    }
}

static bool has_room(const SpnTicks *ticks, const SpnScale *scale, const SpnTickRoom *room,
                     double spacing)
{
    if (ticks->major_count > SPN_MAX_TICKS)
        return false;
    for (int i = 1; i < ticks->major_count; i++) {
        const SpnTick *a = &ticks->major[i - 1], *b = &ticks->major[i];
        double distance =
            fabs(spn_scale_to_position(scale, b->value) - spn_scale_to_position(scale, a->value));
        if (distance < spacing)
            return false;
        double lengths = room->measure(a->label, room->data) + room->measure(b->label, room->data);
        if (distance < lengths / 2 + room->gap)
            return false;
    }
    return true;
}

static void choose_linear(SpnTicks *ticks, const SpnScale *scale, bool integer,
                          const SpnTickRoom *room, double spacing)
{
    double most = fmin(fabs(scale->end - scale->start) / spacing + 1, SPN_MAX_TICKS);
    double finest = (scale->max - scale->min) / most;
    int number = 3 * exponent_of(finest);
    while (decimal(step_digit(number), step_exponent(number)) < finest)
        number++;
    if (integer)
        number = MAX(number, 0);
    do
        make_linear(ticks, scale, number++, integer);
    while (!has_room(ticks, scale, room, spacing));
}

static void choose_log(SpnTicks *ticks, const SpnScale *scale, bool integer,
                       const SpnTickRoom *room, double spacing)
{
    double decades = log10(scale->max / scale->min);
    if (decades < 0.9) {
        choose_linear(ticks, scale, integer, room, 0.6 * spacing);
        return;
    }
    if (decades < 2.5) {
        make_log(ticks, scale, "125", 1, room);
        if (has_room(ticks, scale, room, 0.6 * spacing))
            return;
        make_log(ticks, scale, "13", 1, room);
        if (has_room(ticks, scale, room, 0.6 * spacing))
            return;
    }
    int number = 0;
    do {
        int stride = (int)decimal(step_digit(number), step_exponent(number));
        make_log(ticks, scale, "1", stride, room);
        number++;
    } while (!has_room(ticks, scale, room, 0.7 * spacing));
}

void spn_ticks_choose(SpnTicks *ticks, const SpnScale *scale, bool integer, const SpnTickRoom *room)
{
    /* A long axis looks calmer with ticks further apart. On a short one they come closer, until
     * there are enough to read the scale by. */
    double spacing = fmax(room->spacing, fabs(scale->end - scale->start) / 13);
    for (int attempt = 0; attempt < 4; attempt++) {
        (scale->log ? choose_log : choose_linear)(ticks, scale, integer, room, spacing);
        if (ticks->major_count >= 3)
            return;
        spacing *= 0.7;
    }
}
