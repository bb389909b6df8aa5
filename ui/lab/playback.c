#include "ui/lab/playback.h"

#include "core/experiment/schedule.h"
#include "core/session/corrections.h"
#include "ui/views/film.h"

#include <math.h>

static const double SECONDS_PER_SCHEDULE = 10;
static const double MOST_SECONDS_PER_STEP = 0.6;

SpnPlayback spn_playback_start(int first_paced)
{
    return (SpnPlayback){.first_paced = first_paced, .limit = G_MAXINT, .steps_due = 1};
}

void spn_playback_hold(SpnPlayback *playback, int steps_due)
{
    playback->paused = true;
    playback->steps_due = steps_due;
}

const char *const spn_pace_names[] = {"slow", "normal", "fast", "instant"};

double spn_pace_speed(SpnPace pace)
{
    static const double speeds[] = {[SPN_PACE_SLOW] = 0.3,
                                    [SPN_PACE_NORMAL] = 1,
                                    [SPN_PACE_FAST] = 3,
                                    [SPN_PACE_INSTANT] = 1e6};
    return speeds[pace];
}

static int length_of(const SpnCurve *curve)
{
    if (curve->outdated) /* its missing steps are never computed */
        return spn_results_front(curve->results);
    return curve->experiment.runs > 0 ? spn_film_time_points(&curve->experiment) : 0;
}

static int front_of(const SpnCurve *curve)
{
    if (spn_schedule_is_one_wait(&curve->experiment))
        return spn_results_begun(curve->results) > 0 ? length_of(curve) : 0;
    return curve->experiment.runs > 0 ? spn_results_front(curve->results) : 0;
}

static int largest(const SpnPlayback *playback, const SpnSession *session,
                   int (*of)(const SpnCurve *curve))
{
    int most = 0;
    for (guint i = playback->first_paced; i < session->curves->len; i++)
        most = MAX(most, of(session->curves->pdata[i]));
    return MIN(most, playback->limit);
}

int spn_playback_length(const SpnPlayback *playback, const SpnSession *session)
{
    return largest(playback, session, length_of);
}

int spn_playback_available(const SpnPlayback *playback, const SpnSession *session)
{
    return largest(playback, session, front_of);
}

bool spn_playback_advance(SpnPlayback *playback, const SpnSession *session, SpnPace pace,
                          double seconds)
{
    if (!playback->paused) {
        const double steps_per_second =
            fmax(spn_playback_length(playback, session) / SECONDS_PER_SCHEDULE,
                 1 / MOST_SECONDS_PER_STEP);
        playback->steps_due += seconds * steps_per_second * spn_pace_speed(pace);
    }
    const int ready = MAX(0, spn_playback_available(playback, session) - playback->revealed);
    const int steps = (int)fmin(playback->steps_due, ready);
    playback->revealed += steps;
    /* Time spent waiting for the runs is not made up in a burst, unless all steps are due. */
    if (isfinite(playback->steps_due))
        playback->steps_due = fmin(playback->steps_due - steps, 1);
    return steps > 0;
}
