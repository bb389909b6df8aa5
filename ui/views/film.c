#include "ui/views/film.h"

#include "ui/views/network/moves.h"

int spn_film_time_points(const SpnExperiment *experiment)
{
    return spn_schedule_is_one_wait(experiment) ? spn_time_series_points(experiment->sweeps)
                                                : spn_schedule_length(experiment);
}

SpnFilm spn_film(const SpnSession *session, SpnSolutionCache *solutions, SpnCue cue, int most)
{
    SpnFilm film = {spn_view_context(session, solutions), .time_points = 1};
    film.still.first_paced = cue.first;
    film.still.revealed = cue.until;
    if (spn_shows_moves(session)) {
        const SpnStages stages = spn_stages_of(&session->display);
        film.frames =
            MIN((stages.last - stages.first) / (stages.slow ? 1 : SPN_STAGES_PER_MOVE) + 1, most);
        film.slow = stages.slow;
        return film;
    }
    const unsigned traits = spn_display_traits(&session->display);
    for (guint i = cue.first; i < session->curves->len && !film.still.hands_on; i++) {
        const SpnExperiment *experiment = &spn_session_curve(session, i)->experiment;
        if (experiment->runs > 0)
            film.time_points =
                MAX(film.time_points, MIN(spn_film_time_points(experiment), cue.until));
        else if (traits & SPN_AT_CURSOR)
            film.time_points = MAX(film.time_points, spn_schedule_range(experiment)->points);
    }
    const bool drawn = session->display.layers & (SPN_LAYER_UP | SPN_LAYER_DOWN | SPN_LAYER_THEORY);
    film.frames = drawn && traits & (SPN_ALONG_AXIS | SPN_AT_CURSOR | SPN_OF_PHASES)
                      ? MIN(film.time_points, most)
                      : 1;
    return film;
}

SpnViewContext spn_film_frame(const SpnFilm *film, int frame)
{
    SpnViewContext context = film->still;
    if (film->frames == 1)
        return context;
    if (spn_shows_moves(context.session)) {
        context.move_stage =
            spn_stages_at(spn_stages_of(&context.session->display), frame / (film->frames - 1.0));
        return context;
    }
    const SpnExperiment *experiment = &spn_session_current(context.session)->experiment;
    const int time_point = (film->time_points - 1) * frame / (film->frames - 1);
    const SpnStep step =
        spn_schedule_step(experiment, MIN(time_point, spn_schedule_length(experiment) - 1));
    context.revealed = time_point + 1;
    context.cursor.x = step.x;
    context.cursor.direction = step.direction;
    return context;
}
