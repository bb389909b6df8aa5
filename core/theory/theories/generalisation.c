#include "core/theory/theories/generalisation.h"

/* One hidden unit: eps = acos(R)/pi. */
static SpnGeneralisation perceptron(SpnOverlap overlap)
{
    return (SpnGeneralisation){spn_overlap_angle(overlap) / M_PI,
                               1 / (M_PI * sqrt(spn_overlap_sine2(overlap)))};
}

/* eps = (1 - r^K)/2, where r = 1 - 2 eps of a unit. */
static SpnGeneralisation parity(int units, SpnGeneralisation unit)
{
    double log_r = log1p(-fmin(2 * unit.eps, 1));
    return (SpnGeneralisation){-expm1(units * log_r) / 2,
                               unit.slope * units * exp((units - 1) * log_r)};
}

/* eps = sum over odd j of w_j (1 - r^j)/2, with the Fourier weights w_j of the majority vote. */
static SpnGeneralisation tree(int units, SpnGeneralisation unit)
{
    double weight = units;
    for (int i = 1; i < units; i += 2)
        weight *= (double)i * i / ((i + 1.0) * (i + 1.0));
    double r = 1 - 2 * unit.eps;
    double power = 1;           /* r^(j-1) */
    double loss = 2 * unit.eps; /* 1 - r^j */
    SpnGeneralisation sum = {0, 0};
    for (int j = 1; j <= units; j += 2) {
        sum.eps += weight * loss / 2;
        sum.slope += weight * j * power * unit.slope;
        weight *= (double)(units - j) * j * j / ((j + 1.0) * (j + 2.0) * (units - j - 1.0));
        loss += power * r * 4 * unit.eps * (1 - unit.eps);
        power = power < 1e-100 ? 0 : power * r * r; /* subnormal numbers are slow */
    }
    return sum;
}

/* eps = acos((2/pi) asin R)/pi. */
static SpnGeneralisation infinite_tree(SpnGeneralisation unit)
{
    return (SpnGeneralisation){M_2_PI * asin(sqrt(unit.eps)),
                               unit.slope / (M_PI * sqrt(unit.eps * (1 - unit.eps)))};
}

/* g = asin(Delta) - Delta, the part of a unit's response that no other unit can imitate. */
typedef struct {
    double value;
    double deficit; /* from pi/2 - 1, its value at Delta = 1 */
    double slope;
} Nonlinearity;

static Nonlinearity nonlinearity(SpnOverlap delta)
{
    double sine = sqrt(spn_overlap_sine2(delta));
    return (Nonlinearity){asin(fmin(delta.value, 1)) - delta.value,
                          spn_overlap_angle(delta) - delta.deficit,
                          delta.value * delta.value / (sine * (1 + sine))};
}

/* cos^2(pi eps) = (2/pi) (1 + g^2/a), with a = pi/2 - 1. */
static SpnGeneralisation infinite_full(SpnOverlap delta)
{
    const double a = M_PI_2 - 1;
    Nonlinearity g = nonlinearity(delta);
    double angle = asin(sqrt(M_2_PI * g.deficit * (2 - g.deficit / a)));
    return (SpnGeneralisation){angle / M_PI,
                               M_2_PI * M_2_PI * g.value * g.slope / (a * sin(2 * angle))};
}

/* With rho the overlap of the sums of the units, a = pi/2 - 1 and v = a + rho^2, the effective
 * perceptron is exact, and has
 *
 *     R = (rho + g(Delta))/sqrt(pi v/2),    Q = (rho^2 + g(q))/v.
 *
 * rho costs no entropy. It is written as rho = a/(g + (a - g) exp(-y)), since the condition that
 * G_E be stationary is then nearly linear in y. */
SpnInfiniteCommittee spn_infinite_committee(SpnOverlap delta, SpnOverlap q, double y)
{
    const double a = M_PI_2 - 1;
    const Nonlinearity g = nonlinearity(delta), g_q = nonlinearity(q);
    const double excess = -g.deficit * expm1(-y) / (g.value + g.deficit * exp(-y)); /* rho - 1 */
    const double rho = 1 + excess, v = a + rho * rho, norm = sqrt(M_PI_2 * v);
    const double r = (rho + g.value) / norm;
    const double sine2 =
        (a * excess * excess + g.deficit * (2 * (rho + a) - g.deficit)) / (norm * norm);
    return (SpnInfiniteCommittee){{{r, sine2 / (1 + r)}, g.slope / norm},
                                  {{(rho * rho + g_q.value) / v, g_q.deficit / v}, g_q.slope / v},
                                  y + log(g_q.deficit * M_PI_2 / (g.deficit * norm))};
}

SpnGeneralisation spn_generalisation(const SpnMachine *machine, SpnOverlap overlap)
{
    if (machine->architecture == SPN_FULL)
        return infinite_full(overlap);
    SpnGeneralisation unit = perceptron(overlap);
    if (machine->architecture == SPN_PARITY)
        return parity(machine->hidden_units, unit);
    return machine->hidden_units == SPN_K_INFINITE ? infinite_tree(unit)
                                                   : tree(machine->hidden_units, unit);
}

/* The mean of the posterior's students has the overlap sqrt(R) with the teacher. */
static SpnOverlap root_of(SpnOverlap overlap)
{
    const double root = sqrt(fmax(overlap.value, 0));
    return (SpnOverlap){root, overlap.deficit / (1 + root)};
}

/* eps_bayes = acos(sqrt(cos(pi eps_g)))/pi for a perceptron (Opper and Haussler 1991). */
double spn_bayes_error(const SpnMachine *machine, SpnOverlap overlap, double eps_g)
{
    return machine->architecture == SPN_PARITY
               ? spn_generalisation(machine, root_of(overlap)).eps
               : perceptron(root_of(spn_overlap_of_angle(M_PI * eps_g))).eps;
}
