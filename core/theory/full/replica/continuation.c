/* Numerical continuation of the replica-symmetric saddle points. */
#include "core/theory/full/replica/saddle_point.h"

enum { MAX_SADDLES = 300 };

static const double SHORTEST_STEP = 0.01;
static const double AIMED_CORRECTION = 0.03; /* of a guess along the secant */
static const double TOP_GROWTH = 1.2;
static const double FIRST_FOLD = 8; /* none lies at a smaller alpha (1 - 2p) tanh(beta/2) */

/* Below it the barrier's r_d is lost in the error of the table of moments. */
static const double LEAST_R_HAT_D = 0.02;

static const struct {
    int stepped;
    double direction, longest_step;
} families[] = {[SPN_PLATEAU] = {SPN_LOG_ALPHA, 1, 0.5},
                [SPN_FROZEN_PLATEAU] = {SPN_LOG_T, 1, 0.2},
                [SPN_SPECIALISED] = {SPN_LOG_R_HAT_D, -1, 0.8}};

/* One `step` along the secant from `before` through `last`, which may be the same point. */
static SpnReplicaSaddle extrapolate(SpnFamily family, const SpnReplicaSaddle *before,
                                    const SpnReplicaSaddle *last, double step)
{
    SpnReplicaSaddle guess = *last;
    const double reach = before == last ? 0 : step / fabs(last->point.t - before->point.t);
    for (int i = 0; i < SPN_VARIABLES; i++)
        guess.variables[i] += reach * (last->variables[i] - before->variables[i]);
    guess.variables[families[family].stepped] = last->point.t + families[family].direction * step;
    return guess;
}

static bool has_folds(const SpnFullEquations *equations)
{
    return equations->machine.weights == SPN_BINARY &&
           equations->series.temperature > 1 + spn_nishimori_temperature(equations->series.noise);
}

/* Solves `saddle`, and returns how far it moved: infinitely, if it fails. Where a binary plateau
 * has folds, a point whose error rose is the maximum between two minima, and fails too. */
static double correct(SpnFullEquations *equations, SpnFamily family, const SpnReplicaSaddle *last,
                      SpnReplicaSaddle *saddle)
{
    const SpnReplicaSaddle guess = *saddle;
    if (!spn_replica_saddle_solve(equations, family, saddle))
        return INFINITY;
    if (last && has_folds(equations) && saddle->point.eps_g > last->point.eps_g + 1e-8)
        return INFINITY;
    saddle->point.t = saddle->variables[families[family].stepped];
    double correction = 0;
    for (int i = 0; i < SPN_VARIABLES; i++)
        correction = fmax(correction, fabs(saddle->variables[i] - guess.variables[i]));
    return correction;
}

/* A binary plateau has folds at high T, as in annealed/continuation.c. This looks beyond one, among
 * students whose sums are larger. */
static bool jump_fold(SpnFullEquations *equations, SpnFamily family, const SpnReplicaSaddle *last,
                      SpnReplicaSaddle *next)
{
    for (int length = 4; length <= 32 && equations->machine.weights == SPN_BINARY; length *= 2) {
        for (int shift = 1; shift <= 16; shift *= 2) {
            const double step = length * SHORTEST_STEP;
            *next = extrapolate(family, last, last, step);
            for (int i = 0; i <= SPN_SPREAD; i++)
                next->variables[i] += step - (i == SPN_SPREAD ? 0.01 * shift : 0);
            if (isfinite(correct(equations, family, last, next)))
                return true;
        }
    }
    return false;
}

/* At middling T such a branch can go on smoothly, although one with larger sums has become the
 * better. Replaces `saddle` by that. */
static bool find_better(SpnFullEquations *equations, SpnFamily family, SpnReplicaSaddle *saddle)
{
    const SpnTheoryPoint *point = &saddle->point;
    const SpnEnergeticSeries *series = &equations->series;
    if (family != SPN_PLATEAU || !has_folds(equations) ||
        equations->machine.hidden_units > SPN_MAX_SMALL_K ||
        point->alpha * series->tanh_half_beta * (1 - 2 * series->noise) < FIRST_FOLD)
        return false;
    for (int shift = 1; shift <= 4; shift *= 2) {
        SpnReplicaSaddle trial = *saddle;
        trial.variables[SPN_SPREAD] -= 0.04 * shift;
        if (isfinite(correct(equations, family, saddle, &trial)) &&
            trial.point.eps_g < point->eps_g - 1e-4 &&
            spn_point_log_z(&trial.point, point->alpha) > spn_point_log_z(point, point->alpha)) {
            *saddle = trial;
            return true;
        }
    }
    return false;
}

static bool is_over(SpnFamily family, const GArray *saddles, double top_alpha)
{
    const SpnReplicaSaddle *last = spn_replica_saddles_at(saddles, saddles->len - 1);
    if (saddles->len == MAX_SADDLES)
        return true;
    if (family != SPN_SPECIALISED)
        return saddles->len > 2 && (last->point.alpha > top_alpha || last->growth > TOP_GROWTH);
    return last->point.t < log(LEAST_R_HAT_D) ||
           (saddles->len > 2 && last->point.alpha > fmax(top_alpha, last[-1].point.alpha));
}

GArray *spn_replica_saddles_follow(SpnFullEquations *equations, SpnFamily family,
                                   SpnReplicaSaddle guess, double top_alpha)
{
    GArray *saddles = g_array_new(FALSE, FALSE, sizeof(SpnReplicaSaddle));
    if (isinf(correct(equations, family, NULL, &guess)))
        return saddles;
    g_array_append_val(saddles, guess);
    bool has_secant = false;
    for (double step = 4 * SHORTEST_STEP; !is_over(family, saddles, top_alpha);) {
        const SpnReplicaSaddle *last = spn_replica_saddles_at(saddles, saddles->len - 1);
        SpnReplicaSaddle next = extrapolate(family, last - has_secant, last, step);
        const double correction = correct(equations, family, last, &next);
        if (correction < 4 * AIMED_CORRECTION) {
            has_secant = !find_better(equations, family, &next);
            g_array_append_val(saddles, next);
        } else if (step <= SHORTEST_STEP) {
            if (!jump_fold(equations, family, last, &next))
                break;
            has_secant = false;
            g_array_append_val(saddles, next);
        }
        step *= CLAMP(sqrt(AIMED_CORRECTION / correction), 0.4, 2);
        step = CLAMP(step, SHORTEST_STEP, families[family].longest_step);
    }
    return saddles;
}
