/* A lesson: sessions that are shown one after another, each with a sentence or two. */
#pragma once

#include "core/session/session.h"

enum { SPN_MAX_LESSON_STEPS = 100 };

/* The control that a step offers to the audience. The last four set the parameters of their names.
 */
typedef enum {
    SPN_HANDLE_NONE,
    SPN_HANDLE_CURSOR,
    SPN_HANDLE_STUDENT,
    SPN_HANDLE_TEMPERATURE,
    SPN_HANDLE_INPUTS,
    SPN_HANDLE_UNITS,
    SPN_HANDLE_NOISE,
} SpnHandle;

typedef struct {
    SpnSession *session; /* its title and caption are the step's */
    char *question;      /* for the class to guess; these three are never NULL */
    char *answer;        /* shown at the next click */
    char *command;       /* that computes the answer */
    SpnHandle slider;
    bool replay;     /* it plays even what the last step has shown */
    bool words_only; /* a title or a summary, with no picture */
} SpnLessonStep;

typedef struct {
    char *title;
    GPtrArray *steps; /* SpnLessonStep, owned */
} SpnLesson;

extern const SpnParameter spn_slider_parameter; /* of an SpnLessonStep */

/* An atomic GLib box. */
SpnLesson *spn_lesson_new(const char *title);
void spn_lesson_unref(SpnLesson *lesson);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpnLesson, spn_lesson_unref)

/* Shares the results, and nothing else. */
SpnLesson *spn_lesson_copy(const SpnLesson *lesson);

/* Takes the session. Its curves come to share the results of the same simulations in earlier
 * steps. NULL if the lesson would pass its limits. */
SpnLessonStep *spn_lesson_add(SpnLesson *lesson, SpnSession *session, GError **error);

static inline SpnLessonStep *spn_lesson_step(const SpnLesson *lesson, guint index)
{
    return lesson->steps->pdata[index];
}

/* Every simulation of the lesson once, as sessions of one curve that share its results. */
GPtrArray *spn_lesson_simulations(const SpnLesson *lesson);

/* Whether no run of a step is still to be computed. */
bool spn_session_is_computed(const SpnSession *session);

/* What a step plays: the schedule's steps from `from` up to `until`, for the curves from `first`
 * on. All before that has been seen, and stands there at once. */
typedef struct {
    int first, from, until;
} SpnCue;

SpnCue spn_lesson_cue(const SpnLesson *lesson, guint index);
