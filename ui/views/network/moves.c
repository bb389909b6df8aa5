/* Which move is shown, and the words for it. */
#include "ui/views/network/moves.h"

#include "ui/views/network/move_picture.h"
#include "ui/views/text/words.h"

enum { MOST_SLOW_MOVES = 20 };

SpnStages spn_stages_of(const SpnDisplay *display)
{
    const int from = display->from_move, to = display->at_move;
    const int first = from ? MIN(from, to ? to : from) : MAX(to - MOST_SLOW_MOVES + 1, 1);
    const int last = to ? to : MIN(first + MOST_SLOW_MOVES - 1, SPN_MAX_MOVE);
    const bool slow = last - first < MOST_SLOW_MOVES;
    return (SpnStages){SPN_STAGES_PER_MOVE * first - (slow ? SPN_DECISION : 0),
                       SPN_STAGES_PER_MOVE * last, slow};
}

int spn_stages_at(SpnStages stages, double share)
{
    const int stage = stages.first + (int)lround(share * (stages.last - stages.first));
    return stages.slow ? stage : stage - stage % SPN_STAGES_PER_MOVE;
}

static const SpnExperiment *experiment_of(const SpnSession *session)
{
    const int focus = spn_view_focus(session);
    return focus < 0 ? NULL : &spn_session_curve(session, focus)->experiment;
}

/* A sentence on why no move can be shown at any alpha; or NULL. */
static const char *find_obstacle(const SpnExperiment *experiment)
{
    const SpnMachine *machine = &experiment->machine;
    if (!experiment->learner->sweep)
        return "This learner does not try one weight at a time.";
    if (experiment->runs == 0)
        return "This view shows a run, and this curve has theory only.";
    if (spn_machine_weight_count(machine) > SPN_MOVE_MOST_WEIGHTS)
        return "There are too many weights to draw each of them. Choose a smaller N.";
    return NULL;
}

bool spn_shows_moves(const SpnSession *session)
{
    return session->display.panels.views[0] == SPN_VIEW_MOVES && experiment_of(session) &&
           !find_obstacle(experiment_of(session));
}

double spn_moves_default_x(const SpnExperiment *experiment)
{
    return spn_schedule_point(experiment, spn_schedule_range(experiment)->points / 4);
}

/* Fills in `shown`, or returns a sentence on why it cannot. */
static const char *find_move(const SpnViewContext *context, SpnShownMove *shown)
{
    const SpnExperiment *experiment = experiment_of(context->session);
    const SpnDisplay *display = &context->session->display;
    const char *obstacle = find_obstacle(experiment);
    if (obstacle)
        return obstacle;
    const double chosen = isfinite(context->cursor.x) ? context->cursor.x : display->at_x;
    const int step = spn_schedule_nearest(experiment, G_MAXINT, SPN_UP,
                                          isnan(chosen) ? spn_moves_default_x(experiment) : chosen);
    const SpnCondition at = spn_schedule_step(experiment, step).at;
    const int64_t examples = spn_machine_example_count(&experiment->machine, at.alpha);
    if (examples == 0)
        return "There are no examples to learn from here. Choose a larger α.";
    if (examples > SPN_MOVE_MOST_EXAMPLES)
        return "There are too many examples to draw each of them. Choose a smaller α or N.";

    SpnChainSetup setup = spn_experiment_chain_setup(experiment, 0);
    setup.capacity = (int)examples;
    const SpnStages stages = spn_stages_of(display);
    const int stage = context->move_stage > 0 ? context->move_stage : stages.last;
    const int number = spn_move_of_stage(stage);
    *shown = (SpnShownMove){spn_move_find(&setup, experiment->start, at.temperature, number),
                            &experiment->machine,
                            number,
                            MAX(number, spn_move_of_stage(stages.last)),
                            (stage - 1) % SPN_STAGES_PER_MOVE,
                            setup.capacity,
                            at.temperature};
    return NULL;
}

void spn_draw_moves(SpnDrawing *drawing)
{
    SpnShownMove shown;
    const char *obstacle = find_move(drawing->context, &shown);
    if (obstacle) {
        spn_drawing_explain(drawing, obstacle);
        return;
    }
    if (drawing->count > 1)
        spn_drawing_set_place(drawing, "");
    spn_move_picture_draw(drawing->figure, &shown, drawing->context->compact);
    spn_move_free(shown.move);
}

char *spn_move_sentence(const SpnViewContext *context)
{
    SpnShownMove shown;
    if (find_move(context, &shown))
        return g_strdup("");
    g_autoptr(SpnMove) move = shown.move;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Move %d of a new student: it tries %s one weight.", shown.number,
                    shown.machine->weights == SPN_BINARY ? "flipping" : "changing");
    if (shown.stage >= SPN_RECOUNT && move->bar == SPN_MOVE_TOO_LONG)
        g_string_append(text, " The weights would grow past their fixed length.");
    else if (shown.stage >= SPN_RECOUNT)
        g_string_append_printf(text, " Its mistakes would go from %d to %d.", move->mistakes[0],
                               move->mistakes[1]);
    if (shown.stage == SPN_DECISION)
        g_string_append(text,
                        move->trial.accepted ? " The move is kept." : " The move is refused.");
    return g_string_free(text, false);
}
