/* Numerical continuation of the annealed saddle points.
 *
 * With binary weights the student's sum s_W locks to a whole multiple of the teacher's s_V. As A
 * grows, one such solution ends in a fold, and the continuation jumps to the next, with a small
 * step in eps_g. */
#include "core/theory/full/annealed/saddle_point.h"

#include <gsl/gsl_cblas.h>
#include <math.h>

static const double SHORTEST_STEP = 0.01, LONGEST_STEP = 0.25;
static const double AIMED_CORRECTION = 0.01; /* keeps the splines within 1e-5 of eps_g */

/* d eps_g/d Delta is tabulated to about 1e-7, and A multiplies that error. */
static const double LEAST_DELTA_HAT = 0.005, TOP_A_PER_DELTA_HAT = 3e5;

static const SpnSaddle *last_of(const GArray *saddles)
{
    return spn_saddles_at(saddles, saddles->len - 1);
}

/* A symmetric point whose error rose with A is rejected: it is the maximum between two minima. */
static bool solve_after(const SpnFullModel *model, const SpnSaddle *last, SpnSaddle *next)
{
    return spn_saddle_solve(model, next) && !(model->symmetric && next->eps_g > last->eps_g + 1e-8);
}

/* A guess one `step` on. The coordinates keep pace with ln A once they are large. */
static SpnSaddle extrapolate(const SpnFullModel *model, const SpnSaddle *from, double step)
{
    SpnSaddle guess = *from;
    for (int i = 0; i < SPN_LOG_A; i++)
        guess.unknowns[i] += step * tanh(guess.unknowns[i]);
    guess.unknowns[SPN_LOG_A] += step;
    guess.unknowns[SPN_LOG_DELTA_HAT] -= model->symmetric ? 0 : step;
    return guess;
}

/* Solves the point one `step` along the secant, and returns how far that was from the guess. */
static double advance(const SpnFullModel *model, const SpnSaddle *last, double step,
                      SpnSaddle *next)
{
    const SpnSaddle *before = last - 1;
    int leading = model->symmetric ? SPN_LOG_A : SPN_LOG_DELTA_HAT;
    double reach = step / fabs(last->unknowns[leading] - before->unknowns[leading]);
    SpnSaddle guess = *last;
    for (int i = 0; i < SPN_UNKNOWNS; i++)
        guess.unknowns[i] += reach * (last->unknowns[i] - before->unknowns[i]);
    *next = guess;
    if (!solve_after(model, last, next))
        return INFINITY;
    cblas_daxpy(SPN_UNKNOWNS, -1, next->unknowns, 1, guess.unknowns, 1);
    return cblas_dnrm2(SPN_UNKNOWNS, guess.unknowns, 1);
}

/* Looks past a fold, among students whose sums are larger, for the lowest free energy. */
static bool jump_fold(const SpnFullModel *model, const SpnSaddle *last, SpnSaddle *next)
{
    double reduced_alpha = exp(last->unknowns[SPN_LOG_A]), lowest = INFINITY;
    for (int length = 4; length <= 64 && isinf(lowest); length *= 2) {
        for (int shift = 1; shift <= 16; shift *= 2) {
            SpnSaddle trial = extrapolate(model, last, length * SHORTEST_STEP);
            trial.unknowns[1] -= 0.01 * shift;
            if (solve_after(model, last, &trial) &&
                reduced_alpha * trial.eps_g - trial.entropy < lowest) {
                lowest = reduced_alpha * trial.eps_g - trial.entropy;
                *next = trial;
            }
        }
    }
    return isfinite(lowest);
}

static bool is_over(const SpnFullModel *model, const GArray *saddles, double top_a)
{
    double reduced_alpha = exp(last_of(saddles)->unknowns[SPN_LOG_A]);
    double delta_hat = exp(last_of(saddles)->unknowns[SPN_LOG_DELTA_HAT]);
    if (saddles->len + 2 > SPN_MAX_SADDLES || spn_cancelled(model->cancel))
        return true;
    if (model->symmetric)
        return reduced_alpha > top_a;
    return delta_hat < LEAST_DELTA_HAT ||
           (delta_hat < 1 && reduced_alpha > fmin(TOP_A_PER_DELTA_HAT * delta_hat, top_a));
}

/* Appends points for as long as they follow smoothly from the last one. */
static void follow_smoothly(const SpnFullModel *model, GArray *saddles, double top_a)
{
    SpnSaddle next = extrapolate(model, last_of(saddles), SHORTEST_STEP);
    if (!solve_after(model, last_of(saddles), &next))
        return;
    g_array_append_val(saddles, next);
    for (double step = 2 * SHORTEST_STEP;
         step >= SHORTEST_STEP && !is_over(model, saddles, top_a);) {
        double correction = advance(model, last_of(saddles), step, &next);
        if (correction < 3 * AIMED_CORRECTION)
            g_array_append_val(saddles, next);
        step = fmin(step * CLAMP(sqrt(AIMED_CORRECTION / correction), 0.5, 2), LONGEST_STEP);
    }
}

GArray *spn_saddles_follow(const SpnFullModel *model, SpnSaddle guess, double top_a)
{
    GArray *saddles = g_array_new(FALSE, FALSE, sizeof(SpnSaddle));
    for (bool found = spn_saddle_solve(model, &guess); found;) {
        g_array_append_val(saddles, guess);
        follow_smoothly(model, saddles, top_a);
        found = !is_over(model, saddles, top_a) && jump_fold(model, last_of(saddles), &guess);
    }
    return saddles;
}
