/* Binary weights lock the student's sum s_W to whole multiples of the teacher's s_V. As the load
 * grows, one lock gives way to the next in a fold, with a small step in eps_g.
 * The walk then leaps to the next lock, as a student would. */
#include "core/theory/full/annealed/continuation.h"

#include <gsl/gsl_cblas.h>
#include <math.h>

static const double SHORTEST_STEP = 0.01, LONGEST_STEP = 0.25;
static const double AIMED_CORRECTION = 0.01; /* keeps the splines within 1e-5 of eps_g */

/* The error is tabulated to about 1e-7 in its slope along Delta, which the load multiplies. */
static const double LEAST_PULL = 0.005, TOP_LOAD_PER_PULL = 3e5;

static int leading_unknown(const SpnFullModel *model)
{
    return model->symmetric ? SPN_LOG_LOAD : SPN_LOG_PULL;
}

static const SpnSaddle *last_of(const GArray *saddles)
{
    return spn_saddles_at(saddles, saddles->len - 1);
}

/* A symmetric point whose error rose with the load is no minimum, but the ridge between two locks.
 */
static bool solve_after(const SpnFullModel *model, const SpnSaddle *last, SpnSaddle *next)
{
    return spn_saddle_solve(model, next) && !(model->symmetric && next->eps_g > last->eps_g + 1e-8);
}

/* A guess one `step` on. The coordinates keep pace with ln load once they are large. */
static SpnSaddle drift(const SpnFullModel *model, const SpnSaddle *from, double step)
{
    SpnSaddle guess = *from;
    for (int i = 0; i < SPN_LOG_LOAD; i++)
        guess.unknowns[i] += step * tanh(guess.unknowns[i]);
    guess.unknowns[SPN_LOG_LOAD] += step;
    guess.unknowns[SPN_LOG_PULL] -= model->symmetric ? 0 : step;
    return guess;
}

/* Solves the point one `step` along the secant, and returns how far that was from the guess. */
static double advance(const SpnFullModel *model, const SpnSaddle *last, double step,
                      SpnSaddle *next)
{
    const SpnSaddle *before = last - 1;
    int leading = leading_unknown(model);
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
static bool leap(const SpnFullModel *model, const SpnSaddle *last, SpnSaddle *next)
{
    double load = exp(last->unknowns[SPN_LOG_LOAD]), lowest = INFINITY;
    for (int length = 4; length <= 64 && isinf(lowest); length *= 2) {
        for (int shift = 1; shift <= 16; shift *= 2) {
            SpnSaddle trial = drift(model, last, length * SHORTEST_STEP);
            trial.unknowns[1] -= 0.01 * shift;
            if (solve_after(model, last, &trial) && load * trial.eps_g - trial.entropy < lowest) {
                lowest = load * trial.eps_g - trial.entropy;
                *next = trial;
            }
        }
    }
    return isfinite(lowest);
}

static bool is_over(const SpnFullModel *model, const GArray *saddles, double top_load)
{
    double load = exp(last_of(saddles)->unknowns[SPN_LOG_LOAD]);
    double pull = exp(last_of(saddles)->unknowns[SPN_LOG_PULL]);
    if (saddles->len + 2 > SPN_MAX_SADDLES || spn_cancelled(model->cancel))
        return true;
    if (model->symmetric)
        return load > top_load;
    return pull < LEAST_PULL || (pull < 1 && load > fmin(TOP_LOAD_PER_PULL * pull, top_load));
}

/* Appends points for as long as they follow smoothly from the last one. */
static void follow_smoothly(const SpnFullModel *model, GArray *saddles, double top_load)
{
    SpnSaddle next = drift(model, last_of(saddles), SHORTEST_STEP);
    if (!solve_after(model, last_of(saddles), &next))
        return;
    g_array_append_val(saddles, next);
    for (double step = 2 * SHORTEST_STEP;
         step >= SHORTEST_STEP && !is_over(model, saddles, top_load);) {
        double correction = advance(model, last_of(saddles), step, &next);
        if (correction < 3 * AIMED_CORRECTION)
            g_array_append_val(saddles, next);
        step = fmin(step * CLAMP(sqrt(AIMED_CORRECTION / correction), 0.5, 2), LONGEST_STEP);
    }
}

GArray *spn_saddles_follow(const SpnFullModel *model, SpnSaddle guess, double top_load)
{
    GArray *saddles = g_array_new(FALSE, FALSE, sizeof(SpnSaddle));
    for (bool found = spn_saddle_solve(model, &guess); found;) {
        g_array_append_val(saddles, guess);
        follow_smoothly(model, saddles, top_load);
        found = !is_over(model, saddles, top_load) && leap(model, last_of(saddles), &guess);
    }
    return saddles;
}
