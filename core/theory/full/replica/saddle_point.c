#include "core/theory/full/replica/saddle_point.h"

#include "core/theory/solver/newton.h"

#include <string.h>

enum { MAX_STEPS = 14, MAX_ITERATIONS = 300 };
static const double TOLERANCE = 1e-5, LONGEST_STEP = 1.5;

static const int EQUATION_COUNTS[] = {
    [SPN_PLATEAU] = 3, [SPN_FROZEN_PLATEAU] = 4, [SPN_SPINODAL] = 4, [SPN_SPECIALISED] = 5};

static int sector_size(int units, int sector)
{
    return sector == SPN_SUM ? 1 : units - 1;
}

/* With g the spherical G_S of entropic_term.c,
 *
 *     K G_S = g(r_s, q_s) + (ln c)/2 + (K - 1) (g(r_d, q_d) + (ln d)/2).
 *
 * On the plateau, a large binary committee has the same, plus K ln 2. */
static SpnFullOrder order_at(const SpnMachine *machine, SpnFamily family, const double *variables)
{
    const int units = machine->hidden_units;
    SpnFullOrder order = {.r_hat = {exp(variables[SPN_LOG_R_HAT_S])},
                          .q_hat = {exp(variables[SPN_LOG_Q_HAT_S])},
                          .response = 1,
                          .squared_variance = 1};
    if (machine->weights == SPN_BINARY && units <= SPN_MAX_SUMMED_K)
        return spn_binary_plateau(units, order.r_hat[SPN_SUM], order.q_hat[SPN_SUM],
                                  -sinh(variables[SPN_SPREAD]) / 2);
    if (family == SPN_SPECIALISED) {
        order.r_hat[SPN_DEVIATIONS] = exp(variables[SPN_LOG_R_HAT_D]);
        order.q_hat[SPN_DEVIATIONS] = exp(variables[SPN_LOG_Q_HAT_D]);
    }
    for (int i = 0; i < SPN_SECTORS; i++) {
        order.sectors[i] = spn_entropic_term(SPN_SPHERICAL, order.r_hat[i], order.q_hat[i]);
        order.value += sector_size(units, i) * order.sectors[i].value / units;
    }
    /* Near the teacher lambda matters on the scale of the angle. */
    order.lambda = variables[SPN_SPREAD] * sqrt(spn_overlap_sine2(order.sectors[SPN_DEVIATIONS].r));
    order.c = units / (units + (units - 1) * expm1(2 * order.lambda));
    order.value += log(order.c) / 2 + (units - 1) * order.lambda / units +
                   (machine->weights == SPN_BINARY ? M_LN2 : 0);
    order.by_lambda = order.c - 1;
    return order;
}

/* An overlap of the effective perceptron, cos(pi eps), with its derivatives. */
typedef struct {
    double eps;
    SpnOverlap overlap;
    double by_sector[SPN_SECTORS], by_lambda;
} Effective;

static Effective effective(const SpnMedianTable *medians, SpnPair pair, SpnOverlap sum,
                           SpnOverlap deviations, double lambda)
{
    const double shape[] = {spn_overlap_angle(deviations), spn_overlap_angle(sum), lambda};
    double gradient[SPN_SHAPE_SIZE];
    spn_full_error_gradient(medians, pair, shape, gradient);
    const double eps = spn_full_error(medians, pair, shape), slope = M_PI * sin(M_PI * eps);
    return (Effective){eps,
                       spn_overlap_of_angle(M_PI * eps),
                       {slope * gradient[SPN_MEAN_ANGLE] / sin(shape[SPN_MEAN_ANGLE]),
                        slope * gradient[SPN_UNIT_ANGLE] / sin(shape[SPN_UNIT_ANGLE])},
                       -slope * gradient[SPN_LOG_SPREAD]};
}

typedef struct {
    SpnFullOrder order;
    Effective r, q;
    SpnEnergeticTerm perceptron;
    SpnFullDerivatives derivatives;
} Terms;

/* G_E is that of the effective perceptron, which disagrees as often as the committee with the
 * teacher and with another student: G_E = G_E,perceptron(cos(pi eps_g), cos(pi eps_q)). */
static Terms terms_at(const SpnFullEquations *equations, SpnFamily family, const double *variables)
{
    Terms terms = {.order = order_at(&equations->machine, family, variables)};
    if (family == SPN_SPINODAL) {
        terms.derivatives = spn_exact_plateau(equations->density, &equations->series, &terms.order);
        return terms;
    }
    const SpnEntropicTerm *s = &terms.order.sectors[SPN_SUM], *d = s + SPN_DEVIATIONS;
    terms.r = effective(equations->medians, SPN_WITH_TEACHER, s->r, d->r, terms.order.lambda);
    terms.q = effective(equations->medians, SPN_WITH_STUDENT, s->q, d->q, terms.order.lambda);
    terms.perceptron =
        spn_energetic_series_evaluate(&equations->series, 1, terms.r.overlap, terms.q.overlap);
    for (int i = 0; i < SPN_SECTORS; i++) {
        terms.derivatives.by_r[i] = terms.perceptron.by_r * terms.r.by_sector[i];
        terms.derivatives.by_q[i] = terms.perceptron.by_q * terms.q.by_sector[i];
    }
    terms.derivatives.by_lambda =
        terms.perceptron.by_r * terms.r.by_lambda - terms.perceptron.by_q * terms.q.by_lambda / 2;
    return terms;
}

/* R = ((K - 1) sqrt(d) r_d + sqrt(c) r_s)/K, and q = ((K - 1) d q_d + c q_s)/K. */
static SpnTheoryPoint point_of(const SpnMachine *machine, const Terms *terms, double alpha)
{
    const int units = machine->hidden_units;
    const SpnFullOrder *order = &terms->order;
    const double deviations = exp(order->lambda) * order->sectors[SPN_DEVIATIONS].r.value;
    return (SpnTheoryPoint){
        .alpha = alpha,
        .eps_g = terms->r.eps,
        .eps_t = terms->perceptron.eps_t,
        .overlap = sqrt(order->c) * ((units - 1) * deviations + order->sectors->r.value) / units,
        .q = order->c *
             ((units - 1) * exp(2 * order->lambda) * order->sectors[SPN_DEVIATIONS].q.value +
              order->sectors->q.value) /
             units,
        .entropic_term = order->value,
        .energetic_term = terms->perceptron.value,
        .eps_bayes = spn_bayes_error(machine, terms->r.overlap, terms->r.eps),
    };
}

typedef struct {
    const SpnFullEquations *equations;
    SpnFamily family;
    const double *variables;
} Search;

/* The equations of saddle_point.h, in the order of the variables that they chiefly fix. */
static void find_residuals(const void *data, const double *unknowns, double *residuals)
{
    const Search *search = data;
    const SpnMachine *machine = &search->equations->machine;
    double variables[SPN_VARIABLES];
    memcpy(variables, search->variables, sizeof variables);
    memcpy(variables, unknowns, EQUATION_COUNTS[search->family] * sizeof *unknowns);
    const Terms terms = terms_at(search->equations, search->family, variables);
    const SpnFullOrder *order = &terms.order;
    const SpnFullDerivatives *slopes = &terms.derivatives;
    const double alpha = exp(variables[SPN_LOG_ALPHA]), per_input = machine->hidden_units * alpha;

    residuals[0] = log(per_input * slopes->by_r[SPN_SUM] / order->r_hat[SPN_SUM]);
    residuals[1] = log(per_input * slopes->by_q[SPN_SUM] / order->q_hat[SPN_SUM]);
    residuals[2] = (slopes->by_lambda + order->by_lambda / per_input) /
                   search->equations->series.tanh_half_beta;
    if (search->family == SPN_SPECIALISED) {
        const double each = per_input / (machine->hidden_units - 1);
        residuals[3] = log(each * slopes->by_r[SPN_DEVIATIONS] / order->r_hat[SPN_DEVIATIONS]);
        residuals[4] = log(each * slopes->by_q[SPN_DEVIATIONS] / order->q_hat[SPN_DEVIATIONS]);
    } else if (search->family == SPN_SPINODAL) {
        residuals[3] = log(alpha * slopes->growth);
    } else if (search->family == SPN_FROZEN_PLATEAU) {
        const SpnTheoryPoint point = point_of(machine, &terms, alpha);
        residuals[3] = spn_point_entropy(&point, search->equations->series.temperature);
    }
}

void spn_replica_saddle_iterate(const SpnFullEquations *equations, SpnFamily family,
                                SpnReplicaSaddle *saddle)
{
    double *variables = saddle->variables, change = INFINITY;
    for (int i = 0; i < MAX_ITERATIONS && fabs(change) > 1e-3; i++) {
        double residuals[SPN_MAX_EQUATIONS];
        find_residuals(&(Search){equations, family, variables}, variables, residuals);
        if (family == SPN_SPECIALISED) { /* the two sectors are alike there */
            variables[SPN_LOG_ALPHA] -= residuals[3];
            change = residuals[4] - residuals[3];
            variables[SPN_LOG_Q_HAT_S] = variables[SPN_LOG_Q_HAT_D] += change;
        } else {
            variables[SPN_LOG_R_HAT_S] += residuals[0];
            variables[SPN_LOG_Q_HAT_S] += change = residuals[1];
        }
    }
}

/* The de Almeida-Thouless condition of theories/replica.c, for each pair of sectors i, j:
 *
 *     M_ij = K sqrt(chi_i chi_j/(n_i n_j)) (Q_i Q_j W_1 - 2 Q_ij dG_1/dQ),
 *
 * where Q is the effective overlap, and its indices are derivatives by q. Returns the largest
 * eigenvalue of M over the first `count` sectors. */
static double replicon(const SpnFullEquations *equations, const Terms *terms, int count)
{
    const int units = equations->machine.hidden_units;
    const SpnEntropicTerm *sectors = terms->order.sectors;
    const double w =
        spn_energetic_series_replicon(&equations->series, 1, terms->r.overlap, terms->q.overlap);
    double m[SPN_SECTORS][SPN_SECTORS] = {{0}};
    for (int j = 0; j < count; j++) {
        SpnOverlap q[] = {sectors[SPN_SUM].q, sectors[SPN_DEVIATIONS].q};
        const double step = 1e-3 * q[j].deficit;
        q[j] = (SpnOverlap){q[j].value + step, q[j].deficit - step};
        const Effective moved =
            effective(equations->medians, SPN_WITH_STUDENT, q[0], q[1], terms->order.lambda);
        const double *slope = terms->q.by_sector;
        for (int i = 0; i < count; i++)
            m[i][j] = units *
                      sqrt(sectors[i].squared_variance * sectors[j].squared_variance /
                           (sector_size(units, i) * sector_size(units, j))) *
                      (slope[i] * slope[j] * w +
                       (moved.by_sector[i] - slope[i]) / step * terms->perceptron.by_q);
    }
    return (m[0][0] + m[1][1] + hypot(m[0][0] - m[1][1], m[0][1] + m[1][0])) / 2;
}

bool spn_replica_saddle_solve(SpnFullEquations *equations, SpnFamily family,
                              SpnReplicaSaddle *saddle)
{
    SpnEnergeticSeries *series = &equations->series;
    if (family == SPN_FROZEN_PLATEAU)
        spn_energetic_series_init(series, exp(saddle->variables[SPN_LOG_T]), series->noise);
    const Search search = {equations, family, saddle->variables};
    const SpnEquations system = {find_residuals, &search,   EQUATION_COUNTS[family], TOLERANCE,
                                 LONGEST_STEP,   MAX_STEPS, equations->cancel};
    if (!spn_newton_solve(&system, saddle->variables))
        return false;
    const double alpha = saddle->point.alpha = exp(saddle->variables[SPN_LOG_ALPHA]);
    if (family == SPN_SPINODAL)
        return true;

    const Terms terms = terms_at(equations, family, saddle->variables);
    SpnTheoryPoint *point = &saddle->point;
    *point = point_of(&equations->machine, &terms, alpha);
    point->replicon = replicon(equations, &terms, family == SPN_SPECIALISED ? SPN_SECTORS : 1);
    /* At smaller alpha the deviations are far from either instability. */
    if (family != SPN_SPECIALISED && alpha * series->tanh_half_beta > 0.5) {
        const SpnFullDerivatives exact =
            spn_exact_plateau(equations->density, series, &terms.order);
        saddle->growth = alpha * exact.growth;
        point->replicon = fmax(point->replicon, exact.replicon);
    }
    return isfinite(spn_point_log_z(point, alpha) + point->replicon) && point->eps_bayes > 0;
}
